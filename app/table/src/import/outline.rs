//! Which record is the header, which are rows, and which are titles, notes and totals.

use super::cell::{Raw, Record, check_cell_count, is_placeholder, quoted};
use super::header::{find_header, heads_numbers, holds_numbers, is_most};
use super::known::{CHART, Known};
use super::numbers::{Spelled, spelled};
use super::{Options, Remark};
use crate::column::NAME_KEY;
use crate::{MAX_COLUMNS, names};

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
    /// A workbook has no `separator`, and so no rows with too few fields.
    pub fn of(
        mut records: Vec<Record<'t>>,
        separator: Option<char>,
        options: &Options,
        remarks: &mut Vec<Remark>,
    ) -> Result<Self, Remark> {
        let counts_fields = separator.is_some();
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
        if separator == Some(',') {
            outline.check_split_numbers(&header)?;
        }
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
        // A story has beats and events too, and a list of keys has an Action and a Down.
        let has_its_numbers = |known: &Known| {
            let timed = headings.iter().filter(|heading| names::alike(&heading.name, known.time_column()));
            let cells: Vec<_> = timed.flat_map(|heading| rows.iter().map(|row| row.cell(heading.field))).collect();
            !is_most(&cells, |cell| cell.is_word())
        };
        let known = Known::with_header(headings.iter().map(|heading| &heading.name));
        let known = known.filter(|known| *known == CHART || has_its_numbers(known));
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
        let Some((last, above)) = self.rows.split_last().filter(|(last, above)| is_total(last, above)) else { return };
        if may_be_aside {
            leave_out(last, "a row of totals");
            self.rows.truncate(above.len());
        } else {
            let text = format!(
                "this looks like a row of totals, but it has a name and is kept; --skip-line {} leaves it out",
                last.line
            );
            remarks.push(Remark::new(last.line, text));
        }
    }

    /// An unquoted 1,5 pushes the rest of its row along, which only the row's length shows if its last cell is empty.
    fn check_split_numbers(&self, header: &Record<'_>) -> Result<(), Remark> {
        let (length, last) = (header.cells.len(), self.field_count().saturating_sub(1));
        if self.rows.iter().all(|row| row.cells.len() > length) {
            return Ok(());
        }
        let is_digits = |cell: &Raw<'_>| cell.is_filled() && cell.text().bytes().all(|byte| byte.is_ascii_digit());
        for row in self.rows.iter().filter(|row| row.cells.len() > length && row.cell(last).is_number()) {
            if let Some(pair) = row.cells.windows(2).find(|pair| pair.iter().all(is_digits)) {
                let cause = format!(
                    "this line has more fields than the header, so \"{},{}\" may be one number; put quotes around it \
                     if it is, and otherwise remove the comma at the end",
                    pair[0].text(),
                    pair[1].text()
                );
                return Err(Remark::new(row.line, cause));
            }
        }
        Ok(())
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
