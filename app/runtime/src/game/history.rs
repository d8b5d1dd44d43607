//! A game's past: a record of every step, and snapshots to get back to any of them quickly.

use std::rc::Rc;

use beatwright_plugin::{STEPS_PER_SECOND, Vec2};
use beatwright_time::GameTime;
use serde::{Deserialize, Serialize};

use super::Game;
use super::shared::Shared;
use super::snapshot::Snapshot;
use crate::facts::{Answers, Fact, Question};
use crate::{Deed, Outside, Registry, Replay, Setup};

const STEPS_BUSY_WITH_AN_EDIT: usize = 4;
/// Beyond so many snapshots, or so many bytes of them, older ones are thinned out.
const MOST_SNAPSHOTS: usize = 300;
const MOST_SNAPSHOT_BYTES: usize = 64 << 20;

/// Everything that came from outside in one step.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StepRecord {
    pub input_until: GameTime,
    pub schedulable: GameTime,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub resumed: bool,
    /// The window, if it had changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub window: Option<Vec2>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deeds: Vec<(GameTime, Deed)>,
    /// The answers to questions that were put for the first time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub asked: Answers,
    /// Answers that changed before the step, batch by batch.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Answers>,
}

fn bytes_of(changes: &[Answers]) -> usize {
    changes.iter().flatten().map(|(_, fact)| fact.bytes()).sum()
}

impl StepRecord {
    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.deeds[..]) + bytes_of(&self.changes)
    }
}

#[derive(Default)]
pub(super) struct History {
    steps: Vec<StepRecord>,
    /// Of those steps, unless they are a replay's.
    bytes: usize,
    /// In order.
    snapshots: Vec<Snapshot>,
    /// How many steps lie between two snapshots. With `None` there are none, and a rewind starts from the top.
    interval: Option<usize>,
    forgets_steps: bool,
    /// What has changed outside since the last step.
    pub changes: Vec<Answers>,
}

impl History {
    /// Drops the snapshots that are closest together for their age, so that recent moments stay the quickest to reach.
    fn thin_snapshots(&mut self, now: usize) {
        while self.snapshots.len() > MOST_SNAPSHOTS
            || self.snapshots.iter().map(|snapshot| snapshot.bytes).sum::<usize>() > MOST_SNAPSHOT_BYTES
        {
            // The first that new code has taken stays, or the old code's steps would be repeated with the new.
            let spare = self.snapshots.windows(3).zip(1..).filter(|(three, _)| three[1].is_of_same_code(&three[0]));
            let gaps = spare.map(|(three, position)| {
                let [before, own, after] = [0, 1, 2].map(|which| three[which].state.steps as f64);
                ((after - before) / (now as f64 - own).sqrt(), position)
            });
            let Some((_, position)) = gaps.min_by(|first, second| first.0.total_cmp(&second.0)) else { return };
            self.snapshots.remove(position);
        }
    }
}

impl Game {
    /// A game with a replay's steps ahead of it.
    pub fn from_replay(registry: Rc<Registry>, replay: Replay) -> Self {
        let mut game = Self::new(registry, Setup { scene: replay.scene, ..Setup::default() });
        game.history.steps = replay.steps;
        game
    }

    /// Every step that it has on record, also those that lie ahead after a rewind.
    pub fn replay(&self) -> Replay {
        let first = match self.shared.state.shelf.get(&Question::Scene(String::new())) {
            Some(Fact::Scene(scene)) => scene,
            _ => self.scene(),
        };
        Replay::new(first.path.clone(), self.history.steps.clone())
    }

    /// Takes a snapshot every second from now on, which makes rewinding quick.
    pub fn keep_snapshots(&mut self) {
        self.keep_snapshots_every(STEPS_PER_SECOND as usize);
    }

    /// Takes a snapshot after every so many steps.
    pub fn keep_snapshots_every(&mut self, steps: usize) {
        self.history.interval = Some(steps);
    }

    /// Keeps no record of its steps, for a game that will be neither rewound nor saved as a replay, and may run for days.
    /// What it has recorded so far is dropped, but not a replay that it has yet to play.
    pub fn keep_no_steps(&mut self) {
        let steps = if self.steps() == 0 { std::mem::take(&mut self.history.steps) } else { Vec::new() };
        self.history = History { steps, forgets_steps: true, ..History::default() };
    }

    /// Whether it records its steps, and so can be rewound.
    pub fn keeps_steps(&self) -> bool {
        !self.history.forgets_steps
    }

