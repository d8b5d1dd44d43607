//! `table merge` beside daff, on the same rows and the same edits.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use beatwright_table::Table;
use beatwright_tests::program::beatwright;
use fastrand::Rng;

use crate::figures::{heading, median, millis, row};
use crate::inputs::write;

/// One row in so many is edited, one deleted and one added by each side.
const SPACING: usize = 100;

#[derive(Clone)]
struct Note {
    name: String,
    beat: f64,
    lane: usize,
}

fn edited(notes: &[Note], side: usize) -> Vec<Note> {
    let change = |(number, note): (usize, &Note)| match (number + side * SPACING / 2) % SPACING {
        1 => vec![Note { lane: note.lane % 4 + 1, ..note.clone() }],
        2 => Vec::new(),
        3 => vec![note.clone(), Note { name: format!("New {number}"), beat: note.beat + 0.125, ..*note }],
        _ => vec![note.clone()],
    };
    notes.iter().enumerate().flat_map(change).collect()
}

fn as_table(notes: &[Note]) -> String {
    let columns = [("Beat", "number"), ("Lane", "integer"), ("Difficulty", "choices")];
    let columns: String =
        columns.map(|(name, kind)| format!("  {{ name = \"{name}\", type = \"{kind}\" }},\n")).concat();
    let row = |Note { name, beat, lane }: &Note| {
        format!("  {{ _name = \"{name}\", Beat = {beat}, Lane = {lane}, Difficulty = \"Hard\" }},\n")
    };
    format!("format = 1\n\ncolumns = [\n{columns}]\n\nrows = [\n{}]\n", notes.iter().map(row).collect::<String>())
}

fn as_csv(notes: &[Note]) -> String {
    let rows = notes.iter().map(|Note { name, beat, lane }| format!("{name},{beat},{lane},Hard\n"));
    ["_name,Beat,Lane,Difficulty\n".to_owned()].into_iter().chain(rows).collect()
}

/// The median seconds of a command that merges three files into the second, and that file afterwards.
fn time(folder: &Path, files: [(&str, String); 3], runs: usize, command: impl Fn() -> Command) -> (f64, String) {
    let run = |_| {
        files.iter().for_each(|(name, text)| write(&folder.join(name), text));
        let (start, mut command) = (Instant::now(), command());
        let status =
            command.current_dir(folder).args(files.each_ref().map(|(name, _)| name)).stderr(Stdio::null()).status();
        assert!(status.as_ref().is_ok_and(|status| status.success()), "{command:?}: {status:?}");
        start.elapsed().as_secs_f64()
    };
    (
        median(&(0..runs).map(run).collect::<Vec<_>>()),
        std::fs::read_to_string(folder.join(files[1].0)).expect("a result"),
    )
}

pub fn run(runs: usize) {
    let (scratch, mut random) = (tempfile::tempdir().expect("a scratch folder"), Rng::with_seed(1));
    let (folder, columns) = (scratch.path(), ["Rows", "Beatwright, ms", "daff", "daff with --id", "Times daff's best"]);
    heading("Merging a chart, from starting the process to its end:", &columns);
    for (count, is_sorted) in [(500, false), (5_000, false), (100_000, false), (100_000, true)] {
        let note =
            |number| Note { name: format!("Hard {number}"), beat: number as f64 / 4.0, lane: random.usize(1..=4) };
        let notes: Vec<_> = (0..count).map(note).collect();
        let [ours, mut theirs] = [0, 1].map(|side| edited(&notes, side));
        if is_sorted {
            theirs.sort_by_key(|note| note.lane);
        }
        let files = |names: [&'static str; 3], text: fn(&[Note]) -> String| {
            [(names[0], text(&notes)), (names[1], text(&ours)), (names[2], text(&theirs))]
        };
        let (own, merged) = time(folder, files(["a.table", "b.table", "c.table"], as_table), runs, || {
            let mut command = beatwright(folder);
            command.args(["table", "merge"]);
            command
        });
        assert_eq!(Table::parse(&merged).expect("a whole table").row_count(), count);
        let peers = [&[][..], &["--id", "_name"]].map(|options| {
            let daff = || {
                let mut command = Command::new("daff");
                command.args(["merge", "--output", "b.csv"]).args(options);
                command
            };
            time(folder, files(["a.csv", "b.csv", "c.csv"], as_csv), runs, daff).0
        });
        let name = format!("{count}{}", if is_sorted { ", one side sorted" } else { "" });
        row(&name, [millis(own), millis(peers[0]), millis(peers[1]), format!("{:.1}", peers[0].min(peers[1]) / own)]);
    }
}
