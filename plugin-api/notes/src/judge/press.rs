//! Where a genre's own rules come in.

use beatwright_plugin::time::{GameTime, HeardTime, Micros};
use beatwright_plugin::{InputEvent, Vec2};

use super::{Court, Judge};
use crate::{Judgment, TimedNote, Windows};

/// Decides what a press does. Misses and the ends of holds are settled for it. `()` has the usual rules.
pub trait Referee {
    /// Judges a press, once everything before it has been settled.
    fn press(&mut self, press: &mut Press<'_, '_>) {
        press.judge_as_usual();
    }

    /// The lane, from 0, that a click or a finger presses at a point in the entity's own coordinates.
    fn lane_at(&self, _point: Vec2) -> Option<usize> {
        None
    }
}

impl Referee for () {}

/// A press of a lane, and what can be made of it.
pub struct Press<'a, 'track> {
    /// The lane, from 0.
    pub lane: usize,
    /// What the player heard as they pressed.
    pub time: HeardTime,
    /// The input itself, with its action.
    pub event: &'a InputEvent,
    pub(crate) judge: &'a mut Judge,
    pub(crate) court: &'a mut Court<'track>,
    /// Points beside the judgments, each with its moment.
    pub(crate) bonuses: &'a mut Vec<(i64, GameTime)>,
}

impl Press<'_, '_> {
    /// Takes the earliest open note of its lane that is within the Miss Window, if there is one.
    pub fn judge_as_usual(&mut self) {
        self.judge.press(self.lane, self.time, self.court);
    }

    /// The genre's windows.
    pub fn windows(&self) -> Windows {
        self.court.windows
    }

    /// The notes of a lane that have yet to be judged, in order.
    pub fn open_notes(&self, lane: usize) -> &[TimedNote] {
        self.judge.lanes.get(lane).map_or(&[], |state| self.court.track.after(lane, state.done_until))
    }

    /// How late the press is for a note: negative if early.
    pub fn lateness(&self, note: &TimedNote) -> Micros {
        self.time - HeardTime::of(note.time)
    }

    /// Gives an open note, of any lane, its judgment. Earlier ones of its lane are missed.
    pub fn take(&mut self, note: TimedNote, judgment: Judgment) {
        if self.open_notes(note.lane).binary_search_by_key(&note.time, |open| open.time).is_ok() {
            self.judge.take(note, judgment, self.time, self.court);
        }
    }

    /// The note of a kind that is not judged, such as a drumroll, during which the press falls.
    pub fn during(&self) -> Option<TimedNote> {
        let moment = self.time.position();
        self.court.track.unjudged_within(moment..moment + Micros(1)).next().copied()
    }

    /// Adds to the score, but not to the combo or the accuracy.
    pub fn award(&mut self, points: i64) {
        self.bonuses.push((points, self.event.time));
    }
}
