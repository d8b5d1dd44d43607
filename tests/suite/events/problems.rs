//! What `check` says of a show, and cells as people type them.

use std::sync::Arc;

use beatwright_project::{Files, Project, SlicedJobs};
use beatwright_tests::events::{EVENTS, scene};
use beatwright_tests::program::library;

use super::{chart_with_ids, events, files, id, item_at, player, silent, silent_files, square};
use crate::engine::shell::Shell;
use crate::engine::stage::{self, CHART};

fn shell(notes: &[&str], more: &str, rows: &[&str]) -> Shell {
    let shell = Shell::new(&[], &(id("lanes", "Lanes") + &player() + more));
    shell.write(&format!("game/{CHART}"), chart_with_ids(notes));
    shell.write(&format!("game/{EVENTS}"), events(rows));
    shell
}

#[test]
fn check_names_the_file_the_line_and_the_cause_of_each_fault() {
    let faults = [
        ("1 | Vrese 1 | Fade | 0", "the target \"Vrese 1\" matches nothing; the IDs are Box 1, Lanes 1, Verse 1-3"),
        ("1 | Box, Verse 7-9 | Fade | 0", "\"Verse 7-9\" matches nothing; the IDs of that name lie within Verse 1-3"),
        ("1 | Box | Colr | #fff", "there is no event \"Colr\"; choose from Color, Fade, Move, Rotate, Scale, Freeze"),
        ("1 | Box | Fade | 0 | 1 | Wobble", "there is no ease \"Wobble\"; choose from Linear, Step, In, Out"),
        ("1 | Box | Color | 1.5, 0", "Color takes a Value such as #ff8800"),
        ("1 | | Move | 1, 0", "it has no Target"),
        ("1 | Box | Background | #000", "Background is for the whole game"),
        (" | Box | Freeze", "it has no Beat"),
        ("-1 | Box | Freeze", "Beat goes from 0 to 1000000, so it cannot be -1"),
        ("1 | Box | Freeze | | -2", "Length goes from 0"),
        ("1 | Box | Set | Sprite.Size = 1, 1", "Set cannot change box: there is no component \"Sprite\"; choose from"),
        ("1 | Box | Set | Shape.Glwo = 1", "there is no setting \"Glwo\"; choose from Form, Size"),
        ("1 | Box | Set | Shape.Glow = #fff", "Glow takes one number"),
        ("1 | Box | Set | Shape.Filled = 1", "Filled holds no number, point or colour"),
        ("1 | Box | Set | Shape.Dent = 4", "Dent goes from 0.05 to 1"),
        ("1 | Box | Scroll Speed | 2", "Scroll Speed needs a Target with notes"),
        ("1 | Bxo | Fade | 0", "the target \"Bxo\" matches nothing"),
        ("1 | Verse 1 | Set | Shape.Glow = 1", "Set cannot change a note or a tile of Note Lanes"),
    ];
    let sound = [
        "2 | Box, Verse 1 | Scroll Speed | 2",
        "2 | Lanes | Scroll Speed | 2",
        "2 | Box | Set | Shape.Dent = 0.05",
        "2 | Box | Set | Shape.Glow = reset",
        "2 | Box | Set | Shape.Color = reset",
    ];
    let rows: Vec<_> = faults.iter().map(|(row, _)| *row).chain(sound).collect();
    let notes = [
        "Beat = 4, Lane = 1, ID = 'Verse 1'",
        "Beat = 5, Lane = 1, ID = 'Verse 3'",
        "Beat = 6, Lane = 1, ID = 'Verse 4-5'",
    ];
    let outcome = shell(&notes, &(square("box", "Box") + &square("odd", "7")), &rows).run(&["check", "game"]);
    let said = outcome.stdout + &outcome.stderr;
    for ((_, cause), line) in faults.iter().zip(4..) {
        let found = said.lines().find(|said| said.contains(&format!("{EVENTS}:{line}: ")));
        assert!(found.is_some_and(|found| found.contains(cause)), "line {line} lacks {cause}:\n{said}");
    }
    assert_eq!((outcome.status, said.matches(EVENTS).count()), (1, faults.len()), "{said}");
    assert!(said.contains("Song.table:11: row \"Note 3\": ID: an ID has one number"), "{said}");
    assert!(said.contains("\"7\" has no name"), "{said}");
}

#[test]
fn a_table_as_people_type_it_plays_as_a_tidy_one_does() {
    let tidy =
        ["1 | Star 1-40 | Move | 1.5, 0 | 2 | Sine In Out", "1 | Left * | Color | #ff8800", "1 | | Camera Zoom | 1.5"];
    let typed = [
        "1,0 | star 1 – 40 | MOVE | 1.5,0 | 4/2 | easeInOutSine",
        "1 | left | colour | F80",
        "1 | | camera_zoom | 150%",
    ];
    let untidy = events(&typed).replace('\n', "\r\n").replace("\"MOVE\"", "\" MOVE \"").replace("Target", "target");
    let [none, tidy, typed] = [events(&[]), events(&tidy), format!("\u{feff}{untidy}")].map(|table| {
        let mut game = stage::start(silent_files(&scene(4), &table));
        game.run_until(0.9);
        assert_eq!(game.problems(), [""; 0]);
        game.draw()
    });
    assert!(typed == tidy && tidy != none);
}

