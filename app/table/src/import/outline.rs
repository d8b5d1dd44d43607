//! Which record is the header, which are rows, and which are titles, notes and totals.

use super::cell::{Raw, Record, check_cell_count, is_placeholder, quoted};
use super::known::Known;
use super::numbers::{Spelled, spelled};
use super::{Options, Remark};
use crate::column::NAME_KEY;
use crate::{MAX_COLUMNS, names};

/// How many records down the header is looked for, and how many below one tell what it is.
const SAMPLE: usize = 30;
const TOTALS: [&str; 8] = ["total", "totals", "grand total", "sum", "summe", "gesamt", "合計", "итого"];

/// A column as the header names it.
pub(super) struct Heading {
    pub field: usize,
    pub name: String,
}

pub(super) struct Outline<'t> {
    pub header_line: usize,
    /// The field that holds the rows' names.
    pub name_field: Option<usize>,
    pub headings: Vec<Heading>,
    pub known: Option<Known>,
    pub rows: Vec<Record<'t>>,
}

impl<'t> Outline<'t> {
    /// `counts_fields` says that empty fields are written out, so that a row can have too few.
    pub fn of(
        mut records: Vec<Record<'t>>,
        counts_fields: bool,
        options: &Options,
        remarks: &mut Vec<Remark>,
    ) -> Result<Self, Remark> {
        let is_in_range = |line| options.last_line.is_none_or(|last| line <= last);
        records.retain(|record| is_in_range(record.line) && !options.skipped_lines.contains(&record.line));
        let at = match options.header_line {
            Some(line) => records
                .iter()
                .position(|record| record.line == line)
                .ok_or_else(|| Remark::new(line, "--header-line names this line, and there is nothing on it"))?,
            None => find_header(&records)?,
        };
        if at > 0 && options.header_line.is_none() {
            remarks
                .push(Remark::new(records[at].line, "this is taken for the header; the lines above it are left out"));
        }
        let rows = records.split_off(at + 1);
        let header = records.swap_remove(at);
        let mut outline = Self::headed(&header, rows)?;
        outline.leave_out_asides(&header, counts_fields, options, remarks);
        check_cell_count(outline.rows.len() * outline.headings.len())?;
        if options.header_line.is_none() {
            outline.check_first_row()?;
        }
        outline.check_widths(&header, counts_fields && !options.short_rows)?;
        Ok(outline)
    }

    fn headed(header: &Record<'_>, rows: Vec<Record<'t>>) -> Result<Self, Remark> {
        let fault = |cause: String| Err(Remark::new(header.line, cause));
        if header.width() > MAX_COLUMNS + 1 {
            return fault(format!("the header is over the limit of {MAX_COLUMNS} columns"));
        }
        let mut headings: Vec<Heading> = Vec::new();
        for (field, cell) in header.cells.iter().enumerate() {
            // A spreadsheet's header often wraps.
            let name = cell.text().split_whitespace().collect::<Vec<_>>().join(" ");
            if let Some(other) = headings.iter().find(|other| names::alike(&other.name, &name)) {
                let (first, second, name) = (other.field + 1, field + 1, quoted(&name));
                return fault(format!("columns {first} and {second} are both called {name}; rename one"));
            }
            headings.extend((!name.is_empty()).then_some(Heading { field, name }));
        }
        let named = headings.iter().position(|heading| names::alike(&heading.name, NAME_KEY));
        // Data frames and cross tables leave the corner above their rows' names empty.
        let corner = || (headings.first()?.field == 1 && rows.iter().all(|row| row.cell(0).is_filled())).then_some(0);
        let name_field = named.map(|index| headings[index].field).or_else(corner);
        headings.retain(|heading| Some(heading.field) != name_field);
        let known = Known::with_header(headings.iter().map(|heading| &heading.name));
        Ok(Self { header_line: header.line, name_field, headings, known, rows })
    }

    fn field_count(&self) -> usize {
        self.headings.last().map(|heading| heading.field).max(self.name_field).map_or(0, |last| last + 1)
    }

