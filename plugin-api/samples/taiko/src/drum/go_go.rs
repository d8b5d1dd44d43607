//! Go-go time: the stretches of a song, kept in a table beside its chart, in which hits score more.

use std::ops::Range;

use beatwright_notes::title_of;
use beatwright_plugin::time::{Fraction, SongTime, TempoMap};
use beatwright_plugin::{Color, Context, NoteKind, NoteLength, Severity, TableLanes, TimelineLane, Value};

pub const COLOR: Color = Color::hex(0xff7a3d);
const BEAT: &str = "Beat";
const LENGTH: &str = "Length";

fn table_of(chart: &str) -> String {
    let name = if chart.ends_with(".table") { title_of(chart) } else { chart };
    if name.is_empty() { String::new() } else { format!("{name} Go-Go") }
}

/// The lane in which the Chart panel edits a chart's go-go time.
pub fn lanes(chart: &str) -> TableLanes {
    TableLanes {
        name: "Go-Go".into(),
        table: table_of(chart),
        beat_column: BEAT.into(),
        length_column: LENGTH.into(),
        lanes: vec![TimelineLane::new("Go-Go", COLOR, &[])],
        kinds: vec![NoteKind { length: NoteLength::Always, ..NoteKind::new("Go-Go") }],
        ..TableLanes::default()
    }
}

#[derive(Default)]
pub struct GoGo(Vec<Range<SongTime>>);

impl GoGo {
    /// A chart need not have any.
    pub fn read(chart: &str, map: &TempoMap, game: &Context<'_>) -> Self {
        let table = table_of(chart);
        let [beats, lengths] = [BEAT, LENGTH].map(|column| game.table_column(&table, column).unwrap_or_default());
        let stretch = |row: usize| {
            let [beat, length] =
                [&beats, &lengths].map(|cells| cells.get(row).unwrap_or(&Value::Empty).to_fraction().ok());
            let stretch = beat.zip(length.filter(|length| *length > Fraction::ZERO));
            let stretch =
                stretch.and_then(|(beat, length)| Some(map.time_of(beat)..map.time_of(beat.checked_add(length)?)));
            if stretch.is_none() {
                game.report_row(Severity::ERROR, &table, row, "go-go time needs a Beat, and a Length above 0");
            }
            stretch
        };
        Self((0..beats.len().max(lengths.len())).filter_map(stretch).collect())
    }

    pub fn includes(&self, time: SongTime) -> bool {
        self.0.iter().any(|stretch| stretch.contains(&time))
    }
}
