//! Reading and editing tables by rows.

use beatwright_plugin::Value;
use beatwright_project::FileKind;
use beatwright_table::{Column, Sheet};
use serde_json::{Value as Json, json};

use super::{Kind, LIMIT, OFFSET, Parameter, Tool, optional, required};
use crate::arguments::{Arguments, json_of, value_of};
use crate::message::Object;
use crate::names::{choose, same};
use crate::turn::{Outcome, Turn, reply};

const USUAL_ROWS: usize = 100;
const TABLE: Parameter = required("table", Kind::Text, "Its name or path.");

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "table_read",
        doc: "Reads a table, a chart or a tempo map: its columns, and a page of its rows. A row is an object with its _name \
              and its cells; empty ones are left out. A cell with a formula is {formula, value}, and a faulty one has an error.",
        only_reads: true,
        parameters: &[
            TABLE,
            optional(
                "where",
                Kind::Object,
                "Only the rows with these values, such as {\"Lane\": 2} or {\"_name\": \"Slime\"}.",
            ),
            OFFSET,
            LIMIT,
        ],
        run: read,
    },
    Tool {
        name: "table_edit",
        doc: "Makes a table, or adds columns and adds, changes and removes rows, all as one undo step. A cell that starts \
              with = is a formula, and null empties one. In a chart, give each new row its Difficulty. The Tables panel's \
              actions rename, retype, move and remove columns.",
        only_reads: false,
        parameters: &[
            TABLE,
            optional("create", Kind::Truth, "Makes the table, in Tables/, with add_columns as its columns."),
            optional(
                "add_columns",
                Kind::Objects,
                "Each is {name, type} and perhaps options, formula or table. The types are text, number, integer, bool, \
                 choice, choices, color, asset and row.",
            ),
            optional(
                "add",
                Kind::Objects,
                "New rows, such as [{\"_name\": \"Slime\", \"Health\": 3}]. _name is optional.",
            ),
            optional(
                "change",
                Kind::Objects,
                "Each is a row's _name (or _row, where two share one) and the cells to change.",
            ),
            optional("remove", Kind::Texts, "The names of rows to delete."),
        ],
        run: edit,
    },
];

fn column(column: &Column) -> Json {
    let options = Some(&column.options).filter(|options| !options.is_empty());
    let facts = json!({
        "name": column.name, "type": column.kind.name(), "options": options, "formula": column.formula, "table": column.table,
    });
    crate::message::Reply::from(facts).facts.into()
}

fn row(sheet: &Sheet, row: usize) -> Json {
    let table = sheet.table();
    let mut cells = Object::from_iter([("_name".into(), table.row_name(row).into())]);
    if table.row(table.row_name(row)) != Some(row) {
        cells.insert("_row".into(), (row + 1).into());
    }
    for (index, column) in table.columns().iter().enumerate() {
        let formula =
            Some(table.source(row, index)).filter(|source| table.is_formula(row, index) && !source.is_empty());
        let cell = match (sheet.value(row, index), formula) {
            (Ok(Value::Empty), None) => continue,
            (Ok(value), None) => json_of(value),
            (Ok(value), Some(formula)) => json!({ "formula": formula, "value": json_of(value) }),
            (Err(error), _) => json!({ "written": table.source(row, index), "error": error }),
        };
        cells.insert(column.name.clone(), cell);
    }
    cells.into()
}

fn has(value: &Value, wanted: &Value) -> bool {
    match value {
        Value::List(items) => items.iter().any(|item| has(item, wanted)) || same_text(value, wanted),
        Value::Exact(_) | Value::Number(_) => {
            value.fraction().is_some_and(|number| wanted.to_fraction().ok() == Some(number))
        }
        _ => same_text(value, wanted),
    }
}

fn same_text(value: &Value, wanted: &Value) -> bool {
    value.to_string().to_lowercase() == wanted.to_string().trim().to_lowercase()
}

impl Turn<'_> {
    /// A table rather than a tempo map of the same name.
    fn table_in(&mut self, arguments: &Arguments) -> Result<String, String> {
        let name = arguments.required("table")?;
        let table = self.file_named(&name, |kind| kind == FileKind::Table)?;
        let path = table.map_or_else(|| self.file("table", &name, FileKind::is_table), Ok)?;
        let fault = self.workspace()?.project.document(&path).and_then(|document| document.fault());
        fault.map_or(Ok(path.clone()), |fault| Err(fault.to_string()))
    }
}

fn read(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let path = turn.table_in(&arguments)?;
    let sheet =
        turn.workspace()?.project.document(&path).and_then(|document| document.sheet()).ok_or("it is no table")?;
    let (table, mut rows): (_, Vec<_>) = (sheet.table(), (0..sheet.table().row_count()).collect());
    for (heading, wanted) in arguments.object("where")? {
        let headings = table.columns().iter().map(|column| column.name.as_str()).chain(["_name"]);
        let (heading, wanted) = (choose("column", &heading, headings)?, value_of(&wanted));
        match table.column(heading) {
            Some(column) => rows.retain(|&row| sheet.value(row, column).is_ok_and(|value| has(value, &wanted))),
            None => rows.retain(|&row| same(table.row_name(row), &wanted.to_string())),
        }
    }
    let page = arguments.page(rows.len(), USUAL_ROWS)?;
    reply(json!({
        "table": path,
        "columns": table.columns().iter().map(column).collect::<Json>(),
        "count": rows.len(),
        "rows": rows[page.range.clone()].iter().map(|&index| row(sheet, index)).collect::<Json>(),
        "more": page.more("rows"),
    }))
}

fn edit(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let mut columns = arguments.list("add_columns").into_iter();
    if arguments.truth("create")? == Some(true) {
        let name = turn.bounds.relative(&arguments.required("table")?)?;
        turn.invoke("Tables.New", json!({ "name": name.strip_prefix("Tables/").unwrap_or(&name) }))?;
        // A new table comes with one column, which gives way to those that are asked for.
        if let Some(first) = columns.next() {
            turn.invoke("Tables.ChangeColumn", json!({ "column": 2, "name": "Placeholder of a new table" }))?;
            turn.invoke("Tables.AddColumn", first)?;
            turn.invoke("Tables.RemoveColumn", json!({ "column": 2 }))?;
        }
    } else {
        let path = turn.table_in(&arguments)?;
        turn.invoke("Tables.Open", json!({ "table": path }))?;
    }
    columns.try_for_each(|column| turn.invoke("Tables.AddColumn", column))?;
    for (argument, command) in
        [("change", "Tables.ChangeRows"), ("remove", "Tables.RemoveRows"), ("add", "Tables.AddRows")]
    {
        let rows = arguments.list(argument);
        if !rows.is_empty() {
            turn.invoke(command, json!({ "rows": rows }))?;
        }
    }
    let grid = turn.workspace()?.grid().ok_or("the table is gone")?;
    let (path, count) = (grid.path.to_owned(), grid.table().row_count());
    turn.progress.label = Some(format!("Edit {path}"));
    reply(json!({ "table": path, "count": count }))
}
