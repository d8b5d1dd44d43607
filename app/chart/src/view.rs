//! A table's rows as notes, for drawing and finding them.

use std::collections::HashMap;
use std::sync::Arc;

use beatwright_notes::{Chart, ChartColumns};
use beatwright_plugin::Value;
use beatwright_table::{Sheet, Table};
use beatwright_time::Fraction;

use crate::difficulties::Difficulties;
use crate::{ChartNote, Columns, Difficulty, Placed, Slot};

/// How many notes are passed over at once when none of them reaches into a range.
const BLOCK: usize = 128;
const NO_NOTE: u32 = u32::MAX;

/// Every difficulty of a chart, as one revision of its table has it.
#[derive(Clone, Debug)]
pub struct ChartView {
    sheet: Arc<Sheet>,
    pub(crate) columns: Columns,
    pub(crate) difficulties: Difficulties,
    /// Those at which a game may play it, whether or not it names them.
    pub(crate) played_at: Vec<String>,
    notes: Vec<ChartNote>,
    /// For each row, its place in `notes`.
    places: Vec<u32>,
    /// For each block of `notes`, the last beat that one of them reaches.
    reaches: Vec<f64>,
    end: Fraction,
    locked: Option<String>,
    /// By folded stem, the highest number that a deleted row's name may have had.
    retired: HashMap<String, u64>,
}

impl ChartView {
    /// Reads the rows that the game would play as notes.
    pub fn read(sheet: &Arc<Sheet>, columns: &Columns) -> Self {
        let table = sheet.table();
        let found = columns.names().map(|name| table.column(name));
        let mut difficulties = Difficulties::default();
        for option in found[3].iter().flat_map(|column| &table.columns()[*column].options) {
            difficulties.list_of(option);
        }
        let mut notes = read_notes(sheet, columns, &mut difficulties);
        notes.sort_by_key(|note| note.placed.spot());
        for stack in notes.chunk_by_mut(|one, next| columns.stacks && one.placed.spot() == next.placed.spot()) {
            stack.iter_mut().zip(0..).for_each(|(note, depth)| note.depth = depth);
        }
        let mut places = vec![NO_NOTE; table.row_count()];
        for (place, note) in (0..).zip(&notes) {
            places[note.row] = place;
        }
        let ends: Vec<_> =
            notes.chunks(BLOCK).filter_map(|block| block.iter().map(|note| note.placed.end()).max()).collect();
        Self {
            sheet: Arc::clone(sheet),
            columns: columns.clone(),
            difficulties,
            played_at: Vec::new(),
            notes,
            places,
            reaches: ends.iter().map(|end| end.to_f64()).collect(),
            end: ends.into_iter().max().unwrap_or_default(),
            retired: HashMap::new(),
            locked: [&columns.beat, &columns.lane]
                .into_iter()
                .filter(|name| !name.is_empty())
                .find_map(|name| lock(table, name)),
        }
    }

    /// Says which difficulty a scene plays it at, and which its genre usually has. The latter count unless the chart
    /// declares its own. A row that names none is in these too, so it has to stay for them when it is split.
    pub fn set_played_at(&mut self, in_scene: &str, usual: &[String]) {
        let table = self.sheet.table();
        let column = table.column(&self.columns.difficulty);
        let declares = column.is_some_and(|column| !table.columns()[column].options.is_empty());
        let names = usual.iter().filter(|_| !declares).map(String::as_str).chain([in_scene.trim()]);
        self.played_at = names.filter(|name| !name.is_empty()).map(str::to_owned).collect();
    }

    /// Keeps new notes from getting the names of those that are gone since an earlier view of the same chart.
    pub fn retire_names_of(&mut self, earlier: &Self) {
        let (before, mut next) = (earlier.sheet.table(), 0);
        self.retired.clone_from(&earlier.retired);
        let kept = self
            .sheet
            .table()
            .kept_from(&Arc::downgrade(before.shared_text()))
            .map(|(rows, _)| rows)
            .collect::<Vec<_>>();
        for rows in kept.into_iter().chain(std::iter::once(before.row_count()..before.row_count())) {
            let names = (std::mem::replace(&mut next, rows.end)..rows.start).map(|row| before.row_name(row));
            for (stem, number) in names.filter_map(|name| name.rsplit_once(' ')) {
                let highest = self.retired.entry(crate::note::folded(stem)).or_default();
                *highest = number.parse().unwrap_or(0).max(*highest);
            }
        }
    }

    pub(crate) fn retired_number(&self, stem: &str) -> Option<u64> {
        self.retired.get(&crate::note::folded(stem)).copied()
    }

    /// The sheet that it was read from.
    pub fn sheet(&self) -> &Arc<Sheet> {
        &self.sheet
    }

    /// What its columns mean.
    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    /// Every note, by beat and then lane.
    pub fn notes(&self) -> &[ChartNote] {
        &self.notes
    }

    /// The note that a row is, if it is one.
    pub fn note(&self, row: usize) -> Option<&ChartNote> {
        self.notes.get(*self.places.get(row)? as usize)
    }

    /// The difficulty column's options, then any others that rows name.
    pub fn difficulties(&self) -> &[String] {
        &self.difficulties.names
    }

    /// A difficulty by its name, in any letter case. An unknown or empty one has only the notes that name none.
    pub fn difficulty(&self, name: &str) -> Difficulty {
        self.difficulties.named(name)
    }

    /// Whether a note is played at a difficulty.
    pub fn is_in(&self, note: &ChartNote, difficulty: Difficulty) -> bool {
        self.difficulties.includes(note.list, difficulty)
    }

