//! Which tiles a stroke covers.

use std::collections::BTreeSet;

use beatwright_plugin::Choice;
use serde::{Deserialize, Serialize};

use crate::level::Spot;

/// What a drag paints.
#[derive(Choice, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Brush {
    /// The tiles that it passes over.
    #[default]
    Pencil,
    /// A filled rectangle.
    Box,
    /// A rectangle of floor, with walls where its edge meets nothing.
    Room,
}

/// A drag that is under way. Nothing reaches the file until it ends.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stroke {
    pub brush: Brush,
    pub erases: bool,
    pub start: Spot,
    pub end: Spot,
    /// What a pencil has passed over.
    pub trail: BTreeSet<Spot>,
    /// For a room, the runs of tiles that were painted before it. Reading a large level at each move would be slow.
    pub ground: Vec<[Spot; 2]>,
}

/// The first and the last of each run along a row, from tiles that are in order.
pub fn runs_of(spots: impl Iterator<Item = Spot>) -> Vec<[Spot; 2]> {
    let spots = Vec::from_iter(spots);
    let runs = spots.chunk_by(|one, next| one.y == next.y && one.x + 1 == next.x);
    runs.map(|run| [run[0], run[run.len() - 1]]).collect()
}

impl Stroke {
    pub fn new(brush: Brush, erases: bool, start: Spot) -> Self {
        Self { brush, erases, start, end: start, trail: [start].into(), ground: Vec::new() }
    }

    /// Goes on to a tile by single steps, so that a quick stroke leaves no gap and its floor can be walked.
    pub fn extend_to(&mut self, to: Spot) {
        let (from, mut here) = (std::mem::replace(&mut self.end, to), glam::IVec2::ZERO);
        let way = glam::ivec2(to.x - from.x, to.y - from.y);
        while self.brush == Brush::Pencil && here != way {
            let (done, all) = (here.abs() * 2 + 1, way.abs());
            match done.x * all.y < done.y * all.x {
                true => here.x += way.x.signum(),
                false => here.y += way.y.signum(),
            }
            self.trail.insert(Spot::new(from.x + here.x, from.y + here.y));
        }
    }

    /// The bottom left and the top right tile of its rectangle.
    pub fn corners(&self) -> [Spot; 2] {
        [i32::min, i32::max].map(|pick| Spot::new(pick(self.start.x, self.end.x), pick(self.start.y, self.end.y)))
    }

    /// The runs of its rectangle's edge that meet no ground, and so become a room's walls.
    pub fn new_walls(&self) -> Vec<[Spot; 2]> {
        let [least, most] = self.corners();
        let row = |y: i32| {
            let stride = if [least.y, most.y].contains(&y) { 1 } else { (most.x - least.x).max(1) };
            (least.x..=most.x).step_by(stride as usize).map(move |x| Spot::new(x, y))
        };
        let is_new = |spot: &Spot| {
            let run = self.ground.get(self.ground.partition_point(|[_, last]| last < spot));
            run.is_none_or(|[first, _]| spot < first)
        };
        runs_of((least.y..=most.y).flat_map(row).filter(is_new))
    }

    /// Its tiles in order, each with whether it is on a rectangle's edge.
    pub fn tiles(&self) -> Vec<(Spot, bool)> {
        let [least, most] = self.corners();
        let tile = move |x, y| (Spot::new(x, y), [least.x, most.x].contains(&x) || [least.y, most.y].contains(&y));
        match self.brush {
            Brush::Pencil => self.trail.iter().map(|spot| (*spot, false)).collect(),
            _ => (least.y..=most.y).flat_map(|y| (least.x..=most.x).map(move |x| tile(x, y))).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_is_previewed_with_walls_only_where_its_edge_meets_nothing() {
        let ground = runs_of([(-1, 0), (0, 0), (1, 0), (0, 1), (2, 1)].into_iter().map(|(x, y)| Spot::new(x, y)));
        let room = Stroke { end: Spot::new(3, 2), ground, ..Stroke::new(Brush::Room, false, Spot::new(0, 0)) };
        let walls = Vec::from_iter(room.new_walls().iter().map(|[first, last]| format!("{first} to {last}")));
        assert_eq!(walls, ["2, 0 to 3, 0", "3, 1 to 3, 1", "0, 2 to 3, 2"]);
    }
}
