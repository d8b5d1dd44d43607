//! Adding, changing, moving and removing columns.

use std::ops::Range;

use beatwright_plugin::Value;
use toml_parser::lexer::TokenKind;

use super::rewrite::joined;
use super::{Batch, EditError, column_values, pair, pairs_of, quoted, written_cell};
use crate::layout::{Container, Layout, Place};
use crate::table::{Role, Shape};
use crate::{Column, ColumnKind, Splice, Table, names};

impl Table {
    /// Adds a column that gets the number `before`.
    pub fn insert_column(&self, before: usize, column: Column) -> Result<Splice, EditError> {
        let (column, count) = (self.new_column(&self.columns, column)?, self.columns.len());
        let place = Place::before(before.min(count), count, |column| self.column_spans[column].clone());
        self.within_size(Layout(&self.text).add_records("columns", &self.column_container, place, &[pairs_of(&column)]))
    }

    /// Gives a column another number. A comment on its line goes with it, and the rows stay as they are written.
    pub fn move_column(&self, from: usize, to: usize) -> Result<Splice, EditError> {
        self.check_column(from.max(to))?;
        let records = self.column_spans[from.min(to)..=from.max(to)].to_vec();
        let remarks: Option<Vec<_>> = records.iter().map(|span| Layout(&self.text).remark(span.clone())).collect();
        let mut parts = Vec::new();
        for slots in [records, remarks.unwrap_or_default()].into_iter().filter(|slots| !slots.is_empty()) {
            let mut texts: Vec<_> = slots.iter().map(|slot| self.text[slot.clone()].to_owned()).collect();
            if from < to {
                texts.rotate_left(1)
            } else {
                texts.rotate_right(1)
            }
            parts.extend(slots.into_iter().zip(texts).map(|(range, text)| Splice { range, text }));
        }
        Ok(Splice::between(&self.text, &joined(&self.text, 0..self.text.len(), parts)))
    }

    fn check_column(&self, column: usize) -> Result<(), EditError> {
        if column < self.columns.len() { Ok(()) } else { Err(EditError(format!("there is no column {}", column + 1))) }
    }
}

impl Batch<'_> {
    /// Makes a column as `new` says, and writes its cells as that type has them. Cells that do not fit stay as they are,
    /// to show as errors: it gives each one's row, and why. Formulas are left to [`Self::follow`].
    pub fn redefine(&mut self, column: usize, new: Column) -> Result<Vec<(usize, String)>, EditError> {
        let (table, role) = (self.table, Role::Column(column as u16));
        table.check_column(column)?;
        let (old, mut others) = (&table.columns[column], self.columns.clone());
        others.remove(column);
        self.columns[column] = if new.name == old.name { new } else { table.new_column(&others, new)? };
        let (new, mut misfits) = (&self.columns[column], Vec::new());
        for row in 0..table.row_count() {
            let Some(cell) = table.cell(row, role) else { continue };
            if new.name != old.name {
                let mut keys = table.cells_of(row).iter().filter(|other| other.role != role);
                if keys.any(|other| table.keys[other.key as usize] == new.name) {
                    return Err(EditError(format!("{} has a key \"{}\" already", table.row_label(row), new.name)));
                }
                self.changed.entry(row).or_default();
            }
            let source = old.significant(table.source_of(cell));
            if (new.kind, &new.options) == (old.kind, &old.options) || source.starts_with('=') {
                continue;
            }
            let was = old.read(source);
            let typed = match (&was, new.kind) {
                (Ok(Value::Bool(on)), ColumnKind::Number | ColumnKind::Integer) => ["0", "1"][usize::from(*on)],
                _ => source,
            };
            match new.read(new.significant(typed)) {
                Err(cause) if was.is_ok() => misfits.push((row, cause)),
                Ok(_) if new.kind != old.kind && cell.shape != Shape::Nested && !typed.trim().is_empty() => {
                    self.changed.entry(row).or_default().insert(role, written_cell(&self.columns, column, typed)?);
                }
                _ => {}
            }
        }
        Ok(misfits)
    }

    /// Removes a column with its cells. The others keep their numbers within the batch.
    pub fn remove_column(&mut self, column: usize) -> Result<(), EditError> {
        let (table, role) = (self.table, Role::Column(column as u16));
        table.check_column(column)?;
        self.removed_columns.insert(column);
        if self.removed_columns.len() == self.columns.len() {
            return Err(EditError("a table needs at least one column".into()));
        }
        for row in (0..table.row_count()).filter(|row| table.cell(*row, role).is_some()) {
            self.changed.entry(row).or_default().insert(role, None);
        }
        Ok(())
    }

    pub(super) fn column_parts(&self) -> Vec<Splice> {
        let (table, layout) = (self.table, Layout(&self.table.text));
        let mut parts = Vec::new();
        for (column, (old, span)) in table.columns.iter().zip(&table.column_spans).enumerate() {
            if self.removed_columns.contains(&column) {
                parts.push(layout.cut(span.clone(), span.start));
            } else if *old != self.columns[column] {
                let is_section = table.column_container == Container::Sections;
                let record = &table.text[span.start..if is_section { layout.line_end(span.end) } else { span.end }];
                let Splice { range, text } = Splice::between(record, &redeclared(record, old, &self.columns[column]));
                parts.push(Splice { range: span.start + range.start..span.start + range.end, text });
            }
        }
        let count = table.columns.len();
        let records: Vec<_> = self.columns[count..].iter().map(pairs_of).collect();
        if !records.is_empty() {
            let place = Place::before(count, count, |column| table.column_spans[column].clone());
            parts.push(layout.add_records("columns", &table.column_container, place, &records));
        }
        parts
    }
}

