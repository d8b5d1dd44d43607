//! Summaries of a sequence at every scale.

use std::ops::Range;

/// Cells that make one of the next level. Four, so that all the levels take only a third more room than the first.
const FAN: usize = 4;
/// A range is read from the coarsest level in which it spans this many cells.
pub(super) const LEAST_CELLS: usize = 4;

/// What a part of the sequence comes to.
pub(super) trait Summary: Copy {
    fn join(self, other: Self) -> Self;
}

pub(super) struct Pyramid<T> {
    levels: Vec<Vec<T>>,
}

impl<T: Summary> Pyramid<T> {
    pub fn new(cells: Vec<T>) -> Self {
        let mut levels = vec![cells];
        while let Some(top) = levels.last().filter(|top| top.len() > FAN) {
            levels.push(top.chunks(FAN).map(|cells| cells[1..].iter().copied().fold(cells[0], T::join)).collect());
        }
        Self { levels }
    }

    /// Joins the cells in `range`, and up to a quarter as many on each side. It never leaves one out, so no peak falls
    /// between two columns of a picture.
    pub fn over(&self, range: Range<usize>) -> Option<T> {
        let end = range.end.min(self.levels[0].len());
        let level = (end.checked_sub(range.start)? / LEAST_CELLS).max(1).ilog(FAN);
        let size = FAN.pow(level);
        self.levels[level as usize][range.start / size..end.div_ceil(size)].iter().copied().reduce(T::join)
    }
}
