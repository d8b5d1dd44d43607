//! The voices that a performance comes to.

use serde::{Deserialize, Serialize};

use super::Performance;
use super::crossfade::{Fader, Strand};
use crate::music::Repertoire;
use crate::music::curve::Curve;

/// What tells one voice from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub path: String,
    /// When its sound first starts, or would have.
    pub origin: f64,
    /// Seconds from one start of it to the next, or 0 if it plays once.
    pub lap: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlannedVoice {
    pub part: Part,
    pub gain: Curve,
    /// From when it starts no more laps.
    pub finished: Option<f64>,
}

impl Part {
    fn of(strand: &Strand) -> Self {
        Self { path: strand.stem.path.clone(), origin: strand.origin, lap: strand.stem.lap }
    }

    pub fn is(&self, other: &Self) -> bool {
        // Two pieces may round the same lap differently.
        self.path == other.path && self.origin == other.origin && (self.lap - other.lap).abs() < crate::music::INSTANT
    }
}

impl Performance {
    /// Every voice from a time on, as far as the performance has been stepped.
    pub fn voices(&self, from: f64) -> Vec<PlannedVoice> {
        let mut groups: Vec<(Part, Vec<(&Fader, &Strand)>)> = Vec::new();
        for fader in self.crossfade.faders().iter().filter(|fader| !fader.share.is_silent_from(from)) {
            for strand in fader.strands.iter().filter(|it| it.finished.is_none() || !it.volume.is_silent_from(from)) {
                let part = Part::of(strand);
                match groups.iter_mut().find(|(other, _)| other.is(&part)) {
                    Some((_, members)) => members.push((fader, strand)),
                    None => groups.push((part, vec![(fader, strand)])),
                }
            }
        }
        let layers = groups.into_iter().map(|(part, members)| {
            let finished = members.iter().try_fold(f64::MIN, |latest, (_, strand)| Some(latest.max(strand.finished?)));
            PlannedVoice { gain: self.gain_of(&members, from.max(part.origin)), part, finished }
        });
        let stingers = self.stings.iter().filter(|sting| sting.ends > from).map(|sting| PlannedVoice {
            part: Part { path: sting.path.clone(), origin: sting.starts, lap: 0.0 },
            gain: Curve::steady(sting.volume),
            finished: None,
        });
        layers.chain(stingers).collect()
    }

    fn gain_of(&self, members: &[(&Fader, &Strand)], from: f64) -> Curve {
        let full = Curve::steady(1.0);
        let share_of = |(fader, strand): &(&Fader, &Strand)| fader.share.from(strand.full_by.unwrap_or(from).max(from));
        let shares: Vec<_> = members.iter().map(share_of).collect();
        let factors = members
            .iter()
            .zip(&shares)
            .map(|((_, strand), share)| [share, &strand.volume, self.levels.curve(&strand.stem.name).unwrap_or(&full)]);
        let factors: Vec<_> = factors.collect();
        let gain_at =
            |time| factors.iter().map(|terms| terms.iter().map(|term| term.at(time)).product::<f64>()).sum::<f64>();
        // At the mixer's precision, shares that add up to 1 do so exactly.
        Curve::through(&Curve::knots(factors.as_flattened(), from), |time| f64::from(gain_at(time) as f32))
    }

    /// The parts that one more event could bring in somewhere in their middle, of those whose sounds are over so long.
    pub fn standby(&self, longer_than: f64, repertoire: &Repertoire) -> Vec<Part> {
        let (score, mut parts) = (&repertoire.score, Vec::new());
        if !repertoire.pieces.values().flat_map(|piece| &piece.stems).any(|stem| stem.length > longer_than) {
            return parts;
        }
        for (depth, switch) in self.tree.switches(score) {
            for state in &switch.states {
                let mut tree = self.tree.clone();
                tree.hear(score, &state.name);
                tree.go_over(score, depth, state);
                if let Some((take, stems)) = self.take_in_step(&tree, &state.transition, repertoire) {
                    let strands = self.crossfade.strands_for(&take, stems, self.now);
                    parts.extend(strands.iter().filter(|strand| strand.stem.length > longer_than).map(Part::of));
                }
            }
        }
        parts
    }
}
