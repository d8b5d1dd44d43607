//! The small values that are written as a number or a few words: frames, cells, lengths and conditions.

use std::fmt;
use std::str::FromStr;

use beatwright_plugin::Choice;
use beatwright_plugin::time::Fraction;

/// The most frames of a sprite, and the highest number of a cell.
pub const MOST_FRAMES: u32 = 4096;

/// Whether two words differ only in case, and in what stands between their parts.
pub fn alike(one: &str, other: &str) -> bool {
    let letters = |word: &str| word.to_lowercase().replace([' ', '_', '-'], "");
    letters(one) == letters(other)
}

/// `3`, `3-6`, or `3-` with no end.
fn run_of(text: &str) -> Option<(u32, Option<u32>)> {
    let number = |text: &str| text.trim().parse().ok().filter(|number| (1..=MOST_FRAMES).contains(number));
    match text.split_once(['-', '–']) {
        None => number(text).map(|only| (only, Some(only))),
        Some((first, last)) if ["", "end"].contains(&last.trim()) => Some((number(first)?, None)),
        Some((first, last)) => Some((number(first)?, Some(number(last)?))),
    }
}

/// A run of an animation's frames, which count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frames {
    pub first: u32,
    /// With none it runs to the end.
    pub last: Option<u32>,
}

impl Frames {
    pub const FIRST: Self = Self { first: 1, last: Some(1) };

    pub fn contains(self, frame: u32) -> bool {
        frame >= self.first && self.last.is_none_or(|last| frame <= last)
    }
}

impl Default for Frames {
    fn default() -> Self {
        Self { first: 1, last: None }
    }
}

impl FromStr for Frames {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match run_of(text) {
            Some((first, Some(last))) if last < first => Err(format!("\"{text}\" ends before it starts")),
            Some((first, last)) => Ok(Self { first, last }),
            None => Err(format!("\"{text}\" is no run of frames; they count from 1, as in 3, \"3-6\" or \"3-\"")),
        }
    }
}

impl fmt::Display for Frames {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.last {
            Some(last) if last == self.first => write!(formatter, "{last}"),
            Some(last) => write!(formatter, "{}-{last}", self.first),
            None => write!(formatter, "{}-", self.first),
        }
    }
}

/// The cells of a sheet that a sprite shows in turn, which count from 1 along each row. Empty is all of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cells(pub Vec<u32>);

impl FromStr for Cells {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut cells = Vec::new();
        for part in text.split(',').filter(|part| !part.trim().is_empty()) {
            match run_of(part) {
                Some((first, Some(last))) if first <= last => cells.extend(first..=last),
                Some((first, Some(last))) => cells.extend((last..=first).rev()),
                _ => return Err(format!("\"{text}\" is no list of cells; they count from 1, as in \"1-4, 6\"")),
            }
            if cells.len() > MOST_FRAMES as usize {
                return Err(format!("a sprite has at most {MOST_FRAMES} frames"));
            }
        }
        Ok(Self(cells))
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self.0.chunk_by(|cell, next| cell + 1 == *next);
        let runs = runs.map(|run| Frames { first: run[0], last: run.last().copied() }.to_string());
        Vec::from_iter(runs).join(", ").fmt(formatter)
    }
}

/// What a length counts.
#[derive(Choice, Clone, Copy, Debug, Default, PartialEq)]
pub enum Unit {
    /// Steps of the game, of which there are 60 a second.
    #[default]
    Frames,
    /// Beats of the music, at whatever tempo it has.
    Beats,
}

/// A length of time. One of 0 is not given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Length {
    pub amount: f64,
    pub unit: Unit,
}

impl Length {
    pub const MOST: f64 = 100_000.0;

    pub const fn frames(amount: f64) -> Self {
        Self { amount, unit: Unit::Frames }
    }

    pub fn given(self) -> Option<Self> {
        (self.amount > 0.0).then_some(self)
    }
}

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let (amount, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
        let unit = match unit {
            "" | "frame" | "frames" => Some(Unit::Frames),
            "beat" | "beats" => Some(Unit::Beats),
            _ => None,
        };
        match amount.trim().parse().map(Fraction::to_f64).ok().zip(unit) {
            Some((amount, unit)) if (0.0..=Self::MOST).contains(&amount) => Ok(Self { amount, unit }),
            Some(_) => Err(format!("{text} is not between 0 and {}", Self::MOST)),
            None => Err(format!("\"{text}\" is no length; write frames or beats, as in 30 or \"1/2 beat\"")),
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let amount = Fraction::from_f64(self.amount).map_or_else(|| self.amount.to_string(), |exact| exact.to_string());
        match self.unit {
            Unit::Frames => amount.fmt(formatter),
            Unit::Beats => write!(formatter, "{amount} beat{}", if self.amount > 1.0 { "s" } else { "" }),
        }
    }
}

/// From one number to another, with both ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span(pub f32, pub f32);

impl Span {
    pub const WHOLE: Self = Self(0.0, 1.0);

    /// How far through it a step is, if that lies in it or has passed over all of it since the step `before`.
    pub fn reached(self, before: f32, now: f32) -> Option<f32> {
        let is_in = now >= self.0 && (now <= self.1 || before < self.0);
        is_in.then(|| if self.1 > self.0 { ((now - self.0) / (self.1 - self.0)).min(1.0) } else { 0.0 })
    }
}

/// Something that may be true of an actor.
#[derive(Choice, Clone, Copy, PartialEq)]
pub enum Condition {
    /// It stands on terrain.
    Grounded,
    /// It does not.
    Airborne,
    /// It is being steered left or right.
    Moving,
    /// It is not.
    Still,
    /// It is going up.
    Rising,
    /// It is in the air, and not going up.
    Falling,
}

/// Some conditions: those that must all hold, or those that do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions(u8);

impl Conditions {
    pub fn with(self, condition: Condition, holds: bool) -> Self {
        Self(self.0 & !(1 << condition as u8) | u8::from(holds) << condition as u8)
    }

    pub fn has(self, condition: Condition) -> bool {
        self.0 >> condition as u8 & 1 == 1
    }

    pub fn hold_in(self, facts: Self) -> bool {
        self.0 & !facts.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Condition> {
        Condition::ALL.iter().copied().filter(move |&condition| self.has(condition))
    }

    /// Two of them that rule each other out.
    pub fn clash(self) -> Option<[Condition; 2]> {
        use Condition::*;
        let opposites = [[Grounded, Airborne], [Moving, Still], [Rising, Falling], [Grounded, Falling]];
        opposites.into_iter().find(|pair| pair.iter().all(|&condition| self.has(condition)))
    }
}
