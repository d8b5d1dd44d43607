//! Drawing words, for every piece that has some.

use beatwright_plugin::{Canvas, Choice, Color, Component, TRIM, Value, Vec2};

use crate::format::fill;

/// Which part of a text stands on its entity's position.
#[derive(Choice, Clone, Copy, Default)]
pub enum Align {
    /// Its left end.
    Left,
    /// Its middle.
    #[default]
    Center,
    /// Its right end.
    Right,
}

/// What some text has around its letters.
#[derive(Component)]
pub struct Trim {
    /// How thick a line runs round the letters. 0 is none.
    #[setting(min = 0, group = "Outline and glow")]
    outline: f32,
    /// That line's colour.
    #[setting(default = Color::hex(0))]
    outline_color: Color,
    /// How far light spreads from the letters. 0 is none.
    #[setting(min = 0)]
    glow: f32,
    /// That light's colour. A dark one makes a shadow.
    #[setting(default = Color::hex(0x8b6dff))]
    glow_color: Color,
}

/// How some text looks. It takes the canvas's font and order.
#[derive(Default)]
pub struct Lettering<'a> {
    pub size: f32,
    pub bold: bool,
    pub color: Color,
    pub align: Align,
    pub wrap_width: f32,
    pub most_lines: u32,
    pub trim: Option<&'a Trim>,
}

impl Trim {
    /// From the back, each coat's colour, how much it fattens the letters, and how soft it is.
    fn coats(&self) -> impl Iterator<Item = (Color, f32, f32)> {
        // A blur alone would leave little of thin strokes.
        let glow = (self.glow > 0.0).then_some((self.glow_color, self.outline + self.glow / 6.0, self.glow * 1.6));
        glow.into_iter().chain((self.outline > 0.0).then_some((self.outline_color, self.outline, 0.0)))
    }
}

impl Lettering<'_> {
    /// Draws a template with a value and the player's prompts filled in.
    pub fn draw(&self, canvas: &mut Canvas<'_>, template: &str, value: &Value) {
        let text = fill(template, value, |action| canvas.prompt(action));
        for (color, fattening, softness) in self.trim.into_iter().flat_map(Trim::coats).chain([(self.color, 0.0, 0.0)])
        {
            let item = canvas.text(Vec2::default(), self.size, color, &text);
            (item.size.x, item.outline, item.softness) = (self.wrap_width, fattening, softness);
            (item.bold, item.most_lines) = (self.bold, self.most_lines.try_into().unwrap_or(u16::MAX));
            // Recoloured with the letters, an outline or a shadow would only blur them.
            item.part = if fattening > 0.0 { TRIM } else { 0 };
            item.align = match self.align {
                Align::Left => 0.0,
                Align::Center => 0.5,
                Align::Right => 1.0,
            };
        }
    }
}
