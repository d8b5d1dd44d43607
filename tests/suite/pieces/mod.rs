//! The pieces that games are built from with no code. Every game here is also rebuilt after each frame: see [`Twins`].

mod any_settings;
mod buttons;
mod choices;
mod health;
mod lane_looks;
mod mistakes;
mod paced;
mod ready_made;
mod rhythm_shooter;
mod shooting;
mod song_select;
mod sounds;
mod triggers;
pub mod twins;

use twins::{Twins, entity, scene};

/// Two bars at 120 beats a minute, with a drum on every beat.
const DRUMS: &str = "format = 1\ntempo = 120\n[sections.a]\nkick = \"x x x x | x x x x\"\n";
/// Half a second with one hit at its start.
const BLIP: &str = "format = 1\ntempo = 120\nmetre = 1\n[sections.a]\nhat = \"X\"\n";
const PICTURE: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10"><rect width="20" height="10"/></svg>"#;

/// A Trigger that sends a message when an input action is pressed.
fn key(action: &str, message: &str, value: &str) -> String {
    let settings =
        format!("when = 'Input Is Pressed'; input_action = '{action}'; message = '{message}'; value = '{value}'");
    entity(&format!("{action} Key"), "", &[("basics.trigger", &settings)])
}

/// A Trigger that has an entity do an action when an input action is pressed.
pub fn order(action: &str, target: &str, target_action: &str, value: &str) -> String {
    let when = format!("when = 'Input Is Pressed'; input_action = '{action}'; action = 'Do Action'");
    let settings = format!("{when}; target = '{target}'; target_action = '{target_action}'; value = '{value}'");
    entity(&format!("{action} Order"), "", &[("basics.trigger", &settings)])
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], within: f64) {
    let is_near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within);
    assert!(is_near, "{found:?} is not within {within} of {expected:?}");
}
