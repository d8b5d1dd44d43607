//! Adding, duplicating, moving, removing and renumbering rows.

use beatwright_chart::counted;
use beatwright_table::Anchor;

use super::writing::{Beside, Namer, NewRow, Writing};
use super::{Grid, Selection, has_grid, has_rows_selected};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

impl Grid<'_> {
    fn selected_rows(&self) -> Vec<usize> {
        self.selected_positions().filter_map(|position| self.row_at(position)).collect()
    }

    /// What a step on these rows is called.
    fn label(&self, verb: &str, rows: &[usize]) -> String {
        match rows {
            [row] => format!("{verb} {}", self.table().row_name(*row)),
            _ => format!("{verb} {}", counted(rows.len(), "row")),
        }
    }
}

/// As many rows as are selected, as in a spreadsheet.
fn add(workspace: &mut Workspace, is_above: bool) -> Outcome {
    let grid = workspace.open_grid()?;
    let mut positions: Vec<_> = grid.selected_positions().collect();
    if grid.selection().whole_columns {
        positions.retain(|position| *position == grid.selection().active.0);
    }
    let beside = if is_above {
        positions.first().copied().map(Beside::Above)
    } else {
        positions.last().copied().map(Beside::Below)
    };
    let added: Vec<_> = (0..positions.len().max(1)).map(|_| NewRow::default()).collect();
    let (label, column) = (format!("Add {}", counted(added.len(), "row")), grid.size().1.min(2) - 1);
    let added =
        workspace.write_cells(&label, Writing { added, beside: beside.unwrap_or_default(), ..Writing::default() })?;
    workspace.select_cells(Selection::at((added.first().copied().unwrap_or(0), column)));
    Ok(())
}

fn duplicate(workspace: &mut Workspace, _: &Call) -> Outcome {
    let grid = workspace.open_grid()?;
    let (rows, column) = (grid.selected_rows(), grid.selection().active.1);
    let added = rows.iter().map(|row| NewRow { like: Some(*row), ..NewRow::default() }).collect();
    let beside = grid.selected_positions().last().map(Beside::Below).unwrap_or_default();
    let copies =
        workspace.write_cells(&grid.label("Duplicate", &rows), Writing { added, beside, ..Writing::default() })?;
    Selection::of_rows(copies, column).into_iter().for_each(|selection| workspace.select_cells(selection));
    Ok(())
}

pub(super) fn remove(workspace: &mut Workspace, call: &Call) -> Outcome {
    let grid = workspace.open_grid()?;
    let (first, rows) = match grid.position_in(call, "row")? {
        Some(position) => (position, Vec::from_iter(grid.row_at(position))),
        None => (grid.selected_positions().next().unwrap_or(0), grid.selected_rows()),
    };
    if rows.is_empty() {
        return Err("no row is selected".into());
    }
    let place = (first.min((grid.size().0 - rows.len()).saturating_sub(1)), grid.selection().active.1);
    workspace
        .edit_table(&grid.label("Delete", &rows), |_, batch| rows.iter().try_for_each(|row| batch.remove(*row)))?;
    workspace.follow_tables();
    workspace.select_cells(Selection::at(place));
    Ok(())
}

/// Moves the selected rows to above the row at a position or, if that is under the first of them, to below it.
fn move_past(workspace: &mut Workspace, position: Option<usize>) -> Outcome {
    let grid = workspace.open_grid()?;
    if !grid.sorts().is_empty() {
        return Err("rows cannot be moved while they are sorted; show them in the file's order first".into());
    }
    let Some(other) = position.and_then(|position| grid.row_at(position)) else { return Ok(()) };
    let (rows, selection) = (grid.selected_rows(), grid.selection().clone());
    let (columns, before) = (grid.selected_columns(), grid.table().clone());
    if rows.contains(&other) {
        return Ok(());
    }
    workspace.edit_table(&grid.label("Move", &rows), |grid, batch| {
        let anchor = if other < rows[0] { grid.table().above(other) } else { Anchor::After(other) };
        rows.iter().try_for_each(|row| batch.move_to(anchor, *row))
    })?;
    workspace.follow_tables();
    let grid = workspace.open_grid()?;
    let since = grid.table().rows_since(&before);
    let positions = rows.iter().filter_map(|row| grid.view.position_of(since.now(*row)?)).collect();
    let moved =
        Selection::covering(positions, columns).map(|moved| Selection { whole_rows: selection.whole_rows, ..moved });
    workspace.select_cells(moved.unwrap_or(selection));
    Ok(())
}

/// The first row of each name keeps it, and with it whatever names that row.
fn renumber(workspace: &mut Workspace, _: &Call) -> Outcome {
    let count = workspace.open_grid()?.namesake_count();
    workspace.edit_table("Renumber rows", |grid, batch| {
        let (table, mut namer) = (grid.table(), Namer::new(grid.table(), Default::default()));
        table.namesakes().into_iter().try_for_each(|(row, _)| batch.rename(row, &namer.name_like(table.row_name(row))))
    })?;
    workspace.tables.message = format!("Renumbered {}", counted(count, "row"));
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let above =
        Command::new("Tables.InsertRow", "Adds rows above the selected ones.", |workspace, _| add(workspace, true));
    commands.add(above.when(has_grid).in_menu("Data/Rows/Insert above").panel_keys(&["Ctrl+I"]).starting_group());
    let below =
        Command::new("Tables.AddRow", "Adds rows under the selected ones.", |workspace, _| add(workspace, false));
    commands.add(below.when(has_grid).in_menu("Data/Rows/Insert below").panel_keys(&["Ctrl+Shift+I"]));
    let on_rows =
        |id, doc, run: fn(&mut Workspace, &Call) -> Outcome| Command::new(id, doc, run).when(has_rows_selected);
    commands.add(
        on_rows("Tables.DuplicateRows", "Adds a copy of each selected row.", duplicate).in_menu("Data/Rows/Duplicate"),
    );
    let up = on_rows("Tables.MoveRowsUp", "Moves the selected rows up by one.", |workspace, _| {
        let first = workspace.open_grid()?.selected_positions().next();
        move_past(workspace, first.and_then(|first| first.checked_sub(1)))
    });
    commands.add(up.in_menu("Data/Rows/Move up").panel_keys(&["Alt+Shift+Up"]));
    let down = on_rows("Tables.MoveRowsDown", "Moves the selected rows down by one.", |workspace, _| {
        let last = workspace.open_grid()?.selected_positions().last();
        move_past(workspace, last.map(|last| last + 1))
    });
    commands.add(down.in_menu("Data/Rows/Move down").panel_keys(&["Alt+Shift+Down"]));
    let past = on_rows("Tables.MoveRows", "Moves the selected rows just past another.", |workspace, call| {
        call.required("past")?;
        move_past(workspace, workspace.open_grid()?.position_in(call, "past")?)
    });
    commands.add(past.taking(&["past"]));
    let removing = on_rows("Tables.RemoveRow", "Deletes a row, or the selected ones.", remove);
    commands.add(removing.taking(&["row"]).in_menu("Data/Rows/Delete").panel_keys(&["Ctrl+Delete"]));
    let renumbering =
        Command::new("Tables.Renumber", "Gives each row that has an earlier one's name its own.", renumber);
    let has_namesakes = |workspace: &Workspace| workspace.grid().is_some_and(|grid| grid.namesake_count() > 0);
    commands.add(renumbering.when(has_namesakes).in_menu("Data/Rows/Renumber rows of one name"));
}
