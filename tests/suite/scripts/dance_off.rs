//! The Dance-Off template.

use beatwright_tests::simulation::files_of;

use super::*;

const SECONDS_A_BEAT: f64 = 60.0 / 112.0;

fn dance_off() -> Simulation {
    let mut game = Simulation::new(files_of("dance-off", &[]), &[]);
    game.run_until(0.0);
    game
}

fn shown<const COUNT: usize>(game: &Simulation, outputs: [&str; COUNT]) -> [String; COUNT] {
    outputs.map(|name| game.output("Judge", name).to_string())
}

#[test]
fn autoplay_wins_it_to_music_and_the_best_is_kept() {
    let mut game = dance_off();
    (game.playback.game.autoplay, game.recording) = (true, Some(Vec::new()));
    game.run_until(1.0);
    assert!(game.recording.take().unwrap().iter().any(|[left, _]| left.abs() > 0.05));
    game.run_until(49.0);
    assert_eq!(shown(&game, ["Perfects", "Misses", "Score"]), ["39", "0", "11700"]);
    assert!(game.times_of("Won").len() == 1 && game.texts().contains(&"The floor is yours".into()));
    assert_eq!((game.saves.get("Best"), game.problems()), (11_700.into(), Vec::new()));
}

#[test]
fn it_judges_each_press_and_is_lost_by_standing_still() {
    let mut game = dance_off();
    let start = game.playback.game.music().anchor.seconds();
    let presses =
        [("ArrowLeft", 12.0, -0.049), ("ArrowRight", 14.0, 0.119), ("ArrowUp", 20.0, 0.0), ("ArrowDown", 21.0, 0.0)];
    for (key, beat, late) in presses {
        let down = start + beat * SECONDS_A_BEAT + late;
        game.press(key, down, down + 0.05);
    }
    game.run_until(start + 21.5 * SECONDS_A_BEAT);
    assert_eq!(shown(&game, ["Score", "Perfects", "Misses", "Turn"]), ["700", "2", "1", "Your turn"]);
    assert!(game.texts().contains(&"Wrong move".into()));
    game.run_until(49.0);
    assert_eq!(
        (shown(&game, ["Misses", "Result"]), game.times_of("Lost").len()),
        (["36", "Outdanced"].map(String::from), 1)
    );
}
