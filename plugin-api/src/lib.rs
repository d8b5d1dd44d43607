//! The C ABI that Beatwright plugins speak, and the safe Rust SDK over it.

mod color;
mod draw;
mod entity;
mod geometry;
mod value;

pub use beatwright_time as time;
pub use color::Color;
pub use draw::{DrawItem, DrawList, Shape, VIEW_SIZE};
pub use entity::EntityId;
pub use geometry::{Transform, Vec2, vec2};
pub use value::Value;
