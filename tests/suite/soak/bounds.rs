//! What grows by design stops growing.

use std::sync::Arc;

use beatwright_project::{Files, MemoryFiles};
use beatwright_session::panels::PanelKind::{Game, Output};
use beatwright_tests::simulation::Simulation;
use beatwright_tests::studio::Studio;

const SCENE: &str = "format = 1\n[entities.a.components.\"scripting.script\"]\nfile = \"a.rhai\"\n";

fn scripted(script: &str) -> [(&str, &str); 3] {
    [("beatwright.toml", "format = 1\n"), ("Scenes/Main.scene", SCENE), ("a.rhai", script)]
}

fn undo_all(studio: &mut Studio) -> usize {
    std::iter::from_fn(|| studio.is_enabled("Edit.Undo").then(|| studio.run("Edit.Undo", &[]))).count()
}

#[test]
fn the_history_drops_its_oldest_steps_beyond_its_bytes_and_keeps_the_newest() {
    let mut studio = Studio::open("empty", &[]);
    for fill in 0..5 {
        let files = vec![("Song.wav".into(), vec![fill; 80 << 20])];
        studio.session.workspace_mut().unwrap().write_files("Replace", files).unwrap();
    }
    assert_eq!(undo_all(&mut studio), 3);
    assert_eq!(studio.workspace().project.read("Song.wav").unwrap()[0], 1);
}

#[test]
fn snapshots_are_thinned_and_every_moment_is_still_reached() {
    let mut studio = Studio::open("empty", &scripted("fn step() {}"));
    studio.run("Game.Play", &[]);
    studio.session.workspace_mut().unwrap().playback_mut().unwrap().0.game.keep_snapshots_every(1);
    studio.wait(12.0);
    assert_eq!(studio.workspace().shown().snapshot_count(), 300);
    for seconds in ["11.5", "3.25", "0.5"] {
        studio.run("Game.Seek", &[("seconds", seconds)]);
        assert_eq!(studio.shows(Game, "Time"), seconds);
    }
}

#[test]
fn a_play_that_outgrows_its_record_goes_on_without_one() {
    let script = format!("fn step() {{ for line in 0..100 {{ print(\"{}\"); }} }}", "🎵".repeat(1000));
    let mut studio = Studio::open("empty", &scripted(&script));
    studio.run("Game.Play", &[]);
    studio.wait(7.0);
    let game = studio.workspace().shown();
    assert!(game.steps() > 400 && game.recorded_steps() == 0 && game.log().printed.len() <= 200);
    assert!(studio.shows(Output, "Log").contains("outgrown its record"));
    assert!(studio.refused("Game.Seek", &[("seconds", "1")]).contains("outgrown its record"));
    ["Game.Stop", "Game.Play"].into_iter().for_each(|command| studio.run(command, &[]));
    studio.wait(0.1);
    studio.run("Game.Seek", &[("seconds", "0")]);
}

#[test]
fn a_game_without_a_report_keeps_no_line_that_it_has_shown() {
    let mut game = Simulation::new(Arc::new(MemoryFiles::with(&scripted("fn step() { print(1); }"))), &[]);
    game.playback.forgetful = true;
    let mut shown = 0;
    for tenth in 1..=10 {
        game.run_until(f64::from(tenth) / 10.0);
        shown += game.playback.game.take_printed().len();
    }
    assert!(shown == game.playback.game.steps() && game.playback.game.log().printed.len() < 10, "{shown}");
}

#[test]
fn songs_that_a_song_select_has_left_are_set_aside_and_are_heard_again_when_it_returns() {
    // Each is 48 MB once decoded.
    let song = crate::engine::stage::wav(48_000, std::iter::repeat_n([8000; 2], 6_000_000));
    let songs = Vec::from_iter((0..8).map(|number| format!("Music/{number}.wav")));
    let scene = format!("format = 1\n[entities.a.components.'rhythm.song_select']\nsongs = {songs:?}\n");
    let files = MemoryFiles::with(&[("beatwright.toml", "format = 1\n"), ("Scenes/Main.scene", &scene)]);
    songs.iter().for_each(|path| files.write(path, &song).unwrap());
    let mut game = Simulation::new(Arc::new(files), &[]);
    game.recording = Some(Vec::new());
    let rest_on_the_next = |game: &mut Simulation, turn: u8| {
        let now = f64::from(turn);
        game.press("ArrowDown", now + 1.0, now + 1.05);
        game.run_until(now + 1.95);
        assert!(game.recording.iter().flatten().last().is_some_and(|[left, _]| *left > 0.01), "turn {turn} is silent");
        game.with(|_, outside| Vec::from_iter((0..8).filter(|&song| outside.project.has_set_aside(&songs[song]))))
    };
    let set_aside = Vec::from_iter((0..8).map(|turn| rest_on_the_next(&mut game, turn)));
    assert!(set_aside[6].contains(&0) && !set_aside[7].contains(&0), "{set_aside:?}");
    assert!(set_aside[7].contains(&1) && !set_aside[7].contains(&7), "{set_aside:?}");
}
