use beatwright_time::{Micros, SongTime, TempoChange};

use super::*;
use crate::{tapped_tempo, tempo_text};

const OLD: &str = r#"format = 1
columns = [
  { name = "Beat", type = "number" },
  { name = "Tempo", type = "number" },
  { name = "Meter", type = "number" },
  { name = "Part", type = "text" },
]
rows = [
  # Intro
  { Tempo = "=60 * 2" },
  { Beat = 8, Tempo = "133 1/3", Part = "Verse" }, # by ear
  { Beat = 8, Meter = 3 },
  { Beat = 32, Tempo = 90, Part = "Outro" },
]
"#;

fn change(beat: &str, tempo: f64) -> TempoChange {
    TempoChange { beat: beats(beat), tempo: Some(tempo), ..TempoChange::default() }
}

fn old_changes() -> Vec<TempoChange> {
    vec![change("0", 120.0), TempoChange { metre: Some(beats("3")), ..change("8", 400.0 / 3.0) }, change("32", 90.0)]
}

fn rewritten(first_beat: f64, changes: &[TempoChange]) -> String {
    tempo_text(Some(&sheet(OLD)), &TempoMap::new(SongTime::from_seconds(first_beat), changes).unwrap()).unwrap()
}

#[test]
fn a_new_table_has_a_row_for_each_change() {
    let stop = TempoChange { stop: Micros(250_001), metre: Some(beats("3.5")), ..change("5 1/3", 125.89) };
    let text =
        tempo_text(None, &TempoMap::new(SongTime::from_seconds(-0.02), &[stop, change("0", 120.0)]).unwrap()).unwrap();
    let rows = r#"rows = [
  { _name = "Change 1", Beat = 0, Tempo = 120, Offset = -0.02 },
  { _name = "Change 2", Beat = "5 1/3", Tempo = 125.89, Stop = 0.250001, Metre = 3.5 },
]
"#;
    assert!(text.ends_with(rows), "{text}");
}

#[test]
fn only_what_differs_changes() {
    let mut changes = old_changes();
    assert_eq!(rewritten(0.0, &changes), OLD);
    let offset = OLD.replace("2\" }", "2\", Offset = 0.5 }");
    let offset = offset.replace("\"text\" },\n", "\"text\" },\n  { name = \"Offset\", type = \"number\" },\n");
    assert_eq!(rewritten(0.5, &changes), offset);
    changes[1].metre = Some(beats("5"));
    changes[2].beat = beats("30");
    assert_eq!(rewritten(0.0, &changes), OLD.replace("Meter = 3", "Meter = 5").replace("32", "30"));
}

#[test]
fn changes_are_added_moved_and_removed_in_order() {
    let text = rewritten(0.0, &[change("0", 120.0), change("2", 90.0), change("4", 60.0)]);
    let rows = r#"  { Tempo = "=60 * 2" },
  { Beat = 2, Tempo = 90, Part = "Outro" },
  { _name = "Change 1", Beat = 4, Tempo = 60 },
  # by ear
]
"#;
    assert!(text.ends_with(rows), "{text}");
}

#[test]
fn a_row_whose_beat_is_unknown_is_not_written_over() {
    let error = tempo_text(Some(&sheet(&OLD.replace("32", "'soon'"))), &TempoMap::default()).unwrap_err();
    assert!(error.starts_with("line 13: column \"Beat\": "), "{error}");
}

#[test]
fn a_tapped_tempo_survives_jitter_and_a_skipped_beat() {
    let tempo = |millis: &[i64]| tapped_tempo(&millis.iter().map(|at| Micros::from_millis(*at)).collect::<Vec<_>>());
    assert_eq!(tempo(&[1000, 1500, 2500, 3000]), Some(120.0));
    assert!((tempo(&[0, 415, 790, 1590, 2012, 2395, 2803]).unwrap() - 150.0).abs() < 0.5);
    assert_eq!([tempo(&[0, 500, 1000]), tempo(&[7; 5])], [None, None]);
}
