//! Settings that are formulas over the project's tables.

use std::sync::Arc;

use beatwright_plugin::{FieldInfo, FieldKind, Value};
use beatwright_project::{FileKind, Project};
use beatwright_table::{Sheet, Table};

/// A value, or why there is none.
pub(crate) type Outcome = Result<Value, String>;

/// The formula that a setting's value is, with its `=`. Text that really starts so is written `'=`, as in tables.
pub fn formula_of(value: &Value) -> Option<&str> {
    value.text().filter(|text| text.starts_with('='))
}

/// Whether a value, or any part of a point or a list, is a formula.
pub fn has_formula(value: &Value) -> bool {
    if let Value::List(items) = value { items.iter().any(has_formula) } else { formula_of(value).is_some() }
}

/// A setting as its file has it, with each formula replaced by its result.
pub(crate) fn worked_out(field: &FieldInfo, value: &Value, calculate: &mut dyn FnMut(&str) -> Outcome) -> Outcome {
    let is_text = !matches!(
        field.kind,
        FieldKind::Bool
            | FieldKind::Integer
            | FieldKind::Number
            | FieldKind::Color
            | FieldKind::Vec2
            | FieldKind::Choice
    );
    match value {
        Value::List(items) => {
            items.iter().map(|item| worked_out(field, item, calculate)).collect::<Result<_, _>>().map(Value::List)
        }
        Value::Text(text) if text.starts_with("'=") => Ok(text[1..].into()),
        Value::Text(formula) if formula.starts_with('=') => match calculate(formula)? {
            Value::Empty if is_text => Ok("".into()),
            Value::Empty => Err(format!("{formula} is empty")),
            result => Ok(result),
        },
        other => Ok(other.clone()),
    }
}

/// Works a formula out as the one cell of a table, so that it means here what it means in any other.
pub(crate) fn calculate(project: &Project, formula: &str) -> Outcome {
    let text = format!(
        "format = 1\ncolumns = [{{ name = \"Setting\", type = \"text\" }}]\nrows = [{{ Setting = {} }}]\n",
        serde_json::Value::from(formula)
    );
    let table = Table::parse(&text).map_err(|error| error.cause)?;
    let sheet = Sheet::evaluate(Arc::new(table), &mut |name| {
        Some(Arc::clone(project.document(project.find(FileKind::Table, name).ok()?)?.sheet()?.table()))
    });
    sheet.value(0, 0).cloned().map_err(|cause| match formula.contains('!') {
        true => format!("{formula}: {cause}"),
        false => format!(
            "{formula}: {cause}; a formula reads a cell as Table!Row.Column, and text that starts with = is written '="
        ),
    })
}
