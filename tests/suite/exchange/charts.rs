//! An imported chart has a comment line for each difficulty and bar.

use super::Desk;

fn headings(table: &str, difficulty: &str) -> usize {
    table.lines().filter(|line| line.starts_with(&format!("  # {difficulty}, bar "))).count()
}

/// The comment above a row.
fn heading_of<'t>(table: &'t str, name: &str) -> &'t str {
    let above = &table[..table.find(&format!("_name = \"{name}\"")).expect(table)];
    above.lines().rev().find_map(|line| line.strip_prefix("  # ")).unwrap()
}

#[test]
fn each_note_is_named_and_goes_under_its_difficulty_and_bar() {
    let csv = "beat;lane;difficulty\n8;1;hard\n3 2/3;2;Easy\n4;3;Easy\n4,5;4;Normal, Hard\n0;1;Expert\n12;2;\n";
    let table = Desk::new().import(csv, "Chart.table");
    assert_eq!(["Easy", "Normal", "Hard", "Expert"].map(|name| headings(&table, name)), [64; 4]);
    assert_eq!(
        ["Easy 1", "Easy 2", "Hard 1", "Hard 2", "Expert 1", "Note 1"].map(|name| heading_of(&table, name)),
        ["Easy, bar 1", "Easy, bar 2", "Hard, bar 2", "Hard, bar 3", "Expert, bar 1", "Bar 4"]
    );
}

#[test]
fn there_are_as_many_bars_as_the_notes_need_within_a_limit() {
    let desk = Desk::new();
    assert_eq!(headings(&desk.import("Beat,Lane,Difficulty\n", "Empty.table"), "Normal"), 64);
    assert_eq!(headings(&desk.import("Beat,Lane,Difficulty\n400,1,Easy\n", "Long.table"), "Normal"), 101);
    let far = desk.import("Beat,Lane,Difficulty\n4000000000,1,Easy\n", "Far.table");
    assert!(heading_of(&far, "Easy 1") == "Easy, bar 1000000001" && far.lines().count() < 41_000);
}

#[test]
fn in_a_project_the_song_gives_the_bars_and_its_tempo_map_the_metre() {
    let (desk, csv) = (Desk::new(), "Beat,Lane,Difficulty\n6,1,Normal\n");
    let bars = headings(&desk.import(csv, "my game/Tables/Groove.table"), "Hard");
    assert!((16..=17).contains(&bars), "{bars}");
    desk.import("beat,tempo,metre\n0,120,3\n", "my game/Tables/Groove.tempo");
    let table = desk.import(&format!("{csv}9,2,Normal\n"), "my game/Tables/Groove.table");
    assert_eq!(["Normal 1", "Normal 2"].map(|name| heading_of(&table, name)), ["Normal, bar 3", "Normal, bar 4"]);
    assert_eq!(desk.succeed(&["check", "my game"]), "");
}

#[test]
fn a_templates_chart_comes_back_byte_for_byte_over_itself_and_note_for_note_elsewhere() {
    let (desk, chart) = (Desk::new(), "my game/Tables/Groove.table");
    let before = desk.read(chart);
    let notes = |table: &str| {
        let json = desk.succeed(&["table", "export", table, "--format", "json"]);
        let mut rows: Vec<_> = json.lines().map(|line| line.trim_end_matches(',').to_owned()).collect();
        rows.sort();
        rows
    };
    for format in ["csv", "tsv", "xlsx"] {
        let (file, copy) = (format!("Groove.{format}"), format!("{format}.table"));
        desk.succeed(&["table", "export", chart, "-o", &file]);
        for table in [chart, &copy] {
            desk.succeed(&["table", "import", &file, "-o", table]);
        }
        assert_eq!((desk.read(chart), notes(&copy)), (before.clone(), notes(chart)));
    }
    assert!(!desk.path("my game/Tables/.replaced").exists());
}
