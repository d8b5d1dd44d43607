//! Projects, scenes, assets and save data.

mod control;
mod files;

pub use control::{Control, Key, MouseButton, PadButton};
pub use files::{Files, InlineJobs, Jobs};
