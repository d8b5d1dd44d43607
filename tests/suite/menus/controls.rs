//! Panels, buttons and sliders, by each kind of device.

use beatwright_plugin::{InputKind, Value, vec2};
use beatwright_project::PlayerSetting;
use beatwright_runtime::{Deed, Game, Playback, Replay};
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::Simulation;
use beatwright_time::Micros;

use super::{click, is, lanes, open_panels, place, scene, selected, shows, type_in};

/// The template, with its pause menu open and settled at 1.5 s.
fn paused() -> Simulation {
    let mut game = lanes(&["Beat = 8, Lane = 1"], &[]);
    game.press("P", 0.5, 0.6);
    game.run_until(1.5);
    game
}

#[test]
fn keys_and_a_controller_work_stacked_panels_one_at_a_time() {
    for [down, right, choose, back] in [
        ["ArrowDown", "ArrowRight", "Enter", "Escape"],
        ["S", "ArrowRight", "Space", "Backspace"],
        ["Pad Down", "Pad Right", "Pad A", "Pad B"],
        ["Pad StickDown", "Pad StickRight", "Pad Y", "Pad B"],
    ] {
        let mut game = paused();
        assert_eq!(selected(&game, "Pause Menu"), "Resume Button");
        let now = type_in(&mut game, 1.5, &[down, down, choose, right, right]);
        assert_eq!(open_panels(&game), ["Pause Menu", "Settings"]);
        assert_eq!(game.saves.setting(PlayerSetting::NoteSpeed), 1.5);
        assert!(shows(&mut game, "1.50×"));
        let now = type_in(&mut game, now, &[back]);
        assert_eq!((open_panels(&game), selected(&game, "Pause Menu")), (vec!["Pause Menu"], "Settings Button"));
        type_in(&mut game, now, &[down, right, choose]);
        assert!(open_panels(&game).is_empty() && !game.playback.game.music().is_paused());
        assert_eq!(game.output("Note Lanes", "Playing"), "Hard".into());
        assert_eq!(game.problems(), [""; 0]);
    }
}

#[test]
fn a_held_direction_repeats_until_it_is_let_go() {
    let mut game = paused();
    game.press("ArrowDown", 1.5, 2.05);
    game.run_until(3.0);
    assert_eq!(selected(&game, "Pause Menu"), "Normal Button");
    let now = type_in(&mut game, 3.0, &["W", "Enter", "S"]);
    game.press("ArrowLeft", now, now + 3.0);
    game.run_until(now + 3.1);
    let offset = game.saves.setting(PlayerSetting::AudioOffset);
    assert!((-200.0..-50.0).contains(&offset), "{offset}");
    game.run_until(now + 4.0);
    assert_eq!(game.number("Audio Offset", "Value"), offset);
}

#[test]
fn the_mouse_hovers_clicks_and_backs_out_of_a_click() {
    let mut game = lanes(&["Beat = 8, Lane = 1"], &[]);
    click(&mut game, 0, 0.5, "Pause Button");
    let pointer = |position, kind| Deed::Pointer { id: 0, position, kind };
    let restart = place(&game, "Restart Button");
    game.at(1.5, pointer(restart, InputKind::POINTER_MOVE));
    game.at(1.6, pointer(restart, InputKind::POINTER_DOWN));
    game.at(1.7, pointer(vec2(7.0, 0.0), InputKind::POINTER_UP));
    game.run_until(1.55);
    assert_eq!(selected(&game, "Pause Menu"), "Restart Button");
    let now = click(&mut game, 0, 2.0, "Settings Button");
    assert_eq!(open_panels(&game), ["Pause Menu", "Settings"]);
    let now = click(&mut game, 0, now, "Easy Button");
    assert_eq!(open_panels(&game), ["Pause Menu", "Settings"], "a covered button is deaf");
    let now = click(&mut game, 0, now, "Settings Back");
    click(&mut game, 0, now, "Resume Button");
    assert!(open_panels(&game).is_empty());
    assert_eq!(game.playback.game.music().serial, 1, "nothing restarted the song");
}

#[test]
fn two_fingers_drag_two_sliders_at_once() {
    let mut game = paused();
    click(&mut game, 1, 1.5, "Settings Button");
    for (id, slider, end) in [(1, "Note Speed", 7.0), (2, "Music Volume", -7.0)] {
        let start = place(&game, slider);
        game.at(2.0, Deed::Pointer { id, position: start, kind: InputKind::POINTER_DOWN });
        game.at(2.1, Deed::Pointer { id, position: vec2(end, 0.0), kind: InputKind::POINTER_MOVE });
        game.at(2.2, Deed::Pointer { id, position: vec2(end, 0.0), kind: InputKind::POINTER_UP });
    }
    game.touch(1, vec2(-3.5, place(&game, "Effects Volume").y), 2.3, 2.4);
    game.run_until(2.5);
    let settings = [PlayerSetting::NoteSpeed, PlayerSetting::MusicVolume, PlayerSetting::EffectsVolume];
    assert_eq!(settings.map(|setting| game.saves.setting(setting)), [3.0, 0.0, 1.0]);
    assert_eq!(selected(&game, "Settings"), "Effects Volume", "its label selects a slider and leaves it be");
}

