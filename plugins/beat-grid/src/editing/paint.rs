//! The Paint level tool.

use beatwright_plugin::editor::{Editor, EntityData, Icon, Outcome, Pointer, PointerPhase, Sketch, Tool, Ui, ink};
use beatwright_plugin::{Color, Transform, same_name, vec2};
use serde::{Deserialize, Serialize};

use super::canvas::{Canvas, Tile};
use super::stroke::{Brush, Stroke, runs_of};
use super::{chosen_grid, palette, setting_of};
use crate::faults::Faults;
use crate::level::{Kind, Role, Route, Spot, kinds};

#[derive(Default, Serialize, Deserialize)]
pub struct Paint {
    brush: Brush,
    /// What is painted. With no kind, it is the wall.
    tile: Tile,
    stroke: Option<Stroke>,
}

/// What is wrong with them is for the grid to say.
fn kinds_of(grid: &EntityData, editor: &Editor<'_>) -> Vec<Kind> {
    let name = setting_of(grid, "tiles");
    let Some(Ok(table)) = (!name.is_empty()).then(|| editor.table(&name)) else { return kinds::usual() };
    let names: Vec<_> = table.rows.iter().map(|row| row.name.clone()).collect();
    let column = |column: &str| (0..names.len()).map(|row| table.cell(row, column).clone()).collect();
    kinds::read(&names, column, &mut Faults::default())
}

impl Paint {
    fn kind<'a>(&self, kinds: &'a [Kind]) -> &'a Kind {
        kinds.iter().find(|kind| same_name(&kind.name, &self.tile.kind)).unwrap_or(&kinds[1])
    }

    fn follow(
        &mut self,
        pointer: Pointer,
        at: Spot,
        grid: &EntityData,
        kinds: &[Kind],
        editor: &Editor<'_>,
    ) -> Outcome {
        let open = || Canvas::open(editor, &setting_of(grid, "level"), kinds);
        if pointer.phase == PointerPhase::Press && pointer.alt {
            open()?.at(at).into_iter().for_each(|picked| self.tile = picked);
            self.stroke = None;
        } else if pointer.phase == PointerPhase::Press {
            let brush = if pointer.shift && self.brush == Brush::Pencil { Brush::Box } else { self.brush };
            let mut stroke = Stroke::new(brush, pointer.secondary, at);
            if brush == Brush::Room {
                stroke.ground = runs_of(open()?.painted());
            }
            self.stroke = Some(stroke);
        }
        self.stroke.iter_mut().for_each(|stroke| stroke.extend_to(at));
        let Some(stroke) = self.stroke.take_if(|_| pointer.phase == PointerPhase::Release) else { return Ok(()) };
        let kind = self.kind(kinds);
        if kind.role == Role::Enemy && !stroke.erases {
            self.tile.moves.parse::<Route>().map_err(|cause| format!("Moves: {cause}"))?;
        }
        editor.name_step(&match stroke.brush {
            _ if stroke.erases => "Erase tiles".into(),
            Brush::Room => "Paint a room".into(),
            _ => format!("Paint {}", kind.name),
        });
        open()?.paint(editor, &stroke, kind, &self.tile)
    }
}

/// The tiles between two corners, on a grid that may be turned.
fn outline([least, most]: [Spot; 2], world_from_tiles: Transform) -> [beatwright_plugin::Vec2; 4] {
    let [left, bottom, right, top] =
        [least.x as f32 - 0.5, least.y as f32 - 0.5, most.x as f32 + 0.5, most.y as f32 + 0.5];
    [vec2(left, bottom), vec2(right, bottom), vec2(right, top), vec2(left, top)]
        .map(|point| world_from_tiles.apply(point))
}

