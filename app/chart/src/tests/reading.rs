use beatwright_notes::{Chart, ChartColumns};
use beatwright_plugin::Value;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;

const NUMBERS: &[&str] = &["", "0", "2", "1 1/3", "-1", "x", "=1/0", "=sqrt(2)", "9223372036854775807", "1e300"];
const NAMED: &[&str] = &["", "Hard", "hard; ÉASY", "éasy", " , ", "Normal, Hard", "=1/0", "=7"];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn it_agrees_with_the_game(
        kind in select(&["number", "text"][..]),
        rows in prop::collection::vec((select(NUMBERS), select(NUMBERS), select(NUMBERS), select(NAMED)), 0..40),
    ) {
        let line = |(beat, lane, hold, named)| {
            format!("{{ Beat = '{beat}', Lane = '{lane}', Hold = '{hold}', Difficulty = '{named}' }},")
        };
        let lines: Vec<_> = rows.into_iter().map(line).collect();
        let text = chart(&lines.iter().map(String::as_str).collect::<Vec<_>>());
        let text = text.replace("integer", kind).replace("number", kind);
        let text = text.replace(r#", options = ["Easy", "Normal", "Hard"]"#, "");
        let (sheet, view) = (sheet(&text), view(&text));
        let columns = ChartColumns::fetch(|name| {
            let column = sheet.table().column(name)?;
            let value = |row| sheet.value(row, column).cloned().unwrap_or(Value::Number(f64::NAN));
            Some((0..lines.len()).map(value).collect())
        });
        let game = Chart::read(&columns.unwrap());
        prop_assert_eq!(view.difficulties(), game.difficulties());
        for name in ["", "HARD", "Éasy", "Normal", "7", "Unheard of"] {
            let ours = view.notes_in(view.difficulty(name));
            let ours = ours.map(|note| (note.row, note.placed.spot(), note.placed.end()));
            let theirs = game.notes.iter().filter(|note| note.is_in(name));
            let theirs = theirs.map(|note| (note.row, (note.beat, note.lane), note.end.unwrap_or(note.beat)));
            prop_assert_eq!(ours.collect::<Vec<_>>(), theirs.collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_range_has_the_holds_that_began_long_before() {
    let mut notes: Vec<_> = (0..1000).map(|beat| tap(&beat.to_string(), 1)).collect();
    notes.extend([hold("3", 2, "2000"), hold("200", 3, "300")]);
    let view = view(&edited(&chart(&[]), "Hard", &adding(&notes)));
    let between = |from, until| view.between(from, until).map(|note| note.placed).collect::<Vec<_>>();
    assert_eq!(between(500.0, 501.0), [notes[1000], notes[1001], notes[500], notes[501]]);
    assert_eq!(between(1500.0, f64::INFINITY), [notes[1000]]);
    assert_eq!(between(f64::NAN, 5.0), []);
    assert_eq!(view.end(), beats("2003"));
    assert_eq!(view.find(view.difficulty("hard"), beats("200"), 3).map(|note| note.placed), Some(notes[1001]));
    assert_eq!(view.find(view.difficulty("Easy"), beats("200"), 3), None);
}

#[test]
fn formulas_and_missing_columns_lock_a_chart() {
    let text = chart(&["{ Beat = 1, Lane = 1, Hold = '=1' },", "{ _name = 'Chorus 1', Beat = '=4 * 4', Lane = 3 },"]);
    let cause = "Beat is worked out by a formula in row \"Chorus 1\"; change the formula in the Tables panel";
    assert_eq!((view(&text).locked(), view(&text).notes().len()), (Some(cause), 2));
    assert_eq!(view(&text).edit("Hard", &TempoMap::default(), &adding(&[tap("1", 2)])), Err(cause.into()));
    assert_eq!(view(&text.replace("'=4 * 4'", "16")).locked(), None);
    assert!(view(&chart(&[]).replace("Lane", "Track")).locked().unwrap().contains("no Lane column"));
}
