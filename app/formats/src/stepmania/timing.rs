//! StepMania's timing tags as a tempo map.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use beatwright_time::{Fraction, Micros, TempoMap};

use super::tags::{Tag, Tags, without_comment};
use super::{FASTEST_TEMPO, ROWS_PER_BEAT};
use crate::remarks::quoted;
use crate::song::{LAST_BEAT, check_time};
use crate::text::number;
use crate::timing::{Changes, DELAY_DIVISION, WARP_TEMPO, fraction, minus, nearest};
use crate::{Remark, Remarks};

/// A chart that has any of these has a timing of its own.
pub(super) const TIMING_TAGS: [&str; 11] = [
    "BPMS",
    "STOPS",
    "DELAYS",
    "WARPS",
    "TIMESIGNATURES",
    "TICKCOUNTS",
    "COMBOS",
    "SPEEDS",
    "SCROLLS",
    "FAKES",
    "LABELS",
];

pub(super) struct Timing {
    pub map: Arc<TempoMap>,
    /// The rows that are warped over, in order.
    skipped: Vec<Range<i64>>,
    /// The rows whose notes are only for show, in order.
    fake: Vec<Range<i64>>,
}

/// What the tags say about one row.
#[derive(Clone, Copy, Default)]
struct Event {
    tempo: Option<f64>,
    stop: f64,
    delay: f64,
    warp_rows: i64,
}

fn row_of(beat: f64) -> i64 {
    (beat.clamp(-1e9, 1e9) * ROWS_PER_BEAT as f64).round() as i64
}

/// The entries of a list such as `0=120,16=140`: each one's line, row and first `N` values.
fn entries<const N: usize>(tag: Option<&Tag<'_>>) -> Result<Vec<(usize, i64, [f64; N])>, Remark> {
    let (Some(tag), mut entries) = (tag, Vec::new()) else { return Ok(Vec::new()) };
    let what = format!("a value in #{}", tag.name);
    for (line, text) in (tag.line..).zip(tag.raw.lines()) {
        for entry in without_comment(text).split(',').filter(|entry| !entry.trim().is_empty()) {
            let mut parts = entry.split('=').map(|part| number(line, &what, part));
            let lacking = || Remark::at(line, format!("{} in #{} is not like beat=value", quoted(entry), tag.name));
            let (row, mut values) = (row_of(parts.next().ok_or_else(lacking)??), [0.0; N]);
            for value in &mut values {
                *value = parts.next().ok_or_else(lacking)??;
            }
            entries.push((line, row.min(LAST_BEAT * ROWS_PER_BEAT), values));
        }
    }
    entries.sort_by_key(|(_, row, _)| *row);
    Ok(entries)
}

/// Those of a tag that moves no note, so that a fault in it need not cost the whole file.
fn entries_for_show<const N: usize>(tag: Option<&Tag<'_>>, remarks: &mut Remarks) -> Vec<(usize, i64, [f64; N])> {
    entries(tag)
        .inspect_err(|fault| remarks.add(fault.line, &format!("{fault}; the tag is left out")))
        .unwrap_or_default()
}

fn extend(ranges: &mut Vec<Range<i64>>, rows: Range<i64>) {
    match ranges.last_mut().filter(|last| last.end >= rows.start) {
        Some(last) => last.end = last.end.max(rows.end),
        None => ranges.push(rows),
    }
}