    /// Roughly the memory that its record and its log take.
    pub fn recorded_bytes(&self) -> usize {
        self.history.bytes + bytes_of(&self.history.changes) + self.shared.log.bytes()
    }

    /// How many snapshots it holds.
    pub fn snapshot_count(&self) -> usize {
        self.history.snapshots.len()
    }

    pub(crate) fn forget_logged_past(&mut self) {
        self.shared.log.forget_the_past(std::mem::take(&mut self.shared.printed_shown));
    }

    /// How many steps it has on record.
    pub fn recorded_steps(&self) -> usize {
        self.history.steps.len()
    }

    /// Takes the next step on record, and says whether there was one.
    pub fn step_as_recorded(&mut self, outside: &mut Outside<'_>) -> bool {
        let Some(record) = self.history.steps.get(self.steps()).cloned() else { return false };
        self.repeat_step(&record, outside);
        self.take_snapshot();
        true
    }

    /// Goes back or forward to where it was after so many steps, at least one, and rebuilds every component on the way.
    pub fn seek(&mut self, steps: usize, outside: &mut Outside<'_>) {
        let steps = steps.max(1).min(self.recorded_steps());
        // A snapshot that lies ahead is no use: the log up to it has to be written again.
        let usable = self.history.snapshots.partition_point(|snapshot| snapshot.state.steps <= steps.min(self.steps()));
        self.restore(usable.checked_sub(1), outside);
        while self.steps() < steps && self.step_as_recorded(outside) {}
        self.shared.orders.clear();
    }

    /// Rebuilds the game from a snapshot, or from nothing. Later ones are taken again as their steps are repeated, since
    /// plugins that have been reloaded may take those steps otherwise.
    fn restore(&mut self, snapshot: Option<usize>, outside: &mut Outside<'_>) {
        self.history.snapshots.truncate(snapshot.map_or(0, |index| index + 1));
        let Some(snapshot) = self.history.snapshots.pop() else { return self.start_over() };
        self.history.changes.clear();
        self.shared.log.go_back_to(&snapshot.log);
        self.shared.asked.clear();
        self.rebuild(&snapshot, outside);
        self.history.snapshots.push(snapshot);
    }

    /// Goes back to before the first step. The steps on record stay.
    pub(super) fn start_over(&mut self) {
        self.instances.clear();
        self.history.changes.clear();
        self.seen = None;
        let fresh = Shared::new(Rc::clone(&self.shared.registry), self.shared.setup.clone());
        let Shared { remarks_revision, window, inspected, mut jobs, .. } = std::mem::replace(&mut self.shared, fresh);
        jobs.call_off();
        let shared = &mut self.shared;
        (shared.remarks_revision, shared.window, shared.inspected, shared.jobs) =
            (remarks_revision, window, inspected, jobs);
    }

    /// Takes a snapshot at once, so that going back to any later moment repeats no step of the old code's with the new.
    pub(super) fn note_reload(&mut self) {
        if self.history.interval.is_some() {
            let (steps, snapshot) = (self.steps(), self.snapshot());
            self.history.snapshots.retain(|earlier| earlier.state.steps < steps);
            self.history.snapshots.push(snapshot);
        }
    }

    pub(super) fn keep_step(&mut self, record: StepRecord) {
        if self.history.forgets_steps {
            return;
        }
        let before = self.steps() - 1;
        let History { steps, bytes, .. } = &mut self.history;
        let dropped = steps.drain(before.min(steps.len())..).map(|dropped| dropped.bytes()).sum();
        *bytes = bytes.saturating_sub(dropped) + record.bytes();
        self.history.steps.push(record);
        let still_true = self.history.snapshots.partition_point(|snapshot| snapshot.state.steps <= before);
        self.history.snapshots.truncate(still_true);
        self.take_snapshot();
    }

    fn take_snapshot(&mut self) {
        let (steps, History { snapshots, interval: Some(interval), steps: records, .. }) =
            (self.steps(), &self.history)
        else {
            return;
        };
        // The frames that take in an edit have enough to do, so it may come a tenth of its interval late.
        let is_busy =
            records[..steps].iter().rev().take(STEPS_BUSY_WITH_AN_EDIT).any(|record| !record.changes.is_empty());
        let wait = interval + if is_busy { interval / 10 } else { 0 };
        if steps >= snapshots.last().map_or(0, |last| last.state.steps + wait) {
            let snapshot = self.snapshot();
            self.history.snapshots.push(snapshot);
            self.history.thin_snapshots(steps);
        }
    }
}
