//! Seeded properties: whatever is written reads back in time, and no input makes a reader or a writer panic.

use std::sync::Arc;

use beatwright_table::{Sheet, Table};
use beatwright_time::{Micros, SongTime, TempoChange, TempoMap};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::timing::{WARP_TEMPO, fraction, plus};
use crate::{Chart, Format, MidiOptions, Note, Remarks, Song, charts_in_sheet, tables_of};

fn any_map() -> impl Strategy<Value = TempoMap> {
    let tempo = prop_oneof![8 => 40.0..400.0, 1 => 2.0..40.0, 1 => Just(WARP_TEMPO), 1 => 400.0..70_000.0];
    let stop = prop_oneof![4 => Just(0), 2 => 1..900_000_i64, 1 => 1..60_000_000_i64];
    let change = (0..6000_i64, select(&[1, 4, 48, 97][..]), tempo, stop, proptest::option::weighted(0.2, 2..15_i64));
    (-3_000_000..3_000_000_i64, 60.0..240.0, vec(change, 0..8)).prop_map(|(offset, first, drawn)| {
        let mut changes = vec![TempoChange { tempo: Some(first), ..TempoChange::default() }];
        for (place, division, tempo, stop, eighths) in drawn {
            let (beat, metre) =
                (fraction(1 + place * division / 100, division), eighths.map(|count| fraction(count, 2)));
            changes.push(TempoChange { beat, tempo: Some(tempo), stop: Micros(stop), metre });
        }
        changes.sort_by_key(|change| change.beat);
        changes.dedup_by_key(|change| change.beat);
        TempoMap::new(SongTime(Micros(offset)), &changes).unwrap()
    })
}

/// Five lanes, which every format holds, with notes that are in the song and apart enough to tell from each other.
fn any_chart() -> impl Strategy<Value = Chart> {
    let note = (1..=5_u32, 0..6000_i64, select(&[1, 3, 4, 7, 48, 1000][..]), prop_oneof![Just(0), 1..24_i64]);
    (any_map(), vec(note, 1..60)).prop_map(|(map, drawn)| {
        let on_map = |(lane, place, division, length): (u32, i64, i64, i64)| {
            let beat = fraction(place * division / 100, division);
            Note::on(lane, beat, Some(plus(beat, fraction(length, 6))), &map)
        };
        let (mut notes, apart): (Vec<_>, _) = (drawn.into_iter().map(on_map).collect(), Micros::from_millis(5));
        notes.sort_by_key(|note| note.start.beat);
        let mut free_from = [SongTime::ZERO; 6];
        notes.retain(|note| {
            let free = &mut free_from[note.lane as usize];
            let fits = note.start.time >= *free && note.end.is_none_or(|end| end.time >= note.start.time + apart);
            *free = if fits { note.last().time + apart } else { *free };
            fits
        });
        Chart { difficulty: "Hard".into(), lanes: 5, map: Arc::new(map), notes, ..Chart::default() }
    })
}

fn assert_in_time(found: &Chart, expected: &Chart, most: Micros, through: &str) {
    let timed = |chart: &Chart| {
        let mut notes: Vec<_> =
            chart.notes.iter().map(|note| (note.lane, note.start.time, note.end.map(|end| end.time))).collect();
        notes.sort();
        notes
    };
    assert_eq!((found.lanes, found.notes.len()), (expected.lanes, expected.notes.len()), "{through}");
    for (found, expected) in timed(found).into_iter().zip(timed(expected)) {
        let is_near = |one: SongTime, other: SongTime| (one - other).abs() <= most;
        let ends_alike = found.2.zip(expected.2).map_or(found.2 == expected.2, |(one, other)| is_near(one, other));
        assert!(
            found.0 == expected.0 && is_near(found.1, expected.1) && ends_alike,
            "{through}: {found:?}, not {expected:?}"
        );
    }
}

fn through_table(mut song: Song) -> Chart {
    let map = Arc::clone(&song.charts[0].map);
    let table = Table::parse(&tables_of(&mut song, None).unwrap()[0].text).unwrap();
    charts_in_sheet(&Sheet::evaluate(Arc::new(table), &mut |_| None), &map, 4).unwrap().remove(0)
}

