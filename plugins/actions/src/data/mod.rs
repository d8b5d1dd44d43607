//! What an `.actions` file holds. Each record is declared once, and the reader and the panel both go by that.

mod action;
pub mod curve;
mod file;
mod form;
mod reading;
mod signals;
mod spawns;
mod triggers;
mod words;
mod writing;

pub use action::*;
pub use file::*;
pub use form::*;
pub use reading::{Fault, Reading, listed, read};
pub use signals::*;
pub use spawns::*;
pub use triggers::*;
pub use words::*;
pub use writing::changes;
