//! A level over time, in straight lines.

use serde::{Deserialize, Serialize};

/// Where two curves that both move are multiplied, the result is drawn in so many lines.
const LINES_A_BEND: f64 = 8.0;
/// But in none that is shorter than this, in seconds.
const SHORTEST_LINE: f64 = 0.02;

/// Points of a time and a level, in order. There is always one. Before the first and after the last it is level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve(Vec<(f64, f64)>);

impl Curve {
    pub fn steady(level: f64) -> Self {
        Self(vec![(0.0, level)])
    }

    pub fn line(from: (f64, f64), to: (f64, f64)) -> Self {
        Self(vec![from, to])
    }

    pub fn at(&self, time: f64) -> f64 {
        let next = self.0.partition_point(|point| point.0 <= time);
        match (next.checked_sub(1).map(|index| self.0[index]), self.0.get(next)) {
            (Some(from), Some(to)) => from.1 + (to.1 - from.1) * (time - from.0) / (to.0 - from.0),
            (Some(last), None) => last.1,
            (None, _) => self.0[0].1,
        }
    }

    pub fn last_level(&self) -> f64 {
        self.0[self.0.len() - 1].1
    }

    pub fn points_after(&self, time: f64) -> &[(f64, f64)] {
        &self.0[self.0.partition_point(|point| point.0 <= time)..]
    }

    pub fn is_silent_from(&self, time: f64) -> bool {
        self.at(time) == 0.0 && self.points_after(time).iter().all(|point| point.1 == 0.0)
    }

    /// Goes in a straight line from wherever it is at `from`, in place of what was planned from then on.
    pub fn ramp(&mut self, from: f64, until: f64, level: f64) {
        self.continue_with(from, &Self::line((from, self.at(from)), (until, level)));
    }

    /// Replaces all from a time on with what another has there.
    pub fn continue_with(&mut self, from: f64, other: &Self) {
        self.0.retain(|point| point.0 < from);
        self.0.push((from, other.at(from)));
        self.0.extend_from_slice(other.points_after(from));
    }

    /// The same from a time on, and level before it.
    #[must_use]
    pub fn from(&self, time: f64) -> Self {
        Self([&[(time, self.at(time))], self.points_after(time)].concat())
    }

    pub fn forget_before(&mut self, time: f64) {
        self.0.drain(..self.0.partition_point(|point| point.0 <= time).saturating_sub(1));
    }

    /// The times from `from` on at which sums and products of some curves need a point.
    pub fn knots(curves: &[&Self], from: f64) -> Vec<f64> {
        let mut corners: Vec<_> =
            curves.iter().flat_map(|curve| curve.points_after(from)).map(|point| point.0).collect();
        corners.sort_by(f64::total_cmp);
        corners.dedup();
        let mut knots = vec![from];
        for end in corners {
            let start = knots[knots.len() - 1];
            let is_bent = curves.iter().filter(|curve| curve.at(start) != curve.at(end)).nth(1).is_some();
            let lines = if is_bent { ((end - start) / SHORTEST_LINE).clamp(1.0, LINES_A_BEND).floor() } else { 1.0 };
            knots.extend((1..lines as u32).map(|line| start + (end - start) * f64::from(line) / lines));
            knots.push(end);
        }
        knots
    }

    /// The curve through a function's values at some times, without the points that lie on a level stretch.
    pub fn through(knots: &[f64], level_at: impl Fn(f64) -> f64) -> Self {
        let mut points: Vec<(f64, f64)> = Vec::new();
        for point in knots.iter().map(|&time| (time, level_at(time))) {
            if matches!(points[..], [.., before, last] if before.1 == last.1 && last.1 == point.1) {
                points.pop();
            }
            points.push(point);
        }
        if matches!(points[..], [.., before, last] if before.1 == last.1) {
            points.pop();
        }
        Self(points)
    }
}
