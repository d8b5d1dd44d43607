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
    /// For each row whose text is known to be unchanged, its number in the earlier version.
    pub origins: Vec<Option<usize>>,
    /// The fields of the keys that are no column's.
    strays: Vec<Word>,
}

/// Whether a number is written as it would be shown, as most are. Reading each would take longer than the rest of a merge.
fn is_plain_number(source: &str) -> bool {
    const MOST_PLAIN_DECIMALS: usize = 4;
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, decimals) = source.split_once('.').unwrap_or((source, "1"));
    let is_tight = (whole == "0" || !whole.starts_with('0')) && !decimals.ends_with('0');
    is_tight && is_digits(whole) && is_digits(decimals) && decimals.len() <= MOST_PLAIN_DECIMALS
}

/// One spelling for all that mean the same: `4` for `4.0`, `5 1/3` for `16/3`.
fn meaning<'t>(column: &Column, source: &'t str) -> Cow<'t, str> {
    let source = column.significant(source);
    let is_plain = match column.kind {
        ColumnKind::Text => true,
        ColumnKind::Number | ColumnKind::Integer => is_plain_number(source),
        ColumnKind::Choice | ColumnKind::Choices if column.options.is_empty() => !source.contains([',', ';']),
        _ => column.options.iter().any(|option| option == source),
    };
    if is_plain || source.starts_with(['=', '\'']) {
        return source.into();
    }
    column.read(source).map_or(source.into(), |value| value.to_string().into())
}

impl<'t> Version<'t> {
    /// The rows that a table has kept from the one that it was [spliced](Table::spliced) from are taken from `earlier`.
    pub fn of(table: &'t Table, earlier: Option<&Self>, words: &mut Words<'t>) -> Self {
        let text = table.text();
        let mut fields: Vec<Word> = Vec::new();
        for name in table.column_names() {
            let field = words.add(names::folded(name));
            // Two columns can differ in letter case alone.
            fields.push(if fields.contains(&field) { words.add(format!("\0{name}")) } else { field });
        }
        let key_fields: Vec<_> = table.keys.iter().map(|key| words.add(names::folded(key))).collect();
        let mut origins = vec![None; table.row_count()];
        let origin = table.origin.as_ref().filter(|origin| earlier.is_some_and(|earlier| origin.is(earlier.table)));
        for kept in origin.iter().flat_map(|origin| &origin.kept) {
            origins[kept.now..].iter_mut().zip(kept.before.clone()).for_each(|(origin, row)| *origin = Some(row));
        }
        let mut strays = origin.and(earlier).map_or(Vec::new(), |earlier| earlier.strays.clone());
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
        let row = |(row, origin): (usize, &Option<usize>)| {
            let cells = table.cells_of(row).iter();
            let placed =
                |(cell, old): (&crate::table::Cell, &Cell)| Cell { start: cell.start, written: cell.value, ..*old };
            let cells = match origin.zip(earlier).map(|(row, earlier)| &earlier.rows.items[earlier.rows.records[row]]) {
                Some(old) => cells.zip(&old.cells).map(placed).collect(),
                None => cells.map(&mut cell_of).collect(),
            };
            (table.rows[row].span.range(), cells)
        };
        let rows = origins.iter().enumerate().map(row).collect();
        strays.sort_unstable();
        strays.dedup();
        let columns = table.column_spans.iter().map(|span| (span.clone(), settings(text, span, words))).collect();
        let columns = Listing::read(text, &table.column_container, columns, words);
        Self { table, columns, rows: Listing::read(text, &table.row_container, rows, words), fields, origins, strays }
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
