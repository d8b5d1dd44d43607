//! A fight comes out the same when it is rewound or replayed.

use std::collections::BTreeMap;

use beatwright_plugin::DrawList;
use beatwright_runtime::{Game, Log, Playback, Replay};
use beatwright_tests::program::{shared_plugins, template};
use beatwright_tests::simulation::{Simulation, files_of};
use beatwright_time::Micros;

const SLIDE: &str = "Actions/Slide.actions";

fn state(game: &mut Simulation) -> (DrawList, Log) {
    game.with(|playback, outside| {
        let now = playback.game.times().now;
        (playback.game.draw(now, outside).clone(), playback.game.log().clone())
    })
}

#[test]
fn rewinds_and_replays_of_random_play_with_a_live_edit_are_exact() {
    let mut game = Simulation::new(files_of("action", &[]), &["Player.Transform.Position=12, -2.25"]);
    game.playback.game.keep_snapshots();
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..50 {
        let (key, down) = (random.choice(["A", "D", "D", "Space", "J", "J", "K"]).unwrap(), random.f64() * 8.0);
        game.press(key, down, down + random.f64() * 0.4);
    }
    let mut states = BTreeMap::new();
    for frame in 0..480 {
        if frame == 200 {
            let slide = std::fs::read_to_string(template("action").join(SLIDE)).unwrap();
            game.save_file(SLIDE, &slide.replace("duration = 36", "duration = 50"));
        }
        game.run_until(f64::from(frame) / 60.0);
        states.insert(game.playback.game.steps(), state(&mut game));
    }
    assert!(game.number("Player", "Hits") > 0.0);
    let (last, replay) = (game.playback.game.steps(), game.playback.game.replay().to_text());
    for steps in (0..15).map(|_| *random.choice(states.keys()).unwrap()) {
        game.with(|playback, outside| playback.seek(steps, outside));
        assert!(state(&mut game) == states[&steps], "after {steps} steps");
    }

    let mut again = Simulation::new(files_of("action", &[(SLIDE, "format = 1")]), &[]);
    again.playback = Playback::new(Game::from_replay(shared_plugins(), Replay::parse("a.replay", &replay).unwrap()));
    again.frame = Micros::from_frames(1, 24);
    again.run_until(9.0);
    assert!(state(&mut again) == states[&last]);
}
