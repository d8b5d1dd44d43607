//! Putting takes into the chart. The last one keeps its raw times, so it can be put in again differently.

use beatwright_chart::{Edit, Placed, Take, Tap, parse_taps};
use beatwright_project::PlayerSetting;
use beatwright_time::{Fraction, Micros, SongTime};

use super::is_editable;
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

pub(super) struct LastTake {
    take: Take,
    number: usize,
    difficulty: String,
    correction: Micros,
    /// The notes that are there because of it.
    added: Vec<Placed>,
}

impl Workspace {
    /// Makes taps, as heard, into notes, as one step.
    pub(super) fn put_take(&mut self, taps: Vec<Tap>, from: Fraction, until: SongTime) -> Outcome {
        let chart = &mut self.chart;
        // Nothing was played, so it was a false start: it must not wipe the passage, nor the take before it.
        if taps.is_empty() {
            chart.message = "Nothing was played, so nothing has changed".into();
            return Ok(());
        }
        let number = chart.last_take.as_ref().map_or(1, |last| last.number + 1);
        let (take, difficulty) = (Take { taps, from, until, replace: chart.replaces }, chart.difficulty.clone());
        chart.last_take = Some(LastTake { take, number, difficulty, correction: Micros::ZERO, added: Vec::new() });
        self.put_last_take(&format!("Take {number}"))
    }

    /// Takes out what the last take put in before, and puts it in by the present snap.
    fn put_last_take(&mut self, label: &str) -> Outcome {
        let last = self.chart.last_take.as_ref().ok_or("there has been no take")?;
        self.chart.difficulty.clone_from(&last.difficulty);
        let earlier = last.added.clone();
        self.follow();
        let open = self.open_chart()?;
        let still_there = earlier
            .iter()
            .filter_map(|placed| open.note_at((placed.beat, placed.lane)).filter(|note| note.placed == *placed));
        self.edit_notes(label, &Edit { remove: still_there.map(|note| note.row).collect(), ..Edit::default() }, true)?;
        self.follow();

        let (open, last) = (self.open_chart()?, self.chart.last_take.as_ref().ok_or("there has been no take")?);
        let edit = last.take.edit(&open.view, &last.difficulty, open.map(), self.chart.snap, last.correction);
        let mut message = last.take.summary(last.number, &last.difficulty, open.map(), &edit);
        let is_new = |placed: &Placed| {
            open.note_at((placed.beat, placed.lane)).is_none_or(|note| edit.remove.contains(&note.row))
        };
        let added = edit.add.iter().map(|note| note.placed).filter(is_new).collect();
        if last.correction != Micros::ZERO {
            message += &format!(", moved by {:+.0} ms", -last.correction.millis());
        }
        self.edit_notes(label, &edit, false)?;
        self.chart.message = message;
        if let Some(last) = &mut self.chart.last_take {
            // What it replaced is gone now, and notes added since are not its to remove.
            (last.added, last.take.replace) = (added, false);
        }
        Ok(())
    }

    /// How late the last take's taps were for the present grid, on the whole.
    pub fn take_lateness(&self) -> Option<Micros> {
        self.chart.last_take.as_ref()?.take.median_lateness(self.chart.open.as_ref()?.map(), self.chart.snap)
    }
}

fn record_take(workspace: &mut Workspace, call: &Call) -> Outcome {
    workspace.stop_listening();
    let offset = Micros::from_millis_f64(workspace.saves.setting(PlayerSetting::AudioOffset) * workspace.chart.rate());
    let heard = |tap: Tap| Tap { down: tap.down - offset, up: tap.up.map(|up| up - offset), ..tap };
    let taps: Vec<_> = parse_taps(&call.required("taps")?.to_string())?.into_iter().map(heard).collect();
    taps.iter().try_for_each(|tap| workspace.check_lane(tap.lane))?;
    let until = taps.iter().map(|tap| tap.up.unwrap_or(tap.down)).max().unwrap_or_default();
    let map = workspace.open_chart()?.map();
    let until = until.max(map.time_of(workspace.chart.snap.nearest(map.beats_at(until))));
    workspace.put_take(taps, workspace.chart.playhead, until)
}

fn correct(workspace: &mut Workspace, _: &Call) -> Outcome {
    let lateness = workspace.take_lateness().ok_or("the take has no taps to go by")?;
    if let Some(last) = &mut workspace.chart.last_take {
        last.correction = lateness;
    }
    workspace.put_last_take("Correct the take")
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Records taps given as lanes at seconds of the song at the speakers, such as 1@4.0, 4@5.0-5.8.";
    commands.add(Command::new("Chart.RecordTake", doc, record_take).taking(&["taps"]).when(is_editable));
    let has_take = |workspace: &Workspace| {
        is_editable(workspace) && workspace.chart.last_take.is_some() && !workspace.chart.is_recording()
    };
    let doc = "Puts the last take in again, from its raw times, on the present grid.";
    let resnap = Command::new("Chart.ResnapTake", doc, |workspace, _| workspace.put_last_take("Re-snap the take"));
    commands.add(resnap.when(has_take).in_menu("Chart/Re-snap the last take"));
    let doc = "Puts the last take in again, less its median lateness.";
    commands.add(
        Command::new("Chart.CorrectTake", doc, correct)
            .when(has_take)
            .in_menu("Chart/Correct the last take's lateness"),
    );
}
