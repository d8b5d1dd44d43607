//! The Assets panel: the project's files by folder, and everything that adds, moves and deletes them.

mod moving;
mod names;
mod preview;
mod references;

use std::collections::BTreeSet;

use beatwright_plugin::Value;
use beatwright_project::{FileKind, MANIFEST};

pub(super) use moving::add_scene_commands;
pub(crate) use names::{checked_name, with_stem};
pub use names::{clash, folder_of, home_of, joined, name_of, numbered, safe_name, takes_file};
pub use preview::SoundPreview;
pub(crate) use references::Moves;

use super::{PanelKind, Properties, lines};
use crate::command::Outcome;
use crate::extensions::{Declared, add_asset_commands};
use crate::{Call, Command, Commands, Request, Session, Workspace};

#[derive(Default)]
pub(crate) struct State {
    folder: String,
    search: String,
    selected: Option<String>,
    /// Folders that were made here. Git keeps no empty folder, so one is on the disk only once it has a file.
    new_folders: BTreeSet<String>,
    preview: preview::State,
}

/// A file or a folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Asset {
    /// Its path in the project.
    pub path: String,
    /// What it is, or `None` for a folder.
    pub kind: Option<FileKind>,
}

impl Workspace {
    /// The paths of all the project's folders.
    pub fn asset_folders(&self) -> BTreeSet<&str> {
        let made = self.assets.new_folders.iter().map(String::as_str);
        let paths = self.project.paths(|_| true).chain(made.clone());
        paths.flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end])).chain(made).collect()
    }

    /// The folder that is on show, or if that is gone the nearest above it.
    pub fn asset_folder(&self) -> &str {
        let folders = self.asset_folders();
        let mut upwards = std::iter::successors(Some(self.assets.folder.as_str()), |folder| Some(folder_of(folder)));
        upwards.find(|folder| folder.is_empty() || folders.contains(folder)).unwrap_or_default()
    }

    /// What the Assets panel is being searched for.
    pub fn asset_search(&self) -> &str {
        &self.assets.search
    }

    /// What the folder on show holds, folders first, or during a search the files anywhere that it finds.
    pub fn assets(&self) -> Vec<Asset> {
        let (folder, search) = (self.asset_folder(), self.assets.search.to_lowercase());
        let is_listed = |path: &&str| match search.trim() {
            "" => folder_of(path) == folder,
            words => words.split_whitespace().all(|word| path.to_lowercase().contains(word)),
        };
        let folders = self.asset_folders().into_iter().filter(|_| search.trim().is_empty()).filter(is_listed);
        let files = self.project.paths(|kind| kind != FileKind::Manifest).filter(is_listed);
        let mut assets: Vec<_> = folders.map(|path| Asset { path: path.into(), kind: None }).collect();
        assets.extend(files.map(|path| Asset { path: path.into(), kind: Some(FileKind::of(path)) }));
        assets.sort_by_cached_key(|asset| (asset.kind.is_some(), name_of(&asset.path).to_lowercase()));
        assets
    }

    /// The selected file or folder.
    pub fn selected_asset(&self) -> Option<&str> {
        self.assets.selected.as_deref().filter(|path| self.is_file(path) || self.asset_folders().contains(path))
    }

    /// Selects a file or a folder, and shows the folder that it is in.
    pub(crate) fn reveal_asset(&mut self, path: &str) {
        (self.assets.folder, self.assets.selected) = (folder_of(path).into(), Some(path.into()));
        self.assets.search.clear();
    }

    /// Takes in files that have just been copied into the project, as one step that can be undone.
    pub fn note_imported(&mut self, paths: &[String]) {
        let new: Vec<_> = paths.iter().filter(|path| *path != MANIFEST).cloned().collect();
        self.take_in(new.clone());
        if let [.., last] = &new[..] {
            let what = if new.len() == 1 { name_of(last).to_owned() } else { format!("{} files", new.len()) };
            self.history.note_created(&format!("Import {what}"), &new);
            self.reveal_asset(last);
        }
        self.follow();
    }

    /// Has what is open or selected follow files that have moved, also when that is undone.
    pub(crate) fn follow_moves(&mut self) {
        for (from, to) in self.project.take_moves() {
            self.sound_maker_moved(&from, &to);
            self.clipboard_moved(&from, &to);
            self.tables_moved(&from, &to);
            self.plugin_asset_moved(&from, &to);
            if self.scene_path() == from {
                self.stop();
                self.preview_scene(to.clone());
            }
            if self.assets.selected.as_ref() == Some(&from) {
                self.assets.selected = Some(to);
            }
        }
    }
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let summary = workspace.selected_asset().map(|path| workspace.summary_of(path)).unwrap_or_default();
    vec![
        ("Folder", workspace.asset_folder().into()),
        ("Search", workspace.asset_search().into()),
        ("Entries", lines(workspace.assets().into_iter().map(|asset| asset.path))),
        ("Selected", workspace.selected_asset().map_or(Value::Empty, Value::from)),
        ("Summary", lines(summary.into_iter())),
        ("IsPlaying", workspace.is_previewing().into()),
    ]
}

