//! The chart formats of other rhythm games.
//!
//! Every reader makes a [`Song`] and every writer takes one, so any format converts to any other. Whatever is lost on
//! the way is a [`Remark`]. Nothing here touches a disk.

mod bms;
mod clone_hero;
mod format;
mod midi;
mod mixdown;
mod osu;
mod playable;
mod quaver;
mod recordings;
mod remarks;
mod sets;
mod song;
mod stepmania;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod timing;

pub use format::{Format, Written, unknown_ending};
pub use midi::{Keystroke, MidiOptions, MidiUse, keystrokes};
pub use osu::Archive;
pub use recordings::{Neighbors, Recording, exported_audio, is_guitar_song};
pub use remarks::{Remark, Remarks};
pub use song::{Chart, MOST_LANES, Moment, Note, Song};
pub use tables::{ChartTable, charts_in_sheet, tables_of};
