//! A chart table's rows as notes.

use std::collections::{HashMap, HashSet};

use beatwright_plugin::Value;
use beatwright_plugin::time::Fraction;

/// A chart's columns, with one value a row. A cell that has been reported as bad already is NaN.
#[derive(Clone, Debug, Default)]
pub struct ChartColumns {
    /// When each note is to be hit.
    pub beat: Vec<Value>,
    /// Its lane, from 1.
    pub lane: Vec<Value>,
    /// How many beats it is held. The column may be missing.
    pub hold: Vec<Value>,
    /// The difficulties that it is in, separated by commas. The column may be missing.
    pub difficulty: Vec<Value>,
}

impl ChartColumns {
    /// Fetches each column by its name. The error is the name of one that a chart must have and this table lacks.
    pub fn fetch(mut column: impl FnMut(&str) -> Option<Vec<Value>>) -> Result<Self, &'static str> {
        Ok(Self {
            beat: column("Beat").ok_or("Beat")?,
            lane: column("Lane").ok_or("Lane")?,
            hold: column("Hold").unwrap_or_default(),
            difficulty: column("Difficulty").unwrap_or_default(),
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
    difficulties: String,
}

impl Note {
    /// The difficulties that it names. With none it is in every one.
    pub fn difficulties(&self) -> impl Iterator<Item = &str> {
        self.difficulties.split([',', ';']).map(str::trim).filter(|name| !name.is_empty())
    }

    /// Whether it is played at a difficulty, whose letter case does not matter.
    pub fn is_in(&self, difficulty: &str) -> bool {
        self.difficulties().next().is_none() || self.difficulties().any(|name| same_name(name, difficulty))
    }
}

fn same_name(first: &str, second: &str) -> bool {
    first.chars().flat_map(char::to_lowercase).eq(second.chars().flat_map(char::to_lowercase))
}

/// Why a row is no note.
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
}

impl Chart {
    /// Reads the rows.
    pub fn read(columns: &ChartColumns) -> Self {
        let mut chart = Self::default();
        for row in 0..columns.beat.len() {
            let cells = [&columns.beat, &columns.lane, &columns.hold, &columns.difficulty];
            let cells = cells.map(|column| column.get(row).unwrap_or(&Value::Empty));
            let is_bad = |cell: &&Value| cell.number().is_some_and(f64::is_nan);
            if !cells.iter().any(is_bad) && !cells.iter().all(|cell| **cell == Value::Empty) {
                match read_note(row, cells) {
                    Ok(note) => chart.notes.push(note),
                    Err(cause) => chart.faults.push(Fault { row, cause }),
                }
            }
        }
        chart.notes.sort_by_key(|note| (note.beat, note.lane));
        chart
    }

    /// The difficulties that its rows name, each once, in the order of the rows.
    pub fn difficulties(&self) -> Vec<&str> {
        let mut first_of_each: HashMap<&str, &Note> = HashMap::new();
        for note in &self.notes {
            let first = first_of_each.entry(&note.difficulties).or_insert(note);
            *first = std::cmp::min_by_key(*first, note, |note| note.row);
        }
        let mut firsts: Vec<_> = first_of_each.into_values().collect();
        firsts.sort_by_key(|note| note.row);
        let mut seen = HashSet::new();
        firsts.into_iter().flat_map(Note::difficulties).filter(|name| seen.insert(name.to_lowercase())).collect()
    }

    /// The notes that lie on another of their lane, at any difficulty.
    pub fn doubles(&self) -> Vec<Fault> {
        let mut doubles = Vec::new();
        let stacks = self.notes.chunk_by(|first, second| (first.beat, first.lane) == (second.beat, second.lane));
        for stack in stacks.filter(|stack| stack.len() > 1) {
            let (mut taken, mut all_taken) = (HashSet::new(), false);
            for note in stack {
                let names: HashSet<_> = note.difficulties().map(str::to_lowercase).collect();
                if all_taken || if names.is_empty() { !taken.is_empty() } else { !names.is_disjoint(&taken) } {
                    let cause =
                        format!("lane {} has another note on beat {}; they are played as one", note.lane, note.beat);
                    doubles.push(Fault { row: note.row, cause });
                }
                all_taken |= names.is_empty();
                taken.extend(names);
            }
        }
        doubles
    }

    /// A difficulty as the chart spells it, if it names it at all.
    pub fn spelling_of(&self, difficulty: &str) -> Option<&str> {
        self.difficulties().into_iter().find(|name| same_name(name, difficulty))
    }
}

fn read_note(row: usize, [beat, lane, hold, difficulty]: [&Value; 4]) -> Result<Note, String> {
    let number = |name: &str, cell: &Value| match cell {
        Value::Empty => Err(format!("it has no {name}")),
        _ => cell.to_fraction().map_err(|error| format!("{name}: {error}")),
    };
    let (beat, lane) = (number("Beat", beat)?, number("Lane", lane)?);
    let lane = lane.to_integer().ok_or_else(|| format!("Lane is {lane}, which is not a whole number"))?;
    let end = match if *hold == Value::Empty { Fraction::ZERO } else { number("Hold", hold)? } {
        Fraction::ZERO => None,
        hold if hold < Fraction::ZERO => return Err(format!("Hold is {hold}, and a note cannot end before it starts")),
        hold => {
            let rounded = || Fraction::from_f64(beat.to_f64() + hold.to_f64());
            Some(beat.checked_add(hold).or_else(rounded).ok_or("its hold ends too late to count")?)
        }
    };
    Ok(Note { row, beat, end, lane, difficulties: difficulty.to_string() })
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
        Chart::read(&ChartColumns { beat, lane, hold, difficulty })
    }

    #[test]
    fn notes_are_sorted_and_belong_to_the_difficulties_that_they_name() {
        let chart = chart(&[["2", "1", "0", "hard, Normal"], ["1 1/3", "2", "2/3", ""], ["1 1/3", "1", "", "Hard"]]);
        let rows_in = |difficulty| {
            chart.notes.iter().filter(|note| note.is_in(difficulty)).map(|note| note.row).collect::<Vec<_>>()
        };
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
