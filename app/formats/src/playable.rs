//! Making a chart obey the rules that other games' files do not always keep.

use beatwright_time::{Fraction, SongTime};

use crate::timing::{fraction, minus};
use crate::{Chart, MOST_LANES, Moment, Note, Remarks};

/// Leaves no note on top of another, or inside a hold, in its lane.
pub(crate) fn untangle(chart: &mut Chart, remarks: &mut Remarks) {
    let mut latest = [None::<usize>; MOST_LANES as usize + 1];
    let mut kept: Vec<Note> = Vec::with_capacity(chart.notes.len());
    for mut note in std::mem::take(&mut chart.notes) {
        if note.end.take_if(|end| end.beat <= note.start.beat).is_some() {
            remarks.add(0, "a hold of about a millisecond becomes a tap");
        }
        if let Some(before) = latest[note.lane as usize].map(|index| &mut kept[index]) {
            if before.start.beat == note.start.beat {
                remarks.add(0, "a note on top of another in its lane is joined to it");
                before.end = before.end.into_iter().chain(note.end).max_by_key(|end| end.beat);
                continue;
            }
            if before.last().beat >= note.start.beat {
                remarks.add(0, "a hold that reaches the next note in its lane is shortened");
                // One that merely touches the next note keeps its time to the ear.
                let gap = fraction(1, if before.last().beat == note.start.beat { 1000 } else { 8 });
                let end = minus(note.start.beat, gap);
                before.end = (end > before.start.beat).then(|| Moment::on(end, &chart.map));
            }
        }
        latest[note.lane as usize] = Some(kept.len());
        kept.push(note);
    }
    chart.notes = kept;
}

/// Leaves out the notes that are in no lane of a game with so many.
pub(crate) fn keep_lanes(chart: &mut Chart, lanes: u32, game: &str, remarks: &mut Remarks) {
    let text = format!("{game} has at most {lanes} lanes, so a note beyond those is left out");
    leave_out(chart, remarks, &text, |note| note.lane > lanes);
    chart.lanes = chart.lanes.min(lanes);
}

/// Leaves out the notes that are before the count starts.
pub(crate) fn keep_counted(chart: &mut Chart, remarks: &mut Remarks) {
    leave_out(chart, remarks, "a note before beat 0 is left out", |note| note.start.beat < Fraction::ZERO);
}

/// Leaves out the notes that are earlier than a time.
pub(crate) fn keep_from(chart: &mut Chart, earliest: SongTime, text: &str, remarks: &mut Remarks) {
    leave_out(chart, remarks, text, |note| note.start.time < earliest);
}

fn leave_out(chart: &mut Chart, remarks: &mut Remarks, text: &str, is_lost: impl Fn(&Note) -> bool) {
    let count = chart.notes.len();
    chart.notes.retain(|note| !is_lost(note));
    remarks.count(0, text, count - chart.notes.len());
}
