//! Texts as numbers, so that the values of several versions compare and hash in one step.

use std::borrow::Cow;

use foldhash::HashMap;

/// Equal for equal texts.
pub(crate) type Word = u32;

/// The value of an empty cell.
pub(crate) const EMPTY: Word = 0;
/// The field that holds a row's or a column's name.
pub(crate) const NAME: Word = 1;

pub(crate) struct Words<'t> {
    numbers: HashMap<Cow<'t, str>, Word>,
    texts: Vec<Cow<'t, str>>,
}

impl<'t> Words<'t> {
    /// With room for a name and a value of its own in each of so many rows.
    pub fn for_rows(rows: usize) -> Self {
        let mut words = Self { numbers: HashMap::default(), texts: Vec::with_capacity(rows * 2) };
        words.numbers.reserve(rows * 2);
        words.add("");
        words.add(crate::column::NAME_KEY);
        words
    }

    pub fn add(&mut self, text: impl Into<Cow<'t, str>>) -> Word {
        let texts = &mut self.texts;
        *self.numbers.entry(text.into()).or_insert_with_key(|text| {
            texts.push(text.clone());
            texts.len() as Word - 1
        })
    }

    pub fn text(&self, word: Word) -> &str {
        &self.texts[word as usize]
    }
}
