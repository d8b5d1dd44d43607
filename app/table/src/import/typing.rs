//! Gives each column its type, and each cell its value.

use std::borrow::Cow;

use beatwright_plugin::Value;

use super::cell::{Raw, Record, quoted};
use super::dates::{self, DateOrder};
use super::decimals::{Marks, Style};
use super::difficulties::{self, USUAL_DIFFICULTIES};
use super::known::{self, CHART};
use super::numbers::{self, Spelled};
use super::outline::{Heading, Outline};
use super::survey::{Look, Survey};
use super::{Options, Remark, Row};
use crate::number::Number;
use crate::{Column, ColumnKind, Sheet, names};

pub(super) fn typed(
    outline: &Outline<'_>,
    separator: Option<char>,
    options: &Options,
    earlier: Option<&Sheet>,
    remarks: &mut Vec<Remark>,
) -> Result<(Vec<Column>, Vec<Row>), Remark> {
    let names = outline.headings.iter().map(|heading| heading.name.as_str());
    if let Some(missing) = options.text_columns.iter().find(|name| names::position(names.clone(), name).is_none()) {
        let cause = format!("--text names \"{missing}\", which is no column{}", names::suggestion(names, missing));
        return Err(Remark::new(outline.header_line, cause));
    }
    let mut drafts: Vec<_> =
        outline.headings.iter().map(|heading| Draft::new(outline, heading, options, earlier)).collect();
    let numeric = drafts.iter().filter(|draft| is_numeric(draft.column.kind));
    let style = Style::new(options.decimal, separator, numeric.map(|draft| draft.marks));
    let row = |record: &Record<'_>| Row {
        line: record.line,
        name: outline.name_field.map(|field| record.cell(field).text().trim().to_owned()).unwrap_or_default(),
        values: Vec::with_capacity(drafts.len()),
        earlier: None,
    };
    let mut rows: Vec<_> = outline.rows.iter().map(row).collect();
    for draft in &mut drafts {
        rows.iter_mut().zip(draft.values(&style, options.dates)?).for_each(|(row, value)| row.values.push(value));
        remarks.extend(draft.remarks());
    }
    Ok((drafts.into_iter().map(|draft| draft.column).collect(), rows))
}

fn is_numeric(kind: ColumnKind) -> bool {
    matches!(kind, ColumnKind::Number | ColumnKind::Integer)
}

/// A column on its way to being read.
struct Draft<'o> {
    rows: &'o [Record<'o>],
    field: usize,
    survey: Survey,
    marks: Marks,
    column: Column,
    /// The column as the engine knows it, if it does.
    known: Option<Column>,
    /// Whether its type comes from its cells alone.
    is_inferred: bool,
    is_forced_text: bool,
    is_difficulty: bool,
    /// Whether a note cannot do without it.
    is_required: bool,
}

impl<'o> Draft<'o> {
    fn new(outline: &'o Outline<'_>, heading: &Heading, options: &Options, earlier: Option<&Sheet>) -> Self {
        let (rows, field) = (&outline.rows[..], heading.field);
        let survey = Survey::of(rows.iter().map(|row| row.cell(field)), options.decimal);
        let known = outline.known.and_then(|known| known.column(&heading.name));
        let is_beat = names::alike(&heading.name, "Beat");
        let inferred = Column::new(if is_beat { "Beat" } else { &heading.name }, survey.kind());
        let mut draft = Self {
            rows,
            field,
            marks: survey.marks(),
            survey,
            is_inferred: known.is_none(),
            is_forced_text: options.text_columns.iter().any(|name| names::alike(name, &heading.name)),
            is_difficulty: outline.known == Some(CHART) && names::alike(&heading.name, "Difficulty"),
            is_required: outline.known == Some(CHART) && (is_beat || names::alike(&heading.name, "Lane")),
            column: known.clone().unwrap_or(inferred),
            known,
        };
        if is_beat && draft.column.kind == ColumnKind::Integer {
            draft.column.kind = ColumnKind::Number;
        }
        if draft.is_difficulty {
            draft.column.options = USUAL_DIFFICULTIES.map(str::to_owned).into();
        }
        if let Some((sheet, index)) = earlier.and_then(|sheet| Some((sheet, sheet.table().column(&heading.name)?))) {
            draft.take_after(sheet, index);
        }
        if draft.is_forced_text {
            (draft.column.kind, draft.column.options, draft.column.table) = (ColumnKind::Text, Vec::new(), None);
            draft.is_inferred = false;
        }
        draft
    }

