//! The takes that are sounding, each with its share of the music.

use serde::{Deserialize, Serialize};

use super::CUT;
use super::take::Take;
use crate::music::curve::Curve;
use crate::music::{INSTANT, Stem};

/// A stem as some take plays it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Strand {
    pub stem: Stem,
    /// When its sound first starts, or would have. Strands that agree in that and in their stem are one voice.
    pub origin: f64,
    pub volume: Curve,
    /// For a sound that starts with a cut: when the cut is over. It is at its full level from its first sample.
    pub full_by: Option<f64>,
    /// When its piece ended. It starts no more laps, and its tail rings on.
    pub finished: Option<f64>,
}

/// A take with those that have led up to it without a crossfade.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fader {
    pub take: Take,
    /// The shares of all faders add up to 1, which is why a voice that they have in common never dips.
    pub share: Curve,
    pub strands: Vec<Strand>,
}

/// At least one fader. The last is the one that the music is going over to, or has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossfade(Vec<Fader>);

impl Fader {
    fn live_strands(&self) -> impl Iterator<Item = &Strand> {
        self.strands.iter().filter(|strand| strand.finished.is_none())
    }

    pub fn plays(&self, stems: &[Stem]) -> bool {
        self.live_strands().map(|strand| &strand.stem).eq(stems)
    }
}

impl Crossfade {
    pub fn starting_with(take: Take, stems: &[Stem]) -> Self {
        let strands = Self(Vec::new()).strands_for(&take, stems, take.origin);
        Self(vec![Fader { take, share: Curve::steady(1.0), strands }])
    }

    pub fn faders(&self) -> &[Fader] {
        &self.0
    }

    pub fn front(&self) -> &Fader {
        &self.0[self.0.len() - 1]
    }

    /// Whether the front has any of some stems.
    pub fn shares_any(&self, stems: &[Stem]) -> bool {
        self.front().live_strands().any(|strand| stems.iter().any(|stem| stem.path == strand.stem.path))
    }

    /// A take's strands. Each keeps the place of one that is sounding already, if that is on the take's beat.
    pub fn strands_for(&self, take: &Take, stems: &[Stem], time: f64) -> Vec<Strand> {
        let own_origin = take.origin - take.grid.lead_in();
        let sounding = self.0.iter().rev().filter(|fader| fader.share.at(time) > 0.0 || fader.share.last_level() > 0.0);
        let strand = |stem: &Stem| {
            let is_on_beat = |strand: &Strand| {
                let step = take.grid.steady_tempo().map_or(stem.lap, |tempo| 60.0 / tempo);
                let steps = (own_origin - strand.origin) / step;
                (steps - steps.round()).abs() * step < INSTANT && (strand.stem.lap - stem.lap).abs() < INSTANT
            };
            let mut others = sounding.clone().flat_map(Fader::live_strands);
            let kept = others.find(|strand| strand.stem.path == stem.path && is_on_beat(strand));
            let origin = kept.map_or(own_origin, |strand| strand.origin);
            Strand { stem: stem.clone(), origin, volume: Curve::steady(stem.volume), full_by: None, finished: None }
        };
        stems.iter().map(strand).collect()
    }

    /// Fades a take in over all that is sounding, crossfades included.
    pub fn fade_to(&mut self, take: Take, stems: &[Stem], from: f64, until: f64) {
        let mut strands = self.strands_for(&take, stems, from);
        let starts_with_a_cut = until <= from + CUT && (take.origin - from).abs() < INSTANT;
        for strand in strands.iter_mut().filter(|strand| starts_with_a_cut && !self.has_voice_of(strand)) {
            strand.full_by = Some(until);
        }
        let rise = Curve::line((from, 0.0), (until, 1.0));
        // They all get the same points, so that their sum stays exact between those.
        let knots = Curve::knots(&Vec::from_iter(self.0.iter().map(|fader| &fader.share).chain([&rise])), from);
        for Fader { share, .. } in &mut self.0 {
            let rest = Curve::through(&knots, |time| share.at(time) * (1.0 - rise.at(time)));
            share.continue_with(from, &rest);
        }
        self.0.push(Fader { take, share: rise, strands });
    }

    fn has_voice_of(&self, strand: &Strand) -> bool {
        let mut strands = self.0.iter().flat_map(|fader| &fader.strands);
        strands.any(|other| (&other.stem.path, other.origin) == (&strand.stem.path, strand.origin))
    }

    /// Brings a fader back up from its present share, at the cost of all the others.
    pub fn bring_back(&mut self, index: usize, from: f64, until: f64) {
        let mut fader = self.0.remove(index);
        self.0.iter_mut().for_each(|other| other.share.ramp(from, until, 0.0));
        fader.share.ramp(from, until, 1.0);
        self.0.push(fader);
    }

    /// Has the front go on with another take as its own ends, without a fade.
    pub fn follow_with(&mut self, take: Take, stems: &[Stem], time: f64) {
        let mut coming = self.strands_for(&take, stems, time);
        for strand in coming.iter_mut().filter(|strand| self.has_voice_of(strand)) {
            strand.volume = Curve::line((time, 0.0), (time + CUT, strand.stem.volume));
        }
        let last = self.0.len() - 1;
        let front = &mut self.0[last];
        for old in front.strands.iter_mut().filter(|strand| strand.finished.is_none()) {
            let goes_on = coming.iter().any(|new| (&new.stem.path, new.origin) == (&old.stem.path, old.origin));
            let silent = time + if goes_on { 0.0 } else { (old.stem.length - old.stem.lap).max(0.0) };
            old.volume.ramp(silent, silent + CUT, 0.0);
            old.finished = Some(time);
        }
        front.strands.append(&mut coming);
        front.take = take;
    }

    /// Drops what has been silent for good since a time.
    pub fn forget_before(&mut self, time: f64) {
        self.0.retain_mut(|fader| {
            fader.share.forget_before(time);
            fader.strands.retain(|strand| strand.finished.is_none() || !strand.volume.is_silent_from(time));
            !fader.share.is_silent_from(time)
        });
    }
}
