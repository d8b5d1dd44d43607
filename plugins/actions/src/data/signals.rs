//! The sounds and messages that an action sets off.

use beatwright_plugin::Choice;

use super::form::{datum, record};
use super::{Conditions, Frames, Hint, Name, Names};

/// A moment in an action.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Moment {
    /// As it begins.
    #[default]
    Start,
    /// As it is left, for any reason.
    End,
    /// As one of its hitboxes or projectiles hits.
    Hit,
    /// On each beat of the music while it lasts.
    Beat,
    /// As each of some frames comes to show.
    Frame,
}

datum!(Moment => Choice);

record! {
    /// When a sound or a message is set off.
    Occasion {
        /// The moment in the action.
        on: Moment,
        /// The frames of the animation.
        #[only(|occasion| occasion.on == Moment::Frame)]
        frames: Frames = Frames::FIRST,
        /// It is set off only while all of these hold.
        when: Conditions,
    }
}

record! {
    /// A sound.
    Sound {
        /// A recording or a tune.
        #[hint(Hint::naming(Names::Sound))]
        file: Name,
        /// 1 leaves it as it is.
        #[hint(Hint::within(0.0, 4.0, 0.05).usually(0.0, 2.0))]
        volume: f32 = 1.0,
        occasion: Occasion,
    }
}

record! {
    /// A message from the actor.
    Message {
        /// Its name.
        #[hint(Hint::naming(Names::SentMessage))]
        send: Name,
        /// The number that it carries. With 0 it has none.
        #[hint(Hint::within(-1e6, 1e6, 1.0).usually(0.0, 500.0))]
        value: f32,
        occasion: Occasion,
    }
}