    /// The notes of one difficulty, by beat and then lane.
    pub fn notes_in(&self, difficulty: Difficulty) -> impl Iterator<Item = &ChartNote> {
        self.notes.iter().filter(move |note| self.is_in(note, difficulty))
    }

    /// Every note of which some part lies between two beats, both included, in order.
    pub fn between(&self, from: f64, until: f64) -> impl Iterator<Item = &ChartNote> {
        let begun = &self.notes[..self.notes.partition_point(|note| note.placed.beat.to_f64() <= until)];
        let blocks = begun.chunks(BLOCK).zip(&self.reaches).filter(move |(_, reach)| **reach >= from);
        blocks.flat_map(|(block, _)| block).filter(move |note| note.placed.end().to_f64() >= from)
    }

    /// The notes that start between two beats, both included, in order.
    pub fn starting(&self, from: Option<Fraction>, until: Option<Fraction>) -> &[ChartNote] {
        let begun = &self.notes[..self.notes.partition_point(|note| until.is_none_or(|end| note.placed.beat <= end))];
        &begun[begun.partition_point(|note| from.is_some_and(|from| note.placed.beat < from))..]
    }

    /// The note of a difficulty that starts on a beat in a lane.
    pub fn find(&self, difficulty: Difficulty, beat: Fraction, lane: i64) -> Option<&ChartNote> {
        self.stack(difficulty, (beat, lane)).next()
    }

    /// The note of a difficulty that is in a slot.
    pub fn in_slot(&self, difficulty: Difficulty, (beat, lane, depth): Slot) -> Option<&ChartNote> {
        self.stack(difficulty, (beat, lane)).nth(depth)
    }

    /// The beat on which the last note ends, or 0 without notes.
    pub fn end(&self) -> Fraction {
        self.end
    }

    /// Why it cannot be edited on a timeline, if it cannot.
    pub fn locked(&self) -> Option<&str> {
        self.locked.as_deref()
    }

    /// Every note of a difficulty on one spot. There are several only where rows stack, or in a faulty chart.
    pub(crate) fn stack(&self, difficulty: Difficulty, spot: (Fraction, i64)) -> impl Iterator<Item = &ChartNote> {
        let later = &self.notes[self.notes.partition_point(|note| note.placed.spot() < spot)..];
        later.iter().take_while(move |note| note.placed.spot() == spot).filter(move |note| self.is_in(note, difficulty))
    }
}

fn read_notes(sheet: &Sheet, columns: &Columns, difficulties: &mut Difficulties) -> Vec<ChartNote> {
    // Whole columns are read far faster than single cells.
    let cells_of = |name: &str| sheet.table().column(name).map(|column| sheet.grid().column(column));
    let mut others = [&columns.lane, &columns.length, &columns.difficulty, &columns.kind].map(|name| cells_of(name));
    let Some(beats) = cells_of(&columns.beat) else { return Vec::new() };
    let mut notes = Vec::with_capacity(sheet.table().row_count());
    // Neighbouring rows mostly name the same difficulties.
    let mut last = (&Value::Empty, difficulties.list_of(""));
    for (row, beat) in beats.enumerate() {
        let [lane, length, named, kind] =
            others.each_mut().map(|cells| cells.as_mut().and_then(Iterator::next).unwrap_or(Ok(&Value::Empty)));
        let (Ok(beat), Ok(lane), Ok(length), Ok(named)) = (beat, lane, length, named) else { continue };
        let number = match lane {
            _ if columns.lane.is_empty() => Some(1),
            _ if columns.lane_names.is_empty() => None,
            Value::Text(name) => columns.lane_named(name).or(Some(0)),
            other => columns.lane_named(&other.to_string()).or(Some(0)),
        };
        let Some(placed) = read_placed(beat, number.map(Value::from).as_ref().unwrap_or(lane), length) else {
            continue;
        };
        let kind = kind.ok().filter(|_| !columns.kinds.is_empty()).and_then(|cell| match cell {
            Value::Text(name) => columns.kind_meant(name, placed).ok()?,
            other => columns.kind_meant(&other.to_string(), placed).ok()?,
        });
        if named != last.0 {
            let list = match named {
                Value::Text(text) => difficulties.list_of(text),
                other => difficulties.list_of(&other.to_string()),
            };
            last = (named, list);
        }
        notes.push(ChartNote { row, placed, kind, depth: 0, list: last.1 });
    }
    notes
}

/// Plain rows are taken as they are, without allocating. The game's own reader decides about every other.
fn read_placed(beat: &Value, lane: &Value, length: &Value) -> Option<Placed> {
    if let (&Value::Exact(beat), Value::Exact(lane)) = (beat, lane) {
        match *length {
            Value::Empty => return Some(Placed { beat, lane: lane.to_integer()?, length: Fraction::ZERO }),
            Value::Exact(length) if length >= Fraction::ZERO && beat.checked_add(length).is_some() => {
                return Some(Placed { beat, lane: lane.to_integer()?, length });
            }
            _ => {}
        }
    }
    let [beat, lane, hold] = [beat, lane, length].map(|cell| vec![cell.clone()]);
    let note = Chart::read(&ChartColumns { beat, lane, hold, ..Default::default() }).notes.pop()?;
    Some(Placed { beat: note.beat, lane: note.lane, length: length.to_fraction().unwrap_or_default() })
}

fn lock(table: &Table, name: &str) -> Option<String> {
    let Some(column) = table.column(name) else {
        return Some(format!("this table has no {name} column; add one in the Tables panel"));
    };
    let row = table.first_formula(column)?;
    let label = match table.row_name(row) {
        "" => (row + 1).to_string(),
        name => format!("\"{name}\""),
    };
    Some(format!("{name} is worked out by a formula in row {label}; change the formula in the Tables panel"))
}