#[test]
fn a_faulty_row_is_left_out_and_a_broken_file_leaves_the_last_good_show() {
    let mut game = silent(&square("box", "Box"), &["0 | Box | Move | 1, 0", "1 | Box | Move | far"]);
    assert_eq!((item_at(&mut game, 1.0, "box").unwrap().transform.origin.x, game.number("show", "Events")), (1.0, 1.0));
    game.save_file(EVENTS, "rows = [");
    assert_eq!(item_at(&mut game, 1.5, "box").unwrap().transform.origin.x, 1.0);
}

#[test]
fn only_the_first_hundred_faults_are_listed_and_lists_past_the_limit_are_refused() {
    let mut game = silent("", &["0 | Nobody | Freeze"; 150]);
    game.run_until(0.0);
    assert_eq!((game.problems().len(), game.problems()[100].contains("50 more rows have a fault")), (101, true));

    let notes: Vec<_> = (1..=2500).map(|note| format!("Beat = \"{note}/192\", Lane = 1, ID = 'N {note}'")).collect();
    let rows: Vec<_> =
        (1..=2500).flat_map(|note| [format!("0 | N {note} | Freeze"), "1 | N * | Unfreeze".into()]).collect();
    let [notes, rows] = [&notes, &rows].map(|texts| Vec::from_iter(texts.iter().map(String::as_str)));
    let files = files(&notes, "", &rows);
    files.write("Music/Song.tempo", stage::table(&["Tempo"], &["Tempo = 240"]).as_bytes()).unwrap();
    let mut game = stage::start(files);
    game.run_until(0.0);
    let problems = game.problems().join("\n");
    assert!(problems.contains("is not played: its objects' lists would hold 6252500 events"), "{problems}");
}

#[test]
fn the_plugin_passes_its_check_with_every_kind_of_event() {
    use beatwright_level_events::EventKind;
    use beatwright_plugin::Choice;
    let row = |(kind, beat): (&EventKind, u8)| {
        let target = if kind.takes_target() && *kind != EventKind::Set { "Box, Verse, Lanes" } else { "" };
        let target = if *kind == EventKind::Set { "Box" } else { target };
        format!("{beat}/4 | {target} | {} | {} | 1/2", kind.name(), kind.example())
    };
    let rows: Vec<_> = EventKind::ALL.iter().zip(0..).map(row).collect();
    let rows: Vec<_> = rows.iter().map(String::as_str).collect();
    let shell = shell(&["Beat = 3, Lane = 1, ID = 'Verse 1'"], &square("box", "Box"), &rows);
    assert_eq!(shell.run(&["check", "game"]).status, 0);
    let library = library("level_events");
    let outcome = shell.run(&["plugin", "check", library.to_str().unwrap(), "--project", "game", "--seconds", "3"]);
    assert!(
        outcome.status == 0 && outcome.stdout.contains("Play") && outcome.stdout.contains(" 0 failed"),
        "{outcome:?}"
    );
}

#[test]
fn check_waits_for_no_job_and_reaches_the_events_of_a_song_that_only_a_menu_picks() {
    let files = stage::files(&[], &stage::entity("show", "level_events.level_events", ""));
    files.write("Tables/Encore.table", chart_with_ids(&["Beat = 1, Lane = 1, ID = 'Solo 1'"]).as_bytes()).unwrap();
    files
        .write("Tables/Encore Events.table", events(&["0 | Solo 1 | Freeze", "0 | Solo 2 | Freeze"]).as_bytes())
        .unwrap();
    let mut project = Project::open(files, Arc::new(SlicedJobs::default())).unwrap();
    let problems = beatwright_runtime::check(&mut project, &stage::registry());
    let places: Vec<_> = problems.iter().filter(|problem| problem.is_error()).map(|it| (&*it.file, it.line)).collect();
    assert_eq!((places, project.is_loading()), (vec![("Tables/Encore Events.table", 5)], false));
}

#[test]
fn a_misnamed_column_or_table_is_named() {
    let (rows, shell) = (["1 | Lanes | Fade | 0 | 2"], shell(&[], "", &[]));
    shell.write(&format!("game/{EVENTS}"), events(&rows).replace("Length", "Duration"));
    for name in ["Song Event", "Song Events"] {
        shell.write(&format!("game/Tables/{name}.table"), events(&rows));
    }
    let said = shell.run(&["check", "game"]).stdout;
    assert!(said.contains("has a column Duration and no Length"), "{said}");
    let strays = Vec::from_iter(said.lines().filter(|line| line.contains("nothing plays these events")));
    assert!(strays.len() == 1 && strays[0].starts_with("Tables/Song Event.table"), "{said}");
}
