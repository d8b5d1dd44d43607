//! The presses of a perfect player.

use std::ops::Range;

use beatwright_plugin::time::{HeardTime, Micros, SongTime};
use beatwright_plugin::{InputEvent, InputKind, Planner, Vec2};

use super::Play;
use crate::TimedNote;

/// How long a tap is held: long enough to light its pad.
const TAP: Micros = Micros::from_millis(60);
/// Each entity's fingers have sources of their own, of which the last is for [`Play::plan_tap`].
const FINGERS: u64 = 256;

/// One of autoplay's fingers, on one action or one point.
struct Finger<'a> {
    source: u64,
    action: &'a str,
    position: Vec2,
}

impl Finger<'_> {
    fn event(&self, down: bool, time: beatwright_plugin::time::GameTime) -> InputEvent {
        let kind = match (self.action.is_empty(), down) {
            (false, true) => InputKind::DOWN,
            (false, false) => InputKind::UP,
            (true, true) => InputKind::POINTER_DOWN,
            (true, false) => InputKind::POINTER_UP,
        };
        InputEvent { time, kind, source: self.source, action: self.action.into(), position: self.position }
    }
}

fn source(planner: &Planner<'_>, finger: u64) -> u64 {
    planner.entity().0 % (1 << 24) * FINGERS + finger % FINGERS
}

impl Play {
    /// For [`beatwright_plugin::Behavior::plan`]: presses every judged note on time. A lane's actions take turns.
    pub fn plan(&self, planner: &Planner<'_>) {
        self.plan_with(planner, |_| Vec2::default());
    }

    /// As [`Self::plan`], clicking a lane that has no action at a point in the entity's own coordinates.
    pub fn plan_with(&self, planner: &Planner<'_>, point_of: impl Fn(usize) -> Vec2) {
        let (genre, mut fingers) = (&self.loaded.genre, 0..);
        for (lane, described) in genre.lanes.iter().enumerate() {
            let position = planner.standing().transform.apply(point_of(lane));
            let hands = described.actions().count().max(1);
            for (hand, finger) in (0..hands).zip(&mut fingers) {
                let action = described.actions().nth(hand).unwrap_or_default();
                let presses = |note: &TimedNote| genre.kinds.get(note.kind).map_or(1, |kind| kind.presses as usize);
                let is_its_turn = |index: usize, note: &TimedNote| (index + hand) % hands < presses(note).max(1);
                self.plan_finger(
                    planner,
                    lane,
                    &Finger { source: source(planner, finger), action, position },
                    is_its_turn,
                );
            }
        }
    }

    fn plan_finger(
        &self,
        planner: &Planner<'_>,
        lane: usize,
        finger: &Finger<'_>,
        is_its_turn: impl Fn(usize, &TimedNote) -> bool,
    ) {
        let is_down = self.held.contains(&(finger.source, lane));
        let Some(judge) = self.run.as_ref().map(|run| &run.judge) else {
            if is_down {
                planner.input(&finger.event(false, planner.times().input_until));
            }
            return;
        };
        let (clock, track) = (planner.clock(self.map()), &self.loaded.track);
        let until = clock.heard(planner.times().input_until).position();
        let [down, up] =
            [true, false].map(|down| move |at| planner.input(&finger.event(down, clock.moment_of(HeardTime::of(at)))));
        let (done, settled) = (judge.done_until(lane), judge.settled().position());
        let mut hold_ends = judge.holding(lane).iter().map(TimedNote::last_moment).max();
        let mut lets_go = is_down.then(|| hold_ends.unwrap_or(done + TAP).max(settled));
        let coming = track.after(lane, done.max(settled));
        let due = (track.lanes[lane].len() - coming.len()..).zip(coming).take_while(|(_, note)| note.time <= until);
        for (_, note) in due.filter(|(index, note)| is_its_turn(*index, note)) {
            // A note inside a hold is pressed without letting the hold go.
            if let Some(lets_go) = lets_go.filter(|_| hold_ends <= Some(note.time)) {
                up(lets_go.min(note.time));
            }
            down(note.time);
            hold_ends = hold_ends.max(note.end);
            lets_go = hold_ends.filter(|end| *end > note.time).or(Some(note.time + TAP));
        }
        if let Some(lets_go) = lets_go.filter(|lets_go: &SongTime| *lets_go <= until) {
            up(lets_go);
        }
    }

    /// The stretch of the song that the step being planned covers. Those of one play follow on without a gap.
    pub fn planned_stretch(&self, planner: &Planner<'_>) -> Option<Range<SongTime>> {
        let (judge, until) = (&self.run.as_ref()?.judge, planner.clock(self.map()).heard(planner.times().input_until));
        Some(judge.settled().position().max(judge.start() - Micros(1)) + Micros(1)..until.position() + Micros(1))
    }

    /// Has autoplay press an action and let it go, at a position within [`Self::planned_stretch`].
    pub fn plan_tap(&self, planner: &Planner<'_>, action: &str, position: SongTime) {
        let finger = Finger { source: source(planner, FINGERS - 1), action, position: Vec2::default() };
        let time = planner.clock(self.map()).moment_of(HeardTime::of(position));
        [true, false].into_iter().for_each(|down| planner.input(&finger.event(down, time)));
    }
}
