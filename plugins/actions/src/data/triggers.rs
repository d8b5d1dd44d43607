//! What begins an action, and what leaves it.

use beatwright_plugin::Choice;

use super::form::{datum, record};
use super::{Conditions, Frames, Hint, Name, Names, Span};

/// The longest that a press can wait to be used, in frames.
pub const LONGEST_BUFFER: i32 = 60;

/// What sets a trigger off.
#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub enum Cause {
    /// Any frame in which its conditions hold.
    #[default]
    Always,
    /// The duration is over.
    End,
    /// One of the action's hitboxes has hit.
    Hit,
    /// The actor has been hit.
    Hurt,
    /// Its Health has run out.
    Death,
    /// An input action is pressed.
    Press,
    /// An input action is pressed on the beat.
    BeatPress,
    /// An input action is let go.
    Release,
    /// It has come down on terrain.
    Land,
    /// It has left the ground.
    LeaveGround,
    /// It has run into a wall.
    Wall,
    /// It has hit its head.
    Ceiling,
    /// A message has arrived.
    Message,
    /// The actor's Tactic is choosing what to do about a foe.
    Choice,
}

datum!(Cause => Choice);

impl Cause {
    pub fn is_input(self) -> bool {
        matches!(self, Self::Press | Self::BeatPress | Self::Release)
    }
}

record! {
    /// A cause, with all that must be true for it to count.
    Trigger {
        /// What sets it off.
        on: Cause,
        /// The input action.
        #[hint(Hint::naming(Names::Input))]
        #[only(|trigger| trigger.on.is_input())]
        input: Name,
        /// How long that waits if it comes too soon.
        #[hint(Hint::within(0.0, LONGEST_BUFFER as f32, 1.0).usually(0.0, 30.0).unit("frames"))]
        #[only(|trigger| trigger.on.is_input())]
        buffer: i32 = 8,
        /// How far from the beat the press may be, either way.
        #[hint(Hint::within(0.0, 1000.0, 1.0).usually(10.0, 200.0).unit("ms"))]
        #[only(|trigger| trigger.on == Cause::BeatPress)]
        window: f32 = 90.0,
        /// Which beats count: 1 is each, 2 every other, and 0.5 the halves too.
        #[hint(Hint::within(0.0625, 64.0, 0.25).usually(0.25, 4.0).unit("beats"))]
        #[only(|trigger| trigger.on == Cause::BeatPress)]
        every: f32 = 1.0,
        /// The message's name.
        #[hint(Hint::naming(Names::HeardMessage))]
        #[only(|trigger| trigger.on == Cause::Message)]
        message: Name,
        /// How far off the foe may be, sideways.
        #[hint(Hint::within(0.0, 1000.0, 0.25).usually(0.0, 16.0))]
        #[only(|trigger| trigger.on == Cause::Choice)]
        range: Span = Span(0.0, 16.0),
        /// How likely it is to be chosen.
        #[hint(Hint::SHARE)]
        #[only(|trigger| trigger.on == Cause::Choice)]
        chance: f32 = 1.0,
        /// An input action that must be held down.
        #[hint(Hint::naming(Names::Input))]
        holding: Name,
        /// It counts only while all of these hold.
        when: Conditions,
    }
}

record! {
    /// A way out of an action.
    Transition {
        trigger: Trigger,
        /// The action that follows. With none, this one only ends.
        #[hint(Hint::naming(Names::Action).or_else("(just ends)"))]
        to: Name,
        /// It counts only in these frames.
        frames: Frames,
        /// The next action goes on from where this one's animation has got to, and does not hit the same targets again.
        #[only(|transition| !transition.to.is_empty())]
        keep: bool,
    }
}
