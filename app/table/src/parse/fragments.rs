//! Reads parts of a file that is known to be sound.

use std::ops::Range;

use super::document::{self, Entry, Node};
use super::rows::write_source;

/// A key with its value.
pub(crate) struct Pair {
    pub key: String,
    /// Where the key starts.
    pub start: usize,
    pub value: Range<usize>,
    /// The value, decoded.
    pub source: String,
}

/// Gives `take` what a record or a list holds, with a way to turn its places into those of the whole text.
fn with_entries<T>(
    text: &str,
    part: Range<usize>,
    take: impl Fn(&Entry<'_>, &dyn Fn(usize) -> usize, &str) -> T,
) -> Vec<T> {
    let key = if text[part.clone()].starts_with("[[") { "" } else { "it = " };
    let (alone, mut taken) = ([key, &text[part.clone()]].concat(), Vec::new());
    let mut receive = |whole: &Entry<'_>| {
        if let Node::Record(entries) | Node::List(entries) | Node::Section { entries, .. } = &whole.node {
            taken.extend(entries.iter().map(|entry| take(entry, &|at| at + part.start - key.len(), &alone)));
        }
    };
    let (top, _) = document::read(&alone, &mut receive);
    top.iter().for_each(receive);
    taken
}

/// The pairs of an inline record or a section.
pub(crate) fn pairs_in(text: &str, record: Range<usize>) -> Vec<Pair> {
    with_entries(text, record, |entry, place, alone| {
        let mut source = String::new();
        write_source(entry, alone, &mut source);
        let value = place(entry.span.start)..place(entry.span.end);
        Pair { key: entry.key.to_string(), start: place(entry.start), value, source }
    })
}

/// The items of a list, decoded.
pub(crate) fn list_in(text: &str, list: Range<usize>) -> Vec<String> {
    pairs_in(text, list).into_iter().map(|item| item.source).collect()
}
