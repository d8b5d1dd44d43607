//! Selecting, moving and copying entities, and editing several at once.

use beatwright_plugin::{Value, vec2};
use beatwright_session::panels::PanelKind::{Inspector, Output};

use super::*;

fn family() -> Studio {
    with_scene(&[
        ("a", "position = [1, 2]; rotation = 90; scale = [2, 2]", "", ""),
        (
            "lamp",
            "parent = \"a\"; name = \"Lamp\"; position = [1, 0]",
            "basics.switch",
            "shows_when_on = [\"Word\", \"c\"]",
        ),
        ("word", "parent = \"Lamp\"; name = \"Word\"", "basics.text", "text = \"lamp\"; track = \"lamp\""),
        ("b", "position = [-3, 0]; rotation = 30", "", ""),
        ("c", "name = \"Clock\"", "", ""),
    ])
}

/// The positions of the entities that a setting of the entity at a position refers to.
fn referred(studio: &Studio, position: usize, key: &str) -> Vec<Option<usize>> {
    let scene = studio.workspace().scene().unwrap();
    let (_, setting) = scene.entities[position].all_settings().find(|(_, setting)| setting.key == key).unwrap();
    setting.texts().map(|text| scene.find(text)).collect()
}

#[test]
fn entities_keep_their_places_in_the_world_as_they_are_reordered_and_reparented() {
    let mut studio = family();
    let corner = |studio: &Studio| place(studio, "word", vec2(1.0, 0.5));
    let (before, text) = (corner(&studio), studio.file(MAIN));
    for (arguments, expected) in [
        (("parent", "b"), ["a", "b", " Lamp", "  Word", "Clock"]),
        (("before", "a"), ["Lamp", " Word", "a", "b", "Clock"]),
        (("parent", ""), ["a", "b", "Clock", "Lamp", " Word"]),
        (("parent", "a"), ["a", " Lamp", "  Word", "b", "Clock"]),
    ] {
        studio.run("Hierarchy.Reparent", &[("entity", "Lamp"), arguments]);
        assert_eq!(outline(&studio), expected);
        assert_near(corner(&studio), before);
    }
    assert!(
        studio.file(MAIN).contains("name = \"Lamp\"\nposition = [1, 0]\nparent = \"a\"\n"),
        "{}",
        studio.file(MAIN)
    );
    select(&mut studio, &["b", "Clock"]);
    studio.run("Hierarchy.MoveUp", &[]);
    assert_eq!(outline(&studio)[..3], ["b", "Clock", "a"]);
    studio.run("Hierarchy.MoveDown", &[]);
    select(&mut studio, &["Lamp", "b"]);
    studio.run("Hierarchy.Group", &[]);
    assert_eq!(outline(&studio), ["a", " Group", "  Lamp", "   Word", "  b", "Clock"]);
    assert_near(corner(&studio), before);
    assert_eq!((undo_all(&mut studio), studio.file(MAIN)), (7, text));
}

#[test]
fn a_duplicate_refers_to_its_own_parts_and_text_stays_text() {
    let mut studio = family();
    studio.run("Hierarchy.Duplicate", &[("entity", "a")]);
    assert_eq!(outline(&studio), ["a", " Lamp", "  Word", "a 2", " Lamp", "  Word", "b", "Clock"]);
    assert_eq!(referred(&studio, 4, "shows_when_on"), [Some(5), Some(7)]);
    assert_eq!((referred(&studio, 5, "track"), referred(&studio, 2, "track")), (vec![Some(4)], vec![Some(1)]));
    assert_eq!(studio.file(MAIN).matches("text = \"lamp\"").count(), 2);
}

#[test]
fn what_is_cut_is_found_again_and_a_paste_into_another_scene_goes_by_name() {
    let mut studio = family();
    select(&mut studio, &["Clock"]);
    studio.run("Hierarchy.Cut", &[]);
    assert!(studio.shows(Output, "Problems").contains("no entity \"c\""));
    studio.run("Hierarchy.Paste", &[]);
    assert_eq!(studio.lines(Output, "Problems"), [""; 0]);
    select(&mut studio, &["Lamp"]);
    studio.run("Hierarchy.Copy", &[]);
    studio.run("Scene.New", &[("name", "Other")]);
    studio.run("Hierarchy.Create", &[("name", "Clock")]);
    studio.run("Hierarchy.Paste", &[]);
    assert_eq!(outline(&studio), ["Clock", "Lamp", " Word"]);
    assert_eq!(referred(&studio, 1, "shows_when_on"), [Some(2), Some(0)]);
    assert_eq!(studio.refused("Hierarchy.Paste", &[("text", "Dear diary")]), "the clipboard holds no entities");
}

