//! Calibration, by tapping along to the clicks that really come out.

use beatwright_tests::desk::{Key, RATE, Sink, sleep, sleep_until, wait_for};

use super::{Stage, number, undisturbed};

/// Nearly a whole beat at 90 BPM, so a measurement that wrapped would give -17 ms.
const DELAY: f64 = 0.65;
const COUNT_IN: usize = 4;
const BEATS: usize = 16;

/// The frame at which the next sound after `frame` begins.
fn next_click(sink: &Sink, frame: usize) -> usize {
    wait_for("a click", || {
        let samples = sink.recording.samples(frame..sink.recording.frames().max(frame))?;
        samples.iter().position(|sample| sample.abs() > 0.01).map(|position| frame + position)
    })
}

#[test]
fn taps_that_follow_the_heard_clicks_late_are_measured_within_five_milliseconds() {
    let stage = Stage::new();
    let (measured, delays) = undisturbed(|_| {
        let sink = stage.desk.start_sink();
        let shown = ["--set=Calibrate.Transform.Hidden=false", "--set=Note Lanes.Note Lanes.Start On Show=false"];
        let game = stage.play(&shown);
        let (mut clicks, mut taps) = (Vec::new(), Vec::new());
        for beat in 0..COUNT_IN + BEATS {
            let click = *clicks.push_mut(next_click(&sink, clicks.last().map_or(0, |last| last + RATE / 2)));
            if beat >= COUNT_IN {
                sleep_until(sink.recording.moment_of(click) + DELAY);
                taps.push((click, stage.desk.display.tap(Key::Space).taken));
            }
        }
        sleep(1.5);
        let report = stage.close(game);
        let delays: Vec<_> = taps.iter().map(|&(click, tap)| (tap - sink.recording.moment_of(click)) * 1e3).collect();
        let is_steady = clicks.windows(2).all(|pair| (pair[1] - pair[0]).abs_diff(RATE * 2 / 3) < 48);
        let is_prompt = delays.iter().all(|delay| delay - DELAY * 1e3 < 30.0);
        (is_steady && is_prompt && report["stalls"] == 0).then(|| (report["outputs"]["Calibrate"].clone(), delays))
    });
    let mean = delays.iter().sum::<f64>() / delays.len() as f64;
    assert!((number(&measured["Result"]) - mean).abs() < 5.0, "taps came {mean} ms late: {measured}");
}
