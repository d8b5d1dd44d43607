//! What should become of a difficulty's notes, and which rows that touches.

use std::collections::{BTreeMap, BTreeSet};

use beatwright_table::Splice;
use beatwright_time::TempoMap;

use crate::note::folded;
use crate::writer::Writer;
use crate::{ChartNote, ChartView, Difficulty, Placed, Slot, placement};

/// Changes to the notes of one difficulty, made as one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    /// The rows whose notes go.
    pub remove: Vec<usize>,
    /// Rows, and where their notes go.
    pub change: Vec<(usize, Placed)>,
    /// Rows, and the kinds that their notes become, by their places among the genre's.
    pub kinds: Vec<(usize, usize)>,
    /// Rows, each with another of its columns by name, and what a person would type there.
    pub cells: Vec<(usize, String, String)>,
    /// Notes to add.
    pub add: Vec<NewNote>,
}

/// A note that has no row yet.
#[derive(Clone, Debug, PartialEq)]
pub struct NewNote {
    /// Where it goes.
    pub placed: Placed,
    /// Other columns by name, with what a person would type there. One that the chart lacks is added as text.
    pub extra: Vec<(String, String)>,
}

impl From<Placed> for NewNote {
    fn from(placed: Placed) -> Self {
        Self { placed, extra: Vec::new() }
    }
}

