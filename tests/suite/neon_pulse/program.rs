//! A new Neon Pulse, in the real program.

use super::SONGS;
use crate::engine::shell::Shell;

fn new_game() -> Shell {
    let shell = Shell::new(&[], "");
    std::fs::remove_dir_all(shell.path("game")).unwrap();
    assert_eq!(shell.run(&["new", "game", "--template", "rhythm"]).status, 0);
    shell
}

#[test]
fn it_passes_check_and_every_scene_plays_music_from_its_start() {
    let shell = new_game();
    let checked = shell.run(&["check", "game"]);
    assert_eq!((checked.status, checked.stdout.as_str()), (0, ""));
    for scene in ["Title", "Songs", "Play"] {
        let mix = shell.render(&["--scene", scene, "--seconds", "1"]);
        assert!(mix.as_flattened().iter().any(|sample| sample.abs() > 0.05), "{scene} is silent");
    }
}

#[test]
fn all_nine_charts_autoplay_to_an_s() {
    let shell = new_game();
    for (song, difficulty) in SONGS.iter().flat_map(|song| ["Easy", "Normal", "Hard"].map(|level| (*song, level))) {
        let song_setting = format!("Note Lanes.Note Lanes.Song=Music/{song}.tune");
        let difficulty_setting = format!("Note Lanes.Note Lanes.Difficulty={difficulty}");
        let options = ["--scene", "Play", "--autoplay", "--until", "Song Complete", "--fps", "10"];
        let report = shell.play(&[&options[..], &["--set", &song_setting, "--set", &difficulty_setting]].concat());
        let lanes = &report["outputs"]["Note Lanes"];
        assert_eq!([&lanes["Title"], &lanes["Playing"], &lanes["Grade"]], [song, difficulty, "S"]);
        assert!(lanes["Accuracy"] == 100.0 && lanes["Played"] == lanes["Notes"] && lanes["Notes"] != 0, "{lanes}");
        assert_eq!(report["warnings"], serde_json::json!([]));
    }
}
