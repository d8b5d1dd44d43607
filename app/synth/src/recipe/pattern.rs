//! The notation for what one part plays: `C4 [E4 G4] - . | ...` for pitches and `x... x.o. X xxx | ...` for drums.
//!
//! Each word or bracket is one beat, shared evenly by the steps in it, so every position is exact.

use beatwright_time::Fraction;

use super::Fault;
use super::file::Text;
use super::pitch::Chords;
use crate::score::{ACCENT, SOFT};
use crate::{Note, Part};

const MOST_STEPS_IN_A_BEAT: usize = 16;
/// The smallest number that every count of steps up to the most divides.
const TICKS_IN_A_BEAT: i64 = 720_720;

/// Whole bars of one part.
pub(super) struct Pattern {
    pub bars: i64,
    strikes: Vec<Strike>,
}

struct Strike {
    start_tick: i64,
    end_tick: i64,
    pitches: Vec<Option<u8>>,
    strength: f32,
}

impl Pattern {
    /// Its notes when `part` plays it from `first_beat`.
    pub fn notes(&self, part: usize, first_beat: i64) -> impl Iterator<Item = Note> {
        let beats = |ticks| Fraction::new(ticks, TICKS_IN_A_BEAT).expect("a beat has ticks");
        self.strikes.iter().flat_map(move |strike| {
            let beat = beats(first_beat * TICKS_IN_A_BEAT + strike.start_tick);
            let length = beats(strike.end_tick - strike.start_tick);
            let strength = strike.strength;
            strike.pitches.iter().map(move |&pitch| Note { part, beat, length, pitch, strength, tone: 0 })
        })
    }
}

/// What a pattern's meaning depends on.
pub(super) struct Reader<'a> {
    pub source: &'a str,
    pub metre: i64,
    pub chords: &'a Chords<'a>,
}

impl Reader<'_> {
    pub fn read(&self, text: &Text, part: &Part) -> Result<Pattern, Fault> {
        let mut pattern = Pattern { bars: 0, strikes: Vec::new() };
        let mut read_so_far = 0;
        for bar in text.get_ref().split(['|', '\n']) {
            if !bar.trim().is_empty() {
                self.add_bar(&mut pattern, bar, part).map_err(|cause| Fault {
                    offset: self.offset_in_source(text, read_so_far),
                    cause: format!("{}, bar {}: {cause}", part.name, pattern.bars + 1),
                })?;
            }
            read_so_far += bar.len() + 1;
        }
        if pattern.bars == 0 {
            return Err(Fault::at(text, format!("{} has no bars here; write some, or leave the part out", part.name)));
        }
        Ok(pattern)
    }

    /// TOML drops line breaks from some strings, so the place is found by counting what is visible.
    fn offset_in_source(&self, text: &Text, offset: usize) -> usize {
        let visible = |letter: &char| !letter.is_whitespace() && !"\"'\\".contains(*letter);
        let before = text.get_ref()[..offset].chars().filter(visible).count();
        let mut written = self.source[text.span()].char_indices().filter(|(_, letter)| visible(letter));
        text.span().start + written.nth(before).map_or(0, |(offset, _)| offset)
    }

    fn add_bar(&self, pattern: &mut Pattern, bar: &str, part: &Part) -> Result<(), String> {
        let beats = beats(bar)?;
        if beats.len() as i64 != self.metre {
            let (metre, count) = (self.metre, beats.len());
            return Err(format!("the metre is {metre}, but this bar has {count}; each word or [group] is one beat"));
        }
        let mut tick = pattern.bars * self.metre * TICKS_IN_A_BEAT;
        for beat in beats {
            let steps: Vec<&str> = if part.instrument.is_drum() {
                beat.matches(|letter: char| !letter.is_whitespace()).collect()
            } else {
                beat.split_whitespace().collect()
            };
            if !(1..=MOST_STEPS_IN_A_BEAT).contains(&steps.len()) {
                return Err(format!("a beat has 1 to {MOST_STEPS_IN_A_BEAT} steps, but one here has {}", steps.len()));
            }
            let step_ticks = TICKS_IN_A_BEAT / steps.len() as i64;
            for step in steps {
                let end_tick = tick + step_ticks;
                match (step, pattern.strikes.last_mut()) {
                    ("-", None) => return Err("\"-\" holds the note before it, but there is none".into()),
                    ("-", Some(held)) if held.end_tick == tick => held.end_tick = end_tick,
                    ("-" | ".", _) => {}
                    _ => {
                        let (pitches, strength) = self.sound(step, part)?;
                        pattern.strikes.push(Strike { start_tick: tick, end_tick, pitches, strength });
                    }
                }
                tick = end_tick;
            }
        }
        pattern.bars += 1;
        Ok(())
    }

    fn sound(&self, step: &str, part: &Part) -> Result<(Vec<Option<u8>>, f32), String> {
        if part.instrument.is_drum() {
            let strength = match step {
                "X" => ACCENT,
                "x" => 1.0,
                "o" => SOFT,
                _ => return Err(format!("\"{step}\" is no drum step; write x, X (loud), o (soft) or . (rest)")),
            };
            return Ok((vec![None], strength));
        }
        let marked = |mark, strength| step.strip_suffix(mark).map(|word| (word, strength));
        let (word, strength) = marked('!', ACCENT).or_else(|| marked('?', SOFT)).unwrap_or((step, 1.0));
        Ok((self.chords.pitches(word, part.transpose)?.into_iter().map(Some).collect(), strength))
    }
}

/// The text of each beat in a bar, without brackets.
fn beats(bar: &str) -> Result<Vec<&str>, String> {
    let mut pieces = bar.split('[');
    let mut beats: Vec<&str> = pieces.next().unwrap_or_default().split_whitespace().collect();
    for piece in pieces {
        let (group, words) = piece.split_once(']').ok_or("a [ is not closed before the next [ or the bar's end")?;
        beats.push(group);
        beats.extend(words.split_whitespace());
    }
    if beats.iter().any(|beat| beat.contains(']')) {
        return Err("a ] has no [ before it".into());
    }
    Ok(beats)
}
