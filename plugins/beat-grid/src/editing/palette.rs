//! The kinds of tile as pictures to click.

use beatwright_plugin::editor::{Area, PointerPhase, Sketch, Ui, ink};
use beatwright_plugin::{Color, Vec2, vec2};

use crate::grid::{FLOOR_COLOR, WALL_COLOR};
use crate::level::{Kind, Role};

const COLUMNS: usize = 5;
/// In points of the screen.
const ROW_HEIGHT: f32 = 38.0;
/// The middle and the width of each brick in a wall's picture.
const BRICKS: [(f32, f32, f32); 7] = [
    (-0.175, 0.23, 0.31),
    (0.175, 0.23, 0.31),
    (-0.26, 0.0, 0.14),
    (0.0, 0.0, 0.3),
    (0.26, 0.0, 0.14),
    (-0.175, -0.23, 0.31),
    (0.175, -0.23, 0.31),
];

pub fn color_of(kind: &Kind) -> Color {
    kind.color.unwrap_or(if kind.role == Role::Wall { WALL_COLOR } else { FLOOR_COLOR })
}

fn swatch(sketch: &mut Sketch<'_>, kind: &Kind, middle: Vec2) {
    let square = |side: f32| Area::around(middle, vec2(side, side));
    let color = color_of(kind);
    // Only the chosen kind's cell is lit, so a tile is smaller than its cell.
    sketch.rectangle(square(0.88), ink::RAISED);
    if kind.role == Role::Wall {
        for (x, y, width) in BRICKS {
            sketch.rectangle(Area::around(vec2(middle.x + x, middle.y + y), vec2(width, 0.19)), color);
        }
    }
    if !kind.image.is_empty() {
        sketch.image(square(0.84), &kind.image);
    } else if kind.role != Role::Wall {
        let initials = String::from_iter(kind.name.chars().take(2));
        let is_floor = kind.role == Role::Floor;
        if is_floor {
            sketch.rectangle(square(0.66), color);
        } else {
            sketch.ellipse(square(0.72), color);
        }
        sketch.label(middle, &initials, if is_floor { ink::TEXT } else { ink::RAISED });
    }
}

/// Gives the kind that has just been clicked. The one under the pointer is named below.
pub fn show<'a>(ui: &mut Ui<'_>, kinds: &'a [Kind], chosen: Option<&Kind>) -> Option<&'a Kind> {
    let rows = kinds.len().div_ceil(COLUMNS) as f32;
    let area = Area::between(vec2(0.0, -rows), vec2(COLUMNS as f32, 0.0));
    let under = |point: Vec2| {
        let index = (-point.y) as usize * COLUMNS + (point.x as usize).min(COLUMNS - 1);
        kinds.get(index).filter(|_| area.contains(point))
    };
    let (clicked, hovered) = ui.canvas("Palette", rows * ROW_HEIGHT, area, |sketch| {
        sketch.keep_shape();
        for (index, kind) in kinds.iter().enumerate() {
            let middle = vec2((index % COLUMNS) as f32 + 0.5, -((index / COLUMNS) as f32) - 0.5);
            swatch(sketch, kind, middle);
            if chosen.is_some_and(|chosen| chosen.name == kind.name) {
                sketch.rectangle(Area::around(middle, vec2(0.94, 0.94)), ink::ACCENT).stroke(2.0);
            }
        }
        let press = sketch.pointer().filter(|pointer| pointer.phase == PointerPhase::Press);
        (press.and_then(|press| under(press.at)), sketch.hover().and_then(under))
    });
    hovered.into_iter().for_each(|kind| ui.label(&kind.name));
    clicked
}
