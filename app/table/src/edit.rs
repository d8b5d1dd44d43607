//! Edits of a table, each as the splice that makes it.

mod batch;
mod columns;
mod comments;
mod renames;
mod rewrite;

use beatwright_plugin::Value;
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use crate::column::NAME_KEY;
use crate::layout::{Layout, Place, inline_record};
use crate::table::Role;
use crate::{Column, FORMAT, MAX_BYTES, MAX_CELLS, MAX_COLUMNS, Splice, Table, TableError, names};

pub use batch::{Anchor, Batch};
pub use comments::CommentLine;

/// Why an edit was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EditError(pub String);

impl Table {
    /// The text of a new table with no rows.
    pub fn new_text(columns: &[Column]) -> String {
        let lines: String = columns.iter().map(|column| format!("  {},\n", inline_record(&pairs_of(column)))).collect();
        format!("format = {FORMAT}\n\ncolumns = [\n{lines}]\n\nrows = [\n]\n")
    }

    /// Puts what a person typed into a cell. Nothing clears it, and any formula is accepted.
    pub fn set_cell(&self, row: usize, column: usize, typed: &str) -> Result<Splice, EditError> {
        self.check_row(row)?;
        let value = written_cell(&self.columns, column, typed)?;
        self.set(row, Role::Column(column as u16), &self.columns[column].name, value)
    }

    /// Gives a row a name that no other row has. Formulas that use the old name are left as they are.
    pub fn rename_row(&self, row: usize, name: &str) -> Result<Splice, EditError> {
        self.check_row(row)?;
        let name = name.trim();
        if name != self.row_name(row) && self.rows_named(name).any(|other| self.row_name(other) == name) {
            return Err(EditError(format!("there is already a row called \"{name}\"")));
        }
        self.set(row, Role::Name, NAME_KEY, Some(written_name(name)?))
    }

    /// Adds a row that gets the number `before`, from what a person typed for some of its columns. It goes directly
    /// below the row before it, so that comments stay above the rows that they head.
    pub fn insert_row(&self, before: usize, name: &str, cells: &[(usize, String)]) -> Result<Splice, EditError> {
        if before != self.row_count() {
            self.check_row(before)?;
        }
        check_cell_count(self.row_count() + 1, self.columns.len())?;
        let mut values = vec![None; self.columns.len()];
        for (column, typed) in cells {
            let value = written_cell(&self.columns, *column, typed)?;
            values[*column] = value;
        }
        let mut pairs = vec![pair(NAME_KEY, &written_name(name.trim())?)];
        pairs.extend(self.column_names().zip(values).filter_map(|(key, value)| Some(pair(key, &value?))));
        let place = Place::before(before, self.row_count(), |row| self.rows[row].span.range());
        self.within_size(Layout(&self.text).add_records("rows", &self.row_container, place, &[pairs]))
    }

    /// Removes a row, and leaves any comments in or beside it.
    pub fn remove_row(&self, row: usize) -> Result<Splice, EditError> {
        self.check_row(row)?;
        Ok(Layout(&self.text).remove(self.rows[row].span.range()))
    }

    /// Adds a column after the others.
    pub fn add_column(&self, column: Column) -> Result<Splice, EditError> {
        self.insert_column(self.columns.len(), column)
    }

    /// A table of these columns with only some rows, each given as a person would type its cells, to see what they
    /// come to before an edit is made.
    pub fn trial(&self, rows: impl Iterator<Item = Vec<String>>) -> Result<Self, TableError> {
        let mut text = Self::new_text(&self.columns);
        let record = |cells: Vec<String>| {
            let pairs: Vec<_> = self.column_names().zip(cells).map(|(key, typed)| pair(key, &quoted(&typed))).collect();
            inline_record(&pairs) + ",\n"
        };
        text.insert_str(text.len() - "]\n".len(), &rows.map(record).collect::<String>());
        Self::parse(&text)
    }

    /// The first row in which a column's cell is worked out by a formula.
    pub fn first_formula(&self, column: usize) -> Option<usize> {
        let is_possible = self.columns[column].formula.is_some() || self.sources.contains('=');
        (0..if is_possible { self.row_count() } else { 0 }).find(|row| self.is_formula(*row, column))
    }

