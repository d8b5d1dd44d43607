//! Painting what a plugin draws.

use beatwright_plugin::editor::wire::{Figure, Mark};
use beatwright_plugin::{Color, DrawItem, Vec2};
use eframe::egui::emath::Rot2;
use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    self, Align, Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextureId, pos2,
};
use glam::Affine2;

const ARROW_HEAD: f32 = 8.0;
/// Larger letters would not fit the window's texture of them.
const LARGEST_TEXT: f32 = 128.0;

/// Takes a canvas's units to points of the window.
#[derive(Clone, Copy)]
pub struct Projection(pub Affine2);

impl Projection {
    pub fn on_screen(self, point: Vec2) -> Pos2 {
        self.0.transform_point2(point.into()).to_array().into()
    }

    pub fn in_canvas(self, point: Pos2) -> glam::Vec2 {
        self.0.inverse().transform_point2([point.x, point.y].into())
    }

    pub fn points_per_unit(self) -> glam::Vec2 {
        self.0.transform_vector2(glam::Vec2::ONE).abs()
    }

    pub fn size_of(self, size: Vec2) -> egui::Vec2 {
        (self.points_per_unit() * glam::Vec2::from(size).abs()).to_array().into()
    }
}

pub fn color_of(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// `picture` is given the region of an image and the pixels that it covers, and gives a texture and a region of that.
pub fn paint(
    painter: &Painter,
    mark: &Mark,
    projection: Projection,
    picture: impl FnOnce(Rect, egui::Vec2) -> Option<(TextureId, Rect)>,
) {
    let nudge = egui::vec2(mark.nudge.x, -mark.nudge.y);
    let points = Vec::from_iter(mark.points.iter().map(|&point| projection.on_screen(point) + nudge));
    let (color, rect) = (color_of(mark.color), Rect::from_points(&points));
    if !rect.is_finite() || mark.figure != Figure::Text && !painter.clip_rect().intersects(rect.expand(mark.size)) {
        return;
    }
    let (stroke, fill) = (Stroke::new(mark.size, color), if mark.size > 0.0 { Color32::TRANSPARENT } else { color });
    let shape = match (mark.figure, &points[..]) {
        (Figure::Arrow, &[.., before, tip]) => {
            let barb = |angle| tip - Rot2::from_angle(angle) * (tip - before).normalized() * ARROW_HEAD;
            Shape::Vec(vec![Shape::line(vec![barb(0.5), tip, barb(-0.5)], stroke), Shape::line(points, stroke)])
        }
        (Figure::Line, _) => Shape::line(points, stroke),
        (Figure::Polygon, _) => Shape::convex_polygon(points, fill, stroke),
        (Figure::Rectangle, _) => {
            egui::epaint::RectShape::new(rect, mark.radius, fill, stroke, StrokeKind::Inside).into()
        }
        (Figure::Ellipse, _) if mark.size > 0.0 => Shape::ellipse_stroke(rect.center(), rect.size() / 2.0, stroke),
        (Figure::Ellipse, _) => Shape::ellipse_filled(rect.center(), rect.size() / 2.0, fill),
        (Figure::Dots, _) => {
            Shape::Vec(points.iter().map(|&at| Shape::circle_filled(at, mark.size / 2.0, color)).collect())
        }
        (Figure::Image, _) => {
            let [min, max] = mark.region.unwrap_or(DrawItem::WHOLE_IMAGE).map(|corner| pos2(corner.x, corner.y));
            let width = if mark.aspect > 0.0 { rect.height() * mark.aspect } else { rect.width() };
            let whole = Rect::from_center_size(rect.center(), egui::vec2(width, rect.height()));
            let pixels = whole.size() * painter.pixels_per_point();
            let Some((texture, region)) = picture(Rect { min, max }, pixels) else { return };
            let painter = if mark.aspect > 0.0 { &painter.with_clip_rect(rect) } else { painter };
            painter.image(texture, whole, region, color);
            return;
        }
        (Figure::Text, &[at, ..]) => {
            let anchor =
                Align2([[Align::Max, Align::Center, Align::Min][(mark.side.signum() + 1) as usize], Align::Center]);
            let font = FontId::proportional(mark.size.round().clamp(1.0, LARGEST_TEXT));
            let mut job = LayoutJob::simple(mark.text.clone(), font, color, f32::INFINITY);
            if mark.room > 0.0 {
                job.wrap = TextWrapping::truncate_at_width(mark.room * projection.points_per_unit().x);
            }
            let galley = painter.layout_job(job);
            painter.galley(anchor.anchor_size(at, galley.size()).min, galley, color);
            return;
        }
        _ => return,
    };
    painter.add(shape);
}
