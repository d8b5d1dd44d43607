//! Writing the open tune's chart, which is the table that is named like it.

use beatwright_project::{Document, FileKind, stem};
use beatwright_synth::is_written_chart;

use super::has_music;
use crate::command::Outcome;
use crate::history::FileEdit;
use crate::panels::PanelKind;
use crate::{Call, Command, Commands, Request, Session, Workspace};

/// How the open tune's chart stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TuneChart {
    /// There is none, or it has no notes.
    None,
    /// It is as the Chart Writer left it.
    Written,
    /// It is that, but of the tune as it used to be.
    Outdated,
    /// Someone has made or edited it.
    Edited,
}

impl Workspace {
    fn tune_chart_file(&self) -> Option<(&str, &Document)> {
        let path = self.project.find(FileKind::Table, stem(&self.sound_maker.path)).ok()?;
        Some((path, self.project.document(path)?))
    }

    /// How the Sound Maker's chart stands.
    pub fn tune_chart(&self) -> TuneChart {
        let Some((_, chart)) = self.tune_chart_file().filter(|_| has_music(self)) else { return TuneChart::None };
        let latest = self.sound_maker.rendered().and_then(|rendered| rendered.chart.as_ref());
        let lines = chart.text().trim_start_matches('\u{feff}').lines();
        match is_written_chart(chart.text()) {
            true if latest.is_some_and(|latest| latest.lines().ne(lines)) => TuneChart::Outdated,
            true => TuneChart::Written,
            false if chart.sheet().is_some_and(|sheet| sheet.table().row_count() == 0) => TuneChart::None,
            false => TuneChart::Edited,
        }
    }

    /// Gives the chart's path.
    fn write_chart(&mut self, replaces: bool) -> Result<String, String> {
        let song = self.sound_maker.path.clone();
        let tune = self.sound_maker.tune()?;
        let text = tune.chart().map_err(|cause| format!("{song} gets no chart: {cause}"))?;
        let old = self.tune_chart_file();
        let path = old.map_or_else(|| format!("Tables/{}.table", stem(&song)), |(path, _)| path.into());
        if let Some(fault) = old.and_then(|(_, chart)| chart.fault()) {
            return Err(fault.to_string());
        } else if old.is_some() && self.charts().all(|chart| chart != path) {
            return Err(format!(
                "{path} has the name that the chart of {song} needs, but is no chart; rename one of them"
            ));
        } else if let Some(tempo) = self.project.tempo(&song, &path).filter(|tempo| tempo.map != tune.tempo_map()) {
            return Err(format!("{} would put the notes off the tune's own beat; delete it first", tempo.source));
        } else if self.tune_chart() == TuneChart::Edited && !replaces {
            return Err(format!("{path} has notes that the Chart Writer did not write, which would be replaced"));
        }
        let edit = FileEdit::between(old.map(|(_, chart)| chart.text()), Some(&text));
        let edits = Vec::from_iter(edit.map(|edit| (path.clone(), edit)));
        self.change_files(&format!("Write chart {}", stem(&path)), &edits)?;
        self.sound_maker.message = format!("{path} is written, at Easy, Normal and Hard.");
        Ok(path)
    }
}

fn write_chart(session: &mut Session, call: &Call) -> Outcome {
    let workspace = session.workspace_mut().ok_or("no project is open")?;
    workspace.requests.push(Request::Show(PanelKind::SoundMaker));
    let path = workspace.write_chart(call.truth("replace")? == Some(true))?;
    session.run(Call::to("Chart.Open").with("chart", path))
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc =
        "Writes the tune's chart at Easy, Normal and Hard. One that someone has edited is kept unless replace is true.";
    let write = Command::general("SoundMaker.WriteChart", doc, write_chart).taking(&["replace"]).when(has_music);
    commands.add(write.in_menu("Audio/Write chart").starting_group());
}
