//! A BMS file's notes and sounds.

use std::collections::BTreeMap;

use beatwright_time::{Fraction, TempoMap};

use super::lines::{File, Id};
use super::timing::Measures;
use crate::song::check_counts;
use crate::{Moment, Note, Remark, Remarks};

/// A side's keys from the left, by the second digit of their channels. Five-key charts lack the last two.
const KEYS: &[u8; 7] = b"1234589";
const SCRATCH: u8 = b'6';

#[derive(Default)]
pub(super) struct Played {
    pub lanes: u32,
    pub notes: Vec<Note>,
    /// What is heard in a perfect play.
    pub sounds: Vec<(Fraction, Id)>,
}

/// The objects of one key. On one beat, a later line replaces an earlier one.
#[derive(Default)]
struct Key {
    plain: BTreeMap<Fraction, Id>,
    /// Each with the end of its slot.
    long: BTreeMap<Fraction, (Id, Fraction)>,
}

pub(super) fn read(
    file: &File<'_>,
    measures: &Measures,
    map: &TempoMap,
    remarks: &mut Remarks,
) -> Result<Played, Remark> {
    let mut played = Played::default();
    // By whether it is the second player's, and its channel's digit.
    let mut keys = BTreeMap::<(bool, u8), Key>::new();
    let mut count = 0;
    for data in &file.data {
        let objects = file.slots(data).filter(|(.., id)| *id != Id::REST);
        let lost = match data.channel {
            [b'0', b'2' | b'3' | b'8' | b'9'] => continue,
            [b'0', b'1'] | [b'1' | b'2' | b'5' | b'6', b'1'..=b'6' | b'8' | b'9'] => "",
            [b'1' | b'2' | b'5' | b'6', _] => "a note for the pedal or the free zone is left out",
            [b'3' | b'4', _] => "an invisible note is left out",
            [b'D' | b'E', _] => "a mine is left out",
            [b'S', b'C' | b'P'] => "a change of scroll speed is left out",
            _ => "a change of picture, text or volume is left out",
        };
        if !lost.is_empty() {
            remarks.count(data.line, lost, objects.count());
            continue;
        }
        for (index, slots, id) in objects {
            count += 1;
            check_counts(1, count)?;
            let ([kind, digit], beat) = (data.channel, measures.beat(data.measure, index, slots));
            if kind == b'0' {
                played.sounds.push((beat, id));
                continue;
            }
            let key = keys.entry((matches!(kind, b'2' | b'6'), digit)).or_default();
            match kind {
                b'1' | b'2' => drop(key.plain.insert(beat, id)),
                _ => drop(key.long.insert(beat, (id, measures.beat(data.measure, index + 1, slots)))),
            }
        }
    }
    let side_keys = if keys.keys().any(|(_, digit)| KEYS[5..].contains(digit)) { 7 } else { 5 };
    played.lanes = (side_keys + 1) * if keys.keys().any(|(is_second, _)| *is_second) { 2 } else { 1 };
    for ((is_second, digit), key) in keys {
        let place = KEYS.iter().position(|key| *key == digit).unwrap_or(0) as u32;
        // Each turntable is on the outside.
        let lane = match (is_second, digit) {
            (false, SCRATCH) => 1,
            (false, _) => 2 + place,
            (true, SCRATCH) => played.lanes,
            (true, _) => side_keys + 2 + place,
        };
        played.add_plain(file, lane, &key, map, remarks);
        played.add_long(file, lane, &key, map, remarks);
    }
    Ok(played)
}

impl Played {
    fn add(&mut self, lane: u32, beat: Fraction, end: Option<Fraction>, id: Id, map: &TempoMap) {
        self.notes.push(Note::on(lane, beat, end, map));
        self.sounds.push((beat, id));
    }

    /// An object that `#LNOBJ` names ends a hold that began with the note before it.
    fn add_plain(&mut self, file: &File<'_>, lane: u32, key: &Key, map: &TempoMap, remarks: &mut Remarks) {
        for (beat, id) in &key.plain {
            match self.notes.last_mut().filter(|last| last.lane == lane && last.end.is_none()) {
                _ if !file.hold_ends.contains(id) => self.add(lane, *beat, None, *id, map),
                Some(head) => head.end = Some(Moment::on(*beat, map)),
                None => remarks.add(0, "the end of a hold that never started is left out"),
            }
        }
    }

    /// Objects come in pairs, or with `#LNTYPE 2` a hold lasts while the slots are filled.
    fn add_long(&mut self, file: &File<'_>, lane: u32, key: &Key, map: &TempoMap, remarks: &mut Remarks) {
        let mut objects = key.long.iter().peekable();
        while let Some((beat, (id, slot_end))) = objects.next() {
            let mut end = *slot_end;
            if file.text("LNTYPE") == "2" {
                while let Some((_, (_, further))) = objects.next_if(|(next, _)| **next <= end) {
                    end = end.max(*further);
                }
            } else if let Some((second, _)) = objects.next() {
                end = *second;
            } else {
                remarks.add(0, "a hold without an end becomes a tap");
                end = *beat;
            }
            self.add(lane, *beat, Some(end), *id, map);
        }
    }
}
