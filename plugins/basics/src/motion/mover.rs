//! Mover.

use beatwright_plugin::time::TempoMap;
use beatwright_plugin::{Behavior, Canvas, Choice, Component, Context, EntityId, Severity, Value, Vec2, vec2};

use super::Glide;
use super::route::{Route, Style};
use crate::pace::{Pacer, Unit};

/// How far past the edge of the view an entity has left it: far enough for its picture to have gone too.
const VIEW_MARGIN: f32 = 1.0;

/// What a mover can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum MoverAction {
    /// Lets it move.
    Start,
    /// Holds it where it is.
    Stop,
}

/// Moves and turns its entity, by time or in step with the beat.
#[derive(Component)]
#[component(actions = MoverAction)]
pub struct Mover {
    /// The way that it goes.
    #[setting]
    route: Route,
    /// How far one leg takes it.
    #[setting(default = vec2(2.0, 0.0))]
    travel: Vec2,
    /// The stops of a Loop or a Path, measured from where it starts.
    #[setting]
    points: Vec<Vec2>,
    /// What it chases.
    #[setting]
    target: EntityId,
    /// How far it turns in one leg, anticlockwise.
    #[setting(unit = "°")]
    turn: f32,

    /// How long one leg takes.
    #[setting(default = 1.0, min = 0.01, group = "Timing")]
    every: f64,
    /// What Every counts.
    #[setting]
    unit: Unit,
    /// How it spreads a leg over that time.
    #[setting]
    style: Style,
    /// It moves as soon as it is shown. Off, it waits for its Start action.
    #[setting(default = true)]
    start_on_show: bool,

    /// Once it has been in the view, leaving takes it out of the game.
    #[setting(group = "At the end")]
    remove_off_screen: bool,
    /// Sent as it leaves the view.
    #[setting(kind = SentMessage)]
    off_screen_message: String,
    /// Sent as it reaches the last point of a Path, or the Target of a Chase.
    #[setting(kind = SentMessage)]
    arrive_message: String,

    /// Whether it is under way.
    #[output]
    is_moving: bool,
    /// How many legs it has gone, with the fraction.
    #[output]
    legs: f64,

    /// What Start or Stop last made it.
    #[state]
    switched: Option<bool>,
    #[state]
    pacer: Pacer,
    #[state]
    glide: Glide,
    #[state]
    was_in_view: bool,
    #[state]
    has_arrived: bool,
    #[cache]
    map: TempoMap,
}

impl Mover {
    /// The way to its target, within its parent.
    fn way_to_target(&self, game: &Context<'_>) -> Option<glam::Vec2> {
        let there = game.standing_of(self.target).filter(|target| target.shown)?.transform.origin;
        let parent = game.standing_of(game.parent(game.entity()));
        let there = parent.map_or(there, |parent| parent.transform.inverse().apply(there));
        Some(glam::Vec2::from(there) - glam::Vec2::from(game.pose(game.entity())?.position))
            .filter(|way| way.is_finite())
    }

    /// Goes on to so many legs. Gives the move, and whether it is at the end of its route.
    fn go_to(&mut self, legs: f64, game: &Context<'_>) -> (glam::Vec2, bool) {
        let (before, travel) = (std::mem::replace(&mut self.legs, legs), glam::Vec2::from(self.travel));
        let offset = |legs| self.route.offset(legs, travel, &self.points);
        match self.route {
            Route::Chase => self.way_to_target(game).map_or((glam::Vec2::ZERO, false), |way| {
                let reach = travel.length() * (legs - before) as f32;
                (way.clamp_length_max(reach.max(0.0)), way.length() <= reach + 1e-4)
            }),
            Route::Straight => (offset(legs - before), false),
            route => (offset(legs) - offset(before), route == Route::Path && legs >= self.points.len() as f64),
        }
    }

    fn watch_the_view(&mut self, game: &Context<'_>) {
        let (place, view) =
            (game.world_from_view().inverse().apply(game.standing().transform.origin), game.view_size());
        let is_in_view = place.x.abs() <= view.x / 2.0 + VIEW_MARGIN && place.y.abs() <= view.y / 2.0 + VIEW_MARGIN;
        if std::mem::replace(&mut self.was_in_view, is_in_view) && !is_in_view {
            game.send(&self.off_screen_message, Value::Empty, game.now());
            if self.remove_off_screen {
                game.despawn(game.entity());
            }
        }
    }
}

impl Behavior for Mover {
    fn prepare(&mut self, game: &Context<'_>) {
        self.map = self.unit.map(game);
        match self.route {
            Route::Loop | Route::Path if self.points.is_empty() => {
                game.report(Severity::WARNING, "points", "add the points that it is to go to");
            }
            Route::Chase if self.target == EntityId::NONE => {
                game.report(Severity::WARNING, "target", "pick what it is to chase");
            }
            Route::Straight if !self.points.is_empty() => {
                game.report(Severity::WARNING, "route", "its Points are not used; pick Loop or Path here");
            }
            _ => {}
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        self.is_moving = self.switched.unwrap_or(self.start_on_show);
        // Seconds wait while it is stopped, so that it goes on with the same leg. Beats wait for nobody.
        if self.is_moving {
            let span = self.pacer.advance(self.unit, &self.map, game);
            let [from, until] = [span.from, span.until].map(|count| self.style.covered(count / self.every));
            // A closed route takes up the count's own place in it, so that its turns fall on the music's grid.
            let legs = if span.is_fresh && self.route.is_closed() { until } else { self.legs + (until - from) };
            let (moved, has_arrived) = self.go_to(legs, game);
            self.glide.step(moved, self.turn * (until - from) as f32, game);
            if !std::mem::replace(&mut self.has_arrived, has_arrived) && has_arrived {
                game.send(&self.arrive_message, Value::Empty, game.now());
            }
            self.is_moving = !has_arrived;
        }
        if self.remove_off_screen || !self.off_screen_message.is_empty() {
            self.watch_the_view(game);
        }
    }

    fn act(&mut self, action: MoverAction, _: &Value, _: &Context<'_>) {
        self.switched = Some(matches!(action, MoverAction::Start));
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.glide.draw(canvas);
    }
}
