//! The sounds of one part's notes. Notes that sound alike are synthesised once.

use std::collections::BTreeMap;

use super::drum::{Drum, riser};
use super::voice::{Patch, Voice};
use super::{Frame, kit, patches, ratio_of};
use crate::{Instrument, Note, RATE, Tune};

/// How far a brightness of 1 opens a filter.
pub(super) const BRIGHTNESS_SEMITONES: f32 = 24.0;

enum Design {
    Pitched(&'static Patch),
    Struck(&'static Drum),
    Rising,
}

fn design(instrument: Instrument) -> Design {
    use Design::{Pitched, Rising, Struck};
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
        Instrument::Riser => Rising,
    }
}

/// Calls `take` with each sound that a part makes, and the notes that make it. The order is fixed, since
/// floating-point sums depend on it.
pub(super) fn play<'a>(tune: &'a Tune, part: usize, mut take: impl FnMut(Vec<Frame>, Vec<&'a Note>)) {
    let settings = &tune.parts[part];
    let design = design(settings.instrument);
    let mut alike: BTreeMap<_, BTreeMap<_, Vec<&Note>>> = BTreeMap::new();
    for note in tune.notes.iter().filter(|note| note.part == part) {
        let seconds = note.length.to_f64() * 60.0 / tune.tempo_map.tempo_at(note.beat.to_f64());
        let held = if matches!(design, Design::Struck(_)) { 0 } else { (seconds * f64::from(RATE)) as usize };
        alike.entry(note.pitch).or_default().entry((note.tone, held)).or_default().push(note);
    }
    let pitch_scale = ratio_of(settings.transpose.into());
    for (pitch, shapes) in alike {
        let mut voice = None;
        for ((tone, held), notes) in shapes {
            let cutoff_scale = ratio_of(settings.brightness * BRIGHTNESS_SEMITONES + f32::from(tone));
            let sound = match (&design, pitch) {
                (Design::Pitched(patch), Some(pitch)) => {
                    voice.get_or_insert_with(|| Voice::new(patch, pitch)).play(held, cutoff_scale)
                }
                (Design::Pitched(_), None) => continue,
                (Design::Struck(drum), _) => drum.hit(pitch_scale, cutoff_scale),
                (Design::Rising, _) => riser(held, pitch_scale * cutoff_scale),
            };
            take(sound, notes);
        }
    }
}