    /// Takes out comments, repeats of the header, notes below the table and a row of totals.
    fn leave_out_asides(
        &mut self,
        header: &Record<'_>,
        counts_fields: bool,
        options: &Options,
        remarks: &mut Vec<Remark>,
    ) {
        let field_count = self.field_count();
        let is_short = |row: &Record<'_>| counts_fields && row.cells.len() < field_count;
        let may_be_aside = self.name_field.is_none() || self.known.is_some();
        let mut leave_out = |row: &Record<'_>, what: &str| {
            let start = quoted(&row.filled().next().map(Raw::text).unwrap_or_default());
            remarks.push(Remark::new(row.line, format!("{start} is taken for {what}, and its line is left out")));
        };
        self.rows.retain(|row| {
            let is_marked = |text: &str| text.starts_with("# ") || text.starts_with("// ") || text.starts_with("```");
            let is_comment = matches!(row.cell(0), Raw::Typed(text) if is_marked(text))
                && (is_short(row) || may_be_aside && field_count > 1 && row.width() == 1);
            let is_repeat = may_be_aside && field_count > 1 && row.cells == header.cells;
            if is_comment || is_repeat {
                leave_out(row, if is_comment { "a comment" } else { "the header again" });
            }
            !is_comment && !is_repeat
        });
        if options.last_line.is_some() {
            return;
        }
        let lone = self.rows.iter().rev().take_while(|row| row.width() == 1 && row.filled().all(Raw::is_word)).count();
        let (body, ending) = self.rows.split_at(self.rows.len() - lone);
        let is_note = |row: &Record<'_>| {
            let field = row.cells.iter().position(Raw::is_filled).unwrap_or(0);
            row.follows_gap && (is_short(row) || may_be_aside && field_count > 1 && holds_numbers(body, field))
        };
        let first_note = body.len() + ending.iter().position(is_note).unwrap_or(lone);
        self.rows.drain(first_note..).for_each(|row| leave_out(&row, "a note"));
        if let Some((last, above)) =
            self.rows.split_last().filter(|(last, above)| may_be_aside && is_total(last, above))
        {
            leave_out(last, "a row of totals");
            self.rows.truncate(above.len());
        }
    }

    fn check_first_row(&self) -> Result<(), Remark> {
        let Some((first, below)) = self.rows.split_first() else { return Ok(()) };
        let is_named = self.name_field.is_some_and(|field| first.cell(field).is_filled());
        if is_named || !first.filled().all(Raw::is_word) || !heads_numbers(first, below) {
            return Ok(());
        }
        // A first row that merely lacks its numbers has a name or the like beside the gaps.
        let is_gap = |cell: &Raw<'_>| is_placeholder(&cell.text());
        let numeric = |field: &usize| holds_numbers(below, *field);
        if (0..first.cells.len())
            .filter(numeric)
            .all(|field| !first.cell(field).is_filled() || is_gap(first.cell(field)))
            && !first.filled().all(is_gap)
        {
            return Ok(());
        }
        let word = (0..first.cells.len()).filter(numeric).map(|field| first.cell(field)).find(|cell| cell.is_filled());
        let (word, line, header) = (quoted(&word.map(Raw::text).unwrap_or_default()), first.line, self.header_line);
        let cause = format!(
            "{word} stands above a column of numbers, and its line has no number; if the line holds units, give \
             --skip-line {line}; if it is the header, --header-line {line}; if it is a row, --header-line {header}"
        );
        Err(Remark::new(line, cause))
    }

    fn check_widths(&self, header: &Record<'_>, refuses_short: bool) -> Result<(), Remark> {
        let field_count = self.field_count();
        for Record { line, cells, .. } in &self.rows {
            let is_unnamed = |field: usize| !header.cell(field).is_filled() && Some(field) != self.name_field;
            if let Some(field) = (0..cells.len()).find(|field| cells[*field].is_filled() && is_unnamed(*field)) {
                let cause = format!(
                    "{} is in column {}, which the header on line {} does not name; name the column, put quotes \
                     around a field that has the separator in it, or give --skip-line {line}, --header-line or \
                     --separator",
                    quoted(&cells[field].text()),
                    field + 1,
                    header.line,
                );
                return Err(Remark::new(*line, cause));
            }
            if refuses_short && cells.len() < field_count {
                let cause = format!(
                    "the row that starts with {} has {} of the header's {field_count} fields; if it lacks its last \
                     ones, give --short-rows; if it is no row, --skip-line {line}",
                    quoted(&cells[0].text()),
                    cells.len(),
                );
                return Err(Remark::new(*line, cause));
            }
        }
        Ok(())
    }
}

