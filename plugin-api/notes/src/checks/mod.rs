//! What is wrong with a chart, in all of its difficulties, found in one pass over its notes.

mod clashes;
mod placement;

use std::collections::BTreeMap;

use beatwright_plugin::time::{SongTime, TempoMap};
use beatwright_plugin::{Context, NoteKind, Severity};

use self::clashes::Clashes;
use crate::difficulties::MOST_NUMBERED;
use crate::{Chart, Fault};

/// More rows than this that fail one check are counted rather than listed.
pub const MOST_ROWS_LISTED: usize = 100;

/// What a chart is held to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// How many lanes there are.
    pub lanes: usize,
    /// The kinds of note, if the genre has several.
    pub kinds: Vec<NoteKind>,
    /// Divisions of a beat. Each note starts and ends on one of them, unless there are none.
    pub grids: Vec<u32>,
    /// The earliest that a note can be played.
    pub earliest: SongTime,
    /// Where the song ends, if that is known.
    pub song_end: Option<SongTime>,
    /// Whether notes must be far enough apart, and few enough at once, to be fair to the player.
    pub fairness: bool,
}

/// A kind of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Check {
    /// The row is no note.
    Unreadable,
    /// Its lane is not there.
    Lane,
    /// Its kind is not there, or does not fit its lane or its length.
    Kind,
    /// Its beat is negative or absurdly large.
    Beat,
    /// It is on top of another note, or inside a hold.
    Overlap,
    /// It starts or ends on none of the grids.
    Grid,
    /// It starts or ends after the song.
    SongEnd,
    /// It comes too soon after the last in its lane.
    Spacing,
    /// It makes too many lanes at once.
    Chord,
    /// It names a difficulty past the most that are checked.
    DifficultyLimit,
}

impl Check {
    /// Whether failing it is an error or a warning.
    pub fn severity(self) -> Severity {
        match self {
            Self::Unreadable | Self::Lane | Self::Kind | Self::Beat | Self::Overlap => Severity::ERROR,
            Self::Grid | Self::SongEnd | Self::Spacing | Self::Chord | Self::DifficultyLimit => Severity::WARNING,
        }
    }
}

/// The rows that fail one check.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Failures {
    /// The first [`MOST_ROWS_LISTED`].
    pub listed: Vec<Fault>,
    /// How many more there are.
    pub unlisted: usize,
}

/// The checks that a chart fails.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings(pub BTreeMap<Check, Failures>);

impl Findings {
    /// Tells the designer, while preparing. `setting` is the key of the one that names `table`.
    pub fn report(&self, game: &Context<'_>, setting: &str, table: &str) {
        for (check, Failures { listed, unlisted }) in &self.0 {
            for Fault { row, cause } in listed {
                game.report_row(check.severity(), table, *row, cause);
            }
            if let Some(last) = listed.last().filter(|_| *unlisted > 0) {
                let text = format!("{unlisted} more rows of \"{table}\" have a fault like this: {}", last.cause);
                game.report(check.severity(), setting, &text);
            }
        }
    }

    /// Only the faults that are listed are put into words.
    fn add(&mut self, check: Check, row: usize, cause: impl FnOnce() -> String) {
        let failures = self.0.entry(check).or_default();
        if failures.listed.len() < MOST_ROWS_LISTED {
            failures.listed.push(Fault { row, cause: cause() });
        } else {
            failures.unlisted += 1;
        }
    }
}

impl Chart {
    /// Holds every difficulty to the rules.
    pub fn check(&self, rules: &Rules, map: &TempoMap) -> Findings {
        let mut findings = Findings::default();
        for Fault { row, cause } in &self.faults {
            findings.add(Check::Unreadable, *row, || cause.clone());
        }
        if let Some((name, row)) = self.named.get(MOST_NUMBERED) {
            findings.add(Check::DifficultyLimit, *row, || {
                format!(
                    "\"{name}\" is past the {MOST_NUMBERED} difficulties whose notes are checked against each other"
                )
            });
        }
        let mut clashes = Clashes::new(self, rules);
        for note in &self.notes {
            let time = map.time_of(note.beat);
            placement::check(note, time, rules, map, &mut findings);
            match note.lane_among(rules.lanes) {
                Some(lane) => match self.kind_of(note, &rules.kinds) {
                    Ok(_) => clashes.check(note, lane, time, &mut findings),
                    Err(cause) => findings.add(Check::Kind, note.row, || cause),
                },
                None => findings.add(Check::Lane, note.row, || {
                    format!("there is no lane {}; the lanes go from 1 to {}", note.lane, rules.lanes)
                }),
            }
        }
        findings
    }
}
