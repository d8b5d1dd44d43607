//! From taps to a delay.
//!
//! Taps along a steady beat show the delay only up to a whole number of beats: 200 ms late looks like 867 ms late at
//! 90 BPM. What tells those apart is where the run of taps starts and ends, so each reading is weighed by the slips
//! that the player would have had to make for it to be true.

use std::collections::BTreeMap;

/// The delays that can be measured, in milliseconds: the largest offset, with room for unsteady taps.
pub const EARLIEST: f64 = -350.0;
pub const LATEST: f64 = 1050.0;
/// A tap this close to the middle one, in milliseconds, is never an odd one.
const ALWAYS_STEADY: f64 = 40.0;
/// Beyond this many times the taps' typical distance from the middle one, a tap is an odd one.
const TYPICAL_DISTANCES: f64 = 3.0;

/// The beats that the player was given.
#[derive(Clone, Copy)]
pub struct Beats {
    /// In milliseconds.
    pub length: f64,
    pub count_in: u32,
    pub count: u32,
}

/// In milliseconds.
#[derive(Debug)]
pub struct Measurement {
    pub delay: f64,
    /// The steady taps' standard deviation.
    pub spread: f64,
    /// Whether the delay would be a beat less had the player tapped once too often at the end.
    pub rests_on_last_tap: bool,
}

/// How late the taps came, each given in milliseconds after the first beat to tap. `None` if too few were steady.
pub fn measure(taps: &[f64], beats: Beats) -> Option<Measurement> {
    let nearest_beat = |time: f64| (time / beats.length).round();
    let off_beat = |time: f64| time - nearest_beat(time) * beats.length;
    let scatter = |around: f64| taps.iter().map(|tap| off_beat(tap - around).abs()).sum::<f64>();
    let middle = off_beat(least_by(taps.iter().copied(), |&tap| scatter(tap))?);

    // One tap a beat, so that a doubled one counts for nothing.
    let mut errors = BTreeMap::new();
    for tap in taps {
        let error = off_beat(tap - middle);
        let kept: &mut f64 = errors.entry(nearest_beat(tap - middle) as i64).or_insert(error);
        *kept = if error.abs() < kept.abs() { error } else { *kept };
    }
    let mut run = errors.iter().filter(|(_, error)| error.abs() < beats.length / 4.0).map(|(&beat, _)| beat);
    let first = run.next()?;
    let last = run.next_back()?;
    let delay_of = |shift: i64| middle + shift as f64 * beats.length;
    let shifts = ((EARLIEST - middle) / beats.length).ceil() as i64..=((LATEST - middle) / beats.length).floor() as i64;
    let shift = least_by(shifts, |&shift| unlikeliness(delay_of(shift), first - shift, last - shift, beats))?;

    let errors: Vec<f64> = errors.range(shift..shift + i64::from(beats.count)).map(|(_, &error)| error).collect();
    let mut distances: Vec<f64> = errors.iter().map(|error| error.abs()).collect();
    distances.sort_by(f64::total_cmp);
    // Taps that are all over the beat have no typical distance worth the name, so it is capped.
    let limit = (distances.get(distances.len() / 2)? * TYPICAL_DISTANCES).min(beats.length / 8.0).max(ALWAYS_STEADY);
    let steady: Vec<f64> = errors.into_iter().filter(|error| error.abs() <= limit).collect();
    // Whoever hammers the key lands near every beat without keeping any.
    let is_hammering = taps.len() > 5 * (last - first + 1) as usize / 2;
    if steady.len() * 2 < beats.count as usize || is_hammering {
        return None;
    }
    let mean = steady.iter().sum::<f64>() / steady.len() as f64;
    let variance = steady.iter().map(|error| (error - mean) * (error - mean)).sum::<f64>() / steady.len() as f64;
    let could_be_less = delay_of(shift - 1) > -100.0 && first - shift != -i64::from(beats.count_in);
    let rests_on_last_tap = could_be_less && first != shift;
    Some(Measurement { delay: delay_of(shift) + mean, spread: libm::sqrt(variance), rests_on_last_tap })
}

