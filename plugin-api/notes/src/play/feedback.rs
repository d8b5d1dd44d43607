//! The recent verdicts that are still on show.

use std::collections::BTreeMap;

use beatwright_plugin::time::{GameTime, Micros, SongTime};
use serde::{Deserialize, Serialize};

use crate::{Judgment, TimedNote, Verdict};

/// Longer than a missed note takes to leave the lanes at any usual speed.
const MISS_LINGERS: Micros = Micros::from_millis(2000);

#[derive(Default, Serialize, Deserialize)]
pub struct Feedback {
    /// The last judgment, and when it began to show.
    pub pop: Option<(Judgment, GameTime)>,
    /// By lane, the last hit and when it began to show.
    pub flashes: BTreeMap<usize, (Judgment, GameTime)>,
    /// Missed notes, which scroll on.
    pub missed: Vec<TimedNote>,
}

impl Feedback {
    pub fn show(&mut self, verdict: &Verdict, now: GameTime) {
        self.pop = Some((verdict.judgment, now));
        if verdict.judgment != Judgment::Miss {
            self.flashes.insert(verdict.note.lane, (verdict.judgment, now));
        } else if self.missed.last() != Some(&verdict.note) {
            self.missed.push(verdict.note);
        }
    }

    pub fn forget_before(&mut self, heard: SongTime) {
        self.missed.retain(|note| note.last_moment() + MISS_LINGERS > heard);
    }
}
