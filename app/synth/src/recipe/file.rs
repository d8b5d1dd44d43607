//! The keys of a `.tune` file, and their defaults.

use std::collections::BTreeMap;
use std::str::FromStr;

use beatwright_time::{Fraction, SongTime, TempoMap};
use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use super::Fault;
use super::settings::{self, Setting};
use crate::score::Origin;
use crate::{Instrument, Part, Tune};

const FORMAT: i64 = 1;

pub(super) type Text = Spanned<String>;
type Given<T> = Option<Spanned<T>>;

#[derive(Deserialize)]
struct Header {
    format: Given<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Recipe {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    pub style: Given<String>,
    pub mood: Given<String>,
    pub tempo: Given<f64>,
    pub key: Given<String>,
    pub bars: Given<f64>,
    pub seed: Given<f64>,
    #[serde(rename = "loop", default)]
    pub loops: bool,
    volume: Given<f64>,
    pub effect: Given<String>,
    pub pitch: Given<f64>,
    pub length: Given<f64>,
    pub brightness: Given<f64>,
    pub grit: Given<f64>,
    pub reverb: Given<f64>,
    pub metre: Given<f64>,
    pub arrangement: Given<Vec<Text>>,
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
    pub instrument: Given<String>,
    volume: Given<f64>,
    pan: Given<f64>,
    brightness: Given<f64>,
    transpose: Given<f64>,
    echo: Given<f64>,
    reverb: Given<f64>,
    duck: Given<f64>,
    #[serde(default)]
    mute: bool,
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

/// Refuses the first key that a kind of tune has no use for, which would otherwise quietly do nothing.
pub(super) fn allow_only(text: &str, kind: &str, keys: &[&str]) -> Result<(), Fault> {
    let written: BTreeMap<Text, IgnoredAny> = toml::from_str(text)?;
    let is_stray = |key: &&Text| key.get_ref() != "format" && !keys.contains(&key.get_ref().as_str());
    match written.keys().filter(is_stray).min_by_key(|key| key.span().start) {
        Some(key) => Err(Fault::at(key, format!("{kind} has no {key}; its keys are {}", keys.join(", ")))),
        None => Ok(()),
    }
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        let cause = error.message().replace("unknown field", "unknown key");
        let cause =
            cause.replace("expected f64", "expected a number").replace("expected i64", "expected a whole number");
        Self { offset: error.span().map_or(0, |span| span.start), cause }
    }
}

impl Recipe {
    /// A tune with nothing in it yet.
    pub fn blank(&self, origin: Origin, tempo: f64, metre: i64) -> Result<Tune, Fault> {
        let tempo_map = TempoMap::steady(SongTime::ZERO, tempo, Fraction::from(metre));
        Ok(Tune {
            origin,
            tempo_map: tempo_map.map_err(|error| Fault { offset: 0, cause: error.cause })?,
            loops: self.loops,
            beats: Fraction::ZERO,
            volume_db: settings::VOLUME.number(&self.volume, 0.0)? as f32,
            parts: Vec::new(),
            sections: Vec::new(),
            notes: Vec::new(),
            stem_limiter: Default::default(),
        })
    }
}

impl PartSettings {
    /// A part that a written tune names.
    pub fn part(&self, name: &Text) -> Result<Part, Fault> {
        let named = self.instrument.as_ref().unwrap_or(name);
        let instrument: Instrument = settings::INSTRUMENT.chosen(named).map_err(|fault| match self.instrument {
            Some(_) => fault,
            None => Fault::at(name, fault.cause.replace("; choose", "; under [parts], give it one")),
        })?;
        self.over(Part::plain(name.get_ref(), instrument))
    }

    /// A part with the settings that are given, but for its instrument, in place of its own.
    pub fn over(&self, usual: Part) -> Result<Part, Fault> {
        let read = |setting: Setting, given, usual: f32| setting.number(given, usual.into()).map(|value| value as f32);
        Ok(Part {
            volume_db: read(settings::VOLUME, &self.volume, usual.volume_db)?,
            pan: read(settings::PAN, &self.pan, usual.pan)?,
            brightness: read(settings::BRIGHTNESS, &self.brightness, usual.brightness)?,
            transpose: read(settings::TRANSPOSE, &self.transpose, usual.transpose.into())? as i8,
            echo: read(settings::ECHO, &self.echo, usual.echo)?,
            reverb: read(settings::REVERB, &self.reverb, usual.reverb)?,
            duck: read(settings::DUCK, &self.duck, usual.duck)?,
            muted: self.mute,
            ..usual
        })
    }
}

impl Setting {
    pub(super) fn number(&self, given: &Given<f64>, default: f64) -> Result<f64, Fault> {
        given
            .as_ref()
            .map_or(Ok(default), |value| self.accept(*value.get_ref()).map_err(|cause| Fault::at(value, cause)))
    }

    pub(super) fn chosen<T: FromStr>(&self, name: &Text) -> Result<T, Fault> {
        let known = self.choose(name.get_ref()).map_err(|cause| Fault::at(name, cause))?;
        known.parse().map_err(|_| Fault::at(name, format!("\"{name}\" is no {}", self.key)))
    }
}
