//! The parts of a composed tune, and where each sits in the mix.

use strum::{IntoStaticStr, VariantArray};

use super::mood::Temper;
use super::style::Manner;
use crate::score::Level::{Balanced, Trimmed};
use crate::{Instrument, Part};

/// In the order of the tune's parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Role {
    Melody,
    Harmony,
    Arp,
    Chords,
    Pad,
    Bass,
    Kick,
    Snare,
    Clap,
    Hat,
    OpenHat,
    Percussion,
    HighTom,
    LowTom,
    Crash,
    Boom,
    Riser,
}

pub(super) fn parts(manner: &Manner, temper: &Temper) -> Vec<Part> {
    let [melody, harmony, arp, chords, pad, bass] = manner.band;
    let [kick, snare, hat, percussion] = manner.kit;
    let drums = |decibels: f32| Trimmed(manner.drums_db + decibels);
    let part = |&role: &Role| {
        // The melody, bass, kick and snare have the middle, and the rest balance each other from the sides.
        let (instrument, level, pan, echo, reverb, duck) = match role {
            Role::Melody => (melody, Balanced(-17.3), 0.0, 0.2, 0.3, 0.1),
            Role::Harmony => (harmony, Balanced(-25.0), 0.2, 0.2, 0.45, 0.2),
            Role::Arp => (arp, Balanced(-25.5), 0.45, 0.35, 0.25, 0.5),
            Role::Chords => (chords, Balanced(-23.0 + manner.chords_db), manner.chords_pan, 0.05, 0.3, 0.5),
            Role::Pad => (pad, Balanced(-25.0 + manner.pad_db), 0.0, 0.0, 0.4, 1.0),
            Role::Bass => (bass, Balanced(-17.5 + manner.bass_db), 0.0, 0.0, 0.0, 0.9),
            Role::Kick => (kick, drums(0.0), 0.0, 0.0, 0.0, 0.0),
            Role::Snare => (snare, drums(0.0), 0.0, 0.0, 0.22, 0.0),
            Role::Clap => (Instrument::Clap, drums(0.0), 0.0, 0.0, 0.35, 0.0),
            Role::Hat => (hat, drums(0.0), 0.3, 0.0, 0.0, 0.0),
            Role::OpenHat => (Instrument::OpenHat, drums(0.0), 0.1, 0.0, 0.1, 0.0),
            Role::Percussion => (percussion, drums(-1.0), -0.4, 0.0, 0.15, 0.0),
            Role::HighTom => (Instrument::Tom, drums(-1.0), -0.4, 0.0, 0.25, 0.0),
            Role::LowTom => (Instrument::Tom, drums(-1.0), 0.4, 0.0, 0.25, 0.0),
            Role::Crash => (Instrument::Crash, drums(0.0), -0.1, 0.0, 0.15, 0.0),
            Role::Boom => (Instrument::Boom, drums(-1.0), 0.0, 0.0, 0.3, 0.0),
            Role::Riser => (Instrument::Riser, drums(0.0), 0.0, 0.0, 0.4, 0.0),
        };
        let transpose = match role {
            Role::HighTom => 5,
            Role::LowTom => -3,
            _ => 0,
        };
        // People see these numbers, and type them back.
        let round = |value: f32| (value * 100.0).round() / 100.0;
        Part {
            level,
            pan,
            transpose,
            brightness: round(manner.brightness + if instrument.is_drum() { 0.0 } else { temper.brightness + 0.1 }),
            echo: round(echo * manner.echo),
            reverb: round((reverb * manner.space * temper.space).min(1.0)),
            duck: round(duck * manner.duck),
            ..Part::plain(role.into(), instrument)
        }
    };
    Role::VARIANTS.iter().map(part).collect()
}
