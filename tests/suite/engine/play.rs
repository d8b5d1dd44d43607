//! `play` and its options.

use beatwright_tests::simulation::chart;
use serde_json::json;

use super::shell::{Shell, times_of};
use super::stage::*;

const NOTES: [&str; 2] = ["Beat = 0, Lane = 1", "Beat = 4, Lane = 2, Hold = 1"];
const PRESS: [&str; 4] = ["Action", "Down", "Up", "Clock"];

#[test]
fn autoplay_clears_the_lanes_template() {
    let shell = Shell::new(&[], "");
    std::fs::remove_dir_all(shell.path("game")).unwrap();
    shell.run(&["new", "game", "--template", "lanes"]);
    let report =
        shell.play(&["--autoplay", "--until", "Song Complete", "--set", "Note Lanes.Note Lanes.Difficulty=Hard"]);
    let lanes = &report["outputs"][LANES];
    assert_eq!(
        json!([report["scene"], lanes["Accuracy"], lanes["Grade"], lanes["Playing"], report["warnings"]]),
        json!(["Play", 100.0, "S", "Hard", []])
    );
    assert!(lanes["Played"] == lanes["Notes"] && lanes["Notes"].as_i64() > Some(100), "{lanes}");
}

#[test]
fn the_report_has_outputs_messages_presses_warnings_and_frames() {
    let shell = Shell::new(&NOTES, "sped = 1");
    let presses = [
        "Action = \"Lane2\", Down = 2.004113, Up = 2.6",
        "",
        "Action = \"Lane4\", Down = 1, Up = 1.25, Clock = \"game\"",
    ];
    shell.write("presses.table", table(&PRESS, &presses));
    let report = shell.play(&["--presses", "presses.table", "--seconds", "3", "--fps", "24"]);
    let lanes = &report["outputs"][LANES];
    assert_eq!(
        json!([lanes["Score"], lanes["Timing"], lanes["Full Combo"], lanes["Beat"]]),
        json!([600, 4.113, false, 6])
    );
    let hit = json!({ "time": 2.004113, "name": "Hit", "from": LANES, "data": 300 });
    assert!(report["messages"].as_array().unwrap().contains(&hit));
    assert_eq!(
        report["presses"],
        json!([{ "action": "Lane4", "down": 1.0, "up": 1.25 }, { "action": "Lane2", "down": 2.004113, "up": 2.6 }])
    );
    assert!(matches!(&report["warnings"].as_array().unwrap()[..], [only] if only.as_str().unwrap().contains("sped")));
    let frames = ["p50_ms", "p99_ms", "max_ms"].map(|key| report["frames"][key].as_f64().unwrap());
    assert!(report["frames"]["count"] == 73 && frames.is_sorted());
}

#[test]
fn scripted_presses_are_judged_alike_at_any_frame_rate_and_offset() {
    let shell = Shell::new(&NOTES, "");
    for (fps, offset) in [("24", 0.0), ("60", -1.0), ("240", 1.0), ("1", 0.15)] {
        let press = |lane, down: f64, up: f64| {
            format!("Action = \"Lane{lane}\", Down = {:.6}, Up = {:.6}", down + offset, up + offset)
        };
        shell.write("presses.table", table(&PRESS, &[&press(1, -0.045, 0.0), &press(2, 2.090_001, 2.365)]));
        let setting = format!("AudioOffset={}", offset * 1000.0);
        let report = shell.play(&["--presses", "presses.table", "--fps", fps, "--setting", &setting]);
        let lanes = &report["outputs"][LANES];
        assert_eq!(json!([lanes["Perfects"], lanes["Goods"], lanes["Misses"]]), json!([2, 1, 0]), "{fps}, {offset}");
        assert_eq!(report["presses"][0]["down"], ((offset - 0.045) * 1e6).round() / 1e6);
    }
}

#[test]
fn a_bad_table_of_presses_is_refused_with_its_line() {
    let shell = Shell::new(&NOTES, "");
    for (row, mentions) in
        [("Action = \"Lane9\", Down = 1", "Lane9"), ("Action = \"Lane1\", Down = 2, Up = 1", "before")]
    {
        shell.write("presses.table", table(&PRESS, &[row]));
        let outcome = shell.run(&["play", "game", "--headless", "--presses", "presses.table"]);
        let is_named = outcome.stderr.starts_with("presses.table:4: ") && outcome.stderr.contains(mentions);
        assert!(outcome.status == 1 && is_named, "{outcome:?}");
    }
}

#[test]
fn the_screenshot_is_the_last_frame_of_the_scene_asked_for() {
    let shell = Shell::new(&[], "");
    shell.write("game/logo.png", png([200, 30, 90, 255]));
    let logo = entity("logo", "basics.sprite", "image = \"logo.png\"\nsize = [8, 8]");
    shell.write("game/Scenes/Title.scene", format!("format = 1\n{logo}"));
    for (options, size) in [(&[][..], (1280, 720)), (&["--size", "320x200"], (320, 200))] {
        let report = shell.play(&[&["--scene", "Title", "--seconds", "0", "--screenshot", "a.png"], options].concat());
        let image = image::open(shell.path("a.png")).unwrap().into_rgba8();
        assert_eq!((report["scene"].as_str(), image.dimensions()), (Some("Title"), size));
        let is_logo = |across: u32| image.get_pixel(size.0 * across / 100, size.1 / 2).0 == [200, 30, 90, 255];
        assert_eq!([23, 27, 73, 77].map(is_logo), [false, true, true, false]);
    }
}

