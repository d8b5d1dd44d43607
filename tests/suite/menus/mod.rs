//! Menus, pausing and calibration.

mod calibration;
mod controls;
mod pausing;
mod templates;

use beatwright_plugin::{Field, Value, Vec2};
use beatwright_tests::simulation::{Simulation, chart, files_of};

/// The `lanes` template with a chart of its own, in which beat 4 falls about 2 seconds in.
fn lanes(notes: &[&str], overrides: &[&str]) -> Simulation {
    Simulation::new(files_of("lanes", &[("Tables/Groove.table", &chart(notes))]), overrides)
}

/// A game of one scene, given without its first line.
fn scene(entities: &str) -> Simulation {
    Simulation::new(files_of("empty", &[("Scenes/Main.scene", &format!("format = 1\n{entities}"))]), &[])
}

/// The tests' clock at a moment of the game, which starts a little after it.
fn clock_at(game: &Simulation, now: f64, moment: f64) -> f64 {
    moment + now - game.playback.now().seconds()
}

/// Presses controls a tenth of a second apart from a moment on, and gives the moment after the last.
fn type_in(game: &mut Simulation, from: f64, controls: &[&str]) -> f64 {
    controls.iter().fold(from, |down, control| {
        game.press(control, down, down + 0.04);
        game.run_until(down + 0.1);
        down + 0.1
    })
}

/// Clicks or taps the middle of a control, and gives a moment after that.
fn click(game: &mut Simulation, pointer: u32, at: f64, control: &str) -> f64 {
    game.run_until(at);
    game.touch(pointer, place(game, control), at + 0.01, at + 0.05);
    game.run_until(at + 0.1);
    at + 0.1
}

fn place(game: &Simulation, control: &str) -> Vec2 {
    Vec2::from_value(&game.output(control, "Place")).expect("a control has a place")
}

fn is(game: &Simulation, entity: &str, output: &str) -> bool {
    game.output(entity, output) == Value::Bool(true)
}

fn open_panels(game: &Simulation) -> Vec<&str> {
    let names = game.playback.game.scene().entities.iter().map(|entity| entity.name.as_str());
    names.filter(|name| game.playback.game.output(name, "Is Open") == Some(&Value::Bool(true))).collect()
}

fn selected<'a>(game: &'a Simulation, panel: &str) -> &'a str {
    Field::from_value(&game.output(panel, "Selected"))
        .and_then(|entity| game.playback.game.name_of(entity))
        .unwrap_or("")
}

fn shows(game: &mut Simulation, words: &str) -> bool {
    game.texts().iter().any(|text| text.contains(words))
}

/// How many things an entity has on the screen.
fn drawn_by(game: &mut Simulation, entity: &str) -> usize {
    game.draw().items.iter().filter(|item| game.playback.game.name_of(item.entity) == Some(entity)).count()
}
