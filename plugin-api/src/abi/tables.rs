//! A host's tables, whose cells it lends without copying their text.

use std::ops::Range;
use std::sync::Arc;

use crate::Value;

/// A table as a host keeps it.
pub trait HostedTable: Send + Sync {
    /// How many rows it has.
    fn row_count(&self) -> usize;

    /// The column of this name, in any letter case.
    fn column_named(&self, name: &str) -> Option<usize>;

    /// Gives `take` a column's values in some of its rows. A bad cell is `None`.
    fn read_column<'a>(&'a self, column: usize, rows: Range<usize>, take: &mut dyn FnMut(Option<&'a Value>));
}

/// A host's answer to a plugin that asks for a column: a table, and the number of one of its columns.
pub type HostedColumn = Option<(Arc<dyn HostedTable>, usize)>;