#[test]
fn a_renamed_entity_keeps_those_that_named_it() {
    let mut studio = family();
    studio.run("Hierarchy.Rename", &[("entity", "Lamp"), ("name", "灯")]);
    studio.run("Hierarchy.Rename", &[("entity", "Word"), ("name", "Sign")]);
    assert_eq!(outline(&studio)[1..3], [" 灯", "  Sign"]);
    assert_eq!(studio.lines(Output, "Problems"), [""; 0]);
}

#[test]
fn a_search_lists_what_it_finds_with_the_way_there_and_a_range_goes_by_rows() {
    let mut studio = family();
    studio.run("Hierarchy.Search", &[("text", "SWIT")]);
    assert_eq!(studio.lines(Hierarchy, "Rows"), ["a", "  Lamp"]);
    studio.run("Hierarchy.SelectAll", &[]);
    assert_eq!(selection(&studio), ["Lamp"]);
    studio.run("Hierarchy.Search", &[]);
    studio.run("Hierarchy.Select", &[("entity", "Clock"), ("mode", "range")]);
    assert_eq!(selection(&studio), ["Lamp", "b", "Clock"]);
}

#[test]
fn several_are_edited_at_once_and_one_part_of_a_point_leaves_the_other() {
    let mut studio = family();
    select(&mut studio, &["a", "b", "Word"]);
    let settings = studio.lines(Inspector, "Settings");
    assert_eq!(settings[1..4], ["Transform.Rotation = mixed", "Transform.Scale = mixed", "Transform.Layer = 0"]);
    assert_eq!(settings.len(), 5);
    studio.run("Inspector.Set", &[("setting", "Position"), ("part", "Y"), ("value", "0,5")]);
    let positions = studio.file(MAIN).lines().filter_map(|line| line.strip_prefix("position = ")).collect::<String>();
    assert_eq!(positions, "[1, 0.5][1, 0][0, 0.5][-3, 0.5]");
    studio.run("Inspector.AddComponent", &[("component", "Text")]);
    set(&mut studio, "Text", "Text", "Hi");
    assert_eq!((studio.texts(), undo_all(&mut studio)), (vec!["Hi".to_owned(); 3], 3));
}

#[test]
fn the_inspector_offers_what_the_scene_and_the_project_have() {
    let tuning = "format = 1\ncolumns = [{ name = \"Top Speed\", type = \"number\" }]\nrows = [{ _name = \"Lanes\", \"Top Speed\" = 7 }]\n";
    let mut studio = Studio::open("lanes", &[("Tables/Tuning.table", tuning)]);
    let offered = |studio: &Studio, component: &str, setting: &str| -> Vec<String> {
        let info =
            studio.session.registry().kind(component).unwrap().info.settings.iter().find(|field| field.key == setting);
        studio.workspace().options(component, info.unwrap()).into_iter().map(|choice| choice.value).collect()
    };
    assert_eq!(offered(&studio, "rhythm.note_lanes", "song"), ["", "Music/Groove.tune"]);
    assert_eq!(offered(&studio, "rhythm.note_lanes", "difficulty"), ["Easy", "Normal", "Hard"]);
    let cell = studio.workspace().cell_options().remove(0).value;
    set(&mut studio, "Note Lanes", "Speed", &cell);
    assert!(studio.lines(Inspector, "Settings").contains(&"Note Lanes.Speed = =Tuning!Lanes.[Top Speed] (7)".into()));
    select(&mut studio, &["Title"]);
    assert!(offered(&studio, "basics.text", "output").contains(&"Best Combo".into()));
    studio.run("Inspector.AddComponent", &[("component", "Switch")]);
    assert!(offered(&studio, "basics.switch", "toggle_message").contains(&"Song Complete".into()));
    let list = Value::List(vec!["Glow".into()]);
    studio.send(
        beatwright_tests::studio::call("Inspector.Set", &[("component", "Switch"), ("setting", "Shows When On")])
            .with("value", list),
    );
    assert!(studio.file("Scenes/Play.scene").contains("shows_when_on = [\"6513269e0d37\"]"));
}
