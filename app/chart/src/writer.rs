//! Writes a planned edit into a chart's rows and columns.

use std::collections::HashSet;

use beatwright_table::{Batch, Column, ColumnKind, EditError, Splice, Table};
use beatwright_time::Fraction;

use crate::edit::{Arrival, Origin, Plan};
use crate::note::folded;
use crate::placement::Place;
use crate::{ChartNote, ChartView, Placed};

/// What a chart that has no difficulties yet is taken to be played at, unless its view has been told.
const USUAL_DIFFICULTIES: [&str; 3] = ["Easy", "Normal", "Hard"];

type Cells = Vec<(usize, String)>;

pub(crate) struct Writer<'v> {
    view: &'v ChartView,
    table: &'v Table,
    /// As the chart spells it.
    difficulty: &'v str,
    batch: Batch<'v>,
    /// The number in the last name that was given out.
    last_number: Option<u128>,
}

impl<'v> Writer<'v> {
    pub fn new(view: &'v ChartView, difficulty: &'v str) -> Result<Self, String> {
        if difficulty.contains([',', ';']) {
            return Err(format!("\"{difficulty}\" names several difficulties; edit one at a time"));
        }
        let difficulty = view.difficulty(difficulty).0.map_or(difficulty.trim(), |index| &view.difficulties()[index]);
        let difficulty = if view.columns.difficulty.is_empty() { "" } else { difficulty };
        let table = view.sheet().table();
        Ok(Self { view, table, difficulty, batch: table.batch(), last_number: None })
    }

