//! A table's values, as plugins read them and as a replay keeps them.

mod midi;
mod rows;
mod tunes;

use std::ops::Range;
use std::sync::{Arc, Weak};

use beatwright_plugin::abi::HostedTable;
use beatwright_plugin::{KeptRows, Value};
use beatwright_project::alike;
use beatwright_table::{Grid, Sheet};
use serde::{Deserialize, Serialize, Serializer};

pub(crate) use midi::midi_table;
use rows::Rows;
pub(crate) use tunes::tune_table;

/// One revision of a table. A game keeps every one that it has had, to rewind by, so none holds on to the table's text.
#[derive(Debug, Deserialize)]
#[serde(from = "Recording")]
pub(crate) struct TableData {
    pub path: String,
    pub revision: u64,
    rows: Rows,
    pub column_names: Vec<String>,
    pub column_types: Vec<String>,
    values: Values,
    /// How many of its rows it does not share with the revision before.
    fresh_rows: usize,
}

#[derive(Debug)]
enum Values {
    Shared { grid: Grid, sheet: Weak<Sheet> },
    Recorded { columns: Vec<Vec<Option<Value>>> },
}

/// A table as a replay's file has it.
#[derive(Debug, Serialize, Deserialize)]
struct Recording {
    path: String,
    revision: u64,
    /// Each row's name and line.
    rows: Vec<(String, usize)>,
    /// Each column's name and cells. A bad cell is `None`.
    columns: Vec<(String, Vec<Option<Value>>)>,
    types: Vec<String>,
}

impl TableData {
    pub fn new(path: &str, sheet: &Arc<Sheet>, before: Option<&Self>) -> Self {
        let table = sheet.table();
        let data = Self {
            path: path.into(),
            revision: before.map_or(0, |before| before.revision).wrapping_add(1),
            rows: Rows::of(table, before.map_or(&Rows::default(), |before| &before.rows)),
            column_names: table.columns().iter().map(|column| column.name.clone()).collect(),
            column_types: table.columns().iter().map(|column| column.kind.to_string()).collect(),
            values: Values::Shared { grid: sheet.grid().clone(), sheet: Arc::downgrade(sheet) },
            fresh_rows: 0,
        };
        let kept = before.into_iter().flat_map(|before| data.kept_from(before)).map(|rows| rows.count as usize);
        Self { fresh_rows: table.row_count().saturating_sub(kept.sum()), ..data }
    }

    /// Roughly what it costs to keep this revision beside the one before.
    pub fn bytes(&self) -> usize {
        /// For the lists of which rows are shared, which grow as a table is edited here and there.
        const FOR_SHARING: usize = 4096;
        FOR_SHARING + self.fresh_rows * (self.column_names.len() + 1) * size_of::<Value>()
    }

    pub fn is_of(&self, wanted: &Arc<Sheet>) -> bool {
        matches!(&self.values, Values::Shared { sheet, .. } if std::ptr::eq(sheet.as_ptr(), Arc::as_ptr(wanted)))
    }

    /// Whether it holds what another does, which may be of another game. It can be wrong only by saying no.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (&self.values, &other.values) {
            (Values::Shared { sheet, .. }, Values::Shared { sheet: other, .. }) => sheet.ptr_eq(other),
            _ => std::ptr::eq(self, other),
        }
    }

    /// The rows that hold what they did in another revision, as far as that is known without comparing them.
    pub fn kept_from(&self, earlier: &Self) -> Vec<KeptRows> {
        let runs = match (&self.values, &earlier.values) {
            _ if self.is_same_as(earlier) => vec![(0..self.row_count(), 0)],
            (Values::Shared { grid, .. }, Values::Shared { grid: before, .. }) => grid.shared_with(before),
            _ => Vec::new(),
        };
        let kept = |(rows, now): (Range<usize>, usize)| KeptRows {
            before: rows.start as u32,
            now: now as u32,
            count: rows.len() as u32,
        };
        runs.into_iter().map(kept).collect()
    }

    /// A row's name and line.
    pub fn row(&self, row: usize) -> Option<(&str, usize)> {
        self.rows.get(row)
    }

    /// A cell of the first row with exactly this name or, failing that, with one that is alike. A bad cell is NaN.
    pub fn cell(&self, row: &str, column: &str) -> Option<Value> {
        let names = || (0..).map_while(|row| self.row(row)).map(|(name, _)| name);
        let row = self.rows.find(row).or_else(|| names().position(|name| alike(name, row)))?;
        let cell = match (&self.values, self.column_named(column)?) {
            (Values::Shared { grid, .. }, column) => grid.column_in(column, row..row + 1).next()?.ok(),
            (Values::Recorded { columns }, column) => columns[column].get(row)?.as_ref(),
        };
        Some(cell.cloned().unwrap_or(Value::Number(f64::NAN)))
    }
}

impl HostedTable for TableData {
    fn row_count(&self) -> usize {
        self.rows.count()
    }

    /// The column with exactly this name or, failing that, with one that is alike.
    fn column_named(&self, wanted: &str) -> Option<usize> {
        let names = || self.column_names.iter();
        names().position(|name| name == wanted).or_else(|| names().position(|name| alike(name, wanted)))
    }

    fn read_column<'a>(&'a self, column: usize, rows: Range<usize>, take: &mut dyn FnMut(Option<&'a Value>)) {
        match &self.values {
            Values::Shared { grid, .. } => grid.column_in(column, rows).map(Result::ok).for_each(take),
            Values::Recorded { columns } => columns[column][rows].iter().map(Option::as_ref).for_each(take),
        }
    }
}

/// A new revision is a new table, whatever it holds.
impl PartialEq for TableData {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

impl Serialize for TableData {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = (0..).map_while(|row| self.row(row)).map(|(name, line)| (name.to_owned(), line)).collect();
        let cells = |column| {
            let mut cells = Vec::new();
            self.read_column(column, 0..self.row_count(), &mut |cell| cells.push(cell.cloned()));
            cells
        };
        let columns = self.column_names.iter().cloned().zip((0..).map(cells)).collect();
        let types = self.column_types.clone();
        Recording { path: self.path.clone(), revision: self.revision, rows, columns, types }.serialize(serializer)
    }
}

impl From<Recording> for TableData {
    fn from(Recording { path, revision, rows: recorded, columns, types }: Recording) -> Self {
        let rows = Rows::listed(recorded.iter().map(|(name, line)| (name.as_str(), *line)));
        let ((column_names, columns), fresh_rows) = (columns.into_iter().unzip(), recorded.len());
        Self {
            path,
            revision,
            rows,
            column_names,
            column_types: types,
            values: Values::Recorded { columns },
            fresh_rows,
        }
    }
}
