//! What each instrument is made of. Levels are set so that a band left at its defaults is in balance.

use super::drum::{Drum, Noise, Skin};
use super::voice::{Oscillator, Patch};
use crate::Instrument;

pub(super) enum Design {
    Pitched(&'static Patch),
    Struck(&'static Drum),
}

pub(super) fn design(instrument: Instrument) -> Design {
    match instrument {
        Instrument::Bass => Design::Pitched(&BASS),
        Instrument::Keys => Design::Pitched(&KEYS),
        Instrument::Pad => Design::Pitched(&PAD),
        Instrument::Pluck => Design::Pitched(&PLUCK),
        Instrument::Lead => Design::Pitched(&LEAD),
        Instrument::Bell => Design::Pitched(&BELL),
        Instrument::Kick => Design::Struck(&KICK),
        Instrument::Snare => Design::Struck(&SNARE),
        Instrument::Clap => Design::Struck(&CLAP),
        Instrument::Hat => Design::Struck(&HAT),
        Instrument::OpenHat => Design::Struck(&OPEN_HAT),
        Instrument::Tom => Design::Struck(&TOM),
        Instrument::Crash => Design::Struck(&CRASH),
    }
}

fn sawtooth(harmonic: usize) -> f32 {
    1.0 / harmonic as f32
}

/// Between a sawtooth and a square: hollow, like a reed.
fn reed(harmonic: usize) -> f32 {
    sawtooth(harmonic) * if harmonic % 2 == 1 { 1.0 } else { 0.5 }
}

fn listed(levels: &[f32], harmonic: usize) -> f32 {
    levels.get(harmonic - 1).copied().unwrap_or(0.0)
}

const CENTRE: Oscillator = Oscillator { cents: 0.0, gains: [1.0, 1.0], start: 0.0 };

/// The sides are weaker than the centre, so that their beating never cancels a note. They start a quarter cycle on, so
/// that one swells as the other fades, which is heard as width and not as a wobble.
const CHORUS: &[Oscillator] = &[
    CENTRE,
    Oscillator { cents: -7.0, gains: [0.35, 0.0], start: 0.25 },
    Oscillator { cents: 7.0, gains: [0.0, 0.35], start: 0.25 },
];

const BASS: Patch = Patch {
    level: 0.125,
    spectrum: |harmonic| if harmonic == 1 { 1.4 } else { sawtooth(harmonic) },
    oscillators: &[CENTRE],
    vibrato_semitones: 0.0,
    cutoff_hz: 900.0,
    sweep_hz: 3400.0,
    sweep_seconds: 0.06,
    resonance: 1.4,
    attack_seconds: 0.002,
    decay_seconds: 0.2,
    sustain: 0.7,
    release_seconds: 0.025,
};

const KEYS: Patch = Patch {
    level: 0.052,
    spectrum: |harmonic| {
        listed(&[1.0, 0.6, 0.32, 0.24, 0.1, 0.09, 0.1, 0.04, 0.03, 0.02, 0.0, 0.0, 0.0, 0.04], harmonic)
    },
    oscillators: CHORUS,
    vibrato_semitones: 0.0,
    cutoff_hz: 1300.0,
    sweep_hz: 4500.0,
    sweep_seconds: 0.15,
    resonance: 0.7,
    attack_seconds: 0.002,
    decay_seconds: 0.7,
    sustain: 0.0,
    release_seconds: 0.08,
};

const PAD: Patch = Patch {
    level: 0.018,
    spectrum: sawtooth,
    oscillators: &[
        Oscillator { cents: -11.0, gains: [1.0, 0.15], start: 0.0 },
        Oscillator { cents: -3.0, gains: [0.0, 0.6], start: 0.31 },
        Oscillator { cents: 4.0, gains: [0.6, 0.0], start: 0.67 },
        Oscillator { cents: 10.0, gains: [0.15, 1.0], start: 0.12 },
    ],
    vibrato_semitones: 0.0,
    cutoff_hz: 2400.0,
    sweep_hz: -1200.0,
    sweep_seconds: 0.5,
    resonance: 0.8,
    attack_seconds: 0.1,
    decay_seconds: 1.0,
    sustain: 0.9,
    release_seconds: 0.2,
};

const PLUCK: Patch = Patch {
    level: 0.052,
    spectrum: reed,
    oscillators: CHORUS,
    vibrato_semitones: 0.0,
    cutoff_hz: 700.0,
    sweep_hz: 5000.0,
    sweep_seconds: 0.04,
    resonance: 1.3,
    attack_seconds: 0.001,
    decay_seconds: 0.11,
    sustain: 0.0,
    release_seconds: 0.09,
};

const LEAD: Patch = Patch {
    level: 0.122,
    spectrum: reed,
    oscillators: CHORUS,
    vibrato_semitones: 0.16,
    cutoff_hz: 1500.0,
    sweep_hz: 2400.0,
    sweep_seconds: 0.12,
    resonance: 0.9,
    attack_seconds: 0.004,
    decay_seconds: 0.18,
    sustain: 0.65,
    release_seconds: 0.05,
};

const BELL: Patch = Patch {
    level: 0.06,
    spectrum: |harmonic| listed(&[1.0, 0.08, 0.0, 0.4, 0.0, 0.0, 0.0, 0.0, 0.0, 0.12], harmonic),
    oscillators: CHORUS,
    vibrato_semitones: 0.0,
    cutoff_hz: 1500.0,
    sweep_hz: 6000.0,
    sweep_seconds: 0.08,
    resonance: 0.7,
    attack_seconds: 0.001,
    decay_seconds: 0.35,
    sustain: 0.0,
    release_seconds: 0.5,
};

const KICK: Drum = Drum {
    skin: Some(Skin {
        level: 0.42,
        start_hz: 230.0,
        end_hz: 55.0,
        glide_seconds: 0.017,
        decay_seconds: 0.06,
        drive: 2.2,
    }),
    noise: Noise { level: 0.22, band_hz: (1200.0, 6000.0), decay_seconds: 0.005, width: 0.0, early_bursts: 0 },
};

const SNARE: Drum = Drum {
    skin: Some(Skin {
        level: 0.19,
        start_hz: 330.0,
        end_hz: 196.0,
        glide_seconds: 0.008,
        decay_seconds: 0.035,
        drive: 1.5,
    }),
    noise: Noise { level: 0.3, band_hz: (800.0, 7500.0), decay_seconds: 0.055, width: 0.25, early_bursts: 0 },
};

const CLAP: Drum = Drum {
    skin: None,
    noise: Noise { level: 0.38, band_hz: (950.0, 3200.0), decay_seconds: 0.05, width: 0.6, early_bursts: 2 },
};

const HAT: Drum = Drum {
    skin: None,
    noise: Noise { level: 0.15, band_hz: (7000.0, 13_000.0), decay_seconds: 0.017, width: 0.2, early_bursts: 0 },
};

const OPEN_HAT: Drum = Drum { skin: None, noise: Noise { level: 0.085, decay_seconds: 0.085, ..HAT.noise } };

const TOM: Drum = Drum {
    skin: Some(Skin {
        level: 0.28,
        start_hz: 220.0,
        end_hz: 131.0,
        glide_seconds: 0.035,
        decay_seconds: 0.08,
        drive: 1.4,
    }),
    noise: Noise { level: 0.16, band_hz: (500.0, 4000.0), decay_seconds: 0.015, width: 0.0, early_bursts: 0 },
};

const CRASH: Drum = Drum {
    skin: None,
    noise: Noise { level: 0.085, band_hz: (4000.0, 11_000.0), decay_seconds: 0.4, width: 0.8, early_bursts: 0 },
};