impl Tool for Paint {
    fn options(&mut self, ui: &mut Ui<'_>) -> Outcome {
        let Ok(grid) = chosen_grid(ui) else {
            ui.placeholder(
                "No Beat Grid here",
                "Open a scene that has one, or add one with Entity > Genres > Beat Grid.",
            );
            return Ok(());
        };
        let level = setting_of(&grid, "level");
        if level.is_empty() {
            ui.label("This Beat Grid has no level yet.");
            if ui.button("New level…").icon(Icon::ADD).clicked() {
                ui.call("BeatGrid.NewLevel", &[]);
            }
            return Ok(());
        }
        let kinds = kinds_of(&grid, ui);
        let chosen = self.kind(&kinds);
        let (names, mut name) = (Vec::from_iter(kinds.iter().map(|kind| &kind.name)), chosen.name.clone());
        ui.field("Brush", &mut self.brush);
        let picked = ui.dropdown("Tile", &mut name, &names).changed().then_some(name);
        let moves = ui.field("Moves", &mut self.tile.moves).enabled(chosen.role == Role::Enemy);
        moves.help("An enemy's route, in place of its kind's. For example: right 3, wait, left 3");
        ui.field("ID", &mut self.tile.id).help("What level events find the painted tiles by. For example: Lamp 1");
        let clicked = palette::show(ui, &kinds, Some(chosen).filter(|_| self.brush != Brush::Room));
        if let Some(name) = picked.or(clicked.map(|kind| kind.name.clone())) {
            self.brush = if self.brush == Brush::Room { Brush::Pencil } else { self.brush };
            self.tile = Tile { kind: name, ..Tile::default() };
        }
        self.tile.moves.parse::<Route>().err().into_iter().for_each(|cause| ui.warning(&cause));
        ui.note(match self.brush {
            Brush::Room => "Drag from inside the level outwards to add floor with a wall around it.",
            _ => "Right-click erases, Shift paints a box, and Alt+click picks a tile.",
        });
        Ok(())
    }

    fn work(&mut self, world: &mut Sketch<'_>) -> Outcome {
        let Some(grid) = chosen_grid(world).ok().filter(|grid| !setting_of(grid, "level").is_empty()) else {
            return Ok(());
        };
        let (world_from_tiles, kinds) = (world.placement(&grid.id)?, kinds_of(&grid, world));
        let under = |point| Spot::under(world_from_tiles.inverse().apply(point));
        if let Some(pointer) = world.pointer() {
            self.follow(pointer, under(pointer.at), &grid, &kinds, world)?;
        }
        let color = self.kind(&kinds).color.unwrap_or(ink::ACCENT);
        if let Some(stroke) = &self.stroke {
            let fill: Color = if stroke.erases { ink::ERROR } else { color }.faded(0.55);
            let areas: Vec<_> = match stroke.brush {
                Brush::Pencil => stroke.trail.iter().map(|spot| [*spot; 2]).collect(),
                Brush::Box | Brush::Room => vec![stroke.corners()],
            };
            let is_room = stroke.brush == Brush::Room && !stroke.erases;
            let [floor, wall] = [0, 1].map(|kind| palette::color_of(&kinds[kind]).mixed(Color::WHITE, 0.15));
            let fill = if is_room { floor.faded(0.55) } else { fill };
            areas.into_iter().for_each(|area| _ = world.polygon(&outline(area, world_from_tiles), fill));
            for area in stroke.new_walls().into_iter().filter(|_| is_room) {
                world.polygon(&outline(area, world_from_tiles), wall);
            }
        }
        if let Some(spot) = world.hover().map(under) {
            let corners = outline([spot; 2], world_from_tiles);
            let size = self.stroke.as_ref().filter(|stroke| stroke.brush != Brush::Pencil).map(Stroke::corners);
            let size = size.map(|[least, most]| format!("{} by {}", most.x - least.x + 1, most.y - least.y + 1));
            world.polygon(&corners, color).stroke(2.0);
            world
                .label(corners[2], &format!(" {}", size.unwrap_or_else(|| spot.to_string())), ink::TEXT)
                .starting_there();
        }
        Ok(())
    }
}
