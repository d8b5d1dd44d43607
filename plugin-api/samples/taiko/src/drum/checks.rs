//! What one pair of hands cannot play. The kit has checked each lane by itself already.

use std::collections::BTreeMap;

use beatwright_notes::{MOST_ROWS_LISTED, Note, Play};
use beatwright_plugin::time::{Micros, SongTime};
use beatwright_plugin::{Color, Context, MarkLane, Severity, TimelineMark};

use crate::genre::Kind;

/// A big note takes both hands, which need this long to come back from the note before and get to the next.
const ROOM_FOR_BIG: Micros = Micros::from_millis(120);
/// Notes closer than this take both hands in turn.
const FAST: Micros = Micros::from_millis(130);
const SHORTEST_FAST_RUN: usize = 5;
/// Each difficulty is gone through by itself, so a chart with a new one in every row is cut short.
const MOST_DIFFICULTIES: usize = 16;

struct Strike<'a> {
    note: &'a Note,
    kind: Kind,
    time: SongTime,
}

/// Each difficulty with the notes that the drum plays at it, in order.
fn difficulties(play: &Play) -> Vec<(&str, Vec<Strike<'_>>)> {
    let chart = play.all_notes();
    let strike = |note| {
        let kind = Kind::ALL[chart.kind_of(note, &play.genre().kinds).ok()?];
        note.lane_among(play.genre().lanes.len()).map(|_| Strike { note, kind, time: play.map().time_of(note.beat) })
    };
    let names = Some(chart.difficulties()).filter(|names| !names.is_empty()).unwrap_or(vec![""]);
    names
        .into_iter()
        .take(MOST_DIFFICULTIES)
        .map(|name| (name, chart.notes_in(name).filter_map(strike).collect()))
        .collect()
}

fn fault(before: &Strike<'_>, this: &Strike<'_>, roll: Option<&Note>) -> Option<(Severity, String)> {
    let (beat, gap) = (this.note.beat, this.time - before.time);
    let roll = roll.filter(|roll| roll.lane != this.note.lane && beat <= roll.last_beat());
    let wants_both_hands = before.kind == Kind::Big || this.kind == Kind::Big;
    if let Some(roll) = roll {
        Some((
            Severity::ERROR,
            format!("beat {beat} is inside the drumroll from beat {} to {}", roll.beat, roll.last_beat()),
        ))
    } else if before.note.beat == beat {
        (before.note.lane != this.note.lane).then(|| (Severity::ERROR, format!("beat {beat} has both a don and a ka")))
    } else if wants_both_hands && gap < ROOM_FOR_BIG {
        let (gap, room) = (gap.millis().round(), ROOM_FOR_BIG.millis());
        Some((
            Severity::WARNING,
            format!("beat {beat} is {gap} ms after the last note; a big note needs {room} ms either side"),
        ))
    } else {
        None
    }
}

pub fn report(play: &Play, chart: &str, game: &Context<'_>) {
    // A row that several difficulties share is reported once.
    let mut faults = BTreeMap::new();
    for (name, strikes) in difficulties(play) {
        let (place, mut roll) = (if name.is_empty() { String::new() } else { format!("in {name}, ") }, None);
        for pair in strikes.windows(2) {
            roll = Some(pair[0].note).filter(|_| pair[0].kind.is_roll()).or(roll);
            if let Some((severity, cause)) = fault(&pair[0], &pair[1], roll) {
                faults.entry(pair[1].note.row).or_insert_with(|| (severity, format!("{place}{cause}")));
            }
        }
    }
    for (row, (severity, text)) in faults.iter().take(MOST_ROWS_LISTED) {
        game.report_row(*severity, chart, *row, text);
    }
    if faults.len() > MOST_ROWS_LISTED {
        let text =
            format!("{} more rows of \"{chart}\" cannot be played with two hands", faults.len() - MOST_ROWS_LISTED);
        game.report(Severity::WARNING, "chart", &text);
    }
}

/// A lane that shows a charter where a player has to alternate hands, and for how many notes.
pub fn fast_runs(play: &Play) -> MarkLane {
    let mut marks = Vec::new();
    for (name, strikes) in difficulties(play) {
        let runs =
            strikes.chunk_by(|one, next| next.time - one.time < FAST).filter(|run| run.len() >= SHORTEST_FAST_RUN);
        marks.extend(runs.map(|run| TimelineMark {
            from: run[0].time,
            until: run.last().map(|last| last.time),
            label: format!("{name} ×{}", run.len()).trim().into(),
            color: None,
        }));
    }
    MarkLane { name: "Fast runs".into(), color: Color::hex(0xb79cff), marks }
}
