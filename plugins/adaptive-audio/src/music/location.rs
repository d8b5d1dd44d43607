//! Places in the music, as people write them.

use std::fmt;
use std::str::FromStr;

use beatwright_plugin::time::Fraction;
use serde::{Deserialize, Serialize};

/// No span is longer, in any unit.
const LONGEST: f64 = 100_000.0;
/// A finer grid would send messages faster than anything could use them.
const FINEST_GRID: f64 = 1.0 / 64.0;

/// What a span is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    /// Of the piece that is playing.
    Beats,
    /// Of the piece that is playing.
    Bars,
    /// Whatever the tempo.
    Seconds,
}

/// A length of time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    /// It may be negative.
    pub count: f64,
    /// What it counts.
    pub unit: Unit,
}

/// What a location is measured from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Anchor {
    /// The moment at which it is asked for.
    Now,
    /// The next multiple of a span, from the piece's start.
    Every(Span),
    /// The next time that the piece is so far in.
    At(Span),
    /// The next marker of a name or, with none, of any.
    Marker(String),
    /// The next time that the piece ends.
    End,
}

/// A place in the music: the first that comes, from some moment on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    /// What it is measured from.
    pub anchor: Anchor,
    /// How far after that it is.
    pub offset: Span,
}

impl Span {
    /// So many beats.
    pub const fn beats(count: f64) -> Self {
        Self { count, unit: Unit::Beats }
    }

    /// From `2 beats`, `1/2 bar`, `250ms` or `beat 16`.
    fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        let number = text.trim_matches(|letter: char| letter.is_ascii_alphabetic());
        let word = text.strip_prefix(number).or(text.strip_suffix(number))?;
        let (unit, scale) = match word.to_ascii_lowercase().as_str() {
            "beat" | "beats" => (Unit::Beats, 1.0),
            "bar" | "bars" => (Unit::Bars, 1.0),
            "s" | "sec" | "second" | "seconds" => (Unit::Seconds, 1.0),
            "ms" => (Unit::Seconds, 1000.0),
            _ => return None,
        };
        let count = if number.is_empty() { 1.0 } else { number.trim().parse::<Fraction>().ok()?.to_f64() / scale };
        (0.0..=LONGEST).contains(&count).then_some(Self { count, unit })
    }
}

impl Location {
    /// At once.
    pub const NOW: Self = Self::after(Span::beats(0.0));
    /// The next beat.
    pub const BEAT: Self = Self::on(Anchor::Every(Span::beats(1.0)));
    /// The next bar line.
    pub const BAR: Self = Self::on(Anchor::Every(Span { count: 1.0, unit: Unit::Bars }));

    /// So long from now.
    pub const fn after(offset: Span) -> Self {
        Self { anchor: Anchor::Now, offset }
    }

    /// Right on an anchor.
    pub const fn on(anchor: Anchor) -> Self {
        Self { anchor, offset: Span::beats(0.0) }
    }
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    first.eq_ignore_ascii_case(word).then_some(rest.trim())
}

fn read_anchor(text: &str) -> Option<Anchor> {
    let text = after_word(text, "next").unwrap_or(text);
    if let Some(name) = after_word(text, "marker") {
        return Some(Anchor::Marker(name.into()));
    }
    if let Some(span) = after_word(text, "every") {
        return Span::read(span).filter(|span| span.count >= FINEST_GRID).map(Anchor::Every);
    }
    if let Some(span) = after_word(text, "at") {
        let Span { count, unit } = Span::read(span).filter(|_| span.contains(|digit: char| digit.is_ascii_digit()))?;
        // "at bar 1" is the start, as on every ruler. "at 1 bar" is one bar in.
        let is_bar_number = unit == Unit::Bars && span.starts_with(char::is_alphabetic);
        let count = count - f64::from(is_bar_number);
        return (count >= 0.0).then_some(Anchor::At(Span { count, unit }));
    }
    match text.to_ascii_lowercase().as_str() {
        "now" => Some(Anchor::Now),
        "beat" => Some(Location::BEAT.anchor),
        "bar" => Some(Location::BAR.anchor),
        "end" => Some(Anchor::End),
        _ => None,
    }
}