#[test]
fn a_player_who_is_still_drumming_presses_nothing() {
    let mut game = lanes(&["Beat = 8, Lane = 1"], &[]);
    game.at(1.0, Deed::Interrupted);
    game.run_until(1.05);
    for (control, down) in ["Pad A", "Pad B", "ArrowDown", "Pad Y", "D"].into_iter().zip([1.1, 1.4, 1.7, 2.0, 2.4]) {
        game.press(control, down, down + 0.05);
    }
    game.touch(1, place(&game, "Restart Button"), 2.8, 2.85);
    game.run_until(3.5);
    assert_eq!((open_panels(&game), selected(&game, "Pause Menu")), (vec!["Pause Menu"], "Resume Button"));
    let now = type_in(&mut game, 3.5, &["Pad A"]);
    assert!(open_panels(&game).is_empty());
    type_in(&mut game, now, &["Escape", "Enter"]);
    assert!(open_panels(&game).is_empty(), "keys that play no lane work at once");
}

#[test]
fn hidden_and_unavailable_controls_are_skipped_and_loose_ones_take_the_pointer() {
    let mut game = scene(
        r#"[entities]
        Menu.components."basics.panel" = { open_message = "Show, Again", close_message = "Hide" }
        Menu.components."rhythm.calibration" = { start_on_show = false }
        First = { parent = "Menu", position = [0, 2], components."basics.button" = {} }
        Hidden = { parent = "Menu", position = [0, 1], hidden = true, components."basics.button" = {} }
        Faded = { parent = "Menu", components."basics.button" = { action = "Do Action", target = "Menu", target_action = "Apply", closes_panel = true } }
        Last = { parent = "Menu", position = [0, -1], components."basics.button" = { message = "Hide" } }
        Loose = { position = [6, 0], components."basics.button" = { message = "Again", value = "7" } }
        Free = { position = [0, 4], components."basics.slider" = { max = 10, step = 1, text = "" } }
        Total.components."basics.counter" = { message = "Again" }"#,
    );
    let now = click(&mut game, 0, 0.1, "Faded");
    let now = type_in(&mut game, now, &["ArrowDown"]);
    assert_eq!(selected(&game, "Menu"), "Last");
    let now = type_in(&mut game, now, &["Enter"]);
    assert!(!is(&game, "Menu", "Is Open"));
    let now = click(&mut game, 1, now, "Free");
    click(&mut game, 1, now, "Loose");
    assert!(is(&game, "Menu", "Is Open"));
    assert_eq!(["Free", "Total"].map(|entity| game.output(entity, "Value")), [5.0, 7.0].map(Value::from));
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn escape_that_closes_one_panel_does_not_open_another() {
    let pause = r#"Pause = { hidden = true, components."basics.panel" = { toggle_action = "Pause" } }"#;
    let help = r#"Help.components."basics.panel" = {}"#;
    for (first, second) in [(pause, help), (help, pause)] {
        let mut game = scene(&format!("[entities]\n{first}\n{second}"));
        game.run_until(0.5);
        for (press, expected) in [&[][..], &["Pause"], &[]].into_iter().enumerate() {
            type_in(&mut game, 1.0 + press as f64, &["Escape"]);
            assert_eq!(open_panels(&game), expected);
        }
    }
}

#[test]
fn a_panel_that_another_menu_opens_listens_at_once() {
    let mut game = scene(
        r#"[entities]
        Title.components."basics.panel" = {}
        Open = { parent = "Title", components."basics.button" = { action = "Open Panel", panel = "Options" } }
        Options = { hidden = true, components."basics.panel" = {} }
        Amount = { parent = "Options", components."basics.slider" = {} }"#,
    );
    type_in(&mut game, 0.1, &["Pad A", "Pad Right", "Pad Right", "Pad B"]);
    assert_eq!((open_panels(&game), game.number("Amount", "Value")), (vec!["Title"], 0.1));
}

#[test]
fn prompts_follow_the_device() {
    let mut game = lanes(&["Beat = 8, Lane = 1"], &[]);
    let now = type_in(&mut game, 0.1, &["Pad X"]);
    assert!(shows(&mut game, "Pause · Start"));
    game.touch(1, vec2(-7.0, -4.0), now, now + 0.05);
    game.run_until(now + 0.1);
    assert!(shows(&mut game, "Pause · Tap"));
    type_in(&mut game, now + 0.1, &["D"]);
    assert!(shows(&mut game, "Pause · Escape"));
}

#[test]
fn a_button_or_a_slider_that_cannot_work_says_why() {
    let mut game = scene(
        "[entities.Open.components.\"basics.button\"]\naction = \"Open Panel\"\n\
         [entities.Range.components.\"basics.slider\"]\nmin = 1",
    );
    click(&mut game, 0, 0.1, "Range");
    let problems = game.problems().join("\n");
    assert!(problems.contains("Main.scene:2: ") && problems.contains("pick an entity that has a Panel"), "{problems}");
    assert!(problems.contains("Range > Slider > Max: it has to be above Min, which is 1"), "{problems}");
}

#[test]
fn keys_and_clicks_that_fall_within_a_stall_work_menus_and_take_no_note() {
    let mut game = lanes(&["Beat = 2, Lane = 1"], &["Note Lanes.Note Lanes.Count In=0"]);
    game.run_until(0.95);
    game.press("D", 1.0, 1.05);
    game.press("P", 1.3, 1.35);
    game.frame_at(Micros::from_millis(1500));
    game.run_until(2.2);
    assert_eq!((open_panels(&game), game.number("Note Lanes", "Played")), (vec!["Pause Menu"], 0.0));

    game.touch(0, place(&game, "Settings Button"), 2.3, 2.35);
    game.frame_at(Micros::from_millis(2700));
    game.run_until(3.0);
    assert_eq!(open_panels(&game), ["Pause Menu", "Settings"]);

    // This click ends after the stall.
    type_in(&mut game, 3.0, &["Escape"]);
    game.touch(0, place(&game, "Resume Button"), 3.4, 3.7);
    game.frame_at(Micros::from_millis(3600));
    game.run_until(3.8);
    assert_eq!((open_panels(&game), game.playback.stalls()), (vec![], 3));

    let replay = Replay::parse("a.replay", &game.playback.game.replay().to_text()).unwrap();
    let mut again = lanes(&[], &[]);
    again.playback = Playback::new(Game::from_replay(shared_plugins(), replay));
    again.run_until(5.0);
    assert_eq!(again.playback.game.log(), game.playback.game.log());
}

#[test]
fn a_controller_types_on_a_keypad_while_the_menu_under_it_rests() {
    let control = |name: &str, y: i32, component: &str| {
        format!(
            "[entities.{name}]\nparent = 'menu'\nposition = [0, {y}]\n[entities.{name}.components.'basics.{component}']\n"
        )
    };
    let field = control("code", 1, "text_field") + "enter_presses = 'go'\n";
    let button = control("go", 0, "button") + "message = 'Go'\n";
    let mut game = scene(&format!("[entities.menu.components.'basics.panel']\n{field}{button}"));
    game.run_until(0.1);
    assert!(shows(&mut game, "Space to type"));
    let now = type_in(&mut game, 0.1, &["Enter"]);
    assert!(is(&game, "code", "Is Typing") && !shows(&mut game, "Delete") && !shows(&mut game, "Space to type"));
    let now = type_in(&mut game, now, &["Escape", "Pad A"]);
    assert!(shows(&mut game, "Delete"));

    let (up, down, left, right, pick) = ("Pad Up", "Pad Down", "Pad Left", "Pad Right", "Pad A");
    let now = type_in(&mut game, now, &[pick, down, right, pick, up, up, pick, up, pick, pick]);
    assert_eq!((game.output("code", "Text"), selected(&game, "menu")), ("1Wxx".into(), "code"));
    let now = type_in(&mut game, now, &[down, right, right, pick, "Pad B"]);
    assert_eq!((game.output("code", "Text"), open_panels(&game)), ("1Wx".into(), vec!["menu"]));
    assert!(!shows(&mut game, "Delete") && game.times_of("Go").is_empty());

    let now = type_in(&mut game, now, &[pick, up, left, pick, down]);
    assert_eq!((game.times_of("Go").len(), selected(&game, "menu")), (1, "go"));
    type_in(&mut game, now, &["Pad B"]);
    assert!(open_panels(&game).is_empty());
}

#[test]
fn composing_in_a_full_field_leaves_its_letters_and_backspace_still_deletes_one() {
    let mut game = scene("[entities.code.components.'basics.text_field']\nlongest = 3\n");
    let mut now = click(&mut game, 0, 0.1, "code");
    for (typed, text) in [("ab하", "ab하"), ("\u{8}한ㄱ", "ab한"), ("\u{8}그", "ab한"), ("\u{8}", "ab"), ("c", "abc")]
    {
        game.at(now, Deed::Typed(typed.into()));
        now += 0.1;
        game.run_until(now);
        assert_eq!(game.output("code", "Text"), text.into(), "after {typed:?}");
    }
}
