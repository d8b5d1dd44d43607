//! What should become of a difficulty's notes, and which rows that touches.

use std::collections::{BTreeMap, BTreeSet};

use beatwright_table::Splice;
use beatwright_time::TempoMap;

use crate::writer::Writer;
use crate::{ChartNote, ChartView, Difficulty, Placed, placement};

/// Changes to the notes of one difficulty, made as one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    /// The rows whose notes go.
    pub remove: Vec<usize>,
    /// Rows, and where their notes go.
    pub change: Vec<(usize, Placed)>,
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
    /// In order, and one a spot.
    pub arrivals: Vec<Arrival<'e>>,
}

impl ChartView {
    /// The change of the table's text that makes an edit in one difficulty and leaves the others as they are. With an
    /// empty name it edits the notes that name none, which every difficulty plays.
    ///
    /// A note that lands on another replaces it. Of those that land together the last wins, and added notes come
    /// after changed ones.
    pub fn edit(&self, difficulty: &str, map: &TempoMap, edit: &Edit) -> Result<Splice, String> {
        if let Some(cause) = self.locked() {
            return Err(cause.to_owned());
        }
        let writer = Writer::new(self, difficulty)?;
        let plan = self.plan(&writer, edit)?;
        let places = placement::places(self, writer.difficulty(), map, &plan);
        writer.write(&plan, &places).map_err(|error| error.0)
    }

    fn plan<'e>(&'e self, writer: &Writer, edit: &'e Edit) -> Result<Plan<'e>, String> {
        let difficulty = self.difficulty(writer.difficulty());
        let note_at = |row: usize| {
            let note = self.note(row).filter(|note| self.is_in(note, difficulty));
            note.ok_or_else(|| format!("row {} is not a note of this difficulty", row.saturating_add(1)))
        };
        let mut leaving =
            edit.remove.iter().map(|row| Ok(note_at(*row)?.row)).collect::<Result<BTreeSet<_>, String>>()?;
        let last_changes: BTreeMap<_, _> = edit.change.iter().copied().collect();
        let mut arrivals = BTreeMap::new();
        let mut moving = BTreeSet::new();
        for &(row, placed) in &edit.change {
            let note = note_at(row)?;
            if last_changes[&row] == placed && placed != note.placed && !leaving.contains(&row) {
                placed.check()?;
                let origin = if writer.others(note).is_empty() { Origin::Own(note) } else { Origin::Shared(note) };
                arrivals.insert(placed.spot(), Arrival { placed, origin });
                moving.insert(row);
            }
        }
        leaving.extend(moving);
        for NewNote { placed, extra } in &edit.add {
            placed.check()?;
            arrivals.insert(placed.spot(), Arrival { placed: *placed, origin: Origin::New(extra) });
        }
        arrivals.retain(|spot, arrival| {
            let under: Vec<_> = self.stack(difficulty, *spot).filter(|note| !leaving.contains(&note.row)).collect();
            // Adding what is there already must not cost the row its name and its other cells.
            let is_there =
                matches!((arrival.origin, &under[..]), (Origin::New([]), [note]) if note.placed == arrival.placed);
            if !is_there {
                leaving.extend(under.iter().map(|note| note.row));
            }
            !is_there
        });
        for arrival in arrivals.values() {
            if let Origin::Own(note) = arrival.origin {
                leaving.remove(&note.row);
            }
        }
        Ok(Plan { difficulty, leaving, arrivals: arrivals.into_values().collect() })
    }
}
