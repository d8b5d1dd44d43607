//! Choosing which of a song's attacks become notes, and their lanes.

use std::collections::BTreeSet;
use std::ops::Range;

use beatwright_audio::{Attack, Rhythm};
use beatwright_chart::{Placed, Snap};
use beatwright_time::{Fraction, Micros, SongTime, TempoMap};

/// Lines that are closer than this would each claim the same attack.
const LEAST_LINE_SECONDS: f64 = 0.05;
/// More than a song of an hour has, unless its tempo is a gimmick.
const MOST_LINES: usize = 100_000;
const REACH: Micros = Micros::from_millis(24);
const LEAST_STRENGTH: f32 = 0.8;
/// An attack is compared with so many on each side, so that a quiet verse gets notes too, and uses every lane.
const NEIGHBOURS: usize = 12;
/// Two notes are at least this share of the mean gap apart.
const LEAST_GAP: f64 = 0.42;
/// A longer gap between attacks is a rest, which earns no notes.
const LONGEST_GAP: Micros = Micros::from_millis(2000);
/// One finger is not asked to strike again sooner, if there is another. Check Fairness asks for as much.
const LANE_REST: Micros = Micros::from_millis(360);
/// From this many notes a second on, an attack that is so much stronger than its neighbours is a chord.
const CHORD_DENSITY: f64 = 4.0;
const CHORD_STRENGTH: f32 = 1.6;

pub(super) struct Drafter<'a> {
    pub rhythm: &'a Rhythm,
    pub map: &'a TempoMap,
    pub snap: Snap,
    pub lanes: i64,
    /// The most notes a second, on the whole.
    pub density: f64,
}

/// An attack on a line of the grid.
#[derive(Clone, Copy)]
struct Hit {
    beat: Fraction,
    time: SongTime,
    attack: Attack,
}

fn neighbours(hits: &[Hit], index: usize) -> &[Hit] {
    &hits[index.saturating_sub(NEIGHBOURS)..hits.len().min(index + NEIGHBOURS + 1)]
}

fn mean_strength(hits: &[Hit]) -> f32 {
    hits.iter().map(|hit| hit.attack.strength).sum::<f32>() / hits.len() as f32
}

impl Drafter<'_> {
    /// Taps for some beats, in order, which stay a beat clear of the notes that are kept. Those are in order too.
    pub fn notes(&self, beats: Range<Fraction>, kept: &[Placed]) -> Vec<Placed> {
        let hits = self.strongest(&self.hits(beats, kept));
        let (mut notes, mut struck) = (Vec::new(), vec![None; self.lanes as usize]);
        for (index, hit) in hits.iter().enumerate() {
            let around = neighbours(&hits, index);
            let duller = around.iter().filter(|other| other.attack.brightness < hit.attack.brightness).count();
            let wanted = duller * struck.len() / around.len();
            let is_chord = self.density >= CHORD_DENSITY
                && self.lanes >= 4
                && hit.beat.to_integer().is_some()
                && hit.attack.strength >= CHORD_STRENGTH * mean_strength(around);
            // The second note of a chord is for the other hand.
            let other = is_chord.then(|| (wanted + struck.len() / 2) % struck.len());
            for wanted in std::iter::once(wanted).chain(other) {
                let tiredness = |lane: usize| struck[lane].filter(|&time| hit.time - time < LANE_REST);
                let best = (0..struck.len()).min_by_key(|&lane| (tiredness(lane), lane.abs_diff(wanted), struck[lane]));
                let Some(lane) = best else { return notes };
                struck[lane] = Some(hit.time);
                notes.push(Placed { beat: hit.beat, lane: lane as i64 + 1, length: Fraction::ZERO });
            }
        }
        notes
    }

    fn hits(&self, beats: Range<Fraction>, kept: &[Placed]) -> Vec<Hit> {
        let next = |&beat: &Fraction| {
            Some(self.snap.coarsened(LEAST_LINE_SECONDS * self.map.tempo_at(beat.to_f64()) / 60.0).after(beat))
        };
        let lines = std::iter::successors(Some(self.snap.nearest(beats.start.to_f64())), next).take(MOST_LINES);
        let (mut kept, mut taken_until) = (kept.iter().peekable(), f64::MIN);
        let mut is_free = |beat: f64| {
            while let Some(note) = kept.next_if(|note| note.beat.to_f64() < beat + 1.0) {
                taken_until = taken_until.max(note.end().to_f64() + 1.0);
            }
            beat >= taken_until
        };
        let hit = |beat| {
            let time = self.map.time_of(beat);
            let attack = self.rhythm.attack_near(time, REACH).filter(|attack| attack.strength >= LEAST_STRENGTH)?;
            Some(Hit { beat, time, attack })
        };
        let lines = lines.take_while(|beat| *beat < beats.end);
        lines.filter(|beat| *beat >= beats.start && is_free(beat.to_f64())).filter_map(hit).collect()
    }

    /// As many as the density allows, in order. The easier the chart, the more it keeps to the beat.
    fn strongest(&self, hits: &[Hit]) -> Vec<Hit> {
        let finer = (self.density as f32 / 7.0).clamp(0.3, 0.85);
        let worth = |index: usize| {
            let Hit { beat, attack, .. } = hits[index];
            let level = [1.0, 2.0].iter().take_while(|&parts| (beat.to_f64() * parts).fract() != 0.0).count();
            attack.strength / mean_strength(neighbours(hits, index)).powf(0.7) * finer.powi(level as i32)
        };
        let mut ranked: Vec<_> = (0..hits.len()).map(|index| (worth(index), hits[index])).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        let seconds: f64 = hits.windows(2).map(|pair| (pair[1].time - pair[0].time).min(LONGEST_GAP).seconds()).sum();
        let (gap, mut times) = (Micros::from_seconds(LEAST_GAP / self.density), BTreeSet::new());
        let mut has_room = |time: SongTime| times.range(time - gap..=time + gap).next().is_none() && times.insert(time);
        let spaced = ranked.into_iter().map(|(_, hit)| hit).filter(|hit| has_room(hit.time));
        let mut chosen: Vec<_> = spaced.take((seconds * self.density) as usize + 1).collect();
        chosen.sort_by_key(|hit| hit.beat);
        chosen
    }
}
