//! Tables from CSV, TSV and workbooks, as people really save them.
//!
//! A file's bytes become records of raw cells, an outline finds the header and the rows among them, and each column is
//! given a type. Whatever could be read in two ways is refused with the option that settles it.

mod cell;
mod dates;
mod decimals;
mod delimited;
mod difficulties;
mod earlier;
mod header;
mod known;
mod numbers;
mod outline;
mod survey;
#[cfg(test)]
mod tests;
mod typing;
#[cfg(not(target_family = "wasm"))]
mod workbook;
mod writing;

use std::fmt;

use beatwright_plugin::Value;

pub use cell::{guarded, unguarded};
pub use dates::DateOrder;
pub use difficulties::USUAL_DIFFICULTIES;
pub(crate) use numbers::could_be_thousands;
pub use numbers::{Mark, tidied_decimal, tidied_float};
pub use writing::{Entry, Written};

use crate::{Column, MAX_IMPORTED_BYTES, Sheet, names};
use cell::Record;
use outline::Outline;

/// The endings of the files that can be imported. The format itself is told from the bytes.
pub const EXTENSIONS: [&str; 7] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"];
/// A name that our exports define, which says that their text cells are text whatever they spell.
pub(crate) const EXPORT_MARKER: &str = "Beatwright_Table";

/// What settles a file that could be read in several ways. Lines count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// What stands between fields.
    pub separator: Option<char>,
    /// What stands before a number's decimals.
    pub decimal: Option<Mark>,
    /// How to read 01/02/2024.
    pub dates: Option<DateOrder>,
    /// The encoding of text that has no byte-order mark, if it is not UTF-8.
    pub encoding: Option<String>,
    /// A workbook's sheet, by name or by number.
    pub sheet: Option<String>,
    /// The line that names the columns.
    pub header_line: Option<usize>,
    /// The last line that is a row.
    pub last_line: Option<usize>,
    /// Lines that are no rows.
    pub skipped_lines: Vec<usize>,
    /// Whether a row with too few fields lacks its last ones.
    pub short_rows: bool,
    /// Columns that hold text, whatever it looks like.
    pub text_columns: Vec<String>,
}

/// Something about the imported file: why it was refused, or what was made of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// The file's line or the sheet's row, from 1. 0 is the whole file.
    pub line: usize,
    /// In plain words.
    pub text: String,
}

impl Remark {
    /// A remark on a line.
    pub fn new(line: usize, text: impl Into<String>) -> Self {
        Self { line, text: text.into() }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line > 0 {
            write!(formatter, "line {}: ", self.line)?;
        }
        formatter.write_str(&self.text)
    }
}

impl std::error::Error for Remark {}

/// A row of an imported file.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Where it is in that file.
    pub line: usize,
    /// Empty until [`Imported::name_rows`], if the file gives none.
    pub name: String,
    /// One for each column.
    pub values: Vec<Value>,
    /// The row of the earlier table whose place it takes.
    earlier: Option<usize>,
}

/// A file's columns and rows, not yet laid out as a table.
#[derive(Debug)]
pub struct Imported<'e> {
    columns: Vec<Column>,
    rows: Vec<Row>,
    remarks: Vec<Remark>,
    earlier: Option<&'e Sheet>,
}

impl<'e> Imported<'e> {
    /// Reads a file. `earlier` is the table that it is to replace, whose column types and formulas carry over.
    pub fn read(bytes: &[u8], options: &Options, earlier: Option<&'e Sheet>) -> Result<Self, Remark> {
        if bytes.len() > MAX_IMPORTED_BYTES {
            return Err(Remark::new(0, format!("the file is over the limit of {} MiB", MAX_IMPORTED_BYTES >> 20)));
        }
        #[cfg(not(target_family = "wasm"))]
        if workbook::is_workbook(bytes) {
            let (records, remark) = workbook::guarded_records(bytes, options.sheet.as_deref())?;
            let mut imported = Self::of(records, None, options, earlier)?;
            imported.remarks.extend(remark);
            return Ok(imported);
        }
        let text = delimited::decode(bytes, options.encoding.as_deref())?;
        let (records, separator) = delimited::records(&text, options.separator)?;
        Self::of(records, Some(separator), options, earlier)
    }

    fn of(
        records: Vec<Record<'_>>,
        separator: Option<char>,
        options: &Options,
        earlier: Option<&'e Sheet>,
    ) -> Result<Self, Remark> {
        let mut remarks = Vec::new();
        let outline = Outline::of(records, separator, options, &mut remarks)?;
        let (columns, rows) = typing::typed(&outline, separator, options, earlier, &mut remarks)?;
        let mut imported = Self { columns, rows, remarks, earlier };
        imported.follow_earlier();
        Ok(imported)
    }

    /// The columns that the table will have.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The column with this name, in any letter case.
    pub fn column(&self, name: &str) -> Option<usize> {
        names::position(self.columns.iter().map(|column| column.name.as_str()), name)
    }

    /// The rows, in the file's order.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }
}
