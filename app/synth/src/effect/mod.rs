//! Sound effects: a preset and a seed choose layers of gliding tones and noise, and a few controls bend them.

mod presets;
#[cfg(test)]
mod tests;

use beatwright_time::Micros;

pub(crate) use self::presets::Preset;
use crate::dice::Dice;

/// Keeps a tone that is pitched far up well under half the rate.
const HIGHEST_HZ: f32 = 16_000.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Effect {
    pub preset: Preset,
    pub seed: u32,
    /// Semitones.
    pub pitch: f32,
    /// How many times its preset's length it lasts.
    pub stretch: f32,
    pub brightness: f32,
    pub grit: f32,
    pub reverb: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    Chime,
    Noise,
}

#[derive(Clone, Copy)]
pub(crate) struct Layer {
    pub wave: Wave,
    /// In seconds.
    pub start: f32,
    pub seconds: f32,
    /// A tone's pitch, or the top of the noise, at the start and at the end.
    pub hz: (f32, f32),
    pub level: f32,
    /// The share of its length over which it swells.
    pub attack: f32,
    /// How it then dies away: 1 is a straight line, and more drops sooner.
    pub fall: f32,
    pub pan: f32,
}

impl Effect {
    pub fn layers(&self) -> Vec<Layer> {
        let shifted = |hz: f32| (hz * libm::exp2f(self.pitch / 12.0)).min(HIGHEST_HZ);
        let bent = |layer: Layer| Layer {
            start: layer.start * self.stretch,
            seconds: layer.seconds * self.stretch,
            hz: (shifted(layer.hz.0), shifted(layer.hz.1)),
            ..layer
        };
        self.preset.layers(&mut Dice::new(self.seed, self.preset.into())).into_iter().map(bent).collect()
    }

    /// The time left for the reverb after the last layer.
    pub fn tail_seconds(&self) -> f32 {
        if self.reverb > 0.0 { 0.4 + 0.8 * self.reverb } else { 0.0 }
    }

    pub fn length(&self) -> Micros {
        let end = self.layers().iter().map(|layer| layer.start + layer.seconds).fold(0.0, f32::max);
        Micros::from_seconds(f64::from(end + self.tail_seconds()))
    }
}
