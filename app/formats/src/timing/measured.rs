//! Finding the beats of what is given in milliseconds.

use std::ops::RangeInclusive;
use std::sync::Arc;

use beatwright_time::{Fraction, Micros, SongTime, TempoMap};

use super::{Changes, fraction, minus, nearest, plus};
use crate::song::LAST_BEAT;
use crate::{Chart, Moment, Note, Remark, Remarks};

/// Editors cut times down to whole milliseconds, so a note may be a little over one from its beat.
const SNAP: Micros = Micros(1200);
/// The parts of a beat that editors offer, the likeliest first.
const DIVISIONS: [i64; 14] = [1, 2, 4, 3, 8, 6, 12, 16, 5, 7, 9, 24, 32, 48];
/// Anything else is there to move the notes on the screen, and says nothing about the music.
const MUSICAL_TEMPOS: RangeInclusive<f64> = 1.001..=9999.0;
/// A timing point may be this many seconds from the beat before without a change being made for it.
const UNHEARD: f64 = 0.000_1;

/// Where a new bar starts, with its tempo.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimingPoint {
    pub time: SongTime,
    pub tempo: f64,
    pub metre: Fraction,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TimedNote {
    pub lane: u32,
    pub time: SongTime,
    pub end: Option<SongTime>,
}

/// A chart with its map and its notes, for its reader to name.
pub(crate) fn chart_in_time(
    mut points: Vec<TimingPoint>,
    notes: &[TimedNote],
    remarks: &mut Remarks,
) -> Result<Chart, Remark> {
    let count = points.len();
    points.retain(|point| MUSICAL_TEMPOS.contains(&point.tempo));
    let effect = "a timing point outside 1 to 10,000 BPM is a scroll effect, and is left out; no note moves";
    remarks.count(0, effect, count - points.len());
    if points.is_empty() {
        remarks.add(0, "it has no tempo, so its notes are put on beats of 120 BPM");
        points.push(TimingPoint { time: SongTime::ZERO, tempo: 120.0, metre: 4.into() });
    }
    points.sort_by_key(|point| point.time);
    points.reverse();
    points.dedup_by(|earlier, later| later.time - earlier.time < Micros(500));
    points.reverse();
    let map = map_through_points(&points, notes.iter().map(|note| note.time).min())?;
    let notes = notes.iter().map(|note| {
        let end = note.end.filter(|end| *end > note.time).map(|end| moment_at(end, &map));
        Note::new(note.lane, moment_at(note.time, &map), end)
    });
    Ok(Chart { notes: notes.collect(), map, ..Chart::default() })
}

/// On a musical fraction of a beat if one is near, and otherwise where it is.
fn moment_at(time: SongTime, map: &TempoMap) -> Moment {
    let beat = map.beats_at(time).max(0.0);
    let is_near = |division: &i64| {
        let division = *division as f64;
        (map.time_at((beat * division).round() / division) - time).abs() <= SNAP
    };
    let decimals = || if map.tempo_at(beat) >= 60.0 { 10_000 } else { 1_000_000 };
    Moment { beat: nearest(beat, DIVISIONS.into_iter().find(is_near).unwrap_or_else(decimals)), time }
}

/// A short decimal that is as good as a tempo worked out from rounded times, or from a beat's length.
fn tidy(tempo: f64) -> f64 {
    let rounded = |scale: f64| (tempo * scale).round() / scale;
    if (rounded(1e2) / tempo - 1.0).abs() < 2e-7 { rounded(1e2) } else { rounded(1e6) }
}

