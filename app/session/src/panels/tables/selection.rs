//! The selected cells.

use std::ops::Range;

use super::has_grid;
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

/// A position and a column.
pub type Place = (usize, usize);

/// A block of cells, and perhaps the same columns in other rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// The cell that typing goes to.
    pub active: Place,
    /// The corner of the block that stays as it is extended.
    pub anchor: Place,
    /// The opposite corner.
    pub far: Place,
    /// Whether it takes in every column.
    pub whole_rows: bool,
    /// Whether it takes in every row.
    pub whole_columns: bool,
    /// Positions outside the block, in order.
    pub(super) others: Vec<usize>,
    /// The column in which a run of Tabs began, and to which Enter returns.
    pub(super) tabbed_from: Option<usize>,
}

impl Selection {
    /// One cell.
    pub fn at(place: Place) -> Self {
        Self { active: place, anchor: place, far: place, ..Self::default() }
    }

    /// Some columns of some rows, with the first of each active.
    pub(super) fn covering(mut positions: Vec<usize>, columns: Range<usize>) -> Option<Self> {
        positions.sort_unstable();
        positions.dedup();
        let run = positions.chunk_by(|one, next| one + 1 == *next).next()?;
        let far = (run[run.len() - 1], columns.end - 1);
        Some(Self { far, others: positions[run.len()..].to_vec(), ..Self::at((run[0], columns.start)) })
    }

    /// Whole rows, with the active cell in a column of the first.
    pub(super) fn of_rows(positions: Vec<usize>, column: usize) -> Option<Self> {
        Some(Self { whole_rows: true, ..Self::covering(positions, column..column + 1)? })
    }

    /// Whether it is a single cell.
    pub fn is_one_cell(&self) -> bool {
        self.anchor == self.far && !self.whole_rows && !self.whole_columns && self.others.is_empty()
    }

    /// Whether it takes in any of a row, in a grid of so many.
    pub fn has_position(&self, position: usize, rows: usize) -> bool {
        self.block(rows).contains(&position) || self.others.binary_search(&position).is_ok()
    }

    pub(super) fn block(&self, rows: usize) -> Range<usize> {
        if self.whole_columns { 0..rows } else { between(self.anchor.0, self.far.0) }
    }

    pub(super) fn columns(&self, count: usize) -> Range<usize> {
        if self.whole_rows { 0..count } else { between(self.anchor.1, self.far.1) }
    }

    pub(super) fn positions(&self, rows: usize) -> impl Iterator<Item = usize> + use<'_> {
        let block = self.block(rows);
        let [start, end] = [block.start, block.end].map(|edge| self.others.partition_point(|other| *other < edge));
        let (above, below) = (self.others[..start].iter().copied(), self.others[end..].iter().copied());
        above.chain(block).chain(below).filter(move |position| *position < rows)
    }

    /// Every position that it is made of, to follow the rows through an edit by.
    pub(super) fn marks(&self) -> impl Iterator<Item = usize> {
        [self.active.0, self.anchor.0, self.far.0].into_iter().chain(self.others.iter().copied())
    }

    /// With other [`Self::marks`], in a grid of so many columns.
    pub(super) fn with_marks(&self, mut marks: impl Iterator<Item = usize>, columns: usize) -> Self {
        let [active, anchor, far] = [self.active, self.anchor, self.far]
            .map(|(_, column)| (marks.next().unwrap_or(0), column.min(columns - 1)));
        let mut others: Vec<_> = marks.collect();
        others.sort_unstable();
        others.dedup();
        Self { active, anchor, far, others, ..*self }
    }
}

fn between(one: usize, other: usize) -> Range<usize> {
    one.min(other)..one.max(other) + 1
}

impl Workspace {
    /// Selects at the user's wish, which the Chart panel follows.
    pub(super) fn select_cells(&mut self, selection: Selection) {
        (self.tables.view.selection, self.tables.leads_chart) = (selection, true);
        self.tables.message.clear();
    }
}

fn select(workspace: &mut Workspace, call: &Call) -> Outcome {
    let grid = workspace.open_grid()?;
    let (now, mode) = (grid.selection(), call.text("mode"));
    let corner = |row, column, (position, own): Place| -> Result<Place, String> {
        Ok((grid.position_in(call, row)?.unwrap_or(position), grid.column_in(call, column)?.unwrap_or(own)))
    };
    let place = corner("row", "column", if mode == "extend" { now.far } else { now.active })?;
    let (whole_rows, whole_columns) = match call.text("whole").as_str() {
        "" => (false, false),
        "rows" => (true, false),
        "columns" => (false, true),
        other => return Err(format!("whole is rows or columns, not \"{other}\"")),
    };
    let block =
        Selection { far: corner("to_row", "to_column", place)?, whole_rows, whole_columns, ..Selection::at(place) };
    let selection = match mode.as_str() {
        "" => block,
        "extend" => Selection { far: place, whole_rows, whole_columns, ..now.clone() },
        "toggle" => {
            let others = grid.selected_positions().filter(|position| *position != place.0);
            let added = (!now.has_position(place.0, grid.size().0)).then_some(place.0);
            Selection::of_rows(others.chain(added).collect(), place.1).unwrap_or(block)
        }
        other => return Err(format!("there is no mode \"{other}\"; choose from extend, toggle")),
    };
    workspace.select_cells(selection);
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Selects a cell or a block, by positions from 1 or by names, or its whole rows or columns.";
    let parameters = &["row", "column", "to_row", "to_column", "whole", "mode"];
    commands.add(Command::new("Tables.Select", doc, select).taking(parameters).when(has_grid));
    let widening = |id, doc, (rows, columns): (bool, bool)| {
        let widen = move |workspace: &mut Workspace, _: &Call| {
            let now = workspace.tables.view.selection.clone();
            let (whole_rows, whole_columns) = (now.whole_rows || rows, now.whole_columns || columns);
            workspace.select_cells(Selection { whole_rows, whole_columns, ..now });
            Ok(())
        };
        Command::new(id, doc, widen).when(has_grid)
    };
    commands
        .add(widening("Tables.SelectAll", "Selects every cell that is shown.", (true, true)).panel_keys(&["Ctrl+A"]));
    commands.add(
        widening("Tables.SelectRows", "Selects all of the selected rows.", (true, false)).panel_keys(&["Shift+Space"]),
    );
    commands.add(
        widening("Tables.SelectColumns", "Selects all of the selected columns.", (false, true))
            .panel_keys(&["Ctrl+Space"]),
    );
}
