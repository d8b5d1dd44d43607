//! Whatever is wrong is named, and the rest plays on.

use std::sync::Arc;

use beatwright_plugin::abi::{ABI_VERSION, LoadedPlugin, PluginTable};
use beatwright_plugin::{Behavior, Component, Context, PluginBuilder, TableLanes, Timeline, TimelineCurve};
use beatwright_project::{Files, MemoryFiles, SceneEdit};
use beatwright_runtime::Registry;
use beatwright_tests::simulation::{Simulation, chart, files_of};

use super::stage::*;

const NOTE: &str = "Beat = 2, Lane = 1";

/// Checks that there is one problem, where it is and what it mentions, and gives the points that autoplay scores.
#[track_caller]
fn played_with(files: Arc<MemoryFiles>, place: &str, mentions: &str) -> Vec<i64> {
    let mut game = start(files);
    game.playback.game.autoplay = true;
    game.run_until(3.0);
    game.draw();
    let problems = game.problems();
    assert!(matches!(&problems[..], [only] if only.starts_with(place) && only.contains(mentions)), "{problems:?}");
    points(&game)
}

fn with_file(path: &str, text: &str) -> Arc<MemoryFiles> {
    let files = files(&[NOTE], "");
    files.write(path, text.as_bytes()).unwrap();
    files
}

#[test]
fn without_its_song_a_chart_plays_to_the_metronome() {
    let missing = files(&[NOTE], "");
    missing.remove(SONG).unwrap();
    assert_eq!(played_with(missing, "Scenes/Play.scene:6: ", "Music/Song.wav is not in the project"), [300]);
    assert_eq!(played_with(with_file(SONG, "not a sound"), "Music/Song.wav:1: ", ""), [300]);
}

#[test]
fn a_bad_row_is_named_and_the_others_play() {
    let rows = [
        ("Beat = \"soon\", Lane = 1", "soon"),
        ("Beat = \"=1/0\", Lane = 1", "Beat"),
        ("Beat = 3, Lane = 5", "there is no lane 5"),
        ("Beat = 3, Lane = 0, Difficulty = \"Normal, Hard\"", "there is no lane 0"),
        ("Beat = 3", "no Lane"),
        ("Beat = 3, Lane = 1, Hold = -1", "Hold is -1"),
        ("Beat = 2, Lane = 1, Difficulty = \"Hard\"", "another note on beat 2"),
    ];
    for (row, mentions) in rows {
        let files = files(&[NOTE, row], "difficulty = \"\"");
        assert_eq!(played_with(files, "Tables/Song.table:10: ", mentions), [300], "{row}");
    }
}

#[test]
fn a_chart_that_is_missing_or_from_a_newer_version_is_named() {
    let missing = files(&[], "");
    missing.remove(CHART).unwrap();
    assert_eq!(played_with(missing, "Scenes/Play.scene:5: ", "no table \"Song\""), [0; 0]);
    let newer = chart(&[NOTE]).replace("format = 1", "format = 2");
    assert_eq!(played_with(with_file(CHART, &newer), "Tables/Song.table:1: ", "format 2"), [0; 0]);
}

#[test]
fn a_wrong_setting_is_named_and_takes_its_default() {
    let settings = [
        ("lanes = 11", "from 1 to 10"),
        ("direction = \"Sideways\"", "Down, Up, Left, Right"),
        ("sped = 3", "no setting \"sped\""),
        ("clock = \"Nobody\"", "no entity \"Nobody\""),
        ("actions = \"Lane1, Lane2, Lane3, Lane9\"", "Lane9"),
    ];
    for (setting, mentions) in settings {
        assert_eq!(played_with(files(&[NOTE], setting), "Scenes/Play.scene:7: ", mentions), [300], "{setting}");
    }
}

#[test]
fn a_tempo_map_skips_blank_rows_and_takes_no_time_signature_for_a_fraction() {
    let tempo = |metre| table(&["Beat", "Tempo", "Meter"], &["Tempo = 60", "", &format!("Beat = 0, Meter = {metre}")]);
    assert_eq!(played_with(with_file("Music/Song.tempo", &tempo("\"4/4\"")), "Music/Song.tempo:6: ", "4/4"), [300]);
    let mut game = start(with_file("Music/Song.tempo", &tempo("3")));
    game.run_until(3.5);
    assert_eq!((game.times_of("Bar"), game.problems()), (vec![0.0, 3.0], vec![]));
}

