//! Tables whose rows go by their names.

use super::*;

const BAT: &str = "Bat: Health = 1, Speed = 2";
const OGRE: &str = "Ogre: Health = 9, Speed = 1";
const RAT: &str = "Rat: Health = 2, Speed = 3";
const TOUGH_OGRE: &str = "Ogre: Health = 20, Speed = 1";

fn enemies(rows: &[&str]) -> String {
    table(ENEMIES, rows)
}

fn start() -> String {
    enemies(&[BAT, OGRE, RAT])
}

#[test]
fn an_edit_merges_with_whatever_else_is_done_to_its_row_or_beside_it() {
    let (fast_bat, fast_ogre) = ("Bat: Health = 1, Speed = 7", "Ogre: Health = 9, Speed = 4");
    let cases: [(&[&str], &[&str]); 6] = [
        (&[fast_bat, OGRE, RAT], &[fast_bat, TOUGH_OGRE, RAT]),
        (&[BAT, fast_ogre, RAT], &[BAT, "Ogre: Health = 20, Speed = 4", RAT]),
        (&[BAT, "Ogre: Health = 9", RAT], &[BAT, "Ogre: Health = 20", RAT]),
        (&[OGRE], &[TOUGH_OGRE]),
        (&[OGRE, RAT, BAT], &[TOUGH_OGRE, RAT, BAT]),
        (&[BAT, "Troll: Health = 9, Speed = 1", RAT], &[BAT, "Troll: Health = 20, Speed = 1", RAT]),
    ];
    for (other, expected) in cases {
        both_ways(&start(), &enemies(&[BAT, TOUGH_OGRE, RAT]), &enemies(other), &enemies(expected));
    }
}

#[test]
fn another_spelling_of_a_value_is_no_change() {
    let respelt = enemies(&[BAT, "Ogre: Health = 9.0, Speed = \"2/2\"", RAT]);
    assert!(clean(&start(), &respelt, &enemies(&[BAT, TOUGH_OGRE, RAT])).contains("Health = 20"));
    assert_eq!(clean(&start(), &respelt, &enemies(&[BAT, RAT])), enemies(&[BAT, RAT]));
}

#[test]
fn two_values_are_a_conflict_around_which_the_rest_is_merged() {
    let theirs = enemies(&["Ogre: Health = 30, Speed = 5", RAT]);
    let (causes, ways) = conflicted(&start(), &enemies(&[BAT, TOUGH_OGRE, RAT]), &theirs);
    assert_eq!(causes, ["row \"Ogre\": Health is 20 in ours and 30 in theirs"]);
    assert_eq!(ways, [enemies(&["Ogre: Health = 20, Speed = 5", RAT]), theirs]);
}

#[test]
fn an_edit_against_a_delete_is_a_conflict() {
    let remarked = start().replace("Speed = 1 },", "Speed = 1 }, # Too slow");
    for edited in [enemies(&[BAT, TOUGH_OGRE, RAT]), start().replace("Ogre", "Troll"), remarked] {
        let (causes, ways) = conflicted(&start(), &enemies(&[BAT, RAT]), &edited);
        assert!(causes[0].ends_with("is deleted in ours and changed in theirs"), "{causes:?}");
        assert_eq!(ways, [enemies(&[BAT, RAT]), edited]);
    }
}

#[test]
fn new_rows_of_one_name_are_one_row_or_a_conflict() {
    let with = |row| enemies(&[BAT, OGRE, RAT, row]);
    let elsewhere = enemies(&["Imp: Health = 4", BAT, OGRE, RAT]);
    assert_eq!(clean(&start(), &with("Imp: Health = 4"), &elsewhere), with("Imp: Health = 4"));
    let sides = [with("Imp: Health = 4"), with("Imp: Health = 4, Speed = 1")];
    let (causes, ways) = conflicted(&start(), &sides[0], &sides[1]);
    assert_eq!(
        (causes, ways),
        (vec!["row \"Imp\" is new on both sides: Speed is empty in ours and 1 in theirs".into()], sides)
    );
    let sides = [start().replace("Ogre", "Imp"), with("Imp: Health = 4")];
    let (causes, ways) = conflicted(&start(), &sides[0], &sides[1]);
    assert_eq!((causes, ways), (vec!["the two sides give the name \"Imp\" to different rows".into()], sides));
}

#[test]
fn rows_without_names_go_by_their_cells_and_their_place() {
    let nameless = |middle| enemies(&["Health = 1, Speed = 2", middle, "Health = 2, Speed = 3"]);
    let [start, one, other] = ["Health = 9, Speed = 1", "Health = 8, Speed = 1", "Health = 9, Speed = 6"].map(nameless);
    both_ways(&start, &one, &other, &nameless("Health = 8, Speed = 6"));
}

#[test]
fn a_table_that_both_sides_have_added_has_the_rows_of_both() {
    assert_eq!(clean("", &enemies(&[BAT, OGRE]), &enemies(&[BAT, RAT])), start());
}

#[test]
fn a_conflict_that_the_sides_settled_differently_before_is_one_again() {
    let (ours, theirs) = (enemies(&[BAT, TOUGH_OGRE]), enemies(&[BAT, "Ogre: Health = 30, Speed = 1"]));
    let made_up = merged(&enemies(&[BAT, OGRE]), &ours, &theirs).marked.text();
    assert_eq!(conflicted(&made_up, &ours, &theirs).1, [ours.clone(), theirs]);
    assert_eq!(clean(&made_up, &ours, &enemies(&[TOUGH_OGRE])), enemies(&[TOUGH_OGRE]));
}

#[test]
fn a_version_that_cannot_be_read_is_named() {
    let error = merge(Format::Table, &start(), &start(), &start().replace("format = 1", "format = 2")).unwrap_err();
    assert_eq!((error.side, error.error.line), (Some(Side::Theirs), 1));
    assert!(error.error.cause.contains("format 2 is newer"));
}

#[test]
fn an_edit_is_not_given_to_a_row_that_only_may_be_the_renamed_one() {
    let (start, ours) = (enemies(&["Bat: Health = 1", "Rat: Health = 1"]), enemies(&["Mouse: Health = 1"]));
    let (causes, _) = conflicted(&start, &ours, &enemies(&["Bat: Health = 2", "Rat: Health = 1"]));
    assert_eq!(causes, ["row \"Bat\" is deleted in ours and changed in theirs"]);
}

#[test]
fn an_edit_is_not_given_to_a_new_row_that_has_the_name_of_a_renamed_one() {
    let ours = enemies(&["Ogre: Health = 50, Speed = 4", "Small ogre: Health = 9, Speed = 1"]);
    let theirs = enemies(&["Ogre: Health = 9, Speed = 1, Gold = 3"]);
    assert_eq!(conflicted(&enemies(&[OGRE]), &ours, &theirs).1[0], ours);
}
