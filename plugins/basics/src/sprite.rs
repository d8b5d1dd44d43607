//! Sprite.

use beatwright_plugin::time::TempoMap;
use beatwright_plugin::{
    Behavior, Canvas, Choice, Color, Component, Context, DrawItem, EntityId, ImageEffects, Severity, Shape, Value,
    Vec2, vec2,
};

use crate::look::Stopwatch;

/// How an image takes a size of other proportions than its own.
#[derive(Choice, Clone, Copy, Default)]
pub enum Fit {
    /// All of it shows, as large as fits.
    #[default]
    Inside,
    /// It fills the size, and what sticks out is cut off.
    Cover,
    /// It is stretched to the size.
    Stretch,
}

/// What moves a sheet from frame to frame.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Animate {
    /// It stays on its First Frame.
    Never,
    /// Its Frames Per Second.
    #[default]
    ByTime,
    /// The music: all its frames take its Beats.
    ByBeat,
}

/// What a sprite can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum SpriteAction {
    /// Starts its frames again from the first.
    Play,
    /// Stays on the frame that it is given, from 1.
    ShowFrame,
}

/// Shows an image, or the frames of a sheet in turn. Without an image it is a plain rectangle.
#[derive(Component)]
#[component(stage = React, actions = SpriteAction)]
pub struct Sprite {
    /// A PNG, JPEG, WebP or SVG in the project.
    #[setting(kind = Image)]
    image: String,
    /// Its width and height.
    #[setting(default = vec2(1.0, 1.0))]
    size: Vec2,
    /// How an image of other proportions takes that size.
    #[setting]
    fit: Fit,
    /// The image's tint, or the rectangle's colour.
    #[setting]
    color: Color,
    /// Mirrors it from left to right.
    #[setting]
    flip_x: bool,
    /// Mirrors it from top to bottom.
    #[setting]
    flip_y: bool,
    /// Shows each pixel as a sharp square.
    #[setting]
    pixel_art: bool,
    /// It adds its light to what is behind it, instead of covering that.
    #[setting]
    additive: bool,
    /// Higher is drawn in front.
    #[setting]
    order: i32,

    /// How many frames the image has side by side.
    #[setting(default = 1, min = 1, max = 1024, group = "Sheet")]
    columns: u32,
    /// How many it has one below another.
    #[setting(default = 1, min = 1, max = 1024)]
    rows: u32,
    /// The frame that it starts on, counting from 1 along each row in turn.
    #[setting(default = 1, min = 1, max = 1_048_576)]
    first_frame: u32,
    /// How many frames it goes through. 0 is all that are left.
    #[setting(min = 0, max = 1_048_576)]
    frames: u32,
    /// What moves it from frame to frame.
    #[setting]
    animate: Animate,
    /// How fast it goes by time.
    #[setting(default = 12.0, min = 0, max = 1000)]
    frames_per_second: f64,
    /// How many beats all its frames take by the beat.
    #[setting(default = 1.0, min = 0.01, max = 1000)]
    beats: f64,
    /// Off, it stays on its last frame.
    #[setting(default = true)]
    repeat: bool,
    /// The message that starts its frames again.
    #[setting(kind = HeardMessage)]
    play_message: String,

    /// The image is mixed towards this colour, as far as the colour is opaque.
    #[setting(default = Color([255, 255, 255, 0]), group = "Effects")]
    flash: Color,
    /// How thick a line goes around what is not clear in the image.
    #[setting(min = 0)]
    outline: f32,
    /// That line's colour.
    #[setting]
    outline_color: Color,
    /// A fragment shader that paints the image.
    #[setting(kind = File, extension = "frag")]
    shader: String,
    /// Up to four numbers, which the shader has as `values`.
    #[setting]
    shader_values: Vec<f32>,

    /// How round the corners are.
    #[setting(min = 0, group = "Without an image")]
    corner_radius: f32,
    /// How widely the edge fades, for a glow.
    #[setting(min = 0)]
    softness: f32,

    #[state]
    stopwatch: Stopwatch,
    /// The beat that its frames were last started on.
    #[state]
    first_beat: f64,
    /// The frame that it has been told to stay on, from 0.
    #[state]
    held_frame: Option<u32>,
    /// The image's size in pixels, once it has loaded.
    #[cache]
    pixels: Option<Vec2>,
    #[cache]
    map: TempoMap,
}

impl Sprite {
    fn play(&mut self, game: &Context<'_>) {
        (self.stopwatch, self.held_frame) = (Stopwatch::default(), None);
        // A sheet that repeats stays in step with the beats, however late it was started.
        let beats = game.clock(&self.map).shown_beats(game.now());
        self.first_beat = if self.repeat { beats.floor() } else { beats };
    }

