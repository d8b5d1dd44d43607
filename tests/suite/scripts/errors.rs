//! Mistakes are named with their file and line, and no script can hang the game or reach outside it.

use super::*;
use crate::engine::shell::Shell;

#[track_caller]
pub(super) fn assert_stops(script: &str, line: usize, cause: &str) {
    let mut game = played(script, "", 0.1);
    game.draw();
    let problems = game.problems();
    let is_right =
        matches!(&problems[..], [only] if only.starts_with(&format!("{SCRIPT}:{line}: ")) && only.contains(cause));
    assert!(is_right, "{script}: {problems:?}");
}

#[test]
fn mistakes_are_found_without_running_the_function_that_has_them() {
    let cases = [
        ("let x = ;", "unexpected ';'"),
        ("prnit(1);", "no function \"prnit\""),
        ("me().move_to(1, 2, 3);", "move_to is given 3 values here, and takes 1 or 2"),
        ("print(speed);", "no variable \"speed\""),
        ("print(“hi”);", "curly quotes"),
        ("let\u{a0}x = 1;", "no-break"),
        ("print(2.0 ** 0.5);", "pow(base, exponent)"),
        ("import \"../other\";", "cannot load"),
        ("eval(\"1\");", "cannot load"),
        ("open_file(\"a.txt\");", "no function \"open_file\""),
        ("play_sound(\"Sounds/Gone.wav\");", "Sounds/Gone.wav is not in the project"),
        ("draw_image(\"Images/Gone.png\", point(0, 0), 1);", "Images/Gone.png is not in the project"),
    ];
    for (line, cause) in cases {
        assert_stops(&format!("// A test.\nfn never() {{\n    {line}\n}}\n"), 3, cause);
    }
}

#[test]
fn mistakes_in_declarations_have_their_lines() {
    let cases = [
        ("setting(\"Speed\", 2, #{ min: 3 });", "outside its range"),
        ("setting(\"Speed\", 2, #{ least: 3 });", "no option \"least\"; choose from doc"),
        ("setting(\"Song\", 2, #{ kind: \"sound\" });", "not of its kind"),
        ("setting(\"File\", 2);", "already"),
        ("output(\"Top Speed\", 2); state(\"top_speed\", 1);", "this.top_speed is declared twice"),
        ("action(\"Take A Bow\");", "needs fn take_a_bow()"),
        ("fn step(one, two) {}", "one value at most"),
        ("find(\"Actor\");", "before there is a game"),
        ("loop {}", "endless loop"),
    ];
    for (line, cause) in cases {
        assert_stops(&format!("\n{line}"), 2, cause);
    }
}

#[test]
fn what_goes_wrong_in_play_has_its_line_and_says_what_there_is() {
    let cases = [
        ("find(\"Nobody\");", "the scene has no entity \"Nobody\""),
        ("me().output(\"Scor\");", "no output \"Scor\"; choose from Score"),
        ("me().set(\"Sped\", 1);", "no setting \"Sped\"; choose from File, Seed, Position"),
        ("me().set(\"Rotation\", \"left\");", "Rotation: "),
        ("me().act(\"Bow\");", "no action \"Bow\""),
        ("me().move_to(0.0 / 0.0, 1);", "finite"),
        ("table(\"Moves\");", "no table \"Moves\""),
        ("tune_notes(\"Song\");", "not a tune"),
        ("is_down(\"Dance\");", "no input action \"Dance\""),
        ("print(this.speed);", "\"speed\" is read before it is given a value"),
        ("print([1][4]);", "out of bounds"),
        ("let zero = 0; print(1 / zero);", "division by zero"),
        ("throw \"out of lives\";", "out of lives"),
        ("sleep(100);", "cannot sleep"),
        ("draw_circle(point(0, 0), 1, \"#fff\");", "fn draw()"),
    ];
    for (line, cause) in cases {
        assert_stops(
            &format!("output(\"Score\", 0);\nfn step() {{ this.inner(); }}\nfn inner() {{\n{line}\n}}"),
            4,
            cause,
        );
    }
    assert_stops("output(\"Score\", 0);\nfn step() { this.score = 0.5; }", 1, "declared with a whole number");
    assert_stops("\nfn step() { this.later = [|| 1]; }", 2, "this.later[0] is a function");
    assert_stops("fn draw() {\nsend(\"Hi\"); }", 2, "only look at the game");
}

#[test]
fn runaways_are_stopped_and_named() {
    let cases = [
        ("loop {}", "an endless loop: one call took over"),
        ("loop { try { loop {} } catch {} }", "an endless loop"),
        ("[1].map(|item| { loop {} });", "an endless loop"),
        ("this.step();", "endless recursion"),
        ("let items = [1]; loop { items += items; }", "runaway memory"),
        ("let text = \"ab\"; loop { text += text; }", "runaway memory"),
        ("let items = []; items.pad(1_000_000_000, 0);", "runaway memory"),
        ("let row = []; row.pad(19000, #{}); loop { let copy = row; }", "an endless loop: it ran for over 1s"),
        ("let row = []; row.pad(5000, 0); this[`${time()}`] = row;", "runaway memory"),
    ];
    for (line, cause) in cases {
        assert_stops(&format!("\nfn step() {{ {line} }}"), 2, cause);
    }
}

#[test]
fn a_crowd_of_endless_loops_is_stopped_after_three_and_the_rest_of_the_game_goes_on() {
    let crowd: String = (0..50).map(|number| scripted(&format!("Extra{number}"), "")).collect();
    let more = crowd + &entity("Clock", "", "core.beat_clock", "");
    let game = played("fn step() { print(me()); loop {} }", &more, 0.6);
    assert_eq!((printed(&game), game.times_of("Beat")), (vec!["Actor", "Extra0", "Extra1"], vec![0.0, 0.5]));
}

#[test]
fn a_flood_of_lines_is_cut_short() {
    let game = played("fn start() { for line in 0..5000 { print(line); } }", "", 0.1);
    assert!(printed(&game).len() == 101 && printed(&game)[100].contains("at most 100 lines"));
}

#[test]
fn check_compiles_scripts_that_no_scene_uses_and_a_run_reports_what_it_printed_and_what_failed() {
    let shell = Shell::new(&[], &scripted("Actor", ""));
    shell.write("game/Scripts/Test.rhai", "fn start() {\n  print(\"hello\");\n  find(\"Nobody\");\n}");
    shell.write("game/Scripts/Unused.rhai", "fn step() {\n  let x = ;\n}");
    let checked = shell.run(&["check", "game"]);
    let errors: Vec<_> = checked.stdout.lines().filter(|line| line.starts_with("Scripts")).collect();
    assert_eq!((checked.status, errors), (1, vec!["Scripts/Unused.rhai:2: unexpected ';'"]));

    let run = shell.run(&["play", "game", "--headless", "--seconds", "0.1", "--report", "report.json"]);
    let report: serde_json::Value = serde_json::from_slice(&std::fs::read(shell.path("report.json")).unwrap()).unwrap();
    assert_eq!(report["printed"], serde_json::json!([{ "time": 0.0, "from": "Actor", "text": "hello" }]));
    assert!(report["warnings"].to_string().contains("Scripts/Test.rhai:3: the scene has no entity"), "{report}");
    assert!(run.stderr.contains("Actor: hello"), "{run:?}");
}
