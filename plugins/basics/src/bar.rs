//! Bar.

use beatwright_plugin::{
    Behavior, Canvas, Choice, Color, Component, Context, EntityId, Gradient, Severity, Vec2, vec2,
};

/// Which way a bar grows.
#[derive(Choice, Clone, Copy, Default)]
pub enum Fills {
    /// From its left end.
    #[default]
    Right,
    /// From its right end.
    Left,
    /// From its bottom.
    Up,
    /// From its top.
    Down,
}

/// Shows a number as a bar that fills, or as a row of pips or of images such as hearts.
#[derive(Component)]
#[component(stage = React)]
pub struct Bar {
    /// The entity whose output it shows. Empty is its own.
    #[setting]
    track: EntityId,
    /// The output that it shows.
    #[setting(kind = Output)]
    output: String,
    /// The number at which it is empty.
    #[setting]
    empty_at: f64,
    /// The number at which it is full.
    #[setting(default = 1.0)]
    full_at: f64,
    /// Its width and height.
    #[setting(default = vec2(4.0, 0.2))]
    size: Vec2,
    /// Which way it grows.
    #[setting]
    fills: Fills,
    /// The colour of the filled part.
    #[setting]
    color: Color,
    /// Has that colour turn into the End Color towards the full end.
    #[setting]
    gradient: bool,
    /// The colour at the full end, with Gradient on.
    #[setting(default = Color::hex(0xff5ad1))]
    end_color: Color,
    /// The colour of the rest.
    #[setting(default = Color::WHITE.faded(0.12))]
    back_color: Color,
    /// How round its ends are: 0 is square and 1 is half circles.
    #[setting(default = 1.0, min = 0, max = 1)]
    roundness: f32,
    /// How many pieces it is in.
    #[setting(default = 1, min = 1, max = 200)]
    segments: u32,
    /// The space between two pieces.
    #[setting(default = 0.1, min = 0)]
    gap: f32,
    /// An image for each piece, which is uncovered as it fills and is tinted by the two colours.
    #[setting(kind = Image)]
    image: String,
    /// Higher is drawn in front.
    #[setting]
    order: i32,
    /// The image's size in pixels, once it has loaded.
    #[cache]
    pixels: Option<Vec2>,
}

impl Bar {
    /// A unit step in the direction in which it fills.
    fn way(&self) -> Vec2 {
        match self.fills {
            Fills::Right => vec2(1.0, 0.0),
            Fills::Left => vec2(-1.0, 0.0),
            Fills::Up => vec2(0.0, 1.0),
            Fills::Down => vec2(0.0, -1.0),
        }
    }

    fn segment_size(&self) -> Vec2 {
        let (way, count) = (self.way(), self.segments as f32);
        let side = |whole: f32, way: f32| if way == 0.0 { whole } else { (whole - self.gap * (count - 1.0)) / count };
        vec2(side(self.size.x, way.x), side(self.size.y, way.y))
    }

    /// Draws the first `share` of one piece, with the colours at the start and at the end of that.
    fn draw_piece(&self, canvas: &mut Canvas<'_>, index: u32, share: f32, [start, end]: [Color; 2]) {
        let (way, room) = (self.way(), self.segment_size());
        let fitted = |pixels: Vec2| [pixels.x, pixels.y].map(|side| side * (room.x / pixels.x).min(room.y / pixels.y));
        let [width, height] = self.pixels.map_or([room.x, room.y], fitted);
        let steps = index as f32 - (self.segments - 1) as f32 / 2.0;
        let place = |way: f32, room: f32, side: f32| way * (steps * (room + self.gap) - side * (1.0 - share) / 2.0);
        let center = vec2(place(way.x, room.x, width), place(way.y, room.y, height));
        let part = |way: f32| if way == 0.0 { 1.0 } else { share };
        let size = vec2(width * part(way.x), height * part(way.y));
        if self.pixels.is_some() {
            // An image's y grows downwards.
            let corner = vec2(if way.x < 0.0 { 1.0 - share } else { 0.0 }, if way.y > 0.0 { 1.0 - share } else { 0.0 });
            let region = [corner, vec2((corner.x + part(way.x)).min(1.0), (corner.y + part(way.y)).min(1.0))];
            canvas.image(center, size, start, &self.image).region = region;
        } else if self.image.is_empty() {
            let item = canvas.rectangle(center, size, self.roundness * width.min(height) / 2.0, start);
            (item.color, item.end_color) = if way.x + way.y > 0.0 { (start, end) } else { (end, start) };
            item.gradient = if way.x == 0.0 { Gradient::UPWARDS } else { Gradient::RIGHTWARDS };
        }
    }
}

impl Behavior for Bar {
    fn prepare(&mut self, game: &Context<'_>) {
        self.pixels = if self.image.is_empty() { None } else { game.load_image("image", &self.image) };
        let room = self.segment_size();
        if self.segments > 1 && room.x.min(room.y) <= 0.0 {
            game.report(Severity::WARNING, "gap", "the gaps leave no room for the segments");
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.order = self.order;
        let number = canvas.output(self.track.or(canvas.entity()), &self.output).number().unwrap_or(self.empty_at);
        let filled = (number - self.empty_at) * f64::from(self.segments) / (self.full_at - self.empty_at);
        let end_color = if self.gradient { self.end_color } else { self.color };
        for index in 0..self.segments {
            self.draw_piece(canvas, index, 1.0, [self.back_color; 2]);
            let share = (filled as f32 - index as f32).clamp(0.0, 1.0);
            let color_at = |share: f32| self.color.mixed(end_color, (index as f32 + share) / self.segments as f32);
            if share > 0.0 {
                self.draw_piece(canvas, index, share, [color_at(0.0), color_at(share)]);
            }
        }
    }
}
