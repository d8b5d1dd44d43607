//! Finding the few circles that are near a point.

use foldhash::HashMap;
use glam::Vec2;

/// Names the square that a point is in, given in units of squares.
pub fn cell_of(x: f32, y: f32) -> u64 {
    // Without a newer instruction set, `floor` is a call.
    let floor = |number: f32| (number as i32).wrapping_sub(i32::from(number < number as i32 as f32)) as u32;
    u64::from(floor(x)) << 32 | u64::from(floor(y))
}

/// Numbers at points. Each is listed in every square that its reach touches, so that a search looks in only one.
pub struct Grid {
    cells_a_unit: f32,
    /// The last entry of each square.
    heads: HashMap<u64, usize>,
    /// A number, and the entry before it in its square.
    entries: Vec<(usize, Option<usize>)>,
}

impl Grid {
    pub fn new(reach: f32) -> Self {
        Self { cells_a_unit: 1.0 / reach, heads: HashMap::default(), entries: Vec::new() }
    }

    pub fn insert(&mut self, point: Vec2, number: usize) {
        let Vec2 { x, y } = point * self.cells_a_unit;
        for right in [-1.0, 0.0, 1.0] {
            for up in [-1.0, 0.0, 1.0] {
                let before = self.heads.insert(cell_of(x + right, y + up), self.entries.len());
                self.entries.push((number, before));
            }
        }
    }

    /// Visits every number within the reach of a point and some beyond it, the latest first.
    pub fn each_near(&self, point: Vec2, mut visit: impl FnMut(usize)) {
        let Vec2 { x, y } = point * self.cells_a_unit;
        let mut next = self.heads.get(&cell_of(x, y)).copied();
        while let Some((number, before)) = next.map(|entry| self.entries[entry]) {
            visit(number);
            next = before;
        }
    }
}
