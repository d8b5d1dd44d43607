//! Editing the tempo map. Notes are on beats, so they move with it.

use beatwright_chart::{tapped_tempo, tempo_text};
use beatwright_plugin::Value;
use beatwright_project::FileKind;
use beatwright_time::{Fraction, Micros, SongTime, TempoChange, TempoMap};

use super::has_chart;
use crate::command::Outcome;
use crate::history::FileEdit;
use crate::{Call, Command, Commands, Workspace};

/// A longer gap between two taps starts a new count.
const LONGEST_TAP_GAP: Micros = Micros::from_millis(2500);

impl Workspace {
    /// The `.tempo` file that is in use or, if none is, the one that an edit makes: beside the song, so that it follows
    /// the song into every scene.
    pub(super) fn tempo_path(&self) -> Result<String, String> {
        let timeline = &self.open_chart()?.timeline;
        let beside = if timeline.song.is_empty() { &self.chart.path } else { &timeline.song };
        let map_of = |path: &str| format!("{}.tempo", path.rsplit_once('.').map_or(path, |(stem, _)| stem));
        Ok(match FileKind::of(&timeline.tempo.source) {
            // One that cannot be read is not in use, but will win over any other once it can.
            _ if self.project.document(&map_of(&self.chart.path)).is_some() => map_of(&self.chart.path),
            FileKind::Tempo => timeline.tempo.source.clone(),
            _ => map_of(beside),
        })
    }

    pub(super) fn edit_tempo(
        &mut self,
        label: &str,
        dragging: bool,
        edit: impl FnOnce(&mut SongTime, &mut Vec<TempoChange>) -> Outcome,
    ) -> Outcome {
        let (map, path) = (self.open_chart()?.map(), self.tempo_path()?);
        let (mut first_beat, mut changes) = (map.first_beat(), map.changes().to_vec());
        edit(&mut first_beat, &mut changes)?;
        changes.retain(|change| *change != TempoChange { beat: change.beat, ..TempoChange::default() });
        let edited = TempoMap::new(first_beat, &changes).map_err(|error| error.cause)?;
        let document = self.project.document(&path);
        // The map on show is then an older one, and writing it would undo somebody's unfinished edit.
        if let Some(problem) =
            document.and_then(|document| document.problems().iter().find(|problem| problem.is_error()))
        {
            return Err(format!("fix this first: {problem}"));
        }
        let text = (edited != *map)
            .then(|| tempo_text(document.and_then(|document| document.sheet()).map(|sheet| &**sheet), &edited));
        let edit =
            text.transpose()?.and_then(|text| FileEdit::between(document.map(|document| document.text()), Some(&text)));
        self.history.make(&mut self.project, label, &path, edit, dragging)
    }

    /// The tempo that has been tapped, once there are enough taps.
    pub fn tapped_tempo(&self) -> Option<f64> {
        tapped_tempo(&self.chart.tempo_taps).map(|tempo| (tempo * 100.0).round() / 100.0)
    }
}

fn change_at(changes: &mut Vec<TempoChange>, beat: Fraction) -> &mut TempoChange {
    match changes.iter().position(|change| change.beat == beat) {
        Some(position) => &mut changes[position],
        None => changes.push_mut(TempoChange { beat, ..TempoChange::default() }),
    }
}

/// An argument that is left out changes nothing, and empty text clears its part.
fn set(workspace: &mut Workspace, call: &Call) -> Outcome {
    let part = |name| match call.get(name) {
        Value::Empty => Ok(None),
        Value::Text(text) if text.trim().is_empty() => Ok(Some(None)),
        _ => call.fraction(name).map(|number| Some(Some(number))),
    };
    let (tempo, stop, metre) = (part("tempo")?, part("stop")?, part("metre")?);
    if call.text("metre").contains('/') && !call.text("metre").trim().contains(' ') {
        return Err("the metre counts a bar's beats: write 3 for 3/4, and 3.5 for 7/8".into());
    }
    let beat = part("beat")?.flatten().unwrap_or(workspace.chart.playhead);
    workspace.edit_tempo("Change the tempo map", call.truth("dragging")?.unwrap_or(false), |_, changes| {
        let change = change_at(changes, beat);
        change.tempo = tempo.map_or(change.tempo, |tempo| tempo.map(Fraction::to_f64));
        change.stop = stop.map_or(change.stop, |stop| Micros::from_exact_seconds(stop.unwrap_or_default()));
        change.metre = metre.unwrap_or(change.metre);
        Ok(())
    })
}

