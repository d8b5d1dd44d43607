//! Music boxes.

use super::*;

const LEVELS: &str = "presets_from = 'Shared.music'\npreset = 'Out'\npieces.A.layers.Pad = 'pad.wav'";

/// Presets One to Four, at so many tenths of the volume, and Out at nine.
fn with_boxes(boxes: &str) -> Simulation {
    let presets = [("One", 1), ("Two", 2), ("Three", 3), ("Four", 4), ("Out", 9)];
    let presets = presets.map(|(name, tenths)| {
        format!("presets.{name} = {{ delay = 'now', attack = 'now', layers.Pad = 0.{tenths} }}\n")
    });
    let shared = format!("format = 1\n{}", presets.concat());
    start(LEVELS, &[("pad.wav", level(2.0, 0.5)), ("Shared.music", shared.into_bytes())], boxes)
}

fn music_box(name: &str, settings: &str) -> String {
    entity(name, "adaptive_audio.music_box", settings)
}

/// The tenths that are heard half a second after each whole one.
fn heard(game: &mut Simulation, seconds: u32) -> Vec<u32> {
    game.run_until(seconds.into());
    assert_eq!(game.problems(), [""; 0]);
    (0..seconds).map(|second| (left_at(game, f64::from(second) + 0.5) * 20.0).round() as u32).collect()
}

#[test]
fn a_box_never_goes_back_unless_it_may_or_is_reset() {
    for (goes_back, expected) in [(false, [9, 2, 3, 3, 3, 1]), (true, [9, 2, 3, 1, 2, 1])] {
        let states = format!("states = ['One', 'Two', 'Three']\nmessages = ['', 'Lever']\ngoes_back = {goes_back}");
        let mut game = with_boxes(&music_box("box", &states));
        for (at, action, argument) in
            [(2.0, "Set State", "Three"), (3.0, "Set State", "1"), (4.0, "Next", ""), (5.0, "Reset", "")]
        {
            act(&mut game, at, "box", action, argument);
        }
        game.run_until(1.0);
        game.playback.game.send_unrecorded("Lever", true.into());
        assert_eq!(heard(&mut game, 6), expected);
    }
}

#[test]
fn walking_between_boxes_plays_the_latest_and_each_remembers_its_own() {
    let room = |name: &str, x: i32, states: &str| {
        let settings = format!("states = {states}\nlistener = 'walker'\nsize = [4, 4]");
        format!("\n[entities.{name}]\nposition = [{x}, 0]\n{}", music_box(name, &settings))
    };
    let scene = |x: f64| {
        let walker = format!("\n[entities.walker]\nposition = [{x}, 0]\n");
        format!(
            "between_boxes = 'Out'\n{walker}{}{}",
            room("west", 0, "['One', 'Two']"),
            room("east", 3, "['Three', 'Four']")
        )
    };
    let mut game = with_boxes(&scene(0.0));
    let text = String::from_utf8(game.files.read(SCENE).unwrap()).unwrap();
    act(&mut game, 3.0, "east", "Next", "");
    act(&mut game, 7.0, "west", "Next", "");
    // Into the overlap and back; the east room is solved from afar; out through it; and back to where both are.
    for (second, x) in [(1, 1.5), (2, 0.0), (4, 4.0), (5, 9.0), (6, 1.5), (8, 4.0)] {
        game.run_until(second.into());
        game.save_file(SCENE, &text.replace(&scene(0.0), &scene(x)));
    }
    assert_eq!(heard(&mut game, 9), [1, 3, 1, 1, 4, 9, 4, 2, 4]);
}
