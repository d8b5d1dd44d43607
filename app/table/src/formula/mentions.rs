//! Where in a formula's text its names are, so that they can be written again.

use std::ops::Range;

use crate::names;

/// A name of a table, a row or a column in a formula.
#[derive(Clone)]
pub(crate) struct Name {
    /// `None` for an argument of LOOKUP that is worked out.
    pub text: Option<String>,
    pub range: Range<usize>,
    /// Whether it is written as text, as LOOKUP takes it.
    pub is_quoted: bool,
}

/// A reference, or a call of LOOKUP.
#[derive(Default)]
pub(crate) struct Mention {
    pub table: Option<Name>,
    pub path: Vec<Name>,
}

impl Name {
    /// Another name, written to stand in this one's place.
    pub fn respelt(&self, new: &str) -> String {
        if self.is_quoted { format!("\"{}\"", new.replace('"', "\"\"")) } else { spelt(new) }
    }
}

/// A name as a formula has it: in brackets unless it can stand bare.
pub(crate) fn spelt(name: &str) -> String {
    let is_word = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
        && name.starts_with(|first: char| !first.is_ascii_digit());
    let is_truth = names::alike(name, "true") || names::alike(name, "false");
    if is_word && !is_truth { name.to_owned() } else { format!("[{}]", name.replace(']', "]]")) }
}
