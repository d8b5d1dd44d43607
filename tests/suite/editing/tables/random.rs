//! Random edits of every kind, through sorted and filtered views.

use std::collections::BTreeSet;

use beatwright_session::Call;
use beatwright_table::ColumnKind;
use fastrand::Rng;

use super::*;

const TEXTS: [&str; 12] =
    ["2", "0,5", "5 1/3", "17", "", "true", "Hard", "Slime", "=Health+1", "=(", "曲 \"e\" #", "1\t2\n3\t4\n5"];
const PLAIN: [&str; 20] = [
    "AddRow",
    "InsertRow",
    "DuplicateRows",
    "MoveRowsUp",
    "MoveRowsDown",
    "RemoveRow",
    "FillDown",
    "FillRight",
    "FillSeries",
    "KeepValues",
    "Clear",
    "Toggle",
    "Copy",
    "Cut",
    "Paste",
    "SortAscending",
    "ShowAll",
    "MoveColumnLeft",
    "RemoveColumn",
    "Undo",
];

fn any_call(studio: &Studio, rng: &mut Rng) -> Call {
    let (rows, columns) = studio.workspace().grid().unwrap().size();
    let (text, kind) = (TEXTS[rng.usize(..TEXTS.len())], ColumnKind::ALL[rng.usize(..9)].name());
    let to = |name: &str| Call::to(&format!("Tables.{name}"));
    let corner =
        |call: Call, row, column, rng: &mut Rng| call.at(row, rng.usize(..=rows)).at(column, rng.usize(..columns));
    match rng.u8(..32) {
        0..=5 => corner(corner(to("Select"), "row", "column", rng), "to_row", "to_column", rng),
        6 => corner(to("Select"), "row", "column", rng).with("mode", "toggle"),
        7..=9 => corner(to("SetCell"), "row", "column", rng).with("value", text).with("then", "enter"),
        10 | 11 => to("Paste").with("text", text),
        12 => to("AddColumn").at("before", rng.usize(..columns)).with("name", text).with("type", kind),
        13 => to("ChangeColumn").with("type", kind).with("keep", rng.bool()),
        14 => to("ChangeColumn").with(if rng.bool() { "name" } else { "formula" }, text),
        15 => to("ReplaceAll").with("text", "1").with("with", text),
        16 => to("Filter").with("condition", ["<5", "<>", "e"][rng.usize(..3)]),
        17 => to(if rng.bool() { "Rename" } else { "New" }).with("name", text).with("kind", "chart"),
        18 => to("Open").with("table", ["Enemies", "Waves", "Groove"][rng.usize(..3)]),
        _ => to(PLAIN[rng.usize(..PLAIN.len())]),
    }
}

#[test]
fn random_edits_undo_and_redo_to_the_byte() {
    let mut made = BTreeSet::new();
    for seed in 0..16 {
        let (mut rng, newline) = (Rng::with_seed(seed), if seed % 2 == 0 { "\n" } else { "\r\n" });
        let mut studio = Studio::open("empty", &[(ENEMIES, &ENEMIES_TEXT.replace('\n', newline)), (WAVES, WAVES_TEXT)]);
        if seed % 4 == 3 {
            studio = short_song();
        }
        let first = studio.files();
        for _ in 0..100 {
            let (call, before) = (any_call(&studio, &mut rng), studio.files());
            let (command, outcome) = (call.command.clone(), studio.session.run(call));
            assert!(outcome.is_ok() || studio.files() == before, "seed {seed}: {command} was half done");
            made.extend((studio.files() != before).then_some(command));
            studio.session.inspect(Tables);
        }
        let (last, mut steps) = (studio.files(), 0);
        while studio.is_enabled("Edit.Undo") {
            studio.run("Edit.Undo", &[]);
            steps += 1;
        }
        assert_eq!(studio.files(), first, "seed {seed}");
        (0..steps).for_each(|_| studio.run("Edit.Redo", &[]));
        assert_eq!(studio.files(), last, "seed {seed}");
    }
    assert!(made.len() >= 22, "only {made:?} changed anything");
}
