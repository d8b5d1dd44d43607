//! Typing into cells, clearing them and filling them.

use beatwright_chart::counted;
use beatwright_plugin::Value;
use beatwright_time::Fraction;

use super::writing::Writing;
use super::{CellView, Grid, Place, Selection, has_grid, has_rows_selected};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

impl Grid<'_> {
    /// The selected cells, row after row.
    pub(super) fn selected_places(&self) -> impl Iterator<Item = Place> {
        self.selected_positions().flat_map(|position| self.selected_columns().map(move |column| (position, column)))
    }

    /// What to type into a column to get a cell's formula or value there.
    pub(super) fn retyped(&self, cell: &CellView<'_>, column: usize) -> String {
        let is_filled_alike =
            cell.source.is_empty() && self.declared(column).is_some_and(|to| to.formula == cell.formula);
        match &cell.formula {
            Some(formula) if !is_filled_alike => format!("={}", formula.trim().trim_start_matches('=')),
            _ => cell.source.clone(),
        }
    }
}

/// What to type to get a value, and no formula.
pub(crate) fn literal(text: &str) -> String {
    if text.starts_with('=') { format!("'{text}") } else { text.to_owned() }
}

/// The one option that begins with what was typed, or else what was typed.
fn completed<'a>(grid: &Grid<'a>, column: usize, typed: &'a str) -> &'a str {
    let (start, options) =
        (typed.trim().to_lowercase(), grid.declared(column).into_iter().flat_map(|column| &column.options));
    let mut found = options.filter(|option| !start.is_empty() && option.to_lowercase().starts_with(&start));
    found.next().filter(|_| found.next().is_none()).map_or(typed, String::as_str)
}

fn set_cell(workspace: &mut Workspace, call: &Call) -> Outcome {
    let grid = workspace.open_grid()?;
    let (active, typed, way) = (grid.selection().active, call.text("value"), call.text("then"));
    let place =
        (grid.position_in(call, "row")?.unwrap_or(active.0), grid.column_in(call, "column")?.unwrap_or(active.1));
    let go_on = |workspace: &mut Workspace| -> Outcome {
        if !way.is_empty() {
            workspace.select_cells(workspace.open_grid()?.travelled(&way, Some(1), false)?);
        }
        Ok(())
    };
    let mut writing = Writing { is_typed: true, dragging: call.truth("dragging")? == Some(true), ..Writing::default() };
    writing.put(&grid, place, completed(&grid, place.1, &typed).to_owned());
    let Some(row) = grid.row_at(place.0) else {
        let tabbed_from = grid.selection().tabbed_from;
        if !typed.trim().is_empty()
            && let [position] = workspace.write_cells("Add a row", writing)?[..]
            && active == place
        {
            workspace.select_cells(Selection { tabbed_from, ..Selection::at((position, place.1)) });
        }
        return go_on(workspace);
    };
    let name = grid.table().row_name(row);
    let (label, check) = match place.1 {
        0 => (format!("Rename {name}"), grid.table().rename_row(row, &typed).map(drop).map_err(|error| error.0)),
        column => (format!("Set {} of {name}", grid.heading(column)), Ok(())),
    };
    // The move comes first, so that what is typed after a refused value still lands in the cells that it is meant for.
    let selection = grid.selection().clone();
    go_on(workspace)?;
    check?;
    let written = workspace.write_cells(&label, writing).map(drop);
    // A call that is put off is made again, from the same cell.
    if workspace.chart.waiting.has_begun {
        workspace.tables.view.selection = selection;
    }
    written
}

