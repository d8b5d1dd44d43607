//! The genre in plain C, built with the system's compiler.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;
use std::sync::LazyLock;

use beatwright_plugin::Value;
use beatwright_runtime::Registry;
use beatwright_session::panels::PanelKind;
use beatwright_tests::outside::{succeed, target_folder};
use beatwright_tests::simulation::{Simulation, chart, files_of};
use beatwright_tests::studio::Studio;

use super::generator::sdk_folder;
use super::{assert_has, plugin_check, registry_with};

const SCENE: &str = "format = 1\n[entities.Claps.components.\"core.beat_clock\"]\n\
                     [entities.Claps.components.\"claps.claps\"]\nchart = \"Song\"\n";

/// With the headers of a folder.
pub fn cc(headers: &Path) -> Command {
    let mut cc = Command::new("cc");
    cc.args(["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", "-I"]).arg(headers);
    cc
}

static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let library = target_folder().join(format!("libclaps{}", std::env::consts::DLL_SUFFIX));
    std::fs::create_dir_all(target_folder()).unwrap();
    let mut cc = cc(&sdk_folder().join("c"));
    succeed(cc.args(["-shared", "-fPIC"]).arg(sdk_folder().join("c/claps.c")).arg("-o").arg(&library));
    library
});

fn registry() -> Rc<Registry> {
    registry_with(beatwright_platform::libraries::load(&LIBRARY))
}

fn playing(rows: &[&str], others: &[(&str, &str)]) -> Simulation {
    let chart = chart(rows);
    let files = [&[("Scenes/Main.scene", SCENE), ("Tables/Song.table", &chart)], others].concat();
    Simulation::with_plugins(registry(), files_of("empty", &files), &[])
}

/// When the music's beat 0 is heard.
fn start_of(game: &mut Simulation) -> f64 {
    game.run_until(0.1);
    game.playback.game.music().anchor.seconds()
}

fn results(game: &Simulation) -> [f64; 3] {
    ["Score", "Combo", "Misses"].map(|name| game.number("Claps", name))
}

#[test]
fn autoplay_hits_each_note_of_the_difficulty_by_the_tempo_map() {
    let rows = [
        "Beat = 4, Lane = 2",
        "Beat = \"1/3\", Lane = 1, Difficulty = \"Easy, normal\"",
        "Beat = 1, Lane = 1, Difficulty = \"Normal Plus, Hard\"",
    ];
    let tempo = "format = 1\ncolumns = [{ name = \"Beat\", type = \"number\" }, { name = \"Tempo\", type = \"number\" }]\n\
                 rows = [{ Beat = 0, Tempo = 60 }, { Beat = 1, Tempo = 180 }]\n";
    let mut game = playing(&rows, &[("Tables/Song.tempo", tempo)]);
    game.playback.game.autoplay = true;
    game.run_until(4.0);
    let marks = game.playback.game.log().marks.iter().map(|mark| (mark.position.0.0, mark.lane, mark.error.unwrap().0));
    assert_eq!(Vec::from_iter(marks), [(333_333, 1, 0), (2_000_000, 2, 0)]);
    assert_eq!((results(&game), game.output("Claps", "Finished")), ([600.0, 2.0, 0.0], Value::Bool(true)));
    assert_eq!((game.texts(), game.problems()), (["Clap", "Stomp", "600"].map(String::from).into(), vec![]));
}

#[test]
fn presses_are_judged_by_their_own_moments_and_a_rewind_takes_them_back() {
    let mut game =
        playing(&["Beat = 1, Lane = 1", "Beat = 2, Lane = 2", "Beat = 3, Lane = 1", "Beat = 4, Lane = 1"], &[]);
    game.playback.game.keep_snapshots();
    let start = start_of(&mut game);
    // Just perfect, just good, the wrong pad, and just too late.
    for (key, time) in [("F", 0.539), ("J", 0.881), ("J", 1.5), ("F", 2.121)] {
        game.press(key, start + time, start + time + 0.03);
    }
    game.run_until(start + 3.0);
    assert_eq!((results(&game), game.times_of("Finished").len()), ([400.0, 0.0, 2.0], 1));
    game.with(|playback, outside| playback.game.seek(((start + 1.2) * 60.0) as usize, outside));
    assert_eq!(results(&game), [400.0, 2.0, 0.0]);
}

#[test]
fn a_note_in_no_lane_is_reported_at_its_row() {
    let mut game = playing(&["Beat = 1, Lane = 1", "Beat = 2, Lane = 3"], &[]);
    game.run_until(0.1);
    assert_eq!(
        game.problems(),
        ["Tables/Song.table:10: row \"Note 2\": its Lane is neither 1, a clap, nor 2, a stomp"]
    );
}

#[test]
fn its_template_gets_the_chart_panel_and_a_note_added_there_is_played() {
    let mut studio = Studio::with_plugins(registry(), files_of("empty", &[]));
    studio.run("Hierarchy.CreateClaps", &[]);
    studio.run("Chart.Open", &[("chart", "Claps")]);
    let lanes = &studio.workspace().shown().timelines().next().unwrap().2.lanes;
    assert_eq!(Vec::from_iter(lanes.iter().flat_map(|lane| lane.actions())), ["Clap", "Stomp"]);
    studio.run("Chart.AddNote", &[("beat", "1"), ("lane", "1")]);
    assert_eq!(studio.lines(PanelKind::Chart, "NoteLines").len(), 7);
    studio.run("Game.Play", &[]);
    studio.wait(4.5);
    assert_eq!(studio.output("Claps", "Misses"), 7.into());
}

#[test]
fn it_passes_plugin_check() {
    let (status, report, _) = plugin_check(&LIBRARY, &["--seconds", "4"], "");
    assert_has(&report, &["ok    Claps, alone", "ok    Template \"Genres/Claps/Create Claps\"", " 0 failed"]);
    assert_eq!(status, Some(0));
}
