//! Lays imported rows out as the text of a table.

use std::collections::HashMap;
use std::sync::Arc;

use beatwright_plugin::Value;

use super::cell::quoted;
use super::earlier::{is_same, unchanged_source};
use super::{Imported, Remark, Row};
use crate::layout::{Container, Layout};
use crate::{Anchor, Sheet, Table, names};

/// A line of a table's rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A comment that heads the rows below it.
    Heading(String),
    /// One of [`Imported::rows`].
    Row(usize),
}

/// A finished import.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    /// The whole `.table` file.
    pub text: String,
    /// How many rows it has.
    pub row_count: usize,
    /// What was left out, changed or assumed.
    pub remarks: Vec<Remark>,
}

impl Imported<'_> {
    /// Names the rows that have no name, in this order, each with its stem and the next number that is free.
    pub fn name_rows<'s>(&mut self, stems: impl Iterator<Item = (usize, &'s str)>) {
        let taken: foldhash::HashSet<_> = self.rows.iter().map(|row| names::folded(&row.name)).collect();
        let mut last_numbers = HashMap::new();
        for (row, stem) in stems {
            let (number, name) = (last_numbers.entry(stem).or_insert(0_usize), &mut self.rows[row].name);
            while name.is_empty() {
                *number += 1;
                *name = Some(format!("{stem} {number}"))
                    .filter(|name| !taken.contains(&names::folded(name)))
                    .unwrap_or_default();
            }
        }
    }

    /// The table with its rows in the file's order.
    pub fn write_in_order(mut self) -> Result<Written, Remark> {
        self.name_rows((0..self.rows.len()).map(|row| (row, "Row")));
        let entries: Vec<_> = (0..self.rows.len()).map(Entry::Row).collect();
        self.write(&entries, |_| false)
    }

    /// The table with its named rows among headings. The earlier table's comments stay with their rows, apart from
    /// those that are headings.
    pub fn write(mut self, entries: &[Entry], is_heading: fn(&str) -> bool) -> Result<Written, Remark> {
        let whole = |cause: String| Remark::new(0, cause);
        let wants_headings = entries.iter().any(|entry| matches!(entry, Entry::Heading(_)));
        let has_layout =
            |sheet: &&Sheet| !wants_headings || sheet.table().comment_lines().iter().any(|line| is_heading(line.text));
        if let Some(sheet) = self.earlier.filter(|sheet| self.changes_nothing(sheet)).filter(has_layout) {
            return Ok(self.written(sheet.table().text().to_owned()));
        }
        let mut text = self.frame();
        let table = Table::parse(&text).map_err(|error| whole(error.cause))?;
        let (comments, last_comments) = self.comments(is_heading);
        let (mut batch, gone) = (table.batch(), self.gone_columns());
        let before: Vec<_> = self.columns.iter().map(|column| self.earlier?.table().column(&column.name)).collect();
        let (mut order, mut overwritten) = (Vec::new(), Vec::new());
        for entry in entries {
            let row = match entry {
                Entry::Heading(heading) => {
                    batch.comment(Anchor::Start, heading).map_err(|error| whole(error.0))?;
                    continue;
                }
                Entry::Row(row) => &self.rows[*row],
            };
            for comment in row.earlier.and_then(|earlier| comments.get(&earlier)).into_iter().flatten() {
                batch.comment(Anchor::Start, comment).map_err(|error| whole(error.0))?;
            }
            let cells: Vec<_> =
                (0..self.columns.len()).map(|now| (now, self.typed(row, now, before[now], &gone))).collect();
            let had_formula = |(now, typed): &&(usize, String)| {
                let source = || Some(self.earlier?.table().source(row.earlier?, before[*now]?));
                !typed.starts_with('=') && source().is_some_and(|source| source.starts_with('='))
            };
            overwritten.extend(cells.iter().filter(had_formula).map(|(now, _)| (row.line, *now)));
            batch.insert(Anchor::Start, &row.name, &cells).map_err(|error| Remark::new(row.line, error.0))?;
            order.push(row);
        }
        last_comments
            .iter()
            .try_for_each(|comment| batch.comment(Anchor::Start, comment))
            .map_err(|error| whole(error.0))?;
        batch.finish().map_err(|error| whole(error.0))?.apply(&mut text);
        let recalculated = self.recalculated(&text, &order);
        self.remarks.extend(recalculated);
        if let Some(((line, column), others)) = overwritten.split_first() {
            let more = if others.is_empty() { String::new() } else { format!(", as in {} more cells", others.len()) };
            let name = quoted(&self.columns[*column].name);
            self.remarks.push(Remark::new(*line, format!("column {name}: the file's value replaces a formula{more}")));
        }
        Ok(self.written(text))
    }

    fn written(mut self, text: String) -> Written {
        self.remarks.sort_by_key(|remark| remark.line.wrapping_sub(1));
        Written { text, row_count: self.rows.len(), remarks: self.remarks }
    }

    fn changes_nothing(&self, sheet: &Sheet) -> bool {
        let is_as_before = |(index, row): (usize, &Row)| {
            let is_kept = |(column, value): (usize, &Value)| {
                sheet.value(index, column).is_ok_and(|before| is_same(before, value))
            };
            row.earlier == Some(index)
                && row.name == sheet.table().row_name(index)
                && row.values.iter().enumerate().all(is_kept)
        };
        let table = sheet.table();
        table.columns() == self.columns
            && table.row_count() == self.rows.len()
            && self.rows.iter().enumerate().all(is_as_before)
    }

    /// What a person would type into a cell to give it its value.
    fn typed(&self, row: &Row, now: usize, before: Option<usize>, gone: &[String]) -> String {
        let kept = self.earlier.zip(before).and_then(|(sheet, before)| unchanged_source(sheet, row, now, before, gone));
        let is_filled = |source: &String| !source.is_empty() || self.columns[now].formula.is_some();
        kept.filter(is_filled).unwrap_or_else(|| match row.values[now].to_string() {
            text if text.starts_with('=') => format!("'{text}"),
            text => text,
        })
    }

    /// The table without its rows. What surrounds the earlier table's lists stays, and so do its line endings.
    fn frame(&self) -> String {
        let fresh = Table::new_text(&self.columns);
        let Some(table) = self.earlier.map(Sheet::table) else { return fresh };
        let newline = Layout(table.text()).newline();
        let fresh = fresh.replace('\n', newline);
        let fresh_columns = Table::parse(&fresh).map(|table| table.column_container);
        let (Container::List(columns), Container::List(rows), Ok(Container::List(fresh_columns))) =
            (&table.column_container, &table.row_container, fresh_columns)
        else {
            return fresh;
        };
        let no_rows = format!("[{newline}]");
        let mut changes = vec![(rows, no_rows.as_str())];
        changes.extend((table.columns() != self.columns).then(|| (columns, &fresh[fresh_columns])));
        changes.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
        let mut text = table.text().to_owned();
        changes.into_iter().for_each(|(range, list)| text.replace_range(range.clone(), list));
        text
    }

    /// The earlier table's comments by the row that they go above, and those that have no row below them any more.
    fn comments(&self, is_heading: fn(&str) -> bool) -> (HashMap<usize, Vec<&str>>, Vec<&str>) {
        let (mut by_row, mut last) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        let Some(table) = self.earlier.map(Sheet::table) else { return (by_row, last) };
        let layout = Layout(table.text());
        let beside = table.rows.iter().enumerate().filter_map(|(index, row)| {
            let end = row.span.range().end;
            let rest = table.text()[end..]
                .trim_start_matches([' ', '\t'])
                .strip_prefix(',')
                .map_or(end, |rest| table.text().len() - rest.len());
            Some((index, layout.rest_of_line(rest)?.trim().strip_prefix('#')?.trim()))
        });
        let above = table.comment_lines().into_iter().filter(|line| !is_heading(line.text));
        let mut kept: Vec<_> = self.rows.iter().filter_map(|row| row.earlier).collect();
        kept.sort_unstable();
        for (row, comment) in above.map(|line| (line.next_row, line.text)).chain(beside) {
            match kept.get(kept.partition_point(|kept| *kept < row)) {
                Some(next) => by_row.entry(*next).or_default().push(comment),
                None => last.push(comment),
            }
        }
        (by_row, last)
    }

    /// Says where a formula that was kept now gives another value than the file has, since what it reads has changed.
    fn recalculated(&self, text: &str, rows: &[&Row]) -> Option<Remark> {
        let table = self.earlier.and_then(|_| Table::parse(text).ok())?;
        let columns: Vec<_> = (0..self.columns.len()).filter(|column| table.first_formula(*column).is_some()).collect();
        let sheet = (!columns.is_empty()).then(|| Sheet::evaluate(Arc::new(table), &mut |_| None))?;
        let cells =
            rows.iter().enumerate().flat_map(|(index, row)| columns.iter().map(move |column| (index, *row, *column)));
        let mut differing = cells.filter_map(|(index, row, column)| {
            let (value, given) = (sheet.value(index, column).ok()?, &row.values[column]);
            (*given != Value::Empty && !is_same(value, given)).then_some((row, column, value))
        });
        let (row, column, value) = differing.next()?;
        let [name, value, given] =
            [self.columns[column].name.clone(), value.to_string(), row.values[column].to_string()]
                .map(|text| quoted(&text));
        let others = match differing.count() {
            0 => String::new(),
            count => format!("; so do {count} more cells"),
        };
        Some(Remark::new(
            row.line,
            format!("column {name}: the cell keeps its formula, which now gives {value} for {given}{others}"),
        ))
    }
}
