//! The `.table` format: reading it, working out its formulas, editing it and exporting it.
//!
//! A [`Table`] is a file's text with an index of where its rows and cells are, and a [`Sheet`] is its values. An edit
//! changes neither: it gives a [`Splice`] of the text, so whatever the edit did not touch stays byte for byte.

mod column;
mod compare;
mod diff;
mod edit;
mod evaluate;
mod export;
mod formula;
mod grid;
pub mod import;
mod layout;
pub mod merge;
mod name_index;
mod names;
mod number;
mod parse;
mod reread;
mod sheet;
mod splice;
mod table;
#[cfg(test)]
mod tests;

pub use column::{Column, ColumnKind, read_bool};
pub use diff::{Change, Diff, ValueChange, line_diff};
pub use edit::{Anchor, Batch, CommentLine, EditError};
pub use grid::Grid;
pub use parse::{FORMAT, MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_IMPORTED_BYTES, TableError, line_at};
pub use reread::RowsSince;
pub use sheet::{CellProblem, Sheet};
pub use splice::Splice;
pub use table::Table;
