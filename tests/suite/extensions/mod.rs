//! What plugins add to the editor.

mod assets;
mod commands;
mod outside;
mod panels;
mod rehearsals;
mod reloading;
mod tools;
mod wire;
mod workshop;

use std::rc::Rc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::{PluginBuilder, Value};
use beatwright_runtime::Registry;
use beatwright_session::PanelName;
use beatwright_session::panels::PanelKind;
use beatwright_tests::simulation::files_of;
use beatwright_tests::studio::Studio;

use workshop::workshop;

const CHART: &str = "Tables/Groove.table";
const SCENE: &str = "Scenes/Play.scene";
const SLASH: &str = "Moves/Slash.move";
const SPRITE: &str = "Images/Hero.svg";

fn registry_with(plugins: impl IntoIterator<Item = PluginBuilder>) -> Rc<Registry> {
    let mut registry = Registry::default();
    registry.add(None, beatwright_platform::libraries::load(&beatwright_tests::program::library("rhythm")));
    plugins.into_iter().for_each(|plugin| registry.add(None, LoadedPlugin::linked(plugin.export())));
    Rc::new(registry)
}

/// A chart, a move with its sprite, a fighter who has that move, and an empty table of tiles.
fn studio() -> Studio {
    let scene = "format = 1\n\n[entities.hero]\nname = \"Hero\"\nposition = [3, 1]\n\n\
                 [entities.hero.components.\"work_shop.fighter\"]\nattack = \"Moves/Slash.move\"\n";
    let chart =
        beatwright_tests::simulation::chart(&["Beat = 0, Lane = 1", "Beat = \"1/3\", Lane = 2", "Beat = 2, Lane = 3"]);
    let files = [
        (SCENE, scene),
        (CHART, &chart),
        ("Music/Groove.tune", "format = 1\n"),
        (SLASH, "{\n  \"sprite\": \"Images/Hero.svg\",\n  \"frames\": 4\n}\n"),
        (SPRITE, "<svg xmlns='http://www.w3.org/2000/svg' width='64' height='16'/>"),
        ("Tables/Tiles.table", workshop::painter::TILES),
    ];
    Studio::with_plugins(registry_with([workshop()]), files_of("lanes", &files))
}

fn panel(title: &str) -> PanelKind {
    PanelKind::Plugin(PanelName::of(title))
}

fn problems(studio: &Studio) -> Vec<String> {
    studio.lines(PanelKind::Output, "Problems").into_iter().filter(|line| !line.contains("Groove")).collect()
}

/// Undoes one step, which must have this name.
#[track_caller]
fn undo(studio: &mut Studio, step: &str) {
    assert_eq!(studio.workspace().undo_label(), Some(step));
    studio.run("Edit.Undo", &[]);
}
