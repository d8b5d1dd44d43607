//! Names of notes and chords.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Fault;
use super::file::Text;

/// C0 to B8.
const PITCHES: RangeInclusive<i32> = 12..=119;
const MOST_NOTES_IN_A_CHORD: usize = 8;

/// The voicings that a recipe has named.
pub(super) struct Chords<'a>(BTreeMap<&'a str, Vec<i32>>);

impl<'a> Chords<'a> {
    pub fn read(chords: &'a BTreeMap<Text, Text>) -> Result<Self, Fault> {
        let read = |(name, notes): (&'a Text, &Text)| {
            let word = name.get_ref().as_str();
            if note(word).is_some() {
                let cause = format!("the chord \"{name}\" could be taken for the note {name}; give it another name");
                return Err(Fault::at(name, cause));
            }
            let notes_named = notes.get_ref().split(|letter: char| letter.is_whitespace() || "+,".contains(letter));
            Ok((word, chord(notes_named.filter(|name| !name.is_empty())).map_err(|cause| Fault::at(notes, cause))?))
        };
        chords.iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    /// What sounds for a note, notes joined by `+`, or a chord's name.
    pub fn pitches(&self, word: &str, transpose: i8) -> Result<Vec<u8>, String> {
        let written = self.0.get(word).map_or_else(|| chord(word.split('+')), |pitches| Ok(pitches.clone()))?;
        let sounding = written.into_iter().map(|pitch| pitch + i32::from(transpose));
        sounding
            .map(|pitch| PITCHES.contains(&pitch).then_some(pitch as u8))
            .collect::<Option<_>>()
            .ok_or_else(|| format!("\"{word}\" would sound outside C0 to B8"))
    }
}

fn chord<'a>(names: impl Iterator<Item = &'a str>) -> Result<Vec<i32>, String> {
    let unknown = |name| format!("\"{name}\" is not a note such as C4, F#3 or Bb2, nor a name under [chords]");
    let pitches = names.map(|name| note(name).ok_or_else(|| unknown(name))).collect::<Result<Vec<_>, _>>()?;
    match pitches.len() {
        1..=MOST_NOTES_IN_A_CHORD => Ok(pitches),
        count => Err(format!("a chord has 1 to {MOST_NOTES_IN_A_CHORD} notes, but this one has {count}")),
    }
}

fn note(name: &str) -> Option<i32> {
    let mut letters = name.chars();
    // There is no ninth octave, which leaves names such as F9 to chords.
    let octave = letters.next_back()?.to_digit(10).filter(|&octave| octave < 9)?;
    Some(12 * (octave as i32 + 1) + pitch_class(letters.as_str())?)
}

/// Semitones above C, for a name without an octave.
pub(super) fn pitch_class(name: &str) -> Option<i32> {
    let mut letters = name.chars();
    let semitone = "C D EF G A B".find(letters.next().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase())?;
    let accidental = match letters.as_str() {
        "" => 0,
        "#" | "♯" => 1,
        "b" | "♭" => -1,
        _ => return None,
    };
    Some(semitone as i32 + accidental)
}

/// The same note in the nearest octave that can be played.
pub(super) fn into_range(pitch: i32) -> u8 {
    let nearest = pitch.clamp(*PITCHES.start(), *PITCHES.end());
    (nearest / 12 * 12 + pitch.rem_euclid(12)) as u8
}
