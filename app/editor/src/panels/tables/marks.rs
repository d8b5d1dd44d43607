//! Marks what differs from the git revision that the Changes panel compares with.

use beatwright_table::{Change, Diff};
use beatwright_ui::colors;
use eframe::egui::{Color32, Response, Ui};

use super::Shown;
use crate::panels::changes::color_of;

fn change_at<'a>(Shown { workspace, grid, .. }: Shown<'a>, position: usize) -> Option<&'a Change> {
    workspace.changes_in(grid.path)?.of_row(grid.row_at(position)?)
}

/// The colour of a row that is new, changed or moved.
pub fn of_row(shown: Shown<'_>, position: usize) -> Option<Color32> {
    change_at(shown, position).map(|change| color_of(change.sign()))
}

/// The colour of a cell that is new or changed and, if it is changed, what it was.
pub fn of_cell<'a>(shown: Shown<'a>, position: usize, column: usize) -> Option<(Color32, Option<&'a str>)> {
    let change = change_at(shown, position)?;
    let key = shown.grid.declared(column).map_or("", |column| &column.name);
    let was = change.old.and(change.values.iter().find(|value| value.key == key)).map(|value| value.old.as_str());
    (change.old.is_none() || was.is_some()).then(|| (color_of(change.sign()), was))
}

/// Underlines the heading of a column that is new or changed.
pub fn column(ui: &Ui, Shown { workspace, grid, .. }: Shown<'_>, heading: &Response, column: usize) {
    let mut changes = workspace.changes_in(grid.path).into_iter().flat_map(|diff| &diff.columns);
    if let Some(change) = changes.find(|change| change.new.is_some_and(|new| new + 1 == column)) {
        ui.painter().rect_filled(heading.rect.with_min_y(heading.rect.bottom() - 2.0), 0.0, color_of(change.sign()));
        heading.clone().on_hover_text(told(change));
    }
}

/// The rows that were above the one at a position, and are gone.
fn deleted_above<'a>(Shown { workspace, grid, .. }: Shown<'a>, position: usize) -> &'a [Change] {
    let row = grid.row_at(position).unwrap_or(grid.table().row_count());
    workspace.changes_in(grid.path).map_or(&[], |diff: &Diff| diff.deleted_above(row))
}

/// Draws a line along the top of a cell where rows have gone.
pub fn gap(ui: &Ui, shown: Shown<'_>, cell: &Response, position: usize) {
    if !deleted_above(shown, position).is_empty() {
        ui.painter().rect_filled(cell.rect.with_max_y(cell.rect.top() + 1.0), 0.0, colors::ERROR);
    }
}

/// Tells, under the pointer, what has become of a row and of those that were above it.
pub fn explain_row(shown: Shown<'_>, number: &Response, position: usize) {
    const MOST_TOLD: usize = 12;
    let changes = deleted_above(shown, position).iter().take(MOST_TOLD).chain(change_at(shown, position));
    if number.hovered() && changes.clone().next().is_some() {
        number.clone().on_hover_text(changes.map(told).collect::<Vec<_>>().join("\n"));
    }
}

fn told(change: &Change) -> String {
    format!("{} {}  {}", change.sign(), change.title(), change.details())
}
