//! How much a report matters.

use serde::{Deserialize, Serialize};

/// How much a report matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Severity(pub u32);

impl Severity {
    /// Worth knowing. The Inspector shows it beside its setting, and `check` leaves it out.
    pub const NOTE: Self = Self(0);
    /// Probably a mistake.
    pub const WARNING: Self = Self(1);
    /// Something does not work.
    pub const ERROR: Self = Self(2);
}
