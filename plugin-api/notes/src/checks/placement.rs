//! Checks of where one note lies, whatever the others do.

use beatwright_plugin::time::{Fraction, SongTime, TempoMap};

use super::{Check, Findings, Rules};
use crate::Note;

/// Days of music at any tempo that people play to.
const LAST_BEAT: i64 = 1_000_000;

/// `time` is where its beat falls.
pub(super) fn check(note: &Note, time: SongTime, rules: &Rules, map: &TempoMap, findings: &mut Findings) {
    let Note { row, beat, .. } = *note;
    // Its beat or, if only the end of its hold is at fault, that.
    let place = |is_beat_at_fault: bool| match note.end.filter(|_| !is_beat_at_fault) {
        Some(end) => format!("the end of its hold, on beat {end},"),
        None => format!("beat {beat}"),
    };
    if time < rules.earliest {
        let cause = || format!("beat {beat} is more than {} seconds before the song", -rules.earliest.seconds());
        return findings.add(Check::Beat, row, cause);
    } else if beat < Fraction::ZERO {
        return findings.add(Check::Beat, row, || format!("beat {beat} is before the first beat, which is 0"));
    } else if note.last_beat() > LAST_BEAT.into() {
        let cause = || format!("{} is past the limit of {LAST_BEAT} beats", place(beat > LAST_BEAT.into()));
        return findings.add(Check::Beat, row, cause);
    }
    let is_on_grid = |beat: Fraction| rules.grids.iter().any(|grid| i64::from(*grid) % beat.denominator() == 0);
    let is_off_grid = !is_on_grid(beat) || note.end.is_some_and(|end| !is_on_grid(end));
    if is_off_grid && !rules.grids.is_empty() {
        findings.add(Check::Grid, row, || {
            let grids: Vec<_> = rules.grids.iter().map(|grid| format!("1/{grid}")).collect();
            format!(
                "{} is off the grid: it is no multiple of {} of a beat",
                place(!is_on_grid(beat)),
                grids.join(" or ")
            )
        });
    }
    if let Some(song_end) = rules.song_end
        && note.end.map_or(time, |end| map.time_of(end)) > song_end
    {
        findings.add(Check::SongEnd, row, || {
            format!("{} is past the song's end, at {:.2} seconds", place(time > song_end), song_end.seconds())
        });
    }
}
