//! Settings that are formulas over tables.

use beatwright_plugin::{Value, vec2};
use beatwright_project::Files;
use beatwright_tests::simulation::Simulation;

use super::director::*;
use super::shell::Shell;
use super::stage::entity;

const TUNING: &str = "Tables/Tuning.table";

/// Its row is on line 4.
fn tuning(speed: &str) -> String {
    let kinds = [("Speed", "number"), ("Tint", "color"), ("On", "bool"), ("Title", "text"), ("Unset", "number")];
    let columns = kinds.map(|(name, kind)| format!("{{ name = {name:?}, type = {kind:?} }}")).join(", ");
    let row = format!("_name = \"Lanes\", Speed = {speed}, Tint = \"#f80\", On = true, Title = \"'=)\"");
    format!("format = 1\ncolumns = [{columns}]\nrows = [\n{{ {row} }},\n]\n")
}

fn tuned(scene: &str) -> Simulation {
    let mut game = directed(&[("A", scene)]);
    game.save_file(TUNING, &tuning("3"));
    game
}

const SIGN: &str = r#"
[entities.sign]
position = ["=Tuning!Lanes.Speed", 1]
rotation = "=Tuning!Lanes.Speed * 0"
[entities.sign.components."basics.text"]
text = "=Tuning!Lanes.Title"
size = "=Tuning!Lanes.Speed / 9"
color = "=Tuning!Lanes.Tint"
bold = "=Tuning!Lanes.On"
[entities.plain.components."basics.text"]
text = "'=Tuning!Lanes.Speed"
"#;

#[test]
fn settings_of_every_kind_follow_a_table_while_the_game_runs() {
    let mut game = played_every_way(|| tuned(&(director(&["1 cell lanes"]) + SIGN)), 3);
    assert_eq!((game.texts(), game.problems()), (vec!["=)".to_owned(), "=Tuning!Lanes.Speed".into()], vec![]));
    let item = game.draw().items[0];
    assert_eq!(
        (item.transform.origin, item.size.y, item.color.to_string()),
        (vec2(3.0, 1.0), 1.0 / 3.0, "#ff8800".into())
    );
    assert_eq!((item.bold, game.output("director", "Read")), (true, "3".into()));

    game.save_file(TUNING, &tuning("\"=2 + 2.5\""));
    game.run_until(0.2);
    assert_eq!(game.playback.game.setting("sign", "basics.text", "size"), Some(&Value::Number(0.5)));
    assert_eq!(game.draw().items[0].transform.origin, vec2(4.5, 1.0));

    game.files.write(TUNING, b"").unwrap();
    for (steps, place) in [(2, 3.0), (12, 4.5)] {
        game.with(|playback, outside| playback.seek(steps, outside));
        assert_eq!(game.draw().items[0].transform.origin.x, place);
    }
}

#[test]
fn check_names_what_a_formula_lacks_with_its_line() {
    let faults = [
        ("=Tuneing!Lanes.Speed", "no table \"Tuneing\""),
        ("=Tuning!Lane.Speed", "no row \"Lane\""),
        ("=Tuning!Lanes.Sped", "no column \"Sped\""),
        ("=Tuning!Lanes.Unset", "is empty"),
        ("=Tuning!Lanes.Tint", "not a number"),
        ("=Tuning!Lanes.Speed * 1000", "so it cannot be 3000"),
        ("=Speed", "Table!Row.Column"),
    ];
    let signs = faults
        .iter()
        .enumerate()
        .map(|(index, (formula, _))| entity(&format!("sign{index}"), "basics.text", &format!("size = \"{formula}\"")));
    let shell = Shell::new(&["Beat = 4, Lane = 1"], &signs.collect::<String>());
    shell.write(&format!("game/{TUNING}"), tuning("3"));
    let outcome = shell.run(&["check", "game"]);
    let said = outcome.stdout + &outcome.stderr;
    assert_eq!(outcome.status, 1);
    for (index, (_, cause)) in faults.into_iter().enumerate() {
        let place = format!("Scenes/Play.scene:{}: sign{index} > Text > Size: ", 9 + 3 * index);
        assert!(said.lines().any(|line| line.contains(&place) && line.contains(cause)), "{place}{cause}\n{said}");
    }
}

#[test]
fn set_takes_a_formula_and_refuses_one_that_fails() {
    let shell = Shell::new(&[], &entity("count", "basics.counter", ""));
    shell.write(&format!("game/{TUNING}"), tuning("3"));
    let report = shell.play(&["--seconds", "0", "--set", "count.Counter.Start==Tuning!Lanes.Speed * 7"]);
    assert_eq!(report["outputs"]["count"]["Value"], 21.0);
    let outcome = shell.run(&["play", "game", "--headless", "--set", "count.Counter.Start==Tuning!Gone.Speed"]);
    assert!(outcome.status == 1 && outcome.stderr.contains("count.Counter.Start: =Tuning!Gone.Speed"), "{outcome:?}");
}
