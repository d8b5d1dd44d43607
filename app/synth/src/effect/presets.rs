//! The layers of each kind of sound effect. The musical ones are in C, so `pitch` puts them in a game's key.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::Layer;
use super::Wave::{self, Chime, Noise, Saw, Sine, Square, Triangle};
use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub(crate) enum Preset {
    Select,
    Confirm,
    Back,
    Hit,
    Miss,
    Shot,
    Explosion,
    Hurt,
    Jump,
    Whoosh,
    Pickup,
    PowerUp,
    Alarm,
    Fanfare,
    GameOver,
}

impl Preset {
    /// Of its loudest tenth of a second. What is heard at every press is quieter than what is heard once.
    pub fn loudness_db(self) -> f32 {
        match self {
            Self::Select => -19.0,
            Self::Back | Self::Hit | Self::Miss | Self::Whoosh | Self::Jump => -16.0,
            Self::Confirm | Self::Pickup | Self::Shot | Self::Hurt | Self::PowerUp | Self::Alarm => -14.0,
            Self::Fanfare | Self::GameOver | Self::Explosion => -11.0,
        }
    }

    pub(super) fn layers(self, dice: &mut Dice) -> Vec<Layer> {
        let wave = dice.pick(&[Triangle, Square, Chime]);
        let (pace, size) = (dice.between(0.85, 1.2), dice.between(0.75, 1.35));
        let layers = match self {
            Self::Select => {
                let hz = hz_of(dice.pick(&[79, 81, 84, 86, 88]));
                vec![glide(wave, 0.07, hz, hz).fall(2.5), glide(Noise, 0.012, 7000.0, 3000.0).level(0.4)]
            }
            Self::Confirm => {
                run(wave, dice.pick(&[&[72, 79, 84][..], &[76, 79, 84], &[79, 84], &[72, 76, 79, 84]]), 0.055, 0.3)
            }
            Self::Back => run(wave, dice.pick(&[&[79, 72][..], &[76, 67], &[72, 67], &[79, 76, 72]]), 0.06, 0.16),
            Self::Hit => vec![
                glide(Noise, 0.07, 9000.0 * size, 2500.0).fall(3.0),
                glide(Sine, 0.06, 900.0 * size, 260.0).level(0.7),
                glide(wave, 0.09, 1570.0 * size, 1570.0 * size).level(0.25).fall(3.0),
            ],
            // Two low tones a semitone apart beat against each other as they sag.
            Self::Miss => vec![
                glide(Saw, 0.2, 196.0 * size, 123.0 * size).level(0.5).fall(1.5).pan(-0.2),
                glide(Square, 0.2, 185.0 * size, 116.0 * size).level(0.5).fall(1.5).pan(0.2),
                glide(Noise, 0.06, 1500.0, 300.0),
            ],
            Self::Shot => vec![
                glide(dice.pick(&[Saw, Square]), 0.18, 2200.0 * size, dice.between(140.0, 320.0)).level(0.6),
                glide(Noise, 0.09, 8000.0, 900.0).fall(3.0),
                glide(Sine, 0.1, 220.0, 60.0).level(0.7),
            ],
            Self::Explosion => {
                let blast =
                    [glide(Noise, 1.1, 3200.0 * size, 90.0).fall(2.5).level(2.0), glide(Sine, 0.6, 110.0 * size, 32.0)];
                let debris = |_| {
                    let piece = glide(Noise, 0.2, dice.between(1200.0, 4500.0), 300.0).fall(3.0);
                    piece.at(dice.between(0.04, 0.4)).pan(dice.between(-0.7, 0.7)).level(0.5)
                };
                blast.into_iter().chain((0..5).map(debris)).collect()
            }
            Self::Hurt => vec![
                glide(Square, 0.09, 520.0 * size, 260.0 * size).fall(0.6),
                glide(Saw, 0.18, 370.0 * size, 95.0 * size).at(0.07),
                glide(Noise, 0.12, 4000.0, 500.0),
            ],
            Self::Jump => vec![glide(wave, 0.2, 240.0 * size, dice.between(650.0, 1000.0) * size).fall(1.0)],
            Self::Whoosh => vec![
                glide(Noise, 0.3, 400.0, 5000.0 * size).attack(0.7).fall(1.0).pan(-0.5),
                glide(Noise, 0.35, 4500.0 * size, 350.0).attack(0.25).at(0.15).pan(0.5),
            ],
            Self::Pickup => run(wave, dice.pick(&[&[84, 91][..], &[86, 91], &[84, 88, 91], &[88, 91, 96]]), 0.06, 0.32),
            Self::PowerUp => {
                let shape = dice.pick(&[[0, 4, 7], [0, 7, 12], [0, 5, 7]]);
                let pitches: Vec<u8> = [60, 65, 67, 72].iter().flat_map(|root| shape.map(|step| root + step)).collect();
                run(wave, &pitches, 0.04, 0.3)
            }
            Self::Alarm => {
                let (low, high) = (620.0 * size, 620.0 * size * dice.pick(&[1.26, 1.41, 1.5]));
                (0..3_u8).map(|turn| glide(Square, 0.26, low, high).fall(0.3).at(0.3 * f32::from(turn))).collect()
            }
            Self::Fanfare => cadence(dice.pick(&FANFARES), 0.105, true),
            Self::GameOver => cadence(dice.pick(&LAMENTS), 0.15, false),
        };
        layers
            .into_iter()
            .map(|layer| Layer { start: layer.start * pace, seconds: layer.seconds * pace, ..layer })
            .collect()
    }
}

