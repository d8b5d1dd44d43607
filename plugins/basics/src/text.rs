//! Text.

use beatwright_plugin::{Behavior, Canvas, Choice, Color, Component, Context, EntityId, Value, Vec2};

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

/// What some text has beyond its plain letters.
#[derive(Default)]
pub struct Trim<'a> {
    pub font: &'a str,
    pub wrap_width: f32,
    pub most_lines: u32,
    pub outline: f32,
    pub outline_color: Color,
    pub glow: f32,
    pub glow_color: Color,
}

impl Lettering {
    /// Draws a template with a value and the player's prompts filled in.
    pub fn draw(&self, canvas: &mut Canvas<'_>, template: &str, value: &Value) {
        self.draw_trimmed(canvas, template, value, &Trim::default());
    }

    /// As [`Self::draw`]. With no font of its own, it keeps the canvas's.
    pub fn draw_trimmed(&self, canvas: &mut Canvas<'_>, template: &str, value: &Value, trim: &Trim<'_>) {
        let text = fill(template, value, |action| canvas.prompt(action));
        canvas.order = self.order;
        if !trim.font.is_empty() {
            canvas.set_font(trim.font);
        }
        // A blur alone would leave little of thin strokes.
        let glow = (trim.glow > 0.0).then_some((trim.glow_color, trim.outline + trim.glow / 6.0, trim.glow * 1.6));
        let outline = (trim.outline > 0.0).then_some((trim.outline_color, trim.outline, 0.0));
        for (color, fattening, softness) in glow.into_iter().chain(outline).chain([(self.color, 0.0, 0.0)]) {
            let item = canvas.text(Vec2::default(), self.size, color, &text);
            (item.size.x, item.outline, item.softness) = (trim.wrap_width, fattening, softness);
            (item.bold, item.most_lines) = (self.bold, trim.most_lines.try_into().unwrap_or(u16::MAX));
            // Recoloured with the letters, an outline or a shadow would only blur them.
            item.part = if fattening > 0.0 { beatwright_plugin::TRIM } else { 0 };
            item.align = match self.align {
                Align::Left => 0.0,
                Align::Center => 0.5,
                Align::Right => 1.0,
            };
        }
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
    /// A TTF or OTF in the project. Empty is the built-in font, which also supplies the letters that another lacks.
    #[setting(kind = Font)]
    font: String,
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
    /// How wide a line may be before it wraps. 0 is without limit.
    #[setting(min = 0)]
    wrap_width: f32,
    /// With a Wrap Width, text that would take more lines than this is made smaller. 0 is without limit.
    #[setting(min = 0, max = 100)]
    most_lines: u32,
    /// Higher is drawn in front.
    #[setting]
    order: i32,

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

impl Behavior for Text {
    fn prepare(&mut self, game: &Context<'_>) {
        game.load_font("font", &self.font);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let Self { size, bold, color, align, order, wrap_width, outline, outline_color, glow, glow_color, .. } = *self;
        let trim = Trim {
            font: &self.font,
            most_lines: self.most_lines,
            wrap_width,
            outline,
            outline_color,
            glow,
            glow_color,
        };
        let value = canvas.output(self.track.or(canvas.entity()), &self.output);
        Lettering { size, bold, color, align, order }.draw_trimmed(canvas, &self.text, &value, &trim);
    }
}