    /// The frame to show, from 0.
    fn frame(&self, canvas: &Canvas<'_>) -> u32 {
        let last = self.columns * self.rows - 1;
        let first = (self.first_frame - 1).min(last);
        let count = Some(self.frames).filter(|&frames| frames > 0).unwrap_or(u32::MAX).min(last - first + 1);
        let gone_by = match self.animate {
            _ if count == 1 || !self.stopwatch.has_started() => 0.0,
            Animate::Never => 0.0,
            Animate::ByTime => self.stopwatch.seconds(canvas.now()) * self.frames_per_second,
            Animate::ByBeat => {
                (canvas.clock(&self.map).shown_beats(canvas.now()) - self.first_beat) / self.beats * f64::from(count)
            }
        };
        // A frame that is due exactly now must not be lost to rounding.
        let gone_by = (gone_by + 1e-4).floor() as i64;
        let step = if self.repeat { gone_by.rem_euclid(count.into()) } else { gone_by.clamp(0, i64::from(count) - 1) };
        self.held_frame.unwrap_or(first + step as u32).min(last)
    }

    fn draw_image(&self, pixels: Vec2, canvas: &mut Canvas<'_>) {
        let (frame, columns, rows) = (self.frame(canvas), self.columns as f32, self.rows as f32);
        let (width, height) = (pixels.x / columns, pixels.y / rows);
        let (across, up) = (self.size.x / width, self.size.y / height);
        let (size, shown) = match self.fit {
            Fit::Inside => (vec2(width * across.min(up), height * across.min(up)), vec2(1.0, 1.0)),
            Fit::Cover => (self.size, vec2(across / across.max(up), up / across.max(up))),
            Fit::Stretch => (self.size, vec2(1.0, 1.0)),
        };
        let edge = |side: f32, cell: u32, cells: f32, shown: f32, flipped: bool| {
            (cell as f32 + 0.5 + side * shown * if flipped { -0.5 } else { 0.5 }) / cells
        };
        let mut item = DrawItem::new(Shape::IMAGE, Vec2::default(), size, self.color);
        item.region = [-1.0, 1.0].map(|side| {
            let x = edge(side, frame % self.columns, columns, shown.x, self.flip_x);
            vec2(x, edge(side, frame / self.columns, rows, shown.y, self.flip_y))
        });
        (item.pixelated, item.additive) = (self.pixel_art, self.additive);
        let effects = ImageEffects {
            flash: self.flash,
            outline: self.outline_color,
            outline_width: self.outline,
            shader: &self.shader,
            values: std::array::from_fn(|index| self.shader_values.get(index).copied().unwrap_or(0.0)),
            // Without a shader, a sprite that stands still is the same item in every frame.
            time: if self.shader.is_empty() { 0.0 } else { self.stopwatch.seconds(canvas.now()) as f32 },
        };
        canvas.image_with(&self.image, item, &effects);
    }
}

impl Behavior for Sprite {
    fn prepare(&mut self, game: &Context<'_>) {
        self.pixels = if self.image.is_empty() { None } else { game.load_image("image", &self.image) };
        game.load_shader("shader", &self.shader);
        if self.animate == Animate::ByBeat {
            self.map = game.tempo(EntityId::NONE, "", "").map;
        }
        let (all, last) = (self.columns * self.rows, self.first_frame + self.frames.max(1) - 1);
        if last > all {
            let setting = if self.first_frame > all { "first_frame" } else { "frames" };
            game.report(
                Severity::WARNING,
                setting,
                &format!("there is no frame {last}: its columns and rows make {all}"),
            );
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        if game.messages(&self.play_message, EntityId::NONE).next().is_some() {
            self.play(game);
        }
        self.stopwatch.tick(game.now());
    }

    fn act(&mut self, action: SpriteAction, argument: &Value, game: &Context<'_>) {
        match action {
            SpriteAction::Play => self.play(game),
            SpriteAction::ShowFrame => {
                self.held_frame = Some(argument.to_fraction().map_or(0, |frame| (frame.to_f64() - 1.0) as u32));
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.order = self.order;
        if self.image.is_empty() {
            let item = canvas.rectangle(Vec2::default(), self.size, self.corner_radius, self.color);
            (item.softness, item.additive) = (self.softness, self.additive);
        } else if let Some(pixels) = self.pixels {
            self.draw_image(pixels, canvas);
        }
    }
}
