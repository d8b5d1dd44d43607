//! osu!mania: `.osu` and `.osz`.

mod archive;
mod read;
mod write;

pub use archive::Archive;
pub(crate) use read::{OTHER_MODE, read};
pub(crate) use write::write;

/// The width of the playfield, across which a note's x gives its lane.
const FIELD_WIDTH: f64 = 512.0;
