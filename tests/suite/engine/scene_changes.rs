//! Loading, restarting and quitting.

use beatwright_plugin::SCENE_LOADED;
use beatwright_project::Project;
use beatwright_runtime::{Game, Progress, Setup};
use beatwright_tests::jobs::HeldJobs;
use beatwright_tests::simulation::{Simulation, files_of};

use super::director::*;
use super::shell::{Shell, times_of};
use super::stage::{entity, heard, png, table};

#[test]
fn a_scene_starts_afresh_with_the_save_data_of_the_one_before() {
    let counter = entity("count", "basics.counter", "message = \"Go\"");
    let first = director(&["2 send Go", "5 save gold", "10 load second"]) + &counter;
    let second = director(&["0 recall", "3 send Go", "20 load "]) + &counter;
    let game = played_every_way(|| directed(&[("First", &first), ("Second", &second)]), 40);
    assert_eq!((game.playback.game.scene().name(), game.output("director", "Read")), ("Second", "gold".into()));
    assert_eq!((game.times_of("Go").len(), game.number("count", "Value")), (3, 1.0));
    let loads: Vec<_> = game.times_of(SCENE_LOADED).iter().map(|time| (time * 60.0).round()).collect();
    assert_eq!((loads, game.problems()), (vec![11.0, 32.0], vec![]));
    assert_eq!(game.playback.game.log().senders[0], "director");
}

#[test]
fn a_song_stops_with_its_scene_and_the_next_counts_beats_from_its_own_start() {
    let lanes = entity("lanes", "rhythm.note_lanes", "song = \"Music/Song.wav\"");
    let second = entity("clock", "core.beat_clock", "");
    let mut game = directed(&[("A", &(director(&["44 load B"]) + &lanes)), ("B", &second)]);
    game.run_until(1.5);
    assert!(heard(&game, 0.7).is_some() && heard(&game, 0.8).is_none());
    assert_eq!(game.times_of("Beat"), [0.75, 1.25]);
}

#[test]
fn quitting_ends_the_play() {
    let mut game = directed(&[("A", &director(&["6 quit"]))]);
    game.run_until(1.0);
    let playback = &game.playback;
    assert_eq!((playback.progress(), playback.game.has_quit(), playback.game.steps()), (Progress::Ended, true, 7));
}

#[test]
fn a_scene_that_is_missing_or_broken_is_named_and_play_goes_on() {
    let mut game = directed(&[("A", &(director(&["1 load B"]) + "scene = \"Gone\"")), ("B", "[oops")]);
    game.run_until(0.2);
    let problems = game.problems().join("\n");
    assert!(
        problems.contains("A.scene:5: director > Scene: there is no scene \"Gone\"; choose from A, B"),
        "{problems}"
    );
    assert!(problems.contains("A.scene:3: director: Scenes/B.scene cannot be loaded"), "{problems}");
    assert!(game.number("director", "Steps") > 10.0);
}

#[test]
fn an_override_reaches_a_scene_that_is_loaded_later() {
    let files = project(&[("A", &director(&["1 load B"])), ("B", &entity("sign", "basics.text", ""))]);
    let mut game = Simulation::with_plugins(registry(), files, &["sign.Text.Text=Set"]);
    game.run_until(0.2);
    assert_eq!(game.texts(), ["Set"]);
}

#[test]
fn the_old_scene_stays_on_show_until_the_new_one_has_its_images() {
    let first = director(&["1 load B"]) + &entity("sign", "basics.text", "");
    let second = director(&[]) + &entity("logo", "basics.sprite", "image = \"logo.png\"");
    let (mut game, jobs) = (directed(&[("A", &first), ("B", &second)]), HeldJobs::holding());
    beatwright_project::Files::write(&*game.files, "logo.png", &png([9; 4])).unwrap();
    game.project = Project::open(game.files.clone(), jobs.clone()).unwrap();
    let finish_jobs = |game: &mut Simulation| {
        jobs.run();
        game.project.refresh(Vec::new());
    };
    game.run_until(0.0);
    finish_jobs(&mut game);
    game.run_until(0.0);
    game.draw();
    game.run_until(1.0);
    assert_eq!((game.texts(), game.number("director", "Steps")), (vec!["Text".to_owned()], 0.0));
    finish_jobs(&mut game);
    game.run_until(1.5);
    assert_eq!((game.texts(), game.number("director", "Steps")), (vec!["logo.png".to_owned()], 30.0));
}

