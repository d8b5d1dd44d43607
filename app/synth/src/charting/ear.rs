//! What a charter hears in a tune: its melody in phrases, and the hits that could fill the gaps.

use std::collections::BTreeSet;

use beatwright_time::Fraction;

use super::board::{BEAT, Ticks};
use crate::compose::PHRASE_BARS;
use crate::{Instrument, Note, Tune};

/// The first note comes on the first bar line that is at least this far in.
const GET_READY_SECONDS: f64 = 2.0;
/// It also waits for the melody to come in, for so many bars.
const LONGEST_WAIT_BARS: i64 = 2;
/// Ghost notes are felt more than heard, so they are not asked for.
const LEAST_STRENGTH: f32 = 0.5;

/// A note of the melody.
#[derive(Clone, Copy)]
pub(super) struct Tone {
    pub at: Ticks,
    pub length: Ticks,
    pub pitch: u8,
    /// Where its pitch lies among those of its phrase, from 0, the lowest, to 1.
    pub height: f32,
    /// For a phrase's last note, where the rest after it ends.
    pub rest_end: Option<Ticks>,
}

/// Something to play where the melody is silent, from the most telling to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hit {
    Snare,
    Kick,
    Tom,
    Accompaniment,
}

pub(super) struct Heard {
    pub ticks_a_second: f64,
    pub first_beat: i64,
    pub end: Ticks,
    pub melody: Vec<Tone>,
    pub hits: BTreeSet<(Hit, Ticks)>,
    pub phrase_starts: Vec<Ticks>,
}

/// `None` for a place that is on no grid that charts use, as in a quintuplet.
fn ticks(beats: Fraction) -> Option<Ticks> {
    beats.checked_mul(BEAT.into())?.to_integer()
}

impl Heard {
    pub fn of(tune: &Tune) -> Self {
        let (tempo, metre) = (tune.tempo_map.tempo_at(0.0), tune.metre());
        let singer = singer(tune);
        let entry =
            tune.notes.iter().find(|note| Some(note.part) == singer).map_or(0, |note| note.beat.floor() / metre);
        let ready = (GET_READY_SECONDS * tempo / 60.0 / metre as f64).ceil() as i64;
        let first_beat = ready.max(entry.min(LONGEST_WAIT_BARS)) * metre;
        let end = tune.beats.floor() * BEAT;
        let phrase_starts = tune.sections.iter().flat_map(|section| {
            let start = section.beat.floor();
            (start..start + section.length.floor())
                .step_by(PHRASE_BARS as usize * metre as usize)
                .map(|beat| beat * BEAT)
        });
        let phrase_starts: Vec<Ticks> = phrase_starts.collect();
        let playable = |note: &Note| ticks(note.beat).filter(|&at| at >= first_beat * BEAT);
        let mut melody: Vec<Tone> = Vec::new();
        let mut hits = BTreeSet::new();
        for (note, at) in tune.heard_notes().filter_map(|note| Some((note, playable(note)?))) {
            let instrument = tune.parts[note.part].instrument;
            let hit = match note.pitch {
                Some(pitch) if Some(note.part) == singer => {
                    // Of notes that start together, the highest comes last and is the one that is heard as the tune.
                    melody.pop_if(|lower| lower.at == at);
                    let length = (note.length.to_f64() * BEAT as f64) as Ticks;
                    melody.push(Tone { at, length, pitch, height: 0.5, rest_end: None });
                    continue;
                }
                _ if instrument.is_held_noise() => continue,
                _ if note.strength < LEAST_STRENGTH && instrument.is_drum() => continue,
                _ if instrument.is_snare() => Hit::Snare,
                _ if instrument.is_kick() => Hit::Kick,
                _ if instrument == Instrument::Tom => Hit::Tom,
                _ => Hit::Accompaniment,
            };
            hits.insert((hit, at));
        }
        let phrase_of = |tone: &Tone| phrase_starts.partition_point(|&start| start <= tone.at);
        for phrase in melody.chunk_by_mut(|one, next| phrase_of(one) == phrase_of(next)) {
            let phrase_end = phrase_starts.get(phrase_of(&phrase[0])).copied().unwrap_or(end);
            mark_phrase(phrase, phrase_end);
        }
        Self { ticks_a_second: tempo / 60.0 * BEAT as f64, first_beat, end, melody, hits, phrase_starts }
    }
}

/// Heights go by rank, so that every lane gets its share of a phrase however narrow or lopsided that is.
fn mark_phrase(phrase: &mut [Tone], end: Ticks) {
    let mut pitches: Vec<u8> = phrase.iter().map(|tone| tone.pitch).collect();
    pitches.sort_unstable();
    for tone in phrase.iter_mut() {
        let [below, up_to] = [tone.pitch, tone.pitch + 1].map(|bound| pitches.partition_point(|&pitch| pitch < bound));
        tone.height = (below + up_to) as f32 / (2 * pitches.len()) as f32;
    }
    if let Some(last) = phrase.last_mut() {
        last.rest_end = Some(end);
    }
}

/// The part that has the melody: the one that is named so, or else the likeliest instrument, or else the highest.
fn singer(tune: &Tune) -> Option<usize> {
    use Instrument::{Brass, Flute, Lead, Saw, Square};
    let claim = |index: usize| {
        let pitches: Vec<u8> =
            tune.heard_notes().filter(|note| note.part == index).filter_map(|note| note.pitch).collect();
        let mean_pitch = pitches.iter().map(|&pitch| usize::from(pitch)).sum::<usize>().checked_div(pitches.len())?;
        let part = &tune.parts[index];
        let is_named = ["melody", "lead"].iter().any(|name| part.name.eq_ignore_ascii_case(name));
        Some(((is_named, matches!(part.instrument, Lead | Saw | Brass | Flute | Square), mean_pitch), index))
    };
    (0..tune.parts.len()).filter_map(claim).max().map(|(_, index)| index)
}
