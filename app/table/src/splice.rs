//! The one kind of change that is ever made to a file's text.

use std::ops::Range;

/// Slices are compared many times as fast as their bytes one by one.
const BLOCK_BYTES: usize = 1024;

/// Replaces a range of a text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Splice {
    /// The bytes that go.
    pub range: Range<usize>,
    /// What takes their place.
    pub text: String,
}

impl Splice {
    /// The smallest splice that turns `old` into `new`.
    pub fn between(old: &str, new: &str) -> Self {
        let start = old.floor_char_boundary(common_prefix(old.as_bytes(), new.as_bytes()));
        let tail = common_suffix(&old.as_bytes()[start..], &new.as_bytes()[start..]);
        let end = old.ceil_char_boundary(old.len() - tail);
        Self { range: start..end, text: new[start..new.len() - (old.len() - end)].to_owned() }
    }

    /// Changes `text`, which must be the text that this was made for, and gives the splice that changes it back.
    pub fn apply(&self, text: &mut String) -> Self {
        let inverse = self.inverse(text);
        text.replace_range(self.range.clone(), &self.text);
        inverse
    }

    /// A copy of `text` with the change made.
    pub fn applied_to(&self, text: &str) -> String {
        [&text[..self.range.start], &self.text, &text[self.range.end..]].concat()
    }

    /// The splice that changes back what this one does to `text`.
    pub fn inverse(&self, text: &str) -> Self {
        Self { range: self.range.start..self.range.start + self.text.len(), text: text[self.range.clone()].to_owned() }
    }

    /// Whether it neither removes nor adds anything.
    pub fn is_empty(&self) -> bool {
        self.range.is_empty() && self.text.is_empty()
    }

    pub(crate) fn insert(at: usize, text: String) -> Self {
        Self { range: at..at, text }
    }
}

/// How many bytes two texts have in common at their starts.
pub(crate) fn common_prefix(one: &[u8], other: &[u8]) -> usize {
    let blocks = BLOCK_BYTES * count_equal(one.chunks_exact(BLOCK_BYTES), other.chunks_exact(BLOCK_BYTES));
    blocks + count_equal(one[blocks..].iter(), other[blocks..].iter())
}

fn common_suffix(one: &[u8], other: &[u8]) -> usize {
    let blocks = BLOCK_BYTES * count_equal(one.rchunks_exact(BLOCK_BYTES), other.rchunks_exact(BLOCK_BYTES));
    blocks + count_equal(one.iter().rev().skip(blocks), other.iter().rev().skip(blocks))
}

fn count_equal<T: PartialEq>(one: impl Iterator<Item = T>, other: impl Iterator<Item = T>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).count()
}
