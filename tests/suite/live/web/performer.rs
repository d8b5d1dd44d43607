//! A song of pulses, and a player who goes by what Web Audio plays of it.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use beatwright_export::Preview;
use beatwright_tests::browser::Browser;
use beatwright_tests::simulation::chart;
use serde::Deserialize;

use super::super::{number, output};
use super::Workshop;

const BEATS: i16 = 120;
pub const BEAT_MILLIS: f64 = 500.0;
pub const BEAT_FRAMES: i64 = 24_000;
/// A press is on the beat when the browser stamped it this near to its pulse.
const ON_THE_BEAT_MILLIS: f64 = 20.0;
/// How far the game's error for a press may lie from the one that was heard.
const AGREEMENT_MILLIS: f64 = 10.0;
/// The game waits this long for a press that the browser has stamped and not yet handed over.
const HANDING_OVER_MILLIS: f64 = 50.0;
const ENOUGH: usize = 6;

/// A game whose every beat from the second on has a note in each of `lanes`, with more of the scene after those.
pub fn pulses_game(lanes: &[u32], rest: &str) -> (Workshop, Preview) {
    let workshop = Workshop::new("lanes");
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: 48_000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut song = hound::WavWriter::create(workshop.path("game/Music/Pulses.wav"), format).unwrap();
    for (beat, frame) in (0..BEATS).flat_map(|beat| (0..BEAT_FRAMES).map(move |frame| (beat, frame))) {
        song.write_sample(if frame < 960 { (beat + 1) * 128 } else { 0 }).unwrap();
    }
    song.finalize().unwrap();
    let rows = (2..BEATS).flat_map(|beat| lanes.iter().map(move |lane| format!("Beat = {beat}, Lane = {lane}")));
    workshop.write("game/Tables/Pulses.table", chart(&Vec::from_iter(Vec::from_iter(rows).iter().map(|row| &**row))));
    workshop.start_in(&format!(
        "[entities.lanes]\nname = 'Note Lanes'\ncomponents.'core.beat_clock' = {{}}\n\
         components.'rhythm.note_lanes' = {{ song = 'Music/Pulses.wav' }}\n{rest}"
    ));
    let preview = workshop.publish();
    (workshop, preview)
}

/// A browser that is listened to, at a game.
pub fn listening_at(preview: &Preview, script: &str) -> Browser {
    let mut browser = Browser::default();
    browser.prepare(include_str!("ear.js"));
    browser.prepare(script);
    browser.open(&preview.url());
    browser.play(&serde_json::json!({}));
    browser
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Pulse {
    pub beat: i64,
    pub frame: i64,
    pub heard: f64,
}

pub fn pulses(browser: &mut Browser) -> Vec<Pulse> {
    serde_json::from_value(browser.evaluate("pulses")).unwrap()
}

pub fn next_pulse(browser: &mut Browser) -> Pulse {
    let heard = pulses(browser).len();
    serde_json::from_value(browser.wait_for(&format!("pulses[{heard}]"))).unwrap()
}

/// Strikes on the beat until enough strikes have been, and checks that each of those got `chord` Perfects, timed as heard.
pub fn perform(browser: &mut Browser, chord: usize, strike: impl Fn(&mut Browser)) {
    let page_opened = number(&browser.evaluate("performance.timeOrigin"));
    let mut fair = 0;
    while fair < ENOUGH {
        let (last, before) = (next_pulse(browser), browser.report());
        let struck_before = number(&browser.evaluate("strikes.length")) as usize;
        assert!(last.beat + 2 < BEATS.into(), "the song ended after {fair} presses on the beat");
        let due = UNIX_EPOCH + Duration::from_secs_f64((page_opened + last.heard + BEAT_MILLIS) / 1000.0);
        let Ok(wait) = due.duration_since(SystemTime::now()) else { continue };
        std::thread::sleep(wait);
        strike(browser);
        browser.wait_for(&format!("pulses.at(-1).frame > {}", last.frame));
        let strikes = browser.wait_for(&format!("strikes.length == {} && strikes.at(-1)", struck_before + chord));
        browser.evaluate("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 100))");
        let ([stamp, frame_before], after) = ([&strikes[0], &strikes[1]].map(number), browser.report());
        let struck = pulses(browser).into_iter().find(|pulse| pulse.frame == last.frame + BEAT_FRAMES);
        // A busy machine delays the test's own press, or breaks up the sound.
        let is_steady = |pulse: &Pulse| (pulse.heard - last.heard - BEAT_MILLIS).abs() < 3.0 && pulse.beat >= 2;
        let Some(error) = struck.filter(is_steady).map(|pulse| stamp - pulse.heard) else { continue };
        if error.abs() < ON_THE_BEAT_MILLIS
            && frame_before - stamp < HANDING_OVER_MILLIS
            && after["stalls"] == before["stalls"]
        {
            let lanes = &after["outputs"]["Note Lanes"];
            assert_eq!(output(&after, "Perfects") - output(&before, "Perfects"), chord as f64, "{error} ms: {lanes}");
            assert!((output(&after, "Timing") - error).abs() < AGREEMENT_MILLIS, "heard {error} ms late: {lanes}");
            fair += 1;
        }
    }
}
