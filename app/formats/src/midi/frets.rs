//! The `notes.mid` of Clone Hero and Frets on Fire, in which a pitch is a fret of one difficulty.

use super::events::{Key, Track};
use crate::Remarks;
use crate::remarks::quoted;

pub(super) const FRETS: u8 = 5;
/// Each with the pitch of its first fret.
const DIFFICULTIES: [(&str, u8); 4] = [("Easy", 60), ("Medium", 72), ("Hard", 84), ("Expert", 96)];
/// A track's name, and what a `.chart` file calls that part.
const PARTS: [(&str, &str); 6] = [
    ("PART GUITAR", "Single"),
    ("T1 GEMS", "Single"),
    ("PART GUITAR COOP", "DoubleGuitar"),
    ("PART BASS", "DoubleBass"),
    ("PART RHYTHM", "DoubleRhythm"),
    ("PART KEYS", "Keyboard"),
];

/// One difficulty of one instrument.
pub(super) struct Part {
    pub name: String,
    pub keys: Vec<Key>,
    /// Each key's. Open notes have the one after the frets.
    pub lanes: Vec<u32>,
}

pub(super) fn parts(tracks: &[Track], remarks: &mut Remarks) -> Vec<Part> {
    let named = |track: &Track| PARTS.iter().find(|(name, _)| track.name.eq_ignore_ascii_case(name)).map(|part| part.1);
    // The oldest songs have only a guitar, and do not name its track.
    let unnamed = tracks.iter().all(|track| named(track).is_none() && !track.name.starts_with("PART "));
    let mut parts = Vec::new();
    for track in tracks.iter().filter(|track| !track.keys.is_empty()) {
        let Some(instrument) = named(track).or(unnamed.then_some(PARTS[0].1)) else {
            remarks.add(0, &format!("{} is left out: it is no five-fret part", quoted(&track.name)));
            continue;
        };
        let mut others = track.keys.len();
        for (number, (difficulty, first)) in (0..).zip(DIFFICULTIES) {
            let pitches = first - u8::from(track.has_open_pitches)..first + FRETS;
            let keys = Vec::from_iter(track.keys.iter().filter(|key| pitches.contains(&key.pitch)).copied());
            let phrases = Vec::from_iter(track.open_phrases.iter().filter(|(own, ..)| *own == number));
            let lane = |key: &Key| {
                let passed = &phrases[..phrases.partition_point(|(_, tick, _)| *tick <= key.tick)];
                let is_open = key.pitch < first || passed.last().is_some_and(|(.., starts)| *starts);
                u32::from(if is_open { FRETS } else { key.pitch - first }) + 1
            };
            let lanes = keys.iter().map(lane).collect();
            others -= keys.len();
            parts.extend((!keys.is_empty()).then(|| Part { name: format!("{difficulty}{instrument}"), keys, lanes }));
        }
        remarks.count(0, "star power, a forced note or another marker is left out", others);
    }
    parts
}
