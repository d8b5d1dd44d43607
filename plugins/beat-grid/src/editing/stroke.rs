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
}

impl Stroke {
    pub fn new(brush: Brush, erases: bool, start: Spot) -> Self {
        Self { brush, erases, start, end: start, trail: [start].into() }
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
