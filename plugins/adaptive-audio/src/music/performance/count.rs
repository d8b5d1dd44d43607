//! The one tempo map that the game keeps time by, written as the pieces follow each other.

use beatwright_plugin::time::{Fraction, Micros, SongTime, TempoChange, TempoMap};

use super::take::Take;

/// Counts that are this close are the same.
const SAME_BEAT: f64 = 1e-3;
/// Beyond so many changes, the older half become one.
const MOST_CHANGES: usize = 256;

/// The count of music that starts with a take.
pub fn starting_with(take: &Take) -> TempoMap {
    let changes = lap_from(take, 0, 0);
    TempoMap::new(SongTime::from_seconds(take.origin), &changes).unwrap_or_default()
}

/// Has the count go by a take from a time on, to the end of its lap. The count never jumps, so if their beats do not meet
/// there, the one that has begun is stretched until they do.
pub fn follow(count: &mut TempoMap, time: f64, take: &Take) {
    let (counted, played) = (count.beats_at(SongTime::from_seconds(time)), take.beats_at(time));
    if agrees(count, counted, take, played) {
        return;
    }
    let is_whole = |beat: f64| (beat - beat.round()).abs() < SAME_BEAT;
    let mut changes = if is_whole(counted) && is_whole(played) {
        lap_from(take, counted.round() as i64, played.round() as i64)
    } else {
        let from = Fraction::new((counted * 1000.0).ceil() as i64, 1000).unwrap_or_default();
        let (start, until) = (count.time_of(from).seconds(), from.floor() + 1);
        let (played, left) = (take.beats_at(start), until as f64 - from.to_f64());
        let met = (played + left).round().max((played + SAME_BEAT).floor() + 1.0);
        let tempo = Some(60.0 * left / (take.time_at(met) - start));
        [vec![TempoChange { beat: from, tempo, ..TempoChange::default() }], lap_from(take, until, met as i64)].concat()
    };
    let kept = count.changes().partition_point(|change| change.beat < changes[0].beat);
    changes.splice(..0, shortened(count, &count.changes()[..kept]));
    if let Ok(followed) = TempoMap::new(count.first_beat(), &changes) {
        *count = followed;
    }
}

fn agrees(count: &TempoMap, counted: f64, take: &Take, played: f64) -> bool {
    let own = count.bar_at(counted + SAME_BEAT);
    let theirs = take.grid.map.bar_at((played + SAME_BEAT).rem_euclid(take.grid.beats as f64));
    take.grid.steady_tempo() == Some(count.tempo_at(counted + SAME_BEAT))
        && count.changes().last().is_some_and(|last| last.beat.to_f64() <= counted + SAME_BEAT)
        && own.metre == theirs.metre
        && (own.beats_in - theirs.beats_in).abs() < SAME_BEAT
}

/// The changes from one of a take's beats to its lap's end, moved so that this beat is the count's `counted`.
fn lap_from(take: &Take, counted: i64, played: i64) -> Vec<TempoChange> {
    let (map, first) = (&take.grid.map, played.rem_euclid(take.grid.beats));
    let exact = |beats: f64| Fraction::from_f64(beats);
    let (bar, tempo) = (map.bar_at(first as f64), Some(map.tempo_at(first as f64)));
    let stop =
        map.changes().iter().find(|change| change.beat == first.into()).map_or(Micros::ZERO, |change| change.stop);
    let mut changes = vec![TempoChange { beat: first.into(), tempo, stop, metre: exact(bar.metre - bar.beats_in) }];
    let later =
        map.changes().iter().filter(|change| change.beat > first.into() && change.beat < take.grid.beats.into());
    changes.extend(later);
    // Joined part of the way through, its first bar is a short one.
    let bar_line = exact(first as f64 + bar.metre - bar.beats_in).filter(|_| bar.beats_in > 0.0);
    let is_free = |beat: &Fraction| changes[1..].iter().all(|change| change.metre.is_none() || change.beat > *beat);
    let whole_bars =
        bar_line.filter(is_free).map(|beat| TempoChange { beat, metre: exact(bar.metre), ..Default::default() });
    let moved =
        |change: TempoChange| Some(TempoChange { beat: change.beat.checked_add((counted - first).into())?, ..change });
    changes.into_iter().chain(whole_bars).filter_map(moved).collect()
}

/// Some changes, with the oldest made into one that takes as long and has as many beats and bars.
fn shortened(count: &TempoMap, changes: &[TempoChange]) -> Vec<TempoChange> {
    let restates_all = |&index: &usize| changes[index].tempo.is_some() && changes[index].metre.is_some();
    let cut = (MOST_CHANGES / 2..changes.len()).find(restates_all).filter(|_| changes.len() > MOST_CHANGES);
    let Some(cut) = cut else { return changes.to_vec() };
    let beat = changes[cut].beat;
    let tempo = Some(60.0 * beat.to_f64() / (count.time_of(beat) - count.first_beat()).seconds());
    let metre = beat.checked_div(count.bar_at(beat.to_f64()).bar.into());
    [&[TempoChange { tempo, metre, ..TempoChange::default() }], &changes[cut..]].concat()
}