/// Whether it names the columns of one of our exports, or of a table that the engine reads.
pub(super) fn is_known_header(record: &Record<'_>) -> bool {
    let words = record.filled().map(Raw::text);
    words.clone().any(|word| names::alike(&word, NAME_KEY)) || Known::with_header(words).is_some()
}

fn find_header(records: &[Record<'_>]) -> Result<usize, Remark> {
    let first = records.first().ok_or_else(|| Remark::new(0, "the file is empty: it has no header and no rows"))?;
    if let Some(known) = records.iter().take(SAMPLE).position(is_known_header) {
        return Ok(known);
    }
    let is_words = |record: &Record<'_>| record.filled().all(Raw::is_word);
    let (mut header, mut widest) = (0, first.width());
    for (index, record) in records.iter().enumerate().take(SAMPLE).skip(1) {
        let below = &records[index + 1..records.len().min(index + 1 + SAMPLE)];
        let is_set_off = record.follows_gap || widest == 1 || !is_words(&records[header]);
        let starts_table = if record.width() > widest {
            heads_numbers(record, below) || is_set_off && is_most(below, |row| row.width() > widest)
        } else {
            let has_rows = (0..record.cells.len()).any(|field| holds_numbers(&records[header + 1..index], field));
            record.width() == widest
                && record.follows_gap
                && !(has_rows && is_words(&records[header]))
                && heads_numbers(record, below)
                && record.cells != records[header].cells
        };
        if starts_table && is_words(record) {
            header = index;
        }
        widest = widest.max(record.width());
    }
    let found = &records[header];
    let is_alike_below =
        |(field, cell): (usize, &Raw<'_>)| cell.is_number() && holds_numbers(&records[header + 1..], field);
    if found.filled().any(Raw::is_word) && !found.cells.iter().enumerate().any(is_alike_below) {
        return Ok(header);
    }
    let value = quoted(&found.filled().find(|cell| !cell.is_word()).map(Raw::text).unwrap_or_default());
    let cause = format!(
        "{value} is a value, so this line does not look like a header; add a line that names the columns, or give \
         --header-line {} if these are their names",
        found.line
    );
    Err(Remark::new(found.line, cause))
}

fn is_most<T>(items: &[T], counts: impl Fn(&T) -> bool) -> bool {
    2 * items.iter().filter(|item| counts(item)).count() > items.len()
}

fn holds_numbers(rows: &[Record<'_>], field: usize) -> bool {
    let mut cells = rows.iter().take(SAMPLE).map(|row| row.cell(field)).filter(|cell| cell.is_filled()).peekable();
    cells.peek().is_some() && cells.all(Raw::is_number)
}

/// Whether a record has a word above a column of numbers.
fn heads_numbers(record: &Record<'_>, below: &[Record<'_>]) -> bool {
    record.cells.iter().enumerate().any(|(field, cell)| cell.is_word() && holds_numbers(below, field))
}

/// Whether a row is labelled as a total, and is one: a number in it is the sum of those above, or it has none.
fn is_total(row: &Record<'_>, above: &[Record<'_>]) -> bool {
    let is_label = |cell: &Raw<'_>| TOTALS.contains(&names::folded(&cell.text()).trim_end_matches(':'));
    // The decimal mark is not settled yet, so each reading of 1,200 is tried.
    let size = |cell: &Raw<'_>, as_whole: bool| match spelled(&cell.text())? {
        Spelled::Either { whole, .. } if as_whole => Some(whole.to_f64()),
        Spelled::Plain(number) | Spelled::Marked(_, number) | Spelled::Either { decimal: number, .. } => {
            Some(number.to_f64())
        }
    };
    let is_sum = |field: usize, as_whole: bool| {
        let sum: f64 = above.iter().filter_map(|row| size(row.cell(field), as_whole)).sum();
        size(row.cell(field), as_whole).is_some_and(|total| (total - sum).abs() <= 0.01 + sum.abs() * 1e-9)
    };
    let Some(label) = row.cells.iter().position(is_label) else { return false };
    holds_numbers(above, label)
        || above.len() > 1 && (0..row.cells.len()).any(|field| is_sum(field, true) || is_sum(field, false))
}
