use super::{beats, notes, read, refusal};
use crate::{Format, MidiOptions, MidiUse};

/// 60 BPM.
const SLOW: [u8; 7] = [0, 0xff, 0x51, 3, 0x0f, 0x42, 0x40];
/// A chord at tick 0 whose low note lasts 100 ticks, and a note at tick 100, all by running status.
const NOTES: [u8; 16] = [0, 0x90, 40, 90, 0, 70, 90, 10, 70, 0, 90, 40, 0, 0, 70, 90];

pub fn file(format: u8, division: [u8; 2], tracks: &[&[u8]]) -> Vec<u8> {
    let mut bytes = [&b"MThd\0\0\0\x06\0"[..], &[format, 0, tracks.len() as u8], &division].concat();
    for events in tracks {
        bytes.extend([&b"MTrk"[..], &(events.len() as u32 + 4).to_be_bytes(), events, &[0, 0xff, 0x2f, 0]].concat());
    }
    bytes
}

pub fn sample() -> Vec<u8> {
    file(1, [0, 50], &[&SLOW, &NOTES])
}

#[test]
fn a_tempo_applies_to_every_track_unless_they_are_separate_pieces() {
    assert_eq!(notes(&read(Format::Midi, sample()).charts[0]), "2@0-2000 4@0 4@2000");
    let pieces = read(Format::Midi, file(2, [0, 50], &[&[&SLOW[..], &NOTES].concat(), &NOTES]));
    assert_eq!(pieces.charts.iter().map(notes).collect::<Vec<_>>(), ["2@0-2000 4@0 4@2000", "2@0-1000 4@0 4@1000"]);
}

#[test]
fn smpte_ticks_are_time_whatever_the_tempo() {
    let song = read(Format::Midi, file(1, [-25_i8 as u8, 8], &[&SLOW, &NOTES]));
    assert_eq!((notes(&song.charts[0]), beats(&song.charts[0])[2].as_str()), ("2@0 4@0 4@500".into(), "0.5"));
}

#[test]
fn a_click_track_gives_a_beat_for_each_note() {
    let clicks = [20, 0x99, 37, 90, 50, 37, 90, 0, 36, 90, 50, 37, 90, 40, 37, 90, 40, 37, 90];
    let options = MidiOptions { purpose: MidiUse::Beats, ..MidiOptions::default() };
    let song = Format::Midi.read(&file(0, [0, 50], &[&clicks]), &options).unwrap();
    let map = &song.charts[0].map;
    assert_eq!(
        [0.0, 1.0, 2.0, 3.0, 4.0].map(|beat| map.time_at(beat).0.millis()),
        [200.0, 700.0, 1200.0, 1600.0, 2000.0]
    );
    assert_eq!(map.changes().iter().map(|change| change.tempo).collect::<Vec<_>>(), [Some(120.0), Some(150.0)]);
}

#[test]
fn a_track_and_a_number_of_lanes_can_be_chosen() {
    let with = |track, lanes| Format::Midi.read(&sample(), &MidiOptions { track, lanes, ..MidiOptions::default() });
    assert_eq!(notes(&with(Some(2), Some(2)).unwrap().charts[0]), "1@0-2000 2@0 2@2000");
    assert_eq!(with(Some(1), None).unwrap_err().text, "track 1 has no notes; choose from 2");
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let whole = sample();
    for length in 4..whole.len() {
        assert!(refusal(Format::Midi, &whole[..length]).contains("cut short"), "{length}");
    }
}

#[test]
fn a_guitar_songs_pitches_are_the_frets_of_its_difficulties() {
    let named = |name: &str, events: &[u8]| [&[0, 0xff, 3, name.len() as u8], name.as_bytes(), events].concat();
    let frets = [0, 0x90, 96, 90, 0, 62, 90, 0, 116, 90, 10, 96, 0, 40, 62, 0, 0, 100, 90, 12, 100, 0];
    let options = MidiOptions { purpose: MidiUse::Frets, ..MidiOptions::default() };
    let charts = |tracks: &[&[u8]]| {
        let song = Format::Midi.read(&file(1, [0, 50], tracks), &options).unwrap();
        let lines = song.charts.iter().map(|chart| format!("{} {}", chart.difficulty, notes(chart)));
        (Vec::from_iter(lines), song.remarks.list().count())
    };
    let (lines, remarks) = charts(&[&SLOW, &frets]);
    assert_eq!((lines.join(", ").as_str(), remarks), ("EasySingle 3@0-1000, ExpertSingle 1@0 5@1000", 1));
    let (lines, remarks) = charts(&[&SLOW, &named("PART DRUMS", &frets), &named("PART BASS", &frets)]);
    assert_eq!((lines.join(", ").as_str(), remarks), ("EasyDoubleBass 3@0-1000, ExpertDoubleBass 1@0 5@1000", 2));
}

#[test]
fn open_notes_of_either_kind_get_the_lane_after_the_frets() {
    let tap = |wait, pitch| [wait, 0x90, pitch, 90, 1, 0x80, pitch, 0];
    let phrase = |starts| [0, 0xf0, 8, b'P', b'S', 0, 0, 3, 1, starts, 0xf7];
    let frets = |events: &[&[u8]]| {
        let options = MidiOptions { purpose: MidiUse::Frets, ..MidiOptions::default() };
        let chart = Format::Midi.read(&file(1, [0, 50], &[&events.concat()]), &options).unwrap().charts.remove(0);
        (chart.lanes, notes(&chart))
    };
    assert_eq!(frets(&[&tap(0, 95), &tap(49, 96)]), (5, "1@500".into()));
    assert_eq!(frets(&[b"\0\xff\x01\x10[ENHANCED_OPENS]", &tap(0, 95), &tap(49, 96)]), (6, "6@0 1@500".into()));
    assert_eq!(frets(&[&phrase(1), &tap(0, 96), &phrase(0), &tap(49, 96)]), (6, "6@0 1@500".into()));
}