    fn cell(&self, row: usize) -> &'o Raw<'o> {
        self.rows[row].cell(self.field)
    }

    /// Takes an earlier column's declaration, unless this is plainly other data under the same name.
    fn take_after(&mut self, sheet: &Sheet, index: usize) {
        let earlier = &sheet.table().columns()[index];
        let fits = |row: usize| match self.survey.0[row] {
            look if is_numeric(earlier.kind) => look.spelled().is_some() || matches!(look, Look::Date),
            Look::Bool(_) if earlier.kind == ColumnKind::Bool => true,
            _ => self.is_difficulty && !earlier.options.is_empty() || earlier.read(&self.cell(row).text()).is_ok(),
        };
        let telling = (0..self.rows.len()).filter(|row| self.survey.0[*row].is_telling());
        let is_other_data = 2 * telling.clone().filter(|row| fits(*row)).count() < telling.count();
        if is_other_data || is_text_by_chance(sheet, index) {
            self.column.name.clone_from(&earlier.name);
        } else {
            (self.column, self.is_inferred) = (earlier.clone(), false);
        }
    }

    fn values(&mut self, style: &Style, dates: Option<DateOrder>) -> Result<Vec<Value>, Remark> {
        if self.is_difficulty && !self.column.options.is_empty() {
            let mut column = self.column.clone();
            let value = |row: usize| {
                match self.survey.0[row] {
                    Look::Empty | Look::Placeholder => Ok(Value::Empty),
                    Look::Error => self.value(row, style, None),
                    _ => difficulties::admit(&mut column, &self.cell(row).text()),
                }
                .map_err(|cause| self.remark(row, &cause))
            };
            let values = (0..self.rows.len()).map(value).collect();
            self.column = column;
            return values;
        }
        let date_order = self.date_order(dates)?;
        let value = |row: usize| self.value(row, style, date_order).map_err(|cause| self.remark(row, &cause));
        let values: Vec<_> = (0..self.rows.len()).map(value).collect::<Result<_, _>>()?;
        let is_broken =
            |value: &Value| *value != Value::Empty && !matches!(value, Value::Exact(exact) if exact.denominator() == 1);
        if self.column.kind == ColumnKind::Integer && values.iter().any(is_broken) {
            self.column.kind = ColumnKind::Number;
        }
        Ok(values)
    }

    fn value(&self, row: usize, style: &Style, date_order: Option<DateOrder>) -> Result<Value, String> {
        let (cell, look, kind) = (self.cell(row), self.survey.0[row], self.column.kind);
        let shown = || quoted(&cell.text());
        match look {
            Look::Empty => Ok(Value::Empty),
            Look::Error if *cell == Raw::Uncalculated => {
                Err("the workbook has a formula here without its result; open it in a spreadsheet and save it again"
                    .into())
            }
            Look::Error if !self.is_forced_text => {
                Err(format!("{} is a spreadsheet's error; correct the cell, or {}", shown(), self.text_option()))
            }
            Look::Placeholder if is_numeric(kind) && !self.is_required || kind == ColumnKind::Bool => Ok(Value::Empty),
            Look::Number(spelled) | Look::Code(spelled) if is_numeric(kind) => {
                self.number(cell, spelled, style).map(Value::from)
            }
            Look::Date if is_numeric(kind) => Err(format!(
                "{} is a date among numbers, which is what a spreadsheet makes of a fraction such as 1/3; type that as \
                 0 1/3 or =1/3, or {}",
                shown(),
                self.text_option()
            )),
            _ if is_numeric(kind) => {
                let mark = style.given.map(|mark| format!(" with a decimal {}", mark.name()));
                Err(format!(
                    "{} is not a number{}; correct it, or {}",
                    shown(),
                    mark.unwrap_or_default(),
                    self.text_option()
                ))
            }
            Look::Bool(on) if kind == ColumnKind::Bool => Ok(on.into()),
            _ => {
                let text = cell.text();
                let text = date_order.and_then(|order| dates::in_iso(&text, order)).map_or(text, Cow::from);
                if kind == ColumnKind::Text { Ok(text.into_owned().into()) } else { self.column.read(text.trim()) }
            }
        }
    }

