//! The judging rules. They read nothing but moments in whole microseconds, so the verdicts do not depend on how those
//! fall into steps.

mod press;
#[cfg(test)]
mod tests;

use beatwright_plugin::time::{HeardTime, Micros, SongTime};
use serde::{Deserialize, Serialize};

pub use press::{Press, Referee};

use crate::track::{TimedNote, Track};
use crate::{Judgment, Windows};

/// One judgment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// What the player heard as it was made.
    pub time: HeardTime,
    /// The note.
    pub note: TimedNote,
    /// How well it was played.
    pub judgment: Judgment,
    /// Whether it is the second of a hold's two.
    pub is_end: bool,
    /// How late the press was, if a press caused it.
    pub error: Option<Micros>,
}

/// Notes are known by their time rather than by their place in the chart, so the chart can change under a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Lane {
    /// Every note that starts by this moment is over with, since a lane's notes are taken in order.
    done_until: SongTime,
    /// The holds that are being held.
    holding: Vec<TimedNote>,
}

/// How far the judging has got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judge {
    lanes: Vec<Lane>,
    settled: HeardTime,
    /// Notes before this were left out.
    start: SongTime,
}

/// What a judge goes by, and the verdicts that it has given.
pub struct Court<'a> {
    pub track: &'a Track,
    pub windows: Windows,
    pub verdicts: Vec<Verdict>,
}

impl Court<'_> {
    fn miss(&mut self, time: HeardTime, note: TimedNote, error: Option<Micros>) {
        let head = Verdict { time, note, judgment: Judgment::Miss, is_end: false, error };
        self.verdicts.push(head);
        self.verdicts.extend(note.end.map(|_| Verdict { is_end: true, error: None, ..head }));
    }

    fn end_hold(&mut self, time: HeardTime, note: TimedNote, judgment: Judgment) {
        self.verdicts.push(Verdict { time, note, judgment, is_end: true, error: None });
    }
}

impl Judge {
    /// Notes before `from` are left out.
    pub fn new(lane_count: usize, from: SongTime) -> Self {
        let lane = Lane { done_until: from - Micros(1), holding: Vec::new() };
        Self { lanes: vec![lane; lane_count], settled: HeardTime::EARLIEST, start: from }
    }

    pub fn start(&self) -> SongTime {
        self.start
    }

    /// How far misses and the ends of holds have been settled.
    pub fn settled(&self) -> HeardTime {
        self.settled
    }

    /// The start of a lane's last note that is over with.
    pub fn done_until(&self, lane: usize) -> SongTime {
        self.lanes[lane].done_until
    }

    pub fn holding(&self, lane: usize) -> &[TimedNote] {
        &self.lanes[lane].holding
    }

    pub fn is_finished(&self, track: &Track) -> bool {
        self.lanes
            .iter()
            .enumerate()
            .all(|(index, lane)| lane.holding.is_empty() && track.after(index, lane.done_until).is_empty())
    }

    /// Misses the notes whose Good Window has passed by `until`, and ends the holds that end by then, in time order.
    pub fn settle(&mut self, until: HeardTime, court: &mut Court<'_>) {
        let earlier = court.verdicts.len();
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            for hold in lane.holding.extract_if(.., |hold| hold.last_moment() <= until.position()) {
                court.end_hold(HeardTime::of(hold.last_moment()), hold, Judgment::Perfect);
            }
            let good = court.windows.good;
            let deadline = |note: &TimedNote| HeardTime::of(note.time) + good;
            for note in court.track.after(index, lane.done_until).iter().take_while(|note| deadline(note) < until) {
                lane.done_until = note.time;
                court.miss(deadline(note), *note, None);
            }
        }
        // A note is missed only once its last moment is over, so a hold that ends at that moment comes first.
        court.verdicts[earlier..].sort_by_key(|verdict| (verdict.time, verdict.judgment == Judgment::Miss));
        self.settled = self.settled.max(until);
    }

    pub fn press(&mut self, index: usize, time: HeardTime, court: &mut Court<'_>) {
        self.settle(time, court);
        let windows = court.windows;
        let lateness = |note: &TimedNote| time - HeardTime::of(note.time);
        let note = match *court.track.after(index, self.lanes[index].done_until) {
            // One dropped note in a fast run must not shift every later press onto the note before its own.
            [dropped, next, ..] if lateness(&dropped) > windows.great && lateness(&next).abs() <= windows.perfect => {
                next
            }
            [earliest, ..] if lateness(&earliest) >= -windows.miss => earliest,
            _ => return,
        };
        self.take(note, windows.judge(lateness(&note)), time, court);
    }

    /// Judges an open note by a press, and misses those before it in its lane.
    fn take(&mut self, note: TimedNote, judgment: Judgment, time: HeardTime, court: &mut Court<'_>) {
        let (lane, error) = (&mut self.lanes[note.lane], Some(time - HeardTime::of(note.time)));
        for dropped in court.track.after(note.lane, lane.done_until).iter().take_while(|open| open.time < note.time) {
            court.miss(time, *dropped, None);
        }
        lane.done_until = note.time;
        if judgment == Judgment::Miss {
            return court.miss(time, note, error);
        }
        court.verdicts.push(Verdict { time, note, judgment, is_end: false, error });
        match note.end {
            Some(end) if end <= time.position() => court.end_hold(time, note, Judgment::Perfect),
            Some(_) => lane.holding.push(note),
            None => {}
        }
    }

    /// The lane is no longer held by anything.
    pub fn release(&mut self, index: usize, time: HeardTime, court: &mut Court<'_>) {
        self.settle(time, court);
        for hold in self.lanes[index].holding.drain(..) {
            let held = hold.last_moment() - time.position() <= court.windows.good;
            court.end_hold(time, hold, if held { Judgment::Perfect } else { Judgment::Miss });
        }
    }

    /// Leaves out, unjudged, the notes that start by `until`: they went by while nobody could play them.
    pub fn leave_out(&mut self, until: HeardTime) {
        for lane in &mut self.lanes {
            lane.done_until = lane.done_until.max(until.position());
        }
        self.settled = self.settled.max(until);
    }

    /// Leaves out the ends of the holds that are being held.
    pub fn drop_holds(&mut self) {
        self.lanes.iter_mut().for_each(|lane| lane.holding.clear());
    }

    /// Goes on with the same notes at other times. None is judged twice, and those moved into the past are left out.
    pub fn follow_tempo(&mut self, old: &Track, new: &Track) {
        let now = self.settled.position();
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            let moved = |note: &TimedNote| new.lanes[index].iter().find(|moved| moved.row == note.row).copied();
            let last_done = old.lanes[index].iter().rfind(|note| note.time <= lane.done_until).and_then(moved);
            lane.done_until = last_done.map_or(now, |note| note.time.max(now));
            lane.holding = lane.holding.iter().filter_map(moved).collect();
        }
    }

    /// Goes on with a changed chart. New notes that lie in the past are left out, and held notes follow their edits.
    pub fn follow_edit(&mut self, old: &Track, new: &Track) {
        let now = self.settled.position();
        self.lanes.resize(new.lanes.len(), Lane { done_until: now, holding: Vec::new() });
        for (index, lane) in self.lanes.iter_mut().enumerate() {
            let past = new.after(index, lane.done_until).iter().take_while(|note| note.time <= now);
            let added = past.filter(|note| old.at(index, note.time).is_none()).last();
            lane.done_until = added.map_or(lane.done_until, |note| note.time);
            let edited = lane.holding.iter().filter_map(|hold| new.at(index, hold.time));
            lane.holding = edited.filter(|hold| hold.end > Some(now)).copied().collect();
        }
    }
}
