//! What a host does for a plugin, in safe terms. [`crate::abi::HostTable`] is the same list in C, and specifies it.

use beatwright_time::{GameTime, Micros, SongTime};
use serde::{Deserialize, Serialize};

use crate::{
    ActionInfo, Anchor, Camera, DrawItem, EntityId, FieldInfo, HostedColumn, InputEvent, Music, Pose, Standing,
    Transform, Value, Vec2,
};

/// How much a report matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Severity(pub u32);

impl Severity {
    /// Worth knowing. The Inspector shows it beside its setting, and `check` leaves it out.
    pub const NOTE: Self = Self(0);
    /// Probably a mistake.
    pub const WARNING: Self = Self(1);
    /// Something does not work.
    pub const ERROR: Self = Self(2);
}

/// Something that can be switched on for an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Flag(pub u32);

impl Flag {
    /// It and everything under it neither steps nor draws, and its music waits.
    pub const HIDDEN: Self = Self(0);
    /// It and everything under it is drawn but does not step, and its music waits.
    pub const PAUSED: Self = Self(1);
    /// It is an open panel. Only the one opened last, and what is under it, listens to the player.
    pub const PANEL: Self = Self(2);
    /// Everything that is on no open panel is paused.
    pub const PAUSES_GAME: Self = Self(3);
    /// The music waits, whoever started it.
    pub const HOLDS_MUSIC: Self = Self(4);
    /// It takes the keys that genres share, away from whichever entity had them.
    pub const FOCUS: Self = Self(5);
    /// It takes the keyboard for text. Meanwhile keys press no input actions: see [`crate::Context::typed`].
    pub const TYPING: Self = Self(6);
}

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
pub struct TableStatus {
    /// Whether it can be read. A file that breaks stays ready, as it last was.
    pub availability: Availability,
    /// Differs whenever its values do, so it is something to cache by.
    pub revision: u64,
}

/// What is known of a sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C)]
pub struct SoundStatus {
    /// Whether it can be played.
    pub availability: Availability,
    /// How long it plays.
    pub length: Micros,
}

/// When and how to play a sound.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Cue {
    /// When it reaches the speakers. Anything before [`crate::Times::schedulable`] means as soon as it can.
    pub at: GameTime,
    /// Where in the sound it starts.
    pub from: SongTime,
    /// On top of the player's own volume; 1 leaves it as it is.
    pub volume: f32,
}

impl Cue {
    /// From the top, as soon as it can.
    pub const fn now(volume: f32) -> Self {
        Self { at: GameTime::EARLIEST, from: SongTime::ZERO, volume }
    }
}

/// A sound that was started, to stop it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Voice(pub u64);

/// A setting of some entity's component, from [`crate::Scope::find_setting`]. Keep it as a cache: it holds until the
/// component that found it is next prepared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SettingHandle {
    pub(crate) entity: EntityId,
    pub(crate) number: u32,
}

/// What one component has beyond what all of its kind have. See [`crate::Context::declare`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Declaration {
    /// What a designer sets.
    pub settings: Vec<FieldInfo>,
    /// What it tells the rest of the game.
    pub outputs: Vec<FieldInfo>,
    /// What it can be told to do.
    pub actions: Vec<ActionInfo>,
}

/// After a tune's path, names the table of its notes, with the columns Beat, Length, Pitch, Strength, Part and Instrument.
/// After a MIDI file's, the columns are Seconds, Pitch, Channel, Track and Track Name.
pub const NOTES_OF_TUNE: &str = "#notes";
/// After a tune's path, names the chart that the Chart Writer makes of it.
pub const CHART_OF_TUNE: &str = "#chart";

/// The path of the metronome's click, which every game has.
pub const CLICK: &str = ":click";
/// The path of the metronome's click for the first beat of a bar.
pub const ACCENT_CLICK: &str = ":accent";

