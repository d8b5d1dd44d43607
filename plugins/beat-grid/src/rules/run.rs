//! Playing a board in time. Presses and the moments of each turn are settled in order, to the microsecond, so how they
//! fall into steps makes no difference.

use beatwright_plugin::Direction;
use beatwright_plugin::time::{Micros, SongTime};
use serde::{Deserialize, Serialize};

use super::{Arena, Board, Event};
use crate::beats::{Schedule, Turn};

/// A beat that a loop has brought round is where it was to within this.
const SAME_BEAT: Micros = Micros::from_millis(30);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// Everything up to here has happened.
    pub settled: SongTime,
    /// The beat of the turn that is under way, unless the beats have run out.
    pub beat: Option<SongTime>,
    /// How many turns are over.
    turns: u32,
    pub is_beat_used: bool,
    pub has_looped: bool,
    /// The player has not had all of this turn's window, so it costs them nothing.
    is_spared: bool,
}

impl Run {
    /// Starts just after `settled`.
    pub fn new(settled: SongTime, has_looped: bool, schedule: &Schedule) -> Self {
        let mut run = Self { settled, beat: None, turns: 0, is_beat_used: false, has_looped, is_spared: false };
        run.enter(run.turn(schedule));
        run
    }

    pub fn turn(&self, schedule: &Schedule) -> Option<Turn> {
        self.turns(schedule).next()
    }

    /// The turn that is under way, and those to come.
    pub fn turns<'a>(&self, schedule: &'a Schedule) -> impl Iterator<Item = Turn> + use<'a> {
        schedule.turns_from(self.settled + Micros(1), self.has_looped)
    }

    fn enter(&mut self, turn: Option<Turn>) {
        self.beat = turn.map(|turn| turn.beat);
        (self.is_beat_used, self.is_spared) = (false, turn.is_some_and(|turn| turn.opens <= self.settled));
    }

    /// Takes `position` for where the song has got to, without anything happening on the way: it has gone round, been
    /// replaced or run on unplayed. This also finds out whether the beats have been edited.
    pub fn follow(&mut self, position: SongTime, has_looped: bool, schedule: &Schedule) {
        let (jump, before) = (position - self.settled, self.beat);
        (self.settled, self.has_looped) = (position, has_looped);
        let turn = self.turn(schedule);
        let beat = turn.map(|turn| turn.beat);
        if beat == before {
            self.is_spared |= jump > Micros::ZERO;
        } else if beat.zip(before).is_some_and(|(beat, before)| (beat - jump - before).abs() < SAME_BEAT) {
            self.beat = beat;
        } else {
            self.enter(turn);
        }
    }

    /// Lets the song go on to a position.
    pub fn pass(
        &mut self,
        until: SongTime,
        schedule: &Schedule,
        (board, arena): (&mut Board, &mut Arena<'_>),
        events: &mut Vec<(SongTime, Event)>,
    ) {
        while let Some(turn) = self.turn(schedule).filter(|_| self.settled < until && !board.has_arrived) {
            let comes = |moment| self.settled < moment && moment <= until;
            events.extend(comes(turn.beat).then_some((turn.beat, Event::Beat(turn.index))));
            if comes(turn.closes) && !self.is_beat_used && !self.is_spared {
                events.push((turn.closes, Event::Skipped(self.turns)));
            }
            if turn.damage > until {
                break;
            }
            let harm = if self.is_spared && !self.is_beat_used { 0.0 } else { board.harm(arena.level) };
            events.extend((harm > 0.0).then_some((turn.damage, Event::Hurt(harm))));
            (self.settled, self.turns) = (turn.damage, self.turns.saturating_add(1));
            self.enter(self.turn(schedule));
            board.begin_turn(arena);
        }
        self.settled = self.settled.max(until);
    }

    /// Judges a press of a direction or, with none, one that stays put.
    pub fn press(
        &mut self,
        (time, way): (SongTime, Option<Direction>),
        schedule: &Schedule,
        (board, arena): (&mut Board, &mut Arena<'_>),
        events: &mut Vec<(SongTime, Event)>,
    ) {
        self.pass(time - Micros(1), schedule, (board, arena), events);
        let time = time.max(self.settled + Micros(1));
        let Some(turn) = self.turn(schedule).filter(|_| !board.has_arrived) else { return };
        let mut tell = |event| events.push((time, event));
        if (turn.opens..=turn.closes).contains(&time) {
            // A second press is on the beat too, as when two keys go down together, so it only does nothing.
            if !std::mem::replace(&mut self.is_beat_used, true) {
                tell(Event::OnBeat(time - turn.beat, way));
                way.into_iter().for_each(|way| board.go(way, arena, &mut tell));
            }
        } else {
            let earlier = schedule.turn(turn.index - 1, self.has_looped);
            // Nobody can be off a beat that they have yet to hear.
            if earlier.is_some() || time > turn.beat {
                let errors = earlier.into_iter().chain([turn]).map(|turn| time - turn.beat);
                errors.min_by_key(|error| error.abs()).into_iter().for_each(|error| tell(Event::OffBeat(error)));
            }
        }
    }
}
