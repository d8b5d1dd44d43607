//! The editor without its window.
//!
//! Everything that a user can do is a [`Command`] in one registry, run by a [`Call`]. Each panel is a model here, with
//! properties to read and commands as its actions, so a window only draws a [`Session`] and sends it calls.

mod call;
mod command;
mod extensions;
mod general;
mod history;
mod memento;
mod outside_files;
mod palette;
pub mod panels;
mod poses;
mod scene_settings;
mod session;
mod upgrading;
mod workspace;

pub use call::Call;
pub use command::{Command, Commands};
pub use extensions::{PanelName, PanelView, PluginPanel};
pub use general::Group;
pub use memento::Memento;
pub use outside_files::{FileOffered, FileWanted};
pub use palette::{Suggestion, fit};
pub use session::{Question, Refusal, Request, Session};
pub use workspace::Workspace;
