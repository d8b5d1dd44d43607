//! From what the sources report to what a drain gives.

use std::collections::HashSet;

use beatwright_project::{MouseButton, PadButton};
use beatwright_time::Micros;
use proptest::prelude::*;

use super::*;

fn at(millis: i64) -> Monotonic {
    Monotonic(Micros::from_millis(millis))
}

fn button(name: &str, device: u32, down: bool) -> Report {
    Report::Button { control: name.parse().unwrap(), device, down }
}

fn key(name: &str, down: bool) -> Report {
    button(name, KEYBOARD_AND_MOUSE, down)
}

fn touch(finger: u64, x: f32, phase: Phase) -> Report {
    Report::Touch { finger, position: [x, 0.0], phase }
}

fn focused() -> Presses {
    let mut presses = Presses::default();
    presses.report(at(0), Report::Focus(true));
    presses
}

/// Takes the reports in and drains at `now`, giving each event as text.
fn frame(presses: &mut Presses, reports: impl IntoIterator<Item = (i64, Report)>, now: i64) -> Vec<String> {
    for (millis, report) in reports {
        presses.report(at(millis), report);
    }
    let mut events = Vec::new();
    presses.drain(at(now), &mut events);
    let describe = |Stamped { time, input }| match input {
        Input::Button { control, .. } => format!("{} {control} {:?}", time.0.millis(), input.action().1),
        Input::Pointer { id, position: [x, _], phase } => format!("{} pointer {id} {phase:?} at {x}", time.0.millis()),
    };
    events.into_iter().map(describe).collect()
}

#[test]
fn a_tap_within_one_frame_is_kept_and_repeats_are_not() {
    let reports = [(1, key("F", false)), (2, key("D", true)), (3, key("D", true)), (5, key("D", false))];
    assert_eq!(frame(&mut focused(), reports, 16), ["2 D Down", "5 D Up"]);
}

#[test]
fn sources_are_merged_by_time_and_a_straggler_keeps_its_stamp() {
    let mut presses = focused();
    let reports = [(9, key("D", true)), (4, button("Pad A", 1, true))];
    assert_eq!(frame(&mut presses, reports, 16), ["4 Pad A Down", "9 D Down"]);
    assert_eq!(frame(&mut presses, [(15, key("F", true))], 32), ["15 F Down"]);
}

#[test]
fn losing_focus_releases_everything_and_nothing_comes_until_it_is_back() {
    let mut presses = focused();
    let held = [(1, key("D", true)), (2, touch(7, 5.0, Phase::Down)), (3, Report::Focus(false))];
    assert_eq!(frame(&mut presses, held, 4), ["1 D Down", "2 pointer 1 Down at 5", "3 D Up", "3 pointer 1 Up at 5"]);
    let away = [(5, key("F", true)), (6, button("Pad A", 1, true)), (7, Report::Cursor([1.0, 1.0]))];
    let back = [(8, Report::Focus(true)), (9, key("D", false)), (10, key("F", false)), (11, key("D", true))];
    assert_eq!(frame(&mut presses, away.into_iter().chain(back), 16), ["11 D Down"]);
}

#[test]
fn unplugging_releases_only_that_controller() {
    let mut presses = focused();
    frame(&mut presses, [(1, button("Pad A", 1, true)), (1, button("Pad B", 2, true)), (1, key("D", true))], 2);
    assert_eq!(frame(&mut presses, [(5, Report::Unplugged { device: 2 })], 16), ["5 Pad B Up"]);
}

#[test]
fn a_click_has_the_raw_events_stamp_and_the_windows_position() {
    let reports = [
        (3, Report::RawClick { down: true }),
        (15, Report::Cursor([10.0, 0.0])),
        (15, Report::Cursor([20.0, 0.0])),
        (15, Report::Click { button: Some(MouseButton::Left), down: true }),
    ];
    let expected = ["3 pointer 0 Move at 20", "3 Mouse Left Down", "3 pointer 0 Down at 20"];
    assert_eq!(frame(&mut focused(), reports, 16), expected);
}

#[test]
fn each_finger_has_its_own_id_even_when_the_system_reuses_one() {
    let reports = [
        (1, touch(0, 1.0, Phase::Down)),
        (2, touch(1, 2.0, Phase::Down)),
        (3, touch(0, 1.0, Phase::Up)),
        (4, touch(0, 3.0, Phase::Down)),
    ];
    let expected = ["1 pointer 1 Down at 1", "2 pointer 2 Down at 2", "3 pointer 1 Up at 1", "4 pointer 3 Down at 3"];
    assert_eq!(frame(&mut focused(), reports, 16), expected);
}

