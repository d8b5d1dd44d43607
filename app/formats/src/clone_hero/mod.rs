//! Clone Hero's `.chart`.

mod read;
mod write;

pub(crate) use read::{apply_ini, read};
pub(crate) use write::write;

/// A five-fret section is named by one of these and one of [`INSTRUMENTS`].
const LEVELS: [&str; 4] = ["Expert", "Hard", "Medium", "Easy"];
const INSTRUMENTS: [&str; 5] = ["Single", "DoubleGuitar", "DoubleBass", "DoubleRhythm", "Keyboard"];
const FRETS: u32 = 5;
/// The number of an open note, which gets the lane after the frets.
const OPEN: u32 = 7;
const USUAL_RESOLUTION: i64 = 192;

fn is_five_fret(section: &str) -> bool {
    LEVELS.iter().filter_map(|level| section.strip_prefix(level)).any(|rest| INSTRUMENTS.contains(&rest))
}
