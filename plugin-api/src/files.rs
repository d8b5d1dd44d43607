//! What is known of the project's files.

use serde::{Deserialize, Serialize};

/// After a tune's path, names the table of its notes, with the columns Beat, Length, Pitch, Strength, Part and Instrument.
/// After a MIDI file's, the columns are Seconds, Pitch, Channel, Track and Track Name.
pub const NOTES_OF_TUNE: &str = "#notes";
/// After a tune's path, names the chart that the Chart Writer makes of it.
pub const CHART_OF_TUNE: &str = "#chart";

/// Whether a file can be used yet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Availability(pub u32);

impl Availability {
    /// There is no such file.
    pub const MISSING: Self = Self(0);
    /// It is there but cannot be read. The host has said why.
    pub const BROKEN: Self = Self(1);
    /// It is being read. Components are prepared again when that is over.
    pub const LOADING: Self = Self(2);
    /// It can be used.
    pub const READY: Self = Self(3);
}

/// What is known of a table or a text file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct FileStatus {
    /// Whether it can be read. A file that breaks stays ready, as it last was.
    pub availability: Availability,
    /// Differs whenever its values do, so it is something to cache by.
    pub revision: u64,
}
