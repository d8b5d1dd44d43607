//! Cells to and from spreadsheets.

use beatwright_session::Request;

use super::*;

fn copied(studio: &mut Studio, command: &str) -> String {
    studio.run(command, &[]);
    let text = |request| if let Request::Copy(text) = request { Some(text) } else { None };
    studio.session.take_requests().into_iter().find_map(text).unwrap()
}

fn paste(studio: &mut Studio, at: (&str, &str), text: &str) {
    select(studio, at, at);
    studio.run("Tables.Paste", &[("text", text)]);
}

#[test]
fn a_spreadsheet_gets_values_that_it_cannot_mistake_and_gives_them_back() {
    let mut studio = enemies();
    set(&mut studio, "Ghost", "Note", "a\t\"b\"\nc");
    select(&mut studio, ("1", "Health"), ("4", "Note"));
    let text = copied(&mut studio, "Tables.Copy");
    assert_eq!(text, "10\t\t'007\n0 1/3\tTRUE\t\n30\t\t'=big\n5\tTRUE\t\"a\t\"\"b\"\"\nc\"");
    let mut other = enemies();
    paste(&mut other, ("5", "Health"), &format!("{}\r\n", text.replace('\n', "\r\n")));
    for name in ["Health", "Flies", "Note"] {
        assert_eq!(column(&other, name)[4..], column(&studio, name));
    }
    assert_eq!(column(&other, "Name")[4..], ["Ghost 2", "Ghost 3", "Ghost 4", "Ghost 5"]);
}

#[test]
fn a_fine_fraction_goes_as_a_decimal_and_comes_back_however_many_digits_are_shown() {
    let mut studio = enemies();
    studio.run("Tables.SetCell", &[("value", "5 1/12")]);
    assert_eq!(copied(&mut studio, "Tables.Copy"), "5.083333333333333");
    paste(&mut studio, ("1", "Health"), "5.08333333333333\n5,083333333\n- 2/3\n0.1234567");
    assert_eq!(column(&studio, "Health"), ["5 1/12", "5 1/12", "-2/3", "0.1234567"]);
}

#[test]
fn a_pasted_name_that_is_taken_counts_on() {
    let mut studio = enemies();
    paste(&mut studio, ("Bat", "Name"), "Ghost");
    assert_eq!(column(&studio, "Name"), ["Slime", "Ghost 2", "King", "Ghost"]);
}

#[test]
fn within_the_editor_formulas_come_along_unless_values_are_asked_for() {
    let mut studio = enemies();
    select(&mut studio, ("King", "Health"), ("King", "Health"));
    let text = copied(&mut studio, "Tables.Copy");
    paste(&mut studio, ("Bat", "Health"), &text);
    assert_eq!(studio.shows(Tables, "Source"), "=Slime.Health * 3");
    studio.run("Tables.Paste", &[("values", "true")]);
    assert_eq!(studio.shows(Tables, "Source"), "30");
}

#[test]
fn cells_are_read_as_spreadsheets_show_them() {
    let mut studio = enemies();
    let text = "health\tFlies\tNote\r\n125,89\tFALSE\t\"Hi\" there\r\n1,234.5\tTRUE\t=1+1\r\n12,5%\t\t\"x\"\r\n0.333333333333333\r\n";
    paste(&mut studio, ("1", "Health"), text);
    assert_eq!(column(&studio, "Health"), ["125.89", "1234.5", "0.125", "1/3"]);
    assert_eq!(column(&studio, "Flies"), ["false", "true", "", ""]);
    assert_eq!(column(&studio, "Note"), ["\"Hi\" there", "=1+1", "\"x\"", ""]);
    paste(&mut studio, ("1", "Health"), "1\n\n3\n");
    assert_eq!(column(&studio, "Health"), ["1", "", "3", "1/3"]);
}

#[test]
fn one_value_or_a_pattern_fills_a_range() {
    let mut studio = enemies();
    for (text, expected) in [("7\n", ["7"; 4]), ("1\n2", ["1", "2", "1", "2"])] {
        select(&mut studio, ("1", "Health"), ("4", "Health"));
        studio.run("Tables.Paste", &[("text", text)]);
        assert_eq!(column(&studio, "Health"), expected);
    }
}

#[test]
fn a_bad_cell_is_named_and_nothing_is_pasted() {
    let mut studio = enemies();
    select(&mut studio, ("4", "Health"), ("4", "Health"));
    let mut cause = |text| studio.refused("Tables.Paste", &[("text", text)]);
    assert!(cause("1\tyes\n2\tperhaps").starts_with("new row 5, column \"Flies\": \"perhaps\""));
    assert!(cause("1,500\n2").starts_with("row \"Ghost\", column \"Health\": \"1,500\" could mean 1.500 or 1500"));
    assert!(cause("1\t1\t1\t1\t1").contains("5 columns wide"));
}

#[test]
fn rows_that_are_cut_and_pasted_keep_their_names() {
    let mut studio = enemies();
    studio.run("Tables.Select", &[("row", "1"), ("to_row", "2"), ("whole", "rows")]);
    let text = copied(&mut studio, "Tables.Cut");
    paste(&mut studio, ("3", "Note"), &text);
    assert_eq!(
        [column(&studio, "Name"), column(&studio, "Health")],
        [["King", "Ghost", "Slime", "Bat"], ["30", "5", "10", "1/3"]]
    );
}
