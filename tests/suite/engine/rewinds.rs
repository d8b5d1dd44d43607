//! Snapshots, rewinding and replays give the game that was played.

use beatwright_plugin::Value;
use beatwright_project::PlayerSetting;
use beatwright_runtime::{Game, Log, Playback, Progress, Replay};
use beatwright_tests::simulation::{Simulation, chart};

use super::stage::*;

const NOTES: [&str; 4] =
    ["Beat = 1, Lane = 1", "Beat = 2, Lane = 2, Hold = 2", "Beat = 5, Lane = 3", "Beat = 6, Lane = 4"];

/// A play with hits, a miss, a live edit, a pause and a change of offset. `after_frame` is called between its frames.
fn eventful(snapshot_interval: usize, mut after_frame: impl FnMut(&mut Simulation)) -> Simulation {
    let mut game = lanes(&NOTES, &entity("points", "basics.counter", "message = \"Hit\""));
    game.playback.game.keep_snapshots_every(snapshot_interval);
    for (key, down, up) in [("D", 0.56, 0.6), ("F", 1.01, 4.2), ("J", 4.52, 4.6), ("D", 5.58, 5.7)] {
        game.press(key, down, up);
    }
    for frame in 0..520 {
        match frame {
            40 => game.save_file(CHART, &chart(&[&NOTES[..], &["Beat = 7, Lane = 1"]].concat())),
            90 => game.playback.pause(),
            120 => game.playback.resume(),
            300 => game.saves.set_setting(PlayerSetting::AudioOffset, 50.0),
            _ => {}
        }
        game.run_until(f64::from(frame) / 60.0);
        after_frame(&mut game);
    }
    game
}

fn state(game: &Simulation) -> (Vec<Value>, Log) {
    let game = &game.playback.game;
    let outputs = ["lanes", "points"].into_iter().flat_map(|entity| game.outputs(entity));
    (outputs.map(|(.., value)| value.clone()).collect(), game.log().clone())
}

#[test]
fn rebuilding_from_a_snapshot_after_every_step_changes_nothing() {
    let mut pictures = Vec::new();
    let unbroken = eventful(60, |game| pictures.push(game.draw()));
    assert_eq!(points(&unbroken), [200, 300, 300, 300, 0, 300]);
    let mut pictures = pictures.into_iter();
    let rebuilt = eventful(1, |game| {
        game.with(|playback, outside| playback.game.seek(playback.game.steps(), outside));
        assert_eq!(Some(game.draw()), pictures.next());
    });
    assert_eq!(state(&rebuilt), state(&unbroken));
    assert!(rebuilt.recording == unbroken.recording);
}

#[test]
fn seeking_back_and_forth_equals_playing_there() {
    let mut states = std::collections::BTreeMap::new();
    let mut game = eventful(60, |game| {
        states.insert(game.playback.game.steps(), (state(game), game.playback.game.music()));
    });
    let mut random = fastrand::Rng::with_seed(1);
    for steps in (0..60).map(|_| *random.choice(states.keys()).unwrap()) {
        game.with(|playback, outside| playback.seek(steps, outside));
        assert_eq!((state(&game), game.playback.game.music()), states[&steps], "after {steps} steps");
    }
}

#[test]
fn play_goes_on_from_a_rewind_with_the_score_and_the_song_of_that_moment() {
    let mut game = lanes(&NOTES, "");
    game.playback.game.keep_snapshots();
    game.press("D", 0.5, 0.6);
    game.run_until(4.0);
    assert_eq!(points(&game), [300, 0, 0, 0, 0]);
    game.with(|playback, outside| playback.seek(46, outside));
    game.playback.resume();
    game.press("F", 5.75, 6.8);
    game.run_until(7.0);
    assert_eq!((points(&game), shown(&game, ["Score", "Full Combo"])), (vec![300; 3], ["900".into(), "true".into()]));
    assert!(heard(&game, 5.75).is_some_and(|frame| (frame - frames(1.0)).abs() <= 1));
}

#[test]
fn a_replay_comes_out_the_same_whatever_has_become_of_the_files() {
    let played = eventful(60, |_| {});
    let replay = Replay::parse("best.replay", &played.playback.game.replay().to_text()).unwrap();
    let mut again = lanes(&["Beat = 3, Lane = 3"], "perfect_window = 1");
    again.saves.set_setting(PlayerSetting::AudioOffset, -300.0);
    again.playback = Playback::new(Game::from_replay(registry(), replay));
    again.frame = beatwright_time::Micros::from_frames(1, 24);
    again.press("K", 3.0, 3.1);
    again.run_until(10.0);
    assert_eq!((again.playback.progress(), state(&again)), (Progress::Ended, state(&played)));
    assert_eq!(
        (played.saves.get("Best.Song.Normal"), again.saves.get("Best.Song.Normal")),
        (1400.into(), Value::Empty)
    );
}

#[test]
fn a_damaged_replay_is_refused_with_its_line_and_the_cause() {
    let mut game = lanes(&NOTES, "");
    game.run_until(0.05);
    let text = game.playback.game.replay().to_text();
    let first_lines: String = text.split_inclusive('\n').take(3).collect();
    let damaged = [
        ("", "a.replay:1: this is not a Beatwright replay"),
        (&text.replacen("\"format\":1", "\"format\":2", 1), "a.replay:1: this replay is format 2"),
        (&first_lines, "a.replay:3: the replay is not whole: it has 2 of its 4 steps"),
        (&text[..text.len() - 9], "a.replay:5: this step is damaged"),
        (&text.replace("\"parent\":null", "\"parent\":7"), "a.replay:2: this step is damaged"),
    ];
    for (text, expected) in damaged {
        let problem = Replay::parse("a.replay", text).unwrap_err().to_string();
        assert!(problem.starts_with(expected), "{problem}");
    }
}
