use super::{assert_lists, notes, read, refusal};
use crate::Format;

pub const CHART: &str = "[Song]\n{\n  Name = \"Riff\"\n  Resolution = 100\n  Offset = 0,5\n}\n[SyncTrack]\n{\n  0 = TS 6 3\n  \
    0 = B 120000\n  200 = A 1000000\n  200 = B 60000\n}\n[HardSingle]\n{\n  0 = N 0 0\n  0 = N 5 0\n  100 = N 4 200\n  \
    100 = S 2 100\n  400 = N 7 0\n}\n[ExpertDrums]\n{\n  0 = N 1 0\n}\n";

#[test]
fn frets_and_open_notes_are_lanes_and_the_rest_is_listed() {
    let song = read(Format::CloneHero, CHART);
    let [chart] = &song.charts[..] else { panic!("{song:?}") };
    assert_eq!((&*chart.difficulty, chart.lanes, chart.map.bar_at(0.0).metre), ("HardSingle", 6, 3.0));
    assert_eq!(notes(chart), "1@500 5@1000-2500 6@3500");
    assert_lists(&song.remarks, &["an anchor", "forced or tap", "star power", "\"ExpertDrums\" is left out"]);
}

#[test]
fn an_export_has_a_lead_in_for_an_offset_and_says_what_it_loses() {
    let mut song = read(Format::Bms, super::bms::BMS);
    song.charts[0].delay(beatwright_time::Micros::from_millis(700));
    let written = Format::CloneHero.write(song).unwrap();
    assert_lists(&written.remarks, &["at most 6 lanes", "a stop becomes a slow stretch"]);
    assert!(String::from_utf8_lossy(&written.bytes).contains("Offset = 0\r"));
    assert_eq!(notes(&read(Format::CloneHero, written.bytes).charts[0]), "2@700 2@1200 1@2200 1@3450");
}

#[test]
fn a_section_without_its_end_is_refused() {
    let cut = &CHART[..CHART.find("  400").unwrap()];
    assert_eq!(
        refusal(Format::CloneHero, cut),
        "file:14: the file is cut short: the section \"HardSingle\" has no closing brace"
    );
}
