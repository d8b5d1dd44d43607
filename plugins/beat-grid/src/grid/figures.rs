//! How things look when they have no image. Each fits a tile around `at`.

use beatwright_plugin::{Canvas, Color, DrawItem, Shape, TRIM, Transform, vec2};
use glam::Vec2;

use crate::level::{Kind, Role};

const INK: Color = Color::hex(0x14162a);
const BLACK: Color = Color::hex(0);

/// Draws with a tile's own coordinates.
pub struct Pen<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    pub at: Vec2,
    pub scale: Vec2,
}

impl Pen<'_, '_> {
    fn figure(&mut self, shape: Shape, center: [f32; 2], size: [f32; 2], color: Color) -> &mut DrawItem {
        let (center, size) = (self.at + Vec2::from(center) * self.scale, Vec2::from(size) * self.scale.abs());
        self.canvas.shape(shape, center.into(), size.into(), color, "")
    }

    fn block(&mut self, center: [f32; 2], size: [f32; 2], radius: f32, color: Color) -> &mut DrawItem {
        let item = self.figure(Shape::RECTANGLE, center, size, color);
        item.radius = radius;
        item
    }

    pub fn shadow(&mut self) {
        self.figure(Shape::ELLIPSE, [0.0, -0.33], [0.62, 0.2], BLACK.faded(0.35)).part |= TRIM;
    }

    /// An image keeps its proportions, and stands on the tile's bottom edge.
    pub fn image(&mut self, path: &str, pixels: beatwright_plugin::Vec2) {
        let height = pixels.y / pixels.x.max(1.0);
        let (center, size) =
            (self.at + Vec2::Y * (height - 1.0) / 2.0 * self.scale, Vec2::new(1.0, height) * self.scale.abs());
        let item = self.canvas.image(center.into(), size.into(), Color::WHITE, path);
        item.pixelated = pixels.x <= 32.0 && !path.to_lowercase().ends_with(".svg");
        if self.scale.x < 0.0 {
            item.region = [vec2(1.0, 0.0), vec2(0.0, 1.0)];
        }
    }

    pub fn creature(&mut self, color: Color, radius: f32) {
        self.block([0.0, 0.0], [0.68, 0.66], radius, color.mixed(BLACK, 0.3)).end_color = color;
        for x in [-0.08, 0.18] {
            self.figure(Shape::ELLIPSE, [x, 0.07], [0.19, 0.22], Color::WHITE).part |= TRIM;
            self.figure(Shape::ELLIPSE, [x + 0.03, 0.06], [0.09, 0.12], INK).part |= TRIM;
        }
    }

    pub fn wall(&mut self, color: Color, shows_face: bool) {
        self.block([0.0, 0.0], [1.002, 1.002], 0.0, color.mixed(BLACK, 0.62));
        let (top, height) = if shows_face { (0.14, 0.66) } else { (0.0, 0.94) };
        self.block([0.0, top], [0.94, height], 0.1, color.mixed(BLACK, 0.18)).end_color = color;
        if shows_face {
            for x in [-0.24, 0.24] {
                self.block([x, -0.35], [0.44, 0.22], 0.04, color.mixed(BLACK, 0.45));
            }
        }
    }

    /// Whatever stands on a floor.
    pub fn thing(&mut self, kind: &Kind, color: Color, is_fixture: bool) {
        match kind.role {
            Role::Floor | Role::Wall => {}
            Role::Start => self.figure(Shape::ELLIPSE, [0.0, 0.0], [0.7, 0.7], color.faded(0.35)).outline = 0.05,
            Role::Goal => {
                self.figure(Shape::ELLIPSE, [0.0, 0.0], [0.8, 0.8], color.faded(0.4)).softness = 0.3;
                let star = self.figure(Shape::POLYGON, [0.0, -0.02], [0.78, 0.78], color);
                (star.points, star.dent) = (5, 0.5);
            }
            Role::Door => {
                self.block([0.0, 0.0], [0.94, 0.94], 0.12, color.mixed(BLACK, 0.55)).end_color =
                    color.mixed(BLACK, 0.3);
                self.block([0.0, 0.0], [0.94, 0.94], 0.12, color).outline = 0.07;
                self.figure(Shape::ELLIPSE, [0.0, 0.08], [0.24, 0.24], INK).part |= TRIM;
                self.block([0.0, -0.1], [0.1, 0.28], 0.03, INK).part |= TRIM;
            }
            Role::Pickup if !kind.key.is_empty() => {
                self.figure(Shape::ELLIPSE, [-0.17, 0.0], [0.34, 0.34], color).outline = 0.1;
                self.block([0.15, 0.0], [0.42, 0.1], 0.03, color);
                self.block([0.27, -0.09], [0.1, 0.2], 0.03, color);
            }
            Role::Pickup if kind.heals > 0.0 => {
                self.block([0.0, 0.0], [0.52, 0.18], 0.06, color);
                self.block([0.0, 0.0], [0.18, 0.52], 0.06, color);
            }
            Role::Pickup => {
                self.figure(Shape::ELLIPSE, [0.0, 0.0], [0.42, 0.42], color.mixed(BLACK, 0.25)).end_color = color;
                self.figure(Shape::ELLIPSE, [0.0, 0.0], [0.26, 0.26], Color::WHITE.faded(0.5)).outline = 0.03;
            }
            Role::Enemy if is_fixture => {
                for center in [[0.0, 0.16], [-0.22, -0.12], [0.22, -0.12]] {
                    self.figure(Shape::POLYGON, center, [0.36, 0.52], color);
                }
            }
            Role::Enemy => self.creature(color, 0.14),
        }
    }

    /// A small arrow on the edge of the tile, which points a step away.
    pub fn arrow(&mut self, step: Vec2, color: Color) {
        let center = self.at + step * 0.62;
        let degrees = libm::atan2f(-step.x, step.y).to_degrees();
        let item = self.figure(Shape::POLYGON, [0.0, 0.0], [0.34, 0.24], color);
        item.transform = Transform::new(center.into(), degrees, vec2(1.0, 1.0));
    }

    /// A row of pips over an enemy that takes several strikes.
    pub fn pips(&mut self, left: u32, all: u32) {
        let width = 0.8 / all as f32;
        for pip in 0..all {
            let color = if pip < left { Color::hex(0xff5c8a) } else { INK };
            self.block([(pip as f32 + 0.5) * width - 0.4, 0.52], [width * 0.8, 0.09], 0.04, color).part |= TRIM;
        }
    }
}