    fn number(&self, cell: &Raw<'_>, spelled: Spelled, style: &Style) -> Result<Number, String> {
        if let Some(mark) = style.foreign_mark(spelled, self.marks).filter(|_| self.is_inferred) {
            let (text, other, mark, option) =
                (quoted(&cell.text()), mark.other().name(), mark.name(), self.text_option());
            return Err(format!(
                "{text} is a number only with a decimal {mark}, and other columns have a decimal {other}; write it as \
                 they do, or {option}"
            ));
        }
        // Among beats, 4.125 beside 4,5 is more likely a slip of the hand than a beat in the thousands.
        let may_group = self.known.is_none();
        let number = style
            .settle(spelled, self.marks, may_group)
            .map_err(|cause| format!("{} {cause}", quoted(&cell.text())))?;
        match &self.known {
            Some(known) if known.kind == ColumnKind::Integer => number.to_integer().map(Number::whole),
            Some(known) if known::counts_beats(known) => Ok(numbers::on_grid(number)),
            Some(known) if known.name == "Metre" && matches!(cell, Raw::Typed(text) if text.contains('/')) => {
                Err(format!(
                    "{} is a time signature; write the beats in a bar: 3 for 3/4, 3.5 for 7/8",
                    quoted(&cell.text())
                ))
            }
            _ => Ok(number),
        }
    }

    /// How to read the column's dates, if it holds nothing else.
    fn date_order(&self, given: Option<DateOrder>) -> Result<Option<DateOrder>, Remark> {
        let filled = || (0..self.rows.len()).filter(|row| self.survey.0[*row].is_telling());
        if self.is_forced_text
            || self.column.kind != ColumnKind::Text
            || !filled().all(|row| matches!(self.survey.0[row], Look::Date))
        {
            return Ok(None);
        }
        let read = |row: usize, order| dates::in_iso(&self.cell(row).text(), order);
        let suits = |order| given.is_none_or(|given| given == order) && filled().all(|row| read(row, order).is_some());
        let orders = [DateOrder::DayFirst, DateOrder::MonthFirst];
        if orders.into_iter().all(suits) {
            for row in filled() {
                let [one, other] = orders.map(|order| read(row, order).unwrap_or_default());
                if one != other {
                    let cause = format!(
                        "{} could mean {one} or {other}; give --dates day-first or --dates month-first, or {}",
                        quoted(&self.cell(row).text()),
                        self.text_option()
                    );
                    return Err(self.remark(row, &cause));
                }
            }
        }
        Ok(orders.into_iter().find(|order| suits(*order)))
    }

    /// What was assumed about the column, at the first row that it concerns.
    fn remarks(&self) -> Option<Remark> {
        let shown = |row: usize| quoted(&self.cell(row).text());
        let first = |wanted: fn(&Look) -> bool| self.survey.0.iter().position(wanted);
        if self.is_required && self.column.formula.is_none() {
            let row = first(|look| matches!(look, Look::Empty))?;
            return Some(self.remark(row, "the cell is empty, so the row is no note"));
        }
        if is_numeric(self.column.kind) || self.column.kind == ColumnKind::Bool {
            let row = first(|look| matches!(look, Look::Placeholder))?;
            return Some(self.remark(row, &format!("{} and its like are taken for empty cells", shown(row))));
        }
        let amount = || first(|look| look.is_telling()).filter(|row| numbers::has_unit(&self.cell(*row).text()));
        let row = self.survey.stray().or_else(amount).filter(|_| self.is_inferred)?;
        Some(self.remark(row, &format!("{} is not a number, so the whole column is text", shown(row))))
    }

    fn remark(&self, row: usize, text: &str) -> Remark {
        Remark::new(self.rows[row].line, format!("column {}: {text}", quoted(&self.column.name)))
    }

    fn text_option(&self) -> String {
        format!("give --text {} to keep the column as text", quoted(&self.column.name))
    }
}

/// Whether a column is text only since an earlier import found it empty, or found a slip among its numbers.
fn is_text_by_chance(sheet: &Sheet, index: usize) -> bool {
    let column = &sheet.table().columns()[index];
    if column.kind != ColumnKind::Text || column.formula.is_some() || sheet.table().row_count() == 0 {
        return false;
    }
    let cells: Vec<_> =
        sheet.grid().column(index).flatten().filter_map(Value::text).map(|text| Raw::Typed(text.into())).collect();
    let survey = Survey::of(cells.iter(), None);
    cells.is_empty() || survey.stray().is_some()
}
