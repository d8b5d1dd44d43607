//! The Hierarchy and the Inspector.

use beatwright_session::panels::PanelKind::{Hierarchy, Inspector, Output};
use beatwright_tests::studio::Studio;

use super::{SCENE, short_song};

fn setting<'a>(component: &'a str, setting: &'a str, value: &'a str) -> [(&'a str, &'a str); 3] {
    [("component", component), ("setting", setting), ("value", value)]
}

#[test]
fn entities_are_created_moved_folded_and_deleted_with_those_under_them() {
    let mut studio = Studio::open("empty", &[]);
    studio.run("Hierarchy.Create", &[]);
    studio.run("Hierarchy.Create", &[]);
    studio.run("Hierarchy.CreateChild", &[("name", "曲")]);
    assert_eq!(studio.lines(Hierarchy, "Rows"), ["Entity", "Entity 2", "  曲"]);
    assert!(studio.refused("Hierarchy.Reparent", &[("entity", "Entity 2"), ("parent", "曲")]).contains("itself"));
    assert!(studio.refused("Hierarchy.Rename", &[("name", " ")]).contains("needs a name"));
    studio.run("Hierarchy.Reparent", &[("entity", "Entity"), ("parent", "曲")]);
    assert_eq!(studio.lines(Hierarchy, "Rows"), ["Entity 2", "  曲", "    Entity"]);
    studio.run("Hierarchy.Expand", &[("entity", "Entity 2"), ("open", "false")]);
    assert_eq!(studio.lines(Hierarchy, "Rows"), ["Entity 2"]);
    studio.run("Hierarchy.Delete", &[("entity", "Entity 2")]);
    assert_eq!(studio.workspace().scene().unwrap().entities, []);
}

#[test]
fn opening_another_scene_ends_the_play_and_selects_its_first_entity() {
    let mut studio = Studio::open("empty", &[("Scenes/Menu.scene", "format = 1\n[entities.a]\nname = \"Logo\"\n")]);
    studio.run("Game.Play", &[]);
    studio.run("Hierarchy.OpenScene", &[("scene", "Menu")]);
    assert_eq!([studio.shows(Hierarchy, "Scene"), studio.shows(Hierarchy, "Selected")], ["Menu", "Logo"]);
    assert!(studio.workspace().playback().is_none());
}

#[test]
fn a_hidden_menu_shows_in_the_preview_while_part_of_it_is_selected_but_not_in_play() {
    let mut studio = short_song();
    let shows = |studio: &mut Studio, text: &str| studio.texts().iter().any(|shown| shown == text);
    assert!(!shows(&mut studio, "Paused"));
    studio.run("Hierarchy.Select", &[("entity", "Pause Heading")]);
    assert!(shows(&mut studio, "Paused") && studio.writes() == 0);
    studio.run("Inspector.Set", &setting("Text", "Text", "Rest"));
    assert!(shows(&mut studio, "Rest"));
    assert_eq!(studio.lines(Output, "Problems"), [""; 0]);
    studio.run("Game.Play", &[]);
    assert!(!shows(&mut studio, "Rest"));
}

#[test]
fn typed_settings_are_stored_as_their_kind_and_a_reset_takes_the_line_out() {
    let mut studio = short_song();
    let before = studio.file(SCENE);
    for (component, name, typed, line) in [
        ("Beat Clock", "Tempo", "125,89", "tempo = 125.89"),
        ("Beat Clock", "Metronome", "on", "metronome = true"),
        ("Note Lanes", "Count In", "2", "count_in = 2"),
        ("Note Lanes", "Colors", "#f00, #0f0", "colors = [\"#ff0000\", \"#00ff00\"]"),
        ("Note Lanes", "Clock", "Note Lanes", "clock = \"f2a752e6b438\""),
        ("Transform", "Position", "1,5; -2", "position = [1.5, -2]"),
    ] {
        studio.run("Inspector.Set", &setting(component, name, typed));
        assert_eq!(studio.file(SCENE).replacen(&format!("{line}\n"), "", 1), before, "{line}");
        assert_ne!(studio.file(SCENE), before);
        studio.run("Inspector.Set", &setting(component, name, "")[..2]);
        assert_eq!(studio.file(SCENE), before);
    }
    assert!(studio.refused("Inspector.Set", &setting("Beat Clock", "Tempo", "fast")).contains("not a number"));
    assert!(studio.refused("Inspector.Set", &setting("Transform", "Layer", "5000")).contains("-1000 to 1000"));
}

#[test]
fn a_component_is_added_once_and_removed() {
    let mut studio = short_song();
    let (before, text) = (studio.file(SCENE), [("component", "Text")]);
    studio.run("Inspector.AddComponent", &text);
    studio.run("Inspector.Set", &setting("Text", "Text", "Hello"));
    assert!(studio.lines(Inspector, "Settings").contains(&"Text.Text = Hello".into()));
    assert!(studio.texts().contains(&"Hello".into()));
    assert_eq!(studio.refused("Inspector.AddComponent", &text), "Note Lanes has a Text already");
    studio.run("Inspector.RemoveComponent", &text);
    assert_eq!(studio.file(SCENE), before);
}

#[test]
fn a_missing_song_is_named_and_its_problem_leads_to_the_entity() {
    let mut studio = short_song();
    studio.run("Inspector.Set", &setting("Note Lanes", "Song", "Music/Gone.ogg"));
    assert!(studio.shows(Inspector, "Remarks").contains("Music/Gone.ogg is not in the project"));
    studio.run("Hierarchy.Select", &[("entity", "Glow")]);
    let problem = studio.workspace().problems()[0].clone();
    studio.run("Output.Reveal", &[("file", &problem.file), ("line", &problem.line.to_string())]);
    assert_eq!(studio.shows(Hierarchy, "Selected"), "Note Lanes");
}
