//! Making, renaming, deleting, importing and exporting tables.

use beatwright_session::Request;
use beatwright_session::panels::tables::Question;

use super::*;
use crate::editing::SCENE;

fn import(studio: &mut Studio, file: &str, text: &str) {
    studio.run("Tables.Import", &[]);
    let wanted = |request| if let Request::ReadFile(wanted) = request { Some(wanted) } else { None };
    let wanted = studio.session.take_requests().into_iter().find_map(wanted).unwrap();
    studio.session.take_file(wanted, file, text.into());
}

#[test]
fn a_renamed_table_is_followed_by_formulas_and_row_columns_in_one_step() {
    let mut studio = enemies();
    let before = studio.files();
    studio.run("Tables.Rename", &[("name", "敵 List")]);
    assert_eq!(
        [studio.shows(Tables, "Table"), studio.file("Tables/敵 List.table")],
        ["Tables/敵 List.table", ENEMIES_TEXT]
    );
    assert_eq!(studio.file(WAVES), WAVES_TEXT.replace("Enemies!", "[敵 List]!").replace("Enemies", "敵 List"));
    assert_eq!((studio.files().len(), studio.lines(Output, "Problems").len()), (before.len(), 0));
    studio.run("Edit.Undo", &[]);
    assert_eq!((studio.files(), studio.shows(Tables, "Table")), (before, ENEMIES.into()));
}

#[test]
fn a_renamed_chart_keeps_its_scene_and_its_bookmarks() {
    let mut studio = short_song();
    studio.run("Inspector.Set", &[("component", "rhythm.note_lanes"), ("setting", "Chart"), ("value", "Groove")]);
    studio.run("Chart.Bookmark", &[]);
    studio.run("Tables.Rename", &[("name", "Encore")]);
    assert!(studio.file(SCENE).contains("chart = \"Encore\""), "{}", studio.file(SCENE));
    assert_eq!((studio.workspace().bookmarks().len(), studio.lines(Output, "Problems").len()), (1, 0));
}

#[test]
fn a_name_has_to_be_free_and_fit_for_a_file() {
    let mut studio = enemies();
    for (name, cause) in
        [("waves", "already"), ("../x", "cannot"), ("a*b", "cannot"), ("nul", "reserved"), (" ", "needs a name")]
    {
        for command in ["Tables.New", "Tables.Rename"] {
            assert!(studio.refused(command, &[("name", name)]).contains(cause), "{command} {name}");
        }
    }
}

#[test]
fn deleting_asks_first_and_can_be_undone() {
    let mut studio = enemies();
    studio.run("Tables.Delete", &[]);
    assert_eq!((studio.workspace().table_question(), studio.writes()), (Some(&Question::DeleteTable), 0));
    studio.run("Tables.Delete", &[("table", "Enemies")]);
    assert!(studio.shows(Output, "Problems").contains("there is no table \"Enemies\""));
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.file(ENEMIES), ENEMIES_TEXT);
}

#[test]
fn an_ambiguous_file_waits_for_an_answer_and_then_goes_on() {
    let mut studio = enemies();
    import(&mut studio, "saved/Prices.csv", "Name\tCost\nSword\t1,500\n");
    assert!(studio.session.refusal().unwrap().cause.contains("[Decimal mark] comma"));
    assert_eq!(studio.workspace().table_question(), Some(&Question::Import("Prices".into())));
    studio.run("Tables.FinishImport", &[("decimal", "comma")]);
    assert_eq!((column(&studio, "Cost"), studio.workspace().table_question()), (vec!["1.5".into()], None));
}

#[test]
fn an_export_imports_over_its_table_only_when_told_to() {
    let mut studio = enemies();
    studio.run("Tables.ExportCsv", &[]);
    let offered = |request| if let Request::WriteFile(offered) = request { Some(offered.files) } else { None };
    let (name, bytes) = studio.session.take_requests().into_iter().find_map(offered).unwrap().remove(0);
    import(&mut studio, &name, &String::from_utf8(bytes).unwrap().replace("Ghost,5", "Ghost,6"));
    assert_eq!(studio.file(ENEMIES), ENEMIES_TEXT);
    studio.run("Tables.FinishImport", &[("replace", "true")]);
    assert_eq!(column(&studio, "Health"), ["10", "1/3", "30", "6"]);
    set(&mut studio, "Bat", "Health", "=1/0");
    assert!(studio.refused("Tables.ExportXlsx", &[]).contains("division by zero"));
}
