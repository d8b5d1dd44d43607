//! Moving through the grid by keys.

use beatwright_plugin::Value;

use super::{Grid, Place, Selection, has_grid};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

const WAYS: &str = "up, down, left, right, row start, row end, start, end, tab, back tab, enter, back enter";

impl Grid<'_> {
    /// The selection after going one way: `by` so many cells or, with none, to the edge of the filled ones.
    pub(super) fn travelled(&self, way: &str, by: Option<usize>, extends: bool) -> Result<Selection, String> {
        let (now, (rows, columns)) = (self.selection(), self.size());
        let from = if extends { now.far } else { now.active };
        // Only a plain step reaches the empty row under the last.
        let last = (if extends || by != Some(1) { rows.saturating_sub(1) } else { rows }, columns - 1);
        let step = |down: isize, right: isize| match by {
            Some(by) => {
                let along = |at: usize, way: isize, last: usize| match way {
                    0 => at,
                    ..0 => at.saturating_sub(by),
                    _ => at.saturating_add(by).min(last.max(at)),
                };
                (along(from.0, down, last.0), along(from.1, right, last.1))
            }
            None => self.edge(from, (down, right)),
        };
        let to = match way {
            "up" => step(-1, 0),
            "down" => step(1, 0),
            "left" => step(0, -1),
            "right" => step(0, 1),
            "row start" => (from.0, 0),
            "row end" => (from.0, last.1),
            "start" => (0, 0),
            "end" => (rows.saturating_sub(1), last.1),
            "tab" | "back tab" | "enter" | "back enter" => {
                return Ok(self.next(way.ends_with("tab"), way.starts_with("back")));
            }
            other => return Err(format!("there is no way \"{other}\"; choose from {WAYS}")),
        };
        Ok(if extends { Selection { far: to, ..now.clone() } } else { Selection::at(to) })
    }

    /// The last filled cell of this run or, from its end, the first of the next.
    fn edge(&self, from: Place, (down, right): (isize, isize)) -> Place {
        let (rows, columns) = self.size();
        let next = |&(position, column): &Place| {
            let next = (position.checked_add_signed(down)?, column.checked_add_signed(right)?);
            (next.0 < rows.max(from.0 + usize::from(down == 0)) && next.1 < columns).then_some(next)
        };
        let is_filled = |&(position, column): &Place| {
            self.row_at(position)
                .is_some_and(|row| column == 0 || self.sheet.value(row, column - 1) != Ok(&Value::Empty))
        };
        let ahead = std::iter::successors(next(&from), next);
        let end = match is_filled(&from) && next(&from).as_ref().is_some_and(is_filled) {
            true => ahead.take_while(is_filled).last(),
            false => ahead.clone().find(is_filled).or_else(|| ahead.last()),
        };
        end.unwrap_or(from)
    }

    /// Where Tab or Enter goes. Within a block they go round its cells.
    fn next(&self, is_across: bool, is_back: bool) -> Selection {
        let (now, (rows, columns)) = (self.selection(), self.size());
        let (position, column) = now.active;
        let (block, span) = (now.block(rows), self.selected_columns());
        if !now.is_one_cell() && block.contains(&position) && span.contains(&column) {
            let (outer, inner, at) =
                if is_across { (block, span, (position, column)) } else { (span, block, (column, position)) };
            let (count, index) = (outer.len() * inner.len(), (at.0 - outer.start) * inner.len() + at.1 - inner.start);
            let index = (index + if is_back { count - 1 } else { 1 }) % count;
            let at = (outer.start + index / inner.len(), inner.start + index % inner.len());
            return Selection { active: if is_across { at } else { (at.1, at.0) }, ..now.clone() };
        }
        let tabbed_from = now.tabbed_from.or(Some(column));
        match (is_across, is_back) {
            (true, false) => Selection { tabbed_from, ..Selection::at((position, (column + 1).min(columns - 1))) },
            (true, true) => {
                Selection { tabbed_from: now.tabbed_from, ..Selection::at((position, column.saturating_sub(1))) }
            }
            (false, false) => {
                Selection::at(((position + 1).min(rows), now.tabbed_from.unwrap_or(column).min(columns - 1)))
            }
            (false, true) => Selection::at((position.saturating_sub(1), column)),
        }
    }
}

fn travel(workspace: &mut Workspace, call: &Call) -> Outcome {
    let by = match call.get("by") {
        Value::Empty => Some(1),
        given if given.text() == Some("edge") => None,
        given => Some(usize::try_from(call.integer("by")?).map_err(|_| format!("{given} is no count of cells"))?),
    };
    let selection = workspace.open_grid()?.travelled(&call.text("way"), by, call.truth("extend")? == Some(true))?;
    workspace.select_cells(selection);
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = format!("Moves or extends the selection, by so many cells or to the edge. The ways are {WAYS}.");
    commands.add(Command::new("Tables.Move", &doc, travel).taking(&["way", "by", "extend"]).when(has_grid));
}
