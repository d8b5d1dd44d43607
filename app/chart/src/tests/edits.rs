use super::*;
use crate::{NewNote, new_chart};

fn changing(row: usize, placed: Placed) -> Edit {
    Edit { change: vec![(row, placed)], ..Edit::default() }
}

fn removing(row: usize) -> Edit {
    Edit { remove: vec![row], ..Edit::default() }
}

#[test]
fn notes_go_under_their_headings_which_are_added_when_missing() {
    let text = new_chart(&Columns::default(), &["Easy", "Hard"], 2).replace("  # Easy, bar 1\n", "");
    let text = edited(&text, "easy", &adding(&[tap("17", 1), tap("5", 2), tap("1/3", 1), tap("4", 1), tap("16", 1)]));
    let text = edited(&text, "Expert", &adding(&[hold("4", 1, "1.5")]));
    let rows = r#""Hard", "Expert"] },
]

rows = [
  # Easy, bar 1
  { _name = "Easy 1", Beat = "1/3", Lane = 1, Difficulty = "Easy" },
  # Easy, bar 2
  { _name = "Easy 2", Beat = 4, Lane = 1, Difficulty = "Easy" },
  { _name = "Easy 3", Beat = 5, Lane = 2, Difficulty = "Easy" },
  # Easy, bar 5
  { _name = "Easy 4", Beat = 16, Lane = 1, Difficulty = "Easy" },
  { _name = "Easy 5", Beat = 17, Lane = 1, Difficulty = "Easy" },
  # Hard, bar 1
  # Hard, bar 2
  # Expert, bar 2
  { _name = "Expert 1", Beat = 4, Lane = 1, Hold = 1.5, Difficulty = "Expert" },
]
"#;
    assert!(text.ends_with(rows), "{text}");
}

#[test]
fn a_moved_row_keeps_its_name_its_cells_and_its_comment() {
    let other = "{ Beat = 5, Lane = 1 },";
    let text = chart(&["# Bar 1", "# drop", "{ _name = 'A', Beat = 0, Lane = 1, ID = 'v' }, # kick", "# Bar 2", other]);
    let moved = "{ _name = 'A', Beat = 6, Lane = 1, Hold = 1, ID = 'v' }, # kick";
    assert_eq!(
        edited(&text, "", &changing(0, hold("6", 1, "1"))),
        chart(&["# Bar 1", "# drop", "# Bar 2", other, moved])
    );
    assert_eq!(edited(&text, "", &changing(0, tap("1", 1))), text.replace("Beat = 0", "Beat = 1"));
}

#[test]
fn a_shared_row_stays_for_the_others() {
    let text = chart(&["{ _name = 'hard 60', Beat = 1, Lane = 1, ID = 'v' }, # kick"]);
    let rows = [
        r#"{ _name = 'hard 60', Beat = 1, Lane = 1, Difficulty = "Easy, Normal", ID = 'v' }, # kick"#,
        r#"{ _name = "Hard 61", Beat = 1, Lane = 2, Difficulty = "Hard", ID = 'v' },"#,
    ];
    assert_eq!(edited(&text, "Hard", &changing(0, tap("1", 2))), chart(&rows));
    assert_eq!(edited(&text.replace("choices", "choice"), "Hard", &changing(0, tap("1", 2))), chart(&rows));
    assert_eq!(edited(&text, "Hard", &changing(0, tap("1", 1))), text);
    assert_eq!(edited(&text, "Hard", &adding(&[tap("1", 1)])), text);
}

#[test]
fn missing_columns_are_added_only_when_needed() {
    let text =
        "format = 1\ncolumns = [\n  { name = 'beat', type = 'number' },\n  { name = 'lane', type = 'integer' },\n]\n";
    let text = edited(text, "", &adding(&[tap("1", 1)]));
    assert!(
        text.ends_with("'integer' },\n]\n\nrows = [\n  { _name = \"Note 1\", beat = 1, lane = 1 },\n]\n"),
        "{text}"
    );
    let note = NewNote { placed: hold("1", 1, "2"), extra: vec![("Sound".into(), "clap".into())] };
    let text = edited(&text, "Hard", &Edit { add: vec![note], ..Edit::default() });
    assert_eq!([played(&text, "Normal"), played(&text, "Hard")], [[tap("1", 1)], [hold("1", 1, "2")]]);
    assert!(text.contains("Sound = \"clap\"") && sheet(&text).problems().is_empty(), "{text}");
}

#[test]
fn a_length_that_a_formula_gives_does_not_change_as_the_note_moves() {
    let formula = r#""Hold", type = "number", formula = "Beat * 2""#;
    let text = chart(&["{ Beat = 1, Lane = 1 },"]).replace(r#""Hold", type = "number""#, formula);
    let edit = Edit { change: vec![(0, hold("3", 1, "2"))], ..adding(&[tap("4", 2)]) };
    assert_eq!(played(&edited(&text, "", &edit), ""), [hold("3", 1, "2"), tap("4", 2)]);
}

#[test]
fn refusals_give_the_cause() {
    let view = view(&chart(&["{ Beat = 1, Lane = 1, Difficulty = 'Easy' },"]));
    let last = "9223372036854775807";
    for (difficulty, edit, cause) in [
        ("Easy", changing(0, tap("-0.25", 1)), "beat -0.25, before the first beat"),
        ("Easy", adding(&[hold("1", 1, "-1")]), "held for -1 beats"),
        ("Easy", adding(&[tap("1", 0)]), "no lane 0"),
        ("Easy", adding(&[hold(last, 1, last)]), "cannot be counted"),
        ("Hard", removing(0), "row 1 is not a note of this difficulty"),
        ("Easy", removing(7), "row 8 is not a note"),
        ("Easy, Hard", removing(0), "one at a time"),
    ] {
        let error = view.edit(difficulty, &TempoMap::default(), &edit).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
