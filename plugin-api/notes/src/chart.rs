//! A chart table's rows as notes.

use std::collections::HashMap;
use std::sync::Arc;

use beatwright_plugin::time::Fraction;
use beatwright_plugin::{AsCell, Cell, NoteKind, Value};

use crate::difficulties::{Membership, Roster, same_name};

/// A chart's columns, with one value a row. A cell that has been reported as bad already is NaN.
#[derive(Clone, Debug, Default)]
pub struct ChartColumns<C = Value> {
    /// When each note is to be hit.
    pub beat: Vec<C>,
    /// Its lane, from 1.
    pub lane: Vec<C>,
    /// How many beats it is held. The column may be missing.
    pub hold: Vec<C>,
    /// The difficulties that it is in, separated by commas. The column may be missing.
    pub difficulty: Vec<C>,
    /// Its kind, in a genre that has several. The column may be missing.
    pub kind: Vec<C>,
}

impl<C> ChartColumns<C> {
    /// Fetches each column by its name. The error is the name of one that a chart must have and this table lacks.
    pub fn fetch(mut column: impl FnMut(&str) -> Option<Vec<C>>) -> Result<Self, &'static str> {
        Ok(Self {
            beat: column("Beat").ok_or("Beat")?,
            lane: column("Lane").ok_or("Lane")?,
            hold: column("Hold").unwrap_or_default(),
            difficulty: column("Difficulty").unwrap_or_default(),
            kind: column("Kind").unwrap_or_default(),
        })
    }
}

/// One row of a chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// Its row, from 0.
    pub row: usize,
    /// When it is to be hit.
    pub beat: Fraction,
    /// The beat on which a hold ends.
    pub end: Option<Fraction>,
    /// Its lane, as the table has it: from 1, and not yet known to exist.
    pub lane: i64,
    pub(crate) membership: Arc<Membership>,
    /// Which of the chart's kind cells it has.
    kind_cell: usize,
}

impl Note {
    /// The difficulties that it names. With none it is in every one.
    pub fn difficulties(&self) -> impl Iterator<Item = &str> {
        self.membership.names.iter().map(String::as_str)
    }

    /// Whether it is played at a difficulty, whose letter case does not matter.
    pub fn is_in(&self, difficulty: &str) -> bool {
        self.membership.includes(difficulty)
    }

    /// The end of its hold, or else its beat.
    pub fn last_beat(&self) -> Fraction {
        self.end.unwrap_or(self.beat)
    }

    /// Its lane from 0, if it is one of so many.
    pub fn lane_among(&self, lane_count: usize) -> Option<usize> {
        usize::try_from(self.lane.saturating_sub(1)).ok().filter(|lane| *lane < lane_count)
    }
}

/// What is wrong with a row.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// The row, from 0.
    pub row: usize,
    /// The cause.
    pub cause: String,
}

/// Every difficulty of a chart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    /// By beat, then lane.
    pub notes: Vec<Note>,
    /// The rows that were left out, apart from empty ones and those with a cell that was reported already.
    pub faults: Vec<Fault>,
    /// Each difficulty, with the first row that names it.
    pub(crate) named: Vec<(String, usize)>,
    memberships: Vec<Arc<Membership>>,
    /// Each text of the Kind column once, after the empty one.
    kind_cells: Vec<String>,
}

impl Chart {
    /// Reads the rows.
    pub fn read<C: AsCell>(columns: &ChartColumns<C>) -> Self {
        let (mut notes, mut faults) = (Vec::with_capacity(columns.beat.len()), Vec::new());
        let mut roster = Roster::default();
        let (mut kind_cells, mut numbers) = (vec![String::new()], HashMap::new());
        let mut number_of = |text: &str| match numbers.get(text) {
            Some(number) => *number,
            None => {
                kind_cells.push(text.into());
                *numbers.entry(text.to_owned()).or_insert(kind_cells.len() - 1)
            }
        };
        for row in 0..columns.beat.len() {
            let [beat, lane, hold] = [cell(&columns.beat, row), cell(&columns.lane, row), cell(&columns.hold, row)];
            let difficulty = cell(&columns.difficulty, row);
            let all = [&beat, &lane, &hold, &difficulty];
            let is_bad = |cell: &&Cell<'_>| matches!(cell, Cell::Number(number) if number.is_nan());
            if all.iter().any(is_bad) || all.iter().all(|cell| matches!(cell, Cell::Empty)) {
                continue;
            }
            match read_place(&beat, &lane, &hold) {
                Ok((beat, lane, end)) => {
                    let kind_cell = match cell(&columns.kind, row) {
                        Cell::Empty => 0,
                        Cell::Text(text) => number_of(text),
                        other => number_of(&Value::from(other).to_string()),
                    };
                    notes.push(Note {
                        row,
                        beat,
                        end,
                        lane,
                        membership: roster.membership(difficulty, row),
                        kind_cell,
                    });
                }
                Err(cause) => faults.push(Fault { row, cause }),
            }
        }
        // The stable sort only merges stretches that are in order already, as each difficulty's rows mostly are.
        notes.sort_by(|one, other| one.beat.cmp(&other.beat).then(one.lane.cmp(&other.lane)));
        Self { notes, faults, named: roster.names, memberships: roster.memberships, kind_cells }
    }

