//! Tables, a tune's notes and the Chart Writer.

use beatwright_plugin::{CHART_OF_TUNE, Context, NOTES_OF_TUNE, Value};
use rhai::{Array, Dynamic, Map, Module};

use super::add;
use crate::turn::playing;
use crate::values::{Fallible, from_value, key_of, unknown};

/// A column of numbers gives floats in every row, or `row.Beat / 2` would drop the half in only some of them.
fn cell_of(value: &Value, column_type: &str) -> Dynamic {
    match (column_type, value) {
        ("number", Value::Exact(exact)) => exact.to_f64().into(),
        ("choices", Value::Text(text)) => text.split(',').map(|choice| choice.trim().to_owned()).collect(),
        ("choices", Value::Empty) => Array::new().into(),
        _ => from_value(value),
    }
}

fn rows(game: &Context<'_>, table: &str) -> Fallible<Array> {
    let columns = game.table_headings(table)?;
    let named = |name: String| Map::from([("_name".into(), name.into())]);
    let mut rows: Vec<_> = game.table_row_names(table).into_iter().map(named).collect();
    for [column, column_type] in &columns {
        for (row, value) in rows.iter_mut().zip(game.table_column(table, column).unwrap_or_default()) {
            row.insert(column.into(), cell_of(&value, column_type));
        }
    }
    Ok(rows.into_iter().map(Dynamic::from_map).collect())
}

fn cell(table: &str, row: &str, column: &str) -> Fallible<Dynamic> {
    playing(|_, game| {
        let columns = game.table_headings(table)?;
        let found = columns.iter().find(|[name, _]| key_of(name) == key_of(column));
        let [column, column_type] =
            found.ok_or_else(|| unknown("column", column, columns.iter().map(|[name, _]| name)))?;
        let value = game.cell(table, row, column);
        if value == Value::Empty && game.table_row_names(table).iter().all(|name| key_of(name) != key_of(row)) {
            return Err(format!("{table} has no row \"{row}\"").into());
        }
        Ok(cell_of(&value, column_type))
    })
}

pub fn register(api: &mut Module) {
    add!(api, "table", |name: &str| playing(|_, game| rows(game, name)));
    add!(api, "columns", |table: &str| {
        playing(|_, game| Ok(game.table_headings(table)?.into_iter().map(|[name, _]| name).collect::<Dynamic>()))
    });
    add!(api, "cell", cell);
    add!(api, "tune_notes", |tune: &str| playing(|_, game| rows(game, &format!("{tune}{NOTES_OF_TUNE}"))));
    add!(api, "write_chart", |tune: &str| {
        let name = format!("{tune}{CHART_OF_TUNE}");
        playing(|_, game| Ok(game.table_headings(&name).map(|_| name)?))
    });
}
