//! Held keys, layouts, focus and the mouse.

use std::collections::BTreeSet;

use beatwright_tests::desk::{Injection, Key, sleep};
use serde_json::Value;

use super::performer::{AGREEMENT, Performance};
use super::{NO_PAUSE_MENU, PROJECT, REPORT, Stage, list, number, undisturbed};

/// Does something during an unbroken part of the song. Gives the report's presses, and where the song was at each of
/// the deeds that `act` names, as a span that allows for error.
fn presses_after<const N: usize>(act: impl Fn(&Stage) -> [Injection; N]) -> (Vec<Value>, [std::ops::Range<f64>; N]) {
    let stage = Stage::new();
    undisturbed(|_| {
        let sink = stage.desk.start_sink();
        let mut ear = stage.ear(&sink);
        let game = stage.play(&[NO_PAUSE_MENU]);
        ear.wait_until(0.6);
        let deeds = act(&stage);
        sleep(0.3);
        let report = stage.close(game);
        let (position, index) = ear.heard_at(deeds[0].sent)?;
        let spans = deeds.map(|deed| {
            let song = |moment: f64| position + moment - deeds[0].sent;
            song(deed.sent) - AGREEMENT..song(deed.taken) + AGREEMENT
        });
        let stretch = ear.stretches()[index].song();
        let is_unbroken = stretch.start + 0.4 < position && spans[N - 1].end < stretch.end;
        (is_unbroken && report["stalls"] == 0).then(|| (list(&report, "presses").to_vec(), spans))
    })
}

#[test]
fn a_held_key_is_one_press() {
    let (presses, [down, up]) = presses_after(|stage| {
        let down = stage.desk.display.press(Key::J);
        // The X server starts to repeat a key after 0.66 s.
        sleep(1.3);
        [down, stage.desk.display.release(Key::J)]
    });
    let [press] = &presses[..] else { panic!("one key was pressed: {presses:?}") };
    assert_eq!(press["action"], "Lane3");
    assert!(down.contains(&number(&press["down"])) && up.contains(&number(&press["up"])), "{press} {down:?} {up:?}");
}

#[test]
fn losing_the_focus_lets_a_key_go_and_keys_meant_for_others_are_ignored() {
    let (presses, [_, lost, again]) = presses_after(|stage| {
        let display = &stage.desk.display;
        let down = display.press(Key::D);
        sleep(0.2);
        let lost = display.focus(None);
        sleep(0.3);
        display.release(Key::D);
        display.tap(Key::F);
        display.focus(display.window());
        sleep(0.2);
        [down, lost, display.tap(Key::D)]
    });
    let [first, second] = &presses[..] else { panic!("two keys were pressed with the focus: {presses:?}") };
    assert_eq!([&first["action"], &second["action"]], ["Lane1", "Lane1"]);
    // A change of focus carries no time of its own, so it may be noticed late.
    assert!((lost.start..lost.end + 0.2).contains(&number(&first["up"])), "{first} {lost:?}");
    assert!(again.contains(&number(&second["down"])), "{second} {again:?}");
}

#[test]
fn clicks_on_a_lane_get_perfects() {
    let stage = Stage::new();
    let sink = stage.desk.start_sink();
    let (notes, mut ear) = (stage.save_chart(2, |_| 2), stage.ear(&sink));
    let game = stage.play(&[]);
    // The third of four lanes lies just right of the middle.
    stage.desk.display.point(game.1, [340, 250]);
    let performance = Performance::give(&notes, &mut ear, |_| stage.desk.display.click());
    performance.assert_perfect(&mut ear, &stage.close(game));
}

#[test]
fn on_other_layouts_the_game_goes_by_a_keys_place_and_the_editor_by_its_letter() {
    // Dvorak has its P elsewhere, AZERTY has W in the place of Z, and Russian has no Latin letters at all.
    for (layout, letter_p) in [("us(dvorak)", Key::R), ("fr", Key::P), ("ru", Key::P)] {
        let desk = Stage::new().desk;
        // The server gives the keyboard that a test types on its own layout as it is first used.
        desk.display.tap(Key::Control);
        desk.display.set_layout(layout);
        let (editor, _) = desk.open(desk.beatwright(&[PROJECT]));
        desk.display.chord(Key::Control, letter_p);
        for _ in 0..20 {
            [Key::D, Key::Z].into_iter().for_each(|key| _ = desk.display.tap(key));
            sleep(0.2);
        }
        desk.display.set_layout("us");
        desk.report_editors_play(editor, PROJECT, REPORT);
        let report = desk.json(REPORT);
        let actions = BTreeSet::from_iter(list(&report, "presses").iter().filter_map(|press| press["action"].as_str()));
        assert_eq!(actions, ["Fire", "Lane1"].into(), "{layout}");
    }
}