#[test]
fn rendered_audio_is_the_song_from_its_first_sample_at_the_volumes_asked_for() {
    let shell = Shell::new(&NOTES, "");
    let mix = shell.render(&["--seconds", "1", "--fps", "24"]);
    assert_eq!(mix.len() as i64, frames(1.0));
    assert!((0..frames(1.0)).all(|frame| frame_heard(&mix, frame as f64 / 48_000.0) == Some(frame)));
    let volumes = ["--set", "Note Lanes.Note Lanes.Volume=0.5", "--setting", "MusicVolume=0.5", "--seconds", "1"];
    assert_eq!(shell.render(&volumes)[4000][0], mix[4000][0] / 4.0);
}

/// The frames at which sound follows at least 100 frames of silence.
fn onsets(mix: &[[f32; 2]]) -> Vec<i64> {
    let sounding: Vec<_> = (0..).zip(mix).filter(|(_, frame)| frame[0].abs() > 0.05).map(|(index, _)| index).collect();
    sounding.chunk_by(|before, after| after - before < 100).map(|burst| burst[0]).collect()
}

#[test]
fn without_a_song_the_metronome_clicks_on_each_beats_own_sample() {
    let shell = Shell::new(&NOTES, "chart = \"Song\"");
    let options = ["--set", "Note Lanes.Note Lanes.Song=", "--set", "Note Lanes.Beat Clock.Tempo=130", "--fps", "7"];
    assert_eq!(
        onsets(&shell.render(&options)),
        Vec::from_iter((0..=9).map(|beat| frames(f64::from(beat) * 60.0 / 130.0)))
    );
    assert_eq!(onsets(&shell.render(&[&options[..], &["--setting", "EffectsVolume=0"]].concat())), [0; 0]);
}

#[test]
fn a_recording_is_timed_by_the_charts_map_or_the_songs_or_else_the_clock() {
    let shell = Shell::new(&[], "");
    shell.write("game/Tables/Song.table", chart(&["Beat = 2, Lane = 1"]));
    let burst = |frame| [if (63_945..64_000).contains(&frame) { 3000 } else { 0 }; 2];
    shell.write("game/Music/Song.wav", wav(44_100, (0..88_200).map(burst)));
    let options =
        ["--set", "Note Lanes.Beat Clock.Tempo=100", "--set", "Note Lanes.Beat Clock.Offset=0.25", "--autoplay"];
    assert_eq!(times_of(&shell.play(&options), "Hit"), [1.45]);
    assert_eq!(onsets(&shell.render(&options)), [frames(1.45)]);
    let maps = [("Music", "Tempo = 240, Offset = 0.1", 0.6), ("Tables", "Tempo = 120, Stop = 0.2", 1.2)];
    for (folder, row, hit) in maps {
        shell.write(&format!("game/{folder}/Song.tempo"), table(&["Tempo", "Offset", "Stop"], &[row]));
        let report = shell.play(&options);
        assert_eq!(times_of(&report, "Hit"), [hit]);
        assert_eq!(report["outputs"][LANES]["Tempo Source"], format!("{folder}/Song.tempo"));
    }
}

#[test]
fn a_best_lasts_from_run_to_run_but_only_in_a_save_folder() {
    let shell = Shell::new(&NOTES, "");
    let best = |options: &[&str]| {
        let report = shell.play(&[&["--until", "Song Complete"], options].concat());
        json!([report["outputs"][LANES]["Best"], report["outputs"][LANES]["New Best"]])
    };
    assert_eq!(best(&["--autoplay"]), json!([900, true]));
    assert_eq!(best(&[]), json!([0, false]));
    assert!(!shell.path("home/data").exists());
    assert_eq!(best(&["--autoplay", "--save-dir", "saves", "--setting", "NoteSpeed=2"]), json!([900, true]));
    assert_eq!(best(&["--autoplay", "--save-dir", "saves"]), json!([900, false]));
    assert_eq!(best(&["--save-dir", "saves"]), json!([900, false]));
    assert!(!std::fs::read_to_string(shell.path("saves/save.toml")).unwrap().contains("NoteSpeed"));
}

#[test]
fn a_recorded_run_plays_back_with_the_same_report() {
    let shell = Shell::new(&NOTES, "");
    shell.write("presses.table", table(&PRESS, &["Action = \"Lane2\", Down = 2.15, Up = 2.3"]));
    let options = ["--presses", "presses.table", "--setting", "AudioOffset=80", "--record", "run.replay"];
    let played = shell.play(&options);
    shell.write("game/Tables/Song.table", chart(&[]));
    let again = shell.play(&["--replay", "run.replay", "--fps", "144"]);
    assert_eq!(played["outputs"][LANES]["Score"], 200);
    assert!(["outputs", "messages", "presses"].iter().all(|part| played[part] == again[part]));
}