fn show_folder(workspace: &mut Workspace, call: &Call) -> Outcome {
    let folder = call.text("folder");
    if !folder.is_empty() && !workspace.asset_folders().contains(folder.as_str()) {
        return Err(format!("the project has no folder {folder}"));
    }
    (workspace.assets.folder, workspace.assets.selected) = (folder, None);
    workspace.assets.search.clear();
    Ok(())
}

fn select(workspace: &mut Workspace, call: &Call) -> Outcome {
    let path = workspace.asset_in(call)?;
    if workspace.assets().iter().all(|asset| asset.path != path) {
        workspace.reveal_asset(&path);
    }
    workspace.assets.selected = Some(path);
    Ok(())
}

/// Hands a file to the panel that edits its kind.
fn open(session: &mut Session, call: &Call) -> Outcome {
    let workspace = session.workspace_mut().ok_or("no project is open")?;
    let path = workspace.asset_in(call)?;
    if workspace.is_file(&path) && workspace.open_plugin_asset(&path) {
        return Ok(());
    }
    let (command, argument, panel) = match FileKind::of(&path) {
        _ if !workspace.is_file(&path) => ("Assets.Folder", "folder", PanelKind::Assets),
        FileKind::Scene | FileKind::Prefab => ("Hierarchy.OpenScene", "scene", PanelKind::Scene),
        FileKind::Table if workspace.charts().any(|chart| chart == path) => ("Chart.Open", "chart", PanelKind::Chart),
        FileKind::Table | FileKind::Tempo => ("Tables.Open", "table", PanelKind::Tables),
        FileKind::Tune => ("SoundMaker.Open", "path", PanelKind::SoundMaker),
        _ => ("Assets.Select", "path", PanelKind::Assets),
    };
    session.run(Call::to(command).with(argument, path.as_str()))?;
    session.requests.push(Request::Show(panel));
    if FileKind::of(&path) == FileKind::Recording {
        session.run(Call::to("Assets.Play").with("from", 0_i64))
    } else {
        Ok(())
    }
}

fn import(workspace: &mut Workspace, call: &Call) -> Outcome {
    let folder = Some(workspace.asset_folder().to_owned()).filter(|folder| !folder.is_empty());
    workspace.requests.push(Request::Import { source: call.text("source"), folder });
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands, declared: &Declared) {
    let doc = "Copies a file or a folder from anywhere on the disk into the folder on show. Without a source it asks.";
    let import = Command::new("Assets.Import", doc, import).taking(&["source"]);
    commands.add(import.in_menu("Assets/Import files…").keys(&["Ctrl+I"]));
    add_asset_commands(commands, declared);
    moving::add_commands(commands);
    commands.add(
        Command::new("Assets.Folder", "Shows a folder, or with none the project's own.", show_folder)
            .taking(&["folder"]),
    );
    commands.add(Command::new("Assets.Select", "Selects a file or a folder.", select).taking(&["path"]));
    let search = Command::new(
        "Assets.Search",
        "Lists the files that have all these words in their paths.",
        |workspace, call| {
            workspace.assets.search = call.text("text");
            Ok(())
        },
    );
    commands.add(search.taking(&["text"]));
    let open = Command::general("Assets.Open", "Opens a file in the panel that edits it, or plays a sound.", open);
    let open = open.taking(&["path"]).for_selection(|workspace| workspace.selected_asset().is_some());
    commands.add(open.in_menu("Assets/Open").panel_keys(&["Enter"]).starting_group());
    let doc = "Plays the selected sound or stops it. With `from`, between 0 and 1, it plays from there.";
    let is_sound = |workspace: &Workspace| workspace.selected_asset().is_some_and(|path| FileKind::of(path).is_sound());
    let play = Command::new("Assets.Play", doc, preview::play).taking(&["from"]).when(is_sound);
    commands.add(play.ticked(Workspace::is_previewing).in_menu("Assets/Play sound").panel_keys(&["Space"]));
}
