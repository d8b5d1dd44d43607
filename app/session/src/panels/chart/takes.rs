//! Putting takes into the chart. The last one keeps its raw times, so it can be put in again differently.

use std::collections::BTreeSet;

use beatwright_chart::{ChartView, NewNote, Placed, Snap, Take, Tap, parse_taps};
use beatwright_project::PlayerSetting;
use beatwright_time::{Fraction, Micros, SongTime};

use super::{NOTES, OpenChart, is_editable};
use crate::command::Outcome;
use crate::history::FileEdit;
use crate::{Call, Command, Commands, Workspace};

pub(super) struct LastTake {
    take: Take,
    number: usize,
    difficulty: String,
    correction: Micros,
    /// `None` until it has gone in.
    put: Option<Put>,
}

/// How a take last went in.
struct Put {
    /// The chart that it went into.
    before: ChartView,
    /// The rows of that chart which an earlier putting in had left.
    leftovers: BTreeSet<usize>,
    /// Whether that chart has edits made since the take, whose notes are not the take's to replace.
    is_rebased: bool,
    /// The text that it made.
    after: String,
    /// The notes that are there because of it.
    added: Vec<Placed>,
}

impl LastTake {
    /// The chart's text with this take in it, and what went in.
    ///
    /// Unless the chart has been edited since, it starts again from the chart as it was, so the notes that the take
    /// covered or cut short come back. Otherwise it takes out only its own notes, and replaces no others.
    fn put_into(&self, open: &OpenChart, snap: Snap) -> Result<(Put, String), String> {
        let text_of = |view: &ChartView| view.sheet().table().text().to_owned();
        let (map, present) = (open.map(), text_of(&open.view));
        let (before, leftovers, is_edited) = match &self.put {
            None => (&open.view, BTreeSet::new(), false),
            Some(put) if present == put.after || present == text_of(&put.before) => {
                (&put.before, put.leftovers.clone(), false)
            }
            Some(put) => {
                let difficulty = open.view.difficulty(&self.difficulty);
                let still_there = |placed: &Placed| {
                    open.view.find(difficulty, placed.beat, placed.lane).filter(|note| note.placed == *placed)
                };
                (&open.view, put.added.iter().filter_map(still_there).map(|note| note.row).collect(), true)
            }
        };
        let is_rebased = is_edited || self.put.as_ref().is_some_and(|put| put.is_rebased);
        let take = Take { replace: self.take.replace && !is_rebased, ..self.take.clone() };
        let difficulty = before.difficulty(&self.difficulty);
        let others = before.notes_in(difficulty).filter(|note| !leftovers.contains(&note.row));
        let mut edit = take.edit_among(others, before.columns(), map, snap, self.correction);
        let mut summary = take.summary(self.number, &self.difficulty, map, &edit);
        if self.correction != Micros::ZERO {
            summary += &format!(", moved by {:+.0} ms", -self.correction.millis());
        }
        let mut leaving: BTreeSet<_> = edit.remove.iter().chain(&leftovers).copied().collect();
        let mut added = Vec::new();
        for &NewNote { placed, .. } in &edit.add {
            let under = before.find(difficulty, placed.beat, placed.lane);
            added.extend(under.is_none_or(|note| leaving.contains(&note.row)).then_some(placed));
            // A note that is played again as it stands keeps its row, with its name and its other cells.
            if let Some(same) = under.filter(|note| note.placed == placed) {
                leaving.remove(&same.row);
            }
        }
        edit.remove = leaving.into_iter().collect();
        let after = before.edit(&self.difficulty, map, &edit)?.applied_to(before.sheet().table().text());
        Ok((Put { before: before.clone(), leftovers, is_rebased, after, added }, summary))
    }
}

impl Workspace {
    /// Makes taps, as heard, into notes, as one step.
    pub(super) fn put_take(&mut self, taps: Vec<Tap>, from: Fraction, until: SongTime) -> Outcome {
        let kind = self.chart.picked_kind(self.chart.layer(NOTES)?);
        let take = Take { taps, from, until, replace: self.chart.replaces, kind };
        // A false start must not wipe the passage, nor the take before it.
        if take.notes(self.open_chart()?.map(), self.chart.snap, Micros::ZERO).is_empty() {
            self.chart.message = "Nothing was played from the playhead on, so nothing has changed".into();
            return Ok(());
        }
        let chart = &mut self.chart;
        let (number, difficulty) =
            (chart.last_take.as_ref().map_or(1, |last| last.number + 1), chart.difficulty.clone());
        chart.last_take = Some(LastTake { take, number, difficulty, correction: Micros::ZERO, put: None });
        if self.project.document(&self.chart.path).is_none() {
            return self.rescue_last_take();
        }
        self.put_last_take(&format!("Take {number}"))
    }

    /// For a take whose chart has gone meanwhile. Under the chart's own name, the file would keep git from going back to
    /// the branch that has it.
    fn rescue_last_take(&mut self) -> Outcome {
        let (last, gone) = (self.chart.last_take.take().ok_or("there has been no take")?, self.chart.path.clone());
        let (put, _) = last.put_into(self.open_chart()?, self.chart.snap)?;
        let path = self.recovery_path(&gone);
        self.change_files(&format!("Take {}", last.number), &vec![(path.clone(), FileEdit::Create(put.after))])?;
        self.output.warn(format!("{gone} was removed during your take, so it is kept with the take as {path}."));
        Ok(())
    }

    /// Puts the last take in by the present snap, in place of what it put in before.
    fn put_last_take(&mut self, label: &str) -> Outcome {
        // A take can end in the same frame as another program saves the chart.
        self.follow_chart();
        let last = self.chart.last_take.as_ref().ok_or("there has been no take")?;
        let (put, summary) = last.put_into(self.open_chart()?, self.chart.snap)?;
        self.rewrite(label, &self.chart.path.clone(), false, |_| Ok(put.after.clone()))?;
        if let Some(last) = &mut self.chart.last_take {
            self.chart.difficulty.clone_from(&last.difficulty);
            last.put = Some(put);
        }
        self.chart.message = summary;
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
    taps.iter().try_for_each(|tap| workspace.chart.layer(NOTES)?.check_lane(tap.lane))?;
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
