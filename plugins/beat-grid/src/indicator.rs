//! Beat Indicator.

use beatwright_notes::Judgment;
use beatwright_plugin::time::{GameTime, TempoMap};
use beatwright_plugin::{Behavior, Canvas, Color, Component, Context, EntityId, TRIM, Vec2, vec2};

use crate::grid::{meant_by, output_of};

const PLATE: Color = Color::hex(0x0c0d1c);
const POP_SECONDS: f32 = 0.45;
/// How long a mark that was not used lingers past the middle.
const LINGER_SECONDS: f32 = 0.12;
const JUDGMENTS: [Judgment; 4] = [Judgment::Perfect, Judgment::Great, Judgment::Good, Judgment::Miss];

/// Shows a Beat Grid's coming beats, which close in from both sides, with the window and each judgment.
#[derive(Component)]
#[component(stage = React)]
pub struct BeatIndicator {
    /// The entity with the Beat Grid. Empty is the scene's first.
    #[setting]
    grid: EntityId,
    /// Its width and height.
    #[setting(default = vec2(9.0, 0.6))]
    size: Vec2,
    /// How long a beat takes from the edge to the middle, before the player's own note speed.
    #[setting(default = 1.6, min = 0.1, max = 10, unit = "s")]
    lookahead: f32,
    /// The colour of the beats.
    #[setting(default = Color::hex(0x55e6ff))]
    color: Color,
    /// The colour behind them.
    #[setting(default = Color([12, 13, 28, 215]))]
    back_color: Color,
    /// How big each judgment pops up. 0 shows none.
    #[setting(default = 0.3, min = 0, max = 100)]
    pop_size: f32,
    /// A font in the project, for the judgments. Empty is the built-in one.
    #[setting(kind = Font)]
    font: String,
    /// Higher is drawn in front.
    #[setting]
    order: i32,

    #[state]
    played: i64,
    #[state]
    pop: Option<(Judgment, GameTime)>,
    #[cache]
    found: EntityId,
    /// Positions in the song need no beats, so any will do.
    #[cache]
    map: TempoMap,
}

impl BeatIndicator {
    /// How many seconds ahead each beat that has not been used is.
    fn beats_ahead(&self, canvas: &Canvas<'_>) -> Vec<f32> {
        if canvas.times().previewing {
            return vec![0.5, 1.0, 1.5];
        }
        let shown = canvas.clock(&self.map).shown(canvas.now()).seconds();
        let used = usize::from(output_of::<bool>(self.found, "Is Beat Used", canvas));
        let beats: Vec<f64> = output_of(self.found, "Coming Beats", canvas);
        beats.into_iter().skip(used).map(|beat| (beat - shown) as f32).collect()
    }

    fn draw_pop(&self, canvas: &mut Canvas<'_>) {
        let Some((judgment, time)) = self.pop else { return };
        let age = ((canvas.now() - time).seconds() as f32 / POP_SECONDS).clamp(0.0, 1.0);
        if age >= 1.0 {
            return;
        }
        let (color, height) = (judgment.color().faded(1.0 - age * age), self.size.y);
        canvas.circle(vec2(0.0, 0.0), height * (0.8 + 0.9 * age.sqrt()), color.faded(0.7 * (1.0 - age))).additive =
            true;
        if self.pop_size > 0.0 {
            // It may well stand over the level, so it has a plate to be read on.
            let (at, size) = (vec2(0.0, height * 0.7 + self.pop_size * (0.6 + 0.3 * age)), self.pop_size);
            canvas.rectangle(at, vec2(4.6 * size, 1.35 * size), 0.675 * size, PLATE.faded(1.0 - age * age)).part |=
                TRIM;
            canvas.set_font(&self.font);
            canvas.bold_text(at, size, color, judgment.name());
        }
    }
}

impl Behavior for BeatIndicator {
    fn prepare(&mut self, game: &Context<'_>) {
        self.found = meant_by(self.grid, game);
        game.load_font("font", &self.font);
    }

    fn step(&mut self, game: &Context<'_>) {
        let played = output_of(self.found, "Played", game);
        if played > std::mem::replace(&mut self.played, played) {
            let name: String = output_of(self.found, "Judgment", game);
            self.pop = JUDGMENTS.into_iter().find(|judgment| judgment.name() == name).zip(Some(game.now()));
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let (Vec2 { x: width, y: height }, middle) = (self.size, vec2(0.0, 0.0));
        let lookahead = self.lookahead / canvas.player_setting("NoteSpeed").unwrap_or(1.0) as f32;
        let speed = (width - height) / 2.0 / lookahead;
        let window = output_of::<f64>(self.found, "Window In Use", canvas) as f32 / 1000.0;
        canvas.order = self.order;
        canvas.rectangle(middle, self.size, height / 2.0, self.back_color).part |= TRIM;
        let zone = vec2((2.0 * window * speed).min(width), height * 0.8);
        canvas.rectangle(middle, zone, height * 0.2, self.color.faded(0.18));
        let mut nearness = 0.0_f32;
        for ahead in self.beats_ahead(canvas).into_iter().filter(|ahead| (-LINGER_SECONDS..lookahead).contains(ahead)) {
            nearness = nearness.max(1.0 - ahead.abs() / LINGER_SECONDS);
            let share = ahead.max(0.0) / lookahead;
            let opacity = ((1.0 - share) * 2.5).min(1.0 + ahead.min(0.0) / LINGER_SECONDS);
            for side in [-1.0, 1.0] {
                let (at, size) =
                    (vec2(side * ahead.max(0.0) * speed, 0.0), vec2(height * 0.16, height * (0.76 - 0.3 * share)));
                canvas.rectangle(at, size, height * 0.08, self.color.faded(opacity));
            }
        }
        let ring = canvas.circle(
            middle,
            height * (1.05 + 0.25 * nearness),
            self.color.mixed(Color::WHITE, 0.4 + 0.6 * nearness),
        );
        ring.outline = height * (0.07 + 0.08 * nearness);
        self.draw_pop(canvas);
    }
}