impl Timing {
    /// From `own`, but for the tempos and the offset if only the song has those.
    pub fn read(
        own: Tags<'_>,
        song: Tags<'_>,
        offset: Option<&Tag<'_>>,
        remarks: &mut Remarks,
    ) -> Result<Self, Remark> {
        let mut first_beat = -offset.map_or(Ok(0.0), |tag| number(tag.line, "#OFFSET", &tag.text()))?;
        let mut events = BTreeMap::<i64, Event>::new();
        let mut tempos = entries(own.get("BPMS").or(song.get("BPMS")))?;
        for (line, ..) in tempos.extract_if(.., |(.., [tempo])| tempo.abs() < *TempoMap::TEMPOS.start()) {
            remarks.add(line, "a tempo of 0 is left out, as in the game");
        }
        let (.., [first_tempo]) = *tempos.first().ok_or_else(|| Remark::whole("it has no tempo in #BPMS"))?;
        events.entry(0).or_default().tempo = Some(first_tempo);
        for (_, row, [tempo]) in tempos {
            events.entry(row.max(0)).or_default().tempo = Some(tempo);
        }
        for (_, row, [seconds]) in entries(own.get("STOPS").or(own.get("FREEZES")))? {
            if row < 0 { first_beat += seconds } else { events.entry(row).or_default().stop = seconds }
        }
        for (line, row, [seconds]) in entries(own.get("DELAYS"))? {
            match seconds < 0.0 || row < 0 {
                true => remarks.add(line, "a negative delay is left out, as in the game"),
                false => events.entry(row).or_default().delay = seconds,
            }
        }
        for (_, row, [beats]) in entries(own.get("WARPS"))? {
            let (row, rows) = (row.max(0), row_of(beats).max(0));
            events.entry(row).or_default().warp_rows = rows;
            events.entry(row + rows).or_default();
        }
        first_beat += std::mem::take(&mut events.entry(0).or_default().delay);
        let (mut changes, skipped) = sweep(&events);
        for (line, row, [count, unit]) in entries_for_show(own.get("TIMESIGNATURES"), remarks) {
            match 4.0 * count / unit {
                metre @ 0.0625..=1024.0 => {
                    changes.at(fraction(row.max(0), ROWS_PER_BEAT)).metre = Some(nearest(metre, 192))
                }
                _ => remarks.add(line, "a time signature that makes no bar is left out"),
            }
        }
        let mut fake = Vec::new();
        for (_, row, [beats]) in entries(own.get("FAKES"))? {
            extend(&mut fake, row..row + row_of(beats).max(0));
        }
        for (line, _, [ratio]) in ["SPEEDS", "SCROLLS"].map(|name| entries_for_show(own.get(name), remarks)).concat() {
            remarks.count(line, "a change of scroll speed is left out", usize::from(ratio != 1.0));
        }
        Ok(Self { map: changes.finish(check_time(0, first_beat)?)?, skipped, fake })
    }

    /// Why the game does not ask for a note on this beat, if it does not.
    pub fn why_unplayed(&self, beat: Fraction) -> Option<&'static str> {
        let row = (beat.numerator() * ROWS_PER_BEAT).div_euclid(beat.denominator());
        let is_in = |ranges: &[Range<i64>]| {
            ranges.get(ranges.partition_point(|rows| rows.end <= row)).is_some_and(|rows| rows.contains(&row))
        };
        let rests_on = |beat: Fraction| {
            let changes = self.map.changes();
            changes.binary_search_by_key(&beat, |change| change.beat).is_ok_and(|at| changes[at].stop > Micros::ZERO)
        };
        if is_in(&self.fake) {
            Some("a note in a #FAKES stretch is left out")
        } else if is_in(&self.skipped) && !rests_on(beat) && !rests_on(minus(beat, fraction(1, DELAY_DIVISION))) {
            Some("a note that a warp skips is left out")
        } else {
            None
        }
    }
}

/// A negative stop or tempo turns the clock back, and the rows until it has caught up are skipped like a warp's.
fn sweep(events: &BTreeMap<i64, Event>) -> (Changes, Vec<Range<i64>>) {
    let (mut changes, mut skipped) = (Changes::default(), Vec::new());
    let (mut tempo, mut seconds_behind, mut warp_end) = (0.0, 0.0_f64, 0);
    let ends = events.keys().skip(1).copied().chain([i64::from(i32::MAX) * ROWS_PER_BEAT]);
    for ((&row, event), end) in events.iter().zip(ends) {
        let beat = fraction(row, ROWS_PER_BEAT);
        (tempo, warp_end) = (event.tempo.unwrap_or(tempo), warp_end.max(row + event.warp_rows));
        if event.delay > 0.0 {
            changes.at(minus(beat, fraction(1, DELAY_DIVISION))).stop = Micros::from_seconds(event.delay);
        }
        changes.at(beat).stop = Micros::from_seconds((event.stop - seconds_behind).max(0.0));
        seconds_behind = (seconds_behind - event.stop).max(0.0);
        let row_seconds = 60.0 / tempo / ROWS_PER_BEAT as f64;
        let resumes = match row < warp_end || tempo > FASTEST_TEMPO {
            true => end,
            false if tempo < 0.0 || seconds_behind >= (end - row) as f64 * row_seconds => {
                seconds_behind -= (end - row) as f64 * row_seconds;
                end
            }
            false => row + (std::mem::take(&mut seconds_behind) / row_seconds).round() as i64,
        };
        if resumes > row {
            changes.at(beat).tempo = Some(WARP_TEMPO);
            extend(&mut skipped, row..resumes);
        }
        if resumes < end {
            changes.at(fraction(resumes, ROWS_PER_BEAT)).tempo = Some(tempo);
        }
    }
    (changes, skipped)
}
