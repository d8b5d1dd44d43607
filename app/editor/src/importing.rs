//! Copying files into the project. A long song on a slow disk takes seconds, so that is done on a thread.

use std::path::{Path, PathBuf};

use beatwright_platform::disk::{Folder, read_file};
use beatwright_plugin::Severity;
use beatwright_project::{FileKind, Files, Promise, read_limited};
use beatwright_session::panels::PanelKind;
use beatwright_session::panels::assets::{clash, home_of, joined, numbered, safe_name};
use beatwright_session::{Call, Request};
use eframe::egui::Context;

use crate::background::on_thread;
use crate::chart_import::{ChartComing, Sorted};
use crate::editor::Editor;

/// The endings of what the Tables panel makes tables from.
const SPREADSHEETS: [&str; 5] = ["csv", "tsv", "xlsx", "xls", "ods"];

/// What is on its way into a project.
pub struct Arrival {
    pub root: PathBuf,
    pub coming: Coming,
}

pub enum Coming {
    /// Files and folders that are being searched for charts.
    Unsorted(Promise<Sorted>, Destination),
    Files(Promise<Brought>, Destination),
    Chart(ChartComing),
}

impl Coming {
    fn is_pending(&self) -> bool {
        match self {
            Self::Unsorted(sorted, _) => sorted.is_pending(),
            Self::Files(brought, _) => brought.is_pending(),
            Self::Chart(chart) => chart.imported.is_pending(),
        }
    }
}

/// Where files go.
pub struct Destination {
    /// Without one, each goes to its kind's usual folder.
    folder: Option<String>,
    /// Whether it is a song to open the chart of.
    is_to_chart: bool,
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
        for (file, wanted) in files {
            let mut copy = || {
                let bytes = match file.strip_prefix(source) {
                    // A folder may be a stranger's, with links to anywhere.
                    Ok(inside) if file != source => {
                        read_limited(&Folder::new(source.into()), &inside.to_string_lossy())
                    }
                    _ => read_file(&file),
                }?;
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
                Err(error) => self.failures.push(format!("{} is not imported: {error}", file.display())),
            }
        }
    }
}

impl Editor {
    /// Copies files and folders from anywhere on the disk into a folder of the project, or else each kind's usual one.
    pub fn import(&mut self, context: &Context, sources: Vec<PathBuf>, folder: Option<String>, is_to_chart: bool) {
        let Some(workspace) = self.session.workspace() else { return };
        let endings = workspace.chart_endings(&Call::to("Chart.Import"));
        let sorted = on_thread(context, move || Sorted::of(sources, &endings));
        self.expect(Coming::Unsorted(sorted, Destination { folder, is_to_chart }));
    }

    pub fn expect(&mut self, coming: Coming) {
        self.arrivals.extend(self.folder.as_ref().map(|(root, _)| Arrival { root: root.clone(), coming }));
    }

    fn copy_in(&mut self, context: &Context, sources: Vec<PathBuf>, destination: Destination) {
        let Some((root, _)) = self.folder.as_ref().filter(|_| !sources.is_empty()) else { return };
        let (project, folder) = (Folder::new(root.clone()), destination.folder.clone());
        let brought = on_thread(context, move || {
            let mut brought = Brought::default();
            sources.iter().for_each(|source| brought.add(&project, source, folder.as_deref()));
            brought
        });
        self.expect(Coming::Files(brought, destination));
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
        self.arrivals.retain(|arrival| self.folder.as_ref().is_some_and(|(root, _)| *root == arrival.root));
        while self.arrivals.first().is_some_and(|first| !first.coming.is_pending()) {
            let is_taken = match self.arrivals.remove(0).coming {
                Coming::Unsorted(sorted, destination) => sorted.take().map(|sorted| {
                    self.import_charts(context, &sorted);
                    self.copy_in(context, sorted.others, destination);
                }),
                Coming::Files(brought, destination) => {
                    brought.take().map(|brought| self.take_files(context, &brought, destination.is_to_chart))
                }
                Coming::Chart(chart) => {
                    self.take_chart(chart);
                    continue;
                }
            };
            if is_taken.is_none() {
                self.session.refuse("Assets.Import", "the import broke off; some files may be missing".into());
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
