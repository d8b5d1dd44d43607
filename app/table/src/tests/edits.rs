//! The exact text that edits write.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{CHART, table};
use crate::{Column, ColumnKind, EditError, Splice, Table};

fn edited(text: &str, edit: impl FnOnce(&Table) -> Result<Splice, EditError>) -> String {
    let mut result = text.to_owned();
    edit(&table(text)).unwrap().apply(&mut result);
    result
}

#[test]
fn a_cell_is_written_in_its_plainest_form() {
    for (row, column, typed, old, new) in [
        (0, 0, "16/3", "Beat = 0,", "Beat = \"5 1/3\","),
        (0, 0, "125,89", "Beat = 0,", "Beat = 125.89,"),
        (1, 0, " 3/2 ", "\"1 1/3\"", "1.5"),
        (0, 0, "=Nonsense(", "Beat = 0,", "Beat = \"=Nonsense(\","),
        (0, 2, "2", "Lane = 1,", "Lane = 1, Hold = 2,"),
        (2, 3, "hard,easy", "Lane = 3 }", "Lane = 3, Difficulty = \"Hard, Easy\" }"),
        (1, 2, "", "Hold = 1.5, ", ""),
        (2, 1, " ", ", Lane = 3", ""),
    ] {
        assert_eq!(edited(CHART, |table| table.set_cell(row, column, typed)), CHART.replace(old, new), "{typed}");
    }
    assert!(
        table(CHART).set_cell(0, 1, "1").unwrap().is_empty() && table(CHART).set_cell(0, 2, "").unwrap().is_empty()
    );
}

#[test]
fn refusals_give_the_cause() {
    let chart = table(CHART);
    let cause = |edit: Result<Splice, EditError>| edit.unwrap_err().to_string();
    assert_eq!(cause(chart.set_cell(0, 1, "1.5")), "column \"Lane\": 1.5 is not a whole number");
    assert_eq!(cause(chart.insert_row(0, "A", &[(9, "1".into())])), "there is no column 10");
    assert_eq!(cause(chart.remove_row(3)), "there is no row 4");
    assert_eq!(cause(chart.rename_row(0, "Hard 1")), "there is already a row called \"Hard 1\"");
    assert_eq!(cause(chart.rename_row(0, " ")), "a row needs a name");
    assert_eq!(
        cause(chart.add_column(Column::new("lane", ColumnKind::Text))),
        "there is already a column called \"Lane\""
    );
}

#[test]
fn rows_and_columns_are_one_line_each_with_the_files_line_ending() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let check = |edit: &dyn Fn(&Table) -> Result<Splice, EditError>, old: &str, new: &str| {
        assert_eq!(edited(CHART, edit), CHART.replace(old, new));
        assert_eq!(edited(&windows(CHART), edit), windows(&CHART.replace(old, new)));
    };
    let insert = |table: &Table| table.insert_row(1, "Easy 2", &[(1, "4".into()), (0, "2".into())]);
    check(&insert, "  # Easy, bar 2", "  { _name = \"Easy 2\", Beat = 2, Lane = 4 },\n  # Easy, bar 2");
    check(&|table| table.insert_row(0, "A", &[]), "Easy, bar 1\n", "Easy, bar 1\n  { _name = \"A\" },\n");
    check(&|table| table.remove_row(0), "  { _name = \"Easy 1\", Beat = 0, Lane = 1, Difficulty = \"Easy\" },\n", "");
    check(&|table| table.rename_row(2, "Say \"hi\""), "\"Chorus 1\"", "'Say \"hi\"'");
    let add = |table: &Table| table.add_column(Column::new("ID", ColumnKind::Text));
    check(&add, "] },\n]", "] },\n  { name = \"ID\", type = \"text\" },\n]");
}

#[test]
fn sections_are_edited_as_sections() {
    let text = "[[columns]]\nname = 'A'\ntype = 'text'\n";
    let one = edited(text, |table| table.insert_row(0, "a", &[]));
    assert_eq!(one, format!("{text}\n[[rows]]\n_name = \"a\"\n"));
    assert_eq!(edited(&one, |table| table.set_cell(0, 0, "'=x\ny")), format!("{one}A = \"'=x\\ny\"\n"));
    assert_eq!(edited(&one, |table| table.remove_row(0)), text);
}

#[test]
fn a_new_table_reads_back() {
    let columns = [
        Column {
            options: vec!["A\"".into()], formula: Some("=1".into()), ..Column::new("曲 名", ColumnKind::Choice)
        },
        Column { table: Some("Enemies".into()), ..Column::new("Enemy", ColumnKind::Row) },
    ];
    let text = Table::new_text(&columns);
    assert_eq!(table(&text).columns(), columns);
    assert!(edited(&text, |table| table.insert_row(0, "a", &[])).ends_with("rows = [\n  { _name = \"a\" },\n]\n"));
}

#[test]
fn unused_names_count_on() {
    let chart = table(&CHART.replace("Chorus 1", "Hard 2").replace("Easy 1", "Boss"));
    let names = ["Hard 1", "hard 2", "Hard 60", "Boss", ""].map(|like| chart.unused_row_name(like));
    assert_eq!(names, ["Hard 3", "hard 3", "Hard 60", "Boss 2", "Row 1"]);
}

#[test]
fn a_splice_between_texts_is_small() {
    assert_eq!(Splice::between("aéb", "aèb"), Splice { range: 1..3, text: "è".into() });
    assert_eq!(Splice::between("aa", "aaa"), Splice { range: 2..2, text: "a".into() });
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_splice_between_texts_goes_there_and_back(old in "[aéèũ曲]{0,5}", new in "[aéèũ曲]{0,5}") {
        let mut text = old.clone();
        let inverse = Splice::between(&old, &new).apply(&mut text);
        prop_assert_eq!(&text, &new);
        inverse.apply(&mut text);
        prop_assert_eq!(text, old);
    }
}
