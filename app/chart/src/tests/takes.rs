use beatwright_time::{Micros, SongTime};
use proptest::prelude::*;

use super::*;
use crate::{Snap, Take, Tap, parse_taps};

fn take(taps: &str, from: &str, until: f64, replace: bool) -> Take {
    Take {
        taps: parse_taps(taps).unwrap(),
        from: beats(from),
        until: SongTime::from_seconds(until),
        replace,
        kind: None,
    }
}

fn edit_of(take: &Take, text: &str) -> Edit {
    take.edit(&view(text), "Hard", &TempoMap::default(), Snap::default(), Micros::ZERO)
}

#[test]
fn taps_become_snapped_notes() {
    let taps = "1@1.5, 1@2.07, 1@2.11, 2@2.6-2.84, 3@3.1-3.35, 4@4.1-6.1, 4@5.1";
    let notes = take(taps, "4", 9.0, false).notes(&TempoMap::default(), Snap::default(), Micros::from_millis(100));
    assert_eq!(notes, [tap("4", 1), tap("5", 2), hold("6", 3, "0.5"), hold("8", 4, "1.75"), tap("10", 4)]);
}

#[test]
fn lateness_is_the_median_of_the_taps_that_count() {
    let lateness = |taps| take(taps, "4", 9.0, false).median_lateness(&TempoMap::default(), Snap::default());
    assert_eq!(lateness("1@-0.05, 1@2.02, 1@2.53, 2@2.95, 1@3.55"), Some(Micros::from_millis(25)));
    assert_eq!(lateness("1@1"), None);
}

#[test]
fn a_bad_tap_is_named() {
    assert_eq!(parse_taps("1@1, 2@3-2"), Err("tap 2, \"2@3-2\": it is let go before it is pressed".into()));
    for text in ["1", "0@1", "x@1", "1@", "1@1-", "1@nan", "1@4,5"] {
        assert!(parse_taps(text).unwrap_err().starts_with("tap "), "{text}");
    }
}

#[test]
fn a_replace_take_on_hard_leaves_normal_as_it_was() {
    let text = chart(&[
        "{ Beat = 2, Lane = 1, Hold = 4, Difficulty = 'Normal, Hard' },",
        "{ Beat = 4, Lane = 2 },",
        "{ Beat = 7, Lane = 3, Difficulty = 'Normal, Hard' },",
        "{ Beat = 8, Lane = 4, Difficulty = 'Hard' },",
        "{ Beat = 10, Lane = 2, Difficulty = 'Normal, Hard' },",
    ]);
    let take = take("1@2.5, 3@3.5, 2@4-6", "4", 4.5, true);
    let edit = edit_of(&take, &text);
    let after = edited(&text, "Hard", &edit);
    assert_eq!(
        played(&after, "Hard"),
        [hold("2", 1, "2.75"), tap("5", 1), tap("7", 3), hold("8", 2, "1.75"), tap("10", 2)]
    );
    for other in ["Easy", "Normal"] {
        assert_eq!(played(&after, other), played(&text, other));
    }
    let summary = |edit: &Edit| take.summary(3, "Hard", &TempoMap::default(), edit);
    assert_eq!(summary(&edit), "Take 3: 3 notes in Hard from bar 2 to bar 3, in place of 3");
    assert_eq!(summary(&adding(&[tap("0", 1)])), "Take 3: 1 note in Hard in bar 1");
    assert_eq!(summary(&Edit::default()), "Take 3: no notes in Hard");
}

fn any_take() -> impl Strategy<Value = Take> {
    let moment = |millis| SongTime(Micros::from_millis(millis));
    let tap = (1..3_i64, -500..6000_i64, 0..1500_i64).prop_map(move |(lane, down, held)| Tap {
        lane,
        down: moment(down),
        up: Some(moment(down + held)),
    });
    (prop::collection::vec(tap, 0..12), 0..8_i64, 0..6000_i64, any::<bool>()).prop_map(
        move |(taps, from, until, replace)| Take { taps, from: from.into(), until: moment(until), replace, kind: None },
    )
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_take_leaves_a_note_inside_a_hold(takes in prop::collection::vec((any_take(), 0..8_usize), 1..5)) {
        let (mut text, map) = (chart(&[]), TempoMap::default());
        for (take, snap) in takes {
            let snap = Snap::COMMON[snap];
            text = edited(&text, "Hard", &take.edit(&view(&text), "Hard", &map, snap, Micros::ZERO));
            let mut notes = played(&text, "Hard");
            notes.sort_by_key(|note| note.lane);
            prop_assert!(notes.is_sorted_by(|one, next| one.lane < next.lane || one.end() < next.beat), "{}", text);
            for heard in take.notes(&map, snap, Micros::ZERO) {
                prop_assert!(notes.iter().any(|note| note.spot() == heard.spot()));
            }
        }
    }
}
