//! A MIDI file's notes as they are, without making a chart of them.

use beatwright_time::SongTime;

use super::events::parse;
use super::read::{Clock, pieces};
use crate::Remark;

/// The start of one note.
#[derive(Clone, Debug, PartialEq)]
pub struct Keystroke {
    /// By the file's own tempo.
    pub time: SongTime,
    /// 60 is middle C.
    pub pitch: u8,
    /// From 1.
    pub channel: u8,
    /// From 1.
    pub track: usize,
}

/// The name of each of a MIDI file's tracks, and their notes, track by track.
pub fn keystrokes(bytes: &[u8]) -> Result<(Vec<String>, Vec<Keystroke>), Remark> {
    let (header, tracks) = parse(bytes)?;
    let (mut names, mut strokes) = (Vec::new(), Vec::new());
    for piece in pieces(header.format, &tracks) {
        let clock = Clock::of(header.timing, piece)?;
        for track in piece {
            names.push(track.name.clone());
            strokes.extend(track.keys.iter().map(|key| Keystroke {
                time: clock.time_of(key.tick),
                pitch: key.pitch,
                channel: key.channel + 1,
                track: names.len(),
            }));
        }
    }
    Ok((names, strokes))
}