/// Calls `$then` with every host function. The trait and both sides of the C table are made from this one list.
#[doc(hidden)]
#[macro_export]
macro_rules! host_functions {
    ($then:ident) => {
        $then! {
            fn publish(entity: EntityId, outputs: &[Value]);
            fn fail(entity: EntityId, cause: &str);
            fn report(entity: EntityId, severity: Severity, setting: &str, text: &str);
            fn report_row(entity: EntityId, severity: Severity, table: &str, row: u32, text: &str);
            fn output(entity: EntityId, name: &str) -> Value;
            fn parent(entity: EntityId) -> EntityId;
            fn entities_with(root: EntityId, output: &str) -> Value;
            fn send(from: EntityId, name: &str, data: &Value, time: GameTime);
            fn call(from: EntityId, to: EntityId, action: &str, argument: &Value);
            fn set_flag(entity: EntityId, flag: Flag, on: bool, time: GameTime);
            fn table(name: &str) -> TableStatus;
            fn table_column(name: &str, column: &str) -> HostedColumn;
            fn image_size(path: &str) -> Value;
            fn sound(path: &str) -> SoundStatus;
            fn play_sound(path: &str, cue: Cue) -> Voice;
            fn stop_sound(voice: Voice);
            fn music() -> Music;
            fn play_music(owner: EntityId, song: &str, chart: &str, clock: EntityId, cue: Cue);
            fn set_music_volume(volume: f32);
            fn delay_music(until: GameTime);
            fn stop_music();
            fn tempo(asker: EntityId, clock: EntityId, song: &str, chart: &str) -> Value;
            fn saved(key: &str) -> Value;
            fn save(key: &str, value: &Value);
            fn player_setting(name: &str) -> Value;
            fn set_player_setting(name: &str, value: f64);
            fn prompt(action: &str) -> Value;
            fn record_timing(time: GameTime, error: Micros);
            fn recent_timings(since: GameTime) -> Value;
            fn describe_timeline(entity: EntityId, timeline: &str);
            fn mark_note(position: SongTime, lane: u32, error: &Value);
            fn plan_input(event: &InputEvent);
            fn draw(items: &[DrawItem], text: &str);
            fn adjust(entity: EntityId, transform: Transform);
            fn fade(entity: EntityId, opacity: f32);
            fn children(entity: EntityId) -> Value;
            fn name_of(entity: EntityId) -> Value;
            fn standing_of(entity: EntityId) -> Standing;
            fn pose(entity: EntityId) -> Pose;
            fn set_pose(entity: EntityId, pose: Pose);
            fn set_world_position(entity: EntityId, position: Vec2);
            fn spawn(from: EntityId, original: EntityId, parent: EntityId, position: Vec2) -> EntityId;
            fn despawn(entity: EntityId);
            fn load_scene(from: EntityId, scene: &str);
            fn quit();
            fn view_size() -> Vec2;
            fn world_from_view() -> Transform;
            fn set_camera(entity: EntityId, camera: Camera);
            fn set_anchor(entity: EntityId, anchor: Anchor);
            fn loop_music(owner: EntityId, song: &str, clock: EntityId, cue: Cue);
            fn has_sound(path: &str) -> bool;
            fn font(path: &str) -> Value;
            fn cell(table: &str, row: &str, column: &str) -> Value;
            fn offer(entity: EntityId, setting: &str, options: &[Value]);
            fn find(root: EntityId, name: &str) -> EntityId;
            fn components(entity: EntityId) -> Value;
            fn has_action(entity: EntityId, action: &str) -> bool;
            fn file(path: &str, kept: bool) -> TableStatus;
            fn file_text(path: &str, kept: bool) -> Value;
            fn keep_file(path: &str);
            fn report_line(entity: EntityId, severity: Severity, path: &str, line: u32, text: &str);
            fn log(entity: EntityId, text: &str);
            fn table_columns(name: &str) -> Value;
            fn table_rows(name: &str) -> Value;
            fn find_setting(entity: EntityId, component: &str, name: &str) -> Value;
            fn setting(entity: EntityId, setting: u32, authored: bool) -> Value;
            fn override_setting(entity: EntityId, setting: u32, value: &Value) -> Value;
            fn declare(entity: EntityId, declaration: &str);
            fn publish_declared(entity: EntityId, outputs: &[Value]);
            fn play_metronome(owner: EntityId, tempo: f64, beats_per_bar: u32, cue: Cue);
            fn restyle(owner: EntityId, styles: &[$crate::Restyle]);
            fn style_of(entity: EntityId, part: u32) -> $crate::Style;
            fn has_restyled_parts(entity: EntityId) -> bool;
            fn inspected() -> EntityId;
            fn explain(explanation: &str);
            fn charts() -> Value;
            fn scene_settings(component: &str, setting: &str) -> Value;
            fn setting_info(entity: EntityId, setting: u32) -> Value;
            fn job(
                entity: EntityId,
                code: $crate::abi::JobCode,
                tables: &[Value],
                argument: &str
            ) -> $crate::abi::HostedOutput;
            fn load_voice(path: &str) -> SoundStatus;
            fn start_voice(owner: EntityId, path: &str, start: $crate::VoiceStart) -> Voice;
            fn ramp_voice(voice: Voice, from: GameTime, until: GameTime, level: f32);
            fn set_tone(voice: Voice, tone: $crate::Tone);
            fn finish_voice(voice: Voice, at: GameTime);
            fn end_voice(voice: Voice, at: GameTime, fade: Micros);
            fn conduct_music(owner: EntityId, tempo: &str, at: GameTime);
            fn retime_music(owner: EntityId, tempo: &str, laps: u32);
            fn shows_guides() -> bool;
            fn network(entity: EntityId) -> $crate::network::NetworkStatus;
            fn party() -> Value;
            fn called_song(entity: EntityId) -> Value;
            fn shared_messages() -> Value;
            fn order_network(entity: EntityId, order: &str);
            fn typed() -> Value;
            fn copy_text(text: &str);
        }
    };
}

macro_rules! declare_host {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        /// The host's side of every call into a plugin. No method may panic, since each is called from C.
        pub trait Host {$(
            #[doc = concat!("As [`crate::abi::HostTable::", stringify!($name), "`] specifies.")]
            fn $name(&mut self, $($argument: $type),*) $(-> $result)?;
        )*}
    };
}

host_functions!(declare_host);
