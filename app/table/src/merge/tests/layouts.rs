//! Files as people lay them out.

use super::*;

const SECTIONS: &str = "format = 1\n\n[[columns]]\nname = \"A\"\ntype = \"integer\"\n\n[[columns]]\nname = \"B\"\n\
    type = \"integer\"\n\n[[rows]]\n_name = 'x'\nA   =   1 # one\nB = 2\n\n# Last\n[[rows]]\n_name = 'y'\nA = 3";
const ONE_LINE: &str = "columns = [{name='A',type='integer'},{name='B',type='integer'}]\n\
    rows = [{_name='x',A   =   1,B = 2},{_name='y',A = 3}]";

#[test]
fn what_neither_side_touched_stays_byte_for_byte() {
    let usual = table(&["A integer", "B integer"], &["x: A   =   1, B = 2", "# Last", "y: A = 3"]);
    let windows = format!("\u{feff}# Ours\r\n{}", usual.replace('\n', "\r\n"));
    for start in [SECTIONS, ONE_LINE, &usual, &windows] {
        let (one, other) = (start.replace("=   1", "=   7"), start.replace("B = 2", "B = 8"));
        both_ways(start, &one, &other, &one.replace("B = 2", "B = 8"));
        both_ways(start, start, start, start);
    }
}

#[test]
fn the_result_has_our_line_endings() {
    let start = table(ENEMIES, &["Bat: Health = 1"]);
    let theirs = table(ENEMIES, &["Bat: Health = 1", "# New", "Imp: Health = 4"]);
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(clean(&start, &windows(&start), &theirs), windows(&theirs));
    assert_eq!(clean(&windows(&start), &start, &windows(&theirs)), theirs);
    let marked =
        merged(&start, &windows(&start.replace("h = 1", "h = 2")), &start.replace("h = 1", "h = 3")).marked.text();
    assert_eq!(marked.matches('\n').count(), marked.matches("\r\n").count());
}

#[test]
fn rows_are_added_in_any_layout_and_after_a_change_of_layout() {
    let with_row = |start: &str, name| {
        let table = Table::parse(start).unwrap();
        table.insert_row(2, name, &[(0, "5".into())]).unwrap().applied_to(start)
    };
    for (start, ours) in [(SECTIONS, SECTIONS), (ONE_LINE, ONE_LINE), (ONE_LINE, SECTIONS), (SECTIONS, ONE_LINE)] {
        let merged = Table::parse(&clean(start, &with_row(ours, "p"), &with_row(start, "q"))).unwrap();
        assert_eq!(merged.row_names().collect::<Vec<_>>(), ["x", "y", "p", "q"], "{}", merged.text());
    }
}

#[test]
fn comments_of_both_sides_are_kept() {
    let start = table(ENEMIES, &["Bat: Health = 1"]);
    let ours = format!("# Enemies\n{}", start.replace("1 },", "1 }, # weak"));
    let theirs = start.replace("1 },", "2 }, # flies") + "# The end\n";
    let merged = clean(&start, &ours, &theirs);
    assert!(merged.starts_with("# Enemies\n") && merged.ends_with("]\n# The end\n"), "{merged}");
    assert!(merged.contains("  # flies\n  { _name = \"Bat\", Health = 2 }, # weak\n"), "{merged}");
    let sides = ["# One\n", "# Two\n"].map(|title| format!("{title}{start}"));
    assert_eq!(conflicted(&format!("# None\n{start}"), &sides[0], &sides[1]).1, sides);
}
