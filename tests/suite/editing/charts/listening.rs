//! Playing the song in the panel.

use beatwright_session::panels::PanelKind::Chart;

use super::*;

#[test]
fn each_note_ticks_once_on_its_sample_from_the_very_first() {
    let chord = ["Beat = 0, Lane = 1", "Beat = 1, Lane = 1", "Beat = 1, Lane = 2, Hold = 3"];
    let others = ["Beat = '1 1/3', Lane = 3", "Beat = 2, Lane = 4, Difficulty = 'Hard'", "Beat = 2.8, Lane = 4"];
    let mut studio = charting(&[chord, others].concat());
    let samples = heard(&mut studio, "Chart.Play", 2.0);
    assert_onsets(&samples, &[0.0, 0.5, 2.0 / 3.0, 1.4], 1);
    let peaks = onsets(&samples).into_iter().map(|start| samples[start..][..48].iter().copied().fold(0.0, f32::max));
    let peaks: Vec<_> = peaks.collect();
    assert!(peaks.iter().all(|peak| (peak / peaks[0] - 1.0).abs() < 0.05), "{peaks:?}");
    assert_onsets(&heard(&mut studio, "Chart.Play", 0.5), &[], 0);
    assert_eq!(studio.shows(Chart, "Playhead"), "4");
}

#[test]
fn a_loop_ticks_its_first_note_on_every_lap_and_never_the_one_after_it() {
    let mut studio = charting(&["Beat = 4, Lane = 1", "Beat = 5.5, Lane = 2", "Beat = 6, Lane = 3"]);
    studio.run("Chart.SelectRange", &[("from", "4"), ("until", "6")]);
    studio.run("Chart.Loop", &[]);
    assert_onsets(&heard(&mut studio, "Chart.Play", 3.5), &[0.0, 0.75, 1.0, 1.75, 2.0, 2.75, 3.0], 1);
    studio.run("Chart.Stop", &[]);
    assert_eq!(studio.shows(Chart, "Playhead"), "5");
}

#[test]
fn the_metronome_clicks_every_beat_of_a_changing_tempo() {
    let mut studio = charting(&[]);
    studio.run("Chart.SetTempo", &[("beat", "2"), ("tempo", "240")]);
    studio.run("Chart.Metronome", &[]);
    assert_onsets(&heard(&mut studio, "Chart.Play", 1.7), &[0.0, 0.5, 1.0, 1.25, 1.5], 1);
}

#[test]
fn stopping_before_anything_is_heard_leaves_the_playhead() {
    let mut studio = charting(&[]);
    set(&mut studio, "AudioOffset", "300");
    studio.run("Chart.PlayFrom", &[("beat", "4.1")]);
    set(&mut studio, "Rate", "50");
    studio.run("Chart.Stop", &[]);
    assert_eq!(studio.shows(Chart, "Playhead"), "4.1");
}

#[test]
fn slowed_or_sped_up_a_tap_on_the_heard_beat_is_on_time_and_ticks_keep_with_the_music() {
    for (percent, rate) in [("50", 0.5), ("150%", 1.5)] {
        let files = files(&[], "");
        files.write(SONG, &song_with_bursts(&[0.6, 1.6])).unwrap();
        let mut studio = open(files);
        studio.run("Chart.SetFirstBeat", &[("seconds", "0.1")]);
        for (property, value) in [("AudioOffset", "200"), ("Rate", percent), ("Snap", "192 a beat")] {
            set(&mut studio, property, value);
        }
        studio.run("Chart.Record", &[]);
        for beat in [1.0, 3.0] {
            let moment = (4.0 + beat) * 0.5 / rate + 0.2;
            studio.press("D", moment, moment + 0.01);
        }
        studio.wait(4.0 / rate + 0.2);
        studio.run("Chart.Stop", &[]);
        assert_eq!(notes(&studio), "1:1 3:1", "at {percent}");

        for (ticks, shift) in [("false", "0"), ("true", "1")] {
            studio.wait(0.5);
            set(&mut studio, "Playhead", "0");
            set(&mut studio, "Ticks", ticks);
            studio.run("Chart.Select", &[]);
            studio.run("Chart.Shift", &[("beats", shift)]);
            let beats: &[f64] = if ticks == "true" { &[1.0, 2.0, 3.0, 4.0] } else { &[1.0, 3.0] };
            let moments: Vec<_> = beats.iter().map(|beat| beat * 0.5 / rate).collect();
            assert_onsets(&heard(&mut studio, "Chart.Play", 2.3 / rate), &moments, frames(0.001));
            studio.run("Chart.Stop", &[]);
        }
    }
}