fn position_of(changes: &[TempoChange], beat: Fraction) -> Result<usize, String> {
    match changes.iter().position(|change| change.beat == beat) {
        _ if beat == Fraction::ZERO => Err("the first beat keeps its tempo; move the first beat instead".into()),
        position => position.ok_or_else(|| format!("nothing changes on beat {beat}")),
    }
}

fn move_change(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (beat, to_beat) = (call.fraction("beat")?, call.fraction("to_beat")?);
    workspace.edit_tempo("Move a tempo change", false, |_, changes| {
        position_of(changes, beat).map(|position| changes[position].beat = to_beat)
    })
}

fn remove(workspace: &mut Workspace, call: &Call) -> Outcome {
    let beat = call.fraction("beat")?;
    workspace.edit_tempo("Remove a tempo change", false, |_, changes| {
        position_of(changes, beat).map(|position| _ = changes.remove(position))
    })
}

fn set_first_beat(workspace: &mut Workspace, call: &Call) -> Outcome {
    const FURTHEST: f64 = 3600.0;
    let seconds = Some(call.number("seconds")?).filter(|seconds| seconds.abs() <= FURTHEST);
    let time = SongTime::from_seconds(seconds.ok_or("the first beat is at most an hour from the song's start")?);
    workspace.edit_tempo("Move the first beat", call.truth("dragging")?.unwrap_or(false), |first_beat, _| {
        *first_beat = time;
        Ok(())
    })
}

fn tap(workspace: &mut Workspace, call: &Call) -> Outcome {
    // Tapped along to a slowed song, the taps are that much further apart than its beats.
    let rate = if workspace.chart.listening.is_some() { workspace.chart.rate() } else { 1.0 };
    let (time, taps) = (Micros::from_seconds(call.number("seconds")? * rate), &mut workspace.chart.tempo_taps);
    if taps.last().is_some_and(|&last| time <= last || time - last > LONGEST_TAP_GAP) {
        taps.clear();
    }
    taps.push(time);
    let count = taps.len();
    workspace.chart.message = match workspace.tapped_tempo() {
        Some(tempo) => format!("{tempo} BPM from {count} taps"),
        None => "Keep tapping…".into(),
    };
    Ok(())
}

/// It takes the place of the tempo that is in force at the playhead.
fn apply_tapped(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (tapped, playhead) = (workspace.tapped_tempo().ok_or("tap a tempo first")?, workspace.chart.playhead);
    let tempo = if call.truth("whole")? == Some(true) { tapped.round() } else { tapped };
    workspace.edit_tempo("Use the tapped tempo", false, |_, changes| {
        let in_force = changes.iter().rfind(|change| change.beat <= playhead && change.tempo.is_some());
        change_at(changes, in_force.map_or(Fraction::ZERO, |change| change.beat)).tempo = Some(tempo);
        Ok(())
    })?;
    workspace.chart.tempo_taps.clear();
    workspace.chart.message = format!("The tempo is now {tempo} BPM");
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let mut add = |id, doc, run: fn(&mut Workspace, &Call) -> Outcome, parameters| {
        commands.add(Command::new(id, doc, run).taking(parameters).when(has_chart));
    };
    let doc = "Sets the tempo, a stop in seconds or the beats in a bar, from a beat or from the playhead.";
    add("Chart.SetTempo", doc, set, &["beat", "tempo", "stop", "metre", "dragging"]);
    add("Chart.MoveTempo", "Moves a change to another beat.", move_change, &["beat", "to_beat"]);
    add("Chart.RemoveTempo", "Takes a change out.", remove, &["beat"]);
    add("Chart.SetFirstBeat", "Sets where in the song beat 0 falls.", set_first_beat, &["seconds", "dragging"]);
    add("Chart.TapTempo", "Notes a tap, at so many seconds on any steady clock.", tap, &["seconds"]);
    add("Chart.UseTappedTempo", "Makes the tapped tempo the one at the playhead.", apply_tapped, &["whole"]);
}
