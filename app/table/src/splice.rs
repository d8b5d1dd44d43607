//! The one kind of change that is ever made to a file's text.

use std::ops::Range;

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
        let same = |(before, after): &(u8, u8)| before == after;
        let start = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(same).count());
        let tail = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(same).count();
        let end = old.ceil_char_boundary(old.len() - tail);
        Self { range: start..end, text: new[start..new.len() - (old.len() - end)].to_owned() }
    }

    /// Changes `text`, which must be the text that this was made for, and gives the splice that changes it back.
    pub fn apply(&self, text: &mut String) -> Self {
        let removed = text[self.range.clone()].to_owned();
        text.replace_range(self.range.clone(), &self.text);
        Self { range: self.range.start..self.range.start + self.text.len(), text: removed }
    }

    /// Whether it neither removes nor adds anything.
    pub fn is_empty(&self) -> bool {
        self.range.is_empty() && self.text.is_empty()
    }

    pub(crate) fn insert(at: usize, text: String) -> Self {
        Self { range: at..at, text }
    }
}
