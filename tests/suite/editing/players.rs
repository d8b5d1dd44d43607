//! Controls, the player's own settings, and the Timing panel.

use beatwright_plugin::Value;
use beatwright_project::MANIFEST;
use beatwright_session::panels::PanelKind::{Controls, Player, Timing};
use beatwright_tests::simulation::chart;
use beatwright_tests::studio::Studio;

use super::{CHART, score, short_song, tap};

#[test]
fn a_key_bound_during_play_presses_its_lane_and_names_it() {
    let mut studio = short_song();
    let before = studio.file(MANIFEST);
    studio.run("Game.Play", &[]);
    studio.run("Controls.Listen", &[("action", "Lane1")]);
    studio.press("Q", 0.1, 0.3);
    studio.wait(0.2);
    assert!(studio.workspace().is_listening_for_control(), "the key is still down, and must do nothing else");
    for control in ["D", "ArrowLeft"] {
        studio.run("Controls.Unbind", &[("action", "Lane1"), ("control", control)]);
    }
    tap(&mut studio, "D", 0.7);
    tap(&mut studio, "Q", 0.8);
    studio.wait(1.0);
    assert_eq!(score(&studio), 300.0);
    assert!(studio.texts().contains(&"Q".into()) && !studio.workspace().is_listening_for_control());
    studio.run("Controls.Reset", &[("action", "Lane1")]);
    assert_eq!(studio.file(MANIFEST), before);
}

#[test]
fn a_new_action_needs_a_name_of_its_own_and_a_click_binds_nothing() {
    let mut studio = short_song();
    assert_eq!(studio.refused("Controls.Add", &[("action", "jump")]), "there is already an action Jump");
    studio.run("Controls.Add", &[("action", "Roll")]);
    studio.run("Controls.Listen", &[("action", "Roll")]);
    tap(&mut studio, "Mouse Left", 0.0);
    studio.wait(0.1);
    assert_eq!(studio.property(Controls, "Listening"), Value::Empty);
    studio.run("Controls.Bind", &[("action", "Roll"), ("control", "Pad B")]);
    assert!(studio.lines(Controls, "Actions").contains(&"Roll = Pad B".into()));
    assert!(studio.refused("Controls.Bind", &[("action", "Roll"), ("control", "Pedal")]).contains("Pedal"));
}

#[test]
fn player_settings_are_in_no_project_file_and_no_undo_step() {
    let mut studio = short_song();
    studio.session.workspace_mut().unwrap().hardware.devices = vec![("usb".into(), "Headphones".into())];
    studio.run("Player.Set", &[("setting", "NoteSpeed"), ("value", "1,5")]);
    studio.run("Player.ChooseDevice", &[("device", "Headphones")]);
    studio.run("Player.ChooseBuffer", &[("frames", "256")]);
    assert!(studio.refused("Player.Set", &[("setting", "NoteSpeed"), ("value", "9")]).contains("0.25 to 4"));
    assert!(studio.refused("Player.ChooseBuffer", &[("frames", "100")]).contains("choose from"));
    assert_eq!(["NoteSpeed", "Device", "Buffer"].map(|name| studio.shows(Player, name)), ["1.5", "usb", "256"]);
    assert!(studio.writes() == 0 && !studio.is_enabled("Edit.Undo"));
}

/// Plays 50 notes, each 30 ms late.
fn play_late(studio: &mut Studio) {
    studio.run("Game.Play", &[]);
    (0..50).for_each(|note| tap(studio, "D", 1.03 + f64::from(note) * 0.25));
    studio.wait(13.1);
    assert_eq!(studio.property(Timing, "SuggestedOffset"), Value::Empty);
    studio.wait(0.3);
    studio.run("Game.Stop", &[]);
}

#[test]
fn the_suggested_offset_centres_the_presses_on_the_output_that_they_were_made_to() {
    let rows: Vec<_> = (0..50).map(|note| format!("Beat = {}, Lane = 1", 2.0 + f64::from(note) / 2.0)).collect();
    let mut studio = Studio::open("lanes", &[(CHART, &chart(&Vec::from_iter(rows.iter().map(String::as_str))))]);
    let figures = |studio: &Studio| ["Hits", "Mean", "SuggestedOffset"].map(|name| studio.shows(Timing, name));
    assert_eq!(figures(&studio), ["0", "0", ""]);
    play_late(&mut studio);
    assert_eq!(figures(&studio), ["50", "30", "30"]);

    studio.session.workspace_mut().unwrap().hardware.device_id = "headphones".into();
    assert!(!studio.is_enabled("Timing.ApplyOffset"));
    studio.session.workspace_mut().unwrap().hardware.device_id.clear();
    studio.run("Timing.ApplyOffset", &[]);
    play_late(&mut studio);
    assert_eq!(figures(&studio), ["50", "0", "30"]);
    assert!(!studio.is_enabled("Timing.ApplyOffset"));
}
