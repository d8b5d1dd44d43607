//! The Music panel in the real session.

use beatwright_session::PanelName;
use beatwright_session::panels::PanelKind;
use beatwright_tests::studio::Studio;

use super::{TEMPLATE, between, hertz, loudness};

const MUSIC: &str = "Music/Wellspring.music";

fn press(studio: &mut Studio, button: &str) {
    studio.run("Music.Press", &[("button", button)]);
}

fn set(studio: &mut Studio, property: &str, value: &str) {
    studio.run("Music.Set", &[("property", property), ("value", value)]);
}

fn shows(studio: &Studio, property: &str) -> String {
    studio.shows(PanelKind::Plugin(PanelName::of("Music")), property)
}

/// The next half second.
fn listen(studio: &mut Studio) -> Vec<[f32; 2]> {
    studio.recording = Some(Vec::new());
    studio.wait(0.5);
    between(&studio.recording, 0.0, 0.5).to_vec()
}

#[test]
fn a_tree_is_built_and_heard_with_buttons_alone_and_undo_takes_it_all_back() {
    let mut studio = Studio::open("empty", &[]);
    let before = studio.files();
    studio.run("Assets.NewMusic", &[("name", "Forest")]);
    for button in ["+ Piece", "+ Switch", "+ Piece", "+ Piece", "+ Preset", "+ Stinger"] {
        press(&mut studio, button);
    }
    assert_eq!(studio.shows(PanelKind::Output, "Problems"), "");
    press(&mut studio, "Play/Piece 2");
    studio.wait(4.0);
    assert!(loudness(&listen(&mut studio))[0] > 0.01);
    assert!(shows(&studio, "Lit").split(", ").any(|lit| lit == "Play/Piece 2"), "{}", shows(&studio, "Lit"));
    assert!(studio.workspace().playback().is_none());
    press(&mut studio, "Audition");
    studio.wait(0.1);
    assert_eq!(loudness(&listen(&mut studio)), [0.0; 2]);
    while studio.is_enabled("Edit.Undo") {
        studio.run("Edit.Undo", &[]);
    }
    assert_eq!(studio.files(), before);
}

#[test]
fn sliders_and_curves_are_heard_without_the_game_and_a_drag_is_one_step() {
    let mut studio = Studio::open(TEMPLATE, &[]);
    let before = studio.files();
    studio.run("Assets.Open", &[("path", "Sounds/Rushing.sound")]);
    set(&mut studio, "Play/Speed", "1.5");
    studio.wait(1.0);
    let slow = listen(&mut studio);
    set(&mut studio, "Play/Speed", "10");
    studio.wait(1.0);
    let fast = listen(&mut studio);
    assert!(hertz(&fast) > 2.0 * hertz(&slow), "{} and {}", hertz(&fast), hertz(&slow));
    assert!(shows(&studio, "Levels/Rush").parse::<f64>().unwrap() > 0.3);

    for (value, dragging) in [("25, 0.5", "true"), ("25, 0.2", "false")] {
        studio.run("Music.Set", &[("property", "Curve/Point 3"), ("value", value), ("dragging", dragging)]);
    }
    studio.wait(0.1);
    let ratio = loudness(&listen(&mut studio))[0] / loudness(&fast)[0];
    assert!((ratio - 0.25).abs() < 0.03, "{ratio}");
    studio.run("Edit.Undo", &[]);
    assert_eq!(studio.files(), before);
}

#[test]
fn the_panel_follows_the_running_game_and_its_edits_reach_it() {
    let mut studio = Studio::open(TEMPLATE, &[]);
    studio.run("Game.Play", &[]);
    studio.wait(3.0);
    assert!(shows(&studio, "Lit").split(", ").any(|lit| lit == "Play/Still"));
    press(&mut studio, "Presets/Still");
    studio.run("Music.Point", &[("canvas", "Envelopes"), ("at", "8, -2.5")]);
    set(&mut studio, "Bass/Plays", "true");
    assert!(studio.file(MUSIC).contains("Pad = { attack = \"2 beats\" }\nBass = 1\n"));
    studio.wait(3.0);
    assert_eq!(studio.output("Music", "Level:Bass"), 1.0.into());
}

#[test]
fn markers_go_to_the_shared_timeline_and_are_moved_there() {
    let mut studio = Studio::open(TEMPLATE, &[]);
    press(&mut studio, "Journey/Wandering/Deeps");
    press(&mut studio, "Markers on the timeline");
    assert!(studio.file(MUSIC).contains("markers = \"Tables/Deeps Markers.table\"\n"));
    assert_eq!(studio.workspace().chart().open.as_ref().map(|open| &*open.timeline.song), Some("Music/Deeps.tune"));
    studio.run("Chart.MoveNote", &[("beat", "8"), ("lane", "1"), ("to_beat", "10"), ("to_lane", "1")]);
    assert!(studio.file("Tables/Deeps Markers.table").contains("Beat = 10, Name = \"Swell\" }"));
    assert!(shows(&studio, "Piece/Marker 1").starts_with("10,"));
    assert_eq!(studio.shows(PanelKind::Output, "Problems"), "");
}

#[test]
fn the_music_follows_a_renamed_tune_and_its_markers() {
    let mut studio = Studio::open(TEMPLATE, &[]);
    studio.run("Assets.Rename", &[("path", "Music/Caves.tune"), ("name", "Grotto")]);
    let text = studio.file(MUSIC);
    assert!(text.contains("Music/Grotto.tune") && text.contains("Tables/Grotto Markers.table"), "{text}");
    assert_eq!(studio.shows(PanelKind::Output, "Problems"), "");
}

#[test]
fn clusters_are_drawn_on_request_and_that_changes_no_file() {
    let mut studio = Studio::open(TEMPLATE, &[]);
    let before = studio.files();
    studio.run("Game.Play", &[]);
    studio.wait(2.0);
    let has_captions =
        |studio: &mut Studio| studio.texts().iter().any(|text| text.contains("density") || text.contains("hits"));
    assert!(!has_captions(&mut studio));
    studio.run("Game.ShowGuides", &[]);
    assert!(has_captions(&mut studio));
    assert_eq!(studio.files(), before);
}
