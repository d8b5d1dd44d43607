//! The tempo lane, and the file that it writes.

use std::process::Command;

use beatwright_session::panels::PanelKind::{Chart, Output};
use beatwright_session::panels::chart::{grid_lines, nearest_line};
use beatwright_tests::simulation::chart;
use beatwright_time::TempoMap;

use super::*;

fn map(studio: &Studio) -> TempoMap {
    studio.workspace().chart().open.as_ref().unwrap().map().clone()
}

fn seconds<const COUNT: usize>(studio: &Studio, beats: [f64; COUNT]) -> [f64; COUNT] {
    beats.map(|beat| map(studio).time_at(beat).seconds())
}

#[test]
fn changes_stops_metres_and_the_first_beat_are_saved_beside_the_song_and_read_back() {
    let files = files(&["Beat = 9, Lane = 1"], "");
    let mut studio = open(files.clone());
    let before = studio.file(CHART);
    for (seconds, dragging) in [("0.1", "true"), ("0.2", "true"), ("0.25", "false")] {
        studio.run("Chart.SetFirstBeat", &[("seconds", seconds), ("dragging", dragging)]);
    }
    studio.run("Chart.Undo", &[]);
    assert!(!studio.files().contains_key(TEMPO));
    studio.run("Chart.Redo", &[]);
    studio.run("Chart.SetTempo", &[("beat", "2"), ("tempo", "60"), ("metre", "3")]);
    studio.run("Chart.MoveTempo", &[("beat", "2"), ("to_beat", "4")]);
    studio.run("Chart.SetTempo", &[("beat", "6"), ("stop", "0,5")]);
    studio.run("Chart.SetTempo", &[("beat", "7"), ("tempo", "200")]);
    studio.run("Chart.RemoveTempo", &[("beat", "7")]);
    assert_eq!((seconds(&studio, [0.0, 4.0, 6.0, 9.0]), map(&studio).bar_at(7.0).bar), ([0.25, 2.25, 4.25, 7.75], 2));
    assert_eq!((studio.shows(Chart, "TempoSource"), studio.file(CHART)), (TEMPO.into(), before));
    let reopened = open(files);
    assert_eq!((map(&reopened), reopened.lines(Output, "Problems")), (map(&studio), Vec::new()));

    for (name, value) in [("tempo", "0"), ("tempo", "fast"), ("stop", "-1"), ("metre", "3/4"), ("metre", "0")] {
        studio.refused("Chart.SetTempo", &[("beat", "5"), (name, value)]);
    }
    studio.refused("Chart.RemoveTempo", &[("beat", "0")]);
    studio.refused("Chart.MoveTempo", &[("beat", "4"), ("to_beat", "0")]);
}

#[test]
fn a_tempo_is_typed_with_a_comma_or_tapped() {
    let mut studio = charting(&[]);
    studio.run("Chart.SetTempo", &[("tempo", "125,89")]);
    assert_eq!(map(&studio).tempo_at(0.0), 125.89);
    assert!(studio.file(TEMPO).contains("Tempo = 125.89"));
    for seconds in ["1", "10", "10.41", "10.8", "11.19", "11.6"] {
        studio.run("Chart.TapTempo", &[("seconds", seconds)]);
    }
    studio.run("Chart.UseTappedTempo", &[("whole", "true")]);
    assert_eq!(map(&studio).tempo_at(0.0), 151.0);
}

#[test]
fn a_hold_over_a_change_lasts_the_same_in_the_editor_and_in_the_game() {
    let mut studio = charting(&["Beat = 2, Lane = 1, Hold = 4"]);
    studio.run("Chart.SetTempo", &[("beat", "4"), ("tempo", "240")]);
    let mark = studio.workspace().chart().open.as_ref().unwrap().strips.own[0].between(0.0..9.0)[0];
    assert_eq!((mark.time, mark.end), (1.0, 2.5));
    studio.run("Game.Play", &[]);
    studio.press("D", 1.0, 5.0);
    for (wait, perfects) in [(2.48, "1"), (0.04, "2")] {
        studio.wait(wait);
        assert_eq!(studio.output("Note Lanes", "Perfects").to_string(), perfects);
    }
}

