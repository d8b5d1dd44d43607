//! Lays a recipe's sections end to end, within the limits that keep rendering short.

use std::collections::BTreeMap;

use beatwright_time::Micros;

use super::Fault;
use super::file::{PartSettings, Recipe, Text, allow_only};
use super::pattern::{Pattern, Reader};
use super::pitch::Chords;
use super::settings::{METRE, TEMPO};
use crate::score::Origin;
use crate::{Part, Section, Tune};

pub(super) const USUAL_TEMPO: f64 = 120.0;
const MOST_MINUTES: i64 = 10;
const MOST_NOTES: usize = 50_000;
const MOST_PARTS: usize = 32;
/// Of all notes' lengths added up, which is what rendering takes its time over.
const MOST_HELD_HOURS: f64 = 3.0;

/// A section with its patterns read, each beside the position of its part.
struct Passage {
    bars: i64,
    patterns: Vec<(usize, Pattern)>,
}

pub(super) fn score(recipe: &Recipe, source: &str) -> Result<Tune, Fault> {
    let keys = ["tempo", "metre", "loop", "volume", "arrangement", "parts", "chords", "sections"];
    allow_only(source, "a tune without a style or an effect", &keys)?;
    let metre = METRE.number(&recipe.metre, 4.0)? as i64;
    let mut tune = recipe.blank(Origin::Written, TEMPO.number(&recipe.tempo, USUAL_TEMPO)?, metre)?;
    for (name, settings) in as_written(&recipe.parts) {
        add_part(&mut tune.parts, name, settings)?;
    }
    let reader = Reader { source, metre, chords: &Chords::read(&recipe.chords)? };
    let mut passages = BTreeMap::new();
    let mut order = Vec::new();
    for (name, patterns) in as_written(&recipe.sections) {
        passages.insert(name, passage(name, patterns, &reader, &mut tune.parts)?);
        order.push(name);
    }
    if let Some(arrangement) = &recipe.arrangement {
        order = arrangement.get_ref().iter().collect();
    }
    if order.is_empty() {
        let offset = recipe.arrangement.as_ref().map_or(0, |arrangement| arrangement.span().start);
        return Err(Fault {
            offset,
            cause: "a tune needs a section to play, such as [sections.verse], or a style or an effect".into(),
        });
    }
    let mut held_beats = 0.0;
    for name in order {
        let passage = passages.get(name).ok_or_else(|| Fault::at(name, format!("there is no [sections.{name}]")))?;
        append(&mut tune, name.get_ref(), passage, reader.metre, &mut held_beats)
            .map_err(|limit| Fault::at(name, format!("\"{name}\" takes the tune past its limit of {limit}")))?;
    }
    tune.notes.sort_by_key(|note| (note.beat, note.part, note.pitch));
    Ok(tune)
}

fn as_written<T>(table: &BTreeMap<Text, T>) -> Vec<(&Text, &T)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

fn add_part(parts: &mut Vec<Part>, name: &Text, settings: &PartSettings) -> Result<usize, Fault> {
    if parts.len() == MOST_PARTS {
        return Err(Fault::at(name, format!("\"{name}\" takes the tune past its limit of {MOST_PARTS} parts")));
    }
    parts.push(settings.part(name)?);
    Ok(parts.len() - 1)
}

fn passage(
    name: &Text,
    texts: &BTreeMap<Text, Text>,
    reader: &Reader,
    parts: &mut Vec<Part>,
) -> Result<Passage, Fault> {
    let texts = as_written(texts);
    let mut patterns = Vec::new();
    for &(player, text) in &texts {
        // Else "Lead" would quietly be a second part, without the settings of "lead".
        let known = parts.iter().position(|part| part.name == *player.get_ref());
        let known = known.or_else(|| parts.iter().position(|part| part.name.eq_ignore_ascii_case(player.get_ref())));
        let part = known.map_or_else(|| add_part(parts, player, &PartSettings::default()), Ok)?;
        patterns.push((part, reader.read(text, &parts[part])?));
    }
    let bars = patterns.iter().map(|(_, pattern)| pattern.bars).max();
    let bars = bars.ok_or_else(|| Fault::at(name, format!("no part plays in the section \"{name}\"")))?;
    for ((player, _), (_, pattern)) in texts.iter().zip(&patterns) {
        if bars % pattern.bars != 0 {
            let cause = format!("{player} has {} bars, which cannot repeat to fill the {bars} of {name}", pattern.bars);
            return Err(Fault::at(player, cause));
        }
    }
    Ok(Passage { bars, patterns })
}

/// Adds a passage at the tune's end, or names the limit that it would pass.
fn append(tune: &mut Tune, name: &str, passage: &Passage, metre: i64, held_beats: &mut f64) -> Result<(), String> {
    let (start, beats) = (tune.beats.floor(), passage.bars * metre);
    tune.sections.push(Section { name: name.into(), beat: tune.beats, length: beats.into() });
    tune.beats = (start + beats).into();
    if tune.length() > Micros::from_millis(MOST_MINUTES * 60_000) {
        return Err(format!("{MOST_MINUTES} minutes"));
    }
    for (part, pattern) in &passage.patterns {
        let repeats = (start..start + beats).step_by((pattern.bars * metre) as usize);
        for note in repeats.flat_map(|first_beat| pattern.notes(*part, first_beat)) {
            if tune.notes.len() == MOST_NOTES {
                return Err(format!("{MOST_NOTES} notes"));
            }
            *held_beats += note.length.to_f64();
            tune.notes.push(note);
        }
    }
    if tune.tempo_map.time_at(*held_beats).0.seconds() > MOST_HELD_HOURS * 3600.0 {
        return Err(format!("{MOST_HELD_HOURS} hours of notes, with all their lengths added up"));
    }
    Ok(())
}
