//! The lines of the timeline's grid. The pointer snaps to the same list that is drawn, so a note lands only on a line.

use std::ops::Range;

use beatwright_chart::Snap;
use beatwright_time::{Fraction, SongTime, TempoMap};

/// No screen has room for more.
const MOST_LINES: usize = 4000;

/// A line of the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridLine {
    /// Its beat.
    pub beat: Fraction,
    /// Where it is, in seconds of the song.
    pub time: f64,
    /// The bar that it starts, counting from 0.
    pub bar: Option<i64>,
}

/// The lines from one before a span of time to one after it. Where they would be less than `gap` seconds apart, the grid
/// is coarser: down to beats, then bars, then every second or fourth bar and so on.
pub fn grid_lines(map: &TempoMap, snap: Snap, times: Range<f64>, gap: f64) -> Vec<GridLine> {
    let beats_at = |seconds| map.beats_at(SongTime::from_seconds(seconds));
    let stride_at = |beat: f64| {
        let bar_seconds = map.bar_at(beat).metre * 60.0 / map.tempo_at(beat);
        ((gap / bar_seconds).ceil() as u64).clamp(1, 1 << 40).next_power_of_two() as i64
    };
    // The start of the bar at or before a beat whose number is a multiple of the stride, or so many strides after that.
    let bar_line = |beat: f64, strides: i64| {
        let (place, stride) = (map.bar_at(beat + 1e-9), stride_at(beat));
        let bars = strides * stride - place.bar.rem_euclid(stride);
        let start = beat + 1e-9 - place.beats_in + bars as f64 * place.metre;
        Fraction::new((start * 192_000.0).round() as i64, 192_000).unwrap_or_default().max(Fraction::ZERO)
    };
    let (mut beat, mut lines) = (bar_line(beats_at(times.start).max(0.0), 0), Vec::new());
    while lines.len() < MOST_LINES {
        let (count, time) = (beat.to_f64(), map.time_of(beat).seconds());
        let place = map.bar_at(count + 1e-9);
        if time < times.start {
            lines.clear();
        }
        lines.push(GridLine { beat, time, bar: (place.beats_in < 1e-6).then_some(place.bar) });
        let least_beats = gap * map.tempo_at(count) / 60.0;
        let in_beats = (least_beats <= 1.0).then(|| snap.coarsened(least_beats).after(beat));
        let next_metre = map.changes().iter().skip(map.changes().partition_point(|change| change.beat <= beat));
        let next_metre = next_metre.take(1).map(|change| change.beat).find(|_| in_beats.is_none());
        let next = [in_beats, next_metre].into_iter().flatten().fold(bar_line(count, 1), Fraction::min);
        if time > times.end || next <= beat {
            break;
        }
        beat = next;
    }
    lines
}

/// The line that is nearest a time.
pub fn nearest_line(lines: &[GridLine], time: f64) -> Option<&GridLine> {
    lines.iter().min_by(|first, second| (first.time - time).abs().total_cmp(&(second.time - time).abs()))
}

#[cfg(test)]
mod tests {
    use beatwright_time::TempoChange;

    use super::*;

    fn map(changes: &[(&str, f64, &str)]) -> TempoMap {
        let change = |&(beat, tempo, metre): &(&str, f64, &str)| TempoChange {
            beat: beat.parse().unwrap(),
            tempo: Some(tempo),
            metre: metre.parse().ok(),
            ..TempoChange::default()
        };
        TempoMap::new(SongTime::ZERO, &changes.iter().map(change).collect::<Vec<_>>()).unwrap()
    }

    fn beats(lines: &[GridLine]) -> String {
        lines.iter().map(|line| line.beat.to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_tempo_change_between_two_lines_moves_no_line_off_its_beat() {
        let map = map(&[("0", 120.0, ""), ("3.9", 60.0, "")]);
        let lines = grid_lines(&map, Snap::per_beat(2).unwrap(), 1.6..2.6, 0.01);
        assert_eq!(beats(&lines), "3 3.5 4 4.5 5");
        assert_eq!(
            nearest_line(&lines, map.time_at(3.9).seconds()).map(|line| (line.beat, line.bar)),
            Some((4.into(), Some(1)))
        );
    }

    #[test]
    fn the_grid_thins_out_as_the_view_widens_and_keeps_odd_bars() {
        let (steady, snap) = (TempoMap::default(), Snap::default());
        assert_eq!(beats(&grid_lines(&steady, snap, 0.0..0.9, 0.2)), "0 0.5 1 1.5 2");
        assert_eq!(beats(&grid_lines(&steady, snap, 0.0..5.0, 1.0)), "0 4 8 12");
        assert_eq!(beats(&grid_lines(&steady, snap, 9.0..20.0, 5.0)), "16 32 48");
        assert_eq!(beats(&grid_lines(&map(&[("0", 60.0, "3.5")]), snap, 2.5..4.5, 0.9)), "2 3 3.5 4 5");
    }
}
