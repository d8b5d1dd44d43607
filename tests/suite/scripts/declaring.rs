//! A script's own settings, outputs and actions are like any other component's.

use beatwright_project::Files;

use super::*;
use crate::engine::shell::Shell;

const COUNTER: &str = r#"
    setting("Step Size", 1, #{ min: 1, max: 10 });
    output("Total", 0);
    action("Add");
    fn add(times) { this.total += this.step_size * (times ?? 1); }
"#;

#[test]
fn settings_come_from_the_scene_with_formulas_and_entities_and_follow_its_edits() {
    let script = r##"
        setting("Speed", 1.0); setting("Lives", 3); setting("Friend", "", #{ kind: "entity" });
        setting("Nobody", "", #{ kind: "entity" }); setting("Tints", ["#f00"], #{ kind: "color" });
        fn start() { print(`${this.speed} ${this.lives} ${this.friend} ${this.nobody == ()} ${this.tints}`); }
        fn step() { if this.speed != 5.0 { print(this.speed); this.speed = 5.0; } }
    "##;
    let more = |speed| format!("speed = {speed}\nfriend = \"Pal\"\ntints = [\"#0f0\"]\n[entities.Pal]\nname = \"Pal\"");
    let mut game = played(script, &more("\"=2 + 3\""), 0.1);
    game.save_file(SCENE, &scene(&more("8")));
    game.run_until(0.2);
    assert_prints(&game, &["5.0 3 Pal true [#00ff00]", "8.0"]);
}

#[test]
fn a_line_that_does_not_fit_or_is_not_declared_is_reported_in_the_scene() {
    let problems = played(COUNTER, "step_size = 11\nstep = 2", 0.0).problems();
    let expected = [
        "Scenes/Play.scene:8: warning: Actor > Script: there is no setting \"step\"; choose from file, seed, step_size",
        "Scenes/Play.scene:7: Actor > Script > Step Size: it goes from 1 to 10, so it cannot be 11",
    ];
    assert_eq!(problems, expected);
}

#[test]
fn triggers_call_its_actions_and_watch_its_outputs_and_a_text_shows_them() {
    let call = "when = \"Input Is Pressed\"\ninput_action = \"Fire\"\naction = \"Do Action\"\ntarget = \"Actor\"\ntarget_action = \"Add\"";
    let watch = "when = \"Condition Is Met\"\nwatch = \"Actor\"\noutput = \"Total\"\ncompared_with = \"8\"\nmessage = \"Enough\"";
    let more = [
        "step_size = 4\n".into(),
        entity("Call", "", "basics.trigger", call),
        entity("Watch", "", "basics.trigger", watch),
        entity("Label", "", "basics.text", "text = \"Total {0}\"\ntrack = \"Actor\"\noutput = \"Total\""),
    ];
    let mut game = Simulation::new(files(COUNTER, &more.concat()), &[]);
    game.press("Z", 0.1, 0.15);
    game.press("Z", 0.3, 0.35);
    game.run_until(0.5);
    assert_eq!((game.texts(), game.times_of("Enough").len(), game.problems()), (vec!["Total 8".into()], 1, Vec::new()));

    let scene = String::from_utf8(game.files.read(SCENE).unwrap()).unwrap();
    game.save_file(SCENE, &scene.replace("\"Add\"", "\"Subtract\""));
    game.run_until(0.6);
    assert!(game.problems()[0].contains("no action \"Subtract\"; choose from Add"), "{:?}", game.problems());
}

#[test]
fn the_command_line_sets_its_settings_and_reports_its_outputs() {
    let shell = Shell::new(&[], &scripted("Actor", ""));
    shell.write("game/Scripts/Test.rhai", format!("{COUNTER} fn start() {{ me().act(\"Add\", 3); }}"));
    let report = shell.play(&["--seconds", "0.1", "--set", "Actor.Script.Step Size=7"]);
    assert_eq!(report["outputs"]["Actor"], serde_json::json!({ "Total": 21 }));
    for (change, cause) in [("Step=7", "choose from File, Seed, Step Size"), ("Step Size=70", "from 1 to 10")] {
        let run =
            shell.run(&["play", "game", "--headless", "--seconds", "0.1", "--set", &format!("Actor.Script.{change}")]);
        assert!(run.status == 1 && run.stderr.contains(cause), "{run:?}");
    }
}
