mod charts;
mod columns;
mod documents;
mod layouts;
mod model;
mod rows;

use super::{Format, Merged, Side, merge};
use crate::{Diff, Table};

const CHART: &[&str] = &["Beat number", "Lane integer", "Hold number"];
const ENEMIES: &[&str] = &["Health integer", "Speed number"];

/// Each column is a name and a type, and perhaps more of its pairs. Each row is a name and its pairs, or a comment.
fn table(columns: &[&str], rows: &[&str]) -> String {
    let column = |column: &&str| {
        let mut words = column.splitn(3, ' ');
        let (name, kind) = (words.next().unwrap(), words.next().unwrap());
        let more: String = words.map(|more| format!(", {more}")).collect();
        format!("  {{ name = \"{name}\", type = \"{kind}\"{more} }},\n")
    };
    let row = |row: &&str| match row.split_once(": ") {
        _ if row.starts_with('#') => format!("  {row}\n"),
        Some((name, pairs)) => format!("  {{ _name = \"{name}\", {pairs} }},\n"),
        None => format!("  {{ {row} }},\n"),
    };
    let [columns, rows]: [String; 2] = [columns.iter().map(column).collect(), rows.iter().map(row).collect()];
    format!("format = 1\n\ncolumns = [\n{columns}]\n\nrows = [\n{rows}]\n")
}

fn merged(ancestor: &str, ours: &str, theirs: &str) -> Merged {
    merge(Format::of_texts([ancestor, ours, theirs]), ancestor, ours, theirs).unwrap()
}

#[track_caller]
fn clean(ancestor: &str, ours: &str, theirs: &str) -> String {
    let marked = merged(ancestor, ours, theirs).marked;
    assert!(marked.conflicts().is_empty(), "{}", marked.text());
    marked.text()
}

/// The merge gives `expected` whichever side is ours.
#[track_caller]
fn both_ways(ancestor: &str, one: &str, other: &str, expected: &str) {
    assert_eq!(clean(ancestor, one, other), expected);
    assert_eq!(clean(ancestor, other, one), expected);
}

/// The causes, and the text each way. Its markers must read back as they were written.
#[track_caller]
fn conflicted(ancestor: &str, ours: &str, theirs: &str) -> (Vec<String>, [String; 2]) {
    let marked = merged(ancestor, ours, theirs).marked;
    assert_eq!(super::Marked::read(&marked.text()).as_ref(), Ok(&marked));
    let mut causes: Vec<_> = marked.conflicts().iter().map(|conflict| conflict.cause.clone()).collect();
    causes.dedup();
    (causes, Side::BOTH.map(|side| marked.side(side)))
}

#[test]
fn a_diff_tells_of_columns_rows_cells_and_comments() {
    let old = ["# Bosses", "Bat: Health = 1, Speed = 2", "Ogre: Health = 9, Speed = 1", "Rat: Health = 2, Speed = 0.5"];
    let new = ["Bat: Life = 1, Speed = 2.0", "Mouse: Life = 2, Speed = \"1/2\"", "Imp: Life = 4", "# Small"];
    let [old, new] = [table(ENEMIES, &old), table(&["Life integer", "Speed number"], &new)];
    let diff = Diff::between(&Table::parse(&old).unwrap(), &Table::parse(&new).unwrap());
    let expected = [
        "~ column \"Life\": renamed from \"Health\"",
        "- row \"Ogre\": Life = 9, Speed = 1",
        "~ row \"Mouse\": renamed from \"Rat\"",
        "+ row \"Imp\": Life = 4",
        "+ # Small",
        "- # Bosses",
    ];
    assert_eq!(diff.to_text().lines().collect::<Vec<_>>(), expected);
    assert_eq!([0, 1, 2].map(|row| diff.of_row(row).map(|change| change.sign())), [None, Some('~'), Some('+')]);
    assert_eq!([0, 1, 2].map(|row| diff.deleted_above(row).len()), [0, 1, 0]);
}

#[test]
fn markers_of_every_style_are_read_and_stray_ones_are_named() {
    let text = "a\r\n<<<<<<< HEAD\r\nb\r\n||||||| base\r\nc\r\n=======\r\nd\r\ne\r\n>>>>>>> topic\r\n=======\r\n";
    let marked = super::Marked::read(text).unwrap();
    assert_eq!(marked.side(Side::Ours), "a\r\nb\r\n=======\r\n");
    assert_eq!(marked.settled(|_| super::Choice::Both), "a\r\nb\r\nd\r\ne\r\n=======\r\n");
    assert_eq!(marked.lines_of(Side::Theirs).next(), Some(2..4));
    assert_eq!(super::Marked::read("a\n<<<<<<< HEAD\nb\n"), Err(2));
    assert_eq!(super::Marked::read("a\nb\n>>>>>>> topic\n"), Err(3));
}