    /// A column as it is added after `columns`, if it can be.
    fn new_column(&self, columns: &[Column], column: Column) -> Result<Column, EditError> {
        let column = Column { name: column.name.trim().to_owned(), ..column };
        column.check_name().map_err(EditError)?;
        if let Some(other) = columns.iter().find(|other| names::alike(&other.name, &column.name)) {
            return Err(EditError(format!("there is already a column called \"{}\"", other.name)));
        }
        if columns.len() == MAX_COLUMNS {
            return Err(EditError(format!("a table can have at most {MAX_COLUMNS} columns")));
        }
        check_cell_count(self.row_count(), columns.len() + 1)?;
        Ok(column)
    }

    fn check_row(&self, row: usize) -> Result<(), EditError> {
        if row < self.row_count() { Ok(()) } else { Err(EditError(format!("there is no row {}", row + 1))) }
    }

    /// An edit must never make a file that cannot be opened again.
    fn within_size(&self, splice: Splice) -> Result<Splice, EditError> {
        if self.text.len() - splice.range.len() + splice.text.len() > MAX_BYTES {
            return Err(EditError(format!("a table can be at most {} MiB", MAX_BYTES >> 20)));
        }
        Ok(splice)
    }

    fn set(&self, row: usize, role: Role, key: &str, value: Option<String>) -> Result<Splice, EditError> {
        let layout = Layout(&self.text);
        self.within_size(match (self.cell(row, role), value) {
            (Some(cell), Some(text)) if self.text[cell.value.range()] != text => {
                Splice { range: cell.value.range(), text }
            }
            (Some(cell), None) => layout.remove(cell.range()),
            (None, Some(value)) => {
                let cells = self.cells_of(row);
                let index = cells.iter().rposition(|cell| cell.role < role).map_or(0, |earlier| earlier + 1);
                let place = Place::before(index, cells.len(), |index| cells[index].range());
                layout.add_pair(self.rows[row].span.range(), place, &pair(key, &value))
            }
            _ => Splice::default(),
        })
    }
}

/// The TOML for what a person typed, or `None` for an empty cell.
fn written_cell(columns: &[Column], column: usize, typed: &str) -> Result<Option<String>, EditError> {
    let column = columns.get(column).ok_or_else(|| EditError(format!("there is no column {}", column + 1)))?;
    let typed = column.significant(typed);
    if typed.starts_with('=') {
        return Ok(Some(quoted(typed)));
    }
    let value = column.read(typed).map_err(|cause| EditError(format!("column \"{}\": {cause}", column.name)))?;
    Ok(match value {
        Value::Empty => None,
        Value::Bool(on) => Some(on.to_string()),
        Value::Exact(fraction) => Some(fraction.to_decimal().unwrap_or_else(|| quoted(&fraction.to_string()))),
        Value::Number(number) => Some(format!("{number:?}")),
        Value::Text(text) if text.starts_with('=') => Some(quoted(&format!("'{text}"))),
        other => Some(quoted(&other.to_string())),
    })
}

fn check_cell_count(rows: usize, columns: usize) -> Result<(), EditError> {
    if rows * columns.max(1) > MAX_CELLS {
        return Err(EditError(format!("a table can have at most {MAX_CELLS} cells")));
    }
    Ok(())
}

fn written_name(name: &str) -> Result<String, EditError> {
    if name.is_empty() { Err(EditError("a row needs a name".into())) } else { Ok(quoted(name)) }
}

/// Never a multi-line string, since a row keeps to one line.
pub(crate) fn quoted(text: &str) -> String {
    let builder = TomlStringBuilder::new(text);
    builder.as_basic_pretty().or_else(|| builder.as_literal()).unwrap_or_else(|| builder.as_basic()).to_toml_value()
}

fn pair(key: &str, value: &str) -> String {
    format!("{} = {value}", key.to_toml_key())
}

fn pairs_of(column: &Column) -> Vec<String> {
    column_values(column).into_iter().filter_map(|(key, value)| Some(pair(key, &value?))).collect()
}

/// Each key that a column can have, with its TOML if it has it.
fn column_values(column: &Column) -> [(&'static str, Option<String>); 5] {
    let options: Vec<_> = column.options.iter().map(|option| quoted(option)).collect();
    [
        ("name", Some(quoted(&column.name))),
        ("type", Some(quoted(column.kind.name()))),
        ("options", (!options.is_empty()).then(|| format!("[{}]", options.join(", ")))),
        ("table", column.table.as_deref().map(quoted)),
        ("formula", column.formula.as_deref().map(quoted)),
    ]
}
