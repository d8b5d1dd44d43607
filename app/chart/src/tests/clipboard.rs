use beatwright_time::{SongTime, TempoChange};

use super::*;
use crate::paste;

fn pasted(text: &str) -> Result<Vec<Placed>, String> {
    Ok(paste(text, &Columns::default(), beats("8"))?.iter().map(|note| note.placed).collect())
}

#[test]
fn triplets_stay_exact_across_tempo_changes() {
    let triplets = |first: i64| {
        let third = |count| Placed { beat: Fraction::new(first * 3 + count, 3).unwrap(), ..hold("0", 1, "1/6") };
        (0..30).map(third).collect::<Vec<_>>()
    };
    let mut text = edited(&chart(&[]), "Easy", &adding(&triplets(2)));
    let add = paste(&view(&text).copy(&(0..30).collect::<Vec<_>>()), &Columns::default(), beats("100")).unwrap();
    let change = |(beat, tempo)| TempoChange { beat: beats(beat), tempo: Some(tempo), ..TempoChange::default() };
    let map =
        TempoMap::new(SongTime::ZERO, &[("101", 133.7), ("103.9", 61.0), ("107 1/3", 240.0)].map(change)).unwrap();
    view(&text).edit("Hard", &map, &Edit { add, ..Edit::default() }).unwrap().apply(&mut text);
    assert_eq!(played(&text, "Hard"), triplets(100));
}

#[test]
fn extra_columns_come_along_and_no_spreadsheet_runs_them() {
    let ids = ["'=1+1", "=Lane", "@a", "-1", "'quoted", "a\tb\n\"c\", d", " spaced "];
    let line = |(beat, id)| format!("{{ Beat = '{beat} 1/3', Lane = 1, Hold = '1/3', ID = {id:?} }},");
    let lines: Vec<_> = (4..).zip(ids).map(line).collect();
    let copied =
        view(&chart(&lines.iter().map(String::as_str).collect::<Vec<_>>())).copy(&[6, 5, 4, 3, 2, 1, 0, 0, 99]);
    assert!(
        copied.starts_with("Beat\tLane\tHold\tID\n0\t1\t0 1/3\t''=1+1\n1\t1\t0 1/3\t'=Lane\n2\t1\t0 1/3\t'@a\n"),
        "{copied}"
    );
    let add = paste(&copied, &Columns::default(), Fraction::ZERO).unwrap();
    let sheet = sheet(&edited(&chart(&[]), "Hard", &Edit { add, ..Edit::default() }));
    assert_eq!((0..7).map(|row| sheet.table().source(row, 4)).collect::<Vec<_>>(), ids);
}

#[test]
fn notes_are_read_as_people_type_them() {
    for text in [
        "0\t1\n1 1/3\t2\t1.5",
        "\u{feff}\r\nlane\tBEAT\tHold \t_name\tDifficulty\r\n1\t4\t\tA\tHard\r\n\t\t\r\n2\t16/3\t1,5\r\n",
        "0, 1\n1 1/3, 2, 1.5,\n",
        "Beat;Lane;Hold\n0;1;\n4/3;2;1,5",
        "0 1\n\n  1 1/3  2  1 1/2",
        "Beat Lane Hold\n0 1\n4/3 2 3/2",
    ] {
        assert_eq!(pasted(text), Ok(vec![tap("8", 1), hold("9 1/3", 2, "1.5")]), "{text:?}");
    }
    assert_eq!(pasted("0,5 1\n1,5 2 0,5"), Ok(vec![tap("8", 1), hold("9", 2, "0.5")]));
}

#[test]
fn errors_name_the_line() {
    for (text, cause) in [
        ("0 1\r\n\r\n\r\nx 2", "line 4: Beat: \"x\" is not a number"),
        ("Beat,Lane\n1,1.5", "line 2: Lane is 1.5, which is not a whole number"),
        ("0 1\n2", "line 2: it has no Lane"),
        ("0 1 -2", "line 1: a note cannot be held for -2 beats"),
        ("Beat,Lane\n0,1,2", "line 2: \"2\" is in no column"),
        ("0,5,1,2", "line 1: \"2\" is in no column"),
        ("Beat\tLane\n", "there are no notes"),
    ] {
        let error = pasted(text).unwrap_err();
        assert!(error.starts_with(cause), "{error}");
    }
}
