//! What a plugin can add to the editor: [`Command`]s, [`Check`]s, [`Panel`]s, Scene view [`Tool`]s, [`AssetKind`]s,
//! [`Importer`]s and [`ProjectTemplate`]s. [`crate::PluginBuilder`] takes each.
//!
//! Each is a function that the host calls. It reads through [`Project`] or [`Editor`], and its edits are made once it has
//! returned, as one undo step. It keeps nothing between calls but a panel's own fields, which the host stores, so new
//! code can take over at any moment.

/// The manual's examples must build.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/editor-plugins.md")]
struct Manual;

mod additions;
mod audition;
mod checks;
mod command;
mod control;
mod edits;
mod files;
mod import;
mod look;
mod plot;
mod reading;
mod rehearsal;
mod sketch;
mod ui;
pub mod wire;

pub(crate) use additions::Additions;
pub use checks::{Check, Checked};
pub use command::{Arguments, Command};
pub use control::Control;
pub use edits::Editor;
pub use files::{AssetKind, ProjectTemplate};
pub use import::{ImportError, ImportedChart, ImportedNote, ImportedSong, Importer};
pub use look::{Icon, ink};
pub use plot::{Axis, Plot};
pub use reading::Project;
pub use rehearsal::Rehearsal;
pub use sketch::{Grip, Sketch};
pub use ui::{Panel, Tool, Ui};
pub use wire::{
    Area, ColumnData, ComponentData, EntityData, Mark, Place, Playhead, Pointer, PointerPhase, RowData, SceneData,
    Selection, SoundFacts, TableData,
};

/// What a command, a panel or a check returns. The user is shown the error, and none of the call's edits is made.
pub type Outcome = Result<(), Box<dyn std::error::Error>>;
