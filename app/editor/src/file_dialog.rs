//! The system's file dialogs, on a thread so that a game goes on playing behind them.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use beatwright_platform::plugins::bundle;
use beatwright_runtime::Replay;
use beatwright_session::{Call, FileOffered, FileWanted};
use beatwright_ui::{Button, TextField, icons, sizes};
use eframe::egui::{Context, Ui, vec2};

use crate::exporting::Browsed;

/// What a path is being picked for.
pub enum Purpose {
    /// A project to open.
    Project,
    /// The folder to make a new project in.
    Location,
    /// A field of the Export dialog.
    Export(Browsed),
    SaveReplay(Replay),
    OpenReplay,
    /// A song to bring into the project.
    Song,
    /// Files to copy into this folder of the project, or into their usual ones.
    Import(Option<String>),
    /// Another game's chart for this call to import, with the endings that it may have.
    Chart(Call, Vec<String>),
    /// A plugin to install.
    Bundle,
    /// A plugin's crate, to link to the project.
    PluginFolder,
    Read(FileWanted),
    Write(FileOffered),
}

/// Shows a dialog, and gives what the user has picked.
type Pick = fn(rfd::FileDialog) -> Option<Vec<PathBuf>>;

#[derive(Default)]
pub struct FileDialog {
    open: Option<(Purpose, Receiver<Vec<PathBuf>>)>,
}

impl FileDialog {
    /// Opens a dialog, unless one is open already.
    pub fn open(&mut self, context: &Context, purpose: Purpose, folder: Option<&Path>) {
        if self.open.is_some() {
            return;
        }
        let dialog = folder.into_iter().fold(rfd::FileDialog::new(), rfd::FileDialog::set_directory);
        let replays = dialog.clone().add_filter("Replay", &[Replay::EXTENSION]);
        let (dialog, pick): (_, Pick) = match &purpose {
            Purpose::Project => {
                (dialog.set_title("Open a project's folder"), |dialog| Some(vec![dialog.pick_folder()?]))
            }
            Purpose::Location => {
                (dialog.set_title("Where to make the project"), |dialog| Some(vec![dialog.pick_folder()?]))
            }
            Purpose::Export(Browsed::Location) => {
                (dialog.set_title("Where to put the game"), |dialog| Some(vec![dialog.pick_folder()?]))
            }
            Purpose::Export(Browsed::Archive) => {
                let archives = dialog.add_filter("Release archives", &["zip", "gz"]);
                (archives.set_title("Pick a release of Beatwright"), |dialog| Some(vec![dialog.pick_file()?]))
            }
            Purpose::Bundle => {
                let bundles = dialog.add_filter("Plugin bundles", &[bundle::EXTENSION, "zip"]);
                (bundles.set_title("Install a plugin"), |dialog| Some(vec![dialog.pick_file()?]))
            }
            Purpose::PluginFolder => {
                (dialog.set_title("Pick a plugin's folder"), |dialog| Some(vec![dialog.pick_folder()?]))
            }
            Purpose::Song => {
                let songs = dialog.add_filter("Songs", &["wav", "flac", "ogg", "oga", "mp3", "tune"]);
                (songs.set_title("Pick a song to chart"), |dialog| Some(vec![dialog.pick_file()?]))
            }
            Purpose::Chart(_, endings) => {
                let charts = dialog.add_filter(endings.join(", "), endings);
                (charts.set_title("Pick a chart to import"), |dialog| Some(vec![dialog.pick_file()?]))
            }
            Purpose::Read(wanted) => {
                let dialog = dialog.add_filter(wanted.extensions.join(", "), wanted.extensions);
                (dialog.set_title(wanted.title), |dialog| Some(vec![dialog.pick_file()?]))
            }
            Purpose::Write(offered) => match &offered.files[..] {
                [(name, _)] => {
                    (dialog.set_title(offered.title).set_file_name(name), |dialog| Some(vec![dialog.save_file()?]))
                }
                _ => (dialog.set_title(offered.title), |dialog| Some(vec![dialog.pick_folder()?])),
            },
            Purpose::Import(_) => (dialog.set_title("Import files"), rfd::FileDialog::pick_files),
            Purpose::OpenReplay => (replays.set_title("Open a replay"), |dialog| Some(vec![dialog.pick_file()?])),
            Purpose::SaveReplay(_) => {
                let name = format!("Play.{}", Replay::EXTENSION);
                (replays.set_title("Save the replay").set_file_name(name), |dialog| Some(vec![dialog.save_file()?]))
            }
        };
        let ((sender, receiver), context) = (channel(), context.clone());
        self.open = Some((purpose, receiver));
        std::thread::spawn(move || {
            // Nobody is listening if the editor has closed meanwhile.
            let _ = pick(dialog).map(|paths| sender.send(paths));
            drop(sender);
            context.request_repaint();
        });
    }

    /// The paths that have been picked, once.
    pub fn take_picked(&mut self) -> Option<(Purpose, Vec<PathBuf>)> {
        match self.open.as_ref()?.1.try_recv() {
            Err(TryRecvError::Empty) => None,
            answer => self.open.take().map(|(purpose, _)| purpose).zip(answer.ok()),
        }
    }
}

/// A path to type, with a button beside it. Says whether that was clicked to browse for the path.
pub fn path_field(ui: &mut Ui, label: &str, hint: &str, path: &mut String) -> bool {
    let room = vec2(ui.available_width() - sizes::ROW - sizes::GAP, sizes::ROW);
    if let Some(typed) = ui.allocate_ui(room, |ui| TextField::new(label, path).hint(hint).show(ui)).inner {
        *path = typed;
    }
    ui.add(Button::icon_only(icons::OPEN, &format!("Browse for the {}", label.to_lowercase()))).clicked()
}