/// How hard it is to believe in a delay that puts the first and last taps on these beats. Only the order matters.
fn unlikeliness(delay: f64, first: i64, last: i64, beats: Beats) -> f64 {
    let start = match first + i64::from(beats.count_in) {
        _ if first == 0 => 0.0,
        // Before there was anything to tap to.
        ..0 => 4.0,
        0 => 0.5,
        _ => 1.0,
    };
    let end = match last + 1 - i64::from(beats.count) {
        ..=-1 => 2.0,
        // A hand that keeps a beat often goes on once more.
        too_many => 0.75 * too_many as f64,
    };
    let far_too_early = if delay < -200.0 { 1.5 } else { 0.0 };
    // Where all else is equal, the usual delay wins.
    start + end + far_too_early + (delay - 100.0).abs() / 4000.0
}

fn least_by<T>(items: impl Iterator<Item = T>, cost: impl Fn(&T) -> f64) -> Option<T> {
    items.map(|item| (cost(&item), item)).min_by(|first, second| first.0.total_cmp(&second.0)).map(|(_, item)| item)
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    const BEATS: Beats = Beats { length: 60_000.0 / 90.0, count_in: 4, count: 16 };

    /// Taps on some beats, up to 12 ms unsteady.
    fn taps(beats: Range<i32>, delay: f64) -> Vec<f64> {
        let wobble = |beat: i32| [-12.0, 7.0, 12.0, -7.0][beat.rem_euclid(4) as usize];
        beats.map(|beat| f64::from(beat) * BEATS.length + delay + wobble(beat)).collect()
    }

    fn assert_measures(taps: &[f64], delay: f64) {
        let measured = measure(taps, BEATS).map(|measured| measured.delay);
        assert!(measured.is_some_and(|measured| (measured - delay).abs() < 5.0), "{measured:?} for {delay}: {taps:?}");
    }

    #[test]
    fn every_delay_is_measured_wherever_the_taps_start_and_with_any_one_doubled_or_skipped() {
        for delay in (-180..=1000).step_by(10).map(f64::from) {
            // Joining on the count-in's very last beat gives the taps of a shorter delay with one too many at the end.
            for first in (-4..=7).filter(|&first| first != -1 || delay < 460.0) {
                assert_measures(&taps(first..16, delay), delay);
            }
            for beat in 0..16 {
                let (mut doubled, mut skipped) = (taps(0..16, delay), taps(0..16, delay));
                doubled.push(doubled[beat] + 90.0);
                skipped.remove(beat.min(14));
                assert_measures(&doubled, delay);
                assert_measures(&skipped, delay);
            }
        }
        assert_measures(&taps(0..16, -300.0), -300.0);
    }

    #[test]
    fn a_slip_at_the_end_is_forgiven_after_a_clean_start() {
        for delay in [-40.0, 0.0, 200.0, 300.0] {
            [0..17, 0..18, 0..15, 0..10, -4..17].into_iter().for_each(|run| assert_measures(&taps(run, delay), delay));
        }
    }

    #[test]
    fn a_long_delay_that_only_the_last_tap_shows_is_marked() {
        let marked = |run, delay| measure(&taps(run, delay), BEATS).is_some_and(|measured| measured.rests_on_last_tap);
        assert_eq!([marked(2..17, 200.0), marked(2..16, 200.0), marked(0..16, 867.0)], [true, false, false]);
    }

    #[test]
    fn odd_taps_leave_the_average_and_the_spread_alone() {
        let mut taps: Vec<_> = (0..16).map(|beat| f64::from(beat) * BEATS.length + 180.0).collect();
        (taps[3], taps[9]) = (taps[3] + 45.0, taps[9] + 200.0);
        let measured = measure(&taps, BEATS).expect("fourteen are steady");
        assert!((measured.delay - 180.0).abs() < 1e-6 && measured.spread < 1e-6, "{measured:?}");
    }

    #[test]
    fn too_few_scattered_or_hammered_taps_give_nothing() {
        assert!(measure(&taps(8..16, 50.0), BEATS).is_some());
        let every = |gap: f64| (0..(11_000.0 / gap) as i32).map(|tap| f64::from(tap) * gap).collect();
        for taps in [Vec::new(), vec![0.0], taps(9..16, 50.0), every(530.0), every(140.0)] {
            assert!(measure(&taps, BEATS).is_none(), "{taps:?}");
        }
    }
}
