//! Checks of each note against those before it, in every difficulty that it is in.

use beatwright_plugin::time::{Micros, SongTime};

use super::{Check, Findings, Rules};
use crate::difficulties::{MOST_NUMBERED, same_name};
use crate::{Chart, Note};

/// Twice the default Miss Window, so that no press can be taken for the wrong note.
const FAIR_GAP: Micros = Micros::from_millis(360);
/// Two times that are each rounded to the microsecond may seem this much closer than they are.
const ROUNDING: Micros = Micros(1);
const FAIR_LANES_AT_ONCE: usize = 2;
const FAIR_LANES_AT_ONCE_ON_EASY: usize = 1;

/// One lane of one difficulty, so far.
#[derive(Clone, Copy)]
struct Lane<'a> {
    latest: &'a Note,
    latest_time: SongTime,
    /// The note that ends last.
    furthest: &'a Note,
}

struct Difficulty<'a> {
    name: &'a str,
    fair_lanes_at_once: usize,
    lanes: Vec<Option<Lane<'a>>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Clash<'a> {
    OnTop,
    Inside(&'a Note),
    TooSoon(&'a Note, Micros),
    TooMany { lanes: usize, fair: usize },
}

/// Takes a chart's notes in order.
pub(super) struct Clashes<'a> {
    /// A chart that names none has one without a name.
    difficulties: Vec<Difficulty<'a>>,
    fairness: bool,
    /// The present note's clashes, each with the difficulties in which it happens.
    found: Vec<(Clash<'a>, Vec<&'a str>)>,
}

impl<'a> Clashes<'a> {
    pub fn new(chart: &'a Chart, rules: &Rules) -> Self {
        let names = chart.difficulties().into_iter().take(MOST_NUMBERED).chain(chart.named.is_empty().then_some(""));
        let difficulty = |name| Difficulty {
            name,
            fair_lanes_at_once: if same_name(name, "Easy") { FAIR_LANES_AT_ONCE_ON_EASY } else { FAIR_LANES_AT_ONCE },
            lanes: vec![None; rules.lanes],
        };
        Self { difficulties: names.map(difficulty).collect(), fairness: rules.fairness, found: Vec::new() }
    }

    /// `lane` counts from 0, and `time` is where the note's beat falls.
    pub fn check(&mut self, note: &'a Note, lane: usize, time: SongTime, findings: &mut Findings) {
        let is_in_all = note.membership.names.is_empty();
        let numbered = self.difficulties.iter_mut().enumerate();
        for (_, difficulty) in numbered.filter(|(number, _)| is_in_all || note.membership.bits >> number & 1 == 1) {
            let name = difficulty.name;
            let mut found = |clash| match self.found.iter_mut().find(|(other, _)| *other == clash) {
                Some((_, names)) => names.push(name),
                None => self.found.push((clash, vec![name])),
            };
            match difficulty.lanes[lane] {
                Some(Lane { latest, .. }) if latest.beat == note.beat => found(Clash::OnTop),
                Some(Lane { furthest, .. }) if furthest.last_beat() >= note.beat => found(Clash::Inside(furthest)),
                _ if self.fairness => difficulty.unfairness(note, lane, time).for_each(found),
                _ => {}
            }
            let furthest = difficulty.lanes[lane].map(|lane| lane.furthest);
            let furthest = furthest.filter(|other| other.last_beat() > note.last_beat()).unwrap_or(note);
            difficulty.lanes[lane] = Some(Lane { latest: note, latest_time: time, furthest });
        }
        for (clash, names) in self.found.drain(..) {
            findings.add(clash.check(), note.row, || clash.cause(note, &names.join(", ")));
        }
    }
}

impl<'a> Difficulty<'a> {
    /// What is unfair about a note whose lane is free.
    fn unfairness(&self, note: &Note, lane: usize, time: SongTime) -> impl Iterator<Item = Clash<'a>> + use<'a> {
        let gap = self.lanes[lane].map(|lane| (lane.latest, time - lane.latest_time));
        let too_soon = gap.filter(|(_, gap)| *gap + ROUNDING < FAIR_GAP).map(|(other, gap)| Clash::TooSoon(other, gap));
        // A hold that ends on this very beat frees its finger in time.
        let is_busy = |lane: &&Lane<'_>| lane.latest.beat == note.beat || lane.furthest.last_beat() > note.beat;
        let (lanes, fair) = (1 + self.lanes.iter().flatten().filter(is_busy).count(), self.fair_lanes_at_once);
        too_soon.into_iter().chain((lanes > fair).then_some(Clash::TooMany { lanes, fair }))
    }
}

impl Clash<'_> {
    fn check(self) -> Check {
        match self {
            Self::OnTop | Self::Inside(_) => Check::Overlap,
            Self::TooSoon(..) => Check::Spacing,
            Self::TooMany { .. } => Check::Chord,
        }
    }

    fn cause(self, Note { beat, lane, .. }: &Note, difficulties: &str) -> String {
        let cause = match self {
            Self::OnTop => format!("lane {lane} has another note on beat {beat}; they are played as one"),
            Self::Inside(hold) => {
                format!("beat {beat} is inside lane {lane}'s hold from beat {} to {}", hold.beat, hold.last_beat())
            }
            Self::TooSoon(other, gap) => format!(
                "beat {beat} is {} seconds after lane {lane}'s note on beat {}; Check Fairness asks for {}",
                gap.millis().floor() / 1000.0,
                other.beat,
                FAIR_GAP.seconds()
            ),
            Self::TooMany { lanes, fair } => {
                format!("beat {beat} needs {lanes} lanes at once; Check Fairness allows {fair}")
            }
        };
        if difficulties.is_empty() { cause } else { format!("in {difficulties}, {cause}") }
    }
}
