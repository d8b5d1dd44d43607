//! Tempos and the timing check in the Chart panel.

use beatwright_tests::simulation::RATE;
use beatwright_tests::studio::Studio;

use super::{BPM, CHART, FIRST_BEAT, SONG, grid, studio_in_tempo, studio_with, wav};

#[test]
fn a_new_song_is_offered_tempos_and_using_one_is_one_step() {
    let mut studio = studio_with(&SONG);
    let (offered, before) = (studio.lines(CHART, "TempoCandidates"), studio.files());
    assert!(offered.len() == 3 && offered[0].starts_with("1: 126 BPM, first beat at 0."), "{offered:?}");
    assert_eq!(studio.shows(CHART, "Detection"), "Tempo found");
    assert!(studio.refused("Chart.UseDetectedTempo", &[("candidate", "4")]).contains("no tempo 4"));

    studio.run("Chart.UseDetectedTempo", &[("candidate", "1")]);
    let (bpm, first_beat) = grid(&studio);
    assert!(bpm == BPM && (first_beat - FIRST_BEAT).abs() < 0.005, "{bpm} from {first_beat}");
    assert_eq!(studio.shows(CHART, "TempoSource"), "Music/Mine.tempo");
    studio.run("Chart.Undo", &[]);
    assert!(studio.files() == before);
    assert_eq!(studio.shows(CHART, "Detection"), "", "it is offered unasked only once");
}

#[test]
fn a_song_with_a_tempo_is_listened_to_only_on_request() {
    let mut studio = Studio::open("lanes", &[]);
    assert!(studio.lines(CHART, "TempoCandidates").is_empty());
    assert!(studio.refused("Chart.HearTempo", &[]).contains("Detect the tempo"));
    studio.run("Chart.SetTempo", &[("beat", "0"), ("tempo", "99"), ("metre", "3")]);
    studio.run("Chart.SetTempo", &[("beat", "8"), ("tempo", "150")]);
    studio.run("Chart.DetectTempo", &[]);
    studio.run("Chart.UseDetectedTempo", &[]);
    assert!(studio.shows(CHART, "Message").ends_with("in place of 1 change"));
    let map = studio.workspace().chart().open.as_ref().unwrap().map();
    assert_eq!((map.tempo_at(0.0), map.tempo_at(9.0), map.bar_at(9.0).metre), (120.0, 120.0, 3.0));
}

#[test]
fn a_tempo_is_heard_with_clicks_on_its_beats_and_changes_nothing() {
    let mut studio = studio_with(&SONG);
    let before = studio.files();
    studio.run("Player.Set", &[("setting", "MusicVolume"), ("value", "0")]);
    studio.recording = Some(Vec::new());
    studio.run("Chart.HearTempo", &[]);
    studio.wait(3.0);
    let heard = studio.recording.take().unwrap();
    let is_start = |&frame: &usize| {
        heard[frame][0].abs() > 0.05 && heard[frame - 480..frame].iter().all(|old| old[0].abs() < 0.01)
    };
    let clicks: Vec<_> = (4800..heard.len()).filter(is_start).map(|frame| frame as f64 / f64::from(RATE)).collect();
    assert!(
        clicks.len() >= 5 && clicks.windows(2).all(|pair| (pair[1] - pair[0] - 60.0 / BPM).abs() < 0.0002),
        "{clicks:?}"
    );
    studio.run("Chart.HearTempo", &[]);
    assert_eq!([studio.shows(CHART, "State"), studio.shows(CHART, "Playhead")], ["Stopped", "0"]);
    assert!(studio.files() == before);
}

#[test]
fn a_song_without_a_beat_says_so() {
    let mut studio = studio_with(&wav(std::iter::repeat_n(0.0, 300_000)));
    assert!(studio.shows(CHART, "Detection").starts_with("No beat was found"));
    assert!(studio.refused("Chart.UseDetectedTempo", &[]).contains("the song has 0"));
    studio.run("Chart.CheckTiming", &[]);
    assert!(studio.refused("Chart.ShiftOntoSong", &[]).contains("match no attacks"));
}

#[test]
fn a_chart_that_is_off_the_song_is_measured_and_shifted_back() {
    let mut studio = studio_in_tempo();
    studio.run("Chart.Draft", &[]);
    // The same times, through another map.
    studio.run("Chart.SetTempo", &[("beat", "16"), ("tempo", "126.001")]);
    let notes = studio.file("Tables/Mine.table");
    for (late, words) in [(0.035, "ms behind"), (-0.06, "ms ahead of")] {
        studio.run("Chart.SetFirstBeat", &[("seconds", &(FIRST_BEAT + late).to_string())]);
        studio.run("Chart.CheckTiming", &[]);
        let lateness = studio.property(CHART, "Lateness").number().unwrap();
        assert!(
            (lateness - late * 1000.0).abs() <= 3.0 && studio.shows(CHART, "Detection").contains(words),
            "{lateness}"
        );
        studio.run("Chart.ShiftOntoSong", &[]);
        assert!((grid(&studio).1 - FIRST_BEAT).abs() < 0.004);
        assert_eq!(studio.shows(CHART, "Detection"), "The notes sit on the song's attacks.");
    }
    assert_eq!(studio.file("Tables/Mine.table"), notes);
    studio.run("Chart.SetTempo", &[("beat", "16"), ("tempo", "125.7")]);
    assert!(
        studio.shows(CHART, "Detection").ends_with("the tempo is too slow."),
        "{}",
        studio.shows(CHART, "Detection")
    );
}
