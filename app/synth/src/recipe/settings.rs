//! Every setting of a recipe, declared once for reading it, for showing it and for changing it.

use beatwright_plugin::Value;
use strum::VariantNames;

use crate::compose::{Key, Mood, Style};
use crate::effect::Preset;
use crate::score::Origin;
use crate::{Instrument, Part, Tune};

/// A key of a recipe, or of one of its parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setting {
    /// As it is written.
    pub key: &'static str,
    /// What it does.
    pub doc: &'static str,
    /// What it may be.
    pub allowed: Allowed,
}

/// The values that a setting may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Allowed {
    /// One of these names.
    Choice(&'static [&'static str]),
    /// A number within bounds.
    Number {
        /// The least.
        min: f64,
        /// The most.
        max: f64,
        /// Whether it must be whole.
        whole: bool,
        /// What it counts, or nothing.
        unit: &'static str,
    },
    /// On or off.
    Switch,
}

const fn number(key: &'static str, min: f64, max: f64, unit: &'static str, doc: &'static str) -> Setting {
    Setting { key, doc, allowed: Allowed::Number { min, max, whole: false, unit } }
}

const fn whole(key: &'static str, min: f64, max: f64, unit: &'static str, doc: &'static str) -> Setting {
    Setting { key, doc, allowed: Allowed::Number { min, max, whole: true, unit } }
}