/// Each point gets a musical beat. The last quarter of a beat before it stretches to meet it, so that the tempos
/// elsewhere are the file's own.
fn map_through_points(points: &[TimingPoint], first_note: Option<SongTime>) -> Result<Arc<TempoMap>, Remark> {
    let first = points[0];
    let bar_seconds = first.metre.to_f64() * 60.0 / tidy(first.tempo);
    let early = first_note.map_or(0.0, |note| (first.time - note - SNAP).seconds().max(0.0));
    let early_bars = (early / bar_seconds).ceil();
    let first_beat = first.time - Micros::from_seconds(early_bars * bar_seconds);
    let mut changes = Changes::from_tempo(tidy(first.tempo));
    changes.at(Fraction::ZERO).metre = Some(first.metre);
    let (mut beat, mut seconds) = (nearest(early_bars * first.metre.to_f64(), 192), first.time.seconds());
    for (point, next) in points.iter().zip(&points[1..]) {
        let tempo = tidy(point.tempo);
        let exact = (next.time.seconds() - seconds) * tempo / 60.0;
        let miss = |length: &Fraction| (length.to_f64() - exact).abs() * 60.0 / tempo;
        let length = (DIVISIONS[..8].iter().map(|division| nearest(exact, *division)))
            .find(|length| *length > Fraction::ZERO && miss(length) <= 2.0 * SNAP.seconds())
            .unwrap_or_else(|| nearest(exact, if exact < 1.0 { 48 } else { 4 }).max(fraction(1, 48)));
        let steady = match length.to_f64() {
            _ if miss(&length) <= UNHEARD => length,
            ..=2.0 => Fraction::ZERO,
            // At a very high tempo, a length that is near in time may be over a quarter of a beat too long.
            _ => minus(length.min(nearest(exact, 4)), fraction(1, 4)),
        };
        seconds += steady.to_f64() * 60.0 / tempo;
        if steady != length {
            let rest = minus(length, steady).to_f64();
            let stretched = tidy(rest * 60.0 / (next.time.seconds() - seconds));
            changes.at(plus(beat, steady)).tempo = Some(stretched);
            seconds += rest * 60.0 / stretched;
        }
        beat = plus(beat, length);
        let change = changes.at(beat);
        (change.tempo, change.metre) = (Some(tidy(next.tempo)), Some(next.metre));
    }
    changes.finish(first_beat)
}

/// The map that has a beat at each of these times, to half a millisecond, with one tempo for as long as one will do.
pub(crate) fn map_through_beats(times: &[SongTime], metre: Fraction) -> Result<Arc<TempoMap>, Remark> {
    const SLACK: f64 = 0.000_5;
    let mut changes = Changes::default();
    changes.at(Fraction::ZERO).metre = Some(metre);
    let mut from = 0;
    while from + 1 < times.len() {
        let (mut shortest, mut longest, mut reach) = (0.0, f64::INFINITY, (1, 0.0));
        for (beats, time) in (1..).zip(&times[from + 1..]) {
            let length = (*time - times[from]).seconds() / beats as f64;
            if !(shortest..=longest).contains(&length) {
                break;
            }
            reach = (beats, length);
            shortest = f64::max(shortest, length - SLACK / beats as f64);
            longest = f64::min(longest, length + SLACK / beats as f64);
        }
        changes.at((from as i64).into()).tempo = Some(tidy(60.0 / reach.1));
        from += reach.0;
    }
    changes.finish(times[0])
}

/// Puts every chart on the first one's tempo map, for a format that has only one. A chart that has a note where that
/// map has no beat is left out.
pub(crate) fn on_one_map(charts: &mut Vec<Chart>, remarks: &mut Remarks) {
    let (map, mut number) = (Arc::clone(&charts[0].map), 0);
    charts.retain_mut(|chart| {
        number += 1;
        if chart.map == map {
            return true;
        }
        let mut fits = true;
        for moment in chart.notes.iter_mut().flat_map(|note| [Some(&mut note.start), note.end.as_mut()]).flatten() {
            *moment = moment_at(moment.time, &map);
            // Inside a warp that never ends, a second is millions of beats.
            fits &= (map.time_of(moment.beat) - moment.time).abs() <= SNAP && moment.beat.floor() <= LAST_BEAT;
        }
        chart.map = Arc::clone(&map);
        chart.notes.sort_by_key(|note| (note.start.beat, note.lane));
        let fate = if fits { "keeps its times on the first chart's beats" } else { "is left out; convert it alone" };
        remarks.add(0, &format!("the format has one timing, and chart {number} has its own, so it {fate}"));
        fits
    });
}