    pub fn difficulty(&self) -> &'v str {
        self.difficulty
    }

    /// Those that play a row that names none.
    fn every_difficulty(&self) -> Vec<&'v str> {
        let (mut seen, names) = (HashSet::new(), self.view.difficulties().iter().chain(&self.view.played_at));
        let names: Vec<_> = names.map(String::as_str).filter(|name| seen.insert(folded(name))).collect();
        if names.is_empty() { USUAL_DIFFICULTIES.to_vec() } else { names }
    }

    /// The difficulties for which a row has to stay as it is.
    pub fn others(&self, note: &ChartNote) -> Vec<&'v str> {
        let names = self.view.difficulties();
        let mut others = match &self.view.difficulties.lists[note.list][..] {
            _ if self.difficulty.is_empty() => Vec::new(),
            [] => self.every_difficulty(),
            list => list.iter().map(|index| names[*index].as_str()).collect(),
        };
        others.retain(|name| *name != self.difficulty && folded(name) != folded(self.difficulty));
        others
    }

    pub fn write(mut self, plan: &Plan, places: &[Place<'v>]) -> Result<Splice, EditError> {
        for note in plan.leaving.iter().filter_map(|row| self.view.note(*row)) {
            match &self.others(note)[..] {
                [] => self.batch.remove(note.row)?,
                others => {
                    let cell = self.difficulty_cell(others)?;
                    self.batch.set(note.row, &[cell])?;
                }
            }
        }
        for (arrival, place) in plan.arrivals.iter().zip(places) {
            let mut cells = self.cells(arrival)?;
            if let Origin::Own(note) | Origin::Shared(note) = arrival.origin {
                for (name, typed) in plan.cells.get(&note.row).into_iter().flatten() {
                    cells.push(self.other_cell(name, typed)?);
                }
            }
            if let Origin::Own(note) = arrival.origin {
                self.batch.set(note.row, &cells)?;
            }
            let Some(anchor) = place.anchor else { continue };
            if let Some(heading) = &place.heading {
                self.batch.comment(anchor, heading)?;
            }
            match arrival.origin {
                Origin::Own(note) => self.batch.move_to(anchor, note.row)?,
                Origin::Shared(note) => {
                    let name = self.next_name();
                    self.batch.copy_to(anchor, note.row, &name, &cells)?;
                }
                Origin::New(_) => {
                    let name = self.next_name();
                    self.batch.insert(anchor, &name, &cells)?;
                }
            }
        }
        self.batch.finish()
    }

    /// The cells in which an arrival differs from the row that it comes from.
    fn cells(&mut self, arrival: &Arrival) -> Result<Cells, EditError> {
        let Placed { beat, lane, length } = arrival.placed;
        let [beat_column, lane_column, length_column, _] = self.view.columns.declared(&[]);
        let old = match arrival.origin {
            Origin::New(_) => None,
            Origin::Own(note) | Origin::Shared(note) => Some(note),
        };
        // A formula could give something else once the note has moved, so what it gave is written in its place.
        let table = self.table;
        let is_worked_out = |name: &str| {
            table.column(name).is_some_and(|column| match old {
                Some(old) => table.is_formula(old.row, column),
                None => table.columns()[column].formula.is_some(),
            })
        };
        let mut cells = Vec::new();
        if old.is_none_or(|old| old.placed.beat != beat) {
            cells.push((self.batch.column_or_add(beat_column)?, beat.to_string()));
        }
        let columns = &self.view.columns;
        if old.is_none_or(|old| old.placed.lane != lane) && !columns.lane.is_empty() {
            cells.push(self.choice_cell(lane_column, &[&columns.lane_text(lane)])?);
        }
        if let Some((_, name)) = columns.kind_cell(arrival.kind) {
            cells.push(self.choice_cell(columns.declared_kind(), &[&name])?);
        }
        if old.map_or(Fraction::ZERO, |old| old.placed.length) != length || is_worked_out(&length_column.name) {
            let column = self.batch.column_or_add(length_column)?;
            let can_be_empty = length == Fraction::ZERO && self.batch.columns()[column].formula.is_none();
            cells.push((column, if can_be_empty { String::new() } else { length.to_string() }));
        }
        let keeps_difficulty =
            matches!(arrival.origin, Origin::Own(_)) && !is_worked_out(&self.view.columns.difficulty);
        if !self.difficulty.is_empty() && !keeps_difficulty {
            cells.push(self.difficulty_cell(&[self.difficulty])?);
        }
        if let Origin::New(extra) = arrival.origin {
            let own: Vec<_> = columns.names().into_iter().chain([columns.kind.as_str()]).collect();
            for (name, typed) in extra.iter().filter(|(_, typed)| !typed.is_empty()) {
                if !own.iter().any(|own| folded(own) == folded(name)) {
                    cells.push(self.other_cell(name, typed)?);
                }
            }
        }
        Ok(cells)
    }

    fn other_cell(&mut self, column: &str, typed: &str) -> Result<(usize, String), EditError> {
        Ok((self.batch.column_or_add(Column::new(column, ColumnKind::Text))?, typed.into()))
    }

    fn difficulty_cell(&mut self, names: &[&str]) -> Result<(usize, String), EditError> {
        let is_missing = self.table.column(&self.view.columns.difficulty).is_none();
        let [.., column] = self.view.columns.declared(&if is_missing { self.every_difficulty() } else { Vec::new() });
        self.choice_cell(column, names)
    }

    /// A cell that holds these names, in a column that is added as declared if the table lacks it.
    fn choice_cell(&mut self, declared: Column, names: &[&str]) -> Result<(usize, String), EditError> {
        let column = self.batch.column_or_add(declared)?;
        self.batch.allow_choices(column, names);
        let typed = names.join(", ");
        Ok((column, if typed.starts_with('=') { format!("'{typed}") } else { typed }))
    }

    /// Counts on from the highest number that is or was in use. A merge would take a note with a deleted one's name for
    /// that note, moved.
    fn next_name(&mut self) -> String {
        let (table, stem) =
            (self.table, if self.difficulty.is_empty() { &self.view.columns.row_name } else { self.difficulty });
        let number_in = |name: &str| {
            let (start, number) = name.split_at_checked(stem.len())?;
            start.eq_ignore_ascii_case(stem).then(|| number.strip_prefix(' ')?.parse::<u64>().ok())?
        };
        let highest = || (0..table.row_count()).filter_map(|row| number_in(table.row_name(row))).max();
        let number =
            self.last_number.unwrap_or_else(|| highest().max(self.view.retired_number(stem)).unwrap_or(0).into()) + 1;
        self.last_number = Some(number);
        format!("{stem} {number}")
    }
}
