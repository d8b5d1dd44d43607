//! What a `.sound` file says, and what that comes to for some values of its parameters.

use std::ops::RangeInclusive;

use beatwright_plugin::Curve;

/// The extension of its files.
pub const EXTENSION: &str = "sound";

/// Something about a layer that a curve can drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aspect {
    /// 1 leaves it as it is. Several multiply.
    Volume,
    /// In semitones. Several add up.
    Pitch,
    /// Where its low-pass filter starts to cut, in hertz. Of several, the lowest counts.
    Cutoff,
    /// Where its high-pass filter starts to cut, in hertz. Of several, the highest counts.
    LowCut,
    /// From -1 on the left to 1. Several add up.
    Pan,
}

impl Aspect {
    /// Each, at its place in [`Mix::values`].
    pub const ALL: [Self; 5] = [Self::Volume, Self::Pitch, Self::Cutoff, Self::LowCut, Self::Pan];

    /// The key of its fixed value.
    pub fn key(self) -> &'static str {
        ["volume", "pitch", "cutoff", "low_cut", "pan"][self as usize]
    }

    /// The key of its curves.
    pub fn curves_key(self) -> &'static str {
        ["volume_by", "pitch_by", "cutoff_by", "low_cut_by", "pan_by"][self as usize]
    }

    /// What it may be.
    pub fn range(self) -> RangeInclusive<f64> {
        [0.0..=4.0, -24.0..=24.0, 20.0..=20_000.0, 20.0..=20_000.0, -1.0..=1.0][self as usize].clone()
    }

    /// The value that changes nothing.
    pub fn neutral(self) -> f32 {
        [1.0, 0.0, 20_000.0, 20.0, 0.0][self as usize]
    }

    fn combined(self, one: f32, other: f32) -> f32 {
        match self {
            Self::Volume => one * other,
            Self::Pitch | Self::Pan => one + other,
            Self::Cutoff => one.min(other),
            Self::LowCut => one.max(other),
        }
    }
}

/// A sound that changes with its parameters. Each list is in the file's order.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// In seconds.
    pub fade_in: f32,
    /// In seconds.
    pub fade_out: f32,
    /// The numbers that the game gives it.
    pub parameters: Vec<Parameter>,
    /// What holds for all of its layers.
    pub mix: Mix,
    /// What it plays.
    pub layers: Vec<Layer>,
}

/// A number that the game gives an event.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// No other has it, in any letter case.
    pub name: String,
    /// From 1.
    pub line: usize,
    /// The least that it can be.
    pub min: f32,
    /// The most, which is more than that.
    pub max: f32,
    /// What it is until something gives it a value.
    pub start: f32,
    /// In how many seconds it goes 95% of the way to a new value.
    pub smoothing: f32,
}

/// One of the sounds of an event.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// No other has it.
    pub name: String,
    /// That of its sound.
    pub line: usize,
    /// A recording or a tune, or empty while it has none.
    pub sound: String,
    /// Whether it goes round until the event stops.
    pub loops: bool,
    /// What holds for it alone.
    pub mix: Mix,
}

/// Fixed values, and curves that change them.
#[derive(Clone, Debug, PartialEq)]
pub struct Mix {
    /// One for each [`Aspect`].
    pub values: [f32; 5],
    /// By aspect.
    pub curves: Vec<Response>,
}

/// How an aspect follows a parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Response {
    /// What it drives.
    pub aspect: Aspect,
    /// The position of what it follows.
    pub parameter: usize,
    /// From 1.
    pub line: usize,
    /// The aspect's height for each of the parameter's values.
    pub shape: Curve,
}

impl Parameter {
    /// A value, held to its range.
    pub fn held(&self, value: f32) -> f32 {
        value.max(self.min).min(self.max)
    }
}

impl Response {
    /// A filter's is straight by octaves.
    pub fn at(&self, value: f32) -> f32 {
        match self.aspect {
            Aspect::Cutoff | Aspect::LowCut => self.shape.logarithmic_at(value),
            _ => self.shape.at(value),
        }
    }
}

impl Mix {
    fn value(&self, aspect: Aspect, parameters: &[f32]) -> f32 {
        let curves = self.curves.iter().filter(|curve| curve.aspect == aspect);
        let heights = curves.map(|curve| curve.at(parameters[curve.parameter]));
        heights.fold(self.values[aspect as usize], |so_far, height| aspect.combined(so_far, height))
    }
}

impl Event {
    /// Each aspect of a layer, given a value for each parameter.
    pub fn aspects(&self, layer: &Layer, parameters: &[f32]) -> [f32; 5] {
        Aspect::ALL.map(|aspect| {
            let value = aspect.combined(self.mix.value(aspect, parameters), layer.mix.value(aspect, parameters));
            value.clamp(*aspect.range().start() as f32, *aspect.range().end() as f32)
        })
    }

    /// Whether it goes on until it is stopped.
    pub fn loops(&self) -> bool {
        self.layers.iter().any(|layer| layer.loops)
    }
}
