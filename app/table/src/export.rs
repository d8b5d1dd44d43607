//! A sheet as JSON or CSV.

use beatwright_plugin::Value;
use serde_json::Value as Json;

use crate::column::NAME_KEY;
use crate::{CellProblem, Sheet};

impl Sheet {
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
        const IN_MEMORY: &str = "records of one length, written as text to memory";
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record([NAME_KEY].into_iter().chain(self.table().column_names()).map(inert)).expect(IN_MEMORY);
        for (name, values) in self.records()? {
            // A spreadsheet takes 1/3 for a date, so numbers are decimals here as in JSON.
            let fields = values.map(|value| match value {
                Value::Exact(_) | Value::Number(_) => json(value).to_string(),
                other => inert(&other.to_string()),
            });
            writer.write_record([inert(name)].into_iter().chain(fields)).expect(IN_MEMORY);
        }
        Ok(String::from_utf8(writer.into_inner().expect(IN_MEMORY)).expect(IN_MEMORY))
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

fn json(value: &Value) -> Json {
    match value {
        Value::Bool(on) => (*on).into(),
        Value::Exact(fraction) => fraction.to_integer().map_or_else(|| fraction.to_f64().into(), Json::from),
        Value::Number(number) => (*number).into(),
        other => other.to_string().into(),
    }
}

/// Text that a spreadsheet will not run as a formula.
fn inert(text: &str) -> String {
    let looks_like_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if looks_like_formula { format!("'{text}") } else { text.to_owned() }
}
