//! The project of version 1 means what it did.

use beatwright_plugin::{Color, Value, vec2};
use beatwright_project::{InlineJobs, Project};
use beatwright_runtime::{Game, Playback, Progress, Replay};
use beatwright_session::panels::PanelKind;
use beatwright_tests::outside::succeed;
use beatwright_tests::program::{beatwright, shared_plugins};
use beatwright_tests::simulation::Simulation;
use beatwright_tests::studio::Studio;
use serde_json::json;

use super::*;

fn playing(scene: &str) -> Simulation {
    let (files, manifest) = (files_in("project"), text_of("project/beatwright.toml"));
    files.write("beatwright.toml", manifest.replace("\"Song\"", &format!("{scene:?}")).as_bytes()).unwrap();
    Simulation::new(files, &[])
}

fn shown<const N: usize>(game: &Simulation, entity: &str, outputs: [&str; N]) -> [String; N] {
    outputs.map(|name| game.output(entity, name).to_string())
}

#[test]
fn check_finds_nothing_and_each_type_of_column_has_its_value() {
    let home = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| succeed(beatwright(home.path()).current_dir(fixture("project")).args(arguments));
    assert_eq!(run(&["check", "."]), "");
    let rows: serde_json::Value =
        serde_json::from_str(&run(&["table", "export", "Tables/Kinds.table", "--format", "json"])).unwrap();
    let slime = json!({"_name": "Slime", "Title": "=スライム", "Health": 4, "Pace": 0.25, "Flies": false,
        "Size": "Small", "Threat": 1});
    let bat = json!({"_name": "Bat", "Health": 6, "Pace": 1.5, "Flies": true, "Levels": "Easy, Hard",
        "Color": "#ff8800", "Image": "Images/Ramp.svg", "Prey": "Slime", "Threat": 9});
    assert_eq!(rows, json!([slime, bat]));
}

#[test]
fn the_manifest_and_the_tunes_say_what_they_did() {
    let project = Project::open(files_in("project"), Arc::new(InlineJobs)).unwrap();
    let manifest = project.manifest();
    let texts = [&manifest.title, &manifest.icon, &manifest.first_scene, &manifest.save_name()];
    assert_eq!(texts, ["Keepsake 夜", "Images/Ramp.svg", "Song", "game-0a1b2c3d4e5f"]);
    assert_eq!(manifest.window_size, Some([960, 540]));
    let controls = |names: [&str; 2]| Vec::from(names.map(|name| name.parse().unwrap()));
    let actions = [("Lane1".into(), controls(["A", "Pad X"])), ("Dash".into(), controls(["ShiftLeft", "Mouse Right"]))];
    assert_eq!(manifest.actions, actions);
    assert_eq!([&manifest.export.add[0].0, &manifest.export.leave_out[0].0], ["Images", "Scenes/Fight.scene"]);
    // Four bars at 200 BPM, which go round.
    assert_eq!(project.tune_length("Music/Composed.tune").unwrap().0, 4_800_000);
    assert_eq!(project.tempo("Music/Written.tune", "").unwrap().map.time_at(8.0).seconds(), 2.0);
    assert!(project.tune_length("Sounds/Blip.tune").unwrap().seconds() > 0.1);
}

