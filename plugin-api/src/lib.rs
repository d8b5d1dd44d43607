//! The C ABI that Beatwright plugins speak, and the safe Rust SDK over it.
//!
//! A component is a struct with a derived declaration ([`macro@Component`]) and a [`Behavior`]. [`export_plugin`] turns a
//! list of components into a plugin.
//!
//! This is version 1 of the plugin API. Later releases only add to it, so end struct literals with `..Default::default()`
//! and matches of its enums with `_`. [`abi`] is for hosts and for other languages: its C side is frozen too, and the rest
//! of it is no part of the promise.

/// The manual's example must build.
#[cfg(doctest)]
#[doc = include_str!("../../docs/plugins.md")]
struct Manual;

pub mod abi;
mod cell;
mod color;
mod curve;
mod direction;
mod draw;
pub mod editor;
mod entity;
mod files;
mod frame;
mod geometry;
mod music;
mod names;
pub mod network;
mod schema;
mod sdk;
mod severity;
mod sound;
mod style;
mod timeline;
mod value;
mod view;
mod voice;

pub use abi::{JobInput, KeptRows, PluginBuilder};
pub use beatwright_derive::{Choice, Component};
pub use beatwright_time as time;
pub use cell::{AsCell, Cell};
pub use color::Color;
pub use curve::Curve;
pub use direction::{Direction, HeldDirection};
pub use draw::{DrawExtra, DrawItem, DrawList, Gradient, Shape, TRIM, TextSpan, VIEW_SIZE};
pub use entity::{EntityId, Flag};
pub use files::{Availability, CHART_OF_TUNE, FileStatus, NOTES_OF_TUNE};
pub use frame::{InputEvent, InputKind, Message, SCENE_LOADED, STEPS_PER_SECOND, Standing, Times};
pub use geometry::{Pose, Transform, Vec2, vec2};
pub use music::{Clock, Music, Tempo};
pub use names::{chart_name, same_name, table_name};
pub use schema::*;
pub use sdk::*;
#[doc(hidden)]
pub use serde_json;
pub use severity::Severity;
pub use sound::{ACCENT_CLICK, CLICK, Cue, SoundStatus, Voice};
pub use style::{Explanation, Restyle, Style};
pub use timeline::*;
pub use value::Value;
pub use view::{Anchor, BACKGROUND, Camera, Stretch, view_in};
pub use voice::{LONGEST_UNSTREAMED, STEM_SEPARATOR, Tone, VoiceStart};
