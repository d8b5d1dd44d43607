//! Cut, copy and paste. The clipboard gets values that any spreadsheet reads, and the formulas are kept here.

use beatwright_chart::counted;
use beatwright_plugin::Value;
use beatwright_table::{ColumnKind, MAX_CELLS};

use super::cells::{clear, literal};
use super::grid::column_named;
use super::tab_text::{for_spreadsheet, join, plain_number, split, unguarded};
use super::writing::Writing;
use super::{CellView, Grid, Selection, has_grid, has_rows_selected};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Request, Workspace};

/// What was last copied here.
pub(super) struct Copied {
    /// What the clipboard got. A paste of the same text is a paste of `cells`.
    text: String,
    cells: Vec<Vec<CellView<'static>>>,
    is_whole_rows: bool,
}

fn copy(workspace: &mut Workspace) -> Outcome {
    let grid = workspace.open_grid()?;
    let row = |position| grid.selected_columns().filter_map(|column| grid.cell(position, column)).collect::<Vec<_>>();
    let rows: Vec<_> = grid.selected_positions().map(row).collect();
    let shown = |cell: &CellView<'_>| for_spreadsheet(cell.value.unwrap_or(&cell.text.as_str().into()));
    let text = join(rows.iter().map(|cells| cells.iter().map(shown).collect()));
    let kept = |CellView { text, source, formula, .. }| CellView { text, source, formula, value: None, error: None };
    let cells = rows.into_iter().map(|cells| cells.into_iter().map(kept).collect()).collect();
    let (count, is_whole_rows) = (grid.selected_places().count(), grid.selection().whole_rows);
    workspace.tables.message = format!("Copied {}", counted(count, "cell"));
    workspace.requests.push(Request::Copy(text.clone()));
    workspace.tables.copied = Some(Copied { text, cells, is_whole_rows });
    Ok(())
}

fn cut(workspace: &mut Workspace, _: &Call) -> Outcome {
    copy(workspace)?;
    match workspace.open_grid()?.selection().whole_rows {
        true => super::rows::remove(workspace, &Call::to("Tables.RemoveRow")),
        false => clear(workspace, "Cut cells"),
    }
}

/// What to type into a column for a cell that another program copied.
fn from_outside(grid: &Grid<'_>, column: usize, text: &str) -> String {
    match grid.kind(column) {
        _ if column == 0 => unguarded(text).into(),
        ColumnKind::Number | ColumnKind::Integer if !text.trim_start().starts_with('=') => {
            plain_number(unguarded(text))
        }
        // A spreadsheet copies what its cells show, so this is not a formula.
        ColumnKind::Text => literal(unguarded(text)),
        _ if unguarded(text) != text => literal(unguarded(text)),
        _ => text.into(),
    }
}

fn paste(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (grid, given) = (workspace.open_grid()?, call.text("text").replace("\r\n", "\n"));
    let is_own = |copied: &&Copied| {
        *call.get("text") == Value::Empty
            || [&given, given.strip_suffix('\n').unwrap_or(&given)].contains(&&*copied.text.replace("\r\n", "\n"))
    };
    let own = workspace.tables.copied.as_ref().filter(is_own);
    if own.is_none() && given.is_empty() {
        return Err("nothing has been copied".into());
    }
    let (rows, columns) = grid.size();
    let mut span = if own.is_some_and(|own| own.is_whole_rows) { 0..columns } else { grid.selected_columns() };
    let mut lines = if own.is_some() { Vec::new() } else { split(&given) };
    let names_columns = |line: &Vec<String>| {
        line.iter().zip(span.start..).all(|(text, column)| column_named(grid.table(), unguarded(text)) == Some(column))
    };
    // In a single column of text, a first cell that reads like the heading may well be a value.
    if lines.len() > 1 && names_columns(&lines[0]) && (lines[0].len() > 1 || grid.kind(span.start) != ColumnKind::Text)
    {
        lines.remove(0);
    }
    let filled_width = |line: &Vec<String>| line.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1);
    let (height, width) = match own {
        Some(own) => (own.cells.len(), own.cells.first().map_or(1, Vec::len)),
        // Empty cells past the last column are nothing to find room for.
        None => {
            let widths = lines.iter().map(|line| line.len().min(columns - span.start).max(filled_width(line)));
            (lines.len(), widths.max().unwrap_or(1))
        }
    };
    if span.start + width > columns {
        let (first, room) = (grid.heading(span.start), counted(columns - span.start, "column"));
        return Err(format!("what was copied is {width} columns wide, and from {first} on there is room for {room}"));
    }
    if height.saturating_mul(columns) > MAX_CELLS {
        return Err(format!("a table can have at most {MAX_CELLS} cells"));
    }
    // A selection that is a whole number of copies high or wide gets that many.
    let mut positions: Vec<_> = grid.selected_positions().collect();
    if positions.is_empty() || !positions.len().is_multiple_of(height) {
        positions = (positions.first().copied().unwrap_or(rows)..).take(height).collect();
    }
    if !span.len().is_multiple_of(width) || grid.selection().whole_rows {
        span = span.start..span.start + width;
    }
    let (mut writing, wants_values) = (Writing::default(), call.truth("values")? == Some(true));
    for (line, &position) in (0..height).cycle().zip(&positions) {
        for (field, column) in (0..width).cycle().zip(span.clone()) {
            let typed = match own.map(|own| &own.cells[line][field]) {
                Some(cell) if column == 0 => cell.text.clone(),
                Some(cell) if wants_values || cell.formula.is_none() => literal(&cell.text),
                Some(cell) => grid.retyped(cell, column),
                None => from_outside(&grid, column, lines[line].get(field).map_or("", String::as_str)),
            };
            writing.put(&grid, (position, column), typed);
        }
    }
    let added = writing.added.len();
    let pasted = workspace.write_cells("Paste", writing)?;
    Selection::covering(pasted, span).into_iter().for_each(|selection| workspace.select_cells(selection));
    if added > 0 {
        workspace.tables.message = format!("Added {}", counted(added, "row"));
    }
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Copies the selected cells and empties them. Whole rows are taken out.";
    commands.add(Command::new("Tables.Cut", doc, cut).when(has_rows_selected).panel_keys(&["Ctrl+X"]));
    let copying = Command::new("Tables.Copy", "Copies the selected cells.", |workspace, _| copy(workspace));
    commands.add(copying.when(has_rows_selected).panel_keys(&["Ctrl+C"]));
    let doc = "Puts cells at the selection: those given as tab-separated text, or the last copied, perhaps as values.";
    commands.add(
        Command::new("Tables.Paste", doc, paste).taking(&["text", "values"]).when(has_grid).panel_keys(&["Ctrl+V"]),
    );
}
