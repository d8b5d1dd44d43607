//! The beat grid in the whole engine and in the editor. Its rules are tested in its own crate.

mod company;
mod merging;
mod painting;
mod template;
mod timeline;

use beatwright_tests::simulation::{Simulation, files_of};
use beatwright_tests::studio::Studio;

use crate::engine::stage::entity;

const PLAY: &str = "Scenes/Play.scene";
const CELLAR: &str = "Levels/Cellar.table";
const MANIFEST: (&str, &str) = ("beatwright.toml", "format = 1\nfirst_scene = \"Play\"\n");

fn template_file(path: &str) -> String {
    std::fs::read_to_string(beatwright_tests::program::template("beat-grid").join(path)).unwrap()
}

/// The first level, with more in its scene and other files. Ten tiles to the right of its start are free.
fn cellar(more: &str, files: &[(&str, &str)], overrides: &[&str]) -> Simulation {
    let scene = template_file(PLAY) + more;
    Simulation::new(files_of("beat-grid", &[&[MANIFEST, (PLAY, &scene)], files].concat()), overrides)
}

fn studio(files: &[(&str, &str)]) -> Studio {
    Studio::open("beat-grid", &[&[MANIFEST], files].concat())
}

fn tap(game: &mut Simulation, key: &str, seconds: f64) {
    game.press(key, seconds, seconds + 0.05);
}

/// Drags through points of the first level, whose tiles are 0.77 wide, with one of the tool's buttons.
fn stroke(studio: &mut Studio, tiles: &[(i32, i32)], secondary: bool) {
    let phases = ["press"].into_iter().chain(tiles.iter().skip(1).map(|_| "drag")).zip(tiles);
    for (phase, (x, y)) in phases.chain([("release", &tiles[tiles.len() - 1])]) {
        let at = format!("{}, {}", f64::from(*x) * 0.77, f64::from(*y) * 0.77);
        studio.run(
            "PaintLevel.Point",
            &[("canvas", "World"), ("phase", phase), ("at", &at), ("secondary", &secondary.to_string())],
        );
    }
}

fn paint(studio: &mut Studio, kind: &str, tiles: &[(i32, i32)]) {
    studio.run("PaintLevel.Set", &[("property", "Tile"), ("value", kind)]);
    stroke(studio, tiles, false);
}

/// What a level's text has on a tile.
fn tile_at(level: &str, x: i32, y: i32) -> &str {
    let rest = level.split_once(&format!("X = {x}, Y = {y}, Tile = \"")).map_or("", |(_, rest)| rest);
    rest.split('"').next().unwrap()
}
