//! Recording. A take's sound starts a bar before the playhead, so the playhead is heard 2 seconds after Record.

use beatwright_session::panels::PanelKind::Chart;
use beatwright_tests::studio::Studio;

use super::*;

/// Records presses, each between two moments in seconds after the playhead is heard, until a later such moment.
fn take(studio: &mut Studio, presses: &[(&str, f64, f64)], until: f64) {
    studio.run("Chart.Record", &[]);
    presses.iter().for_each(|&(control, down, up)| studio.press(control, 2.0 + down, 2.0 + up));
    studio.wait(2.0 + until);
    studio.run("Chart.Stop", &[]);
}

#[test]
fn a_take_is_one_step_of_snapped_taps_and_holds_and_the_playhead_returns() {
    let mut studio = charting(&[]);
    set(&mut studio, "Difficulty", "Hard");
    set(&mut studio, "Playhead", "4");
    let before = studio.files();
    let getting_ready = [("D", -1.0, -0.9), ("F", -0.5, 0.4)];
    let played = [("D", -0.03, 0.1), ("J", 0.52, 0.76), ("Pad B", 0.52, 0.521), ("F", 1.0, 1.25), ("K", 2.26, 9.0)];
    take(&mut studio, &[&getting_ready[..], &played].concat(), 3.0);
    assert_eq!(notes(&studio), "4:1 5:3 5:4 6:2+0.5 8.5:4+1.5");
    assert_eq!(studio.shows(Chart, "Message"), "Take 1: 5 notes in Hard from bar 2 to bar 3");
    assert_eq!([studio.shows(Chart, "Playhead"), studio.shows(Chart, "State")], ["4", "Stopped"]);
    assert!(rows(&studio)[0].starts_with("{ _name = \"Hard 1\", Beat = 4, Lane = 1"), "{:?}", rows(&studio));
    studio.run("Tables.Undo", &[]);
    assert_eq!((studio.files(), studio.is_enabled("Edit.Undo")), (before, false));
}

#[test]
fn clicks_count_in_at_the_very_start_and_the_song_does_elsewhere() {
    let files = files(&["Beat = 1, Lane = 1"], "");
    files.write(SONG, &song_with_bursts(&[0.25, 3.1])).unwrap();
    let mut studio = open(files);
    assert_onsets(&heard(&mut studio, "Chart.Record", 3.0), &[0.0, 0.5, 1.0, 1.5, 2.25], 1);
    studio.run("Chart.Record", &[]);
    studio.wait(0.5);
    set(&mut studio, "Playhead", "8");
    assert_onsets(&heard(&mut studio, "Chart.Record", 3.0), &[1.1], 1);
}

#[test]
fn a_take_goes_by_the_games_bindings_and_the_shared_audio_offset() {
    let mut studio = charting(&[]);
    studio.run("Controls.Unbind", &[("action", "Lane1"), ("control", "D")]);
    studio.run("Controls.Bind", &[("action", "Lane1"), ("control", "A")]);
    set(&mut studio, "AudioOffset", "250");
    take(&mut studio, &[("D", 0.25, 0.3), ("A", 0.75, 0.8), ("F", 1.25, 2.25)], 3.0);
    assert_eq!(notes(&studio), "1:1 2:2+2");

    studio.run("Game.Play", &[]);
    studio.press("A", 0.75, 0.8);
    studio.wait(1.0);
    assert_eq!(studio.output("Note Lanes", "Perfects").to_string(), "1");
}

#[test]
fn overdub_adds_and_replace_clears_only_its_own_difficulty_and_stretch() {
    let shared = ["Beat = 3, Lane = 1", "Beat = 4, Lane = 1", "Beat = 5, Lane = 2, Difficulty = 'Normal, Hard'"];
    let mut studio = charting(&[&shared[..], &["Beat = 9, Lane = 1"]].concat());
    set(&mut studio, "Difficulty", "Hard");
    set(&mut studio, "Playhead", "4");
    take(&mut studio, &[("K", 0.0, 0.1)], 2.0);
    assert_eq!(notes(&studio), "3:1 4:1 4:4 5:2 9:1");
    set(&mut studio, "RecordMode", "Replace");
    take(&mut studio, &[("J", 1.0, 1.1)], 2.0);
    assert_eq!(studio.shows(Chart, "Message"), "Take 2: 1 note in Hard in bar 2, in place of 3");
    assert_eq!(notes(&studio), "3:1 6:3 9:1");
    assert_eq!([notes_in(&mut studio, "Normal"), notes_in(&mut studio, "Easy")], ["3:1 4:1 5:2 9:1", "3:1 4:1 9:1"]);
}

#[test]
fn a_false_start_wipes_nothing() {
    let mut studio = charting(&["Beat = 4, Lane = 1"]);
    set(&mut studio, "Playhead", "4");
    set(&mut studio, "RecordMode", "Replace");
    take(&mut studio, &[], 1.0);
    take(&mut studio, &[("D", -1.0, -0.9)], 1.0);
    assert_eq!((notes(&studio), studio.writes()), ("4:1".into(), 0));
}

