//! Shape.

use beatwright_plugin::{Behavior, Canvas, Choice, Color, Component, DrawItem, Gradient, Transform, Vec2, vec2};

/// A kind of shape.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Form {
    /// With square or round corners.
    #[default]
    Rectangle,
    /// A circle, if it is as high as it is wide.
    Ellipse,
    /// With as many corners as its Points.
    Polygon,
    /// With as many tips as its Points.
    Star,
    /// From the entity's position to its Line End.
    Line,
}

/// Which way a colour changes.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Blend {
    /// It has one colour.
    #[default]
    None,
    /// From the bottom to the top.
    Up,
    /// From the left to the right, or along a line.
    Right,
    /// From the middle to the edge.
    Outwards,
}

/// Shows a rectangle, an ellipse, a polygon, a star or a line.
#[derive(Component)]
#[component(stage = React)]
pub struct Shape {
    /// Which shape it is.
    #[setting]
    form: Form,
    /// Its width and height, unless it is a line.
    #[setting(default = vec2(1.0, 1.0))]
    size: Vec2,
    /// How round a rectangle's corners or a line's ends are.
    #[setting(min = 0)]
    corner_radius: f32,
    /// How many corners a polygon has, or tips a star.
    #[setting(default = 5, min = 3, max = 64)]
    points: u32,
    /// How far out a star's dents are: 0.5 is halfway to its tips.
    #[setting(default = 0.5, min = 0.05, max = 1)]
    dent: f32,
    /// Where a line ends, from the entity's position.
    #[setting(default = vec2(2.0, 0.0))]
    line_end: Vec2,
    /// How thick a line is.
    #[setting(default = 0.06, min = 0)]
    thickness: f32,

    /// Off, only its outline and glow show.
    #[setting(default = true, group = "Fill")]
    filled: bool,
    /// Its colour, or the one that its gradient starts with.
    #[setting]
    color: Color,
    /// Which way its colour turns into its End Color.
    #[setting]
    gradient: Blend,
    /// The colour that its gradient ends with.
    #[setting(default = Color::hex(0x5b3df0))]
    end_color: Color,
    /// How widely its edge fades.
    #[setting(min = 0)]
    softness: f32,

    /// How thick its outline is, inside its size. 0 is none.
    #[setting(min = 0, group = "Outline and glow")]
    outline: f32,
    /// The outline's colour.
    #[setting]
    outline_color: Color,
    /// How far light spreads from it. 0 is none.
    #[setting(min = 0)]
    glow: f32,
    /// That light's colour.
    #[setting(default = Color::hex(0x8b6dff))]
    glow_color: Color,
    /// It adds its light to what is behind it, instead of covering that.
    #[setting]
    additive: bool,
    /// Higher is drawn in front.
    #[setting]
    order: i32,
}

impl Shape {
    fn extent(&self) -> Vec2 {
        if self.form == Form::Line {
            vec2(libm::hypotf(self.line_end.x, self.line_end.y), self.thickness)
        } else {
            self.size
        }
    }

    fn add<'a>(&self, canvas: &'a mut Canvas<'_>, size: Vec2, color: Color) -> &'a mut DrawItem {
        let shape = match self.form {
            Form::Rectangle | Form::Line => beatwright_plugin::Shape::RECTANGLE,
            Form::Ellipse => beatwright_plugin::Shape::ELLIPSE,
            Form::Polygon | Form::Star => beatwright_plugin::Shape::POLYGON,
        };
        let item = canvas.shape(shape, Vec2::default(), size, color, "");
        (item.radius, item.points, item.additive) = (self.corner_radius, self.points, self.additive);
        if self.form == Form::Star {
            item.dent = self.dent;
        } else if self.form == Form::Line {
            let Vec2 { x, y } = self.line_end;
            item.transform = Transform::new(vec2(x / 2.0, y / 2.0), libm::atan2f(y, x).to_degrees(), vec2(1.0, 1.0));
        }
        item
    }

    /// The shape, blurred. What is thin is thickened first, or little would be left of it.
    fn add_glow(&self, canvas: &mut Canvas<'_>) {
        let Vec2 { x: width, y: height } = self.extent();
        let thinnest = if self.filled { width.min(height) } else { self.outline };
        let growth = (self.glow - thinnest).max(0.0);
        // Any softer than it is thick, and its middle would be a flat band.
        let softness = (thinnest + growth).min(2.0 * self.glow);
        let color = self.glow_color.faded(0.6 + 0.4 * thinnest / self.glow);
        let item = self.add(canvas, vec2(width + growth, height + growth), color);
        item.outline = if self.filled { 0.0 } else { thinnest + growth };
        (item.softness, item.radius) = (softness, self.corner_radius + growth / 2.0);
    }
}

impl Behavior for Shape {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.order = self.order;
        if self.glow > 0.0 {
            self.add_glow(canvas);
        }
        if self.filled {
            let item = self.add(canvas, self.extent(), self.color);
            item.softness = self.softness;
            (item.gradient, item.end_color) = match self.gradient {
                Blend::None => (Gradient::UPWARDS, self.color),
                Blend::Up => (Gradient::UPWARDS, self.end_color),
                Blend::Right => (Gradient::RIGHTWARDS, self.end_color),
                Blend::Outwards => (Gradient::OUTWARDS, self.end_color),
            };
        }
        if self.outline > 0.0 {
            let item = self.add(canvas, self.extent(), self.outline_color);
            (item.outline, item.softness) = (self.outline, self.softness);
        }
    }
}