#[test]
fn slips_of_the_keyboard_are_named() {
    let slips = [
        ("Title.scene", "format =\u{a0}1\n", "Title.scene:1: ", "no-break"),
        ("Other.tune", "format = 1\narrangement = [“verse”]\n", "Other.tune:2: ", "curly quotes"),
        ("Title.scene", "format = \"1\"\n", "Title.scene:1: ", "without quotes"),
        ("beatwright.toml", "format = 1\nfirstscene = \"Other\"\n", "beatwright.toml:2: warning: ", "first_scene"),
    ];
    for (path, text, place, mentions) in slips {
        assert_eq!(played_with(with_file(path, text), place, mentions), [300]);
    }
}

#[test]
fn a_rebinding_finds_its_action_in_any_letter_case() {
    let mut game = start(with_file("beatwright.toml", "format = 1\n[actions]\nlane1 = [\"A\"]\n"));
    game.press("A", 1.0, 1.1);
    game.run_until(1.5);
    assert_eq!(points(&game), [300]);
}

#[test]
fn a_missing_plugin_is_named_and_its_data_survives_an_edit() {
    let drum = entity("drum", "taiko.drum", "skin = { side = \"red\" } # ours");
    assert_eq!(played_with(files(&[NOTE], &drum), "Scenes/Play.scene:8: ", "the plugin \"taiko\""), [300]);
    let edited = SceneEdit::apply(&scene(&drum), |edit| edit.set("lanes", None, "layer", &2.into())).unwrap();
    assert!(edited.contains("layer = 2") && edited.contains(&drum));
}

#[test]
fn a_component_that_panics_is_the_only_one_switched_off() {
    let remotes = remote("bad", 0.5, LANES, "Panic", "") + &remote("good", 1.5, LANES, "Start", "");
    assert_eq!(played_with(files(&[NOTE], &remotes), "Scenes/Play.scene:8: bad", "the remote melted"), [300, 300]);
}

#[test]
#[allow(unsafe_code, reason = "only the ABI's edge can make a table of another version")]
fn a_plugin_of_another_version_is_refused_by_name() {
    let table = PluginBuilder::new("future", "Future", "9").export().table();
    // SAFETY: the SDK made the table, and the copy differs from it only in its version.
    let loaded = unsafe { LoadedPlugin::from_table(&PluginTable { version: ABI_VERSION + 1, ..table.read() }) };
    let mut registry = Registry::default();
    registry.add(Some("libfuture.so".into()), loaded);
    let expected = format!("libfuture.so is not loaded: it was built for plugin API {}", ABI_VERSION + 1);
    assert!(registry.problems()[0].text.starts_with(&expected) && registry.plugins().len() == 1);
    // SAFETY: as above, but for the size of the host's table that it needs.
    let needs_more = unsafe { LoadedPlugin::from_table(&PluginTable { host_size: usize::MAX, ..table.read() }) };
    assert!(needs_more.is_err_and(|cause| cause.contains("newer Beatwright")));
}

/// JSON has no number for its curve's height, so the host cannot read what it describes.
#[derive(Component)]
struct Muddler {
    #[output]
    steps: i64,
}

impl Behavior for Muddler {
    fn prepare(&mut self, game: &Context<'_>) {
        let curves = vec![TimelineCurve { name: "Odd".into(), heights: vec![f32::NAN] }];
        let table_lanes = vec![TableLanes { curves, ..TableLanes::default() }];
        game.describe_timeline(&Timeline { table_lanes, ..Timeline::default() });
    }

    fn step(&mut self, _: &Context<'_>) {
        self.steps += 1;
    }
}

#[test]
fn a_timeline_that_cannot_be_read_is_named_and_its_component_plays_on() {
    let mut registry = beatwright_tests::program::plugins();
    registry.add(None, LoadedPlugin::linked(PluginBuilder::new("test", "Test", "1").component::<Muddler>().export()));
    let scene = format!("format = 1\n{}", entity("odd", "test.muddler", ""));
    let mut game = Simulation::with_plugins(registry.into(), files_of("empty", &[("Scenes/Main.scene", &scene)]), &[]);
    game.run_until(0.5);
    let problems = game.problems();
    let is_named = |only: &str| {
        only.starts_with("Scenes/Main.scene:") && only.contains("odd > Muddler: its timeline cannot be read")
    };
    assert!(matches!(&problems[..], [only] if is_named(only)), "{problems:?}");
    assert!(game.number("odd", "Steps") >= 30.0 && game.playback.game.added_lanes().next().is_none());
}
