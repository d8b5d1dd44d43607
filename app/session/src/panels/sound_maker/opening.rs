//! Choosing the tune, making new ones, and taking the recipe back out of an exported WAV.

use std::path::Path;

use beatwright_project::{FileKind, alike, find_named, stem, text_of};
use beatwright_synth::{Tune, recipe_in_wav, with_setting};

use super::State;
use crate::command::Outcome;
use crate::history::FileEdit;
use crate::panels::PanelKind;
use crate::panels::assets::{checked_name, numbered, safe_name};
use crate::{Call, Command, Commands, FileWanted, Request, Workspace};

impl Workspace {
    fn choose_tune(&mut self, path: String) {
        let maker = &mut self.sound_maker;
        if maker.path != path {
            *maker =
                State { path, ear: std::mem::take(&mut maker.ear), export: maker.export.take(), ..State::default() };
            maker.jump(0.0, false);
        }
        self.requests.push(Request::Show(PanelKind::SoundMaker));
    }

    /// Adds a tune under a name that no other has, since charts and saved scores go by that name.
    fn add_tune(&mut self, name: &str, text: String) -> Outcome {
        let folder = if Tune::parse(&text).is_ok_and(|tune| tune.is_effect()) { "Sounds" } else { "Music" };
        let is_free = |path: &String| self.tunes().all(|other| !alike(stem(other), stem(path)));
        let path = numbered(&format!("{folder}/{name}.tune")).find(is_free).unwrap_or_default();
        self.change_files(&format!("New tune {}", stem(&path)), &vec![(path.clone(), FileEdit::Create(text))])?;
        self.choose_tune(path);
        Ok(())
    }
}

/// Opens the project's tune with a file's recipe, which is added first if there is none.
fn take_recipe(workspace: &mut Workspace, _: &Call, file: &str, bytes: Vec<u8>) -> Outcome {
    let text = match recipe_in_wav(std::io::Cursor::new(&bytes)).as_deref() {
        Some(recipe) => recipe.to_owned(),
        None if FileKind::of(file) == FileKind::Tune => text_of(file, bytes).map_err(|problem| problem.to_string())?,
        None => {
            return Err(format!(
                "{file} holds no recipe; only tunes, and WAVs that the Sound Maker exported, open here"
            ));
        }
    };
    let tune = Tune::parse(&text).map_err(|error| format!("the recipe in {file} cannot be read: {error}"))?;
    let is_same =
        |path: &&str| workspace.project.document(path).and_then(|own| own.tune()).is_some_and(|own| **own == tune);
    let same = workspace.tunes().find(is_same).map(str::to_owned);
    match same {
        Some(path) => workspace.choose_tune(path),
        None => workspace.add_tune(&safe_name(stem(file)), text)?,
    }
    let maker = &mut workspace.sound_maker;
    maker.message =
        format!("{} has the recipe of {file}. That file stays as it is until you export over it.", maker.path);
    Ok(())
}

fn open(workspace: &mut Workspace, call: &Call) -> Outcome {
    let wanted = call.text("path");
    if wanted.is_empty() || Path::new(&wanted).is_absolute() {
        let (call, title) = (call.clone(), "Open a tune, or a WAV from the Sound Maker");
        workspace.requests.push(Request::ReadFile(FileWanted {
            call,
            title,
            extensions: &["tune", "wav"],
            then: take_recipe,
        }));
    } else if workspace.tunes().any(|path| path == wanted) {
        workspace.choose_tune(wanted);
    } else if workspace.project.paths(|_| true).any(|path| path == wanted) {
        let bytes = workspace.project.read(&wanted).map_err(|problem| problem.to_string())?;
        take_recipe(workspace, call, &wanted, bytes)?;
    } else {
        workspace.choose_tune(find_named(workspace.tunes(), |path| stem(path), "tune", &wanted)?.into());
    }
    Ok(())
}

/// `kind` is the recipe's key that makes it music or an effect, with its usual value.
fn new(workspace: &mut Workspace, call: &Call, (kind, usual): (&str, &str), usual_name: &str) -> Outcome {
    let mut text = format!("format = 1\n{kind} = \"{usual}\"\nseed = {}\n", workspace.fresh_seed(1));
    if !call.text(kind).is_empty() {
        text = with_setting(&text, None, kind, call.get(kind))?;
    }
    let name = call.text("name");
    workspace.add_tune(&checked_name(if name.trim().is_empty() { usual_name } else { &name }, "tune")?, text)?;
    workspace.hear_change();
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let music = Command::new("SoundMaker.NewMusic", "Composes a new song, and plays it.", |workspace, call| {
        new(workspace, call, ("style", "synthwave"), "New Song")
    });
    commands.add(music.taking(&["name", "style"]).in_menu("Audio/New music"));
    let effect = Command::new("SoundMaker.NewEffect", "Makes a new sound effect, and plays it.", |workspace, call| {
        new(workspace, call, ("effect", "pickup"), "New Sound")
    });
    commands.add(effect.taking(&["name", "effect"]).in_menu("Audio/New sound effect"));
    let doc =
        "Opens a tune by its name or path, or the recipe in a WAV that was exported. With no path it asks for a file.";
    commands.add(Command::new("SoundMaker.Open", doc, open).taking(&["path"]).in_menu("Audio/Open a tune or WAV…"));
}
