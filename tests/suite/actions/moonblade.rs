//! The `action` template, played.

use beatwright_plugin::{Field, Value, Vec2};
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::{Simulation, files_of};
use beatwright_time::SongTime;

use crate::pieces::twins::Twins;

fn place(game: &Simulation, name: &str) -> Vec2 {
    Vec2::from_value(&game.output(name, "Place")).unwrap()
}

/// The game with the player somewhere else along the street.
fn from(x: f32) -> Twins {
    let mut game = Twins::of(|| files_of("action", &[]), &[&format!("Player.Transform.Position={x}, -2.25")]);
    game.wait(0.1);
    game
}

/// The actions that an actor goes through in so many seconds.
fn actions(game: &mut Twins, name: &str, seconds: f64) -> String {
    let mut seen = Vec::new();
    for _ in 0..(seconds * 60.0) as usize {
        game.wait(1.0 / 60.0);
        seen.push(game.says(name, "Action"));
    }
    seen.dedup();
    seen.join(", ")
}

fn press_on_beat(game: &mut Twins, key: &str, beat: f64) {
    let due = game.playback.game.music().moment_of(SongTime::from_seconds(beat / 2.0)).seconds();
    game.both(|game| game.press(key, due, due + 0.3));
}

#[test]
fn it_starts_clean_with_music_and_the_slide_runs_its_course() {
    let mut game = from(0.0);
    assert_eq!(beatwright_runtime::check(&mut game.project, &shared_plugins()), []);
    press_on_beat(&mut game, "K", 0.5);
    assert_eq!(actions(&mut game, "Player", 1.2), "Idle, Slide, Slide Recovery, Idle");
    assert!(game.peak(0.4) > 0.05 && game.texts().contains(&"Images/Hero.svg".to_owned()));
    assert!((4.0..6.0).contains(&place(&game, "Player").x) && game.problems().is_empty());
}

#[test]
fn a_slide_into_an_enemy_bounces_off_it() {
    let mut game = from(12.0);
    press_on_beat(&mut game, "K", 0.3);
    assert_eq!(actions(&mut game, "Player", 0.45), "Idle, Slide, Slide Hit");
    assert_eq!((game.number("Street Slider", "Health"), game.says("Street Slider", "Action")), (2.0, "Hurt".into()));
}

#[test]
fn an_air_slash_that_lands_goes_on_as_a_ground_slash() {
    let mut game = from(0.0);
    press_on_beat(&mut game, "Space", 0.4);
    press_on_beat(&mut game, "J", 1.35);
    assert_eq!(actions(&mut game, "Player", 0.72), "Idle, Jump, Fall, Air Slash");
    while game.says("Player", "Action") == "Air Slash" {
        game.wait(1.0 / 60.0);
    }
    assert_eq!(game.says("Player", "Action"), "Slash");
    assert!(game.number("Player", "Frame") > 2.0);
}

#[test]
fn only_a_strike_on_the_beat_earns_the_bonus() {
    for (beat, action, health, score) in [(1.1, "Beat Slash", 1.0, 250.0), (1.2, "Slash", 2.0, 0.0)] {
        let mut game = from(13.6);
        press_on_beat(&mut game, "J", beat);
        assert_eq!(actions(&mut game, "Player", 0.8), format!("Idle, {action}"));
        assert_eq!([game.number("Street Slider", "Health"), game.number("Score", "Value")], [health, score]);
    }
}

#[test]
fn one_enemy_throws_and_the_other_reuses_the_slide() {
    let mut game = from(23.0);
    assert_eq!(actions(&mut game, "Street Thrower", 1.8), "Idle, Throw, Idle");
    assert_eq!(game.number("Player", "Health"), 4.0);
    let mut game = from(11.0);
    assert!(actions(&mut game, "Street Slider", 3.0).contains("Wind Up, Slide, Slide Hit"));
    assert_eq!(game.number("Player", "Health"), 4.0);
}

#[test]
fn a_player_who_runs_jumps_and_slashes_reaches_the_gate() {
    let mut game = Simulation::new(files_of("action", &[]), &[]);
    game.press("D", 0.1, 60.0);
    let mut clock = 0.0;
    while game.times_of("Gate Reached").is_empty() {
        assert!(clock < 60.0 && game.times_of("Player Down").is_empty(), "at {:?}", place(&game, "Player"));
        game.run_until(clock);
        let here = place(&game, "Player").x;
        let is_at_an_obstacle = [16.0..18.0, 29.0..38.0].iter().any(|stretch| stretch.contains(&here));
        let has_foe_ahead = ["Street Slider", "Street Thrower", "Courtyard Slider", "Gate Slider", "Gate Thrower"]
            .iter()
            .filter(|foe| game.playback.game.output(foe, "Is Alive") == Some(&Value::Bool(true)))
            .any(|foe| (0.0..2.2).contains(&(place(&game, foe).x - here)));
        if has_foe_ahead {
            game.press("J", clock, clock + 0.01);
        } else if is_at_an_obstacle && game.output("Player", "Is Grounded") == true.into() {
            game.press("Space", clock, clock + 0.35);
        }
        clock += 0.05;
    }
    game.run_until(clock + 0.1);
    assert!(game.output("Victory", "Is Open") == true.into() && game.times_of("Points").len() >= 3);
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn a_key_that_went_down_during_a_stall_or_behind_the_pause_menu_steers_once_the_game_goes_on() {
    let mut game = Simulation::new(files_of("action", &[]), &[]);
    game.press("ArrowRight", 0.4, 1.3);
    game.run_until(0.2);
    game.frame_at(beatwright_time::Micros::from_millis(1000));
    game.run_until(1.2);
    assert_eq!((game.playback.stalls(), game.output("Player", "Action")), (1, "Run".into()));

    game.press("Escape", 1.6, 1.65);
    game.press("ArrowLeft", 2.0, 3.0);
    game.press("Escape", 2.2, 2.25);
    game.run_until(2.1);
    assert_eq!(game.output("Player", "Facing"), "Right".into());
    game.run_until(2.9);
    assert_eq!([game.output("Player", "Action"), game.output("Player", "Facing")], ["Run".into(), "Left".into()]);
    game.run_until(3.4);
    assert_eq!(game.output("Player", "Action"), "Idle".into());
}
