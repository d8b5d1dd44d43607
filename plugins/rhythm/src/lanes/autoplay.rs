//! The presses of a perfect player.

use beatwright_plugin::time::{HeardTime, Micros, SongTime};
use beatwright_plugin::{InputEvent, InputKind, Planner};

use super::NoteLanes;
use super::track::TimedNote;

/// How long a tap is held: long enough to light its pad.
const TAP: Micros = Micros::from_millis(60);

impl NoteLanes {
    pub(super) fn plan_presses(&self, planner: &Planner<'_>) {
        let (clock, layout) = (planner.clock(&self.loaded.tempo.map), self.layout());
        let until = clock.heard(planner.times().input_until).position();
        for lane in 0..self.lane_count() {
            let source = planner.entity().0 % (1 << 24) * 16 + lane as u64;
            let (kinds, action) = match self.action_of(lane) {
                Some(action) => ([InputKind::DOWN, InputKind::UP], action),
                None => ([InputKind::POINTER_DOWN, InputKind::POINTER_UP], ""),
            };
            // Halfway along, since the hit line may lie on the very edge.
            let position = planner.standing().transform.apply(layout.point(lane, (layout.near + layout.far) / 2.0));
            let event = |kind, time| InputEvent { time, kind, source, action: action.into(), position };
            let [down, up] =
                kinds.map(|kind| move |at| planner.input(&event(kind, clock.moment_of(HeardTime::of(at)))));
            let is_down = self.held.contains(&(source, lane));
            let Some(judge) = self.run.as_ref().map(|run| &run.judge) else {
                if is_down {
                    planner.input(&event(kinds[1], planner.times().input_until));
                }
                continue;
            };
            let (done, settled) = (judge.done_until(lane), judge.settled().position());
            let mut hold_ends = judge.holding(lane).iter().map(TimedNote::last_moment).max();
            let mut lets_go = is_down.then(|| hold_ends.unwrap_or(done + TAP).max(settled));
            for note in self.loaded.track.after(lane, done.max(settled)).iter().take_while(|note| note.time <= until) {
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
    }
}
