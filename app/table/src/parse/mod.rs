//! Checks that a TOML document has the shape of a table, and indexes it.

mod document;
mod fragments;
mod pieces;
mod rows;
mod slips;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::document::{Entry, Node};
pub(crate) use self::fragments::{Pair, list_in, pairs_in};
use crate::layout::{Container, count_lines};
use crate::{CellProblem, Column, Table, names};

/// The version of the format that is read and written.
pub const FORMAT: u64 = 1;
/// The size of the largest file that is read.
pub const MAX_BYTES: usize = 128 << 20;
/// The size of the largest file of another format that is made into a table, which is then several times as large.
pub const MAX_IMPORTED_BYTES: usize = 32 << 20;
/// The most columns that a table may have.
pub const MAX_COLUMNS: usize = 1000;
/// The most that a table's rows times its columns may come to.
pub const MAX_CELLS: usize = 10_000_000;

const TOP_KEYS: [&str; 3] = ["format", "columns", "rows"];
const COLUMN_KEYS: [&str; 5] = ["name", "type", "options", "formula", "table"];

/// Why a whole file is no table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct TableError {
    /// Where, from 1.
    pub line: usize,
    /// What is wrong.
    pub cause: String,
}

/// Something wrong at a byte offset.
struct Fault {
    at: usize,
    cause: String,
}

fn fault<T>(entry: &Entry<'_>, cause: impl Into<String>) -> Result<T, Fault> {
    Err(Fault { at: entry.start, cause: cause.into() })
}

impl Table {
    /// Reads a file's text. What is wrong with single cells is left to [`Sheet::problems`](crate::Sheet::problems).
    pub fn parse(text: &str) -> Result<Self, TableError> {
        Self::parse_shared(Arc::new(text.to_owned()))
    }

    pub(crate) fn parse_shared(text: Arc<String>) -> Result<Self, TableError> {
        let table = Self::read(&text).map_err(|Fault { at, cause }| TableError { line: line_at(&text, at), cause })?;
        Ok(Self { text, ..table })
    }

    /// Indexes a text that is one `rows` list and nothing more, by this table's columns and keys.
    pub(crate) fn parse_rows(&self, list: &str) -> Option<Self> {
        let table = Self { columns: self.columns.clone(), keys: self.keys.clone(), ..Self::default() };
        let keys = self.keys.iter().cloned().zip((0..).map(|key| (key, usize::MAX))).collect();
        let (mut builder, mut are_rows_sound) = (Builder { text: list, table, keys }, true);
        let (top, syntax_fault) = document::read(list, &mut |row| are_rows_sound &= builder.add_row(row).is_ok());
        let is_one_list = matches!(&top[..], [only] if only.span.end == list.len());
        (are_rows_sound && is_one_list && syntax_fault.is_none()).then(|| builder.finish().ok())?
    }

    fn read(text: &str) -> Result<Self, Fault> {
        if text.len() > MAX_BYTES {
            return Err(Fault { at: 0, cause: format!("the file is over the limit of {} MiB", MAX_BYTES >> 20) });
        }
        let mut builder = Builder::new(text);
        let mut row_fault = None;
        let (top, syntax_fault) = document::read(text, &mut |row| {
            if row_fault.is_none() {
                row_fault = builder.add_row(row).err();
            }
        });
        // A newer format may be laid out in any way, so it is named before any other fault.
        let is_sound = |entry: &&Entry<'_>| syntax_fault.as_ref().is_none_or(|fault| fault.at > entry.span.end);
        let format = top.iter().find(|entry| entry.key == "format").filter(is_sound);
        let format_fault = format.and_then(|entry| check_format(entry).err());
        let conflict = syntax_fault.as_ref().and_then(|_| conflict_marker(text));
        let syntax_fault = syntax_fault.map(|fault| slips::explained(text, fault));
        if let Some(fault) = conflict.or(format_fault).or(syntax_fault).or(row_fault) {
            return Err(fault);
        }
        builder.add_top_level(&top)?;
        builder.finish()
    }
}

/// The line, from 1, that a byte of a text is on.
pub fn line_at(text: &str, at: usize) -> usize {
    1 + count_lines(&text.as_bytes()[..at.min(text.len())])
}

fn conflict_marker(text: &str) -> Option<Fault> {
    // A line of equals signs alone is more likely to underline a title in a multi-line string.
    let markers = ["<<<<<<<", "|||||||", ">>>>>>>"];
    let mut at = 0;
    for line in text.split_inclusive('\n') {
        if markers.iter().any(|marker| line.trim_start_matches('\u{feff}').starts_with(marker)) {
            return Some(Fault { at, cause: "the file has git conflict markers; resolve the merge conflict".into() });
        }
        at += line.len();
    }
    None
}

pub(crate) fn newer_format(newer: u64) -> String {
    format!("format {newer} is newer than format {FORMAT}, which this Beatwright reads; update it")
}

fn check_format(entry: &Entry<'_>) -> Result<(), Fault> {
    match scalar(entry)?.parse() {
        Ok(FORMAT) => Ok(()),
        Ok(newer) if newer > FORMAT => fault(entry, newer_format(newer)),
        _ => fault(entry, format!("`format` must be a version number, as in `format = {FORMAT}`")),
    }
}

fn scalar<'e>(entry: &'e Entry<'_>) -> Result<&'e str, Fault> {
    match &entry.node {
        Node::Scalar(text) => Ok(text),
        _ => fault(entry, "a single value belongs here, not a list or a table"),
    }
}

