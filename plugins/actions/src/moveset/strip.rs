//! Slicing a sheet.

use glam::{UVec2, Vec2, uvec2};

use crate::data::{Name, Sheet, Sprite};

/// The pictures of a sprite, and where they lie in their image.
pub struct Strip {
    pub image: Name,
    /// Columns and rows.
    pub grid: UVec2,
    /// Never empty.
    pub cells: Vec<u32>,
    margin: f32,
    spacing: f32,
}

impl Strip {
    pub fn of(sprite: &Sprite, sheet: &Sheet) -> Self {
        let (image, columns, rows, margin, spacing) = match sprite.image.is_empty() {
            true => (&sheet.image, sheet.columns, sheet.rows, sheet.margin, sheet.spacing),
            false => (&sprite.image, sprite.columns, sprite.rows, 0, 0),
        };
        let grid = uvec2(columns as u32, rows as u32);
        let cells = if sprite.cells.0.is_empty() { (1..=grid.x * grid.y).collect() } else { sprite.cells.0.clone() };
        Self { image: image.clone(), grid, cells, margin: margin as f32, spacing: spacing as f32 }
    }

    pub fn count(&self) -> u32 {
        self.cells.len() as u32
    }

    /// The cell of a frame, both from 1.
    pub fn cell(&self, frame: u32) -> u32 {
        self.cells[frame.clamp(1, self.count()) as usize - 1]
    }

    /// A cell's top left and bottom right corner, as shares of an image whose size is asked for only if it matters.
    pub fn region(&self, cell: u32, pixels: impl FnOnce() -> Option<Vec2>) -> [Vec2; 2] {
        let pixels = (self.margin + self.spacing > 0.0).then(pixels).flatten().unwrap_or(Vec2::INFINITY);
        let (margin, spacing) = (self.margin / pixels, self.spacing / pixels);
        let pitch = (1.0 - 2.0 * margin + spacing) / self.grid.as_vec2();
        let index = (cell - 1).min(self.grid.x * self.grid.y - 1);
        let corner = margin + uvec2(index % self.grid.x, index / self.grid.x).as_vec2() * pitch;
        [corner, corner + pitch - spacing]
    }
}
