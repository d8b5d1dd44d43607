//! Which claims are possible. A host cannot see a guest's keys, so it holds each claim to the chart and the clock.

use beatwright_plugin::network::{Claim, PlayerProgress, SharedSong, Target, Terms};
use beatwright_time::{Micros, SongTime};

use crate::Change;
use crate::limits::{BONUSES_A_SECOND, HEARING_AHEAD, MOST_ENTRANCES};
use crate::wire::fingerprint;

#[derive(Clone, Copy, Default, PartialEq)]
enum Mark {
    #[default]
    Open,
    /// A hold's head has been hit.
    Held,
    /// A hold's head has been missed.
    Dropped,
    Over,
}

/// What one player has claimed in a round.
#[derive(Default)]
pub(super) struct Card {
    pub claims: usize,
    pub refusals: u32,
    /// The position of the umpire of their difficulty, once they have answered.
    pub umpire: Option<usize>,
    bonuses: i64,
    entrances: u32,
    /// One for each target.
    marks: Vec<Mark>,
}

/// The judge of one difficulty.
pub(super) struct Umpire {
    /// With its targets in order.
    pub terms: Terms,
    pub fingerprint: u32,
    last_target: SongTime,
}

impl Umpire {
    /// One for the host's own difficulty, and then one for each alternative.
    pub fn of_each_difficulty(mut terms: Terms) -> Vec<Self> {
        let (targets, alternatives) = (std::mem::take(&mut terms.targets), std::mem::take(&mut terms.alternatives));
        let all = [(terms.song.difficulty.clone(), targets)].into_iter().chain(alternatives);
        let umpires = all.map(|(difficulty, targets)| {
            Self::new(Terms { song: SharedSong { difficulty, ..terms.song.clone() }, targets, ..terms.clone() })
        });
        umpires.collect()
    }

    fn new(mut terms: Terms) -> Self {
        let fingerprint = fingerprint(&terms);
        terms.targets.sort_by_key(|target| (target.time, target.lane));
        let last_target =
            terms.targets.iter().map(|target| target.end.unwrap_or(target.time)).max().unwrap_or_default();
        Self { terms, fingerprint, last_target }
    }

    /// What a claim changes, or why it is impossible. `position` is where the song is, once its start is set.
    pub fn rule(
        &self,
        player: u32,
        claim: Claim,
        position: Option<SongTime>,
        card: &mut Card,
    ) -> Result<Change, &'static str> {
        let furthest =
            || position.map(|position| position + HEARING_AHEAD + self.terms.reach).ok_or("the song has not started");
        card.marks.resize(self.terms.targets.len(), Mark::Open);
        match claim {
            Claim::Judged { lane, time, is_end, ruling, lateness } => {
                let targets = &self.terms.targets;
                let found = targets.binary_search_by_key(&(time, lane), |target| (target.time, target.lane));
                let index = found.map_err(|_| "the chart has no such note")?;
                let is_hit = self.is_hit(ruling, lateness, is_end)?;
                card.marks[index] = next_mark(card.marks[index], targets[index], is_end, is_hit, furthest()?)?;
                Ok(Change::Judged(player, ruling, lane, lateness))
            }
            Claim::Bonus(points) if !(1..=self.terms.song.scoring.most_bonus).contains(&points) => {
                Err("the song has no such bonus")
            }
            Claim::Bonus(points) => {
                let seconds = (furthest()?.min(self.terms.end + HEARING_AHEAD) + self.terms.lead).seconds();
                if card.bonuses as f64 >= seconds * BONUSES_A_SECOND as f64 {
                    return Err("nobody earns bonuses so quickly");
                }
                card.bonuses += 1;
                Ok(Change::Bonus(player, points))
            }
            Claim::CameInAt(_) if card.entrances >= MOST_ENTRANCES => Err("nobody comes back so often"),
            Claim::CameInAt(time) => {
                card.entrances += 1;
                let passed =
                    self.terms.targets.iter().zip(&mut card.marks).take_while(|(target, _)| target.time < time);
                let lost = passed.map(|(target, mark)| match std::mem::replace(mark, Mark::Over) {
                    Mark::Open => 1 + u32::from(target.end.is_some()),
                    Mark::Held | Mark::Dropped => 1,
                    Mark::Over => 0,
                });
                Ok(Change::Skipped(player, lost.sum()))
            }
            Claim::Finished if furthest()? < self.last_target => Err("the song is not over"),
            Claim::Finished => Ok(Change::Progress(player, PlayerProgress::Finished)),
            Claim::GaveUp => Ok(Change::Progress(player, PlayerProgress::GaveUp)),
        }
    }

    fn is_hit(&self, ruling: usize, lateness: Option<Micros>, is_end: bool) -> Result<bool, &'static str> {
        let ruling = self.terms.song.scoring.rulings.get(ruling).ok_or("the song has no such judgment")?;
        match ruling.window.filter(|_| !is_end) {
            Some(window) if lateness.is_none_or(|lateness| lateness.abs() > window) => {
                Err("the press was outside its window")
            }
            _ => Ok(ruling.points > 0),
        }
    }
}

fn next_mark(mark: Mark, target: Target, is_end: bool, is_hit: bool, furthest: SongTime) -> Result<Mark, &'static str> {
    let due = target.end.filter(|_| is_end && is_hit).unwrap_or(target.time);
    match (mark, is_end) {
        _ if due > furthest => Err("the note is still to come"),
        (Mark::Open, false) if target.end.is_none() => Ok(Mark::Over),
        (Mark::Open, false) => Ok(if is_hit { Mark::Held } else { Mark::Dropped }),
        (Mark::Held, true) => Ok(Mark::Over),
        (Mark::Dropped, true) if !is_hit => Ok(Mark::Over),
        (Mark::Open | Mark::Dropped, true) => Err("the hold was not held"),
        _ => Err("the note was judged already"),
    }
}
