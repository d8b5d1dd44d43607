//! Text.

use beatwright_plugin::{Behavior, Canvas, Choice, Color, Component, EntityId, Value, Vec2};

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

/// How some text looks.
pub struct Lettering {
    pub size: f32,
    pub bold: bool,
    pub color: Color,
    pub align: Align,
    pub order: i32,
}

impl Lettering {
    /// Draws a template with a value and the player's prompts filled in.
    pub fn draw(&self, canvas: &mut Canvas<'_>, template: &str, value: &Value) {
        let text = fill(template, value, |action| canvas.prompt(action));
        canvas.order = self.order;
        canvas.text(Vec2::default(), self.size, self.bold, self.color, &text).align = match self.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
    }
}

/// Shows words, and any entity's output among them.
#[derive(Component)]
#[component(stage = React)]
pub struct Text {
    /// What it says. {0} is the output, {0:0.00} the output with two decimals, and {key:Jump} the key for an action.
    #[setting(default = "Text")]
    text: String,
    /// The entity whose output it shows. Empty is its own.
    #[setting]
    track: EntityId,
    /// The output that it shows.
    #[setting(kind = Output)]
    output: String,
    /// How tall the letters are.
    #[setting(default = 0.5, min = 0, max = 1000)]
    size: f32,
    /// Heavier letters.
    #[setting]
    bold: bool,
    /// The letters' colour.
    #[setting]
    color: Color,
    /// Which part of it stands on the entity's position.
    #[setting]
    align: Align,
    /// Higher is drawn in front.
    #[setting]
    order: i32,
}

impl Behavior for Text {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        let Self { size, bold, color, align, order, .. } = *self;
        let value = canvas.output(self.track.or(canvas.entity()), &self.output);
        Lettering { size, bold, color, align, order }.draw(canvas, &self.text, &value);
    }
}
