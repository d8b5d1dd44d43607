//! Changes to a selection of notes. Each keeps their order, and gives `None` if a note would land before beat 0,
//! outside the lanes, or on a beat that cannot be counted exactly.

use beatwright_time::Fraction;

use crate::{Placed, Snap};

/// Swaps the first lane with the last, and so on.
pub fn mirror(notes: &[Placed], lane_count: i64) -> Option<Vec<Placed>> {
    each(notes, |note| Some(Placed { lane: lane_count.checked_sub(note.lane)?.checked_add(1)?, ..note }))
}

/// Moves them along the song and across the lanes.
pub fn shift(notes: &[Placed], beats: Fraction, lanes: i64) -> Option<Vec<Placed>> {
    each(notes, |note| {
        Some(Placed { beat: note.beat.checked_add(beats)?, lane: note.lane.checked_add(lanes)?, ..note })
    })
}

/// Multiplies their lengths and their distances from the earliest by a factor above 0.
pub fn stretch(notes: &[Placed], factor: Fraction) -> Option<Vec<Placed>> {
    let factor = Some(factor).filter(|factor| *factor > Fraction::ZERO)?;
    let first = notes.iter().map(|note| note.beat).min().unwrap_or_default();
    each(notes, |note| {
        let beat = note.beat.checked_sub(first)?.checked_mul(factor)?.checked_add(first)?;
        Some(Placed { beat, length: note.length.checked_mul(factor)?, ..note })
    })
}

/// Moves their starts and ends to the nearest lines. A hold stays a hold, of at least one step.
pub fn resnap(notes: &[Placed], snap: Snap) -> Option<Vec<Placed>> {
    each(notes, |note| {
        let beat = snap.nearest(note.beat.to_f64());
        let length = match note.length {
            Fraction::ZERO => Fraction::ZERO,
            _ => snap.nearest(note.end().to_f64()).checked_sub(beat)?.max(snap.step()),
        };
        Some(Placed { beat, length, ..note })
    })
}

fn each(notes: &[Placed], change: impl Fn(Placed) -> Option<Placed>) -> Option<Vec<Placed>> {
    notes.iter().map(|note| change(*note).filter(|note| note.check().is_ok())).collect()
}
