//! What a player does on any system, a browser included. It has no window, device or disk of its own.

mod assets;
pub mod input;
mod play;
pub mod report;
pub mod shaders;

pub use assets::asset;
pub use play::{Console, Play};
