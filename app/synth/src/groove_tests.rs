//! Checks on the `lanes` project's tune and on the chart that goes with it.

use std::collections::BTreeSet;

use beatwright_time::{Fraction, Micros};
use serde::Deserialize;

use crate::{Instrument, RATE, Tune};

const GROOVE: &str = include_str!("../../../projects/lanes/Music/Groove.tune");
const CHART: &str = include_str!("../../../projects/lanes/Tables/Groove.table");
const DIFFICULTIES: [&str; 3] = ["Easy", "Normal", "Hard"];

#[derive(Deserialize)]
struct Chart {
    rows: Vec<Row>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Row {
    beat: f64,
    lane: usize,
    #[serde(default)]
    hold: f64,
    difficulty: String,
}

fn rows(difficulty: &str) -> Vec<Row> {
    let mut rows = toml::from_str::<Chart>(CHART).unwrap().rows;
    rows.retain(|row| row.difficulty == difficulty);
    rows.sort_by(|a, b| a.beat.total_cmp(&b.beat));
    rows
}

fn groove() -> Tune {
    Tune::parse(GROOVE).unwrap()
}

#[test]
fn groove_sounds_from_its_first_beat_and_dies_away_within_32_seconds() {
    let tune = groove();
    assert_eq!(tune.length(), Micros::from_millis(32_000));
    assert_eq!(tune.tempo_map().tempo_at(0.0), 120.0);
    let mix = tune.render();
    assert_eq!(mix.len(), 32 * RATE as usize);
    assert!(mix == tune.render(), "two renders differ");
    let peak_db = |from: f32, to: f32| {
        let stretch = &mix[(from * RATE as f32) as usize..(to * RATE as f32) as usize];
        20.0 * stretch.as_flattened().iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs())).log10()
    };
    assert!(peak_db(0.0, 0.005) > -12.0);
    assert!((-1.5..=-1.0).contains(&peak_db(0.0, 32.0)));
    assert!(peak_db(31.85, 32.0) < -40.0, "{} dB", peak_db(31.85, 32.0));
}

#[test]
fn the_chart_is_fair() {
    let tempo_map = groove().tempo_map();
    for (difficulty, most_lanes) in DIFFICULTIES.into_iter().zip([1, 2, 2]) {
        let mut ends = [f64::MIN; 4];
        for row in rows(difficulty) {
            let gap = tempo_map.time_at(row.beat).0 - tempo_map.time_at(ends[row.lane - 1].max(0.0)).0;
            assert!(gap >= Micros::from_millis(360), "{row:?} comes too soon in its lane");
            ends[row.lane - 1] = row.beat + row.hold;
            let lanes_down = ends.iter().filter(|&&end| end >= row.beat).count();
            assert!(lanes_down <= most_lanes, "{row:?} makes {lanes_down} lanes at once");
        }
    }
}

#[test]
fn every_chart_note_is_an_onset_and_every_hold_is_a_held_melody_note() {
    let tune = groove();
    for row in DIFFICULTIES.into_iter().flat_map(rows) {
        let struck: Vec<_> = tune.notes().iter().filter(|note| note.beat.to_f64() == row.beat).collect();
        assert!(!struck.is_empty(), "nothing is played at {row:?}");
        let mut melody = struck.iter().filter(|note| tune.parts()[note.part].instrument == Instrument::Lead);
        assert!(row.hold == 0.0 || melody.any(|note| note.length.to_f64() >= row.hold), "nothing is held at {row:?}");
    }
}

#[test]
fn the_chart_gets_busier_and_finer_by_difficulty() {
    let charts = DIFFICULTIES.map(rows);
    assert!(charts.windows(2).all(|pair| pair[1].len() * 2 > pair[0].len() * 3));
    let steps_in_a_beat = |row: &Row| Fraction::from_f64(row.beat).unwrap().denominator();
    assert_eq!(charts.each_ref().map(|rows| rows.iter().map(steps_in_a_beat).max().unwrap()), [1, 2, 4]);
    for rows in charts {
        assert_eq!((rows[0].beat, rows[0].hold), (4.0, 0.0));
        assert_eq!(rows.iter().map(|row| row.lane).collect::<BTreeSet<_>>().len(), 4);
    }
}

#[test]
fn every_note_is_under_the_comment_for_its_difficulty_and_bar() {
    let mut comments = Vec::new();
    for line in CHART.lines().map(str::trim) {
        if line.starts_with('#') {
            comments.push(line);
        } else if line.contains("_name") {
            let row = &toml::from_str::<Chart>(&format!("rows = [{line}]")).unwrap().rows[0];
            let own = format!("# {}, bar {}", row.difficulty, row.beat as usize / 4 + 1);
            assert_eq!(comments.last(), Some(&own.as_str()));
        }
    }
    let all = DIFFICULTIES.iter().flat_map(|difficulty| (1..=16).map(move |bar| format!("# {difficulty}, bar {bar}")));
    assert_eq!(comments, all.collect::<Vec<_>>());
}
