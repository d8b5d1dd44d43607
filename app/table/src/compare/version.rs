//! One version of a table, in a form that can be held against another.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;

use super::{Cell, Listing, NAME, Word, Words};
use crate::table::{Role, Shape};
use crate::{Column, ColumnKind, Table, names, parse};

pub(crate) struct Version<'t> {
    pub table: &'t Table,
    pub columns: Listing<'t>,
    pub rows: Listing<'t>,
    /// Each column's field.
    pub fields: Vec<Word>,
    /// The fields of the keys that are no column's.
    strays: Vec<Word>,
}

/// One spelling for all that mean the same: `4` for `4.0`, `5 1/3` for `16/3`.
fn meaning<'t>(column: &Column, source: &'t str) -> Cow<'t, str> {
    let source = column.significant(source);
    let is_plain = match column.kind {
        ColumnKind::Text => true,
        ColumnKind::Number | ColumnKind::Integer => {
            source == "0" || !source.starts_with('0') && source.bytes().all(|byte| byte.is_ascii_digit())
        }
        _ => column.options.iter().any(|option| option == source),
    };
    if is_plain || source.starts_with(['=', '\'']) {
        return source.into();
    }
    column.read(source).map_or(source.into(), |value| value.to_string().into())
}

impl<'t> Version<'t> {
    pub fn of(table: &'t Table, words: &mut Words<'t>) -> Self {
        let text = table.text();
        let mut fields: Vec<Word> = Vec::new();
        for name in table.column_names() {
            let field = words.add(names::folded(name));
            // Two columns can differ in letter case alone.
            fields.push(if fields.contains(&field) { words.add(format!("\0{name}")) } else { field });
        }
        let key_fields: Vec<_> = table.keys.iter().map(|key| words.add(names::folded(key))).collect();
        let mut strays = Vec::new();
        let mut cell_of = |cell: &crate::table::Cell| {
            let source = table.source_of(cell);
            let (field, value) = match cell.role {
                Role::Name => (NAME, source.into()),
                Role::Column(column) if cell.shape == Shape::Nested => (fields[usize::from(column)], source.into()),
                Role::Column(column) => {
                    (fields[usize::from(column)], meaning(&table.columns[usize::from(column)], source))
                }
                Role::Stray => (*strays.push_mut(key_fields[cell.key as usize]), source.into()),
                Role::Repeat => (words.add(format!("\0\0{}", table.keys[cell.key as usize])), source.into()),
            };
            Cell { field, value: words.add(value), start: cell.start, written: cell.value, is_rewritten: false }
        };
        let rows = (0..table.row_count())
            .map(|row| (table.rows[row].span.range(), table.cells_of(row).iter().map(&mut cell_of).collect()))
            .collect();
        strays.sort_unstable();
        strays.dedup();
        let columns = table.column_spans.iter().map(|span| (span.clone(), settings(text, span, words))).collect();
        let columns = Listing::read(text, &table.column_container, columns, words);
        Self { table, columns, rows: Listing::read(text, &table.row_container, rows, words), fields, strays }
    }

    /// Whether it has such a column, or cells that lack only their column.
    pub fn has(&self, field: Word) -> bool {
        self.fields.contains(&field) || self.strays.binary_search(&field).is_ok()
    }

    /// With a Beat column, rows are things that happen in a song, which their cells tell apart better than their names.
    pub fn beat_field(&self) -> Option<Word> {
        Some(self.fields[self.table.column("Beat")?])
    }

    /// The name of a field's column.
    pub fn column_name(&self, field: Word) -> Option<&'t str> {
        Some(&self.table.columns[self.fields.iter().position(|own| *own == field)?].name)
    }

    pub fn replace_fields(&mut self, replacements: &HashMap<Word, Word>) {
        let cells = self.rows.items.iter_mut().flat_map(|item| &mut item.cells).map(|cell| &mut cell.field);
        for field in cells.chain(&mut self.fields) {
            *field = *replacements.get(field).unwrap_or(field);
        }
    }
}

/// A column's own keys, such as its type, as cells.
fn settings<'t>(text: &'t str, column: &Range<usize>, words: &mut Words<'t>) -> Vec<Cell> {
    let cell = |parse::Pair { key, start, value, source }| {
        let key = names::folded(&key);
        let source = if key == "type" { names::folded(&source) } else { source };
        let field = if key == "name" { NAME } else { words.add(key) };
        Cell { field, value: words.add(source), start: start as u32, written: value.into(), is_rewritten: false }
    };
    parse::pairs_in(text, column.clone()).into_iter().map(cell).collect()
}
