//! The C ABI that Beatwright plugins speak, and the safe Rust SDK over it.
//!
//! A component is a struct with a derived declaration ([`macro@Component`]) and a [`Behavior`]. [`export_plugin`] turns a
//! list of components into a plugin.

/// The manual's example must build.
#[cfg(doctest)]
#[doc = include_str!("../../docs/plugins.md")]
struct Manual;

pub mod abi;
mod cell;
mod color;
mod direction;
mod draw;
pub mod editor;
mod entity;
mod frame;
mod geometry;
mod host;
mod music;
pub mod network;
mod schema;
mod sdk;
mod style;
mod timeline;
mod value;
mod view;
mod voice;

pub use abi::{JobInput, KeptRows, PluginBuilder};
pub use beatwright_derive::{Choice, Component};
pub use beatwright_time as time;
pub use cell::{AsCell, Cell, HostedColumn, HostedTable};
pub use color::Color;
pub use direction::{Direction, HeldDirection};
pub use draw::{DrawItem, DrawList, Gradient, Shape, TRIM, VIEW_SIZE};
pub use entity::EntityId;
pub use frame::{Frame, InputEvent, InputKind, Message, SCENE_LOADED, STEPS_PER_SECOND, Standing, Times};
pub use geometry::{Pose, Transform, Vec2, vec2};
pub use host::*;
pub use music::{Clock, Music, Tempo};
pub use schema::*;
pub use sdk::*;
#[doc(hidden)]
pub use serde_json;
pub use style::{Explanation, Restyle, Style};
pub use timeline::*;
pub use value::Value;
pub use view::{Anchor, BACKGROUND, Camera, Stretch, view_in};
pub use voice::{LONGEST_UNSTREAMED, STEM_SEPARATOR, Tone, VoiceStart};
