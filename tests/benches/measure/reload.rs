//! From saving a 5,000-note chart to the running game.
//!
//! A replay says which step took each change. It runs without a sound device, because a step's `schedulable` is then
//! the very moment at which its frame read the clock. Key presses tie that clock to ours.

use beatwright_plugin::STEPS_PER_SECOND;
use beatwright_tests::desk::{Desk, Key, Priority, now, sleep, wait_for};

use crate::figures::{heading, median, millis, quantile, row};
use crate::inputs::{CHART, chart, write};
use crate::pressing::{PROJECT, REPLAY, REPORT, seconds, stamps, steps};

const NOTES: usize = 5_000;
/// Far longer than a reload, so that each change belongs to one save.
const REST: f64 = 0.2;

type Save = fn(&Desk, &str, &str) -> f64;

fn save_in_place(desk: &Desk, path: &str, text: &str) -> f64 {
    let moment = now();
    write(&desk.path(path), text);
    moment
}

/// For each save, the seconds until the game took the chart in, and until that frame had been drawn and the next began.
fn delays(save: Save, saves: usize) -> (Vec<f64>, Vec<f64>) {
    let (desk, path) = (Desk::new(Priority::Ordinary), format!("{PROJECT}/{CHART}"));
    desk.run(&["new", PROJECT]);
    write(&desk.path(&path), &chart(NOTES));
    let (game, window) = desk.open(desk.beatwright(&["play", PROJECT, "--record", REPLAY, "--report", REPORT]));
    wait_for("the game to start", || game.errors().contains("No sound").then_some(()));
    sleep(3.0);
    let save_and_press = |added| {
        let saved = save(&desk, &path, &chart(NOTES + added));
        sleep(REST);
        let pressed = desk.display.tap(Key::D).sent;
        sleep(REST * fastrand::f64());
        (saved, pressed)
    };
    let (saved, pressed): (Vec<_>, Vec<_>) = (1..=saves).map(save_and_press).unzip();
    sleep(REST);
    desk.display.close(window);
    game.finish();
    let report = desk.json(REPORT);
    assert_eq!(report["outputs"]["Note Lanes"]["Notes"], NOTES + saves, "the last chart is being played");
    assert_eq!(report["stalls"], 0, "a stall moved the game's clock; run this again on a quieter machine");

    let steps = steps(&desk);
    let stamped = steps.iter().flat_map(|(_, step)| stamps(step));
    let game_start = median(&pressed.iter().zip(stamped).map(|(pressed, stamp)| pressed - stamp).collect::<Vec<_>>());
    let clock = |step: &serde_json::Value| game_start + seconds(&step["schedulable"]);
    let frames: Vec<_> = steps.iter().map(|(_, step)| clock(step)).collect();
    let changes = steps.iter().filter(|(_, step)| step["changes"][0][0][0]["table"].is_string());
    let taken: Vec<_> = changes.map(|(_, step)| clock(step)).collect();
    assert_eq!(taken.len(), saves, "each save is one change");
    let next_frame = |taken: f64| frames[frames.partition_point(|&frame| frame <= taken)];
    taken.into_iter().zip(saved).map(|(taken, saved)| (taken - saved, next_frame(taken) - saved)).unzip()
}

pub fn run(saves: usize) {
    let caption = "From the start of a save to the game in a 1280x720 window, in ms and in frames of 1/60 s:";
    heading(caption, &["Saved", "Until", "p50", "p95", "Greatest"]);
    for (name, save) in [("In place", save_in_place as Save), ("By rename", Desk::save_by_rename)] {
        let (taken, drawn) = delays(save, saves);
        for (until, delays) in [("the game takes it", taken), ("the frame after it is drawn begins", drawn)] {
            let cell = |delay| format!("{} ({:.1})", millis(delay), delay * f64::from(STEPS_PER_SECOND));
            row(&format!("{name} | {until}"), [0.5, 0.95, 1.0].map(|share| cell(quantile(&delays, share))));
        }
    }
}