/// Chords from the top note down, each with how many steps it lasts.
type Cadence = &'static [(&'static [u8], u8)];

const FANFARES: [Cadence; 3] = [
    &[(&[67], 1), (&[72], 1), (&[76], 1), (&[77, 72, 69, 53], 2), (&[79, 74, 71, 55], 2), (&[84, 79, 76, 48], 10)],
    &[(&[72], 1), (&[76], 1), (&[79], 1), (&[80, 75, 72, 44], 3), (&[82, 77, 74, 46], 3), (&[84, 79, 76, 48], 10)],
    &[(&[79, 76, 48], 2), (&[76], 1), (&[81, 77, 72, 53], 2), (&[83, 79, 74, 55], 1), (&[84, 79, 76, 48], 10)],
];

const LAMENTS: [Cadence; 2] = [
    &[(&[75, 67, 48], 2), (&[72, 68, 53], 2), (&[71, 62, 55], 2), (&[72, 63, 48], 8)],
    &[(&[67, 63], 2), (&[66, 62], 2), (&[65, 61], 2), (&[63, 60, 55, 36], 8)],
];

fn cadence(chords: Cadence, step_seconds: f32, sparkles: bool) -> Vec<Layer> {
    let (mut layers, mut start, mut last_start) = (Vec::new(), 0.0, 0.0);
    for &(pitches, steps) in chords {
        let seconds = f32::from(steps) * step_seconds;
        for (voice, &pitch) in pitches.iter().enumerate() {
            let (hz, level) = (hz_of(pitch), if voice == 0 { 1.0 } else { 0.55 });
            let horn = |hz: f32| glide(Saw, seconds + 0.03, hz, hz).at(start).fall(if steps > 4 { 1.3 } else { 0.4 });
            layers.extend([horn(hz).level(level).pan(-0.35), horn(hz * 1.004).level(0.6 * level).pan(0.7)]);
        }
        (last_start, start) = (start, start + seconds);
    }
    if sparkles {
        let chimes = run(Chime, &[84, 88, 91, 96], 0.07, 0.7);
        layers.extend(chimes.into_iter().map(|chime| chime.at(chime.start + last_start).level(0.6)));
        layers.push(glide(Noise, 0.9, 12_000.0, 6000.0).at(last_start).fall(4.0).level(0.6));
    }
    layers
}

/// Quick notes that step from side to side, of which the last rings on.
fn run(wave: Wave, pitches: &[u8], step_seconds: f32, last_seconds: f32) -> Vec<Layer> {
    let note = |(index, &pitch): (usize, &u8)| {
        let is_last = index + 1 == pitches.len();
        let (seconds, pan) = if is_last { (last_seconds, 0.0) } else { (1.7 * step_seconds, [-0.2, 0.2][index % 2]) };
        let tone = glide(wave, seconds, hz_of(pitch), hz_of(pitch));
        tone.at(index as f32 * step_seconds).fall(if is_last { 2.5 } else { 1.2 }).pan(pan)
    };
    pitches.iter().enumerate().map(note).collect()
}

fn hz_of(pitch: u8) -> f32 {
    440.0 * libm::exp2f((f32::from(pitch) - 69.0) / 12.0)
}

fn glide(wave: Wave, seconds: f32, from_hz: f32, to_hz: f32) -> Layer {
    Layer { wave, start: 0.0, seconds, hz: (from_hz, to_hz), level: 1.0, attack: 0.0, fall: 2.0, pan: 0.0 }
}

impl Layer {
    fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    fn level(self, level: f32) -> Self {
        Self { level, ..self }
    }

    fn attack(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    fn fall(self, fall: f32) -> Self {
        Self { fall, ..self }
    }

    fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }
}
