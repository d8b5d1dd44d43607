//! Text.

use beatwright_plugin::{Behavior, Canvas, Color, Component, Context, EntityId};

use crate::lettering::{Align, Lettering, Trim};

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

    #[part]
    trim: Trim,
}

impl Behavior for Text {
    fn prepare(&mut self, game: &Context<'_>) {
        game.load_font("font", &self.font);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let Self { size, bold, color, align, wrap_width, most_lines, .. } = *self;
        let value = canvas.output(self.track.or(canvas.entity()), &self.output);
        canvas.order = self.order;
        canvas.set_font(&self.font);
        Lettering { size, bold, color, align, wrap_width, most_lines, trim: Some(&self.trim) }
            .draw(canvas, &self.text, &value);
    }
}
