//! The Tables panel, and what Output says of tables.

mod cells;
mod charts;
mod clipboard;
mod files;
mod random;
mod structure;
mod views;

use beatwright_session::panels::PanelKind::{Output, Tables};
use beatwright_tests::studio::Studio;

use super::{CHART, short_song};

const ENEMIES: &str = "Tables/Enemies.table";
const ENEMIES_TEXT: &str = r#"format = 1

columns = [
  { name = "Health", type = "number" }, # Hit points.
  { name = "Flies", type = "bool" },
  { name = "Note", type = "text" },
  { name = "Power", type = "number", formula = "=health * 2" },
]

rows = [
  # The first level
  { _name = "Slime", Health = 10, Note = "007" },
  { _name = "Bat", Health = "1/3", Flies = true }, # Weak.
  # Bosses
  { _name = "King", Health = "=Slime.Health * 3", Note = "'=big" },
  { _name = "Ghost", Health = 5, Flies = true, Power = 1 },
]
"#;
const WAVES: &str = "Tables/Waves.table";
const WAVES_TEXT: &str = r#"columns = [
  { name = "Enemy", type = "row", table = "Enemies" },
  { name = "Health", type = "number", formula = "=Enemy.Health + SUM(Enemies!*.Health) * 0" },
  { name = "Label", type = "text" },
]
rows = [
  { _name = "Wave 1", Enemy = "slime", Label = '="Health of Slime " & Health & Enemies!Slime.Health' },
  { _name = "Wave 2", Enemy = "King", Label = '=LOOKUP("Enemies", "Slime", "Health")' },
]
"#;

/// Two tables of game data, of which the enemies are open.
fn enemies() -> Studio {
    let mut studio = Studio::open("empty", &[(ENEMIES, ENEMIES_TEXT), (WAVES, WAVES_TEXT)]);
    studio.run("Tables.Open", &[("table", "Enemies")]);
    studio
}

/// What each row that is shown has in a column.
fn column(studio: &Studio, name: &str) -> Vec<String> {
    let grid = studio.workspace().grid().unwrap();
    let column = (0..grid.size().1).find(|column| grid.heading(*column) == name).unwrap();
    (0..grid.size().0).map(|position| grid.cell(position, column).unwrap().text).collect()
}

/// Selects from one row and column to another.
fn select(studio: &mut Studio, (row, column): (&str, &str), (to_row, to_column): (&str, &str)) {
    studio.run("Tables.Select", &[("row", row), ("column", column), ("to_row", to_row), ("to_column", to_column)]);
}

fn set(studio: &mut Studio, row: &str, column: &str, value: &str) {
    studio.run("Tables.SetCell", &[("row", row), ("column", column), ("value", value)]);
}

#[test]
fn a_cell_takes_numbers_and_formulas_and_changes_only_its_own_text() {
    let mut studio = short_song();
    let before = studio.file(CHART);
    assert_eq!(studio.lines(Tables, "Columns"), ["Name", "Beat", "Lane", "Hold", "Difficulty"]);
    studio.run("Tables.Select", &[("row", "Note 2"), ("column", "Beat")]);
    for (typed, stored, shown) in [("125,89", "125.89", "125.89"), ("=Lane*2", "\"=Lane*2\"", "4")] {
        studio.run("Tables.SetCell", &[("value", typed)]);
        assert_eq!(studio.file(CHART), before.replace("Beat = 4,", &format!("Beat = {stored},")));
        assert_eq!(studio.shows(Tables, "Cell"), shown);
    }
    assert!(studio.refused("Tables.SetCell", &[("value", "soon")]).contains("\"soon\" is not a number"));
    assert!(
        studio.refused("Tables.Select", &[("row", "Note 9")]).starts_with("the table has no row \"Note 9\"; it has ")
    );
}

#[test]
fn a_new_row_goes_under_the_selected_one_in_its_difficulty() {
    let mut studio = short_song();
    studio.run("Tables.SetCell", &[("column", "Difficulty"), ("value", "Hard")]);
    let before = studio.file(CHART);
    studio.run("Tables.AddRow", &[]);
    studio.run("Tables.Select", &[("column", "Difficulty")]);
    assert_eq!(["Rows", "Row", "Cell"].map(|name| studio.shows(Tables, name)), ["4", "2", "Hard"]);
    studio.run("Tables.RemoveRow", &[]);
    assert_eq!(studio.file(CHART), before);
}

#[test]
fn a_note_in_no_lane_is_a_problem_that_leads_to_its_row_until_it_is_fixed() {
    let mut studio = short_song();
    studio.run("Tables.SetCell", &[("row", "Note 3"), ("column", "Lane"), ("value", "9")]);
    assert!(studio.shows(Output, "Problems").starts_with(&format!("{CHART}:11: row \"Note 3\": there is no lane 9")));
    studio.run("Output.Reveal", &[("file", CHART), ("line", "11")]);
    studio.run("Tables.SetCell", &[("column", "Lane"), ("value", "4")]);
    assert_eq!(studio.lines(Output, "Problems"), [""; 0]);
}

#[test]
fn when_the_open_table_is_removed_another_takes_its_place() {
    let mut studio = short_song();
    studio.save_file("Tables/Other.table", &studio.file(CHART));
    studio.run("Tables.Open", &[("table", "Other")]);
    studio.run("Tables.AddRow", &[]);
    studio.remove_file("Tables/Other.table");
    assert_eq!(
        [studio.shows(Tables, "Table"), studio.shows(Output, "Log")],
        [CHART, "Tables/Other.table was removed."]
    );
    assert!(!studio.is_enabled("Edit.Undo"));
    studio.run("Output.Clear", &[]);
    assert_eq!(studio.lines(Output, "Log"), [""; 0]);
}
