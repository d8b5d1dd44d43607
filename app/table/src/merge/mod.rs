//! Three-way merges: tables by row and cell, and other TOML files, such as scenes, by key.
//!
//! A merge works out two results, one with every conflict settled our way and one with every conflict settled theirs.
//! Where they differ, both are written between git's markers, so either choice leaves a whole file with every change
//! that was not in dispute.

mod document;
mod fields;
mod formulas;
mod frame;
mod interleaving;
mod markers;
mod names;
mod namesakes;
mod order;
mod records;
mod table;
#[cfg(test)]
mod tests;
mod writing;

use std::borrow::Cow;

pub use self::markers::{Choice, Conflict, Marked};
use crate::layout::Layout;
use crate::{Table, TableError};

/// One of the two lines of work that are merged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The branch that is checked out.
    Ours,
    /// The one that is merged into it.
    Theirs,
}

impl Side {
    /// Ours and theirs.
    pub const BOTH: [Self; 2] = [Self::Ours, Self::Theirs];

    /// The one that it is not.
    #[must_use]
    pub const fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// "ours" or "theirs".
    pub const fn name(self) -> &'static str {
        ["ours", "theirs"][self as usize]
    }
}

/// What a merge gives.
#[derive(Debug)]
pub struct Merged {
    /// The file, with its conflicts if it has any.
    pub marked: Marked,
    /// What was decided that somebody may want to know of.
    pub notes: Vec<String>,
    /// For tables, the result with its conflicts settled our way.
    pub table: Option<Result<Table, TableError>>,
}

/// Why nothing could be merged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unmergeable {
    /// The version at fault. `None` is the ancestor.
    pub side: Option<Side>,
    /// The place and the cause.
    pub error: TableError,
}

/// What a file is merged as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// By row and cell.
    Table,
    /// By key.
    Document,
}

impl Format {
    /// For the versions of a file without a name, as git hands them over. Only a table has columns.
    pub fn of_texts(versions: [&str; 3]) -> Self {
        let is_document = |text: &str| !text.contains("columns") || document::is_without_columns(text);
        if versions.into_iter().all(is_document) { Self::Document } else { Self::Table }
    }
}

/// Merges two versions of a file. An empty `ancestor` means that both sides added it. The result has our side's line
/// endings and byte-order mark.
pub fn merge(format: Format, ancestor: &str, ours: &str, theirs: &str) -> Result<Merged, Unmergeable> {
    let theirs = styled_like(theirs, ours);
    // Sides that agree have nothing to settle, also where their rows are too blank to be paired.
    let ancestor = if ours == theirs { ours } else { ancestor };
    let from = |ancestor: &str| match format {
        Format::Table => table::merge(&styled_like(ancestor, ours), ours, &theirs),
        Format::Document => document::merge(ancestor, ours, &theirs),
    };
    // After criss-crossing merges, git makes up an ancestor by merging several, and leaves its conflicts in.
    let unsettled = ancestor.contains("<<<<<<<").then(|| Marked::read(ancestor).ok()).flatten();
    let Some(ancestors) = unsettled.filter(|marked| !marked.conflicts().is_empty()) else { return from(ancestor) };
    let [first, second] = Side::BOTH.map(|side| from(&ancestors.side(side)));
    let (first, second) = (first?, second?);
    let (one, other) = (first.marked.text(), second.marked.text());
    Ok(match (first.marked.conflicts(), second.marked.conflicts()) {
        ([], []) if one != other => {
            let cause = |_: &_| "an earlier conflict was settled differently on the two sides".to_owned();
            Merged { marked: Marked::between([&other, &one], cause), notes: first.notes, table: second.table }
        }
        ([], _) => second,
        _ => first,
    })
}

/// A text with another's line endings and byte-order mark.
fn styled_like<'t>(text: &'t str, model: &str) -> Cow<'t, str> {
    let (body, newline) = (text.trim_start_matches('\u{feff}'), Layout(model).newline());
    let mark = &model[..model.len() - model.trim_start_matches('\u{feff}').len()];
    match (Layout(body).newline() == newline, mark) {
        _ if body.is_empty() => body.into(),
        (true, "") => body.into(),
        (true, _) => format!("{mark}{body}").into(),
        (false, _) => format!("{mark}{}", body.replace("\r\n", "\n").replace('\n', newline)).into(),
    }
}

/// The side whose value stands: the one that has changed it, or ours if they agree. `None` is a conflict.
fn winner<T: PartialEq>(ancestor: Option<T>, ours: T, theirs: T) -> Option<Side> {
    match ancestor {
        _ if ours == theirs => Some(Side::Ours),
        Some(ancestor) if ancestor == theirs => Some(Side::Ours),
        Some(ancestor) if ancestor == ours => Some(Side::Theirs),
        _ => None,
    }
}

/// How a cause tells of one thing with two values.
fn two_values(what: &str, ours: &str, theirs: &str) -> String {
    const LONGEST: usize = 40;
    let [ours, theirs] = [ours, theirs].map(|value| match value.char_indices().nth(LONGEST) {
        _ if value.is_empty() => "empty".to_owned(),
        Some((cut, _)) => format!("{}…", &value[..cut]),
        None => value.to_owned(),
    });
    format!("{what} is {ours} in ours and {theirs} in theirs")
}

/// How a cause tells of an edit against a removal.
fn changed_and_deleted(what: &str, deleter: Side) -> String {
    format!("{what} is deleted in {} and changed in {}", deleter.name(), deleter.other().name())
}
