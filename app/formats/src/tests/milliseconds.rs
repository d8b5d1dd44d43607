//! osu!mania and Quaver.

use super::{assert_lists, beats, notes, read, refusal};
use crate::Format;

pub const OSU: &str = "osu file format v14\n\n[General]\nAudioFilename: Song.MP3\nMode: 3\n[Metadata]\nTitle:Yoru\n\
    TitleUnicode:夜\nVersion:Extra\n[Difficulty]\nCircleSize:7\n[TimingPoints]\n1000,333.333333333333,3,1,0,100,1,0\n\
    1500,-50,4,1,0,100,0,0\n4050,500,4,1,0,100,1,0\n[HitObjects]\n36,192,666,1,0,0:0:0:0:\n\
    256,192,1111,128,0,1666:0:0:0:0:\n512,192,2003,5,0,0:0:0:0:\n109,192,4175,1,0,0:0:0:0:\n";

pub const QUA: &str = "Mode: Keys7\nHasScratchKey: true\nTitle: 1999\nDifficultyName:\nAudioFile: a.ogg\nTimingPoints:\n- Bpm: 120\n  \
    Signature: Triple\n- StartTime: 700\n  Bpm: .inf\nHitObjects:\n- Lane: 8\n  KeySounds: []\n- StartTime: 250\n  Lane: 1\n  \
    EndTime: 1000\n  KeySounds: []\n- StartTime: 300\n  Lane: 2\n  Type: Mine\n  KeySounds: []\n";

#[test]
fn times_snap_to_musical_beats_where_they_are_near_one() {
    let song = read(Format::Osu, OSU);
    let chart = &song.charts[0];
    assert_eq!((&*song.title, &*chart.difficulty, chart.lanes), ("夜", "Extra", 7));
    assert_eq!(notes(chart), "1@666 4@1111-1666 7@2003 2@4175");
    // A bar is put before the first timing point, and the second point gets the nearest quarter of a beat.
    assert_eq!(beats(chart), ["2", "3 1/3", "6.009", "12.5"]);
    assert_eq!([0.0, 11.9, 12.25].map(|beat| chart.map.tempo_at(beat)), [180.0, 180.0, 120.0]);
    assert_eq!((chart.map.bar_at(1.0).metre, chart.map.bar_at(12.25).beats_in), (3.0, 0.0));
    assert_lists(&song.remarks, &["scroll speed"]);
}

#[test]
fn an_old_file_with_few_fields_is_read() {
    let old = "osu file format v5\n[General]\nMode: 3\n[Difficulty]\nCircleSize:4\n[TimingPoints]\n0,500\n[HitObjects]\n64,0,250,1,0";
    assert_eq!(notes(&read(Format::Osu, old).charts[0]), "1@250");
}

#[test]
fn other_modes_bad_lines_and_cut_files_are_refused() {
    assert!(refusal(Format::Osu, OSU.replace("Mode: 3", "Mode: 1")).ends_with("this one is for osu!taiko"));
    assert!(refusal(Format::Osu, OSU.replace("2003,5", "soon,5")).starts_with("file:19: \"512,192,soon"));
    for cut in [3, 12, 20, 130] {
        assert!(refusal(Format::Osu, &OSU[..OSU.len() - cut]).contains("cut short"), "{cut}");
    }
    for cut in [6, 40] {
        assert!(refusal(Format::Quaver, &QUA[..QUA.len() - cut]).contains("cut short"), "{cut}");
    }
}

#[test]
fn quavers_scratch_key_is_a_lane_and_missing_values_are_zero() {
    let song = read(Format::Quaver, QUA);
    let chart = &song.charts[0];
    assert_eq!((&*song.title, &*chart.difficulty, chart.lanes, chart.map.bar_at(0.0).metre), ("1999", "", 8, 3.0));
    assert_eq!(notes(chart), "8@0 1@250-1000");
    assert_lists(&song.remarks, &["a mine", "scroll effect"]);
    assert_eq!(refusal(Format::Quaver, QUA.replace("true", "false")), "file: note 1, at 0 ms, is in lane 8 of 7");
}

#[test]
fn a_quaver_mode_may_go_by_its_number() {
    let lanes = |mode| read(Format::Quaver, format!("Mode: {mode}\nHitObjects:\n- Lane: 1\n")).charts[0].lanes;
    assert_eq!([1, 2, 3, 7, 10].map(lanes), [4, 7, 1, 6, 10]);
}
