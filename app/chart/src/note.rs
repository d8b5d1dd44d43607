//! A note.

use beatwright_time::Fraction;

/// Where a note is. Notes sort by beat, then lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placed {
    /// When it is to be hit.
    pub beat: Fraction,
    /// Its lane, from 1.
    pub lane: i64,
    /// How many beats it is held. 0 is a tap.
    pub length: Fraction,
}

impl Placed {
    /// The beat on which it ends, which for a tap is its own. A sum that cannot be kept exactly is rounded.
    pub fn end(&self) -> Fraction {
        if self.length == Fraction::ZERO { self.beat } else { sum(self.beat, self.length) }
    }

    /// What no two notes of a difficulty should share.
    pub(crate) fn spot(&self) -> (Fraction, i64) {
        (self.beat, self.lane)
    }

    /// Why an edit cannot put a note here, if it cannot.
    pub(crate) fn check(&self) -> Result<(), String> {
        let Self { beat, lane, length } = *self;
        if beat < Fraction::ZERO {
            Err(format!("a note cannot be on beat {beat}, before the first beat"))
        } else if length < Fraction::ZERO {
            Err(format!("a note cannot be held for {length} beats: it would end before it starts"))
        } else if lane < 1 {
            Err(format!("there is no lane {lane}; lanes count from 1"))
        } else if beat.checked_add(length).is_none() {
            Err(format!("a hold of {length} beats from beat {beat} has an end that cannot be counted exactly"))
        } else {
            Ok(())
        }
    }
}

/// A row of a chart that is a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChartNote {
    /// Its row, from 0.
    pub row: usize,
    /// Where it is.
    pub placed: Placed,
    /// Its place among the genre's kinds. `None` if there are none, or its cell names none of them.
    pub kind: Option<usize>,
    /// How many rows before it share its beat and lane, where rows may.
    pub depth: usize,
    /// Which of the chart's lists of difficulties it names.
    pub(crate) list: usize,
}

/// A note by its beat, its lane and its depth. Unlike its row, that stays true as other rows come and go.
pub type Slot = (Fraction, i64, usize);

impl ChartNote {
    /// What it is found again by.
    pub fn slot(&self) -> Slot {
        (self.placed.beat, self.placed.lane, self.depth)
    }
}

/// The form that all ways of typing a name share.
pub(crate) fn folded(name: &str) -> String {
    name.trim().chars().flat_map(char::to_lowercase).collect()
}

/// A sum that is exact where it can be, and otherwise rounded.
pub(crate) fn sum(one: Fraction, other: Fraction) -> Fraction {
    let rough = || one.to_f64() + other.to_f64();
    one.checked_add(other).or_else(|| Fraction::from_f64(rough())).unwrap_or_else(|| Fraction::from(rough() as i64))
}
