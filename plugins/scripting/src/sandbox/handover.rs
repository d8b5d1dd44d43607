//! How much a script may hand to the game, which copies it and keeps it where no other limit sees it.

use std::cell::Cell;

use rhai::Dynamic;

use crate::values::Fallible;

const MOST_BYTES: usize = 16 << 20;
/// What is counted for any value, besides its text.
const A_VALUE: usize = 48;

thread_local!(static HANDED: Cell<usize> = const { Cell::new(0) });

pub(super) fn begin_turn() {
    HANDED.set(0);
}

/// Counts a name and the value that goes with it.
pub fn hand_over(name: &str, value: &Dynamic) -> Fallible {
    hand_over_bytes(name.len() + bytes_of(value))
}

pub fn hand_over_bytes(bytes: usize) -> Fallible {
    HANDED.set(HANDED.get().saturating_add(bytes));
    match HANDED.get() {
        ..=MOST_BYTES => Ok(()),
        _ => Err(format!("runaway memory: it hands the game over {} MiB at a stretch", MOST_BYTES >> 20).into()),
    }
}

fn bytes_of(value: &Dynamic) -> usize {
    let inner = (value.as_immutable_string_ref().map(|text| text.len()))
        .or_else(|_| value.as_array_ref().map(|items| items.iter().map(bytes_of).sum()))
        .or_else(|_| value.as_map_ref().map(|map| map.iter().map(|(key, entry)| key.len() + bytes_of(entry)).sum()));
    A_VALUE + inner.unwrap_or(0)
}
