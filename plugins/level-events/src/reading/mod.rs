//! A table's rows as events.

mod columns;
mod values;
mod words;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use beatwright_plugin::{Cell, Choice, JobInput};
use foldhash::HashMap;

pub use columns::fault_in_columns;
pub use values::text_of;
use values::{LARGEST, exact_number};
pub use words::{Field, LISTENERS, VIEW, Words, plain};

use crate::event::Event;
use crate::{BEAT, EASE, EVENT, Ease, EventKind, LENGTH, TARGET, VALUE};

/// The position of the table of events among a job's tables.
pub const EVENTS_TABLE: usize = 0;

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    /// It is empty, or has a cell that the host has reported as bad.
    Blank,
    Event(Event),
    Faulty(Arc<str>),
}

impl Row {
    pub fn event(&self) -> Option<&Event> {
        if let Self::Event(event) = self { Some(event) } else { None }
    }
}

#[derive(Default)]
pub struct Reader<'a> {
    pub words: Words,
    /// How many serials have been given out.
    pub serials: u32,
    kinds: HashMap<Cow<'a, str>, Result<EventKind, String>>,
    eases: HashMap<Cow<'a, str>, Result<Ease, String>>,
}

impl<'a> Reader<'a> {
    pub fn going_on_from(words: Words, serials: u32) -> Self {
        Self { words, serials, ..Self::default() }
    }

    /// Adds some of the table's rows to `rows`.
    pub fn read(&mut self, input: &mut JobInput<'a>, range: Range<usize>, rows: &mut Vec<Row>) {
        let columns = [BEAT, TARGET, EVENT, VALUE, LENGTH, EASE]
            .map(|column| input.cells(EVENTS_TABLE, column, range.clone()).unwrap_or_default());
        let cells = |row| columns.each_ref().map(|column| column.get(row).copied().unwrap_or_default());
        rows.extend((0..range.len()).map(|row| self.row(cells(row))));
    }

    fn row(&mut self, cells: [Cell<'a>; 6]) -> Row {
        if cells.iter().all(is_empty) || cells.iter().any(is_bad) {
            return Row::Blank;
        }
        self.event(cells).map_or_else(|cause| Row::Faulty(cause.into()), Row::Event)
    }

    fn event(&mut self, [beat, target, kind, value, length, ease]: [Cell<'a>; 6]) -> Result<Event, String> {
        if let Some((column, _)) = [(BEAT, beat), (EVENT, kind)].iter().find(|(_, cell)| is_empty(cell)) {
            return Err(format!("it has no {column}"));
        }
        let (beat, length) = (beats(BEAT, beat)?, beats(LENGTH, length)?);
        let kind = self.kinds.entry(text_of(kind)).or_insert_with_key(|name| EventKind::named(name)).clone()?;
        let ease = self.eases.entry(text_of(ease)).or_insert_with_key(|name| Ease::named(name)).clone()?;
        let (property, goal) = values::read(kind, value, beat + length, &mut self.words)?;
        let target = match kind {
            _ if kind.takes_target() => self.words.target(&text_of(target))?,
            _ if !is_empty(&target) => {
                return Err(format!("{} is for the whole game; leave its Target empty", kind.name()));
            }
            EventKind::Message => LISTENERS,
            _ => VIEW,
        };
        self.serials += 1;
        Ok(Event { beat, length, ease, target, property, goal, serial: self.serials - 1 })
    }
}

/// Whether the host has reported it.
pub fn is_bad(cell: &Cell<'_>) -> bool {
    matches!(cell, Cell::Number(number) if number.is_nan())
}

fn is_empty(cell: &Cell<'_>) -> bool {
    matches!(cell, Cell::Empty) || matches!(cell, Cell::Text(text) if text.trim().is_empty())
}

fn beats(column: &str, cell: Cell<'_>) -> Result<f64, String> {
    let beats = match cell {
        Cell::Exact(exact) => exact.to_f64(),
        Cell::Number(number) => number,
        _ if is_empty(&cell) => 0.0,
        _ => exact_number(&text_of(cell)).map_err(|cause| format!("{column}: {cause}"))?,
    };
    match beats {
        // Without the sign that -0 has, beats are in the order of their bits.
        0.0..=LARGEST => Ok(beats.abs()),
        _ => Err(format!("{column} goes from 0 to {LARGEST}, so it cannot be {}", text_of(cell).trim())),
    }
}
