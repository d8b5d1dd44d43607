//! The lanes of one difficulty as they fill up. Nothing unfair fits on it.

use std::collections::BTreeMap;

use beatwright_chart::Placed;
use beatwright_time::Fraction;

/// Parts of a beat, on the grid that Note Lanes check by default.
pub(super) type Ticks = i64;
pub(super) const BEAT: Ticks = 192;
pub(super) const LANES: usize = 4;
/// A lane rests this long after a tap or the end of a hold, so that no press can be taken for the wrong note.
const FAIR_GAP_SECONDS: f64 = 0.36;

pub(super) struct Board {
    /// Where each note starts and ends.
    lanes: [BTreeMap<Ticks, Ticks>; LANES],
    most_at_once: usize,
    pub fair_gap: Ticks,
}

impl Board {
    pub fn new(most_at_once: usize, ticks_a_second: f64) -> Self {
        Self { lanes: Default::default(), most_at_once, fair_gap: (FAIR_GAP_SECONDS * ticks_a_second).ceil() as Ticks }
    }

    /// Whether a lane has a note anywhere from `start` to `end`, both included.
    fn is_used(&self, lane: usize, start: Ticks, end: Ticks) -> bool {
        self.lanes[lane].range(..=end).next_back().is_some_and(|(_, &last)| last >= start)
    }

    fn fits(&self, lane: usize, start: Ticks, end: Ticks) -> bool {
        let busy = (0..LANES).filter(|&other| self.is_used(other, start, end)).count();
        busy < self.most_at_once && !self.is_used(lane, start - self.fair_gap + 1, end + self.fair_gap - 1)
    }

    /// Puts a note in the lane that costs least of those that it fits in, and says which that was.
    pub fn place(&mut self, start: Ticks, end: Ticks, cost: impl Fn(usize) -> f32) -> Option<usize> {
        let free = (0..LANES).filter(|&lane| self.fits(lane, start, end));
        let lane = free.min_by(|&one, &other| cost(one).total_cmp(&cost(other)))?;
        self.lanes[lane].insert(start, end);
        Some(lane)
    }

    /// The lane of a note that starts here.
    pub fn lane_at(&self, at: Ticks) -> Option<usize> {
        self.lanes.iter().position(|lane| lane.contains_key(&at))
    }

    /// The lane of the latest note that starts before here.
    pub fn lane_before(&self, at: Ticks) -> Option<usize> {
        let latest = |lane: usize| Some((*self.lanes[lane].range(..at).next_back()?.0, lane));
        (0..LANES).filter_map(latest).max().map(|(_, lane)| lane)
    }

    /// Whether any note starts less than `room` away.
    pub fn starts_near(&self, at: Ticks, room: Ticks) -> bool {
        self.lanes.iter().any(|lane| lane.range(at - room + 1..at + room).next().is_some())
    }

    /// Whether any note starts, is held or ends less than `room` away.
    pub fn sounds_near(&self, at: Ticks, room: Ticks) -> bool {
        (0..LANES).any(|lane| self.is_used(lane, at - room + 1, at + room - 1))
    }

    pub fn notes(&self) -> Vec<Placed> {
        let beats = |ticks| Fraction::new(ticks, BEAT).expect("a beat has ticks");
        let in_lane = |(lane, notes): (i64, &BTreeMap<Ticks, Ticks>)| {
            Vec::from_iter(notes.iter().map(|(&start, &end)| Placed {
                beat: beats(start),
                lane,
                length: beats(end - start),
            }))
        };
        (1..).zip(&self.lanes).flat_map(in_lane).collect()
    }
}
