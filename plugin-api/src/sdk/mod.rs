//! The safe SDK: what a component implements, and what it is handed.

mod canvas;
mod component;
mod context;
mod entities;
mod field;
mod image_effects;
mod job;
mod scope;
#[doc(hidden)]
pub mod state;
mod stored;
mod styles;

pub use canvas::Canvas;
pub use component::{Behavior, Component, NoActions};
pub use context::{Context, Planner, SettingHandle};
pub use field::{ByName, Choice, Field};
pub use image_effects::{ImageEffects, SHADER_EXTENSION};
pub use job::{Job, end_slice};
pub use scope::Scope;
pub use state::SavedState;
pub use stored::StoredSettings;
