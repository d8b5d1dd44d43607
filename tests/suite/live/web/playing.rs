//! Playing by ear, through everything that a browser does to a page.

use beatwright_tests::browser::{Browser, SIZE};
use beatwright_tests::desk::sleep;
use serde_json::json;

use super::super::{list, number, output};
use super::performer::{BEAT_FRAMES, listening_at, next_pulse, perform, pulses, pulses_game};

/// A controller whose buttons the test sets.
const PAD: &str = "const pad = { index: 0, timestamp: 0, axes: [0, 0], buttons: Array(17).fill({ value: 0 }) };
    navigator.getGamepads = () => [pad];
    window.push = (button, value) => { pad.buttons[button] = { value }; pad.timestamp = performance.now(); };";

/// The pixel at a place in the world.
fn pixel(x: f64, y: f64) -> [f64; 2] {
    let [width, height] = SIZE.map(f64::from);
    [width * (0.5 + x / 16.0), height * (0.5 - y / 9.0)]
}

fn hold_up_the_page(browser: &mut Browser, millis: u32) {
    browser.evaluate(&format!("for (const end = performance.now() + {millis}; performance.now() < end; );"));
}

fn was_interrupted(browser: &mut Browser) -> bool {
    list(&browser.report(), "messages").iter().any(|message| message["name"] == "Interrupted")
}

#[test]
fn the_sound_joins_a_silent_start_and_keys_on_its_beat_get_perfects_also_after_a_stall() {
    let (_workshop, preview) = pulses_game(&[1], "");
    let browser = &mut listening_at(&preview, "");
    browser.wait_for("beatwright.report().outputs['Note Lanes']['Song Time'] > 3");
    assert!(pulses(browser).is_empty() && browser.evaluate("document.getElementById('hint').hidden") == false);
    browser.tap("KeyQ");
    assert!(next_pulse(browser).beat >= 6, "the song started over: {:?}", pulses(browser));
    perform(browser, 1, |browser| browser.tap("KeyD"));

    // The pulse that falls into the stall is played in time, and the song then goes back to where the game stood.
    let (last, before) = (next_pulse(browser), browser.report());
    hold_up_the_page(browser, 700);
    let during = browser.wait_for(&format!("pulses.find((pulse) => pulse.frame > {})", last.frame));
    assert_eq!(during["frame"], last.frame + BEAT_FRAMES);
    browser.wait_for(&format!("beatwright.report().stalls > {}", before["stalls"]));
    let played = output(&browser.report(), "Song Time") - output(&before, "Song Time");
    assert!(played < 0.7, "the game went on for {played} s, and would have missed what it could not show");
    perform(browser, 1, |browser| browser.tap("KeyD"));
    assert!(!was_interrupted(browser));
    assert_eq!(browser.console(), [""; 0]);
}

#[test]
fn two_fingers_play_a_chord_and_a_hidden_tab_holds_the_song_still() {
    let (_workshop, preview) = pulses_game(&[1, 4], "");
    let browser = &mut listening_at(&preview, "");
    let chord = |browser: &mut Browser| browser.touch(&[pixel(-1.65, -3.0), pixel(1.65, -3.0)]);
    browser.touch(&[pixel(7.0, 0.0)]);
    perform(browser, 2, chord);
    browser.behind_another_tab(|browser| {
        sleep(0.3);
        let (heard, before) = (pulses(browser).len(), browser.report());
        sleep(1.5);
        assert_eq!((pulses(browser).len(), &browser.report()["outputs"]), (heard, &before["outputs"]));
    });
    perform(browser, 2, chord);
    assert!(was_interrupted(browser));
    assert!(pulses(browser).windows(2).all(|pair| pair[1].beat <= pair[0].beat + 2), "{:?}", pulses(browser));
}

#[test]
fn a_controller_and_the_mouse_play_and_bests_and_settings_survive_a_reload() {
    let slider = |name: &str, range: &str, y: u32| {
        format!(
            "[entities.{name}]\nposition = [5, {y}]\n\
             components.'basics.slider' = {{ setting = '{name}', {range}, size = [4, 1] }}\n"
        )
    };
    let sliders = slider("NoteSpeed", "min = 2, max = 3", 3) + &slider("AudioOffset", "min = 20, max = 40", 1);
    let (workshop, _) = pulses_game(&[1], &sliders);
    workshop.write("game/Tables/Pulses.table", beatwright_tests::simulation::chart(&["Beat = 2, Lane = 1"]));
    let scene = workshop.read("game/Scenes/Trial.scene");
    workshop.write("game/Scenes/Trial.scene", scene.replace("song = 'Music/Pulses.wav'", "chart = 'Pulses'"));
    let preview = workshop.publish();
    let browser = &mut listening_at(&preview, PAD);
    let kept = |browser: &mut Browser| {
        let outputs = &browser.report()["outputs"];
        [&outputs["Note Lanes"]["Best"], &outputs["NoteSpeed"]["Value"], &outputs["AudioOffset"]["Value"]].map(number)
    };
    let at_first = kept(browser);

    browser
        .play(&json!({ "set": ["Note Lanes.Note Lanes.Good Window=2000", "Note Lanes.Note Lanes.Miss Window=2000"] }));
    // A stall swallows a press, so each is made until it has worked.
    browser.wait_for("(push(2, 1 - pad.buttons[2].value), beatwright.report().outputs['Note Lanes'].Best > 0)");
    for (index, y) in [(1, 3.0), (2, 1.0)] {
        super::super::undisturbed(|_| {
            browser.click(pixel(6.0, y));
            sleep(0.4);
            (kept(browser)[index] != at_first[index]).then_some(())
        });
    }
    let before = kept(browser);
    browser.reload();
    assert_eq!((at_first[0], kept(browser)), (0.0, before));
}
