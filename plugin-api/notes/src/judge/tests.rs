use beatwright_plugin::time::{HeardTime, Micros, SongTime};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Court, Judge, Verdict};
use crate::Judgment::{self, Good, Great, Miss, Perfect};
use crate::Windows;
use crate::track::{TimedNote, Track};

const MS: i64 = 1000;
const WINDOWS: Windows =
    Windows { perfect: Micros(45 * MS), great: Micros(90 * MS), good: Micros(135 * MS), miss: Micros(180 * MS) };

/// A lane, when, and for how long, in microseconds.
type Span = (usize, i64, i64);

fn track(notes: &[Span]) -> Track {
    let mut lanes = vec![Vec::new(); 3];
    for &(lane, time, length) in notes {
        let time = SongTime(Micros(time));
        lanes[lane].push(TimedNote { time, end: (length > 0).then(|| time + Micros(length)), lane, kind: 0, row: 0 });
    }
    for lane in &mut lanes {
        lane.sort_by_key(|note| note.time);
        lane.dedup_by_key(|note| note.time);
    }
    Track::of(lanes, Vec::new())
}

/// Judges presses, settling every `step` microseconds on the way.
fn judged(track: &Track, presses: &[Span], step: i64) -> Vec<Verdict> {
    let mut events: Vec<_> =
        presses.iter().flat_map(|&(lane, down, length)| [(down, lane, true), (down + length, lane, false)]).collect();
    events.sort_by_key(|(time, ..)| *time);
    let mut events = events.into_iter().peekable();
    let (mut judge, mut court) =
        (Judge::new(3, SongTime::ZERO), Court { track, windows: WINDOWS, verdicts: Vec::new() });
    for until in (0..=10_000 * MS + step).step_by(step as usize) {
        while let Some((time, lane, down)) = events.next_if(|(time, ..)| *time <= until) {
            let act = if down { Judge::press } else { Judge::release };
            act(&mut judge, lane, HeardTime(Micros(time)), &mut court);
        }
        judge.settle(HeardTime(Micros(until)), &mut court);
    }
    assert!(judge.is_finished(track));
    court.verdicts
}

fn outcome(notes: &[Span], presses: &[Span]) -> Vec<(i64, Judgment)> {
    judged(&track(notes), presses, 16_667).iter().map(|verdict| (verdict.time.0.0, verdict.judgment)).collect()
}

#[test]
fn windows_include_their_bounds_to_the_microsecond() {
    let note = 1000 * MS;
    let cases = [(45 * MS, Perfect), (45 * MS + 1, Great), (90 * MS, Great), (90 * MS + 1, Good), (135 * MS, Good)];
    for (error, judgment) in cases.into_iter().flat_map(|(error, judgment)| [(error, judgment), (-error, judgment)]) {
        assert_eq!(outcome(&[(0, note, 0)], &[(0, note + error, 1)]), [(note + error, judgment)]);
    }
    for early in [135 * MS + 1, 180 * MS] {
        assert_eq!(outcome(&[(0, note, 0)], &[(0, note - early, 1)]), [(note - early, Miss)]);
    }
    for stray in [-180 * MS - 1, 135 * MS + 1] {
        assert_eq!(outcome(&[(0, note, 0)], &[(0, note + stray, 1)]), [(note + 135 * MS, Miss)]);
    }
}

#[test]
fn one_dropped_note_in_a_fast_run_does_not_spoil_the_rest() {
    let run = [1000, 1100, 1200].map(|time| (0, time * MS, 0));
    assert_eq!(outcome(&run, &run[1..]), [(1100 * MS, Miss), (1100 * MS, Perfect), (1200 * MS, Perfect)]);
    assert_eq!(outcome(&run[..2], &[(0, 1090 * MS, 1)]), [(1090 * MS, Great), (1235 * MS, Miss)]);
}

#[test]
fn a_hold_is_judged_twice() {
    let hold = [(0, 1000 * MS, 1000 * MS)];
    let held_for = |length| outcome(&hold, &[(0, 1000 * MS, length)])[1];
    assert_eq!(held_for(1500 * MS), (2000 * MS, Perfect));
    assert_eq!(held_for(865 * MS), (1865 * MS, Perfect));
    assert_eq!(held_for(865 * MS - 1), (1865 * MS - 1, Miss));
    assert_eq!(outcome(&hold, &[]), [(1135 * MS, Miss); 2]);
    assert_eq!(outcome(&hold, &[(0, 850 * MS, 1150 * MS)]), [(850 * MS, Miss); 2]);
    assert_eq!(outcome(&[(0, 1000 * MS, 50 * MS)], &[(0, 1100 * MS, MS)]), [(1100 * MS, Good), (1100 * MS, Perfect)]);
}

#[test]
fn an_edit_leaves_out_new_notes_in_the_past_and_keeps_those_still_open() {
    let (old, new) = (track(&[(0, 950 * MS, 0)]), track(&[(0, 950 * MS, 0), (1, 990 * MS, 0), (1, 1500 * MS, 0)]));
    let (mut judge, mut court) =
        (Judge::new(3, SongTime::ZERO), Court { track: &old, windows: WINDOWS, verdicts: Vec::new() });
    judge.settle(HeardTime(Micros(1000 * MS)), &mut court);
    judge.follow_edit(&old, &new);
    court.track = &new;
    judge.settle(HeardTime(Micros(2000 * MS)), &mut court);
    assert_eq!(court.verdicts.iter().map(|verdict| verdict.note.time.0.0).collect::<Vec<_>>(), [950 * MS, 1500 * MS]);
}

/// On a 15 ms grid, so that presses often fall exactly on a bound.
fn spans(longest: i64) -> impl Strategy<Value = Vec<Span>> {
    let span = (0..3_usize, 0..300_i64, prop_oneof![Just(0), 0..longest]);
    prop::collection::vec(span.prop_map(|(lane, time, length)| (lane, time * 15 * MS, length * 15 * MS)), 0..60)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn verdicts_come_once_in_time_order_however_time_is_cut(notes in spans(40), presses in spans(40), step in 900..400_000_i64) {
        let track = track(&notes);
        let verdicts = judged(&track, &presses, step);
        prop_assert_eq!(&verdicts, &judged(&track, &presses, 20_000 * MS));
        prop_assert!(verdicts.is_sorted_by_key(|verdict| verdict.time));
        let holds = track.lanes.iter().flatten().filter(|note| note.end.is_some()).count();
        prop_assert_eq!(verdicts.iter().filter(|verdict| !verdict.is_end).count(), track.note_count());
        prop_assert_eq!(verdicts.iter().filter(|verdict| verdict.is_end).count(), holds);
    }
}