/// Writes into each selected cell what `typed` gives for it, if anything.
pub(super) fn write_selected(
    workspace: &mut Workspace,
    label: &str,
    mut typed: impl FnMut(&Grid<'_>, Place) -> Result<Option<String>, String>,
) -> Outcome {
    let (grid, mut writing) = (workspace.open_grid()?, Writing::default());
    for place in grid.selected_places() {
        if let Some(typed) = typed(&grid, place)? {
            writing.put(&grid, place, typed);
        }
    }
    let (before, columns): (Vec<_>, _) = (grid.selected_positions().collect(), grid.selected_columns());
    let selection = grid.selection().clone();
    // The rows that get nothing are to stay selected too.
    before
        .iter()
        .filter_map(|position| grid.row_at(*position))
        .for_each(|row| _ = writing.changed.entry(row).or_default());
    let mut after = workspace.write_cells(label, writing)?;
    after.sort_unstable();
    let moved = (after != before).then(|| Selection::covering(after, columns)).flatten();
    workspace.tables.view.selection = moved.unwrap_or(selection);
    Ok(())
}

/// Names stay, since every row needs one.
pub(super) fn clear(workspace: &mut Workspace, label: &str) -> Outcome {
    write_selected(workspace, label, |_, (_, column)| Ok((column > 0).then(String::new)))
}

/// With one row or column selected, it is filled from the one before.
fn fill(workspace: &mut Workspace, is_down: bool) -> Outcome {
    let grid = workspace.open_grid()?;
    let (first, count) = match is_down {
        true => (grid.selected_positions().next().unwrap_or(0), grid.selected_positions().count()),
        false => (grid.selected_columns().start, grid.selected_columns().len()),
    };
    let from = if count > 1 { Some(first) } else { first.checked_sub(1) }.ok_or("there is nothing to fill from")?;
    write_selected(workspace, if is_down { "Fill down" } else { "Fill right" }, |grid, place| {
        let origin = if is_down { (from, place.1) } else { (place.0, from) };
        Ok(grid.cell(origin.0, origin.1).filter(|_| origin != place).map(|cell| grid.retyped(&cell, place.1)))
    })
}

/// The first two selected cells of each column give the step, which is 1 if the second is empty.
fn fill_series(workspace: &mut Workspace, _: &Call) -> Outcome {
    let positions: Vec<_> = workspace.open_grid()?.selected_positions().collect();
    let [first, second, ..] = positions[..] else {
        return Err("select the start of a series and the cells under it".into());
    };
    let is_one_column = workspace.open_grid()?.selected_columns().len() == 1;
    write_selected(workspace, "Fill a series", |grid, (position, column)| {
        let number = |position| grid.cell(position, column)?.value?.fraction();
        let Some(start) = number(first) else {
            let cause =
                format!("a series starts with a number, and the first cell of {} has none", grid.heading(column));
            return if is_one_column { Err(cause) } else { Ok(None) };
        };
        let step = number(second).map_or(Some(Fraction::from(1)), |second| second.checked_add(-start));
        let steps = Fraction::from(positions.partition_point(|other| *other < position) as i64);
        let value = step.and_then(|step| start.checked_add(step.checked_mul(steps)?));
        Ok(Some(value.ok_or("the series grows too large to keep exactly")?.to_string()).filter(|_| position != first))
    })
}

fn keep_values(workspace: &mut Workspace, _: &Call) -> Outcome {
    let mut count = 0;
    write_selected(workspace, "Replace formulas by values", |grid, (position, column)| {
        let Some(cell) = grid.cell(position, column).filter(|cell| cell.formula.is_some()) else { return Ok(None) };
        if let Some((error, row)) = cell.error.zip(grid.row_at(position)) {
            return Err(format!(
                "{}, column \"{}\" has no value: {error}",
                grid.table().row_label(row),
                grid.heading(column)
            ));
        }
        count += 1;
        Ok(Some(literal(&cell.text)))
    })?;
    workspace.tables.message = format!("Replaced {} by values", counted(count, "formula"));
    Ok(())
}

/// All the selected tick boxes become the opposite of the active one.
fn toggle(workspace: &mut Workspace, _: &Call) -> Outcome {
    let grid = workspace.open_grid()?;
    let (position, column) = grid.selection().active;
    let is_on = grid.cell(position, column).is_some_and(|cell| cell.value == Some(&Value::Bool(true)));
    write_selected(workspace, if is_on { "Untick" } else { "Tick" }, |grid, (_, column)| {
        Ok((grid.kind(column) == beatwright_table::ColumnKind::Bool).then(|| (!is_on).to_string()))
    })
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc =
        "Puts a value or a formula in a cell, as if typed, and then moves as Tables.Move does. No value clears it.";
    let parameters = &["row", "column", "value", "then", "dragging"];
    commands.add(Command::new("Tables.SetCell", doc, set_cell).taking(parameters).when(has_grid));
    let editing =
        |id, doc, run: fn(&mut Workspace, &Call) -> Outcome| Command::new(id, doc, run).when(has_rows_selected);
    let all = editing("Tables.Fill", "Puts one value or formula in every selected cell.", |workspace, call| {
        write_selected(workspace, "Fill", |grid, (_, column)| {
            Ok((column > 0 || grid.selection().active.1 == 0).then(|| call.text("value")))
        })
    });
    commands.add(all.taking(&["value"]));
    commands.add(editing("Tables.Toggle", "Ticks or unticks the selected tick boxes.", toggle));
    let down = editing("Tables.FillDown", "Copies the top selected cells into those under them.", |workspace, _| {
        fill(workspace, true)
    });
    commands.add(down.in_menu("Data/Cells/Fill down").panel_keys(&["Ctrl+D"]));
    let right =
        editing("Tables.FillRight", "Copies the leftmost selected cells into those beside them.", |workspace, _| {
            fill(workspace, false)
        });
    commands.add(right.in_menu("Data/Cells/Fill right").panel_keys(&["Ctrl+R"]));
    let series = editing("Tables.FillSeries", "Counts on from the top two selected cells, by their step.", fill_series);
    commands.add(series.in_menu("Data/Cells/Fill a series").panel_keys(&["Ctrl+Shift+D"]));
    let values = editing("Tables.KeepValues", "Replaces the selected formulas by what they come to.", keep_values);
    commands.add(values.in_menu("Data/Cells/Replace formulas by values"));
    let clearing =
        editing("Tables.Clear", "Empties the selected cells.", |workspace, _| clear(workspace, "Clear cells"));
    commands.add(clearing.in_menu("Data/Cells/Clear").panel_keys(&["Delete", "Backspace"]));
}
