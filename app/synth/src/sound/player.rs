//! The sounds of one part's notes. Notes that sound alike are synthesised once.

use std::cmp::Reverse;

use super::drum::{Drum, riser, wash};
use super::voice::{Patch, Voice};
use super::{Frame, fade_out, frames, kit, patches, ratio_of};
use crate::{Instrument, Note, Part, RATE, Tune};

/// How far a brightness of 1 opens a filter.
pub(super) const BRIGHTNESS_SEMITONES: f32 = 24.0;

enum Design {
    Pitched(&'static Patch),
    Struck(&'static Drum),
    /// It takes how many frames it is held, and how far its filters are opened.
    Held(fn(usize, f32) -> Vec<Frame>),
}

fn design(instrument: Instrument) -> Design {
    use Design::{Held, Pitched, Struck};
    match instrument {
        Instrument::Lead => Pitched(&patches::LEAD),
        Instrument::Saw => Pitched(&patches::SAW),
        Instrument::Brass => Pitched(&patches::BRASS),
        Instrument::Flute => Pitched(&patches::FLUTE),
        Instrument::Square => Pitched(&patches::SQUARE),
        Instrument::Pulse => Pitched(&patches::PULSE),
        Instrument::Triangle => Pitched(&patches::TRIANGLE),
        Instrument::Bell => Pitched(&patches::BELL),
        Instrument::Marimba => Pitched(&patches::MARIMBA),
        Instrument::Pluck => Pitched(&patches::PLUCK),
        Instrument::Keys => Pitched(&patches::KEYS),
        Instrument::Organ => Pitched(&patches::ORGAN),
        Instrument::Guitar => Pitched(&patches::GUITAR),
        Instrument::Pad => Pitched(&patches::PAD),
        Instrument::Choir => Pitched(&patches::CHOIR),
        Instrument::Bass => Pitched(&patches::BASS),
        Instrument::Sub => Pitched(&patches::SUB),
        Instrument::Growl => Pitched(&patches::GROWL),
        Instrument::Kick => Struck(&kit::KICK),
        Instrument::DeepKick => Struck(&kit::DEEP_KICK),
        Instrument::ChipKick => Struck(&kit::CHIP_KICK),
        Instrument::Snare => Struck(&kit::SNARE),
        Instrument::BigSnare => Struck(&kit::BIG_SNARE),
        Instrument::ChipSnare => Struck(&kit::CHIP_SNARE),
        Instrument::Rim => Struck(&kit::RIM),
        Instrument::Clap => Struck(&kit::CLAP),
        Instrument::Tom => Struck(&kit::TOM),
        Instrument::Hat => Struck(&kit::HAT),
        Instrument::OpenHat => Struck(&kit::OPEN_HAT),
        Instrument::Shaker => Struck(&kit::SHAKER),
        Instrument::Ride => Struck(&kit::RIDE),
        Instrument::Crash => Struck(&kit::CRASH),
        Instrument::Boom => Struck(&kit::BOOM),
        Instrument::Riser => Held(riser),
        Instrument::Drop => Struck(&kit::DROP),
        Instrument::Wash => Held(wash),
    }
}

pub(super) fn held_frames(tune: &Tune, note: &Note) -> usize {
    (note.length.to_f64() * 60.0 / tune.tempo_map.tempo_at(note.beat.to_f64()) * f64::from(RATE)) as usize
}

/// Calls `take` with each sound that a part makes of some notes, and those that make it. The order is fixed, since
/// floating-point sums depend on it.
pub(super) fn play<'a>(
    tune: &Tune,
    part: &Part,
    notes: impl Iterator<Item = &'a Note>,
    mut take: impl FnMut(&[Frame], &[&Note]),
) {
    let (design, pitch_scale) = (design(part.instrument), ratio_of(part.transpose.into()));
    let mut notes: Vec<&Note> = notes.collect();
    notes.sort_by_key(|note| (note.pitch, note.tone, Reverse(note.length)));
    for same_pitch in notes.chunk_by(|one, next| one.pitch == next.pitch) {
        let mut voice = None;
        for same_tone in same_pitch.chunk_by(|one, next| one.tone == next.tone) {
            let cutoff_scale = ratio_of(part.brightness * BRIGHTNESS_SEMITONES + f32::from(same_tone[0].tone));
            let lengths = same_tone.chunk_by(|one, next| one.length == next.length);
            let lengths = lengths.map(|notes| (held_frames(tune, notes[0]), notes));
            match (&design, same_pitch[0].pitch) {
                (Design::Pitched(patch), Some(pitch)) => {
                    // A shorter note is the start of the longest, faded out sooner.
                    let (release, longest) = (frames(patch.release_seconds), held_frames(tune, same_tone[0]));
                    let voice = voice.get_or_insert_with(|| Voice::new(patch, pitch));
                    let mut sound = voice.play(longest + release, cutoff_scale);
                    for (held, notes) in lengths {
                        sound.truncate(held + release);
                        let unfaded = sound[held..].to_vec();
                        fade_out(&mut sound, release);
                        take(&sound, notes);
                        sound[held..].copy_from_slice(&unfaded);
                    }
                }
                (Design::Pitched(_), None) => {}
                (Design::Struck(drum), _) => take(&drum.hit(pitch_scale, cutoff_scale), same_tone),
                (Design::Held(noise), _) => {
                    lengths.for_each(|(held, notes)| take(&noise(held, pitch_scale * cutoff_scale), notes))
                }
            }
        }
    }
}
