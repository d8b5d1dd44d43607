//! A tool that paints tiles into a table.

use beatwright_plugin::editor::{Area, Outcome, PointerPhase, Sketch, Tool, Ui, ink};
use beatwright_plugin::{Color, Vec2, vec2};
use serde::{Deserialize, Serialize};

pub const TILES: &str = "format = 1\ncolumns = [\n  { name = \"X\", type = \"integer\" },\n  { name = \"Y\", type = \"integer\" },\n  \
                         { name = \"Color\", type = \"color\" },\n]\nrows = [\n]\n";
const FURTHEST: i64 = 50;

#[derive(Default, Serialize, Deserialize)]
pub struct Painter {
    color: Color,
    painted: u32,
}

fn tile_at(point: Vec2) -> [i64; 2] {
    [point.x, point.y].map(|part| part.floor() as i64)
}

fn area_of([x, y]: [i64; 2]) -> Area {
    Area::around(vec2(x as f32 + 0.5, y as f32 + 0.5), vec2(1.0, 1.0))
}

impl Tool for Painter {
    fn options(&mut self, ui: &mut Ui<'_>) -> Outcome {
        ui.field("Color", &mut self.color);
        ui.note(&format!("{} painted", self.painted));
        Ok(())
    }

    fn work(&mut self, world: &mut Sketch<'_>) -> Outcome {
        let table = world.table("Tiles")?;
        let tile_of = |row| ["X", "Y"].map(|column| table.cell(row, column).integer().unwrap_or(0));
        if let Some(pointer) = world.pointer().filter(|pointer| pointer.phase != PointerPhase::Release) {
            let [x, y] = tile_at(pointer.at);
            match (0..table.rows.len()).find(|&row| tile_of(row) == [x, y]) {
                _ if x > FURTHEST => return Err("that is off the map".into()),
                Some(row) if pointer.secondary => world.remove_row(&table, row),
                None if !pointer.secondary => {
                    self.painted += 1;
                    world.add_row(&table, "Tile 1", &[("X", x.into()), ("Y", y.into()), ("Color", self.color.into())]);
                }
                _ => {}
            }
        }
        for row in 0..table.rows.len() {
            world.rectangle(area_of(tile_of(row)), table.cell(row, "Color").to_string().parse::<Color>()?.faded(0.6));
        }
        if let Some(point) = world.hover() {
            world.rectangle(area_of(tile_at(point)), ink::ACCENT).stroke(2.0);
            world.label(area_of(tile_at(point)).center(), &format!("{:?}", tile_at(point)), ink::TEXT);
        }
        Ok(())
    }
}
