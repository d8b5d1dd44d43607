//! Scripts, and the host functions that they brought.

mod dance_off;
mod declaring;
mod editor;
mod errors;
mod manual;
mod overgrowth;
mod reloading;
mod timing;
mod world;

use std::sync::Arc;

use beatwright_project::MemoryFiles;
use beatwright_tests::simulation::Simulation;

const SCRIPT: &str = "Scripts/Test.rhai";
const SCENE: &str = "Scenes/Play.scene";

/// The lines of an entity with one component.
fn entity(name: &str, own: &str, component: &str, settings: &str) -> String {
    format!("[entities.{name}]\nname = \"{name}\"\n{own}\n[entities.{name}.components.\"{component}\"]\n{settings}\n")
}

/// The lines of an entity that runs [`SCRIPT`].
fn scripted(name: &str, settings: &str) -> String {
    entity(name, "", "scripting.script", &format!("file = \"{SCRIPT}\"\n{settings}"))
}

/// A scene in which the entity `Actor` runs the script. `more` goes on from its settings, on line 7.
fn scene(more: &str) -> String {
    format!("format = 1\n{}", scripted("Actor", more))
}

fn files(script: &str, more: &str) -> Arc<MemoryFiles> {
    Arc::new(MemoryFiles::with(&[("beatwright.toml", "format = 1\n"), (SCENE, &scene(more)), (SCRIPT, script)]))
}

/// A game that has run for so many seconds.
fn played(script: &str, more: &str, seconds: f64) -> Simulation {
    let mut game = Simulation::new(files(script, more), &[]);
    game.run_until(seconds);
    game
}

fn printed(game: &Simulation) -> Vec<&str> {
    game.playback.game.log().printed.iter().map(|line| line.text.as_str()).collect()
}

#[track_caller]
fn assert_prints(game: &Simulation, expected: &[&str]) {
    assert_eq!((printed(game), game.problems()), (expected.to_vec(), Vec::new()));
}
