//! Finding the few circles that are near a point.

use foldhash::HashMap;
use glam::Vec2;

/// Names the square that a point is in, given in units of squares.
pub fn cell_of(x: f32, y: f32) -> u64 {
    // Without a newer instruction set, `floor` is a call.
    let floor = |number: f32| (number as i32).wrapping_sub(i32::from(number < number as i32 as f32)) as u32;
    u64::from(floor(x)) << 32 | u64::from(floor(y))
}

/// Things at points. Each is listed in every square that its reach touches, so that a search reads one short run.
pub struct Grid<T> {
    cells_a_unit: f32,
    squares: HashMap<u64, Vec<T>>,
}

impl<T: Copy> Grid<T> {
    pub fn new(reach: f32) -> Self {
        Self { cells_a_unit: 1.0 / reach, squares: HashMap::default() }
    }

    pub fn insert(&mut self, point: Vec2, thing: T) {
        let Vec2 { x, y } = point * self.cells_a_unit;
        for right in [-1.0, 0.0, 1.0] {
            for up in [-1.0, 0.0, 1.0] {
                self.squares.entry(cell_of(x + right, y + up)).or_default().push(thing);
            }
        }
    }

    /// Everything within the reach of a point and some beyond it, the oldest first.
    pub fn near(&self, point: Vec2) -> &[T] {
        let Vec2 { x, y } = point * self.cells_a_unit;
        self.squares.get(&cell_of(x, y)).map_or(&[], Vec::as_slice)
    }
}
