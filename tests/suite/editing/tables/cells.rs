//! Travelling, filling, finding and replacing.

use super::*;

fn go(studio: &mut Studio, arguments: &[(&str, &str)]) -> String {
    studio.run("Tables.Move", arguments);
    format!("{} {}", studio.shows(Tables, "Row"), studio.shows(Tables, "Column"))
}

#[test]
fn a_jump_goes_to_the_edges_of_filled_cells_and_enter_goes_round_a_block() {
    let mut studio = enemies();
    select(&mut studio, ("1", "Flies"), ("1", "Flies"));
    let jumps =
        ["down", "down", "down", "left", "right", "right"].map(|way| go(&mut studio, &[("way", way), ("by", "edge")]));
    assert_eq!(jumps, ["2 Flies", "4 Flies", "4 Flies", "4 Name", "4 Flies", "4 Power"]);
    assert_eq!(["down", "down", "start"].map(|way| go(&mut studio, &[("way", way)])), ["5 Power", "5 Power", "1 Name"]);
    select(&mut studio, ("1", "Health"), ("2", "Flies"));
    assert_eq!(
        ["enter"; 4].map(|way| go(&mut studio, &[("way", way)])),
        ["2 Health", "1 Flies", "2 Flies", "1 Health"]
    );
    assert_eq!(studio.shows(Tables, "Summary"), "Sum 10 1/3, average 5 1/6, count 3");
}

#[test]
fn filling_copies_formulas_counts_names_on_and_keeps_a_series_exact() {
    let mut studio = enemies();
    set(&mut studio, "Slime", "Health", "0");
    select(&mut studio, ("1", "Health"), ("4", "Health"));
    studio.run("Tables.FillSeries", &[]);
    assert_eq!(column(&studio, "Health"), ["0", "1/3", "2/3", "1"]);
    set(&mut studio, "Bat", "Note", "=Health * 3");
    select(&mut studio, ("2", "Note"), ("4", "Power"));
    studio.run("Tables.FillDown", &[]);
    assert_eq!(
        [column(&studio, "Note"), column(&studio, "Power")],
        [["007", "1", "2", "3"], ["0", "2/3", "1 1/3", "2"]]
    );
    assert!(!studio.file(ENEMIES).contains("Power = "));
    studio.run("Tables.KeepValues", &[]);
    assert!(studio.file(ENEMIES).contains(r#"Note = "2", Power = "1 1/3" }"#));
    select(&mut studio, ("2", "Name"), ("4", "Name"));
    studio.run("Tables.FillDown", &[]);
    assert_eq!(column(&studio, "Name"), ["Slime", "Bat", "Bat 2", "Bat 3"]);
}

#[test]
fn clearing_everything_leaves_names_and_comments() {
    let mut studio = enemies();
    studio.run("Tables.SelectAll", &[]);
    studio.run("Tables.Clear", &[]);
    assert!(studio.file(ENEMIES).contains("{ _name = \"Bat\" }, # Weak.\n  # Bosses\n  { _name = \"King\" },"));
}

#[test]
fn finding_goes_round_and_replacing_is_one_step_or_nothing() {
    let mut studio = enemies();
    let found = [0; 3].map(|_| {
        studio.run("Tables.Find", &[("text", "SLIME")]);
        studio.shows(Tables, "Source")
    });
    assert_eq!(found, ["=Slime.Health * 3", "Slime", "=Slime.Health * 3"]);
    studio.run("Tables.Find", &[("match_case", "true")]);
    assert_eq!(studio.shows(Tables, "Message"), "No cell has \"SLIME\"");
    let cause = studio.refused("Tables.ReplaceAll", &[("text", "0"), ("with", "x")]);
    assert!(cause.starts_with("row \"Slime\", column \"Health\": \"1x\" is not a number"), "{cause}");
    studio.run("Tables.ReplaceAll", &[("text", "1"), ("with", "2")]);
    assert_eq!(column(&studio, "Health"), ["20", "2/3", "60", "5"]);
    assert_eq!(studio.shows(Tables, "Message"), "Replaced in 3 cells");
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.file(ENEMIES), ENEMIES_TEXT);
}

#[test]
fn a_cell_offers_what_its_type_can_hold() {
    let mut studio = enemies();
    studio.run("Tables.Open", &[("table", "Waves")]);
    assert_eq!(studio.workspace().cell_choices(1, "i", 9), ["Slime", "King"]);
    studio.run("Tables.AddColumn", &[("name", "File"), ("type", "asset")]);
    assert_eq!(studio.workspace().cell_choices(4, "wav", 9), [WAVES]);
}