fn record<'e, 't>(entry: &'e Entry<'t>, example: &str) -> Result<&'e [Entry<'t>], Fault> {
    match &entry.node {
        Node::Record(entries) | Node::Section { entries, .. } => Ok(entries),
        _ => fault(entry, format!("each item of this list must look like {example}")),
    }
}

fn check_unique(entries: &[Entry<'_>]) -> Result<(), Fault> {
    let mut seen = BTreeMap::new();
    for entry in entries {
        let repeats = matches!(entry.node, Node::Section { repeats: true, .. });
        if seen.insert(&entry.key, repeats).is_some_and(|repeated| !(repeated && repeats)) {
            return duplicate(entry);
        }
    }
    Ok(())
}

fn duplicate(entry: &Entry<'_>) -> Result<(), Fault> {
    fault(entry, format!("duplicate key `{}`", entry.key))
}

fn too_many_cells(at: usize) -> Fault {
    Fault { at, cause: format!("rows times columns is over the limit of {MAX_CELLS} cells") }
}

struct Builder<'t> {
    text: &'t str,
    table: Table,
    /// Each key's place in the table's keys, and the last row that had it.
    keys: BTreeMap<String, (u32, usize)>,
}

impl<'t> Builder<'t> {
    fn new(text: &'t str) -> Self {
        Self { text, table: Table::default(), keys: BTreeMap::new() }
    }

    fn add_top_level(&mut self, top: &[Entry<'_>]) -> Result<(), Fault> {
        check_unique(top)?;
        for entry in top {
            let head = entry.key.split('.').next().unwrap_or_default();
            match (&*entry.key, &entry.node) {
                ("format", _) => {}
                ("rows", _) if self.table.row_container == Container::Sections => return duplicate(entry),
                ("rows", Node::List(_)) => self.table.row_container = Container::List(entry.span.clone()),
                ("columns", Node::List(columns)) => {
                    self.table.column_container = Container::List(entry.span.clone());
                    columns.iter().try_for_each(|column| self.add_column(column))?;
                }
                ("columns", Node::Section { repeats: true, .. }) => {
                    self.table.column_container = Container::Sections;
                    self.add_column(entry)?;
                }
                _ if matches!(head, "rows" | "columns") => {
                    return fault(entry, format!("`{head}` must be a list of flat tables, as in {head} = [{{ ... }}]"));
                }
                _ => self.remark_on_unknown_key(entry, &TOP_KEYS),
            }
        }
        if self.table.column_container == Container::Missing {
            return Err(Fault { at: 0, cause: "a table needs a `columns` list, and this file has none".into() });
        }
        // After a header, a key of the top level can no longer be added at the end of the file.
        let has_sections = top.iter().any(|entry| matches!(entry.node, Node::Section { .. }));
        if has_sections && self.table.row_container == Container::Missing {
            self.table.row_container = Container::Sections;
        }
        Ok(())
    }

    fn add_column(&mut self, source: &Entry<'_>) -> Result<(), Fault> {
        let entries = record(source, "{ name = \"Beat\", type = \"number\" }")?;
        check_unique(entries)?;
        let (mut column, mut kind) = (Column::default(), None);
        for entry in entries {
            match (names::folded(&entry.key).as_str(), &entry.node) {
                ("name", _) => column.name = scalar(entry)?.to_owned(),
                ("type", _) => kind = Some(scalar(entry)?.parse().or_else(|cause| fault(entry, cause))?),
                ("formula", _) => {
                    column.formula = Some(scalar(entry)?.to_owned()).filter(|text| !text.trim().is_empty())
                }
                ("table", _) => column.table = Some(scalar(entry)?.to_owned()),
                ("options", Node::List(options)) => {
                    column.options =
                        options.iter().map(|option| scalar(option).map(Into::into)).collect::<Result<_, _>>()?;
                }
                ("options", _) => return fault(entry, "`options` must be a list, as in [\"Easy\", \"Hard\"]"),
                _ => self.remark_on_unknown_key(entry, &COLUMN_KEYS),
            }
        }
        column.check_name().or_else(|cause| fault(source, cause))?;
        let Some(kind) = kind else {
            return fault(source, format!("column \"{}\" needs a type, as in type = \"number\"", column.name));
        };
        if self.table.column_names().any(|name| name == column.name) {
            return fault(source, format!("there are two columns called \"{}\"", column.name));
        }
        if self.table.columns.len() == MAX_COLUMNS {
            return fault(source, format!("the table is over the limit of {MAX_COLUMNS} columns"));
        }
        self.table.columns.push(Column { kind, ..column });
        self.table.column_spans.push(source.span.clone());
        Ok(())
    }

    /// Other tools may keep data of their own in a table, so only what looks like a slip is remarked on, and once.
    fn remark_on_unknown_key(&mut self, entry: &Entry<'_>, known: &[&str]) {
        let suggestion = names::suggestion(known.iter().copied(), &entry.key);
        let message = format!("`{}` is not part of the format{suggestion}", entry.key);
        if !suggestion.is_empty() && self.table.remarks.iter().all(|remark| remark.message != message) {
            self.table.remarks.push(CellProblem { line: line_at(self.text, entry.start), is_error: true, message });
        }
    }

    fn finish(self) -> Result<Table, Fault> {
        let mut table = self.table;
        if let Some(row) = table.rows.get(MAX_CELLS / table.columns.len().max(1)) {
            return Err(too_many_cells(row.span.range().start));
        }
        rows::assign_roles(&mut table);
        table.cells.shrink_to_fit();
        table.sources.shrink_to_fit();
        Ok(table)
    }
}
