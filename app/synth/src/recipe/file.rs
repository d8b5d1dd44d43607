//! The keys of a `.tune` file, with their ranges and defaults.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use beatwright_time::{Fraction, SongTime, TempoMap};
use serde::Deserialize;
use serde::de::IgnoredAny;
use strum::VariantNames;
use toml::Spanned;

use super::Fault;
use crate::{Instrument, Part};

const FORMAT: i64 = 1;

pub(super) type Text = Spanned<String>;
type Setting<T> = Option<Spanned<T>>;

#[derive(Deserialize)]
struct Header {
    format: Setting<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Recipe {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    tempo: Setting<f64>,
    metre: Setting<i64>,
    volume: Setting<f32>,
    pub arrangement: Setting<Vec<Text>>,
    #[serde(default)]
    pub parts: BTreeMap<Text, PartSettings>,
    #[serde(default)]
    pub chords: BTreeMap<Text, Text>,
    #[serde(default)]
    pub sections: BTreeMap<Text, BTreeMap<Text, Text>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a part's settings, such as { instrument = \"lead\", volume = -3 }")]
pub(super) struct PartSettings {
    instrument: Option<Text>,
    volume: Setting<f32>,
    pan: Setting<f32>,
    brightness: Setting<f32>,
    transpose: Setting<i64>,
    echo: Setting<f32>,
    reverb: Setting<f32>,
    duck: Setting<f32>,
}

pub(super) fn read(text: &str) -> Result<Recipe, Fault> {
    // The format comes first, so that a newer file is refused as such and not for the keys that it added.
    let Some(format) = toml::from_str::<Header>(text)?.format else {
        return Err(Fault { offset: 0, cause: format!("a tune starts with the line format = {FORMAT}") });
    };
    let cause = match *format.get_ref() {
        FORMAT => return Ok(toml::from_str(text)?),
        newer if newer > FORMAT => format!("format {newer} needs a newer Beatwright; this one reads format {FORMAT}"),
        other => format!("there is no format {other}; write format = {FORMAT}"),
    };
    Err(Fault::at(&format, cause))
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        let cause = error.message().replace("unknown field", "unknown key");
        let cause = cause.replace("expected f64", "expected a number").replace("expected f32", "expected a number");
        let cause = cause.replace("expected i64", "expected a whole number");
        Self { offset: error.span().map_or(0, |span| span.start), cause }
    }
}

impl Recipe {
    pub fn metre(&self) -> Result<i64, Fault> {
        within("metre", &self.metre, 1..=16, 4)
    }

    pub fn tempo_map(&self) -> Result<TempoMap, Fault> {
        let tempo = within("tempo", &self.tempo, 20.0..=400.0, 120.0)?;
        TempoMap::steady(SongTime::ZERO, tempo, Fraction::from(self.metre()?))
            .map_err(|error| Fault { offset: 0, cause: error.cause })
    }

    pub fn volume_db(&self) -> Result<f32, Fault> {
        decibels(&self.volume)
    }
}

impl PartSettings {
    pub fn part(&self, name: &Text) -> Result<Part, Fault> {
        let named = self.instrument.as_ref().unwrap_or(name);
        let instrument = named.get_ref().trim().parse().map_err(|_| {
            let all = Instrument::VARIANTS.join(", ");
            Fault::at(named, format!("\"{named}\" is no instrument; under [parts], give \"{name}\" one of: {all}"))
        })?;
        Ok(Part {
            name: name.get_ref().clone(),
            instrument,
            volume_db: decibels(&self.volume)?,
            pan: within("pan", &self.pan, -1.0..=1.0, 0.0)?,
            brightness: within("brightness", &self.brightness, -1.0..=1.0, 0.0)?,
            transpose: within("transpose", &self.transpose, -24..=24, 0)? as i8,
            echo: within("echo", &self.echo, 0.0..=1.0, 0.0)?,
            reverb: within("reverb", &self.reverb, 0.0..=1.0, 0.0)?,
            duck: within("duck", &self.duck, 0.0..=1.0, 0.0)?,
        })
    }
}

fn decibels(volume: &Setting<f32>) -> Result<f32, Fault> {
    within("volume, in decibels,", volume, -60.0..=24.0, 0.0)
}

fn within<T>(key: &str, setting: &Setting<T>, range: RangeInclusive<T>, default: T) -> Result<T, Fault>
where
    T: Copy + Display + PartialOrd,
{
    match setting {
        None => Ok(default),
        Some(value) if range.contains(value.get_ref()) => Ok(*value.get_ref()),
        Some(value) => {
            Err(Fault::at(value, format!("{key} goes from {} to {}, but is {value}", range.start(), range.end())))
        }
    }
}
