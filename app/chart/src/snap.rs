//! The grid that notes land on.

use std::fmt;
use std::str::FromStr;

use beatwright_time::Fraction;

const FINEST: u32 = 192;

/// A grid of so many lines a beat, counted from beat 0. It is named as a note value, in which a beat is `1/4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Snap(u32);

impl Default for Snap {
    fn default() -> Self {
        Self(4)
    }
}

impl Snap {
    /// Those that a menu offers, coarsest first.
    pub const COMMON: [Self; 8] = [Self(1), Self(2), Self(3), Self(4), Self(6), Self(8), Self(12), Self(16)];

    /// A grid of 1 to 192 lines a beat.
    pub fn per_beat(divisions: u32) -> Option<Self> {
        (1..=FINEST).contains(&divisions).then_some(Self(divisions))
    }

    /// How many lines a beat has.
    pub fn divisions(self) -> u32 {
        self.0
    }

    /// The beats from one line to the next.
    pub fn step(self) -> Fraction {
        self.line(1)
    }

    /// The line nearest to a beat. Halfway goes to the later one.
    pub fn nearest(self, beat: f64) -> Fraction {
        self.line((beat * f64::from(self.0) + 0.5).floor() as i128)
    }

    /// The first line that is later than a beat.
    pub fn after(self, beat: Fraction) -> Fraction {
        let lines = i128::from(beat.numerator()) * i128::from(self.0);
        self.line(lines.div_euclid(beat.denominator().into()) + 1).max(beat)
    }

    /// The last line that is earlier than a beat.
    pub fn before(self, beat: Fraction) -> Fraction {
        -self.after(-beat)
    }

    /// The finest grid that has only lines of this one and steps of at least `least_beats`; at worst one line a beat.
    pub fn coarsened(self, least_beats: f64) -> Self {
        let fits = |divisions: &u32| self.0.is_multiple_of(*divisions) && 1.0 / f64::from(*divisions) >= least_beats;
        Self((1..=self.0).rfind(fits).unwrap_or(1))
    }

    /// Line number `index`, or the farthest that can be counted.
    fn line(self, index: i128) -> Fraction {
        let limit = i128::from(i64::MAX);
        Fraction::new(index.clamp(-limit, limit) as i64, self.0.into()).unwrap_or_default()
    }
}

impl fmt::Display for Snap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            3 | 6 | 12 => write!(formatter, "1/{} triplets", self.0 / 3 * 8),
            divisions => write!(formatter, "1/{}", divisions * 4),
        }
    }
}

impl FromStr for Snap {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = text.to_lowercase().replace(char::is_whitespace, "");
        let count = |digits: &str, parts: u32| {
            digits.parse::<u32>().ok().filter(|value| value.is_multiple_of(parts)).map(|value| value / parts)
        };
        let divisions = match plain.strip_prefix("1/") {
            Some(value) => match value.trim_end_matches('s').strip_suffix("triplet") {
                Some(value) => count(value, 8).map(|eighths| eighths * 3),
                None => count(value, 4),
            },
            None => plain.strip_suffix("abeat").and_then(|digits| count(digits, 1)),
        };
        divisions.and_then(Self::per_beat).ok_or_else(|| {
            format!("\"{text}\" is no snap; write 1/4 (one a beat), 1/8, 1/8 triplets, 1/16 or 1 to {FINEST} a beat")
        })
    }
}
