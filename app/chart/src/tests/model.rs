//! Random edits, held against a list of notes for each difficulty.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::NewNote;
use crate::headings::{bar_number, heading};

const DIFFICULTIES: [&str; 3] = ["Easy", "Normal", "Hard"];

/// Each spot's length and ID.
type Notes = BTreeMap<(Fraction, i64), (Fraction, String)>;

fn notes_of(view: &ChartView, difficulty: &str) -> Notes {
    let id = |row| view.sheet().table().source(row, 4);
    let notes: Vec<_> = view.notes_in(view.difficulty(difficulty)).collect();
    let by_spot: Notes = notes.iter().map(|note| (note.placed.spot(), (note.placed.length, id(note.row)))).collect();
    assert_eq!(by_spot.len(), notes.len(), "two notes share a spot");
    by_spot
}

fn placed() -> impl Strategy<Value = Placed> {
    let thirds = |count| Fraction::new(count, 3).unwrap();
    (0..12_i64, 1..3_i64, 0..3_i64).prop_map(move |(beat, lane, length)| Placed {
        beat: thirds(beat * 4),
        lane,
        length: thirds(length),
    })
}

/// The rows in one of the layouts that a file may have.
fn file(rows: &[(Placed, &str)], layout: u8, has_headings: bool) -> String {
    let mut text = String::new();
    let rows: BTreeMap<_, _> = rows.iter().map(|row| (row.0.spot(), row)).collect();
    for (index, (Placed { beat, lane, length }, named)) in rows.into_values().enumerate() {
        if has_headings && index % 3 == 0 {
            text += &format!("\n# {}, bar {}\n", DIFFICULTIES[index % 2], index / 3 + 1);
        }
        let pairs =
            format!("Beat = '{beat}'|Lane = {lane}|Difficulty = '{named}'|ID = 'old {index}'|Hold = '{length}'");
        text += &match layout {
            0 => format!("  {{ {} }}, # remark\n", pairs.replace('|', ", ")),
            1 => format!("{{{}}},", pairs.replace('|', ",")),
            _ => format!("\n[[rows]]\n{} # remark\n", pairs.replace('|', "\n")),
        };
    }
    match layout {
        0 => format!("{COLUMNS}rows = [\n{text}]\n"),
        1 => format!("{COLUMNS}rows = [{}]", text.trim_end_matches(',')),
        _ => format!("{COLUMNS}{}", text.trim_end()),
    }
}

type Step = (usize, Vec<(Index, Option<Placed>)>, Vec<Placed>);

fn step() -> impl Strategy<Value = Step> {
    let touched = prop::collection::vec((any::<Index>(), prop::option::weighted(0.7, placed())), 0..4);
    (0..3_usize, touched, prop::collection::vec(placed(), 0..4))
}

/// The edit that a step makes of a view, which it also makes in `notes`.
fn apply(view: &ChartView, (difficulty, touched, added): &Step, notes: &mut Notes) -> Edit {
    let there: Vec<_> = view.notes_in(view.difficulty(DIFFICULTIES[*difficulty])).collect();
    let touched = touched.iter().filter(|_| !there.is_empty()).map(|(index, to)| (index.get(&there).row, *to));
    let (mut edit, mut landing) = (Edit::default(), Vec::new());
    for (row, to) in touched.collect::<BTreeMap<_, _>>() {
        let from = view.note(row).unwrap().placed;
        if to != Some(from) {
            let (_, id) = notes.remove(&from.spot()).unwrap();
            landing.extend(to.map(|to| (to, id)));
        }
        match to {
            Some(to) => edit.change.push((row, to)),
            None => edit.remove.push(row),
        }
    }
    for &placed in added {
        edit.add.push(NewNote { placed, extra: vec![("id".into(), "new".into())] });
        landing.push((placed, "new".into()));
    }
    notes.extend(landing.into_iter().map(|(placed, id)| (placed.spot(), (placed.length, id))));
    edit
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn edits_change_one_difficulty_keep_extra_columns_and_undo_to_the_byte(
        rows in prop::collection::vec((placed(), select(&["", "Easy", "Hard", "Normal, Hard"][..])), 0..12),
        (layout, has_headings, newline) in (0..3_u8, any::<bool>(), select(&["\n", "\r\n"][..])),
        steps in prop::collection::vec(step(), 1..6),
    ) {
        let original = file(&rows, layout, has_headings).replace('\n', newline);
        let mut model = DIFFICULTIES.map(|name| notes_of(&view(&original), name));
        let (mut text, mut inverses) = (original.clone(), Vec::new());
        for step in &steps {
            let before = view(&text);
            let edit = apply(&before, step, &mut model[step.0]);
            inverses.push(before.edit(DIFFICULTIES[step.0], &TempoMap::default(), &edit).unwrap().apply(&mut text));
            let after = view(&text);
            prop_assert_eq!(&DIFFICULTIES.map(|name| notes_of(&after, name)), &model, "{}", text);
            prop_assert_eq!(after.sheet().problems(), []);
            prop_assert_eq!(text.matches('\n').count(), text.matches(newline).count());
            prop_assert_eq!(text.matches("# remark").count(), original.matches("# remark").count());
        }
        for inverse in inverses.iter().rev() {
            inverse.apply(&mut text);
        }
        prop_assert_eq!(text, original);
    }

    #[test]
    fn rows_stay_in_order_under_their_headings(
        start in select(&["", "rows = []", "rows = [\n  # Normal, bar 2\n]", "[more]\n\n# Hard, bar 3\n"][..]),
        steps in prop::collection::vec(step(), 1..10),
    ) {
        let (mut text, mut model) = (format!("{COLUMNS}{start}"), <[Notes; 3]>::default());
        for step in &steps {
            text = edited(&text, DIFFICULTIES[step.0], &apply(&view(&text), step, &mut model[step.0]));
            let view = view(&text);
            let comments = view.sheet().table().comment_lines();
            for name in DIFFICULTIES {
                prop_assert!(view.notes_in(view.difficulty(name)).is_sorted_by_key(|note| note.row), "{}", text);
                for note in view.notes_in(view.difficulty(name)).filter(|_| start.contains('#')) {
                    let above = comments.iter().rfind(|line| line.next_row <= note.row).unwrap();
                    let bar = bar_number(&TempoMap::default(), note.placed.beat);
                    prop_assert_eq!(above.text, heading(name, bar), "{}", text);
                }
            }
        }
    }
}
