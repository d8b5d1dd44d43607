//! What each pitched instrument is made of. Levels are set so that a band left at its defaults is in balance.

use super::voice::{Oscillator, Patch};

pub(super) fn sawtooth(harmonic: usize) -> f32 {
    1.0 / harmonic as f32
}

/// Between a sawtooth and a square: hollow, like a reed.
fn reed(harmonic: usize) -> f32 {
    sawtooth(harmonic) * if harmonic % 2 == 1 { 1.0 } else { 0.5 }
}

pub(super) fn square(harmonic: usize) -> f32 {
    sawtooth(harmonic) * (harmonic % 2) as f32
}

pub(super) fn triangle(harmonic: usize) -> f32 {
    square(harmonic) * sawtooth(harmonic) * if harmonic % 4 == 1 { 1.0 } else { -1.0 }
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

pub(super) const BASS: Patch = Patch {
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

pub(super) const KEYS: Patch = Patch {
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

pub(super) const PAD: Patch = Patch {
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

pub(super) const PLUCK: Patch = Patch {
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

pub(super) const LEAD: Patch = Patch {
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

pub(super) const BELL: Patch = Patch {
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

pub(super) const SAW: Patch = Patch {
    level: 0.07,
    spectrum: sawtooth,
    oscillators: &[
        CENTRE,
        Oscillator { cents: -17.0, gains: [0.45, 0.05], start: 0.37 },
        Oscillator { cents: -8.0, gains: [0.1, 0.45], start: 0.81 },
        Oscillator { cents: 9.0, gains: [0.45, 0.1], start: 0.19 },
        Oscillator { cents: 16.0, gains: [0.05, 0.45], start: 0.58 },
    ],
    vibrato_semitones: 0.08,
    cutoff_hz: 2600.0,
    sweep_hz: 3600.0,
    sweep_seconds: 0.1,
    resonance: 0.8,
    release_seconds: 0.07,
    ..LEAD
};

pub(super) const BRASS: Patch = Patch {
    level: 0.075,
    spectrum: sawtooth,
    vibrato_semitones: 0.07,
    cutoff_hz: 2500.0,
    sweep_hz: -1800.0,
    sweep_seconds: 0.03,
    resonance: 1.1,
    attack_seconds: 0.008,
    decay_seconds: 0.3,
    release_seconds: 0.06,
    ..LEAD
};

pub(super) const FLUTE: Patch = Patch {
    level: 0.12,
    spectrum: |harmonic| listed(&[1.0, 0.42, 0.33, 0.15, 0.12, 0.05, 0.04, 0.02, 0.015], harmonic),
    oscillators: &[
        CENTRE,
        Oscillator { cents: -5.0, gains: [0.15, 0.0], start: 0.25 },
        Oscillator { cents: 5.0, gains: [0.0, 0.15], start: 0.25 },
    ],
    vibrato_semitones: 0.2,
    cutoff_hz: 2000.0,
    sweep_hz: 2000.0,
    sweep_seconds: 0.05,
    resonance: 0.7,
    attack_seconds: 0.012,
    decay_seconds: 0.4,
    sustain: 0.65,
    release_seconds: 0.08,
};

pub(super) const SQUARE: Patch = Patch {
    level: 0.1,
    spectrum: square,
    oscillators: &[CENTRE],
    vibrato_semitones: 0.25,
    cutoff_hz: 6500.0,
    sweep_hz: 0.0,
    sweep_seconds: 1.0,
    resonance: 0.6,
    attack_seconds: 0.001,
    decay_seconds: 0.12,
    sustain: 0.6,
    release_seconds: 0.015,
};

/// High for a quarter of each cycle, so every fourth harmonic is missing.
pub(super) const PULSE: Patch = Patch {
    level: 0.06,
    spectrum: |harmonic| sawtooth(harmonic) * [0.0, 1.0, 1.4, 1.0, 0.0, -1.0, -1.4, -1.0][harmonic % 8],
    vibrato_semitones: 0.0,
    decay_seconds: 0.07,
    sustain: 0.35,
    ..SQUARE
};

/// A console draws it in 32 steps, which buzz faintly around the 32nd harmonic.
pub(super) const TRIANGLE: Patch = Patch {
    level: 0.17,
    spectrum: |harmonic| if matches!(harmonic, 31 | 33) { 0.02 } else { triangle(harmonic) },
    vibrato_semitones: 0.0,
    cutoff_hz: 8000.0,
    sustain: 0.9,
    ..SQUARE
};

pub(super) const MARIMBA: Patch = Patch {
    level: 0.12,
    spectrum: |harmonic| listed(&[1.0, 0.03, 0.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0, 0.2], harmonic),
    oscillators: &[CENTRE],
    cutoff_hz: 700.0,
    sweep_hz: 5000.0,
    sweep_seconds: 0.025,
    decay_seconds: 0.16,
    release_seconds: 0.25,
    ..BELL
};

pub(super) const ORGAN: Patch = Patch {
    level: 0.036,
    spectrum: |harmonic| listed(&[1.0, 0.7, 0.75, 0.35, 0.0, 0.25, 0.0, 0.2], harmonic),
    vibrato_semitones: 0.05,
    cutoff_hz: 2400.0,
    sweep_seconds: 0.03,
    decay_seconds: 0.12,
    sustain: 0.7,
    release_seconds: 0.03,
    ..KEYS
};

/// The flat overtones of a clipped string, cut off steeply as by a speaker cabinet.
pub(super) const GUITAR: Patch = Patch {
    level: 0.04,
    spectrum: |harmonic| {
        let uneven = [0.55, 1.0, -0.7, 0.95, 0.5, -0.9, -0.6][harmonic % 7];
        if harmonic > 40 { 0.0 } else { uneven / libm::powf(harmonic as f32, 0.6) }
    },
    oscillators: &[
        Oscillator { cents: -5.0, gains: [1.0, 0.15], start: 0.0 },
        Oscillator { cents: 6.0, gains: [0.15, 1.0], start: 0.21 },
    ],
    vibrato_semitones: 0.0,
    cutoff_hz: 2700.0,
    sweep_hz: 1800.0,
    sweep_seconds: 0.07,
    resonance: 1.3,
    attack_seconds: 0.003,
    decay_seconds: 0.12,
    sustain: 0.6,
    release_seconds: 0.03,
};

pub(super) const CHOIR: Patch = Patch {
    level: 0.022,
    spectrum: |harmonic| listed(&[1.0, 0.55, 0.4, 0.14, 0.05, 0.03, 0.04, 0.06, 0.05, 0.03, 0.01], harmonic),
    vibrato_semitones: 0.09,
    attack_seconds: 0.2,
    release_seconds: 0.3,
    ..PAD
};

/// A little of the next harmonics lets small speakers hint at it.
pub(super) const SUB: Patch = Patch {
    level: 0.18,
    spectrum: |harmonic| listed(&[1.0, 0.4, 0.18, 0.08, 0.04, 0.02], harmonic),
    sweep_hz: 900.0,
    resonance: 0.7,
    attack_seconds: 0.005,
    decay_seconds: 0.5,
    release_seconds: 0.04,
    ..BASS
};

/// The sides are an octave up, so that their beating leaves the fundamental steady and in the middle.
pub(super) const GROWL: Patch = Patch {
    level: 0.11,
    oscillators: &[
        CENTRE,
        Oscillator { cents: 1182.0, gains: [0.4, 0.15], start: 0.1 },
        Oscillator { cents: 1218.0, gains: [0.15, 0.4], start: 0.35 },
    ],
    cutoff_hz: 1900.0,
    sweep_hz: 3000.0,
    sweep_seconds: 0.12,
    resonance: 1.7,
    sustain: 0.85,
    ..BASS
};
