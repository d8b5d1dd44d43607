//! What a host gives its plugins.

use std::ffi::c_void;

use beatwright_time::{GameTime, Micros, SongTime};

use super::{JobTable, RawDrawList, RawInput, RawValue, Slice, Str};
use crate::network::NetworkStatus;
use crate::{
    Anchor, Camera, Cue, EntityId, FileStatus, Flag, Music, Pose, Restyle, Severity, SoundStatus, Standing, Style,
    Tone, Transform, Vec2, Voice, VoiceStart,
};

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

    // What the running component says of itself.
    /// Gives the running component's outputs, in the schema's order.
    pub publish: unsafe extern "C" fn(Context, entity: EntityId, outputs: Slice<RawValue>),
    /// As `publish`, for the outputs that the running component has added with `declare`.
    pub publish_declared: unsafe extern "C" fn(Context, entity: EntityId, outputs: Slice<RawValue>),
    /// While preparing a component whose kind `declares`: adds a [`crate::Declaration`], as JSON, to its kind's schema in
    /// place of any before. It reads those settings with `setting`. The actions' positions follow those of its kind's.
    pub declare: unsafe extern "C" fn(Context, entity: EntityId, declaration: Str),
    /// Says that the running component has broken down. The host runs it no more.
    pub fail: unsafe extern "C" fn(Context, entity: EntityId, cause: Str),
    /// Tells the designer about one of the running component's settings, by its key, or with an empty key about the
    /// component. The report stands until the component is next prepared.
    pub report: unsafe extern "C" fn(Context, entity: EntityId, severity: Severity, setting: Str, text: Str),
    /// As `report`, about a table's row, counting from 0. The host adds the file, the line and the row's name.
    pub report_row:
        unsafe extern "C" fn(Context, entity: EntityId, severity: Severity, table: Str, row: u32, text: Str),
    /// As `report`, about a line of a file, counting from 1.
    pub report_line:
        unsafe extern "C" fn(Context, entity: EntityId, severity: Severity, path: Str, line: u32, text: Str),
    /// Adds a line to the editor's Output and to the run's report. A step takes at most 100 lines, of 1,000 characters.
    pub log: unsafe extern "C" fn(Context, entity: EntityId, text: Str),
    /// While preparing: gives the texts that the Inspector offers for one of the running component's settings.
    pub offer: unsafe extern "C" fn(Context, entity: EntityId, setting: Str, options: Slice<RawValue>),
    /// While preparing: says what the running component plays, or which lanes it adds, as a [`crate::Timeline`] in JSON.
    pub describe_timeline: unsafe extern "C" fn(Context, entity: EntityId, timeline: Str),
    /// While preparing: asks for a job over some tables, each a text with its name or path. The result is the running
    /// component's latest finished job, or null, and is lent until the call into the plugin returns. It may be of an older
    /// argument or older tables. Components are prepared again when a newer one is finished, in the same step of a rewind
    /// or a replay. A scene's first step waits for its jobs.
    pub job: unsafe extern "C" fn(
        Context,
        entity: EntityId,
        code: *const JobTable,
        tables: Slice<RawValue>,
        argument: Str,
    ) -> *const c_void,

    // Entities and scenes.
    /// The entity above, or none.
    pub parent: unsafe extern "C" fn(Context, entity: EntityId) -> EntityId,
    /// A list, in order, of the entities directly under one, or of those at the top level if it is none.
    pub children: unsafe extern "C" fn(Context, entity: EntityId) -> RawValue,
    /// The first entity of a name under `root`, or in the whole scene if that is none. An exact name comes before one that
    /// differs in letter case or spaces. None if there is none.
    pub find: unsafe extern "C" fn(Context, root: EntityId, name: Str) -> EntityId,
    /// An entity's name, or empty if there is no such entity.
    pub name_of: unsafe extern "C" fn(Context, entity: EntityId) -> RawValue,
    /// Where an entity stands, with every move so far. If there is no such entity, the result's is none.
    pub standing_of: unsafe extern "C" fn(Context, entity: EntityId) -> Standing,
    /// Where an entity is within the entity above. If there is no such entity, the position is NaN.
    pub pose: unsafe extern "C" fn(Context, entity: EntityId) -> Pose,
    /// Overrides, at once and until the scene is next loaded, those of an entity's position, rotation and scale that
    /// differ. A pose that is not finite is ignored.
    pub set_pose: unsafe extern "C" fn(Context, entity: EntityId, pose: Pose),
    /// As `set_pose`, with the position at which the entity stands on a point of the world.
    pub set_world_position: unsafe extern "C" fn(Context, entity: EntityId, position: Vec2),
    /// Switches a flag, once the running call is over. If that pauses the music, it stands still from `time`. One that
    /// a component switches on for its own entity goes off if that component is removed or breaks down.
    pub set_flag: unsafe extern "C" fn(Context, entity: EntityId, flag: Flag, on: bool, time: GameTime),
    /// Copies an entity and those under it, with the scene's settings and fresh state, to a position within `parent` or,
    /// with none, at the top level. The copy is shown, and its references to the original's family are to its own. It
    /// exists once the running call is over. The result is its id, or none if the host has reported why not.
    pub spawn:
        unsafe extern "C" fn(Context, from: EntityId, original: EntityId, parent: EntityId, position: Vec2) -> EntityId,
    /// Removes an entity and those under it, once the running call is over.
    pub despawn: unsafe extern "C" fn(Context, entity: EntityId),
    /// As this step ends, replaces every entity with those of a scene, by its name or path, or of this scene if that is
    /// empty. Their first step waits until the sounds, images and fonts that they ask for while preparing are decoded.
    /// Effects ring on. Music stops, unless `loop_music` asks for the same again in that step.
    pub load_scene: unsafe extern "C" fn(Context, from: EntityId, scene: Str),
    /// Ends the game as this step ends.
    pub quit: unsafe extern "C" fn(Context),

    // Other components' messages, actions, outputs and settings.
    /// Sends a message to every component. One without a name is not sent.
    pub send: unsafe extern "C" fn(Context, from: EntityId, name: Str, data: RawValue, time: GameTime),
    /// Has an entity's components do an action, once the running call is over.
    pub call: unsafe extern "C" fn(Context, from: EntityId, to: EntityId, action: Str, argument: RawValue),
    /// Whether one of an entity's components has an action of exactly this name.
    pub has_action: unsafe extern "C" fn(Context, entity: EntityId, action: Str) -> bool,
    /// An output of any component on an entity, by the name that the Inspector shows, followed by a colon and a name
    /// if it has a value for each. Empty if there is none.
    pub output: unsafe extern "C" fn(Context, entity: EntityId, name: Str) -> RawValue,
    /// A list, in the scene's order, of the entities that have an output of this name: `root` and those under it, or
    /// the whole scene's if `root` is none.
    pub entities_with: unsafe extern "C" fn(Context, root: EntityId, output: Str) -> RawValue,
    /// A list of [`crate::ComponentInfo`] as JSON text: an entity's components with what each has declared, then its
    /// Transform. Empty if there is no such entity.
    pub components: unsafe extern "C" fn(Context, entity: EntityId) -> RawValue,
    /// A list, in the scene's order, of each spawned entity that has a component, by a key such as `basics.text`, followed
    /// by the scene's entity that it is a copy of.
    pub copies: unsafe extern "C" fn(Context, component: Str) -> RawValue,
    /// A list of each of the scene's own entities that plays a chart, followed by that table's name or path. While
    /// preparing it is up to date for a component of an earlier stage than theirs, since stages are prepared backwards.
    pub charts: unsafe extern "C" fn(Context) -> RawValue,
    /// The number of an entity's setting, by the names that the Inspector shows, or text that says why there is none.
    /// With no `component`, it is the first setting of that name. The number holds until the caller is next prepared.
    pub find_setting: unsafe extern "C" fn(Context, entity: EntityId, component: Str, name: Str) -> RawValue,
    /// A setting's [`crate::FieldInfo`] as JSON text, or empty if there is no such setting.
    pub setting_info: unsafe extern "C" fn(Context, entity: EntityId, setting: u32) -> RawValue,
    /// A setting's value: its override if it has one, unless what is `authored` is asked for. Empty if it is gone.
    pub setting: unsafe extern "C" fn(Context, entity: EntityId, setting: u32, authored: bool) -> RawValue,
    /// Overrides a setting until the scene is next loaded, or with empty goes back to the scene's value. Numbers are held
    /// to the setting's range. Once the running call is over, that component is given the value and prepared again; others
    /// are prepared only if the setting names a sound, a table, an entity or the like. The result is empty, or text that
    /// says why the value does not fit.
    pub override_setting: unsafe extern "C" fn(Context, entity: EntityId, setting: u32, value: RawValue) -> RawValue,
    /// A list of each entity that the scene's file gives a component, by a key such as `basics.text`, followed by what the
    /// file makes of one of its settings, by its key. A setting that is a list is given as text.
    pub scene_settings: unsafe extern "C" fn(Context, component: Str, setting: Str) -> RawValue,

    // The project's tables, text files, images and fonts.
    /// Finds a table by its path, or by its file's name without the extension. A tune's path followed by `#notes` is the
    /// table of its notes, and followed by `#chart` the chart that the Chart Writer makes of it.
    pub table: unsafe extern "C" fn(Context, name: Str) -> FileStatus,
    /// A list of the name of each of a table's columns followed by its type, as the file spells that. If the table cannot be
    /// had, text that says why.
    pub table_headings: unsafe extern "C" fn(Context, name: Str) -> RawValue,
    /// A list of the names of a table's rows, or empty if it cannot be had.
    pub table_row_names: unsafe extern "C" fn(Context, name: Str) -> RawValue,
    /// A list with one value a row, formulas worked out, or empty if there is no such column. A cell that the host has
    /// reported as bad is the number NaN. Letter case does not matter in the column's name. The cells' text is the
    /// host's own, and is lent until the call into the plugin returns.
    pub table_column: unsafe extern "C" fn(Context, name: Str, column: Str) -> RawValue,
    /// One cell of the first row of a name, as in `table_column`. Empty if there is no such table, row or column.
    pub cell: unsafe extern "C" fn(Context, table: Str, row: Str, column: Str) -> RawValue,
    /// Finds one of the project's text files by its path: as it is or, with `kept`, as it was when `keep_file` was last
    /// called for it in this game. The same text always has the same revision.
    pub file: unsafe extern "C" fn(Context, path: Str, kept: bool) -> FileStatus,
    /// That file's text, without a byte-order mark, or empty if it is not ready.
    pub file_text: unsafe extern "C" fn(Context, path: Str, kept: bool) -> RawValue,
    /// While preparing: keeps a text file as it is now, to fall back on if a later edit breaks it. What went wrong
    /// in play at the lines of its earlier text is no longer reported.
    pub keep_file: unsafe extern "C" fn(Context, path: Str),
    /// Starts loading an image, and gives its size in pixels. While it is loading, empty; if it cannot be had, text that says why.
    pub image_size: unsafe extern "C" fn(Context, path: Str) -> RawValue,
    /// Starts loading a font. True once it is ready; until then, empty; if it cannot be had, text that says why.
    pub font_status: unsafe extern "C" fn(Context, path: Str) -> RawValue,

    // Sounds and voices.
    /// Whether the project has a sound. It is not decoded.
    pub has_sound: unsafe extern "C" fn(Context, path: Str) -> bool,
    /// Starts loading a sound, if that has not been done. Ask while preparing, so that it is ready when needed.
    pub load_sound: unsafe extern "C" fn(Context, path: Str) -> SoundStatus,
    /// Plays a sound once, at the player's effects volume. One that is not ready is not played.
    pub play_sound: unsafe extern "C" fn(Context, path: Str, cue: Cue) -> Voice,
    /// Ends any sound or voice as soon as it can, or keeps it from starting.
    pub stop_sound: unsafe extern "C" fn(Context, voice: Voice),
    /// As `load_sound`, for `start_voice`. A recording of over 30 s is streamed. A tune's path may be followed by `#` and the
    /// names of some of its stems, with `+` between them.
    pub load_voice: unsafe extern "C" fn(Context, path: Str) -> SoundStatus,
    /// Starts a voice that can be steered, or gives 0 if its sound is not ready or there are too many. It ends when the
    /// running component on `owner` does, if not before.
    pub start_voice: unsafe extern "C" fn(Context, owner: EntityId, path: Str, start: VoiceStart) -> Voice,
    /// Takes such a voice's envelope in a straight line to `level`, from wherever it is at `from`, in place of whatever was
    /// planned from then on. Both moments are exact to the sample. If `from` is too early, the ramp is moved to the first
    /// moment that it can have.
    pub ramp_voice: unsafe extern "C" fn(Context, voice: Voice, from: GameTime, until: GameTime, level: f32),
    /// Has such a voice glide to a tone over the next 20 ms.
    pub set_tone: unsafe extern "C" fn(Context, voice: Voice, tone: Tone),
    /// Has such a voice start no lap from a moment on. The latest moment that there is takes that back.
    pub finish_voice: unsafe extern "C" fn(Context, voice: Voice, at: GameTime),
    /// Fades such a voice out from a moment on, and ends it.
    pub end_voice: unsafe extern "C" fn(Context, voice: Voice, at: GameTime, fade: Micros),

    // The music and its tempo.
    /// The music's timeline, with every change asked for so far. A preview's is playing only while the editor scrubs, and
    /// then stands still where it shows that position.
    pub music: unsafe extern "C" fn(Context) -> Music,
    /// A [`crate::Tempo`] as JSON text: the first that exists of the map beside the chart, the map beside the song, the
    /// song's own, and the settings of the Beat Clock on `clock`. With no `clock`, that is the asker's or else the scene's
    /// first. With no song, it is the music's.
    pub tempo: unsafe extern "C" fn(Context, asker: EntityId, clock: EntityId, song: Str, chart: Str) -> RawValue,
    /// Replaces the music with a song, once through, or with the metronome if `song` is empty. The chart, which may be
    /// empty, and the clock say where its tempo is found, as for `tempo`.
    pub play_music: unsafe extern "C" fn(Context, owner: EntityId, song: Str, chart: Str, clock: EntityId, cue: Cue),
    /// As `play_music`, but over and over from the cue's position. If that is what is playing already, or was as this
    /// scene was loaded, it carries on with this owner, clock and volume. A song that is not ready is not played.
    pub loop_music: unsafe extern "C" fn(Context, owner: EntityId, song: Str, clock: EntityId, cue: Cue),
    /// Replaces the music with a click track of its own tempo, which clocks then count. A tempo or a bar that no tempo map
    /// could have is ignored.
    pub play_metronome: unsafe extern "C" fn(Context, owner: EntityId, tempo: f64, beats_per_bar: u32, cue: Cue),
    /// Replaces the music with a silent count whose position 0 is at `at`. `tempo` is a tempo map as JSON, as in the `map`
    /// that `tempo` gives. Clocks go by it, and so do charts that have no song of their own.
    pub conduct_music: unsafe extern "C" fn(Context, owner: EntityId, tempo: Str, at: GameTime),
    /// Replaces the tempo map of the count that `owner` conducts, and sets the music's `laps`. The position runs on. If the
    /// map differs, components are prepared again.
    pub retime_music: unsafe extern "C" fn(Context, owner: EntityId, tempo: Str, laps: u32),
    /// Changes the volume that the music was started with.
    pub set_music_volume: unsafe extern "C" fn(Context, volume: f32),
    /// Holds the music where it was as this step began, until a moment: time for a count-in.
    pub delay_music: unsafe extern "C" fn(Context, until: GameTime),
    /// Ends the music. Its count goes on in silence.
    pub stop_music: unsafe extern "C" fn(Context),

    // The player's save data, settings, input and timing.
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
    /// What was typed or pasted in this step, while some entity has the flag for typing. Backspace is U+0008, Enter and
    /// Tab are a line feed, and Escape is U+001B.
    pub typed: unsafe extern "C" fn(Context) -> RawValue,
    /// Puts text on the player's clipboard.
    pub copy_text: unsafe extern "C" fn(Context, text: Str),
    /// In the plan phase: adds an event to the coming step's input. Its source is below 2^32, where no device's is.
    pub plan_input: unsafe extern "C" fn(Context, event: RawInput),
    /// Tells the Timing panel and hit-error bars how late a judged press was: negative if early.
    pub record_timing: unsafe extern "C" fn(Context, time: GameTime, error: Micros),
    /// The timings recorded since a moment, oldest first, as a list of each one's moment followed by how many
    /// microseconds late it was.
    pub recent_timings: unsafe extern "C" fn(Context, since: GameTime) -> RawValue,
    /// Tells the Chart panel how the note at a position and in a lane, from 1, was played: how many microseconds late,
    /// or empty if it was not pressed.
    pub mark_note: unsafe extern "C" fn(Context, position: SongTime, lane: u32, error: RawValue),

    // The view, and what is drawn in it.
    /// In the draw phase: adds items. It may be called any number of times.
    pub draw: unsafe extern "C" fn(Context, list: *const RawDrawList),
    /// In the draw phase: moves, turns or scales how an entity and those under it look in this frame.
    pub adjust: unsafe extern "C" fn(Context, entity: EntityId, transform: Transform),
    /// In the draw phase: multiplies the opacity of an entity and of those under it in this frame.
    pub fade: unsafe extern "C" fn(Context, entity: EntityId, opacity: f32),
    /// In the draw phase: gives styles to any entities, to their parts or to the view. Each takes the place of the one that
    /// the running component on `owner` gave before, and stands until that is next prepared. They count while it is shown.
    pub restyle: unsafe extern "C" fn(Context, owner: EntityId, styles: Slice<Restyle>),
    /// In the draw phase: the style of one of an entity's parts or, for part 0, of the entity with those above it. Stages
    /// draw in their order, so it is of this frame for a component of a later stage than the one that gave it.
    pub style_of: unsafe extern "C" fn(Context, entity: EntityId, part: u32) -> Style,
    /// In the draw phase: whether any of an entity's parts has a style of its own.
    pub has_restyled_parts: unsafe extern "C" fn(Context, entity: EntityId) -> bool,
    /// In the draw phase: the entity that the editor wants explained, or none.
    pub inspected: unsafe extern "C" fn(Context) -> EntityId,
    /// In the draw phase: tells the Inspector what has changed something of that entity, as an [`crate::Explanation`] in
    /// JSON.
    pub explain: unsafe extern "C" fn(Context, explanation: Str),
    /// In the draw phase: whether the editor's user has asked to see what players never do, such as clusters.
    pub shows_guides: unsafe extern "C" fn(Context) -> bool,
    /// How much the window shows, in the camera's units.
    pub view_size: unsafe extern "C" fn(Context) -> Vec2,
    /// Places in the world the rectangle of that size around the origin, as the camera now stands.
    pub world_from_view: unsafe extern "C" fn(Context) -> Transform,
    /// While preparing or stepping: makes an entity a camera until components are next prepared.
    pub set_camera: unsafe extern "C" fn(Context, entity: EntityId, camera: Camera),
    /// While preparing or stepping: anchors an entity until components are next prepared.
    pub set_anchor: unsafe extern "C" fn(Context, entity: EntityId, anchor: Anchor),

    // Playing together.
    /// Where this machine and an entity stand in a network game.
    pub network: unsafe extern "C" fn(Context, entity: EntityId) -> NetworkStatus,
    /// The players and their scores, as a [`crate::network::Party`] in JSON.
    pub party: unsafe extern "C" fn(Context) -> RawValue,
    /// The [`crate::network::SharedSong`] that the host has called for an entity of a guest's, in JSON, or empty.
    pub called_song: unsafe extern "C" fn(Context, entity: EntityId) -> RawValue,
    /// This step's [`crate::network::SharedMessage`]s as a JSON array, or empty if there are none.
    pub shared_messages: unsafe extern "C" fn(Context) -> RawValue,
    /// Asks something of the network, with a [`crate::network::NetworkOrder`] in JSON. `network` shows its effect on the
    /// entity's turn at once.
    pub order_network: unsafe extern "C" fn(Context, entity: EntityId, order: Str),
}