#[test]
fn a_preview_renders_no_tune_and_a_play_does() {
    let (files, jobs) = (files_of("lanes", &[]), HeldJobs::holding());
    let mut game = Simulation::new(files.clone(), &[]);
    game.project = Project::open(files, jobs).unwrap();
    let preview = game.with(|_, outside| Game::preview(registry(), Setup::default(), outside));
    assert_eq!((preview.problems().count(), game.project.is_loading()), (0, false));
    assert!(!game.with(|playback, outside| playback.load(outside)));
}

#[test]
fn outputs_are_read_by_a_name_and_settings_offer_options() {
    let text = |name, output| {
        entity(name, "basics.text", &format!("text = \"[{{0}}]\"\ntrack = \"director\"\noutput = \"{output}\""))
    };
    let scene = director(&[]) + &text("a", "Grade: first light") + &text("b", "Grade:Other") + &text("c", "Grade");
    let mut game = directed(&[("A", &scene)]);
    game.run_until(0.1);
    assert_eq!(game.texts(), ["[S]", "[]", "[]"]);
    let [doubt, problem] = &game.problems()[..] else { panic!("{:?}", game.problems()) };
    assert!(doubt.ends_with("there is no Grade for \"Other\"; choose from First Light"), "{doubt}");
    assert!(problem.contains("c > Text > Output") && problem.contains("Grade:<name>"), "{problem}");
    assert_eq!(game.playback.game.offers("director", "test.director", "mood"), ["Calm", "Wild"]);
}

/// A project that starts in a title with a looping theme, where Jump does `action`.
fn with_a_title(action: &str) -> Shell {
    let shell = Shell::new(&["Beat = 1, Lane = 1"], "");
    let theme = entity("theme", "basics.background_music", "song = 'Music/Song.wav'");
    let start =
        entity("start", "basics.trigger", &format!("when = 'Input Is Pressed'\ninput_action = 'Jump'\n{action}"));
    shell.write("game/Scenes/Menu.scene", format!("format = 1\n{theme}{start}"));
    let presses = ["Action = 'Jump', Down = 1, Clock = 'game'", "Action = 'Lane1', Down = 0.5"];
    shell.write("presses.table", table(&["Action", "Down", "Clock"], &presses));
    shell
}

#[test]
fn a_run_goes_from_the_title_to_the_song_with_its_overrides_presses_and_replay() {
    let shell = with_a_title("action = 'Load Scene'\nscene = 'Play'");
    let options = ["--presses", "presses.table", "--until", "Song Complete", "--record", "a.replay"];
    let report = shell.play(&[&options[..], &["--set", "Note Lanes.Note Lanes.Hit Message=Yes"]].concat());
    assert_eq!((&report["scene"], &report["outputs"]["Note Lanes"]["Score"]), (&"Play".into(), &300.into()));
    assert_eq!([SCENE_LOADED, "Yes"].map(|name| times_of(&report, name).len()), [1, 1]);
    let again = shell.play(&["--replay", "a.replay"]);
    assert_eq!(
        ["scene", "outputs", "messages"].map(|key| &again[key]),
        ["scene", "outputs", "messages"].map(|key| &report[key])
    );
}

#[test]
fn a_run_ends_when_the_game_quits_or_has_only_a_loop_left() {
    let shell = with_a_title("action = 'Quit'");
    let frames = |options: &[&str]| shell.play(options)["frames"]["count"].as_i64().unwrap();
    assert_eq!((frames(&["--presses", "presses.table", "--seconds", "30"]), frames(&[]) / 60), (61, 7));
    let outcome = shell.run(&["play", "game", "--headless", "--presses", "presses.table", "--until", "Won"]);
    assert!(outcome.status == 1 && outcome.stderr.contains("quit before the message \"Won\""), "{outcome:?}");
}
