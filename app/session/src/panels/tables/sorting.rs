//! Sorting and filtering, which change what is shown and never the file.

use beatwright_plugin::Value;

use super::{Filter, Sort, has_grid};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

/// An argument that is a list, or text with commas between its items.
pub(super) fn items(given: &Value) -> Vec<String> {
    match given {
        Value::List(items) => items.iter().map(Value::to_string).collect(),
        other => {
            other.to_string().split(',').map(|item| item.trim().to_owned()).filter(|item| !item.is_empty()).collect()
        }
    }
}

fn heading_in(workspace: &Workspace, call: &Call) -> Result<String, String> {
    let grid = workspace.open_grid()?;
    Ok(grid.heading(grid.column_in(call, "column")?.unwrap_or(grid.selection().active.1)).into())
}

/// The earlier sorts stay, to settle ties.
fn sort(workspace: &mut Workspace, call: &Call, descending: bool) -> Outcome {
    let (column, view) = (heading_in(workspace, call)?, &mut workspace.tables.view);
    view.sorts.retain(|sort| sort.column != column);
    view.sorts.insert(0, Sort { column, descending });
    view.apply();
    view.selection = super::Selection::at((0, view.selection.active.1));
    Ok(())
}

fn filter(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (column, view) = (heading_in(workspace, call)?, &mut workspace.tables.view);
    let (condition, hidden) = (call.text("condition").trim().to_owned(), items(call.get("hide")));
    view.filters.retain(|filter| filter.column != column);
    if !condition.is_empty() || !hidden.is_empty() {
        view.filters.push(Filter { column, condition, hidden: hidden.into_iter().collect() });
    }
    view.apply();
    workspace.tables.message.clear();
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let is_arranged =
        |workspace: &Workspace| workspace.grid().is_some_and(|grid| grid.sorts().len() + grid.filters().len() > 0);
    for (way, descending) in [("Ascending", false), ("Descending", true)] {
        let doc = "Shows the rows in the order of a column. The file keeps its own order.";
        let command =
            Command::new(&format!("Tables.Sort{way}"), doc, move |workspace, call| sort(workspace, call, descending));
        commands.add(
            command
                .taking(&["column"])
                .when(has_grid)
                .in_menu(&format!("Data/Sort and filter/Sort {}", way.to_lowercase())),
        );
    }
    let doc = "Shows only the rows whose cell meets a condition and is none of the values to hide. With neither, all.";
    commands.add(Command::new("Tables.Filter", doc, filter).taking(&["column", "condition", "hide"]).when(has_grid));
    let again = Command::new("Tables.Reapply", "Sorts and filters again, after edits.", |workspace, _| {
        workspace.tables.view.apply();
        Ok(())
    });
    commands.add(again.when(is_arranged).in_menu("Data/Sort and filter/Reapply").panel_keys(&["Ctrl+Alt+L"]));
    let all = Command::new("Tables.ShowAll", "Shows every row, in the file's order.", |workspace, _| {
        let view = &mut workspace.tables.view;
        (view.sorts, view.filters) = Default::default();
        view.apply();
        Ok(())
    });
    commands.add(all.when(is_arranged).in_menu("Data/Sort and filter/Show all in the file's order"));
}
