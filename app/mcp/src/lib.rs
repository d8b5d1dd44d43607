//! The MCP server: an agent's way to everything that a user can do in the editor.
//!
//! [`serve`] speaks the protocol, and passes each call on to the editor that has the project open or, while there is none,
//! to a session of its own. Either is a [`Host`], and the same tools run on both.

mod alone;
mod arguments;
mod bounds;
mod desk;
mod forms;
mod freshness;
mod invoking;
mod link;
mod message;
mod names;
mod output;
mod place;
mod protocol;
mod relay;
mod system;
mod tools;
mod turn;

pub use link::Door;
pub use protocol::serve;
pub use turn::{Host, Window};
