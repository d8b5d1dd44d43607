//! Whether 1.234 is a little over one or over a thousand, as far as the rest of its file tells.

use beatwright_plugin::Value;

use super::numbers::{Mark, Spelled};
use crate::number::Number;

/// The decimal marks that some numbers prove.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Marks {
    pub point: bool,
    pub comma: bool,
}

impl Marks {
    fn has(self, mark: Mark) -> bool {
        if mark == Mark::Point { self.point } else { self.comma }
    }
}

/// What a file as a whole says about its numbers.
pub(super) struct Style {
    /// The decimal mark that the user gave.
    pub given: Option<Mark>,
    /// The one that goes with the separator: a locale that has decimal commas separates fields with semicolons.
    usual: Option<Mark>,
    proven: Marks,
}

impl Style {
    pub fn new(given: Option<Mark>, separator: Option<char>, columns: impl Iterator<Item = Marks>) -> Self {
        let usual = match separator {
            Some(',') => Some(Mark::Point),
            Some(';') => Some(Mark::Comma),
            _ => None,
        };
        let join = |all: Marks, more: Marks| Marks { point: all.point || more.point, comma: all.comma || more.comma };
        Self { given, usual, proven: columns.fold(Marks::default(), join) }
    }

    /// The number that a cell means, or the end of a sentence that says how to choose. `column` has the marks of the
    /// cell's own column, and `may_group` lets them settle it as thousands.
    pub fn settle(&self, spelled: Spelled, column: Marks, may_group: bool) -> Result<Number, String> {
        let (mark, decimal, whole) = match spelled {
            Spelled::Plain(number) | Spelled::Marked(_, number) => return Ok(number),
            Spelled::Either { mark, decimal, whole } => (mark, decimal, whole),
        };
        let proven = if column == Marks::default() { self.proven } else { column };
        match (self.given, proven.has(mark), proven.has(mark.other())) {
            (Some(given), ..) => Ok(if given == mark { decimal } else { whole }),
            (None, true, false) => Ok(decimal),
            (None, false, false) if self.usual == Some(mark) => Ok(decimal),
            (None, false, true) if self.usual != Some(mark) && may_group => Ok(whole),
            _ => Err(format!(
                "could mean {} or {}; give --decimal {} for the first, or --decimal {} for the second",
                Value::from(decimal),
                Value::from(whole),
                mark.name(),
                mark.other().name()
            )),
        }
    }

    /// A cell's decimal mark, if the separator and the other columns speak against it. `1,2` may then be a list.
    pub fn foreign_mark(&self, spelled: Spelled, column: Marks) -> Option<Mark> {
        let Spelled::Marked(mark, _) = spelled else { return None };
        let other = mark.other();
        (self.given.is_none() && self.usual == Some(other) && self.proven.has(other) && !column.has(other))
            .then_some(mark)
    }
}
