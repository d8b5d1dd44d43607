//! Camera.

use beatwright_plugin::{
    Behavior, Canvas, Choice, Color, Component, Context, EntityId, Severity, Transform, VIEW_SIZE, Value, Vec2, vec2,
};

use crate::motion::Glide;
use crate::pace::STEP_SECONDS;

const ZOOMS: std::ops::RangeInclusive<f32> = 0.01..=100.0;

/// What a camera can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum CameraAction {
    /// Shakes, as far as the number that it is given or else its Shake Distance.
    Shake,
    /// Eases to the zoom that it is given, or else back to its own.
    Zoom,
}

/// Shows the world from its entity's position and rotation. Of several, the last one that is shown counts.
#[derive(Component)]
#[component(stage = React, actions = CameraAction)]
pub struct Camera {
    /// How many times larger everything looks.
    #[setting(default = 1.0, min = 0.01, max = 100)]
    zoom: f32,
    /// What shows where nothing is drawn.
    #[setting(default = beatwright_plugin::BACKGROUND)]
    background: Color,
    /// The width and height that every window shows. A smaller width, such as 7, lets a tall window come closer.
    #[setting(default = VIEW_SIZE)]
    always_shows: Vec2,

    /// The entity that it keeps in view.
    #[setting(group = "Following")]
    follow: EntityId,
    /// Where it stands, from that entity.
    #[setting]
    follow_offset: Vec2,
    /// How long it takes to cover two thirds of the way, when following or zooming. 0 is at once.
    #[setting(default = 0.2, min = 0, max = 60, unit = "s")]
    lag: f64,

    /// The message that shakes it, such as Miss.
    #[setting(kind = HeardMessage, group = "Shaking")]
    shake_message: String,
    /// Hears that message only from this entity. Empty is any.
    #[setting]
    from: EntityId,
    /// How far it shakes at first.
    #[setting(default = 0.15, min = 0, max = 100)]
    shake_distance: f32,
    /// How long a shake takes to die away.
    #[setting(default = 0.3, min = 0.01, max = 60, unit = "s")]
    shake_time: f32,

    /// How far the last shake went at first, and how many steps ago it began.
    #[state]
    shake: Option<(f32, u32)>,
    /// The zoom that it has got to and the one that it is going to, once it has been told to zoom.
    #[state]
    zooming: Option<(f32, Option<f32>)>,
    #[state]
    glide: Glide,
}

impl Camera {
    fn publish(&self, game: &Context<'_>) {
        let offset = self.shake.map_or(Vec2::default(), |(distance, steps)| {
            let seconds = steps as f32 * STEP_SECONDS as f32;
            let reach = distance * (1.0 - seconds / self.shake_time).max(0.0);
            // Two unrelated rates, so that it wanders rather than swings.
            vec2(reach * libm::cosf(seconds * 83.0), reach * libm::sinf(seconds * 61.0 + 1.0))
        });
        let scale = self.zooming.map_or(self.zoom, |(zoom, _)| zoom).recip();
        let entity_from_view = Transform::new(offset, 0.0, vec2(scale, scale));
        game.set_camera(beatwright_plugin::Camera {
            entity_from_view,
            least_view: self.always_shows,
            background: self.background,
        });
    }
}

fn toward(from: f32, to: f32, share: f32) -> f32 {
    if (to - from).abs() < 1e-4 { to } else { from + (to - from) * share }
}

impl Behavior for Camera {
    fn prepare(&mut self, game: &Context<'_>) {
        if self.always_shows.x <= 0.0 || self.always_shows.y <= 0.0 {
            game.report(Severity::ERROR, "always_shows", "its width and its height are above 0");
        }
        self.publish(game);
    }

    fn step(&mut self, game: &Context<'_>) {
        let share = 1.0 - libm::exp(-STEP_SECONDS / self.lag) as f32;
        if let Some((target, here)) = game.world_position(self.follow).zip(game.world_position(game.entity())) {
            let goal = vec2(target.x + self.follow_offset.x, target.y + self.follow_offset.y);
            let next = vec2(toward(here.x, goal.x, share), toward(here.y, goal.y, share));
            let above =
                game.standing_of(game.parent(game.entity())).map_or(Transform::IDENTITY, |above| above.transform);
            let [from, to] = [here, next].map(|point| glam::Vec2::from(above.inverse().apply(point)));
            self.glide.step(to - from, 0.0, game);
        }
        self.zooming = self.zooming.map(|(zoom, goal)| (toward(zoom, goal.unwrap_or(self.zoom), share), goal));
        self.shake = match game.messages(&self.shake_message, self.from).next() {
            Some(_) => Some((self.shake_distance, 0)),
            None => self.shake.map(|(distance, steps)| (distance, steps + 1)),
        };
        self.shake.take_if(|(_, steps)| *steps as f32 * STEP_SECONDS as f32 >= self.shake_time);
        self.publish(game);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.glide.draw(canvas);
    }

    fn act(&mut self, action: CameraAction, argument: &Value, game: &Context<'_>) {
        let given = argument.to_fraction().ok().map(|number| number.to_f64() as f32);
        match action {
            CameraAction::Shake => self.shake = Some((given.unwrap_or(self.shake_distance), 0)),
            CameraAction::Zoom => {
                let goal = given.map(|zoom| zoom.clamp(*ZOOMS.start(), *ZOOMS.end()));
                self.zooming = Some((self.zooming.map_or(self.zoom, |(zoom, _)| zoom), goal));
            }
        }
        self.publish(game);
    }
}
