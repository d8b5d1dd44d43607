//! Prefabs and their instances.

use beatwright_plugin::vec2;
use beatwright_session::panels::PanelKind::Output;

use super::*;

const CARD: &str = "Prefabs/Card.prefab";

/// Two instances of a card whose label shows the card's own switch, and a sign that tracks the first card's.
fn two_cards() -> Studio {
    let mut studio = with_scene(&[
        ("card", "name = \"Card\"; position = [2, 1]", "", ""),
        ("lamp", "name = \"Lamp\"; parent = \"card\"", "basics.switch", ""),
        (
            "label",
            "name = \"Label\"; parent = \"card\"",
            "basics.text",
            "text = \"A {0}\"; track = \"Lamp\"; output = \"Is On\"",
        ),
        ("sign", "name = \"Sign\"", "basics.text", "text = \"\"; track = \"lamp\"; output = \"Is On\""),
    ]);
    studio.run("Hierarchy.SavePrefab", &[("entity", "Card"), ("name", "Card")]);
    studio.run("Hierarchy.Place", &[("path", CARD), ("at", "-3, 0")]);
    studio
}

fn second(studio: &Studio, part: &str) -> String {
    let scene = studio.workspace().scene().unwrap();
    format!("{}/{part}", scene.entities[scene.find("Card 2").unwrap()].id)
}

/// All that the game is given of each entity, with references as positions.
fn meaning(studio: &Studio) -> Vec<String> {
    let scene = studio.workspace().scene().unwrap();
    let of = |entity: &beatwright_project::scene::Entity| {
        let mut settings =
            Vec::from_iter(entity.all_settings().map(|(component, setting)| match setting.key.as_str() {
                "track" => format!("track {:?}", scene.find(entity.reference(&setting.value.to_string()))),
                key => format!("{component} {key} {}", setting.value),
            }));
        settings.sort();
        format!("{} {} {:?} {settings:?}", entity.id, entity.name, entity.parent)
    };
    scene.entities.iter().map(of).collect()
}

#[test]
fn saving_leaves_an_instance_in_place_as_one_step() {
    let mut studio = two_cards();
    assert_eq!(outline(&studio), ["Card", " Lamp", " Label", "Sign", "Card 2", " Lamp", " Label"]);
    assert_eq!(place(&studio, "card/label", vec2(0.0, 0.0)), vec2(2.0, 1.0));
    assert!(studio.file(MAIN).contains("track = \"card/lamp\"") && !studio.file(MAIN).contains("Label"));
    assert_eq!(studio.lines(Output, "Problems"), [""; 0]);
    assert!(studio.refused("Hierarchy.SavePrefab", &[("name", "card")]).contains("has that name already"));
    assert_eq!((undo_all(&mut studio), studio.files().contains_key(CARD)), (2, false));
}

#[test]
fn instances_follow_the_prefab_keep_their_overrides_and_mind_their_own_parts() {
    let mut studio = two_cards();
    let (plain, [lamp, label]) = (studio.file(MAIN), ["lamp", "label"].map(|part| second(&studio, part)));
    select(&mut studio, &[&label]);
    set(&mut studio, "Text", "Text", "B {0}");
    studio.run("Hierarchy.OpenPrefab", &[]);
    assert_eq!(selection(&studio), ["Label"]);
    set(&mut studio, "Text", "Text", "C {0}");
    assert!(studio.refused("Hierarchy.Place", &[("path", CARD)]).contains("inside itself"));
    select(&mut studio, &["Lamp"]);
    set(&mut studio, "Switch", "Starts On", "on");
    set(&mut studio, "Switch", "Unit", "Seconds");
    studio.run("Hierarchy.LeavePrefab", &[]);
    assert_eq!(studio.workspace().selected().unwrap().id, label);
    select(&mut studio, &[&lamp]);
    set(&mut studio, "Switch", "Starts On", "off");
    studio.run("Game.Play", &[]);
    studio.wait(0.1);
    let texts: Vec<_> = studio.texts().into_iter().filter(|text| text.contains(' ')).collect();
    assert!(texts[0].starts_with("C ") && texts[1].starts_with("B ") && texts[0][2..] != texts[1][2..], "{texts:?}");

    studio.run("Inspector.Set", &[("component", "Switch"), ("setting", "Starts On")]);
    select(&mut studio, &[&label]);
    set(&mut studio, "Text", "Text", "C {0}");
    assert_eq!(studio.file(MAIN), plain);
    for command in ["Hierarchy.Delete", "Hierarchy.Cut", "Hierarchy.Group", "Hierarchy.Reparent"] {
        assert!(studio.refused(command, &[]).starts_with("Label is part of Prefabs/Card.prefab"), "{command}");
    }
}

#[test]
fn unpacking_changes_nothing_for_the_game_through_any_depth() {
    let mut studio = two_cards();
    let label = second(&studio, "label");
    select(&mut studio, &[&label]);
    set(&mut studio, "Text", "Size", "2");
    select(&mut studio, &["Card", "Card 2"]);
    studio.run("Hierarchy.SavePrefab", &[("name", "Hand")]);
    select(&mut studio, &["Label"]);
    set(&mut studio, "Text", "Bold", "on");
    studio.run("Hierarchy.CreateChild", &[("name", "Extra")]);
    let before = meaning(&studio);
    for instance in ["Hand", "Card", "Card 2"] {
        select(&mut studio, &[instance]);
        studio.run("Hierarchy.Unpack", &[]);
        assert_eq!(meaning(&studio), before, "{instance}");
    }
    assert!(!studio.file(MAIN).contains("prefab") && studio.lines(Output, "Problems").is_empty());
}

#[test]
fn an_instance_is_copied_and_deleted_with_its_overrides_and_a_part_is_copied_whole() {
    let mut studio = two_cards();
    select(&mut studio, &["card/label"]);
    set(&mut studio, "Text", "Text", "Own");
    studio.run("Hierarchy.Duplicate", &[]);
    assert!(!studio.workspace().selected().unwrap().is_within_instance());
    studio.run("Hierarchy.Duplicate", &[("entity", "Card")]);
    assert_eq!(studio.texts().iter().filter(|text| *text == "Own").count(), 4);
    select(&mut studio, &["Card", "Card 3"]);
    studio.run("Hierarchy.Delete", &[]);
    assert!(!studio.file(MAIN).contains("Own"), "{}", studio.file(MAIN));
}
