//! An action, and how it animates, moves and looks.

use beatwright_plugin::{Choice, Color, Curve};

use super::form::{datum, record};
use super::{
    Conditions, Frames, Hint, Hitbox, Hurtbox, Length, Message, Name, Named, Names, Particles, Projectile, Sound, Span,
    Transition, Trigger, curve,
};

const PRIORITY: Hint = Hint::within(-1000.0, 1000.0, 1.0).usually(0.0, 10.0);

/// Which way an actor looks during an action.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Facing {
    /// The way that it is steered.
    #[default]
    Free,
    /// As it did at the start.
    Locked,
    /// It turns around at the start, and stays so.
    Reversed,
}

/// What an animation does once it has been through its frames.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Mode {
    /// It stays on the last.
    #[default]
    Hold,
    /// It starts again.
    Loop,
    /// It goes back and forth.
    Oscillate,
}

/// A direction of movement.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Axis {
    /// Forwards.
    #[default]
    X,
    /// Upwards.
    Y,
}

/// What an impulse does with its value.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Push {
    /// The speed is raised to it.
    #[default]
    Drive,
    /// It is added to the speed in each frame.
    Add,
    /// The speed becomes it.
    Set,
}

datum!(Facing => Choice, Mode => Choice, Axis => Choice, Push => Choice);

record! {
    /// One move.
    Action {
        /// It can start during any action of a lower priority.
        #[hint(PRIORITY)]
        priority: i32,
        /// How long it lasts. With 0 it goes on until something ends it.
        duration: Length,
        /// How long after it has begun it cannot start again.
        cooldown: Length,
        /// Which way the actor looks meanwhile.
        facing: Facing,
        /// The speed at which the actor can be steered left and right. With 0 it cannot be.
        #[hint(Hint::within(0.0, 200.0, 0.1).usually(0.0, 15.0).unit("units/s"))]
        steer: f32,
        /// How much of that speed it gains or loses in a frame.
        #[hint(Hint::within(0.0, 200.0, 0.05).usually(0.0, 3.0).unit("units/s"))]
        #[only(|action| action.steer > 0.0)]
        grip: f32 = 1.0,
        /// How many times the actor's gravity pulls on it.
        #[hint(Hint::within(-10.0, 10.0, 0.05).usually(0.0, 3.0))]
        gravity: f32 = 1.0,
        /// The share of its speed with which the actor comes back from terrain that it meets.
        #[hint(Hint::SHARE)]
        bounce: f32,
        /// No hitbox, projectile, shot or hazard hits the actor.
        invulnerable: bool,
        /// The actor falls through one-way terrain.
        drops: bool,
        /// The actor is taken out of the game as the duration ends.
        removes: bool,
        animation: Named<Animation>,
        /// Begins this action during any other of a lower priority.
        start: Vec<Named<Trigger>>,
        /// Gives the actor speed.
        impulse: Vec<Named<Impulse>>,
        /// Takes speed away.
        friction: Vec<Named<Friction>>,
        /// Hits others, once each.
        hitbox: Vec<Named<Hitbox>>,
        /// Where the actor can be hit, in place of its body.
        hurtbox: Vec<Named<Hurtbox>>,
        /// Throws something that hits.
        projectile: Vec<Named<Projectile>>,
        /// Throws something that is only seen.
        particles: Vec<Named<Particles>>,
        /// Plays a sound.
        sound: Vec<Named<Sound>>,
        /// Tells the rest of the game.
        message: Vec<Named<Message>>,
        /// Tints, flashes, outlines or shades the picture.
        effect: Vec<Named<Effect>>,
        /// Gives this action another priority for some frames, or against one other action.
        priority_override: Vec<Named<Override>>,
        /// Leaves this action for another, whatever their priorities.
        transition: Vec<Named<Transition>>,
    }
}

record! {
    /// How an action goes through its sprite's frames.
    Animation {
        /// The sprite that it shows. Empty is the one that has the action's name.
        #[hint(Hint::naming(Names::Sprite).or_else("(same name)"))]
        sprite: Name,
        /// How long one round takes. With 0 it is the action's duration or, without one, 6 frames a picture.
        over: Length,
        /// What it does after the last frame.
        mode: Mode,
        /// Its rounds keep time with the music's count, whenever the action began.
        #[only(|animation| animation.mode != Mode::Hold && animation.over.unit == super::Unit::Beats)]
        in_time: bool,
        /// How far through its frames it is, over a round.
        curve: Curve = curve::rising(),
    }
}

record! {
    /// When, and how strongly, something works on an actor's speed.
    Force {
        /// Its strength over its span.
        curve: Curve = curve::flat(),
        /// The part of the action in which it works, from 0 to 1. It works for one frame at least.
        #[hint(Hint::SHARE)]
        span: Span = Span::WHOLE,
        /// It works only while all of these hold.
        when: Conditions,
    }
}

record! {
    /// Speed that an action gives.
    Impulse {
        /// X is forwards, and Y upwards.
        axis: Axis,
        /// The speed.
        #[hint(Hint::within(-200.0, 200.0, 0.1).usually(-20.0, 20.0).unit("units/s"))]
        value: f32 = 5.0,
        /// Drive raises the speed to the value, Add adds the value in each frame, and Set replaces the speed.
        mode: Push,
        force: Force,
    }
}

record! {
    /// Speed that an action takes away.
    Friction {
        /// X is sideways, and Y up and down.
        axis: Axis,
        /// The speed that is lost in each frame.
        #[hint(Hint::within(0.0, 200.0, 0.05).usually(0.0, 3.0).unit("units/s"))]
        value: f32 = 0.5,
        force: Force,
    }
}

record! {
    /// Another priority, which makes a window for cancelling or a spell of armour.
    Override {
        /// The priority that this action has instead.
        #[hint(PRIORITY)]
        priority: i32,
        /// It has it only against this action. Empty is any.
        #[hint(Hint::naming(Names::Action).or_else("(any)"))]
        against: Name,
        /// It has it only in these frames.
        frames: Frames,
    }
}

record! {
    /// A change to how the actor's picture looks.
    Effect {
        /// The picture is multiplied by this.
        tint: Option<Color>,
        /// The picture is mixed towards this, as far as it is opaque.
        flash: Option<Color>,
        /// A line of this colour runs around the picture.
        outline: Option<Color>,
        /// How wide that line is.
        #[hint(Hint::within(0.0, 1.0, 0.01).usually(0.0, 0.2))]
        #[only(|effect| effect.outline.is_some())]
        width: f32 = 0.05,
        /// One of the project's fragment shaders, which the picture is drawn with.
        #[hint(Hint::naming(Names::Shader))]
        shader: Name,
        /// Four numbers for that shader, which the curve multiplies.
        #[only(|effect| !effect.shader.is_empty())]
        values: [f32; 4] = [1.0, 0.0, 0.0, 0.0],
        /// It shows only in these frames.
        frames: Frames,
        /// Its strength over the action.
        curve: Curve = curve::flat(),
    }
}