    /// The place among a genre's kinds of one of its notes, or why it can be none of them. Without kinds it is 0.
    pub fn kind_of(&self, note: &Note, kinds: &[NoteKind]) -> Result<usize, String> {
        if kinds.is_empty() {
            return Ok(0);
        }
        let kind = NoteKind::meant_by(kinds, &self.kind_cells[note.kind_cell], note.lane, note.end.is_some())?;
        kinds[kind].check(note.lane, note.end.is_some()).map(|()| kind)
    }

    /// The difficulties that its rows name, each once, in the order of the rows.
    pub fn difficulties(&self) -> Vec<&str> {
        self.named.iter().map(|(name, _)| name.as_str()).collect()
    }

    /// The notes that are played at a difficulty, whose letter case does not matter.
    pub fn notes_in(&self, difficulty: &str) -> impl Iterator<Item = &Note> + use<'_> {
        let included: Vec<_> = self.memberships.iter().map(|membership| membership.includes(difficulty)).collect();
        self.notes.iter().filter(move |note| included[note.membership.index])
    }

    /// A difficulty as the chart spells it, if it names it at all.
    pub fn spelling_of(&self, difficulty: &str) -> Option<&str> {
        self.difficulties().into_iter().find(|name| same_name(name, difficulty))
    }
}

fn cell<C: AsCell>(column: &[C], row: usize) -> Cell<'_> {
    column.get(row).map_or(Cell::Empty, C::as_cell)
}

#[inline]
fn number(name: &str, cell: &Cell<'_>) -> Result<Fraction, String> {
    if let Cell::Exact(fraction) = cell { Ok(*fraction) } else { converted_number(name, cell) }
}

#[cold]
fn converted_number(name: &str, cell: &Cell<'_>) -> Result<Fraction, String> {
    match cell {
        Cell::Empty => Err(format!("it has no {name}")),
        _ => Value::from(*cell).to_fraction().map_err(|error| format!("{name}: {error}")),
    }
}

/// A note's beat, its lane, and the end of its hold.
#[inline]
fn read_place(beat: &Cell<'_>, lane: &Cell<'_>, hold: &Cell<'_>) -> Result<(Fraction, i64, Option<Fraction>), String> {
    let (beat, lane) = (number("Beat", beat)?, number("Lane", lane)?);
    let lane = lane.to_integer().ok_or_else(|| format!("Lane is {lane}, which is not a whole number"))?;
    let end = match if matches!(hold, Cell::Empty) { Fraction::ZERO } else { number("Hold", hold)? } {
        Fraction::ZERO => None,
        hold if hold < Fraction::ZERO => return Err(format!("Hold is {hold}, and a note cannot end before it starts")),
        hold => {
            let rounded = || Fraction::from_f64(beat.to_f64() + hold.to_f64());
            Some(beat.checked_add(hold).or_else(rounded).ok_or("its hold ends too late to count")?)
        }
    };
    Ok((beat, lane, end))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chart(rows: &[[&str; 4]]) -> Chart {
        let cell = |text: &str| match text {
            "" => Value::Empty,
            "bad" => Value::Number(f64::NAN),
            text => text.into(),
        };
        let [beat, lane, hold, difficulty] =
            std::array::from_fn(|column| rows.iter().map(|row| cell(row[column])).collect());
        Chart::read(&ChartColumns { beat, lane, hold, difficulty, kind: Vec::new() })
    }

    #[test]
    fn notes_are_sorted_and_belong_to_the_difficulties_that_they_name() {
        let chart = chart(&[["2", "1", "0", "hard, Normal"], ["1 1/3", "2", "2/3", ""], ["1 1/3", "1", "", "Hard"]]);
        let rows_in = |difficulty| chart.notes_in(difficulty).map(|note| note.row).collect::<Vec<_>>();
        assert_eq!([rows_in("HARD"), rows_in("Normal"), rows_in("")], [vec![2, 1, 0], vec![1, 0], vec![1]]);
        assert_eq!(chart.notes.iter().map(|note| note.end).collect::<Vec<_>>(), [None, Some(2.into()), None]);
        assert_eq!(chart.difficulties(), ["hard", "Normal"]);
    }

    #[test]
    fn a_row_that_is_no_note_is_left_out_and_reported_once() {
        let rows =
            [["", "1", "", ""], ["1", "1.5", "", ""], ["1", "1", "-1", ""], ["1", "1", "bad", ""], ["", "", "", ""]];
        let chart = chart(&rows);
        assert_eq!(chart.notes, []);
        assert_eq!(chart.faults.iter().map(|fault| fault.row).collect::<Vec<_>>(), [0, 1, 2]);
        assert_eq!(chart.faults[0].cause, "it has no Beat");
    }
}
