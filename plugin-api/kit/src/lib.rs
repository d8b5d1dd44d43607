//! Tests a component with timed presses and no window.
//!
//! A [`Rig`] holds one component in a small stand-in for the game, and calls it through the same C tables as the editor
//! does. For whole scenes, use `beatwright play --headless` and `beatwright plugin check`.

mod host;
mod rig;
mod run;
mod table;
mod world;

pub use rig::Rig;
pub use world::{Called, Report, SteeredVoice};
