//! What a host gives its plugins.

use std::ffi::c_void;

use beatwright_time::{GameTime, Micros, SongTime};

use super::{RawInput, RawValue, Slice, Str};
use crate::{Cue, DrawItem, EntityId, Flag, Music, Severity, SoundStatus, TableStatus, Transform, Voice};

type Context = *mut c_void;

/// The host's functions. The table is lent for one call into the plugin, and each function takes its `context` first.
///
/// Functions that read may be called in any phase. Those that change the game are ignored outside a step or an action.
#[repr(C)]
pub struct HostTable {
    /// The size of this struct as the host knows it.
    pub size: usize,
    /// The first argument of every function.
    pub context: *mut c_void,
    /// A further table, by name and revision, or null if the host has none such.
    pub extension: unsafe extern "C" fn(Context, name: Str, revision: u32) -> *const c_void,

    /// Gives the running component's outputs, in the schema's order.
    pub publish: unsafe extern "C" fn(Context, entity: EntityId, outputs: Slice<RawValue>),
    /// Says that the running component has broken down. The host runs it no more.
    pub fail: unsafe extern "C" fn(Context, entity: EntityId, cause: Str),
    /// Tells the designer about one of the running component's settings, by its key, or with an empty key about the
    /// component. The report stands until the component is next prepared.
    pub report: unsafe extern "C" fn(Context, entity: EntityId, severity: Severity, setting: Str, text: Str),
    /// As `report`, about a table's row, counting from 0. The host adds the file, the line and the row's name.
    pub report_row:
        unsafe extern "C" fn(Context, entity: EntityId, severity: Severity, table: Str, row: u32, text: Str),

    /// An output of any component on an entity, by the name that the Inspector shows. Empty if there is none.
    pub output: unsafe extern "C" fn(Context, entity: EntityId, name: Str) -> RawValue,
    /// The entity above, or none.
    pub parent: unsafe extern "C" fn(Context, entity: EntityId) -> EntityId,
    /// A list, in the scene's order, of the entities that have an output of this name: `root` and those under it, or
    /// the whole scene's if `root` is none.
    pub entities_with: unsafe extern "C" fn(Context, root: EntityId, output: Str) -> RawValue,
    /// Sends a message to every component. One without a name is not sent.
    pub send: unsafe extern "C" fn(Context, from: EntityId, name: Str, data: RawValue, time: GameTime),
    /// Has an entity's components do an action, once the running call is over.
    pub call: unsafe extern "C" fn(Context, from: EntityId, to: EntityId, action: Str, argument: RawValue),
    /// Switches a flag, once the running call is over. If that pauses the music, it stands still from `time`. One that
    /// a component switches on for its own entity goes off if that component is removed or breaks down.
    pub set_flag: unsafe extern "C" fn(Context, entity: EntityId, flag: Flag, on: bool, time: GameTime),

    /// Finds a table by its path, or by its file's name without the extension.
    pub table: unsafe extern "C" fn(Context, name: Str) -> TableStatus,
    /// A list with one value a row, formulas worked out, or empty if there is no such column. A cell that the host has
    /// reported as bad is the number NaN. Letter case does not matter in the column's name. The cells' text is the
    /// host's own, and is lent until the call into the plugin returns.
    pub table_column: unsafe extern "C" fn(Context, name: Str, column: Str) -> RawValue,
    /// An image's size in pixels. While it is loading, empty; if it cannot be had, text that says why.
    pub image_size: unsafe extern "C" fn(Context, path: Str) -> RawValue,

    /// Starts loading a sound, if that has not been done. Ask while preparing, so that it is ready when needed.
    pub sound: unsafe extern "C" fn(Context, path: Str) -> SoundStatus,
    /// Plays a sound once, at the player's effects volume. One that is not ready is not played.
    pub play_sound: unsafe extern "C" fn(Context, path: Str, cue: Cue) -> Voice,
    /// Ends a sound, or keeps it from starting.
    pub stop_sound: unsafe extern "C" fn(Context, voice: Voice),
    /// The music's timeline, with every change asked for so far.
    pub music: unsafe extern "C" fn(Context) -> Music,
    /// Replaces the music with a song, once through, or with the metronome if `song` is empty. The chart, which may be
    /// empty, and the clock say where its tempo is found, as for `tempo`.
    pub play_music: unsafe extern "C" fn(Context, owner: EntityId, song: Str, chart: Str, clock: EntityId, cue: Cue),
    /// Changes the volume that the music was started with.
    pub set_music_volume: unsafe extern "C" fn(Context, volume: f32),
    /// Holds the music where it was as this step began, until a moment: time for a count-in.
    pub delay_music: unsafe extern "C" fn(Context, until: GameTime),
    /// Ends the music. Its count goes on in silence.
    pub stop_music: unsafe extern "C" fn(Context),
    /// A [`crate::Tempo`] as JSON text: the first that exists of the map beside the chart, the map beside the song, the
    /// song's own, and the settings of the Beat Clock on `clock`. With no `clock`, that is the asker's or else the scene's
    /// first. With no song, it is the music's.
    pub tempo: unsafe extern "C" fn(Context, asker: EntityId, clock: EntityId, song: Str, chart: Str) -> RawValue,

    /// A value from the save data, or empty.
    pub saved: unsafe extern "C" fn(Context, key: Str) -> RawValue,
    /// Keeps a truth, a number or text in the save data. Empty removes it.
    pub save: unsafe extern "C" fn(Context, key: Str, value: RawValue),
    /// One of the player's own settings, such as `NoteSpeed`. Empty if there is none of that name.
    pub player_setting: unsafe extern "C" fn(Context, name: Str) -> RawValue,
    /// Changes and keeps one of the player's settings, within its range.
    pub set_player_setting: unsafe extern "C" fn(Context, name: Str, value: f64),
    /// What to press for an input action on the device that the player last used, as text. Empty if there is no such
    /// action.
    pub prompt: unsafe extern "C" fn(Context, action: Str) -> RawValue,

    /// Tells the Timing panel and hit-error bars how late a judged press was: negative if early.
    pub record_timing: unsafe extern "C" fn(Context, time: GameTime, error: Micros),
    /// The timings recorded since a moment, oldest first, as a list of points: seconds after `since`, and milliseconds late.
    pub recent_timings: unsafe extern "C" fn(Context, since: GameTime) -> RawValue,
    /// While preparing a component that plays charts: says what it plays, as a [`crate::Timeline`] in JSON.
    pub describe_timeline: unsafe extern "C" fn(Context, entity: EntityId, timeline: Str),
    /// Tells the Chart panel how the note at a position and in a lane, from 1, was played: how many milliseconds late,
    /// or empty if it was not pressed.
    pub mark_note: unsafe extern "C" fn(Context, position: SongTime, lane: u32, error: RawValue),
    /// In the plan phase: adds an event to the coming step's input. Its source is below 2^32, where no device's is.
    pub plan_input: unsafe extern "C" fn(Context, event: RawInput),
    /// In the draw phase: adds items, which point into `text`. It may be called any number of times.
    pub draw: unsafe extern "C" fn(Context, items: Slice<DrawItem>, text: Str),
    /// In the draw phase: moves, turns or scales how an entity and those under it look in this frame.
    pub adjust: unsafe extern "C" fn(Context, entity: EntityId, transform: Transform),
}