/// A note that arrives somewhere.
#[derive(Clone, Copy)]
pub(crate) struct Arrival<'e> {
    pub placed: Placed,
    pub origin: Origin<'e>,
    /// The kind to write in its row, unless that stays as it is.
    pub kind: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) enum Origin<'e> {
    New(&'e [(String, String)]),
    /// A row that is in the edited difficulty alone, so that it can change.
    Own(&'e ChartNote),
    /// A row that stays as it is for other difficulties.
    Shared(&'e ChartNote),
}

/// An edit with its collisions settled.
pub(crate) struct Plan<'e> {
    pub difficulty: Difficulty,
    /// The rows that leave the difficulty.
    pub leaving: BTreeSet<usize>,
    /// In order, and one a spot unless rows stack.
    pub arrivals: Vec<Arrival<'e>>,
    /// By row, the other cells that change: each one's column, and what is typed there.
    pub cells: BTreeMap<usize, Vec<(&'e str, &'e str)>>,
}

impl ChartView {
    /// The change of the table's text that makes an edit in one difficulty and leaves the others as they are. With an
    /// empty name it edits the notes that name none, which every difficulty plays.
    ///
    /// Unless rows stack, a note that lands on another replaces it. Of those that land together the last wins, and
    /// added notes come after changed ones.
    pub fn edit(&self, difficulty: &str, map: &TempoMap, edit: &Edit) -> Result<Splice, String> {
        if let Some(cause) = self.locked() {
            return Err(cause.to_owned());
        }
        let writer = Writer::new(self, difficulty)?;
        let plan = self.plan(&writer, edit)?;
        let places = placement::places(self, writer.difficulty(), map, &plan);
        writer.write(&plan, &places).map_err(|error| error.0)
    }

    /// The slots of the notes that an edit changes and adds, once it is made.
    pub fn slots_after(&self, edit: &Edit) -> BTreeSet<Slot> {
        let changed = edit.change.iter().filter_map(|(row, placed)| Some((self.note(*row)?, *placed)));
        let (kept, moved): (Vec<_>, Vec<_>) = changed.partition(|(note, placed)| note.placed.spot() == placed.spot());
        let leaving: BTreeSet<_> = moved.iter().map(|(note, _)| &note.row).chain(&edit.remove).collect();
        let staying = |spot| {
            let stack = self.stack(Difficulty::default(), spot);
            stack.filter(|note| self.columns.stacks && !leaving.contains(&note.row))
        };
        let slot_of = |note: &ChartNote| {
            (
                note.placed.beat,
                note.placed.lane,
                staying(note.placed.spot()).filter(|other| other.row < note.row).count(),
            )
        };
        let mut slots: BTreeSet<_> = kept.into_iter().map(|(note, _)| slot_of(note)).collect();
        // Those that arrive go after those that stay.
        let mut depths = BTreeMap::new();
        for placed in moved.iter().map(|(_, placed)| placed).chain(edit.add.iter().map(|note| &note.placed)) {
            let depth = depths.entry(placed.spot()).or_insert_with(|| staying(placed.spot()).count());
            slots.insert((placed.beat, placed.lane, *depth));
            *depth += usize::from(self.columns.stacks);
        }
        slots
    }

    fn plan<'e>(&'e self, writer: &Writer, edit: &'e Edit) -> Result<Plan<'e>, String> {
        let difficulty = self.difficulty(writer.difficulty());
        let note_at = |row: usize| {
            let note = self.note(row).filter(|note| self.is_in(note, difficulty));
            note.ok_or_else(|| format!("row {} is not a note of this difficulty", row.saturating_add(1)))
        };
        let mut leaving =
            edit.remove.iter().map(|row| Ok(note_at(*row)?.row)).collect::<Result<BTreeSet<_>, String>>()?;
        let origin_of = |note| if writer.others(note).is_empty() { Origin::Own(note) } else { Origin::Shared(note) };
        let last_changes: BTreeMap<_, _> = edit.change.iter().copied().collect();
        let kinds: BTreeMap<_, _> = edit.kinds.iter().copied().collect();
        let changes = edit.change.iter().filter(|(row, placed)| last_changes[row] == *placed);
        let (table, mut cells) = (self.sheet().table(), BTreeMap::<_, Vec<_>>::new());
        for (row, column, typed) in &edit.cells {
            let row = note_at(*row)?.row;
            if table.column(column).map(|column| table.source(row, column)).unwrap_or_default() != *typed {
                cells.entry(row).or_default().push((column.as_str(), typed.as_str()));
            }
        }
        let in_place: BTreeSet<_> = kinds.keys().chain(cells.keys()).collect();
        let in_place = in_place.into_iter().filter(|row| !last_changes.contains_key(row)).map(|row| (*row, None));
        let (mut arrivals, mut moving) = (BTreeMap::new(), BTreeSet::new());
        let mut arrive = |arrival: Arrival<'e>| {
            arrivals.insert((arrival.placed.spot(), if self.columns.stacks { arrivals.len() } else { 0 }), arrival);
        };
        for (row, placed) in changes.map(|&(row, placed)| (row, Some(placed))).chain(in_place) {
            let note = note_at(row)?;
            let (placed, kind) = (placed.unwrap_or(note.placed), kinds.get(&row).copied().or(note.kind));
            let is_repeat = self.columns.stacks && moving.contains(&row);
            let differs = (placed, kind) != (note.placed, note.kind) || cells.contains_key(&row);
            if differs && !leaving.contains(&row) && !is_repeat {
                placed.check()?;
                // A note that is at fault already must not keep a passage from being moved.
                if kind != note.kind || self.columns.check_kind(kind, note.placed).is_ok() {
                    self.columns.check_kind(kind, placed)?;
                }
                // An empty cell could mean another kind in the new place.
                let stays = kind == note.kind
                    && self.columns.kind_meant("", placed) == self.columns.kind_meant("", note.placed);
                arrive(Arrival { placed, origin: origin_of(note), kind: kind.filter(|_| !stays) });
                moving.insert(row);
            }
        }
        leaving.extend(moving);
        let is_kind = |(column, _): &&(String, String)| folded(column) == folded(&self.columns.kind);
        for NewNote { placed, extra } in &edit.add {
            placed.check()?;
            let kind = self.columns.kind_meant(extra.iter().find(is_kind).map_or("", |(_, name)| name), *placed)?;
            self.columns.check_kind(kind, *placed)?;
            arrive(Arrival { placed: *placed, origin: Origin::New(extra), kind });
        }
        arrivals.retain(|(spot, _), arrival| {
            let is_covered = |note: &&ChartNote| !self.columns.stacks && !leaving.contains(&note.row);
            let under: Vec<_> = self.stack(difficulty, *spot).filter(is_covered).collect();
            // Adding what is there already must not cost the row its name and its other cells.
            if let (Origin::New(extra), &[note]) = (arrival.origin, &under[..])
                && note.placed == arrival.placed
                && extra.iter().all(|cell| is_kind(&cell))
            {
                if note.kind == arrival.kind {
                    return false;
                }
                arrival.origin = origin_of(note);
            }
            leaving.extend(under.iter().map(|note| note.row));
            true
        });
        for arrival in arrivals.values() {
            if let Origin::Own(note) = arrival.origin {
                leaving.remove(&note.row);
            }
        }
        Ok(Plan { difficulty, leaving, arrivals: arrivals.into_values().collect(), cells })
    }
}
