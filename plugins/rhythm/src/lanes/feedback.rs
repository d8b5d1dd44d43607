//! The recent verdicts that are still on show.

use std::collections::BTreeMap;

use beatwright_notes::Judgment;
use beatwright_plugin::time::{GameTime, Micros, SongTime};
use serde::{Deserialize, Serialize};

use super::judge::Verdict;
use super::track::TimedNote;

/// Longer than a missed note takes to leave the lanes at any usual speed.
const MISS_LINGERS: Micros = Micros::from_millis(2000);

#[derive(Default, Serialize, Deserialize)]
pub struct Feedback {
    /// The last judgment, and when it began to show.
    pub pop: Option<(Judgment, GameTime)>,
    /// By lane, the last hit and when it began to show.
    pub flashes: BTreeMap<usize, (Judgment, GameTime)>,
    /// Missed notes, which scroll on in grey, each with its lane.
    pub missed: Vec<(usize, TimedNote)>,
}

impl Feedback {
    pub fn show(&mut self, verdict: &Verdict, now: GameTime) {
        self.pop = Some((verdict.judgment, now));
        if verdict.judgment != Judgment::Miss {
            self.flashes.insert(verdict.lane, (verdict.judgment, now));
        } else if self.missed.last() != Some(&(verdict.lane, verdict.note)) {
            self.missed.push((verdict.lane, verdict.note));
        }
    }

    /// Whether this step has already had a hit, or a miss, like this one.
    pub fn has_just_shown(&self, judgment: Judgment, now: GameTime) -> bool {
        self.pop.is_some_and(|(last, since)| since == now && (last == Judgment::Miss) == (judgment == Judgment::Miss))
    }

    pub fn forget_before(&mut self, heard: SongTime) {
        self.missed.retain(|(_, note)| note.last_moment() + MISS_LINGERS > heard);
    }
}
