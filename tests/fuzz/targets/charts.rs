//! Other games' charts.

use std::sync::Arc;

use beatwright_formats::{Chart, Format, MidiOptions, MidiUse, Note, Remarks, Song, charts_in_sheet, tables_of};
use beatwright_project::Document;
use beatwright_table::Table;
use beatwright_time::{Fraction, Micros, SongTime, TempoChange, TempoMap};

use super::bench::thinned;
use super::tables::sheet_of;
use super::{Bench, Target};

macro_rules! target {
    ($name:literal, $($format:ident),+) => {
        Target {
            name: $name,
            check: |_, input| [$(Format::$format),+].into_iter().for_each(|format| check(format, input)),
            seeds: |bench| [$(Format::$format),+].into_iter().flat_map(|format| seeds(bench, format)).collect(),
            sources: &["app/formats/src"],
        }
    };
}

pub const OSU: Target = target!("osu", Osu);
pub const STEPMANIA: Target = target!("stepmania", Sm, Ssc);
pub const CLONE_HERO: Target = target!("clone_hero", CloneHero);
pub const QUAVER: Target = target!("quaver", Quaver);
pub const BMS: Target = target!("bms", Bms);
pub const MIDI: Target = target!("midi", Midi);

const QUAVER_FILE: &str = "Mode: Keys4\nTimingPoints:\n- Bpm: 120\n- StartTime: 900.5\n  Bpm: 90\n  Signature: Triple\n\
                           HitObjects:\n- Lane: 1\n- StartTime: 500\n  Lane: 4\n  EndTime: 1250\n";
const BMS_FILE: &str = "#BPM 120\n#BPM01 90.5\n#STOP01 48\n#LNOBJ ZZ\n#WAV01 a.wav\n#STP 001.500 250\n#00102:0.75\n\
                        #00108:0001\n#00109:01\n#00111:0100ZZ\n#RANDOM 2\n#IF 1\n#00256:0101\n#ENDIF\n#00203:F0\n";
const LONGEST_SEED: usize = 4000;

fn song() -> Song {
    let change = |beat: i64, tempo, stop| TempoChange { beat: beat.into(), tempo: Some(tempo), stop, metre: None };
    let changes = [change(0, 120.0, Micros::ZERO), change(2, 90.5, Micros::from_millis(250))];
    let map = Arc::new(TempoMap::new(SongTime::from_seconds(0.1), &changes).unwrap());
    let note = |lane, beat: i64, end: Option<i64>| Note::on(lane, beat.into(), end.map(Fraction::from), &map);
    let notes = vec![note(1, 0, None), note(4, 1, Some(3)), note(2, 5, None)];
    Song::of("Seed", vec![Chart { lanes: 4, notes, map: Arc::clone(&map), ..Chart::default() }], Remarks::default())
        .unwrap()
}

/// Our own, and other people's where they lie beside the checkout.
fn seeds(bench: &Bench, format: Format) -> Vec<Vec<u8>> {
    let own = match format {
        Format::Quaver => QUAVER_FILE.into(),
        Format::Bms => BMS_FILE.into(),
        _ => format.write(song()).unwrap().bytes,
    };
    let real = bench.files("../shared/charts", format.endings()).into_iter().map(|(_, bytes)| match format {
        Format::Midi => bytes,
        _ => thinned(&String::from_utf8_lossy(&bytes)).into_bytes(),
    });
    [own].into_iter().chain(real.filter(|bytes| bytes.len() < LONGEST_SEED)).collect()
}

fn count_notes(song: &Song) -> usize {
    song.charts.iter().map(|chart| chart.notes.len()).sum()
}

fn check(format: Format, input: &[u8]) {
    let mut options = MidiOptions::default();
    if format == Format::Midi {
        options.purpose = [MidiUse::Notes, MidiUse::Frets, MidiUse::Tempo, MidiUse::Beats][input.len() % 4];
    }
    let Ok(mut song) = format.read(input, &options) else { return };
    for Chart { notes, lanes, .. } in &song.charts {
        assert!(notes.is_sorted_by_key(|note| (note.start.beat, note.lane)));
        assert!(notes.iter().all(|note| (1..=*lanes).contains(&note.lane) && note.last().time >= note.start.time));
    }
    let (count, target) = (count_notes(&song), Format::WRITTEN[input.len() % Format::WRITTEN.len()]);
    if let Ok(written) = target.write(song.clone()) {
        match target.read(&written.bytes, &MidiOptions::default()) {
            Ok(again) if written.remarks.list().next().is_none() => {
                assert_eq!(count_notes(&again), count, "{target:?}")
            }
            Ok(again) => assert!(count_notes(&again) <= count, "{target:?}"),
            Err(fault) => assert!(count == 0 || written.remarks.list().next().is_some(), "{target:?}: {fault}"),
        }
    }
    for table in tables_of(&mut song, None).unwrap_or_default() {
        let [chart, tempo] = [&table.text, &table.tempo_text].map(|text| sheet_of(Table::parse(text).unwrap()));
        let map = Document::tempo_map_in("", &tempo).expect("an imported tempo map can be read");
        let charts = charts_in_sheet(&chart, &Arc::new(map), table.lanes).expect("an imported chart can be read");
        let stated: usize = table.difficulties.iter().map(|(_, notes)| notes).sum();
        assert_eq!(charts.iter().map(|chart| chart.notes.len()).sum::<usize>(), stated, "{}", table.text);
    }
}
