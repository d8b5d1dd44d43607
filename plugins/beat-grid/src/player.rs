//! Grid Player.

use beatwright_plugin::time::GameTime;
use beatwright_plugin::{Behavior, Canvas, Color, Component, Context, EntityId, Transform, Vec2, vec2};

use crate::grid::figures::Pen;
use crate::grid::{meant_by, output_of};

const HOP_SECONDS: f32 = 0.12;

/// Is the player of a Beat Grid, which moves its entity. It hops from tile to tile. Give it a Health to be hurt.
#[derive(Component)]
#[component(stage = React)]
pub struct GridPlayer {
    /// The entity with the Beat Grid. Empty is the scene's first.
    #[setting]
    grid: EntityId,
    /// It draws a small figure. Turn this off to give it a Sprite, which should face right.
    #[setting(default = true)]
    figure: bool,
    /// That figure's colour.
    #[setting(default = Color::hex(0x55e6ff))]
    color: Color,
    /// How high it hops, in tiles.
    #[setting(default = 0.3, min = 0, max = 10)]
    hop_height: f32,
    /// Higher is drawn in front.
    #[setting(default = 1)]
    order: i32,

    /// How many tiles it has stepped onto.
    #[output]
    moves: i64,
    /// The tile that it is on.
    #[output]
    grid_tile: Vec2,

    /// How many of the player's presses had been on a beat.
    #[state]
    hits: i64,
    /// When the last was, which way it went, and whether it reached another tile.
    #[state]
    deed: Option<(GameTime, Vec2, bool)>,
    #[state]
    faces_left: bool,
    #[cache]
    found: EntityId,
}

impl Behavior for GridPlayer {
    fn prepare(&mut self, game: &Context<'_>) {
        self.found = meant_by(self.grid, game);
    }

    fn step(&mut self, game: &Context<'_>) {
        let count = |name| output_of::<i64>(self.found, name, game);
        let (hits, moves) = (count("Played") - count("Misses"), count("Moves"));
        if hits > self.hits {
            let heading: Vec2 = output_of(self.found, "Heading", game);
            self.deed = Some((game.now(), heading, moves > self.moves));
            self.faces_left = if heading.x == 0.0 { self.faces_left } else { heading.x < 0.0 };
        }
        (self.hits, self.moves, self.grid_tile) = (hits, moves, output_of(self.found, "Player Tile", game));
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let mut tile = glam::Vec2::from(output_of::<Vec2>(self.found, "Player Tile", canvas));
        if let Some((time, heading, has_moved)) = self.deed {
            let share = ((canvas.now() - time).seconds() as f32 / HOP_SECONDS).clamp(0.0, 1.0);
            let (heading, arc) = (glam::Vec2::from(heading), 4.0 * share * (1.0 - share));
            tile += match has_moved || heading == glam::Vec2::ZERO {
                true => glam::Vec2::Y * arc * self.hop_height - heading * (1.0 - share).powi(2),
                false => heading * arc * 0.35,
            };
        }
        // By way of the world, so that the editor shows it on the Start tile wherever its entity has been left.
        if let Some(grid) = canvas.standing_of(self.found) {
            let offset = canvas.local_from_world(grid.transform.apply(tile.into()));
            if glam::Vec2::from(offset).is_finite() {
                canvas.adjust(Transform::new(offset, 0.0, vec2(if self.faces_left { -1.0 } else { 1.0 }, 1.0)));
            }
        }
        if self.figure {
            canvas.order = self.order;
            let mut pen = Pen { canvas, at: glam::Vec2::ZERO, scale: glam::Vec2::ONE };
            pen.shadow();
            pen.creature(self.color, 0.33);
        }
    }
}
