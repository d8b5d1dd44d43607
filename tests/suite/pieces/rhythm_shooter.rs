//! The `rhythm-shooter` template, from its title to each of its endings.

use beatwright_plugin::Value;
use beatwright_tests::program::{shared_plugins, template};
use beatwright_tests::simulation::{Simulation, files_of};

use super::Twins;

fn is(game: &Simulation, entity: &str, output: &str) -> bool {
    game.output(entity, output) == Value::Bool(true)
}

/// Autoplay, through the title, where these keys are pressed.
fn autoplayed(keys: &[&str]) -> Simulation {
    let mut game = Simulation::new(files_of("rhythm-shooter", &[]), &[]);
    game.playback.game.autoplay = true;
    for (key, tenth) in keys.iter().zip(1..) {
        game.press(key, f64::from(tenth) / 10.0, f64::from(tenth) / 10.0 + 0.05);
    }
    game
}

#[test]
fn misses_cost_every_heart_and_retry_starts_afresh() {
    let mut game = Twins::of(|| files_of("rhythm-shooter", &[]), &[]);
    assert_eq!(beatwright_runtime::check(&mut game.project, &shared_plugins()), []);
    game.wait(0.5);
    assert!(game.peak(0.4) > 0.05 && game.texts().contains(&"CANNON".to_owned()));
    game.tap(&["Pad A"]);
    game.wait(14.0);
    assert_eq!((game.times_of("Ship Hurt").len(), is(&game, "Defeat", "Is Open")), (5, true));
    assert_eq!(game.says("Note Lanes", "Playing"), "Easy");
    game.click(1, -1.8, -2.0);
    game.wait(0.5);
    assert_eq!((game.number("Ship", "Health"), is(&game, "Note Lanes", "Is Playing")), (5.0, true));
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn hits_bring_the_mothership_down_and_the_focus_passes_to_the_ship_and_back() {
    for (keys, difficulty) in [(&["Enter"][..], "Easy"), (&["S", "D", "W", "Enter"], "Normal")] {
        let mut game = autoplayed(keys);
        game.press("Space", 20.0, 27.0);
        for (seconds, flies) in [(23.0, false), (26.0, true), (34.0, false), (50.0, true), (58.0, false)] {
            game.run_until(seconds);
            assert_eq!([is(&game, "Ship", "Has Focus"), is(&game, "Note Lanes", "Has Focus")], [flies, !flies]);
            assert_eq!(game.number("Ship", "Shots Fired") > 0.0, seconds > 24.0);
        }
        game.run_until(66.0);
        assert_eq!(game.output("Note Lanes", "Playing").to_string(), difficulty);
        assert_eq!(game.number("Note Lanes", "Played"), game.number("Note Lanes", "Notes"));
        assert!(is(&game, "Victory", "Is Open") && is(&game, "Note Lanes", "Full Combo"), "{difficulty}");
        assert_eq!(game.problems(), [""; 0]);
    }
}

#[test]
fn a_mothership_that_outlasts_the_song_gets_away() {
    let mut game = autoplayed(&["Enter"]);
    let play = std::fs::read_to_string(template("rhythm-shooter").join("Scenes/Play.scene")).expect("it is there");
    game.save_file(
        "Scenes/Play.scene",
        &play.replace("max = 28000\n", "max = 99000\n").replace("max = 5\n", "max = 50\n"),
    );
    game.run_until(66.0);
    assert_eq!(["Escaped", "Victory"].map(|panel| is(&game, panel, "Is Open")), [true, false]);
}
