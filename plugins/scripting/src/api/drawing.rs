//! Drawing, in the entity's own coordinates.

use beatwright_plugin::{DrawItem, Gradient, Shape, Transform, vec2};
use glam::DVec2;
use rhai::{Dynamic, Map, Module};

use super::add;
use crate::sandbox::hand_over_bytes;
use crate::turn::{Phase, reading};
use crate::values::{Fallible, color, finite, held, kind_of, to_point, unknown};

const OPTIONS: [&str; 14] = [
    "rotation", "order", "radius", "outline", "softness", "additive", "top", "edge", "points", "dent", "bold", "align",
    "font", "tint",
];

/// About what the corners of a drawn letter take.
const A_LETTERS_BYTES: usize = 128;

/// A point, or one number for both sides.
fn size_of(size: &Dynamic) -> Fallible<DVec2> {
    held(size).map_or_else(|| finite(size).map(DVec2::splat), Ok)
}

fn draw(mut item: DrawItem, text: &str, options: &Map) -> Fallible {
    let mut font = String::new();
    for (option, value) in options {
        let number = || finite(value).map(|number| number as f32);
        let truth = || value.as_bool().map_err(|_| format!("{option} is true or false, not {}", kind_of(value)));
        match option.as_str() {
            "rotation" => item.transform = item.transform * Transform::new(vec2(0.0, 0.0), number()?, vec2(1.0, 1.0)),
            "order" => item.order = number()? as i32,
            "radius" => item.radius = number()?,
            "outline" => item.outline = number()?,
            "softness" => item.softness = number()?,
            "additive" => item.additive = truth()?,
            "top" => item.end_color = color(value)?,
            "edge" => (item.end_color, item.gradient) = (color(value)?, Gradient::OUTWARDS),
            "points" => item.points = number()?.clamp(3.0, 64.0) as u32,
            "dent" => item.dent = number()?,
            "bold" => item.bold = truth()?,
            "align" => item.align = number()?,
            "font" => font = value.to_string(),
            "tint" => [item.color, item.end_color] = [color(value)?; 2],
            other => return Err(unknown("option", other, OPTIONS).into()),
        }
    }
    let a_letter = if item.shape == Shape::TEXT { A_LETTERS_BYTES } else { 1 };
    hand_over_bytes(size_of_val(&item) + text.len() * a_letter + font.len())?;
    reading(|turn| {
        let Phase::Drawing(drawn) = turn.phase else { return Err("things are drawn in fn draw()".into()) };
        turn.scope.font_status(&font)?;
        if item.shape == Shape::IMAGE {
            turn.scope.image_size(text)?;
        }
        Ok(drawn.borrow_mut().push((item, text.into(), font)))
    })
}

fn item(shape: Shape, center: DVec2, size: DVec2, paint: &Dynamic) -> Fallible<DrawItem> {
    match center.as_vec2().is_finite() && size.as_vec2().is_finite() {
        true => Ok(DrawItem::new(shape, to_point(center), to_point(size), color(paint)?)),
        false => Err("its place and its size have to be finite".into()),
    }
}

fn line(from: DVec2, to: DVec2, width: Dynamic, paint: Dynamic, options: Map) -> Fallible {
    let (along, width) = (to - from, finite(&width)?);
    let size = DVec2::new(libm::hypot(along.x, along.y) + width, width);
    let mut item = item(Shape::RECTANGLE, from.midpoint(to), size, &paint)?;
    let degrees = libm::atan2(along.y, along.x).to_degrees() as f32;
    (item.transform, item.radius) =
        (Transform::new(item.transform.origin, degrees, vec2(1.0, 1.0)), width as f32 / 2.0);
    draw(item, "", &options)
}

fn text(text: Dynamic, center: DVec2, height: Dynamic, paint: Dynamic, options: Map) -> Fallible {
    draw(item(Shape::TEXT, center, DVec2::new(0.0, finite(&height)?), &paint)?, &text.to_string(), &options)
}

fn image(path: &str, center: DVec2, size: Dynamic, options: Map) -> Fallible {
    draw(item(Shape::IMAGE, center, size_of(&size)?, &"#fff".into())?, path, &options)
}

pub fn register(api: &mut Module) {
    for (name, shape) in
        [("draw_rectangle", Shape::RECTANGLE), ("draw_circle", Shape::ELLIPSE), ("draw_polygon", Shape::POLYGON)]
    {
        let with = move |center: DVec2, size: Dynamic, paint: Dynamic, options: Map| {
            draw(item(shape, center, size_of(&size)?, &paint)?, "", &options)
        };
        add!(api, name, with);
        add!(api, name, move |center: DVec2, size: Dynamic, paint: Dynamic| with(center, size, paint, Map::new()));
    }
    add!(api, "draw_line", line);
    add!(api, "draw_line", |from: DVec2, to: DVec2, width: Dynamic, paint: Dynamic| line(
        from,
        to,
        width,
        paint,
        Map::new()
    ));
    add!(api, "draw_text", text);
    add!(api, "draw_text", |words: Dynamic, center: DVec2, height: Dynamic, paint: Dynamic| {
        text(words, center, height, paint, Map::new())
    });
    add!(api, "draw_image", image);
    add!(api, "draw_image", |path: &str, center: DVec2, size: Dynamic| image(path, center, size, Map::new()));
}