#[test]
fn a_take_is_re_snapped_and_corrected_from_its_raw_times() {
    let mut studio = charting(&["Beat = 1, Lane = 1"]);
    set(&mut studio, "Playhead", "4");
    set(&mut studio, "Snap", "1/4");
    take(&mut studio, &[("D", 0.04, 0.1), ("F", 0.29, 0.3), ("J", 0.54, 0.6), ("K", 0.82, 0.9)], 1.0);
    assert_eq!(notes(&studio), "1:1 4:1 5:2 5:3 6:4");
    set(&mut studio, "Snap", "1/16");
    studio.run("Chart.ResnapTake", &[]);
    assert_eq!(notes(&studio), "1:1 4:1 4.5:2 5:3 5.75:4");
    add(&mut studio, "5", "1");
    studio.run("Chart.CorrectTake", &[]);
    assert_eq!(notes(&studio), "1:1 4:1 4.5:2 5:1 5:3 5.5:4");
    assert_eq!(studio.shows(Chart, "Message"), "Take 1: 4 notes in bar 2, moved by -40 ms");
    studio.run("Chart.Undo", &[]);
    assert_eq!(notes(&studio), "1:1 4:1 4.5:2 5:1 5:3 5.75:4");
}

#[test]
fn re_snapping_brings_back_what_the_take_covered_and_replaces_again_after_undo() {
    let mut studio = charting(&["Beat = 0, Lane = 1, Hold = 1", "Beat = 1, Lane = 2, Hold = 3"]);
    set(&mut studio, "Snap", "1/4");
    studio.run("Chart.RecordTake", &[("taps", "1@0.625, 2@0.375")]);
    assert_eq!(notes(&studio), "0:1 1:1 1:2");
    set(&mut studio, "Snap", "1/16");
    studio.run("Chart.ResnapTake", &[]);
    assert_eq!(notes(&studio), "0:1+1 0.75:2 1:2+3 1.25:1");

    set(&mut studio, "RecordMode", "Replace");
    studio.run("Chart.RecordTake", &[("taps", "4@1")]);
    studio.run("Chart.Undo", &[]);
    studio.run("Chart.ResnapTake", &[]);
    assert_eq!(notes(&studio), "2:4");
    add(&mut studio, "1", "1");
    for _ in 0..2 {
        studio.run("Chart.ResnapTake", &[]);
        assert_eq!(notes(&studio), "1:1 2:4");
    }
}

#[test]
fn a_take_given_as_text_allows_for_the_offset_and_names_a_bad_tap() {
    let mut studio = charting(&[]);
    set(&mut studio, "AudioOffset", "100");
    set(&mut studio, "Snap", "1/8 triplets");
    studio.run("Chart.RecordTake", &[("taps", "1@4.1, 2@4.6, 4@5.1-6.1")]);
    assert_eq!(notes(&studio), "8:1 9:2 10:4+2");
    assert!(studio.refused("Chart.RecordTake", &[("taps", "1@4, 2 at 5")]).starts_with("tap 2"));
    assert!(studio.refused("Chart.RecordTake", &[("taps", "5@4")]).contains("no lane 5"));
}

#[test]
fn round_a_loop_an_early_tap_is_for_its_first_line_and_a_hold_ends_with_it() {
    let mut studio = charting(&[]);
    studio.run("Chart.SelectRange", &[("from", "4"), ("until", "8")]);
    set(&mut studio, "Loop", "true");
    take(&mut studio, &[("F", 1.0, 2.3), ("D", 1.97, 2.05), ("K", 3.96, 3.98), ("J", 4.5, 4.55)], 5.0);
    assert_eq!(notes(&studio), "4:1 4:4 5:3 6:2+2");
}

#[test]
fn a_take_that_cannot_go_in_is_kept_until_the_file_is_mended() {
    let mut studio = charting(&["Beat = 0, Lane = 1"]);
    let whole = studio.file(CHART);
    let broken = whole.replace("rows = [", "<<<<<<< ours\nrows = [");
    studio.run("Chart.Record", &[]);
    studio.press("F", 2.5, 2.6);
    studio.wait(3.0);
    studio.save_file(CHART, &broken);
    studio.run("Chart.Stop", &[]);
    assert!(studio.shows(Chart, "Message").starts_with("The take could not go in"));
    assert_eq!(studio.file(CHART), broken);
    studio.save_file(CHART, &whole);
    studio.run("Chart.ResnapTake", &[]);
    assert_eq!(notes(&studio), "0:1 1:2");
}

#[test]
fn a_take_goes_in_when_the_song_ends_or_the_project_closes() {
    for closes in [false, true] {
        let mut studio = charting(&[]);
        set(&mut studio, "Playhead", "20");
        studio.run("Chart.Record", &[]);
        studio.press("F", 2.5, 2.6);
        studio.wait(3.0);
        if closes {
            studio.run("File.Close", &[])
        } else {
            studio.wait(3.0)
        }
        assert!(studio.file(CHART).contains("Beat = 21, Lane = 2"), "{}", studio.file(CHART));
    }
}
