//! A sheet as JSON, CSV, TSV or an Excel workbook.

use std::borrow::Cow;

use beatwright_plugin::Value;
use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};
use serde_json::Value as Json;

use crate::column::NAME_KEY;
use crate::import::{EXPORT_MARKER, could_be_thousands, guarded};
use crate::{CellProblem, ColumnKind, Sheet};

/// Whole numbers from here on have more digits than a spreadsheet keeps.
const LONG_NUMBER: u64 = 10_u64.pow(15);

impl Sheet {
    /// The bytes of a file that ends in `csv`, `tsv`, `json` or `xlsx`.
    pub fn to_file(&self, extension: &str) -> Result<Vec<u8>, Vec<CellProblem>> {
        // Excel reads text that has no byte-order mark in the system's old code page.
        let marked = |text: String| if text.is_ascii() { text } else { format!("\u{feff}{text}") }.into_bytes();
        match extension.to_ascii_lowercase().as_str() {
            "csv" => self.to_csv().map(marked),
            "tsv" => self.to_tsv().map(marked),
            "json" => self.to_json().map(String::into_bytes),
            "xlsx" => self.to_xlsx(),
            other => Err(refusal(1, format!("a table is exported as csv, tsv, json or xlsx, and not as \"{other}\""))),
        }
    }

    /// An array of objects, one a row and a line, each with `_name` and without its empty cells.
    pub fn to_json(&self) -> Result<String, Vec<CellProblem>> {
        let lines = self.records()?.map(|(name, values)| {
            let cells = self.table().column_names().zip(values).filter(|(_, value)| **value != Value::Empty);
            let cells = cells.map(|(key, value)| (key, json(value)));
            format!("\n  {}", [(NAME_KEY, name.into())].into_iter().chain(cells).collect::<Json>())
        });
        Ok(format!("[{}\n]\n", lines.collect::<Vec<_>>().join(",")))
    }

    /// A header and a record a row, with `_name` first.
    pub fn to_csv(&self) -> Result<String, Vec<CellProblem>> {
        self.to_delimited(",")
    }

    /// The same with tabs.
    pub fn to_tsv(&self) -> Result<String, Vec<CellProblem>> {
        self.to_delimited("\t")
    }

    fn to_delimited(&self, separator: &str) -> Result<String, Vec<CellProblem>> {
        let mut lines = vec![self.header().map(text_field).collect::<Vec<_>>().join(separator)];
        for (name, values) in self.records()? {
            let fields = values.map(|value| match value {
                // A spreadsheet takes 1/3 for a date, so numbers are decimals here as in JSON.
                Value::Exact(_) | Value::Number(_) => match decimal(value) {
                    // Tabs say nothing of the decimal mark, and 1.1250 has one meaning where 1.125 has two.
                    number if separator == "\t" && could_be_thousands(&number) => format!("{number}0").into(),
                    number => number.into(),
                },
                Value::Text(text) => text_field(text),
                other => other.to_string().into(),
            });
            lines.push([text_field(name)].into_iter().chain(fields).collect::<Vec<_>>().join(separator));
        }
        Ok(lines.join("\n") + "\n")
    }

    /// A workbook of one sheet, whose text cells are typed as text.
    pub fn to_xlsx(&self) -> Result<Vec<u8>, Vec<CellProblem>> {
        let (mut workbook, table) = (Workbook::new(), self.table());
        let whole = |error: XlsxError| refusal(1, format!("a workbook cannot hold the table: {error}"));
        let sheet = workbook.add_worksheet();
        self.write_header(sheet).map_err(whole)?;
        for (row, (name, values)) in self.records()?.enumerate() {
            let name = Value::from(name);
            let values = [&name].into_iter().chain(values.map(|value| -> &Value { value }));
            for (column, (value, key)) in values.zip(self.header()).enumerate() {
                write_cell(sheet, row as u32 + 1, column as u16, value).map_err(|error| {
                    refusal(
                        table.row_line(row),
                        format!("{}: a workbook cannot hold it: {error}", table.cell_label(row, key)),
                    )
                })?;
            }
        }
        sheet.set_autofit_max_width(400).autofit();
        workbook.define_name(EXPORT_MARKER, "=Sheet1!$A$1").and_then(Workbook::save_to_buffer).map_err(whole)
    }

    fn write_header(&self, sheet: &mut Worksheet) -> Result<(), XlsxError> {
        // The format for text keeps a cell text when somebody edits it.
        let text = Format::new().set_num_format("@");
        let is_text = |kind| !matches!(kind, ColumnKind::Number | ColumnKind::Integer | ColumnKind::Bool);
        let kinds = [ColumnKind::Text].into_iter().chain(self.table().columns().iter().map(|column| column.kind));
        for (column, (name, kind)) in (0..).zip(self.header().zip(kinds)) {
            if is_text(kind) {
                sheet.set_column_format(column, &text)?;
            }
            sheet.write_string_with_format(0, column, name, &text.clone().set_bold())?;
        }
        sheet.set_freeze_panes(1, 0).map(drop)
    }

    fn header(&self) -> impl Iterator<Item = &str> {
        [NAME_KEY].into_iter().chain(self.table().column_names())
    }

    /// Each row's name and values, unless an error would make data go missing.
    fn records(&self) -> Result<impl Iterator<Item = (&str, impl Iterator<Item = &Value>)>, Vec<CellProblem>> {
        let errors: Vec<_> = self.problems().into_iter().filter(|problem| problem.is_error).collect();
        if !errors.is_empty() {
            return Err(errors);
        }
        let table = self.table();
        let values = move |row| (0..table.columns().len()).flat_map(move |column| self.value(row, column));
        Ok((0..table.row_count()).map(move |row| (table.row_name(row), values(row))))
    }
}

fn refusal(line: usize, message: String) -> Vec<CellProblem> {
    vec![CellProblem { line, is_error: true, message }]
}

fn json(value: &Value) -> Json {
    match value {
        Value::Bool(on) => (*on).into(),
        Value::Exact(fraction) => fraction.to_integer().map_or_else(|| fraction.to_f64().into(), Json::from),
        Value::Number(number) => (*number).into(),
        other => other.to_string().into(),
    }
}

fn decimal(number: &Value) -> String {
    let exact = if let Value::Exact(fraction) = number { fraction.to_decimal() } else { None };
    exact.unwrap_or_else(|| json(number).to_string())
}

/// Text that a spreadsheet neither runs nor converts. Any usual separator is quoted, since LibreOffice splits at all
/// of them at once.
fn text_field(text: &str) -> Cow<'_, str> {
    let text = guarded(text);
    if text.contains([',', ';', '\t', '"', '\r', '\n']) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text
    }
}

fn write_cell(sheet: &mut Worksheet, row: u32, column: u16, value: &Value) -> Result<(), XlsxError> {
    let is_long = matches!(value, Value::Exact(exact) if exact.to_integer().is_some_and(|whole| whole.unsigned_abs() >= LONG_NUMBER));
    match (value, value.number()) {
        (Value::Empty, _) => return Ok(()),
        (Value::Bool(on), _) => sheet.write_boolean(row, column, *on),
        (_, Some(number)) if !is_long => sheet.write_number(row, column, number),
        _ => sheet.write_string(row, column, value.to_string()),
    }
    .map(drop)
}
