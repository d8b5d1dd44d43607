//! Importing other games' charts from anywhere on the disk. Decoding or mixing a song takes seconds, so a thread does it.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use beatwright_platform::disk::Folder;
use beatwright_plugin::Severity;
use beatwright_project::{FileKind, Files, Promise};
use beatwright_session::Call;
use beatwright_session::panels::assets::joined;
use beatwright_session::panels::chart::exchange::{Format, Imported, Neighbors, is_guitar_song};
use eframe::egui::Context;

use crate::background::on_thread;
use crate::editor::Editor;
use crate::importing::Coming;

/// The folder that a chart is in.
struct ChartFolder(PathBuf);

impl ChartFolder {
    fn around(chart: &Path) -> Self {
        Self(Path::new(".").join(chart.parent().unwrap_or(chart)))
    }
}

impl Neighbors for ChartFolder {
    fn list(&self, folder: &str) -> Vec<String> {
        let names = |folder: &Path| {
            folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok())
        };
        let spelt = folder.split('/').filter(|part| !part.is_empty()).try_fold(String::new(), |above, part| {
            let name = names(&self.0.join(&above)).find(|name| name.to_lowercase() == part.to_lowercase())?;
            Some(joined(&above, &name))
        });
        spelt.iter().flat_map(|folder| names(&self.0.join(folder)).map(move |name| joined(folder, &name))).collect()
    }

    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        let (file, unread) = (self.0.join(path), |error| format!("it cannot be read: {error}"));
        let size = file.metadata().map_err(unread)?.len();
        Format::of(path).unwrap_or(Format::Osz).check_size(size).map_err(|fault| fault.text)?;
        std::fs::read(file).map_err(unread)
    }
}

/// An import that is being read.
pub struct ChartComing {
    command: String,
    file: String,
    pub imported: Promise<Result<Imported, String>>,
}

fn format_of(path: &Path) -> Option<Format> {
    Format::of(&path.to_string_lossy())
}

/// A folder of music may well have a MIDI file in it without being a song's.
fn is_for_a_game(chart: &Path) -> bool {
    format_of(chart) != Some(Format::Midi) || is_guitar_song(&ChartFolder::around(chart))
}

/// The charts that are given or are in the given folders, at any depth, with each folder's of one format together.
fn charts_among(sources: &[PathBuf], endings: &[String]) -> Vec<PathBuf> {
    let is_chart = |path: &PathBuf| {
        path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
    };
    let (folders, files): (Vec<_>, Vec<_>) = sources.iter().cloned().partition(|source| source.is_dir());
    let inside = folders.iter().flat_map(|top| Folder::new(top.clone()).list().into_iter().map(|path| top.join(path)));
    let inside = inside.filter(is_chart).filter(|chart| is_for_a_game(chart));
    let all: BTreeSet<_> = files.into_iter().filter(is_chart).chain(inside).collect();
    // A song is often kept in an older format too, for its game's older versions.
    let is_superseded = |chart: &PathBuf| match format_of(chart) {
        Some(Format::Sm) => all.contains(&chart.with_extension("ssc")),
        Some(Format::Midi) => all.contains(&chart.with_extension("chart")),
        _ => false,
    };
    let mut charts = Vec::from_iter(all.iter().filter(|chart| !is_superseded(chart)).cloned());
    charts.sort_by_cached_key(|chart| {
        (chart.parent().map(Path::to_owned), chart.extension().map(OsStr::to_ascii_lowercase))
    });
    charts
}

/// Files and folders, told apart by how they are imported.
pub struct Sorted {
    charts: Vec<PathBuf>,
    /// The folders of which only the charts and their songs are taken.
    packs: Vec<PathBuf>,
    /// What is neither a chart nor with one, since a chart brings its own song.
    pub others: Vec<PathBuf>,
}

impl Sorted {
    /// Searches the folders to any depth, which may take long.
    pub fn of(sources: Vec<PathBuf>, endings: &[String]) -> Self {
        let charts = charts_among(&sources, endings);
        let is_sound = |path: &Path| FileKind::of(&path.to_string_lossy()).is_sound();
        let comes_with = |source: &Path, chart: &PathBuf| {
            chart.starts_with(source) || chart.parent() == source.parent() && is_sound(source) && is_for_a_game(chart)
        };
        let (mut packs, others): (Vec<_>, _) =
            sources.into_iter().partition(|source| charts.iter().any(|chart| comes_with(source, chart)));
        packs.retain(|source| source.is_dir());
        Self { charts, packs, others }
    }
}

impl Editor {
    /// Starts to import a song, as a call to `Chart.Import` or one like it asks. The paths are one file, or one for each
    /// difficulty in the same folder.
    pub fn import_song(&mut self, context: &Context, call: &Call, paths: &[PathBuf]) {
        /// A pack may have hundreds of songs, and each takes about 100 MB while it is decoded.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let Some(workspace) = self.session.workspace_mut() else { return };
        let name_of = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (file, mut folder) = (name_of(&paths[0]), ChartFolder::around(&paths[0]));
        let import = match workspace.begin_chart_import(call, &file, &mut folder) {
            Ok(import) => import.of_set(paths.iter().map(name_of).collect()),
            Err(cause) => return self.refuse_chart(&call.command, cause),
        };
        workspace.note_chart_import(&file);
        let imported = on_thread(context, move || {
            let _turn = ONE_AT_A_TIME.lock();
            import.run(&mut folder)
        });
        self.expect(Coming::Chart(ChartComing { command: call.command.clone(), file, imported }));
    }

    /// Finishes an import that has been read.
    pub fn take_chart(&mut self, ChartComing { command, file, imported }: ChartComing) {
        let imported = imported.take().unwrap_or_else(|| Err(format!("{file}: the reader failed on it")));
        if let Some(Err(cause)) = self.session.workspace_mut().map(|open| open.finish_chart_import(imported)) {
            self.refuse_chart(&command, cause);
        }
    }

    /// Several files may be dropped at once, and the status bar has room for only one cause.
    fn refuse_chart(&mut self, command: &str, cause: String) {
        if let Some(workspace) = self.session.workspace_mut() {
            workspace.tell(Severity::WARNING, format!("Not imported: {cause}"));
        }
        self.session.refuse(command, cause);
    }

    pub fn import_charts(&mut self, context: &Context, Sorted { charts, packs, .. }: &Sorted) {
        let Some(workspace) = self.session.workspace_mut() else { return };
        for pack in packs {
            workspace.tell(Severity::NOTE, format!("Of {}, the charts and their songs are imported.", pack.display()));
        }
        if !charts.is_empty() {
            // What was refused before would otherwise hide how these fare.
            self.session.take_refusal();
        }
        let is_one_song = |one: &PathBuf, other: &PathBuf| {
            (one.parent(), format_of(one)) == (other.parent(), format_of(other))
                && format_of(one).is_some_and(Format::comes_in_sets)
        };
        for song in charts.chunk_by(is_one_song) {
            self.import_song(context, &Call::to("Chart.Import"), song);
        }
    }
}

#[cfg(test)]
mod tests;
