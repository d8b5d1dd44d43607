//! The C ABI. Its comments are the specification; plugins written in Rust use the SDK and never see it.
//!
//! - A library exports one function (see [`ENTRY_PREFIX`]), which returns its [`PluginTable`].
//! - A struct that starts with its size only ever grows at the end. What an older one lacks counts as null, so read nothing
//!   past the size of one that you are given. No other struct ever changes: more about it comes through a new function,
//!   or through a new array at the end of the frame or of the draw list.
//! - Numbered kinds are open sets. Pass over one that you do not know, unless its comment says otherwise.
//! - Every call is made on the thread that runs the game, and the host never calls into a plugin from within a call that
//!   the plugin made. Jobs are the exception to both. Nothing may unwind across the boundary.
//! - Each side frees only its own memory. What an argument points to is lent for the call. What a host function's result
//!   points to is lent until the next host function is called. Copy whatever you keep.
//! - Text is UTF-8 with a length, and has no terminator.
#![allow(unsafe_code, reason = "this is the ABI's edge")]

mod batch;
mod beats;
mod bridge;
mod builder;
mod drawn;
pub mod editor;
mod export;
mod guard;
mod host;
mod host_table;
mod jobs;
mod loaded;
mod migration;
mod outputs;
mod plugin_table;
mod raw;
mod tables;
mod wire;

pub use batch::{Batch, Frame};
pub use beats::{BEATS_EXTENSION, BEATS_REVISION, BeatsTable};
pub(crate) use bridge::Remote;
pub use builder::{Exported, PluginBuilder};
pub use drawn::Drawn;
pub(crate) use guard::guarded;
pub use host::*;
pub use host_table::HostTable;
pub use jobs::{HostedOutput, JobCode, JobHost, JobInput, JobOutput, JobSource, JobTable, KeptRows, RunningJob};
pub(crate) use jobs::{job_code, output_of};
pub use loaded::{ComponentType, Extensions, Instance, LoadedPlugin};
pub use migration::{StoredLines, StoredTable};
pub use outputs::Published;
pub(crate) use outputs::RawOutputs;
pub use plugin_table::{ABI_VERSION, ComponentTable, ENTRY_PREFIX, Entry, Extension, Phase, PluginTable, TextSink};
pub use raw::{
    Content, Ratio, RawDrawList, RawFrame, RawInput, RawInstance, RawMessage, RawValue, Slice, Str, ValueKind,
};
pub use tables::{HostedColumn, HostedTable};