#[test]
fn a_trembling_stick_or_trigger_is_one_press() {
    let pushes = || (0..).zip([0.2, 0.45, 0.55, 0.45, 0.55, 0.4, 0.1]);
    let stick = pushes().flat_map(|(millis, push)| {
        Report::of_axis(1, [PadButton::StickDown, PadButton::StickUp], push).map(move |report| (millis, report))
    });
    assert_eq!(frame(&mut focused(), stick, 16), ["2 Pad StickUp Down", "6 Pad StickUp Up"]);
    let trigger = pushes().filter_map(|(millis, push)| Some((millis, Report::of_push(1, PadButton::LT, push)?)));
    assert_eq!(frame(&mut focused(), trigger, 16), ["2 Pad LT Down", "6 Pad LT Up"]);
}

#[test]
fn a_hat_flicked_across_releases_before_it_presses() {
    let flick = [(0, -1.0), (1, 1.0)].into_iter().flat_map(|(millis, value)| {
        Report::of_axis(1, [PadButton::Left, PadButton::Right], value).map(move |report| (millis, report))
    });
    let events = frame(&mut focused(), flick.chain([(2, Report::Unplugged { device: 1 })]), 16);
    assert_eq!(events, ["0 Pad Left Down", "1 Pad Left Up", "1 Pad Right Down", "2 Pad Right Up"]);
}

#[test]
fn without_drains_the_oldest_taps_are_forgotten_and_a_held_key_is_not() {
    let taps = (1..=10_000).map(|millis| (millis, key("D", millis % 2 == 1)));
    let events = frame(&mut focused(), [(0, key("F", true))].into_iter().chain(taps), 10_000);
    assert!(events.len() <= 1024);
    assert_eq!(events[0], "0 F Down");
    assert!(events[1].ends_with("D Down"));
    assert_eq!(events.last().unwrap(), "10000 D Up");
}

fn any_report() -> impl Strategy<Value = Report> {
    let phase = prop::sample::select(&[Phase::Down, Phase::Move, Phase::Up][..]);
    prop_oneof![
        1 => prop::bool::weighted(0.8).prop_map(Report::Focus),
        1 => (1..3u32).prop_map(|device| Report::Unplugged { device }),
        1 => Just(Report::Cursor([1.0, 2.0])),
        2 => any::<bool>().prop_map(|down| Report::RawClick { down }),
        2 => any::<bool>().prop_map(|down| Report::Click { button: Some(MouseButton::Left), down }),
        2 => any::<bool>().prop_map(|down| key("D", down)),
        2 => (1..3u32, any::<bool>()).prop_map(|(device, down)| button("Pad A", device, down)),
        3 => (0..2u64, phase).prop_map(|(finger, phase)| touch(finger, 0.0, phase)),
    ]
}

proptest! {
    #[test]
    fn whatever_is_reported_and_however_late_events_are_in_order_and_pair_up(
        frames in prop::collection::vec(prop::collection::vec((0..40i64, any_report()), 0..12), 1..20),
    ) {
        let mut presses = focused();
        let (mut reached, mut down) = (Monotonic::EARLIEST, HashSet::new());
        for (index, reports) in (3..).zip(frames.into_iter().chain([vec![(30, Report::Focus(false))]])) {
            let now = index * 16;
            for (delay, report) in reports {
                presses.report(at(now - delay), report);
            }
            let (mut events, mut moved) = (Vec::new(), HashSet::new());
            let complete = presses.drain(at(now), &mut events);
            for Stamped { time, input } in events {
                prop_assert!(reached <= time);
                reached = time;
                let is_possible = match input.action() {
                    (subject, Phase::Down) => down.insert(subject),
                    (subject, Phase::Up) => down.remove(&subject),
                    (subject, Phase::Move) => {
                        moved.insert(subject) && (subject == queue::Subject::Pointer(MOUSE) || down.contains(&subject))
                    }
                };
                prop_assert!(is_possible, "{input:?}");
            }
            prop_assert!(reached <= complete && complete <= at(now));
            reached = complete;
        }
        prop_assert!(down.is_empty());
    }
}
