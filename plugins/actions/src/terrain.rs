//! Terrain.

use beatwright_plugin::{Behavior, Canvas, Color, Component, Context, EntityId, Field, Scope, Severity, Vec2, vec2};

use crate::engine::{Bounds, Ground, Slab};

/// A box that actors stand on and run into. If it moves, it carries them.
#[derive(Component)]
pub struct Terrain {
    /// Its width and height. It is scaled with its entity, but not turned.
    #[setting(default = vec2(4.0, 1.0))]
    size: Vec2,
    /// Actors pass through it, except when they come down on its top.
    #[setting]
    one_way: bool,
    /// What it is filled with. A clear colour leaves its look to a Sprite.
    #[setting(default = Color::hex(0x3a_3f_5c))]
    color: Color,
    /// The line along its top.
    #[setting(default = Color::hex(0x9a_a4_e0))]
    edge_color: Color,
    /// Higher is drawn in front.
    #[setting]
    order: i32,

    /// Its Size, for actors to read.
    #[output]
    terrain_box: Vec2,
    /// Its One Way, for actors to read.
    #[output]
    is_one_way: bool,
}

/// How much an entity is stretched along each of its axes.
pub fn scale_of(transform: beatwright_plugin::Transform) -> glam::Vec2 {
    glam::vec2(glam::Vec2::from(transform.x_axis).length(), glam::Vec2::from(transform.y_axis).length())
}

/// The box of a shown entity whose size is one of its outputs.
pub fn box_of(entity: EntityId, output: &str, scope: &Scope<'_>) -> Option<Bounds> {
    let transform = scope.standing_of(entity).filter(|standing| standing.shown)?.transform;
    let size = glam::Vec2::from(Vec2::from_value(&scope.output(entity, output))?) * scale_of(transform);
    (size.min_element() > 0.0).then(|| Bounds::around(transform.origin.into(), size))
}

/// All the scene's terrain, whichever plugin it comes from.
pub fn survey(scope: &Scope<'_>) -> Ground {
    let slab = |entity| {
        let is_one_way = scope.output(entity, "Is One Way") == true.into();
        Some((box_of(entity, "Terrain Box", scope)?, Slab { entity, is_one_way }))
    };
    Ground::of(scope.entities_with(EntityId::NONE, "Terrain Box").into_iter().filter_map(slab).collect())
}

impl Behavior for Terrain {
    fn prepare(&mut self, game: &Context<'_>) {
        (self.terrain_box, self.is_one_way) = (self.size, self.one_way);
        if self.size.x <= 0.0 || self.size.y <= 0.0 {
            game.report(Severity::WARNING, "size", "it stops nobody unless its width and its height are above 0");
        }
        if game.pose(game.entity()).is_some_and(|pose| pose.rotation % 180.0 != 0.0) {
            game.report(Severity::WARNING, "size", "its entity is turned, but actors meet it as an upright box");
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        const EDGE: f32 = 0.07;
        canvas.order = self.order;
        canvas.rectangle(Vec2::default(), self.size, 0.0, self.color);
        canvas.rectangle(vec2(0.0, (self.size.y - EDGE) / 2.0), vec2(self.size.x, EDGE), 0.0, self.edge_color);
        if canvas.times().previewing {
            canvas.rectangle(Vec2::default(), self.size, 0.0, Color::WHITE.faded(0.25)).outline = 0.02;
        }
    }
}
