//! A liquid of drops that flows, pools and splashes. It tells of them by the outputs that any cluster's source has.

mod boxes;
mod physics;
mod spout;

use beatwright_plugin::{
    Behavior, ByName, Canvas, Choice, Color, Component, Context, PluginBuilder, Transform, Value, Vec2, vec2,
};

use crate::clusters::{is_within_bounds, points_in};
use boxes::Role;
use physics::{MOVES, Nature, STEP_SECONDS, flow};

/// A drop that is this far from its Liquid's entity has left the level.
const FARTHEST: f32 = 500.0;
/// The speed at which a drop is all foam.
const FOAM_SPEED: f32 = 9.0;

const WATER_SOUNDS: [(&str, &str); 4] = [
    ("Sounds/Rushing.sound", include_str!("../../../../projects/adaptive-music/Sounds/Rushing.sound")),
    ("Sounds/Splashing.sound", include_str!("../../../../projects/adaptive-music/Sounds/Splashing.sound")),
    ("Sounds/Wash.tune", include_str!("../../../../projects/adaptive-music/Sounds/Wash.tune")),
    ("Sounds/Drops.tune", include_str!("../../../../projects/adaptive-music/Sounds/Drops.tune")),
];

pub fn add_to(plugin: PluginBuilder) -> PluginBuilder {
    plugin.component::<spout::Spout>().component::<boxes::LiquidBox>().component::<Liquid>().template_with_files(
        "Audio/Create Liquid",
        include_str!("../../templates/liquid.scene"),
        &WATER_SOUNDS,
    )
}

/// What a liquid can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum LiquidAction {
    /// Adds drops. It takes a point of the world, or a list of each drop's point followed by its velocity.
    Pour,
    /// Takes every drop away.
    Empty,
}

/// Drops that Spouts pour, and that flow around Liquid Boxes. A Cluster Sound and a Collision Sound make them heard.
#[derive(Component)]
#[component(actions = LiquidAction)]
pub struct Liquid {
    /// What it is. A Cluster Sound or a Collision Sound of the same Kind hears it.
    #[setting(default = "Water")]
    kind: String,
    /// How far apart its drops lie at rest.
    #[setting(default = 0.16, min = 0.02, max = 10)]
    drop_size: f32,
    /// 0 runs like water, and 1 like honey.
    #[setting(default = 0.1, min = 0, max = 1)]
    thickness: f32,
    /// What pulls at it.
    #[setting(default = vec2(0.0, -12.0), unit = "units/s²")]
    gravity: Vec2,
    /// With more than this, the oldest drops go.
    #[setting(default = 1000, min = 1, max = 10_000)]
    most_drops: u32,

    /// Its colour at rest.
    #[setting(default = Color::hex(0x2f9bf0), group = "Look")]
    color: Color,
    /// Its colour at speed.
    #[setting(default = Color::hex(0xd8f3ff))]
    foam_color: Color,

    /// How many drops there are.
    #[output]
    drops: u32,
    /// How many are in each Gauge, by its entity's name.
    #[output]
    drops_in: ByName<u32>,
    /// Its Kind, for a Cluster Sound to find it by.
    #[output]
    cluster_kind: String,
    /// Where its drops are, the oldest first.
    #[output]
    points: Vec<Vec2>,
    /// Their velocities.
    #[output]
    velocities: Vec<Vec2>,
    /// Where drops have splashed on walls in this step.
    #[output]
    collisions: Vec<Vec2>,
    /// Where they have splashed on the player.
    #[output]
    player_collisions: Vec<Vec2>,
}

impl Liquid {
    fn keep(&mut self, mut stays: impl FnMut(usize, Vec2) -> bool) {
        let drops = self.points.iter().zip(&self.velocities).enumerate();
        let kept = drops.filter(|(index, (point, _))| stays(*index, **point));
        (self.points, self.velocities) = kept.map(|(_, (point, velocity))| (*point, *velocity)).unzip();
        self.drops = self.points.len() as u32;
    }

    fn keep_newest(&mut self) {
        let surplus = self.points.len().saturating_sub(self.most_drops as usize);
        self.keep(|index, _| index >= surplus);
    }
}

impl Behavior for Liquid {
    fn prepare(&mut self, _: &Context<'_>) {
        self.cluster_kind.clone_from(&self.kind);
    }

    fn step(&mut self, game: &Context<'_>) {
        let boxes = boxes::shown(game);
        let those = |wanted: &'static [Role]| boxes.iter().filter(move |(_, role, _)| wanted.contains(role));
        let (roles, walls): (Vec<_>, Vec<_>) =
            those(&[Role::Wall, Role::Player]).map(|&(_, role, slab)| (role, slab)).unzip();
        let nature = Nature { drop_size: self.drop_size, gravity: self.gravity.into(), thickness: self.thickness };
        (self.collisions, self.player_collisions) = Default::default();
        for _ in 0..MOVES {
            flow(&mut self.points, &mut self.velocities, &nature, &walls, |place, wall| match roles[wall] {
                Role::Player => self.player_collisions.push(place),
                _ => self.collisions.push(place),
            });
        }

        let (home, drains) = (game.standing().transform.origin, Vec::from_iter(those(&[Role::Drain])));
        let is_near = |point: Vec2| (point.x - home.x).abs() < FARTHEST && (point.y - home.y).abs() < FARTHEST;
        self.keep(|_, point| is_near(point) && drains.iter().all(|(.., drain)| !drain.contains(point)));
        self.drops_in.0.clear();
        for (entity, _, gauge) in those(&[Role::Gauge]) {
            let inside = self.points.iter().filter(|point| gauge.contains(**point)).count() as u32;
            *self.drops_in.0.entry(game.name_of(*entity)).or_default() += inside;
        }
    }

    fn act(&mut self, action: LiquidAction, argument: &Value, _: &Context<'_>) {
        let LiquidAction::Pour = action else { return self.keep(|_, _| false) };
        let given = Vec::from_iter(points_in(argument));
        for drop in given.chunks(2).filter(|drop| drop.iter().copied().all(is_within_bounds)) {
            self.points.push(drop[0]);
            self.velocities.push(drop.get(1).copied().unwrap_or_default());
        }
        self.keep_newest();
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let (view_from_world, view) = (canvas.world_from_view().inverse(), canvas.view_size());
        let is_seen = |point: Vec2| {
            let Vec2 { x, y } = view_from_world.apply(point);
            x.abs() < view.x / 2.0 + 1.0 && y.abs() < view.y / 2.0 + 1.0
        };
        for (&point, &velocity) in self.points.iter().zip(&self.velocities).filter(|(point, _)| is_seen(**point)) {
            let (way, speed) = glam::Vec2::from(velocity).normalize_and_length();
            let color = self.color.mixed(self.foam_color, (speed / FOAM_SPEED).powi(2) + speed / FOAM_SPEED / 3.0);
            // Wide enough at rest to close up with its neighbours, and drawn out into a streak at speed.
            let across = self.drop_size * (1.8 - 1.0 * (speed / FOAM_SPEED).min(1.0));
            let item = canvas.circle(point, across, color);
            item.size.x += speed * STEP_SECONDS * 2.0;
            item.transform = Transform { x_axis: way.into(), y_axis: way.perp().into(), origin: point };
            (item.softness, item.in_world) = (self.drop_size * 0.25, true);
        }
    }
}