/// A column's record with only the pairs that differ written again.
fn redeclared(record: &str, old: &Column, new: &Column) -> String {
    let mut record = record.to_owned();
    for ((key, was), (_, value)) in column_values(old).into_iter().zip(column_values(new)) {
        if was == value {
            continue;
        }
        let (layout, pairs) = (Layout(&record), Layout(&record).pairs());
        let is_key = |range: &Range<usize>| names::alike(record[range.clone()].trim_matches(['"', '\'']), key);
        let splice = match (pairs.iter().rfind(|(key, _)| is_key(key)).cloned(), value) {
            (Some((_, range)), Some(_)) if key == "options" => options_splice(layout, range, old, new),
            (Some((_, range)), Some(text)) => Splice { range, text },
            (Some((key, value)), None) => layout.remove(key.start..value.end),
            (None, Some(value)) => {
                let last = pairs.last().map_or(Place::Alone, |(key, value)| Place::After(key.start..value.end));
                layout.add_pair(0..record.len(), last, &pair(key, &value))
            }
            (None, None) => continue,
        };
        splice.apply(&mut record);
    }
    record
}

fn options_splice(layout: Layout<'_>, list: Range<usize>, old: &Column, new: &Column) -> Splice {
    let tokens: Vec<_> = layout.tokens(list.clone()).collect();
    let written = |options: &[String]| options.iter().map(|option| quoted(option)).collect::<Vec<_>>().join(", ");
    let last_option = tokens.iter().rfind(|(kind, _)| {
        !crate::layout::is_trivia(*kind) && !matches!(kind, TokenKind::Comma | TokenKind::RightSquareBracket)
    });
    match (new.options.strip_prefix(&old.options[..]), last_option) {
        (Some(added), Some((_, last))) if !old.options.is_empty() => {
            Splice::insert(last.end, format!(", {}", written(added)))
        }
        _ => {
            let comments = tokens.iter().filter(|(kind, _)| *kind == TokenKind::Comment);
            let kept: String = comments.flat_map(|(_, at)| [" ", &layout.0[at.clone()], layout.newline()]).collect();
            Splice { range: list, text: format!("[{kept}{}]", written(&new.options)) }
        }
    }
}
