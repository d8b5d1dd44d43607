//! Find and replace, in the rows that are shown.

use beatwright_chart::counted;
use beatwright_plugin::Value;

use super::writing::Writing;
use super::{CellView, Grid, Place, Selection, has_grid};
use crate::command::Outcome;
use crate::panels::PanelKind;
use crate::{Call, Command, Commands, Request, Workspace};

/// What is looked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Search {
    /// The text.
    pub text: String,
    /// Whether letter case counts.
    pub match_case: bool,
    /// Whether it has to be all that a cell holds.
    pub whole_cell: bool,
    /// Goes up each time that the user asks for the find bar.
    pub openings: usize,
}

impl Search {
    /// Whether it is in what a cell shows or in what was typed there.
    pub fn is_in(&self, cell: &CellView<'_>) -> bool {
        self.first_in(&cell.text).or_else(|| self.first_in(&cell.source)).is_some()
    }

    /// Where it starts and ends.
    fn first_in(&self, text: &str) -> Option<(usize, usize)> {
        let is_same =
            |one: char, other: char| one == other || !self.match_case && one.to_lowercase().eq(other.to_lowercase());
        let from = |start: usize| {
            let mut rest = text[start..].chars();
            let is_there = self.text.chars().all(|wanted| rest.next().is_some_and(|found| is_same(found, wanted)));
            (is_there && (!self.whole_cell || rest.as_str().is_empty()))
                .then(|| (start, text.len() - rest.as_str().len()))
        };
        let starts = text.char_indices().map(|(start, _)| start).take(if self.whole_cell { 1 } else { usize::MAX });
        starts.filter(|_| !self.text.is_empty()).find_map(from)
    }

    /// `None` if it is not there.
    fn replaced(&self, text: &str, new: &str) -> Option<String> {
        let (mut result, mut rest) = (String::new(), text);
        while let Some((start, end)) = self.first_in(rest) {
            result.extend([&rest[..start], new]);
            rest = &rest[end..];
        }
        (rest.len() < text.len()).then(|| result + rest)
    }

    /// The next cell that has it, going round at the end, and starting `skipped` cells from the active one.
    fn next(&self, grid: &Grid<'_>, is_back: bool, skipped: usize) -> Option<Place> {
        let ((rows, columns), (position, column)) = (grid.size(), grid.selection().active);
        let (count, start) = (rows * columns, position * columns + column);
        let indices =
            (skipped..skipped + count).map(|step| if is_back { start + count - step } else { start + step } % count);
        let mut places = indices.map(|index| (index / columns, index % columns));
        places.find(|&(position, column)| grid.cell(position, column).is_some_and(|cell| self.is_in(&cell)))
    }
}

impl Workspace {
    /// The search as it is after what a call says of it.
    fn search_in(&mut self, call: &Call) -> Result<Search, String> {
        let mut search = self.tables.search.clone().unwrap_or_default();
        if *call.get("text") != Value::Empty {
            search.text = call.text("text");
        }
        search.match_case = call.truth("match_case")?.unwrap_or(search.match_case);
        search.whole_cell = call.truth("whole_cell")?.unwrap_or(search.whole_cell);
        Ok(self.tables.search.insert(search).clone())
    }

    fn go_to_match(&mut self, search: &Search, is_back: bool, skipped: usize) -> Outcome {
        match search.next(&self.open_grid()?, is_back, skipped) {
            Some(place) => self.select_cells(Selection::at(place)),
            None => self.tables.message = format!("No cell has \"{}\"", search.text),
        }
        Ok(())
    }
}

fn find(workspace: &mut Workspace, call: &Call) -> Outcome {
    let search = workspace.search_in(call)?;
    let (is_back, skipped) = match call.text("go").as_str() {
        "" if call.names().next().is_none() => {
            workspace.tables.search = Some(Search { openings: search.openings + 1, ..search });
            workspace.requests.push(Request::Show(PanelKind::Tables));
            return Ok(());
        }
        "" | "next" => (false, 1),
        "previous" => (true, 1),
        "nowhere" => return Ok(()),
        other => return Err(format!("go is next, previous or nowhere, not \"{other}\"")),
    };
    workspace.go_to_match(&search, is_back, skipped)
}

/// It changes what was typed, so a value that a formula gives is left alone.
fn replace(workspace: &mut Workspace, call: &Call, is_all: bool) -> Outcome {
    let (search, grid) = (workspace.search_in(call)?, workspace.open_grid()?);
    let (rows, columns) = grid.size();
    let places: Vec<_> = match (is_all, grid.selection().is_one_cell()) {
        (false, _) => vec![grid.selection().active],
        (true, false) => grid.selected_places().collect(),
        (true, true) => (0..rows).flat_map(|position| (0..columns).map(move |column| (position, column))).collect(),
    };
    let (mut writing, mut count, new) = (Writing::default(), 0, call.text("with"));
    for (position, column) in places {
        let Some(row) = grid.row_at(position) else { continue };
        let Some(typed) = search.replaced(&grid.source(row, column), &new) else { continue };
        if column == 0 {
            grid.table()
                .rename_row(row, &typed)
                .map_err(|error| format!("{}: {error}", grid.table().row_label(row)))?;
        }
        writing.put(&grid, (position, column), typed);
        count += 1;
    }
    let place = if is_all && !grid.selection().is_one_cell() { " of the selection" } else { "" };
    workspace.write_cells(&format!("Replace \"{}\"", search.text), writing)?;
    if is_all {
        workspace.tables.message = format!("Replaced in {}{place}", counted(count, "cell"));
        return Ok(());
    }
    workspace.go_to_match(&search, false, 1)
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Selects the next or the previous cell that has some text. With no arguments, it opens the find bar.";
    let finding = Command::new("Tables.Find", doc, find).taking(&["text", "match_case", "whole_cell", "go"]);
    commands.add(
        finding.when(has_grid).in_menu("Data/Find and replace…").panel_keys(&["Ctrl+F", "Ctrl+H"]).starting_group(),
    );
    let parameters = &["text", "with", "match_case", "whole_cell"];
    let doc = "Replaces text in the active cell, and selects the next that has it.";
    let one = Command::new("Tables.Replace", doc, |workspace, call| replace(workspace, call, false));
    commands.add(one.taking(parameters).when(has_grid));
    let doc = "Replaces text in the selected cells or, with one selected, in all that are shown.";
    let all = Command::new("Tables.ReplaceAll", doc, |workspace, call| replace(workspace, call, true));
    commands.add(all.taking(parameters).when(has_grid));
}
