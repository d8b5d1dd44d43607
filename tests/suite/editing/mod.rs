//! The editor without its window.

mod building;
mod charts;
mod commands;
mod interruptions;
mod level_events;
mod players;
mod playing;
mod saving;
mod scenes;
mod tables;
mod undo;

use beatwright_tests::simulation::chart;
use beatwright_tests::studio::Studio;

const SCENE: &str = "Scenes/Play.scene";
const CHART: &str = "Tables/Groove.table";

/// The lanes template with three notes: D at 1 s, F at 2 s and J at 3 s.
fn short_song() -> Studio {
    Studio::open("lanes", &[(CHART, &chart(&["Beat = 2, Lane = 1", "Beat = 4, Lane = 2", "Beat = 6, Lane = 3"]))])
}

/// Presses a control so many seconds from now, and lets it go.
fn tap(studio: &mut Studio, control: &str, after: f64) {
    studio.press(control, after, after + 0.05);
}

fn score(studio: &Studio) -> f64 {
    studio.output("Note Lanes", "Score").number().unwrap()
}
