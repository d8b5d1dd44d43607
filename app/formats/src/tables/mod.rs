//! Between songs and our own tables.

mod read;
mod write;

pub use read::charts_in_sheet;
pub use write::{ChartTable, tables_of};

/// The column that says how many lanes a chart has. Its formula gives every row the same number.
const LANES: &str = "Lanes";