fn samples() -> Vec<(Format, Vec<u8>)> {
    use super::{bms::BMS, clone_hero::CHART, milliseconds::OSU, milliseconds::QUA, stepmania::SM};
    let texts =
        [(Format::Osu, OSU), (Format::Sm, SM), (Format::CloneHero, CHART), (Format::Quaver, QUA), (Format::Bms, BMS)];
    let ssc =
        "#BPMS:0=90,2=-90,3=90;#DELAYS:1=1;#WARPS:5=1;#TIMESIGNATURES:0=3=4;#FAKES:9=1;#NOTEDATA:;#NOTES:\n12\n03,1\n;";
    let texts = texts.into_iter().chain([(Format::Ssc, ssc)]).map(|(format, text)| (format, text.into()));
    texts.chain([(Format::Midi, super::midi::sample())]).collect()
}

#[test]
fn a_tempo_near_a_formats_slowest_moves_no_note() {
    let change = |beat: i64, tempo, stop| TempoChange { beat: beat.into(), tempo: Some(tempo), stop, metre: None };
    let changes = [change(0, 60.0, Micros::ZERO), change(1, 8.268_866, Micros(29_268_997))];
    let map = Arc::new(TempoMap::new(SongTime::ZERO, &changes).unwrap());
    let chart = Chart { lanes: 5, notes: vec![Note::on(1, 2.into(), None, &map)], map, ..Chart::default() };
    let song = Song::of("", vec![chart.clone()], Remarks::default()).unwrap();
    let again = super::read(Format::CloneHero, Format::CloneHero.write(song).unwrap().bytes);
    assert_in_time(&again.charts[0], &chart, Micros(600), "chart");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_chart_comes_back_in_time_from_every_format_and_then_from_a_table(chart in any_chart()) {
        prop_assume!(!chart.notes.is_empty());
        let song = Song::of("a;b:c\"//d\\#\n[e]", vec![chart.clone()], Remarks::default()).unwrap();
        assert_in_time(&through_table(song.clone()), &chart, Micros::ZERO, "a table");
        for format in Format::WRITTEN {
            let again = super::read(format, format.write(song.clone()).unwrap().bytes);
            assert_in_time(&again.charts[0], &chart, Micros(600), format.endings()[0]);
            prop_assert!(again.title.starts_with("a;b:c") && again.title.ends_with("//d\\# [e]"), "{}", again.title);
            assert_in_time(&through_table(again), &chart, Micros(1800), &format!("{format:?} and a table"));
        }
    }

    #[test]
    fn a_damaged_file_is_refused_or_gives_charts_that_can_be_written(
        damage in vec((any::<Index>(), 0..4_usize, select(&["", "0", "-", "9999", "1e300", ".0001", "\n", ",", "é", "\u{7f}"][..])), 0..4),
        cut in proptest::option::weighted(0.3, any::<Index>()),
    ) {
        for (format, mut bytes) in samples() {
            for (place, removed, put) in &damage {
                let at = place.index(bytes.len());
                bytes.splice(at..(at + removed).min(bytes.len()), put.bytes());
            }
            bytes.truncate(cut.map_or(bytes.len(), |cut| cut.index(bytes.len())));
            match format.read(&bytes, &MidiOptions::default()) {
                Err(fault) => prop_assert!(!fault.text.is_empty() && fault.text.len() < 400, "{fault}"),
                Ok(mut song) => {
                    let count = song.charts[0].notes.len();
                    for written in [Format::Osu, Format::CloneHero, Format::Midi].map(|to| (to, to.write(song.clone()))) {
                        let again = written.1.and_then(|file| written.0.read(&file.bytes, &MidiOptions::default()));
                        prop_assert!(again.is_err() || again.is_ok_and(|again| again.charts[0].notes.len() <= count));
                    }
                    for table in tables_of(&mut song, None).unwrap_or_default() {
                        prop_assert!(Table::parse(&table.text).is_ok() && Table::parse(&table.tempo_text).is_ok());
                    }
                }
            }
        }
    }
}
