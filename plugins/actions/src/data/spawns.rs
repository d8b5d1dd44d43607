//! What appears with an animation's frames. None of it can be given a time, so none appears on a picture that stays.

use beatwright_plugin::Color;
use glam::{Vec2, vec2};

use super::form::record;
use super::{Conditions, Frames, Hint, Name, Names};

const SPEED: Hint = Hint::within(-200.0, 200.0, 0.1).unit("units/s");

record! {
    /// When and where something appears.
    Spawn {
        /// The frames of the animation that it belongs to.
        frames: Frames,
        /// Where its middle is: forwards and upwards from the actor's feet.
        offset: Vec2 = vec2(0.6, 0.8),
        /// How likely it is to appear.
        #[hint(Hint::SHARE)]
        chance: f32 = 1.0,
        /// It appears only while all of these hold.
        when: Conditions,
    }
}

record! {
    /// What a hit does.
    Blow {
        /// What it takes from the target's Health.
        #[hint(Hint::within(0.0, 1e6, 0.5).usually(0.0, 10.0))]
        damage: f32 = 1.0,
        /// The speed that the target is sent off with: onwards and upwards.
        #[hint(SPEED)]
        knockback: Vec2,
        /// For how long the target stands still first, and with a hitbox the attacker too.
        #[hint(Hint::within(0.0, 120.0, 1.0).usually(0.0, 15.0).unit("frames"))]
        freeze: i32,
    }
}

record! {
    /// How something that is thrown looks and flies.
    Flight {
        /// The sprite that it shows. Without one it is a dot.
        #[hint(Hint::naming(Names::Sprite).or_else("(a dot)"))]
        sprite: Name,
        /// The sprite's tint, or the dot's colour.
        color: Option<Color>,
        /// Its width and height.
        #[hint(Hint::SIZE)]
        size: Vec2 = vec2(0.4, 0.4),
        /// Its speed at first: forwards and upwards.
        #[hint(SPEED)]
        velocity: Vec2,
        /// How far that speed may differ by chance, either way.
        #[hint(SPEED)]
        scatter: Vec2,
        /// How hard it is pulled down.
        #[hint(Hint::within(-500.0, 500.0, 0.5).usually(-10.0, 40.0).unit("units/s²"))]
        gravity: f32,
        /// How long it lasts.
        #[hint(Hint::within(1.0, 3600.0, 1.0).usually(1.0, 180.0).unit("frames"))]
        life: i32 = 24,
        /// How many are thrown on each of its frames, each by its own chance.
        #[hint(Hint::within(1.0, 100.0, 1.0).usually(1.0, 20.0))]
        count: i32 = 1,
    }
}

record! {
    /// A box that exists while its frames show.
    Hitbox {
        spawn: Spawn,
        /// Its width and height.
        #[hint(Hint::SIZE)]
        size: Vec2 = vec2(1.0, 0.6),
        blow: Blow,
    }
}

record! {
    /// A box in which an actor can be hit.
    Hurtbox {
        /// The frames of the animation that it belongs to.
        frames: Frames,
        /// Where its middle is: forwards and upwards from the actor's feet.
        offset: Vec2 = vec2(0.0, 0.5),
        /// Its width and height.
        #[hint(Hint::SIZE)]
        size: Vec2 = vec2(1.0, 1.0),
    }
}

record! {
    /// Something that flies until it hits a target or solid terrain.
    Projectile {
        spawn: Spawn = Spawn { frames: Frames::FIRST, ..Spawn::default() },
        flight: Flight = Flight { velocity: vec2(8.0, 0.0), life: 120, ..Flight::default() },
        blow: Blow,
    }
}

record! {
    /// Dust, sparks and the like.
    Particles {
        spawn: Spawn = Spawn { offset: Vec2::ZERO, ..Spawn::default() },
        flight: Flight = Flight { scatter: Vec2::ONE, ..Flight::default() },
    }
}