const fn choice(key: &'static str, names: &'static [&'static str], doc: &'static str) -> Setting {
    Setting { key, doc, allowed: Allowed::Choice(names) }
}

/// The highest seed, which keeps them short enough to read out.
pub const LAST_SEED: u32 = 999_999;

pub(super) const STYLE: Setting = choice("style", Style::VARIANTS, "The instruments, the rhythms and the mix.");
pub(super) const MOOD: Setting = choice("mood", Mood::VARIANTS, "The scale, the chords and how busy the melody is.");
pub(super) const KEY: Setting = choice("key", Key::NAMES, "The home note. The mood makes it major or minor.");
pub(super) const TEMPO: Setting = number("tempo", 20.0, 400.0, "BPM", "Beats a minute.");
pub(super) const COMPOSED_TEMPO: Setting = number("tempo", 60.0, 200.0, "BPM", "Beats a minute.");
pub(super) const METRE: Setting = whole("metre", 1.0, 16.0, "", "Beats a bar.");
/// Ten minutes at the slowest tempo.
pub(super) const BARS: Setting = whole("bars", 4.0, 150.0, "", "The length, in bars of four beats.");
pub(super) const SEED: Setting = whole("seed", 0.0, LAST_SEED as f64, "", "Each number gives another of its kind.");
pub(super) const LOOP: Setting =
    Setting { key: "loop", doc: "Has the end run on into the start without a seam.", allowed: Allowed::Switch };
pub(super) const VOLUME: Setting = number("volume", -60.0, 24.0, "dB", "Decibels above the usual level.");

pub(super) const EFFECT: Setting = choice("effect", Preset::VARIANTS, "What kind of sound it is.");
pub(super) const PITCH: Setting = number("pitch", -24.0, 24.0, "st", "Semitones higher.");
pub(super) const LENGTH: Setting = number("length", 0.25, 4.0, "×", "How many times as long as usual.");
pub(super) const GRIT: Setting = number("grit", 0.0, 1.0, "", "Overdrive, and the coarseness of an old console.");

/// Where the drums begin among the instruments.
const PITCHED: usize = Instrument::Kick as usize;
pub(super) const INSTRUMENT: Setting = choice("instrument", Instrument::VARIANTS, "What it sounds like.");
pub(super) const PAN: Setting = number("pan", -1.0, 1.0, "", "-1 is left and 1 is right.");
pub(super) const BRIGHTNESS: Setting = number("brightness", -1.0, 1.0, "", "-1 is dull and 1 is bright.");
pub(super) const TRANSPOSE: Setting = whole("transpose", -24.0, 24.0, "st", "Semitones higher. It retunes a drum.");
pub(super) const ECHO: Setting = number("echo", 0.0, 1.0, "", "Repeats a dotted eighth apart, from side to side.");
pub(super) const REVERB: Setting = number("reverb", 0.0, 1.0, "", "A room that rings for about a second and a half.");
pub(super) const DUCK: Setting = number("duck", 0.0, 1.0, "", "How far it dips under each kick.");
pub(super) const MUTE: Setting = Setting { key: "mute", doc: "Leaves it out of the tune.", allowed: Allowed::Switch };

/// As it was typed: widening 0.3 would give 0.30000001192.
fn typed(number: f32) -> Value {
    number.to_string().parse().map_or(Value::Empty, Value::Number)
}

impl Tune {
    /// The settings that apply to it and can be changed alone, each with its value, whether written or by default.
    pub fn settings(&self) -> Vec<(Setting, Value)> {
        let (tempo, volume) = (Value::from(self.tempo_map.tempo_at(0.0)), (VOLUME, typed(self.volume_db)));
        let count = |count: u32| Value::from(f64::from(count));
        match &self.origin {
            Origin::Written => vec![(TEMPO, tempo), (LOOP, self.loops.into()), volume],
            Origin::Composed(brief) => vec![
                (STYLE, <&str>::from(brief.style).into()),
                (MOOD, <&str>::from(brief.mood).into()),
                (COMPOSED_TEMPO, tempo),
                (KEY, brief.key.name().into()),
                (BARS, count(brief.bars as u32)),
                (SEED, count(brief.seed)),
                (LOOP, self.loops.into()),
                volume,
            ],
            Origin::Effect(effect) => vec![
                (EFFECT, <&str>::from(effect.preset).into()),
                (SEED, count(effect.seed)),
                (PITCH, typed(effect.pitch)),
                (LENGTH, typed(effect.stretch)),
                (BRIGHTNESS, typed(effect.brightness)),
                (GRIT, typed(effect.grit)),
                (REVERB, typed(effect.reverb)),
                volume,
            ],
        }
    }
}

impl Part {
    /// Its settings, each with its value. The instruments offered are those that can play its notes.
    pub fn settings(&self) -> Vec<(Setting, Value)> {
        let (pitched, drums) = Instrument::VARIANTS.split_at(PITCHED);
        let allowed = Allowed::Choice(if self.instrument.is_drum() { drums } else { pitched });
        vec![
            (Setting { allowed, ..INSTRUMENT }, <&str>::from(self.instrument).into()),
            (VOLUME, typed(self.volume_db)),
            (PAN, typed(self.pan)),
            (BRIGHTNESS, typed(self.brightness)),
            (TRANSPOSE, f64::from(self.transpose).into()),
            (ECHO, typed(self.echo)),
            (REVERB, typed(self.reverb)),
            (DUCK, typed(self.duck)),
            (MUTE, self.muted.into()),
        ]
    }
}

impl Setting {
    /// The choice that a name stands for, whatever its capitals, spaces and hyphens.
    pub(super) fn choose(&self, name: &str) -> Result<&'static str, String> {
        let Allowed::Choice(names) = self.allowed else { return Err(format!("{} is no choice", self.key)) };
        let bare = |name: &str| name.replace([' ', '-', '_'], "").to_lowercase();
        let respelt = super::pitch::pitch_class(name.trim()).filter(|_| *self == KEY).map(|note| Key::of(note).name());
        let found = respelt.or_else(|| names.iter().copied().find(|known| bare(known) == bare(name)));
        found.ok_or_else(|| format!("\"{name}\" is no {}; choose from {}", self.key, names.join(", ")))
    }

    pub(super) fn accept(&self, number: f64) -> Result<f64, String> {
        match self.allowed {
            Allowed::Number { min, max, .. } if !(min..=max).contains(&number) => {
                Err(format!("{} goes from {min} to {max}, but is {number}", self.key))
            }
            Allowed::Number { whole: true, .. } if number.fract() != 0.0 => {
                Err(format!("{} is {number}; expected a whole number", self.key))
            }
            _ => Ok(number),
        }
    }
}
