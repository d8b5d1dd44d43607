//! Adding, changing and removing many rows at once, given as JSON. The view's sorting and filters play no part.

use beatwright_chart::counted;
use beatwright_plugin::Value;
use serde_json::{Map, Value as Json};

use super::writing::{Cells, NewRow, Writing};
use super::{Grid, has_grid};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

type Record = Map<String, Json>;

/// The key of a row's name, as in the file.
const NAME: &str = "_name";
/// The key of a row's place in the file, from 1, which tells rows of one name apart.
const PLACE: &str = "_row";

fn records_in(call: &Call) -> Result<Vec<Record>, String> {
    let wrong = || "rows is a list of objects, such as [{\"_name\": \"Slime\", \"Health\": 3}]".to_owned();
    match serde_json::from_str(&call.required("rows")?.to_string()).map_err(|_| wrong())? {
        Json::Object(record) => Ok(vec![record]),
        list => serde_json::from_value(list).map_err(|_| wrong()),
    }
}

fn typed(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(typed).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

impl Grid<'_> {
    fn cells_of(&self, record: &Record) -> Result<Cells, String> {
        let cells = record.iter().filter(|(key, _)| ![NAME, PLACE].contains(&key.as_str()));
        cells.map(|(heading, value)| Ok((self.column_headed(heading)?, typed(value)))).collect()
    }

    /// The row with a name, or at a place in the file.
    fn row_of(&self, given: &Value) -> Result<usize, String> {
        let table = self.table();
        let at_place = || usize::try_from(given.integer()?).ok()?.checked_sub(1).filter(|row| *row < table.row_count());
        given.text().and_then(|name| table.row(name)).or_else(at_place).ok_or_else(|| self.no_row(given))
    }
}

fn add(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (grid, mut writing) = (workspace.open_grid()?, Writing::default());
    for record in records_in(call)? {
        let mut cells = grid.cells_of(&record)?;
        cells.extend(record.get(NAME).map(|name| (0, typed(name))));
        if let Some(name) = cells.get(&0).filter(|name| grid.table().row(name).is_some()) {
            return Err(format!("{} has a row \"{name}\" already", grid.path));
        }
        writing.added.push(NewRow { like: None, cells });
    }
    workspace.write_cells(&format!("Add {}", counted(writing.added.len(), "row")), writing).map(drop)
}

fn change(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (grid, mut writing) = (workspace.open_grid()?, Writing::default());
    for record in records_in(call)? {
        let by_place = record.get(PLACE).and_then(Json::as_i64).map(Value::from);
        let given = by_place.or_else(|| record.get(NAME).map(|name| typed(name).into()));
        let row = grid.row_of(&given.ok_or("each row to change needs its _name")?)?;
        let cells = grid.cells_of(&record)?.into_iter().filter(|(column, typed)| grid.source(row, *column) != *typed);
        writing.changed.entry(row).or_default().extend(cells);
    }
    workspace.write_cells(&format!("Change {}", counted(writing.changed.len(), "row")), writing).map(drop)
}

fn remove(workspace: &mut Workspace, call: &Call) -> Outcome {
    let given = match call.required("rows")? {
        Value::List(names) => names,
        name => std::slice::from_ref(name),
    };
    let grid = workspace.open_grid()?;
    let rows = given.iter().map(|name| grid.row_of(name)).collect::<Result<std::collections::BTreeSet<_>, _>>()?;
    let label = format!("Delete {}", counted(rows.len(), "row"));
    workspace.edit_table(&label, |_, batch| rows.iter().try_for_each(|row| batch.remove(*row)))
}

pub(super) fn add_commands(commands: &mut Commands) {
    let mut editing = |id, doc, run: fn(&mut Workspace, &Call) -> Outcome| {
        commands.add(Command::new(id, doc, run).taking(&["rows"]).when(has_grid));
    };
    editing("Tables.AddRows", "Adds rows, given as a list of objects with cells by column and perhaps a _name.", add);
    editing("Tables.ChangeRows", "Changes the cells given in a list of objects, each with its row's _name.", change);
    editing("Tables.RemoveRows", "Deletes the rows with these names.", remove);
}