impl FromStr for Location {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let with_offset = text.rfind(['+', '-']).and_then(|at| {
            let (anchor, span) = (read_anchor(text[..at].trim())?, Span::read(&text[at + 1..])?);
            let count = if text[at..].starts_with('-') { -span.count } else { span.count };
            (anchor != Anchor::Now || count >= 0.0).then_some(Self { anchor, offset: Span { count, ..span } })
        });
        // "beat 16" is refused: it could mean either "at beat 16" or "16 beats".
        let length = || Span::read(text).filter(|_| !text.starts_with(char::is_alphabetic)).map(Self::after);
        with_offset.or_else(|| read_anchor(text).map(Self::on)).or_else(length).ok_or_else(|| {
            format!(
                "\"{text}\" is no place in the music; write one like \"now\", \"beat\", \"bar\", \"end\", \"marker Drop\", \
                 \"every 4 bars\", \"at beat 16\", \"bar - 1 beat\", \"2 beats\" or \"0.5 s\""
            )
        })
    }
}

impl fmt::Display for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = match (self.unit, self.count == 1.0) {
            (Unit::Beats, true) => "beat",
            (Unit::Beats, false) => "beats",
            (Unit::Bars, true) => "bar",
            (Unit::Bars, false) => "bars",
            (Unit::Seconds, _) => "s",
        };
        write!(formatter, "{} {unit}", self.count)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { anchor, offset } = self;
        match anchor {
            Anchor::Now if offset.count != 0.0 => return offset.fmt(formatter),
            Anchor::Now => write!(formatter, "now"),
            _ if *anchor == Self::BEAT.anchor => write!(formatter, "beat"),
            _ if *anchor == Self::BAR.anchor => write!(formatter, "bar"),
            Anchor::Every(span) => write!(formatter, "every {span}"),
            Anchor::At(Span { count, unit: Unit::Beats }) => write!(formatter, "at beat {count}"),
            Anchor::At(Span { count, unit: Unit::Bars }) => write!(formatter, "at bar {}", count + 1.0),
            Anchor::At(span) => write!(formatter, "at {span}"),
            Anchor::Marker(name) => write!(formatter, "{}", format!("marker {name}").trim_end()),
            Anchor::End => write!(formatter, "end"),
        }?;
        if offset.count == 0.0 {
            return Ok(());
        }
        let sign = if offset.count < 0.0 { '-' } else { '+' };
        write!(formatter, " {sign} {}", Span { count: offset.count.abs(), ..*offset })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locations_are_read_as_people_write_them_and_written_one_way() {
        for (written, tidy) in [
            ("Now", "now"),
            ("next bar", "bar"),
            ("1/2 beat", "0.5 beats"),
            ("250ms", "0.25 s"),
            ("bar+1 Beat", "bar + 1 beat"),
            ("marker Lift-off", "marker Lift-off"),
            ("marker Lift-off - 2 beats", "marker Lift-off - 2 beats"),
            ("marker", "marker"),
            ("every 4 bars", "every 4 bars"),
            ("at beat 16", "at beat 16"),
            ("at bar 5", "at bar 5"),
            ("at 4 bars", "at bar 5"),
            ("at 12.5 s", "at 12.5 s"),
            ("end - 1 bar", "end - 1 bar"),
        ] {
            let location: Location = written.parse().unwrap();
            assert_eq!((location.to_string().as_str(), tidy.parse()), (tidy, Ok(location)));
        }
    }

    #[test]
    fn what_is_ambiguous_or_in_the_past_is_refused() {
        for text in
            ["", "2", "beat 16", "-1 beat", "now - 1 beat", "every 0 beats", "at beat", "at bar 0", "2 baets", "1e99 s"]
        {
            assert!(text.parse::<Location>().is_err(), "{text}");
        }
    }
}
