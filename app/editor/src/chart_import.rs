//! Importing other games' charts from anywhere on the disk. Decoding or mixing a song takes seconds, so a thread does it.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use beatwright_session::Call;
use beatwright_session::panels::assets::joined;
use beatwright_session::panels::chart::exchange::{Format, Imported, Neighbors};
use eframe::egui::Context;

use crate::editor::Editor;
use crate::importing::{Arrival, Coming};

/// The folder that a chart is in.
struct ChartFolder(PathBuf);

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
    result: Receiver<Result<Imported, String>>,
}

impl Editor {
    /// Starts to import a file, as a call to `Chart.Import` or one like it asks.
    pub fn import_chart(&mut self, context: &Context, call: &Call, path: &Path) {
        let Some(((root, _), workspace)) = self.folder.as_ref().zip(self.session.workspace_mut()) else { return };
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut folder = ChartFolder(Path::new(".").join(path.parent().unwrap_or(path)));
        let import = match workspace.begin_chart_import(call, &file, &mut folder) {
            Ok(import) => import,
            Err(cause) => return self.refuse_chart(&call.command, cause),
        };
        workspace.note_chart_import(&file);
        let ((sender, result), context) = (channel(), context.clone());
        let coming = Coming::Chart(ChartComing { command: call.command.clone(), file, result });
        self.arrivals.push(Arrival { root: root.clone(), coming });
        std::thread::spawn(move || {
            // Nobody is listening if another project has been opened meanwhile.
            let _ = sender.send(import.run(&mut folder));
            context.request_repaint();
        });
    }

    /// Finishes an import if it has been read, and says whether it had.
    pub fn take_chart(&mut self, ChartComing { command, file, result }: &ChartComing) -> bool {
        let imported = match result.try_recv() {
            Err(TryRecvError::Empty) => return false,
            result => result.unwrap_or_else(|_| Err(format!("{file}: the reader failed on it"))),
        };
        if let Some(Err(cause)) = self.session.workspace_mut().map(|open| open.finish_chart_import(imported)) {
            self.refuse_chart(command, cause);
        }
        true
    }

    /// Several files may be dropped at once, and the status bar has room for only one cause.
    fn refuse_chart(&mut self, command: &str, cause: String) {
        if let Some(workspace) = self.session.workspace_mut() {
            workspace.tell(beatwright_plugin::Severity::WARNING, format!("Not imported: {cause}"));
        }
        self.session.refuse(command, cause);
    }

    /// Imports the charts among some files and at the top of some folders, and leaves in `sources` what is neither a
    /// chart nor beside one, since a chart brings its own song.
    pub fn import_charts_among(&mut self, context: &Context, sources: &mut Vec<PathBuf>) {
        let call = Call::to("Chart.Import");
        let endings = self.session.workspace().map(|workspace| workspace.chart_endings(&call)).unwrap_or_default();
        let is_chart = |path: &PathBuf| {
            path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
        };
        let inside = sources.iter().flat_map(|source| source.read_dir().into_iter().flatten().flatten());
        // A folder of music may well have a MIDI file in it without being a song's.
        let is_game_s = |path: &PathBuf| Format::of(&path.to_string_lossy()) != Some(Format::Midi);
        let inside = inside.map(|entry| entry.path()).filter(is_game_s);
        let mut charts: Vec<_> = sources.iter().cloned().chain(inside).filter(is_chart).collect();
        charts.sort();
        if !charts.is_empty() {
            // What was refused before would otherwise hide how these fare.
            self.session.take_refusal();
        }
        let is_sound = |path: &Path| beatwright_project::FileKind::of(&path.to_string_lossy()).is_sound();
        sources.retain(|source| {
            let brings = |chart: &PathBuf| chart.parent() == source.parent() && is_sound(source) && is_game_s(chart);
            !charts.iter().any(|chart| chart == source || chart.parent() == Some(source) || brings(chart))
        });
        for chart in &charts {
            // StepMania keeps an .sm beside each .ssc, for its older versions.
            if Format::of(&chart.to_string_lossy()) != Some(Format::Sm)
                || !charts.contains(&chart.with_extension("ssc"))
            {
                self.import_chart(context, &call, chart);
            }
        }
    }
}

#[cfg(test)]
mod tests;
