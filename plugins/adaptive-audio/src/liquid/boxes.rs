//! Liquid Box.

use beatwright_plugin::{Behavior, Canvas, Choice, Color, Component, Context, EntityId, Field, Scope, Vec2, vec2};

use serde::{Deserialize, Serialize};

use super::physics::Slab;

/// What a box does to drops.
#[derive(Choice, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// They flow around it, and splash on it.
    #[default]
    Wall,
    /// It is a wall, and their splashes on it count as hitting the player.
    Player,
    /// They vanish in it.
    Drain,
    /// They pass through it, and their Liquid's Drops In counts them under its entity's name.
    Gauge,
}

/// A wall, a drain or a gauge for every Liquid. It moves, turns and scales with its entity, and is gone while that is
/// hidden.
#[derive(Component)]
pub struct LiquidBox {
    /// What it does to drops.
    #[setting]
    role: Role,
    /// Its width and height.
    #[setting(default = vec2(2.0, 0.4))]
    size: Vec2,
    /// The colour that it is drawn in. A clear one leaves it unseen.
    #[setting(default = Color::hex(0x39405a))]
    color: Color,

    /// Its Role, for a Liquid to read.
    #[output]
    liquid_role: Role,
    /// Its Size, for a Liquid to read.
    #[output]
    liquid_box: Vec2,
}

impl Behavior for LiquidBox {
    fn prepare(&mut self, _: &Context<'_>) {
        (self.liquid_role, self.liquid_box) = (self.role, self.size);
    }

    fn step(&mut self, game: &Context<'_>) {
        self.prepare(game);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if self.role == Role::Wall && self.color.0[3] > 0 {
            let corner = (self.size.x.abs().min(self.size.y.abs()) / 2.0).min(0.08);
            canvas.rectangle(vec2(0.0, 0.0), self.size, corner, self.color);
        } else if canvas.times().previewing {
            canvas.rectangle(vec2(0.0, 0.0), self.size, 0.0, Color::hex(0x7fd4ff).faded(0.35)).outline = 0.03;
        }
    }
}

/// Every box that is shown.
pub fn shown(scope: &Scope<'_>) -> Vec<(EntityId, Role, Slab)> {
    let read = |entity| {
        let standing = scope.standing_of(entity).filter(|standing| standing.shown)?;
        let size = Vec2::from_value(&scope.output(entity, "Liquid Box"))?;
        let role = Role::from_value(&scope.output(entity, "Liquid Role")).unwrap_or_default();
        Some((entity, role, Slab::new(standing.transform, size)))
    };
    scope.entities_with(EntityId::NONE, "Liquid Box").into_iter().filter_map(read).collect()
}
