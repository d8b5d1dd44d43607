//! Level events, played.

mod copies;
mod entities;
mod jobs;
mod model;
mod notes;
mod problems;

use std::sync::Arc;

use beatwright_plugin::{DrawItem, EntityId};
use beatwright_project::{Files, MemoryFiles};
use beatwright_runtime::Game;
use beatwright_tests::events::EVENTS;
use beatwright_tests::simulation::{Simulation, chart};

use crate::engine::stage::{self, CHART, SCENE, entity};

/// A table from rows such as `2 | Box 1 | Move | 1, 0 | 4 | In`, which may end early. They start on line 4.
pub fn events(rows: &[&str]) -> String {
    let cells = |row: &&str| {
        let cells =
            ["Beat", "Target", "Event", "Value", "Length", "Ease"].into_iter().zip(row.split('|').map(str::trim));
        Vec::from_iter(cells.filter(|(_, cell)| !cell.is_empty()).map(|(name, cell)| format!("{name} = {cell:?}")))
            .join(", ")
    };
    beatwright_tests::events::table((1..).zip(Vec::from_iter(rows.iter().map(cells)).iter().map(String::as_str)))
}

pub fn player() -> String {
    entity("show", "level_events.level_events", "table = 'Show'")
}

pub fn id(name: &str, ids: &str) -> String {
    entity(name, "level_events.id", &format!("ids = {ids:?}"))
}

/// A white square with some IDs.
fn square(name: &str, ids: &str) -> String {
    entity(name, "basics.shape", "") + &id(name, ids)
}

fn chart_with_ids(notes: &[&str]) -> String {
    chart(notes).replace("]\nrows", "{ name = \"ID\", type = \"text\" }]\nrows")
}

/// Lanes with the ID `Lanes 1`, at two beats a second, and a show.
fn files(notes: &[&str], more: &str, rows: &[&str]) -> Arc<MemoryFiles> {
    let files = stage::files(&[], &(id("lanes", "Lanes 1") + &player() + more));
    files.write(CHART, chart_with_ids(notes).as_bytes()).unwrap();
    files.write(EVENTS, events(rows).as_bytes()).unwrap();
    files
}

/// A show without lanes, which follows the silent count of two beats a second.
fn silent_files(more: &str, table: &str) -> Arc<MemoryFiles> {
    let files = stage::files(&[], "");
    files.write(SCENE, format!("format = 1\n{more}").as_bytes()).unwrap();
    files.write(EVENTS, table.as_bytes()).unwrap();
    files
}

fn silent(more: &str, rows: &[&str]) -> Simulation {
    stage::start(silent_files(&(player() + more), &events(rows)))
}

fn entity_named(game: &Game, name: &str) -> EntityId {
    game.entities().find(|(_, other)| *other == name).unwrap_or_else(|| panic!("there is no {name}")).0
}

/// The last item that an entity draws at so many seconds on the clock.
fn item_at(game: &mut Simulation, seconds: f64, name: &str) -> Option<DrawItem> {
    game.run_until(seconds);
    let entity = entity_named(&game.playback.game, name);
    game.draw().items.into_iter().rfind(|item| item.entity == entity)
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 2e-3, "{found} is not {expected}");
}
