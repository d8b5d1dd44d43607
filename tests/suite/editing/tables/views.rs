//! Sorting and filtering.

use super::*;

#[test]
fn a_sort_changes_no_file_and_edits_go_to_the_rows_that_are_shown() {
    let mut studio = enemies();
    studio.run("Tables.SortAscending", &[("column", "Health")]);
    assert_eq!((column(&studio, "Name").join(" "), studio.writes()), ("Bat Ghost Slime King".into(), 0));
    studio.run("Tables.Paste", &[("text", "99\n98")]);
    assert_eq!(column(&studio, "Health"), ["99", "98", "10", "30"]);
    assert_eq!(studio.file(ENEMIES), ENEMIES_TEXT.replace("\"1/3\"", "99").replace("= 5,", "= 98,"));
    assert!(studio.refused("Tables.MoveRowsDown", &[]).contains("sorted"));
    studio.run("Tables.Reapply", &[]);
    assert_eq!(column(&studio, "Name"), ["Slime", "King", "Ghost", "Bat"]);
    studio.run("Tables.SortDescending", &[("column", "Flies")]);
    assert_eq!(column(&studio, "Name"), ["Ghost", "Bat", "Slime", "King"]);
}

#[test]
fn hidden_rows_are_not_filled_or_deleted_and_a_new_row_is_shown() {
    let mut studio = enemies();
    studio.run("Tables.Filter", &[("column", "Health"), ("condition", "<10")]);
    select(&mut studio, ("1", "Health"), ("2", "Health"));
    studio.run("Tables.FillDown", &[]);
    assert_eq!(studio.file(ENEMIES), ENEMIES_TEXT.replace("= 5,", "= \"1/3\","));
    studio.run("Tables.RemoveRow", &[]);
    studio.run("Tables.SetCell", &[("value", "50")]);
    assert_eq!(column(&studio, "Health"), ["50"]);
    studio.run("Tables.ShowAll", &[]);
    assert_eq!(column(&studio, "Name"), ["Slime", "King", "King 2"]);
}

#[test]
fn rows_from_another_program_are_sorted_in_and_the_cursor_stays_on_its_row() {
    let mut studio = enemies();
    studio.run("Tables.Filter", &[("column", "Name"), ("hide", "King")]);
    studio.run("Tables.SortAscending", &[("column", "Name")]);
    studio.run("Tables.Select", &[("row", "Slime")]);
    studio.save_file(
        ENEMIES,
        &ENEMIES_TEXT.replace("level\n", "level\n{ _name = \"Imp 10\" },\n{ _name = \"Imp 9\" },\n"),
    );
    assert_eq!(column(&studio, "Name"), ["Bat", "Ghost", "Imp 9", "Imp 10", "Slime"]);
    assert_eq!(studio.lines(Tables, "SelectedRows"), ["Slime"]);
}

#[test]
fn a_filter_follows_its_column_and_goes_with_it() {
    let mut studio = enemies();
    studio.run("Tables.Filter", &[("column", "Flies"), ("condition", "true")]);
    studio.run("Tables.ChangeColumn", &[("column", "Flies"), ("name", "Airborne")]);
    assert_eq!(column(&studio, "Name"), ["Bat", "Ghost"]);
    studio.run("Tables.RemoveColumn", &[("column", "Airborne")]);
    assert_eq!(studio.shows(Tables, "Rows"), "4");
}
