//! The C ABI. Its comments are the specification; plugins written in Rust use the SDK and never see it.
//!
//! - A library exports one function (see [`ENTRY_PREFIX`]), which returns its [`PluginTable`].
//! - Each table starts with its size, and only ever grows at the end. What an older plugin's lacks counts as null.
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
pub mod editor;
mod export;
mod guard;
mod host_table;
mod jobs;
mod loaded;
mod migration;
mod outputs;
mod plugin_table;
mod raw;
mod wire;

pub use batch::Batch;
pub use beats::{BEATS_EXTENSION, BEATS_REVISION, BeatsTable};
pub(crate) use bridge::Remote;
pub use builder::{Exported, PluginBuilder};
pub(crate) use guard::guarded;
pub use host_table::HostTable;
pub use jobs::{HostedOutput, JobCode, JobHost, JobInput, JobOutput, JobSource, JobTable, KeptRows, RunningJob};
pub(crate) use jobs::{job_code, output_of};
pub use loaded::{ComponentType, Extensions, Instance, LoadedPlugin};
pub use migration::{StoredLines, StoredTable};
pub use plugin_table::{ABI_VERSION, ComponentTable, ENTRY_PREFIX, Entry, Extension, Phase, PluginTable, TextSink};
pub use raw::{RawFrame, RawInput, RawInstance, RawMessage, RawValue, Slice, Str, ValueKind};
