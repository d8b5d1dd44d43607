//! Handles to entities.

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
