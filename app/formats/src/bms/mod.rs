//! Reading BMS, whose lines each fill one channel of one measure with evenly spaced objects.

mod branches;
mod lanes;
mod lines;
mod timing;

use encoding_rs::{SHIFT_JIS, UTF_8};

use crate::mixdown::KeySounds;
use crate::text::decoded;
use crate::{Chart, Remark, Remarks, Song};

pub(crate) fn read(bytes: &[u8]) -> Result<Song, Remark> {
    let mut remarks = Remarks::default();
    // The format's own encoding is Shift-JIS. Newer editors write UTF-8, which Japanese in Shift-JIS never passes for.
    let text = decoded(bytes, if str::from_utf8(bytes).is_ok() { UTF_8 } else { SHIFT_JIS }, &mut remarks);
    let file = lines::parse(&text, &mut remarks)?;
    let measures = timing::Measures::of(&file)?;
    let map = timing::tempo_map(&file, &measures, &mut remarks)?;
    let played = lanes::read(&file, &measures, &map, &mut remarks)?;
    let mut key_sounds = KeySounds::default();
    for (beat, id) in played.sounds {
        if let Some((_, name)) = file.defined("WAV", id) {
            key_sounds.add(id.into(), name, map.time_of(beat));
        }
    }
    let difficulty = file.text("PLAYLEVEL").into();
    let chart = Chart { difficulty, lanes: played.lanes, map, notes: played.notes, ..Chart::default() };
    let song = Song::of(&format!("{} {}", file.text("TITLE"), file.text("SUBTITLE")), vec![chart], remarks)?;
    Ok(Song { key_sounds, ..song.by(file.text("ARTIST")) })
}
