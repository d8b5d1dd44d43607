//! Copies of a selection, one after another along the song.

use std::ops::Range;

use beatwright_time::Fraction;

use crate::counting::{Counting, numbers_in};
use crate::{ChartNote, ChartView, NewNote, Placed, transform};

/// One repeat adds no more rows than this.
const MOST_COPIES: usize = 100_000;

/// How far a repeat goes.
#[derive(Clone, Debug, PartialEq)]
pub enum Extent {
    /// So many more times.
    Times(usize),
    /// Wherever a copy starts between these beats. The end is left out.
    Within(Range<Fraction>),
}

/// How a selection is repeated.
#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    /// The beats from one time to the next.
    pub every: Fraction,
    /// How far it goes.
    pub extent: Extent,
    /// A column whose whole numbers go up from one time to the next.
    pub counting: Option<Counting>,
}

impl Repeat {
    /// The step after which a selection goes round: its length, in whole beats unless it is shorter than one.
    pub fn usual_step(notes: &[ChartNote]) -> Fraction {
        let Some(first) = notes.iter().map(|note| note.placed.beat).min() else { return 1.into() };
        let reach = |beat: Fraction| beat.checked_sub(first).unwrap_or_default();
        let last_start = notes.iter().map(|note| reach(note.placed.beat)).max().unwrap_or_default();
        match notes.iter().map(|note| reach(note.placed.end())).max().unwrap_or_default() {
            end if end > last_start && end < 1.into() => end,
            end => (-(-end).floor()).max(last_start.floor() + 1).into(),
        }
    }

    /// Each copy: which time it is, from 1, the note that it is of, and where it goes.
    pub fn places<'n>(&self, notes: &'n [ChartNote]) -> Result<Vec<(i64, &'n ChartNote, Placed)>, String> {
        let first = notes.iter().map(|note| note.placed.beat).min().ok_or("nothing is selected")?;
        if self.every <= Fraction::ZERO {
            return Err(format!("a repeat goes on by more than 0 beats, so not by {}", self.every));
        }
        let times_until = |beat: Fraction| (beat.to_f64() - first.to_f64()) / self.every.to_f64();
        let last_start = notes.iter().map(|note| note.placed.beat).max().unwrap_or(first);
        let times = match &self.extent {
            Extent::Times(times) => 1..=i64::try_from(*times).unwrap_or(i64::MAX),
            Extent::Within(range) => {
                let earliest = times_until(range.start) - times_until(last_start);
                (earliest.floor() as i64).max(1)..=times_until(range.end).floor() as i64
            }
        };
        if times.size_hint().0.saturating_mul(notes.len()) > MOST_COPIES {
            return Err(format!("that is over {MOST_COPIES} copies at once; repeat it in parts"));
        }
        let mut places = Vec::new();
        for (time, note) in times.flat_map(|time| notes.iter().map(move |note| (time, note))) {
            let beat = self.every.checked_mul(time.into()).and_then(|by| note.placed.beat.checked_add(by));
            let beat = beat.ok_or("a copy's beat has too many digits to keep exactly")?;
            if !matches!(&self.extent, Extent::Within(range) if !range.contains(&beat)) {
                places.push((time, note, Placed { beat, ..note.placed }));
            }
        }
        Ok(places)
    }
}

impl ChartView {
    /// How many numbers some notes' cells in a column span, so that a repeat can take the next ones. `None` without any.
    pub fn span_of_numbers(&self, notes: &[ChartNote], column: &str) -> Option<i64> {
        let (table, mut span) = (self.sheet().table(), None);
        let column = table.column(column)?;
        for note in notes.iter().filter(|note| !table.is_formula(note.row, column)) {
            for (_, number) in numbers_in(&table.source(note.row, column)) {
                span = Some(span.map_or((number, number), |(least, most)| (number.min(least), number.max(most))));
            }
        }
        span.map(|(least, most): (i64, i64)| (most - least).saturating_add(1))
    }

    /// The notes that a repeat adds, with all their other cells.
    pub fn repeated(&self, notes: &[ChartNote], repeat: &Repeat) -> Result<Vec<NewNote>, String> {
        let copy = |(time, note, placed): (i64, &ChartNote, Placed)| {
            let mut copy = self.copy_at(note, placed);
            if let Some((column, counted)) = self.counted_cell(note, repeat, time)? {
                for (_, typed) in copy.extra.iter_mut().filter(|(name, _)| name == column) {
                    typed.clone_from(&counted);
                }
            }
            Ok(copy)
        };
        repeat.places(notes)?.into_iter().map(copy).collect()
    }

    /// The column that a repeat counts in, and what one time's copy of a note has there. A formula is not counted.
    pub fn counted_cell(&self, note: &ChartNote, repeat: &Repeat, time: i64) -> Result<Option<(&str, String)>, String> {
        let table = self.sheet().table();
        let counting = repeat.counting.as_ref().and_then(|counting| Some((table.column(&counting.column)?, counting)));
        let Some((column, counting)) = counting.filter(|(column, _)| !table.is_formula(note.row, *column)) else {
            return Ok(None);
        };
        Ok(Some((&table.columns()[column].name, counting.after(&table.source(note.row, column), time)?)))
    }

    /// One copy of each note, so many beats later or earlier.
    pub fn copies(&self, notes: &[ChartNote], beats: Fraction) -> Result<Vec<NewNote>, String> {
        let placed = transform::shift(&Vec::from_iter(notes.iter().map(|note| note.placed)), beats, 0);
        let placed = placed.ok_or("that would put a copy before the first beat")?;
        Ok(notes.iter().zip(placed).map(|(note, placed)| self.copy_at(note, placed)).collect())
    }

    fn copy_at(&self, note: &ChartNote, placed: Placed) -> NewNote {
        let table = self.sheet().table();
        let own = self.columns.names().map(|name| table.column(name));
        let others = table.columns().iter().enumerate().filter(|(index, _)| !own.contains(&Some(*index)));
        let cells = others.map(|(index, column)| (column.name.clone(), table.source(note.row, index)));
        NewNote { placed, extra: cells.filter(|(_, typed)| !typed.is_empty()).collect() }
    }
}