#[test]
fn the_song_plays_by_its_tempo_map_with_its_script_prefabs_and_events() {
    let mut game = playing("Song");
    game.playback.game.autoplay = true;
    game.run_until(3.0);
    let marks = game.playback.game.log().marks.iter().map(|mark| (mark.position.0.0, mark.lane));
    assert_eq!(Vec::from_iter(marks), [(750_000, 1), (1_000_000, 2), (1_875_000, 4)]);
    assert_eq!(shown(&game, "Note Lanes", ["Score", "Notes", "Grade"]), ["1200", "3", "S"]);
    // A chart is written to a composed tune's notes, so those have to stay too.
    let melody = "79@0.0 83@1.0 81@1.5 79@2.0 76@2.5 79@3.5 78@4.0 76@4.5 74@5.0 ";
    assert_eq!(shown(&game, "Tally", ["Total", "Melody"]), ["28", melody]);
    let list = game.draw();
    let with_text = |text: &str| Vec::from_iter(list.items.iter().filter(|item| list.text_of(item) == text));
    let ([sign], [label]) = (&with_text("Images/Ramp.svg")[..], &with_text("Overridden")[..]) else {
        panic!("one sign is shown, and the other is hidden")
    };
    let places = [sign, label].map(|item| item.transform.origin);
    assert!((places[0] - vec2(-4.5, 2.0)).length() + (places[1] - vec2(-2.5, 2.0)).length() < 1e-4, "{places:?}");
    assert_eq!((list.shader_of(sign), list.extra_of(sign).shader_values[0]), ("Shaders/Dim.frag", 0.5));
    assert_eq!((label.size.y, list.background), (0.75, Some(Color::hex(0x102030))));
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn the_dungeon_has_its_tiles() {
    let mut game = playing("Dungeon");
    game.playback.game.autoplay = true;
    game.run_until(2.0);
    assert_eq!(shown(&game, "Grid", ["Player Tile", "Pickups", "Enemies Left"]), ["2, 0", "1", "1"]);
    assert_eq!((game.times_of("Gem Found").len(), game.times_of("Level Complete").len()), (1, 1));
}

#[test]
fn the_move_has_its_length_its_push_and_its_hitbox() {
    let mut game = playing("Fight");
    game.press("ShiftLeft", 0.105, 0.15);
    let steps = Vec::from_iter((1..=30).map(|step| {
        game.run_until(f64::from(step) / 60.0 + 0.001);
        shown(&game, "Hero", ["Action", "Hitboxes"]).join(" ")
    }));
    let runs = Vec::from_iter(steps.chunk_by(PartialEq::eq).map(|run| (run[0].as_str(), run.len())));
    assert_eq!(runs[1..3], [("Dash 0", 4), ("Dash 1", 8)], "{runs:?}");
    assert!(matches!(game.output("Hero", "Place"), Value::Vec2(place) if place.x > 0.3));
}

#[test]
fn the_music_and_the_sound_event_have_their_levels() {
    let mut game = playing("Cave");
    game.run_until(0.5);
    assert_eq!(
        shown(&game, "Music", ["Path", "State", "Preset", "Level:Lead"]),
        ["Mood, Explore", "Safe", "Calm", "0.75"]
    );
    assert_eq!(shown(&game, "Hum", ["Is Sounding", "Layer:Low"]), ["true", "0.25"]);
}

#[test]
fn the_replay_is_judged_as_it_was_played() {
    let (text, mut game) = (text_of("user/Song.replay"), playing("Song"));
    let replay = Replay::parse("Song.replay", &text).unwrap();
    game.playback = Playback::new(Game::from_replay(shared_plugins(), replay));
    game.run_until(4.0);
    assert_eq!(game.playback.progress(), Progress::Ended);
    let errors = game.playback.game.log().timings.iter().map(|timing| timing.error.0);
    assert_eq!(Vec::from_iter(errors), [39_000, -41_000]);
    // The scene's formula makes the Perfect Window 40 ms.
    assert_eq!(shown(&game, "Note Lanes", ["Perfects", "Greats", "Misses", "Score"]), ["2", "1", "1", "800"]);
    let refusal = Replay::parse("Song.replay", &of_format_2(&text)).unwrap_err().to_string();
    assert!(refusal.starts_with("Song.replay:1: this replay is format 2"), "{refusal}");
}

#[test]
fn opening_and_playing_write_nothing() {
    let mut studio = Studio::with_plugins(shared_plugins(), files_in("project"));
    for scene in ["Song", "Dungeon", "Fight", "Cave"] {
        studio.run("Hierarchy.OpenScene", &[("scene", scene)]);
        studio.run("Game.Play", &[]);
        studio.wait(0.1);
        studio.run("Game.Stop", &[]);
    }
    for (path, _) in EDITS.iter().filter(|(path, _)| *path != "beatwright.toml") {
        studio.run("Assets.Open", &[("path", path)]);
    }
    assert_eq!((studio.writes(), studio.shows(PanelKind::Output, "Problems")), (0, String::new()));
}

#[test]
fn saving_an_edit_changes_one_line_and_undoing_it_none() {
    for (path, commands) in EDITS {
        let mut studio = Studio::with_plugins(shared_plugins(), files_in("project"));
        let before = studio.files();
        commands.iter().for_each(|(command, arguments)| studio.run(command, arguments));
        let (old, new) = (before[path].split('\n'), studio.file(path));
        assert_eq!(old.clone().count(), new.split('\n').count(), "{new}");
        assert_eq!(old.zip(new.split('\n')).filter(|(old, new)| old != new).count(), 1, "{new}");
        studio.run("Edit.Undo", &[]);
        assert_eq!(studio.files(), before);
    }
}
