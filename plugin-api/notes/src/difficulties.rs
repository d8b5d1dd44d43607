//! Which difficulties a chart has, and which of them each note is in.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use beatwright_plugin::{Cell, Value};

/// How many of a chart's difficulties a [`Membership`] has a bit for.
pub(crate) const MOST_NUMBERED: usize = u64::BITS as usize;

/// What a Difficulty cell says. All the notes of a chart whose cells are the same share one.
#[derive(Debug, PartialEq)]
pub(crate) struct Membership {
    /// Its place among those of its chart.
    pub index: usize,
    pub names: Vec<String>,
    /// A bit for each name, by its place among the chart's difficulties.
    pub bits: u64,
}

impl Membership {
    pub fn includes(&self, difficulty: &str) -> bool {
        self.names.is_empty() || self.names.iter().any(|name| same_name(name, difficulty))
    }
}

pub(crate) fn same_name(first: &str, second: &str) -> bool {
    first.chars().flat_map(char::to_lowercase).eq(second.chars().flat_map(char::to_lowercase))
}

/// Gathers a chart's difficulties row by row.
#[derive(Default)]
pub(crate) struct Roster<'a> {
    /// Each difficulty as it was first spelt, and the row that did so.
    pub names: Vec<(String, usize)>,
    pub memberships: Vec<Arc<Membership>>,
    numbers: HashMap<String, usize>,
    by_text: HashMap<Cow<'a, str>, usize>,
    /// Rows of one difficulty mostly come together, which saves looking each one up.
    latest: Option<(Cell<'a>, usize)>,
}

impl<'a> Roster<'a> {
    #[inline]
    pub fn membership(&mut self, cell: Cell<'a>, row: usize) -> Arc<Membership> {
        let index = match self.latest {
            Some((latest, index)) if latest == cell => index,
            _ => self.look_up(cell, row),
        };
        self.latest = Some((cell, index));
        Arc::clone(&self.memberships[index])
    }

    fn look_up(&mut self, cell: Cell<'a>, row: usize) -> usize {
        let text = if let Cell::Text(text) = cell { Cow::from(text) } else { Value::from(cell).to_string().into() };
        if let Some(index) = self.by_text.get(&text) {
            return *index;
        }
        let names: Vec<_> =
            text.split([',', ';']).map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect();
        let mut bits = 0;
        for name in &names {
            let number = *self.numbers.entry(name.to_lowercase()).or_insert_with(|| {
                self.names.push((name.clone(), row));
                self.names.len() - 1
            });
            bits |= if number < MOST_NUMBERED { 1 << number } else { 0 };
        }
        let index = self.memberships.len();
        self.memberships.push(Arc::new(Membership { index, names, bits }));
        self.by_text.insert(text, index);
        index
    }
}
