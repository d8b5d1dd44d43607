//! What a component is told in each call: the time, the input, the messages and its own standing.

use beatwright_time::{GameTime, Micros};
use serde::{Deserialize, Serialize};

use crate::{EntityId, Transform, Value, Vec2};

/// How many steps the game takes a second.
pub const STEPS_PER_SECOND: u32 = 60;

/// The message that the game sends to a scene that it has changed to or restarted, with the scene's name.
pub const SCENE_LOADED: &str = "Scene Loaded";

/// The times of one step or one drawn frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Times {
    /// The step's own moment, or the moment being drawn.
    pub now: GameTime,
    /// All input up to here has been delivered, so only this far can anything be called missed. It may lie a little
    /// either side of `now`.
    pub input_until: GameTime,
    /// The earliest moment at which a sound can still start on time.
    pub schedulable: GameTime,
    /// The moment of this scene's first step. The game's time runs on from scene to scene.
    pub scene_start: GameTime,
    /// How late this player hears the sound.
    pub audio_offset: Micros,
    /// How late this player sees the screen.
    pub visual_offset: Micros,
    /// Whether this is the first step after the whole game stood still, as when the editor had paused it. It is not set
    /// for single steps.
    pub resumed: bool,
    /// Whether the scene is only being previewed or checked, and will not step.
    pub previewing: bool,
}

/// What an input event says. It is an open set: skip the kinds that you do not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(transparent)]
pub struct InputKind(pub u32);

impl InputKind {
    /// An action was pressed.
    pub const DOWN: Self = Self(0);
    /// An action was let go.
    pub const UP: Self = Self(1);
    /// The mouse's button or a finger went down.
    pub const POINTER_DOWN: Self = Self(2);
    /// The mouse's button or a finger came up.
    pub const POINTER_UP: Self = Self(3);
    /// The mouse or a finger moved.
    pub const POINTER_MOVE: Self = Self(4);
    /// An action is down, and you may have missed its press: it came in another scene, behind a menu, or while the game
    /// stood still. It is no press, and may repeat what you know.
    pub const HELD: Self = Self(5);
}

/// Something that the player did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputEvent {
    /// When it happened, however late it arrived.
    pub time: GameTime,
    /// What happened.
    pub kind: InputKind,
    /// Tells apart the keys, buttons and fingers that are down at once. An up has the source of its down.
    pub source: u64,
    /// The input action. Empty for a pointer.
    pub action: String,
    /// Where a pointer is, in the world.
    pub position: Vec2,
}

impl InputEvent {
    /// Whether it is a press of `action`.
    pub fn presses(&self, action: &str) -> bool {
        self.kind == InputKind::DOWN && self.action == action
    }

    /// Whether it ends a press, of an action or of a pointer.
    pub fn is_release(&self) -> bool {
        self.kind == InputKind::UP || self.kind == InputKind::POINTER_UP
    }
}

/// What one component tells any other that listens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    /// When its cause happened.
    pub time: GameTime,
    /// Such as `Hit`.
    pub name: String,
    /// Who sent it. [`EntityId::NONE`] is the game itself.
    pub from: EntityId,
    /// Such as the points scored.
    pub data: Value,
}

/// Where an entity stands, at the time of a call.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Standing {
    /// The entity that the component is on.
    pub entity: EntityId,
    /// Places it in the world.
    pub transform: Transform,
    /// Whether neither it nor an entity above it is hidden.
    pub shown: bool,
    /// Whether a pause menu or a pause group holds it still.
    pub paused: bool,
    /// Whether, as this step began, it was shown, not paused, and on the top panel if any was open.
    pub listening: bool,
    /// Whether it was the last to take the focus.
    pub focused: bool,
    /// Whether another entity was.
    pub focus_elsewhere: bool,
}

impl Standing {
    /// That of an entity that is not there.
    pub const NOWHERE: Self = Self {
        entity: EntityId::NONE,
        transform: Transform::IDENTITY,
        shown: false,
        paused: false,
        listening: false,
        focused: false,
        focus_elsewhere: false,
    };
}
