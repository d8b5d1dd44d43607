//! The host's tempo maps, for plugins in languages that have no copy of the SDK's.

use std::ffi::c_void;

use beatwright_time::SongTime;

use super::bridge::served_host;
use super::wire::Argument;
use super::{RawValue, Slice, Str};
use crate::{EntityId, Tempo, Value};

/// The name by which a host's `extension` gives a [`BeatsTable`].
pub const BEATS_EXTENSION: &str = "beatwright.beats";

/// The revision of that table.
pub const BEATS_REVISION: u32 = 1;

/// Where beats fall, by the host's tempo maps.
#[repr(C)]
pub struct BeatsTable {
    /// The size of this struct as the host knows it.
    pub size: usize,
    /// Writes to `positions` where in the song each of `beats` falls, by the map that the host's `tempo` gives for the same
    /// arguments. A beat that is no number falls at the least value that there is. `context` is the host table's, and
    /// `beats` may be the list that `table_column` has just returned.
    pub positions: unsafe extern "C" fn(
        context: *mut c_void,
        asker: EntityId,
        clock: EntityId,
        song: Str,
        chart: Str,
        beats: Slice<RawValue>,
        positions: *mut SongTime,
    ),
}

pub(super) static BEATS: BeatsTable = BeatsTable { size: size_of::<BeatsTable>(), positions };

unsafe extern "C" fn positions(
    context: *mut c_void,
    asker: EntityId,
    clock: EntityId,
    song: Str,
    chart: Str,
    beats: Slice<RawValue>,
    positions: *mut SongTime,
) {
    // SAFETY: the context is a host table's, and the plugin lends the rest for this call.
    let (host, song, chart, beats) =
        unsafe { (served_host(context), <&str>::hold(song), <&str>::hold(chart), <&[Value]>::hold(beats)) };
    let tempo = host.tempo(asker, clock, &song, &chart);
    let Tempo { map, .. } = tempo.text().and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
    for (index, beat) in beats.iter().enumerate() {
        let position = beat.to_fraction().map_or(SongTime::EARLIEST, |beat| map.time_of(beat));
        // SAFETY: the plugin has room for a position for each beat.
        unsafe { positions.add(index).write(position) };
    }
}
