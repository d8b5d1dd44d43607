//! Small files of every format, with the times that their rules give.

mod bms;
mod clone_hero;
mod midi;
mod milliseconds;
mod random;
mod recordings;
mod stepmania;

use crate::{Chart, Format, MidiOptions, Remarks, Song};

#[track_caller]
fn read(format: Format, bytes: impl AsRef<[u8]>) -> Song {
    format.read(bytes.as_ref(), &MidiOptions::default()).unwrap()
}

#[track_caller]
fn refusal(format: Format, bytes: impl AsRef<[u8]>) -> String {
    format.read(bytes.as_ref(), &MidiOptions::default()).unwrap_err().in_file("file")
}

/// Each note as `lane@milliseconds`, and a hold with `-` and its end.
fn notes(chart: &Chart) -> String {
    let note = |note: &crate::Note| {
        let end = note.end.map(|end| format!("-{}", end.time.0.millis().round())).unwrap_or_default();
        format!("{}@{}{end}", note.lane, note.start.time.0.millis().round())
    };
    chart.notes.iter().map(note).collect::<Vec<_>>().join(" ")
}

fn beats(chart: &Chart) -> Vec<String> {
    chart.notes.iter().map(|note| note.start.beat.to_string()).collect()
}

#[track_caller]
fn assert_lists(remarks: &Remarks, parts: &[&str]) {
    let listed: Vec<_> = remarks.list().map(|remark| remark.text).collect();
    for part in parts {
        assert!(listed.iter().any(|text| text.contains(part)), "{part:?} is not in {listed:#?}");
    }
}
