//! What a strike of the drum does. Both lanes are one queue, so the wrong part of the drum misses the next note.

use beatwright_notes::{Judgment, Press, Referee, TimedNote};
use beatwright_plugin::Vec2;
use beatwright_plugin::time::{HeardTime, Micros, SongTime};
use serde::{Deserialize, Serialize};

use super::drawing::TRACK_HEIGHT;
use super::go_go::GoGo;
use crate::genre::{DON, KA, Kind};

const ROLL_POINTS: i64 = 100;
const BIG_ROLL_POINTS: i64 = 200;

/// What the player's hands have done in this play.
#[derive(Default, Serialize, Deserialize)]
pub struct Hands {
    pub roll_hits: i64,
    pub doubles: i64,
    /// The start of the last roll that was struck, and how often it was.
    pub roll: Option<(SongTime, i64)>,
    half_hit: Option<HalfHit>,
}

/// A big note that one hand has hit.
#[derive(Serialize, Deserialize)]
struct HalfHit {
    lane: usize,
    time: HeardTime,
    /// The first hand's action, or nothing for a finger.
    action: String,
    points: i64,
}

pub struct Rules<'a> {
    pub hands: &'a mut Hands,
    pub go_go: &'a GoGo,
    pub both_hands: Micros,
    pub width: f32,
}

/// From the track down, the screen is laid out as the keys are: the rim at either side, and the face between.
pub fn lane_at(point: Vec2, width: f32) -> Option<usize> {
    (point.y < TRACK_HEIGHT / 2.0).then_some(if point.x.abs() < width / 4.0 { DON } else { KA })
}

impl Rules<'_> {
    fn with_go_go(&self, points: i64, time: SongTime) -> i64 {
        if self.go_go.includes(time) { points + points / 5 } else { points }
    }

    fn is_second_hand(&self, first: &HalfHit, press: &Press<'_, '_>) -> bool {
        let is_other_hand = first.action != press.event.action || first.action.is_empty();
        first.lane == press.lane && is_other_hand && press.time - first.time <= self.both_hands
    }

    fn hit(&mut self, note: TimedNote, press: &mut Press<'_, '_>) {
        let judgment =
            if note.lane == press.lane { press.windows().judge(press.lateness(&note)) } else { Judgment::Miss };
        press.take(note, judgment);
        let points = self.with_go_go(judgment.points(), note.time);
        if points > judgment.points() {
            press.award(points - judgment.points());
        }
        if Kind::ALL[note.kind].is_big() && judgment != Judgment::Miss {
            let action = press.event.action.clone();
            self.hands.half_hit = Some(HalfHit { lane: note.lane, time: press.time, action, points });
        }
    }

    fn roll(&mut self, roll: TimedNote, press: &mut Press<'_, '_>) {
        let points = if Kind::ALL[roll.kind].is_big() { BIG_ROLL_POINTS } else { ROLL_POINTS };
        press.award(self.with_go_go(points, press.time.position()));
        let so_far = self.hands.roll.filter(|(start, _)| *start == roll.time).map_or(0, |(_, hits)| hits);
        self.hands.roll = Some((roll.time, so_far + 1));
        self.hands.roll_hits += 1;
    }
}

impl Referee for Rules<'_> {
    fn press(&mut self, press: &mut Press<'_, '_>) {
        if let Some(first) = self.hands.half_hit.take().filter(|first| self.is_second_hand(first, press)) {
            self.hands.doubles += 1;
            return press.award(first.points);
        }
        let mut queue: Vec<_> =
            [DON, KA].iter().flat_map(|lane| press.open_notes(*lane).iter().take(2)).copied().collect();
        queue.sort_by_key(|note| (note.time, note.lane != press.lane));
        let windows = press.windows();
        let is_on = |note: &TimedNote| note.lane == press.lane && press.lateness(note).abs() <= windows.perfect;
        match (&queue[..], press.during()) {
            // One dropped note in a fast run must not shift every later strike onto the note before its own.
            (&[dropped, next, ..], _) if press.lateness(&dropped) > windows.great && is_on(&next) => {
                press.take(dropped, Judgment::Miss);
                self.hit(next, press);
            }
            // A roll's last strikes must not be taken for the note that follows it.
            (&[next, ..], Some(_)) if is_on(&next) => self.hit(next, press),
            (_, Some(roll)) => self.roll(roll, press),
            (&[next, ..], None) if press.lateness(&next) >= -windows.miss => self.hit(next, press),
            _ => {}
        }
    }

    fn lane_at(&self, point: Vec2) -> Option<usize> {
        lane_at(point, self.width)
    }
}
