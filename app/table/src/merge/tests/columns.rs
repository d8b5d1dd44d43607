//! Columns that are added, renamed, changed and deleted.

use super::*;

fn start() -> String {
    table(ENEMIES, &["Bat: Health = 1, Speed = 2", "Ogre: Health = 9, Speed = \"=Health / 9\""])
}

#[test]
fn each_side_can_add_a_column_and_fill_it() {
    let with = |columns: &[&str], cells: &str| {
        table(&[&["Health integer"], columns].concat(), &[&format!("Bat: Health = 1{cells}")])
    };
    let (ours, theirs) = (with(&["Flies bool"], ", Flies = true"), with(&["Gold integer"], ", Gold = 3"));
    let merged = clean(&with(&[], ""), &ours, &theirs);
    assert_eq!(merged, with(&["Flies bool", "Gold integer"], ", Flies = true, Gold = 3"));
}

#[test]
fn a_renamed_column_takes_along_the_other_sides_edits_rows_and_formulas() {
    let rows = [
        "Bat: Health = 5, Speed = 2",
        "Ogre: Health = 9, Speed = \"=Health / 3\"",
        "Imp: Health = 4, Speed = \"=health\"",
    ];
    let edited = table(ENEMIES, &rows);
    both_ways(
        &start(),
        &start().replace("Health", "Life"),
        &edited,
        &edited.replace("Health", "Life").replace("health", "Life"),
    );
}

#[test]
fn a_deleted_column_goes_unless_the_other_side_has_put_something_in_it() {
    let without = |bat| table(&["Health integer"], &[bat, "Ogre: Health = 9"]);
    both_ways(
        &start(),
        &without("Bat: Health = 1"),
        &start().replace("Health = 1", "Health = 5"),
        &without("Bat: Health = 5"),
    );
    let sides = [without("Bat: Health = 1"), start().replace("Speed = 2", "Speed = 7")];
    let (causes, ways) = conflicted(&start(), &sides[0], &sides[1]);
    assert_eq!((causes, ways), (vec!["column \"Speed\" is deleted in ours and changed in theirs".into()], sides));
}

#[test]
fn two_names_for_one_column_are_one_conflict() {
    let sides = ["Pace", "Haste"].map(|name| start().replace("Speed", name));
    let (causes, ways) = conflicted(&start(), &sides[0], &sides[1]);
    assert_eq!((causes, ways), (vec!["column \"Pace\": its name is Pace in ours and Haste in theirs".into()], sides));
}

#[test]
fn options_are_a_set() {
    let with = |options: &str| table(&[&format!("Level choices options = [{options}]")], &[]);
    let merged = clean(&with("\"A\", \"B\""), &with("\"A\", \"B\", \"C\""), &with("\"B\", \"D\""));
    assert_eq!(merged, with("\"B\", \"C\", \"D\""));
}
