use super::{assert_lists, notes, read, refusal};
use crate::Format;

pub const BMS: &str = "#TITLE Ping\n#BPM 120\n#BPM01 240\n#STOP01 96\n#WAV01 kick.wav\n#WAV02 Drums\\Hat.wav\n\
    #00002:0.5\n#00001:02\n#00011:0101\n#00108:0001\n#00109:0001\n#00116:00010001\n#00219:01\n#001D1:01\n";

fn notes_of(lines: &str) -> String {
    notes(&read(Format::Bms, format!("#BPM 240\n{}\n", lines.replace('|', "\n"))).charts[0])
}

#[test]
fn measure_lengths_tempos_and_stops_give_the_times() {
    let song = read(Format::Bms, BMS);
    assert_eq!((notes(&song.charts[0]), song.charts[0].lanes), ("2@0 2@500 1@1500 1@2750 8@3000".into(), 8));
    assert_eq!([0.0, 2.0].map(|beat| song.charts[0].map.bar_at(beat).metre), [2.0, 4.0]);
    assert_lists(&song.remarks, &["a mine is left out"]);
    assert_eq!(notes_of("#00003:0078|#STP 000.500 100|#00111:01"), "2@1600");
}

#[test]
fn each_way_of_writing_a_hold_makes_one() {
    assert_eq!(notes_of("#00051:0001|#00151:0001"), "2@500-1500");
    assert_eq!(notes_of("#LNOBJ zz|#00011:0101ZZ00"), "2@0 2@250-500");
    assert_eq!(notes_of("#LNTYPE 2|#00051:01000101|#00151:0100"), "2@0-250 2@500-1500");
}

#[test]
fn base_62_tells_letter_cases_apart() {
    let lines = "#BPMaa 120|#BPMAA 60|#00008:aa|#00111:01";
    assert_eq!([notes_of(lines), notes_of(&format!("#BASE 62|{lines}"))], ["2@4000", "2@2000"]);
}

#[test]
fn double_play_puts_the_turntables_outside() {
    assert_eq!(notes_of("#00016:01|#00015:01|#00021:01|#00026:01"), "1@0 6@0 7@0 12@0");
    assert_eq!(notes_of("#00016:01|#00021:01|#00029:01|#00026:01"), "1@0 9@0 15@0 16@0");
}

#[test]
fn one_branch_of_each_choice_is_taken() {
    let nested = "#RANDOM 2|#IF 1|#00011:01|#SETRANDOM 2|#IF 1|#00012:01|#ELSE|#00013:01|#ENDIF|#ENDIF|\
        #IF 2|#RANDOM 2|#IF 1|#00014:01|#ENDIF|#ENDRANDOM|#ENDIF|#00015:01";
    assert_eq!(notes_of(nested), "2@0 4@0 6@0");
    let switch =
        "#SWITCH 3|#CASE 2|#00011:01|#SKIP|#CASE 1|#00012:01|#CASE 3|#00013:01|#SKIP|#DEF|#00014:01|#ENDSW|#00015:01";
    assert_eq!(notes_of(switch), "3@0 4@0 6@0");
}

#[test]
fn a_title_is_read_from_shift_jis_and_from_utf8() {
    let text = BMS.replace("Ping", "ソフラン");
    assert_eq!(read(Format::Bms, &text).title, "ソフラン");
    assert_eq!(read(Format::Bms, encoding_rs::SHIFT_JIS.encode(&text).0).title, "ソフラン");
}

#[test]
fn a_file_that_stops_short_is_refused() {
    assert!(
        refusal(Format::Bms, &BMS[..BMS.find("#00219").unwrap() - 2]).starts_with("file:12: the file is cut short")
    );
    assert!(refusal(Format::Bms, &BMS[..30]).contains("it has no measures"));
}

#[test]
fn every_lnobj_ends_holds() {
    let song = read(Format::Bms, "#BPM 120\n#LNOBJ YY\n#LNOBJ zz\n#00011:01YY01ZZ\n");
    assert_eq!(notes(&song.charts[0]), "2@0-500 2@1000-1500");
}
