//! The grid as a component. The rig also rebuilds it from its saved state after every step.

mod beats;
mod levels;
mod playing;
mod timing;

use beatwright_kit::Rig;
use beatwright_plugin::{Value, vec2};

const TILES: [(char, &str); 12] = [
    ('#', "Wall"),
    ('.', "Floor"),
    ('@', "Start"),
    ('G', "Goal"),
    ('$', "Coin"),
    ('+', "Heart"),
    ('k', "Key"),
    ('D', "Door"),
    ('p', "Pacer"),
    ('c', "Climber"),
    ('C', "Chaser"),
    ('^', "Spikes"),
];

/// Gives the grid a level from a picture, whose bottom left corner is 0, 0. A digit is an enemy with that one of `routes`.
fn paint(rig: &mut Rig, picture: &[&str], routes: &[&str]) {
    let mut lines = vec!["X | Y | Tile | Moves".to_owned()];
    for (y, row) in picture.iter().rev().enumerate() {
        for (x, letter) in row.chars().enumerate().filter(|(_, letter)| *letter != ' ') {
            let tile = TILES.iter().find(|(known, _)| *known == letter).map_or("Pacer", |(_, tile)| tile);
            lines.push(format!(
                "{x} | {y} | {tile} | {}",
                letter.to_digit(10).map_or("", |route| routes[route as usize])
            ));
        }
    }
    rig.table("Level", &Vec::from_iter(lines.iter().map(String::as_str)));
}

/// At 120 BPM, with a song of 8 s.
fn grid_with(picture: &[&str], routes: &[&str]) -> Rig {
    let mut rig = Rig::new(crate::plugin(), "Beat Grid");
    let player = rig.entity("Player", &[]);
    rig.sound("Song.ogg", 8.0).set("Song", "Song.ogg").set("Level", "Level").set("Player", player);
    paint(&mut rig, picture, routes);
    rig
}

fn grid(picture: &[&str]) -> Rig {
    grid_with(picture, &[])
}

fn corridor() -> Rig {
    grid(&["@......................................."])
}

/// Presses a letter's direction on each beat from the one at 0.5 s, and runs until that last beat has done its damage.
fn walk(rig: &mut Rig, ways: &str) {
    for (letter, beat) in ways.chars().zip(1..) {
        let action = [('l', "Left"), ('r', "Right"), ('u', "Up"), ('d', "Down"), ('w', "Jump")];
        action
            .iter()
            .filter(|(known, _)| *known == letter)
            .for_each(|(_, action)| _ = rig.tap(action, f64::from(beat) / 2.0));
    }
    rig.run_for(ways.len() as f64 / 2.0 + 0.3);
}

fn tile(x: f32, y: f32) -> Value {
    vec2(x, y).into()
}

fn times_of(rig: &Rig, message: &str) -> Vec<f64> {
    rig.messages().iter().filter(|sent| sent.name == message).map(|sent| sent.time.seconds()).collect()
}

/// All that the player has been given of an action, such as Damage.
fn total(rig: &Rig, action: &str) -> f64 {
    rig.calls().iter().filter(|call| call.action == action).filter_map(|call| call.argument.number()).sum()
}

fn problems(rig: &mut Rig) -> Vec<String> {
    rig.problems().into_iter().map(|report| report.text).collect()
}
