//! The open tune as WAV files.

use std::sync::Arc;

use beatwright_project::Promise;
use beatwright_project::stem;
use beatwright_synth::Tune;

use super::{has_music, has_tune};
use crate::command::Outcome;
use crate::{Call, Command, Commands, FileOffered, Request, Workspace};

/// From a tune, its name and its recipe.
type Files = fn(&Tune, &str, &str) -> Vec<(String, Vec<u8>)>;

fn mix(tune: &Tune, name: &str, recipe: &str) -> Vec<(String, Vec<u8>)> {
    vec![(format!("{name}.wav"), tune.wav(&tune.render(), recipe))]
}

fn stems(tune: &Tune, name: &str, recipe: &str) -> Vec<(String, Vec<u8>)> {
    let stems = tune.stems();
    // A part can be called anything, so a number keeps the files apart and only plain letters reach their names.
    let plain = |part: &str| part.replace(|letter: char| !letter.is_alphanumeric() && letter != ' ', "-");
    let names = (1..).zip(&stems).map(|(number, stem)| format!("{name} {number} {}.wav", plain(&stem.name)));
    names.zip(tune.render_stems(&stems).map(|sound| tune.wav(&sound, recipe))).collect()
}

impl Workspace {
    fn export_tune(&mut self, call: &Call, title: &'static str, files: Files) -> Outcome {
        let maker = &mut self.sound_maker;
        if maker.export.is_some() {
            return Err("an export is still being rendered".into());
        }
        let (tune, name) = (Arc::clone(maker.tune()?), stem(&maker.path).to_owned());
        let (recipe, call) = (maker.text.clone(), call.clone());
        maker.export =
            Some(self.project.promise(move || FileOffered { call, title, files: files(&tune, &name, &recipe) }));
        Ok(())
    }

    pub(super) fn follow_export(&mut self) {
        self.requests.extend(Promise::finish(&mut self.sound_maker.export).map(Request::WriteFile));
    }
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Saves the tune as a WAV that carries its tempo and its recipe.";
    let export =
        Command::new("SoundMaker.ExportMix", doc, |workspace, call| workspace.export_tune(call, "Export a WAV", mix));
    commands.add(export.taking(&["path"]).when(has_tune).in_menu("Audio/Export/WAV…"));
    let doc = "Saves a WAV for each pitched part, and one for the drums, in a folder.";
    let export = Command::new("SoundMaker.ExportStems", doc, |workspace, call| {
        match workspace.sound_maker.tune()?.stems().len() {
            0 | 1 => Err("only one stem of the tune is heard, so export it as a WAV".into()),
            _ => workspace.export_tune(call, "Choose a folder for the stems", stems),
        }
    });
    commands.add(export.taking(&["path"]).when(has_music).in_menu("Audio/Export/Stems…"));
}
