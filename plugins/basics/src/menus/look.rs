//! How a control looks.

use beatwright_plugin::{Canvas, Color, Component, Vec2, vec2};

pub const SURFACE: Color = Color::hex(0x262a40);

/// The settings that buttons, sliders, choices and text fields all have.
#[derive(Component)]
pub struct Look {
    /// Its width and height.
    #[setting(default = vec2(4.0, 0.7), group = "Look")]
    pub size: Vec2,
    /// How tall the letters are.
    #[setting(default = 0.3, min = 0, max = 1000)]
    pub text_size: f32,
    /// A font in the project. Empty is the built-in one.
    #[setting(kind = Font)]
    pub font: String,
    /// How round its corners are.
    #[setting(default = 0.2, min = 0)]
    pub corner_radius: f32,
    /// Its background.
    #[setting(default = SURFACE)]
    pub color: Color,
    /// What it lights up in while it is selected.
    #[setting(default = Color::hex(0x8b6dff))]
    pub selected_color: Color,
    /// The colour of its letters and marks.
    #[setting]
    pub text_color: Color,
    /// Higher is drawn in front.
    #[setting]
    pub order: i32,
}

impl Look {
    /// For a control that has a label beside it.
    pub fn wide() -> Self {
        Self { size: vec2(7.0, 0.7), text_size: 0.28, ..Self::create() }
    }

    /// For one that is typed into.
    pub fn sunken() -> Self {
        Self { color: SURFACE.mixed(Color::hex(0), 0.5), ..Self::create() }
    }

    /// Has what is drawn next take its order and its font.
    pub fn take_up(&self, canvas: &mut Canvas<'_>) {
        canvas.order = self.order;
        canvas.set_font(&self.font);
    }

    /// Draws the background, with an edge that glows by 0 to 1.
    pub fn draw_frame(&self, fill: Color, glow: f32, canvas: &mut Canvas<'_>) {
        let Self { size, corner_radius, selected_color: edge, .. } = *self;
        let (center, radius) = (Vec2::default(), corner_radius.min(size.x.min(size.y) / 2.0));
        let opacity = f32::from(fill.0[3]) / 255.0;
        canvas.rectangle(vec2(0.0, -0.04), size, radius, Color::hex(0).faded(0.3 * opacity * opacity)).softness = 0.14;
        if glow > 0.0 {
            canvas.rectangle(center, size, radius, edge.faded(0.5 * glow)).softness = 0.4;
        }
        canvas.rectangle(center, size, radius, fill).end_color = fill.mixed(Color::WHITE.faded(opacity), 0.07);
        let line = Color::WHITE.faded(0.07 * opacity).mixed(edge.mixed(Color::WHITE, 0.4), glow);
        canvas.rectangle(center, size, radius, line).outline = 0.022;
    }
}
