//! Copying files into the project. A long song on a slow disk takes seconds, so that is done on a thread.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use beatwright_platform::disk::Folder;
use beatwright_plugin::Severity;
use beatwright_project::{FileKind, Files};
use beatwright_session::panels::PanelKind;
use beatwright_session::panels::assets::{clash, home_of, joined, numbered, safe_name};
use beatwright_session::{Call, Request};
use eframe::egui::Context;

use crate::chart_import::ChartComing;
use crate::editor::Editor;

/// The endings of what the Tables panel makes tables from.
const SPREADSHEETS: [&str; 5] = ["csv", "tsv", "xlsx", "xls", "ods"];

/// What is on its way into a project.
pub struct Arrival {
    pub root: PathBuf,
    pub coming: Coming,
}

pub enum Coming {
    Files {
        /// Whether it is a song to open the chart of.
        is_to_chart: bool,
        brought: Arc<OnceLock<Brought>>,
    },
    Chart(ChartComing),
}

#[derive(Default)]
pub struct Brought {
    /// The paths of the files that are new to the project.
    new: Vec<String>,
    /// The path of the last file, whether or not it was there already.
    last: Option<String>,
    failures: Vec<String>,
}

impl Brought {
    /// Copies a file, or all that the editor can use of a folder. Nothing is ever replaced.
    fn add(&mut self, project: &Folder, source: &Path, folder: Option<&str>) {
        let name = safe_name(&source.file_name().unwrap_or_default().to_string_lossy());
        let is_usable = |name: &str| !matches!(FileKind::of(name), FileKind::Other | FileKind::Manifest);
        let files = match (source.strip_prefix(project.root()), source.is_dir()) {
            (Ok(inside), _) => return self.last = Some(inside.to_string_lossy().replace('\\', "/")),
            (_, true) => {
                let inner = Folder::new(source.into()).list().into_iter().filter(|path| is_usable(path));
                let safe = |path: &str| path.split('/').map(safe_name).collect::<Vec<_>>().join("/");
                inner
                    .map(|path| (source.join(&path), joined(folder.unwrap_or(""), &format!("{name}/{}", safe(&path)))))
                    .collect()
            }
            _ if is_usable(&name) => {
                vec![(source.to_owned(), joined(folder.unwrap_or(home_of(FileKind::of(&name))), &name))]
            }
            _ => Vec::new(),
        };
        if files.is_empty() {
            let kinds = "pictures (PNG, JPEG, WebP, SVG), sounds (WAV, FLAC, Ogg, MP3), fonts (TTF, OTF), charts and its own files";
            self.failures.push(format!("{} is not imported: Beatwright takes {kinds}", source.display()));
        }
        let mut paths = project.list();
        for (source, wanted) in files {
            let mut copy = || {
                let bytes = std::fs::read(&source)?;
                let is_there = |path: &String| project.read(path).is_ok_and(|there| there == bytes);
                let is_free = |path: &String| clash(paths.iter().map(String::as_str), path).is_none();
                let path = numbered(&wanted).find(|path| is_free(path) || is_there(path)).unwrap_or_default();
                if is_free(&path) {
                    project.write(&path, &bytes)?;
                    paths.push(path.clone());
                    self.new.push(path.clone());
                }
                std::io::Result::Ok(path)
            };
            match copy() {
                Ok(path) => self.last = Some(path),
                Err(error) => self.failures.push(format!("{} is not imported: {error}", source.display())),
            }
        }
    }
}

impl Editor {
    /// Copies files and folders from anywhere on the disk into a folder of the project, or else each kind's usual one.
    pub fn import(&mut self, context: &Context, mut sources: Vec<PathBuf>, folder: Option<String>, is_to_chart: bool) {
        self.import_charts_among(context, &mut sources);
        let Some((root, _)) = self.folder.as_ref().filter(|_| !sources.is_empty()) else { return };
        let (project, context, brought) = (Folder::new(root.clone()), context.clone(), Arc::default());
        let coming = Coming::Files { is_to_chart, brought: Arc::clone(&brought) };
        self.arrivals.push(Arrival { root: root.clone(), coming });
        std::thread::spawn(move || {
            let mut result = Brought::default();
            sources.iter().for_each(|source| result.add(&project, source, folder.as_deref()));
            brought.get_or_init(|| result);
            context.request_repaint();
        });
    }

    /// Imports what has been dropped on the window. One song gets a chart if the Chart panel is on show.
    pub fn take_dropped(&mut self, context: &Context, mut sources: Vec<PathBuf>) {
        let is_spreadsheet = |path: &mut PathBuf| {
            path.extension().is_some_and(|ending| SPREADSHEETS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
        };
        for sheet in sources.extract_if(.., is_spreadsheet) {
            // A refusal stands in the session.
            let _ = self.session.run(Call::to("Tables.Import").with("path", sheet.display().to_string()));
        }
        let Some(workspace) = self.session.workspace().filter(|_| !sources.is_empty()) else { return };
        let shows_assets = self.dock.shows(PanelKind::Assets);
        let is_song = matches!(&sources[..], [only] if FileKind::of(&only.to_string_lossy()).is_sound());
        let folder = Some(workspace.asset_folder().to_owned()).filter(|folder| shows_assets && !folder.is_empty());
        self.import(context, sources, folder, is_song && !shows_assets && self.dock.shows(PanelKind::Chart));
    }

    /// Takes in what has arrived, in the order in which it was asked for, unless another project is open by now.
    pub fn take_arrivals(&mut self, context: &Context) {
        while !self.arrivals.is_empty() {
            let arrival = self.arrivals.remove(0);
            let is_done = match &arrival.coming {
                _ if self.folder.as_ref().is_none_or(|(root, _)| *root != arrival.root) => true,
                Coming::Chart(chart) => self.take_chart(chart),
                Coming::Files { is_to_chart, brought } => {
                    brought.get().map(|brought| self.take_files(context, brought, *is_to_chart)).is_some()
                }
            };
            if !is_done {
                return self.arrivals.insert(0, arrival);
            }
        }
    }

    fn take_files(&mut self, context: &Context, brought: &Brought, is_to_chart: bool) {
        let Some(workspace) = self.session.workspace_mut() else { return };
        workspace.note_imported(&brought.new);
        brought.failures.iter().for_each(|failure| workspace.tell(Severity::WARNING, failure.clone()));
        if let Some(path) = &brought.last {
            let (command, argument) = if is_to_chart { ("Chart.New", "song") } else { ("Assets.Select", "path") };
            if self.session.run(Call::to(command).with(argument, path.as_str())).is_ok() && !is_to_chart {
                self.carry_out(context, Request::Show(PanelKind::Assets));
            }
        }
        if let Some(failure) = brought.failures.first() {
            self.session.refuse(if is_to_chart { "Chart.New" } else { "Assets.Import" }, failure.clone());
        }
    }
}