#[test]
fn triplets_pasted_across_changes_stay_exact_and_the_grid_stays_on_its_beats() {
    let mut studio = charting(&[]);
    for (beat, tempo) in [("3.9", "97"), ("4.5", "133.33"), ("5", "61")] {
        studio.run("Chart.SetTempo", &[("beat", beat), ("tempo", tempo)]);
    }
    set(&mut studio, "Playhead", "3 2/3");
    studio.run("Chart.Paste", &[("text", "0\t1\n1/3\t2\n2/3\t3\n4/3\t4\n5/3\t1")]);
    let before = studio.file(CHART);
    studio.run("Chart.SetTempo", &[("beat", "4.5"), ("tempo", "171")]);
    assert_eq!((notes(&studio), studio.file(CHART)), ("3 2/3:1 4:2 4 1/3:3 5:4 5 1/3:1".into(), before));
    let lines = grid_lines(&map(&studio), studio.workspace().chart().snap, 1.0..3.0, 0.01);
    assert_eq!(nearest_line(&lines, seconds(&studio, [3.9])[0]).unwrap().beat, 4.into());
}

#[test]
fn tempo_edits_build_on_each_other_while_a_game_is_paused_or_replayed() {
    for command in ["Game.Pause", "Game.WatchReplay"] {
        let mut studio = charting(&["Beat = 20, Lane = 1"]);
        studio.run("Game.Play", &[]);
        studio.wait(0.5);
        studio.run(command, &[]);
        studio.run("Chart.SetTempo", &[("beat", "4"), ("tempo", "60")]);
        studio.run("Chart.SetTempo", &[("beat", "6"), ("tempo", "240")]);
        studio.run("Game.Stop", &[]);
        assert_eq!(seconds(&studio, [4.0, 6.0, 10.0]), [2.0, 4.0, 5.0], "{command}");
    }
}

#[test]
fn a_tempo_file_that_is_half_edited_is_not_written_over() {
    let mut studio = charting(&[]);
    studio.run("Chart.SetTempo", &[("tempo", "90")]);
    studio.save_file(TEMPO, &studio.file(TEMPO).replace("90", "-90"));
    assert!(studio.refused("Chart.SetTempo", &[("beat", "4"), ("tempo", "60")]).contains(TEMPO));
}

fn mp3(bursts: &[f64]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("song.wav"), song_with_bursts(bursts)).unwrap();
    let mut lame = Command::new("lame");
    let status =
        lame.args(["--quiet", "-q", "7", "-b", "256", "song.wav", "song.mp3"]).current_dir(folder.path()).status();
    assert!(status.expect("lame is installed, as ./dev test sees to").success());
    std::fs::read(folder.path().join("song.mp3")).unwrap()
}

#[test]
fn two_mp3s_go_through_one_scene_each_at_its_own_tempo() {
    let songs = [("Slow", "90", "0.2", 2.2), ("Fast", "150", "0.05", 1.25)];
    let files = files(&[], "saved_song = 'Song'");
    for (name, .., third_beat) in songs {
        files.write(&format!("Music/{name}.mp3"), &mp3(&[third_beat])).unwrap();
        files.write(&format!("Tables/{name}.table"), chart(&["Beat = 3, Lane = 1"]).as_bytes()).unwrap();
    }
    let mut studio = open(files);
    for (name, tempo, first_beat, _) in songs {
        studio.run("Chart.Open", &[("chart", name)]);
        studio.run("Chart.SetTempo", &[("tempo", tempo)]);
        studio.run("Chart.SetFirstBeat", &[("seconds", first_beat)]);
    }
    for (name, tempo, _, third_beat) in songs {
        assert!(studio.file(&format!("Music/{name}.tempo")).contains(&format!("Tempo = {tempo}")));
        studio.session.workspace_mut().unwrap().saves.set("Song", format!("Music/{name}.mp3").into());
        studio.press("D", third_beat, third_beat + 0.05);
        assert_onsets(&heard(&mut studio, "Game.Play", 2.5), &[third_beat], frames(0.001));
        assert_eq!(["Perfects", "Timing"].map(|name| studio.output("Note Lanes", name).to_string()), ["1", "0"]);
        studio.run("Game.Stop", &[]);
    }
}
