use super::{assert_lists, notes, read, refusal};
use crate::Format;

pub const SM: &str = "#TITLE:Up\\; Down;\n#MUSIC:song.ogg;\n#OFFSET:-0.25;\n#BPMS:0=120,4=240;\n#STOPS:1=0.5;\n\
    #NOTES:dance-single:Me:Hard:9:0,0:\n1000\n0200\n00M0\n0300\n,\n0004\n1000\n0003\n0L00\n;\n";

/// One note a beat for eight beats.
fn times(timing: &str) -> String {
    let file = format!("{timing}\n#NOTEDATA:;\n#NOTES:\n1\n1\n1\n1\n,\n1\n1\n1\n1\n;");
    notes(&read(Format::Ssc, file).charts[0]).replace("1@", "")
}

#[test]
fn holds_rolls_and_lifts_are_notes_and_the_rest_is_listed() {
    let song = read(Format::Sm, SM);
    assert_eq!((&*song.title, &*song.charts[0].difficulty, song.charts[0].lanes), ("Up; Down", "Hard", 4));
    assert_eq!(notes(&song.charts[0]), "1@250 2@750-2250 4@2750-3250 1@3000 2@3500");
    assert_lists(&song.remarks, &["a mine is left out", "a roll becomes a hold", "a lift becomes a tap"]);
}

#[test]
fn every_kind_of_timing_gives_the_games_times() {
    assert_eq!(times("#BPMS:0=60;#FREEZES:1=0.5;"), "0 1000 2500 3500 4500 5500 6500 7500");
    assert_eq!(times("#BPMS:0=60;#DELAYS:0=0.1,2=0.5;#STOPS:2=0.2;"), "100 1100 2600 3800 4800 5800 6800 7800");
    assert_eq!(times("#BPMS:0=60;#WARPS:1=3,2=1;"), "0 1000 2000 3000 4000");
    assert_eq!(times("#BPMS:0=60;#WARPS:1=2;#STOPS:1=0.5;"), "0 1000 1500 2500 3500 4500 5500");
    assert_eq!(times("#BPMS:0=60;#STOPS:1=-1,2=-1;"), "0 1000 2000 3000 4000 5000");
    // One beat backwards at 60 takes two at 120 to make up.
    assert_eq!(times("#BPMS:0=60,2=-60,3=120;"), "0 1000 2000 2500 3000");
    assert_eq!(times("#BPMS:0=60,2=-60,3=60;#STOPS:3=1.5;"), "0 1000 2000 3500 4500 5500 6500");
    assert_eq!(times("#BPMS:0=60;#FAKES:1=6;"), "0 7000");
}

#[test]
fn comments_brackets_line_endings_and_missing_semicolons_change_nothing() {
    let expected = read(Format::Sm, SM).charts;
    let untidy = [
        SM.replace("song.ogg;", "song.ogg").replace("-0.25;", "-0.25 // early; #BPMS:0=1;"),
        SM.replace("1000\n0200", "1[12]000 // one, two: three\n\n  02{drunk,tiny:2}00"),
        SM.replace("\n,\n", ",").replace("#BPMS:0=120,", "#bpms:\n0.000 = 120.000\n,"),
        SM.replace('\n', "\r"),
        format!("\u{feff}{}", SM.replace('\n', "\r\n")),
    ];
    untidy.iter().for_each(|text| assert_eq!(read(Format::Sm, text).charts, expected, "{text}"));
}

#[test]
fn a_chart_with_its_own_timing_keeps_it_in_ssc_and_its_times_in_sm() {
    let file = "#VERSION:0.83;#BPMS:0=120;#TIMESIGNATURES:0=7=8;#DELAYS:1=0.3;#WARPS:2=1;\n\
        #NOTEDATA:;#DIFFICULTY:Easy;#NOTES:\n1000\n1000\n0000\n1000\n;\n\
        #NOTEDATA:;#DIFFICULTY:Hard;#OFFSET:-1;#BPMS:0=100;#NOTES:\n1000\n0100\n0000\n0000\n;";
    let song = read(Format::Ssc, file);
    assert_eq!(song.charts[0].map.bar_at(0.0).metre, 3.5);
    assert_eq!(song.charts.iter().map(notes).collect::<Vec<_>>(), ["1@0 1@800 1@1300", "1@1000 2@1600"]);
    let ssc = Format::Ssc.write(song.clone()).unwrap().bytes;
    let text = String::from_utf8_lossy(&ssc);
    assert!(text.contains("#DELAYS:1.000000=0.300000;") && text.contains("#WARPS:2.000000=1.000000;"), "{text}");
    for (again, chart) in read(Format::Ssc, &ssc).charts.iter().zip(&song.charts) {
        assert_eq!((&again.map, &again.notes), (&chart.map, &chart.notes));
    }
    let sm = Format::Sm.write(song).unwrap();
    assert_lists(&sm.remarks, &["chart 2 has its own", "no metres"]);
    assert_eq!(notes(&read(Format::Sm, sm.bytes).charts[1]), "1@1000 2@1600");
}

#[test]
fn both_players_of_a_routine_share_its_lanes() {
    let song = read(Format::Sm, "#BPMS:0=60;#NOTES:dance-routine::Easy:1::\n10\n00\n&\n00\n01\n;");
    assert_eq!(notes(&song.charts[0]), "1@0 2@2000");
}

#[test]
fn faults_are_named_with_their_lines() {
    assert!(refusal(Format::Sm, &SM[..SM.len() - 8]).starts_with("file:6: the file is cut short"));
    assert_eq!(
        refusal(Format::Sm, SM.replace("4=240", "4=fast")),
        "file:4: a value in #BPMS is \"fast\", which is not a number"
    );
    assert_eq!(refusal(Format::Sm, SM.replace("00M0", "00?0")), "file:9: \"00?0\" is no row of notes");
    assert_eq!(refusal(Format::Osu, SM), "file: it is named .osu, but holds what a .sm file does; rename it");
}

#[test]
fn a_fault_in_a_tag_that_moves_no_note_is_only_listed() {
    let song = read(Format::Sm, "#BPMS:0=60;\n#TIMESIGNATURES:soon;\n#NOTES:dance-single::Hard:1::\n0000\n1000\n;");
    let remark = song.remarks.list().next().unwrap();
    assert_eq!((notes(&song.charts[0]).as_str(), remark.line), ("1@2000", 2));
}

#[test]
fn timing_far_past_the_limits_is_left_out_of_what_is_written() {
    let late_change = read(Format::Sm, "#BPMS:0=120,999999=90;#NOTES::::::1000;");
    assert_eq!(notes(&read(Format::Osu, Format::Osu.write(late_change).unwrap().bytes).charts[0]), "1@0");
    let endless_warp = "#BPMS:0=60;#NOTEDATA:;#BPMS:0=1e19;#NOTES:0000;#NOTEDATA:;#NOTES:0000,1000;";
    assert_lists(
        &Format::Sm.write(read(Format::Ssc, endless_warp)).unwrap().remarks,
        &["chart 2 has its own, so it is left out"],
    );
}
