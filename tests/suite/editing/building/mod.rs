//! Building scenes: the Scene view, arranging, prefabs, files and the project's own settings.

mod arranging;
mod assets;
mod prefabs;
mod project;
mod random;
mod view;

use beatwright_plugin::Vec2;
use beatwright_session::panels::PanelKind::Hierarchy;
use beatwright_tests::studio::Studio;

const MAIN: &str = "Scenes/Main.scene";
const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8"/></svg>"#;

/// A scene's text. Each entity is its id, its own lines, and a component's key with its settings or nothing.
fn scene(entities: &[(&str, &str, &str, &str)]) -> String {
    let lines = |text: &str| {
        text.split("; ").filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect::<String>()
    };
    let entity = |&(id, own, key, settings): &(&str, &str, &str, &str)| {
        let component = format!("\n[entities.{id}.components.\"{key}\"]\n{}", lines(settings));
        format!("\n[entities.{id}]\n{}{}", lines(own), if key.is_empty() { "" } else { &component })
    };
    format!("format = 1\n{}", entities.iter().map(entity).collect::<String>())
}

fn with_scene(entities: &[(&str, &str, &str, &str)]) -> Studio {
    Studio::open("empty", &[(MAIN, &scene(entities))])
}

fn select(studio: &mut Studio, names: &[&str]) {
    for (index, name) in names.iter().enumerate() {
        studio.run("Hierarchy.Select", &[("entity", name), ("mode", if index == 0 { "" } else { "toggle" })]);
    }
}

fn set(studio: &mut Studio, component: &str, setting: &str, value: &str) {
    studio.run("Inspector.Set", &[("component", component), ("setting", setting), ("value", value)]);
}

fn selection(studio: &Studio) -> Vec<String> {
    studio.lines(Hierarchy, "Selection")
}

/// Every entity's name, indented by its depth.
fn outline(studio: &Studio) -> Vec<String> {
    let scene = studio.workspace().scene().unwrap();
    let line =
        |position| format!("{}{}", " ".repeat(scene.lineage(position).count() - 1), scene.entities[position].name);
    (0..scene.entities.len()).map(line).collect()
}

/// Where a point of an entity is in the world.
fn place(studio: &Studio, entity: &str, point: Vec2) -> Vec2 {
    let scene = studio.workspace().scene().unwrap();
    studio.workspace().shown().placements()[scene.find(entity).unwrap()].apply(point)
}

#[track_caller]
fn assert_near(actual: Vec2, expected: Vec2) {
    assert!((actual.x - expected.x).hypot(actual.y - expected.y) < 0.03, "{actual:?} is not {expected:?}");
}

fn undo_all(studio: &mut Studio) -> usize {
    std::iter::from_fn(|| studio.is_enabled("Edit.Undo").then(|| studio.run("Edit.Undo", &[]))).count()
}
