//! Handles to entities, and what can be switched on for one.

use serde::{Deserialize, Serialize};

/// An entity of the running game. As a setting, it refers to another entity of the scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct EntityId(pub u64);

impl EntityId {
    /// No entity.
    pub const NONE: Self = Self(0);

    /// This entity, or `other` if it is none.
    pub fn or(self, other: Self) -> Self {
        if self == Self::NONE { other } else { self }
    }
}

/// Something that can be switched on for an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Flag(pub u32);

impl Flag {
    /// It and everything under it neither steps nor draws, and its music waits.
    pub const HIDDEN: Self = Self(0);
    /// It and everything under it is drawn but does not step, and its music waits.
    pub const PAUSED: Self = Self(1);
    /// It is an open panel. Only the one opened last, and what is under it, listens to the player.
    pub const PANEL: Self = Self(2);
    /// Everything that is on no open panel is paused.
    pub const PAUSES_GAME: Self = Self(3);
    /// The music waits, whoever started it.
    pub const HOLDS_MUSIC: Self = Self(4);
    /// It takes the keys that genres share, away from whichever entity had them.
    pub const FOCUS: Self = Self(5);
    /// It takes the keyboard for text. Meanwhile keys press no input actions: see [`crate::Context::typed`].
    pub const TYPING: Self = Self(6);
}
