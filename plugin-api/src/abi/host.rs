//! What a host does for a plugin, in safe terms. [`super::HostTable`] is the same list in C, and specifies it.

use beatwright_time::{GameTime, Micros, SongTime};

use super::{Drawn, HostedColumn, HostedOutput, JobCode, Published};
use crate::network::NetworkStatus;
use crate::{
    Anchor, Camera, Cue, EntityId, FileStatus, Flag, InputEvent, Music, Pose, Restyle, Severity, SoundStatus, Standing,
    Style, Tone, Transform, Value, Vec2, Voice, VoiceStart,
};

/// Calls `$then` with every host function, by subject. The traits and both sides of the C table are made from this list.
#[doc(hidden)]
#[macro_export]
macro_rules! host_functions {
    ($then:ident) => {
        $then! {
            /// What the running component says of itself.
            trait ComponentHost {
                fn publish(entity: EntityId, outputs: Published<'_>);
                fn publish_declared(entity: EntityId, outputs: Published<'_>);
                fn declare(entity: EntityId, declaration: &str);
                fn fail(entity: EntityId, cause: &str);
                fn report(entity: EntityId, severity: Severity, setting: &str, text: &str);
                fn report_row(entity: EntityId, severity: Severity, table: &str, row: u32, text: &str);
                fn report_line(entity: EntityId, severity: Severity, path: &str, line: u32, text: &str);
                fn log(entity: EntityId, text: &str);
                fn offer(entity: EntityId, setting: &str, options: &[Value]);
                fn describe_timeline(entity: EntityId, timeline: &str);
                fn job(entity: EntityId, code: JobCode, tables: &[Value], argument: &str) -> HostedOutput;
            }

            /// Entities and scenes.
            trait EntityHost {
                fn parent(entity: EntityId) -> EntityId;
                fn children(entity: EntityId) -> Value;
                fn find(root: EntityId, name: &str) -> EntityId;
                fn name_of(entity: EntityId) -> Value;
                fn standing_of(entity: EntityId) -> Standing;
                fn pose(entity: EntityId) -> Pose;
                fn set_pose(entity: EntityId, pose: Pose);
                fn set_world_position(entity: EntityId, position: Vec2);
                fn set_flag(entity: EntityId, flag: Flag, on: bool, time: GameTime);
                fn spawn(from: EntityId, original: EntityId, parent: EntityId, position: Vec2) -> EntityId;
                fn despawn(entity: EntityId);
                fn load_scene(from: EntityId, scene: &str);
                fn quit();
            }

            /// Other components' messages, actions, outputs and settings.
            trait NeighborHost {
                fn send(from: EntityId, name: &str, data: &Value, time: GameTime);
                fn call(from: EntityId, to: EntityId, action: &str, argument: &Value);
                fn has_action(entity: EntityId, action: &str) -> bool;
                fn output(entity: EntityId, name: &str) -> Value;
                fn entities_with(root: EntityId, output: &str) -> Value;
                fn components(entity: EntityId) -> Value;
                fn copies(component: &str) -> Value;
                fn charts() -> Value;
                fn find_setting(entity: EntityId, component: &str, name: &str) -> Value;
                fn setting_info(entity: EntityId, setting: u32) -> Value;
                fn setting(entity: EntityId, setting: u32, authored: bool) -> Value;
                fn override_setting(entity: EntityId, setting: u32, value: &Value) -> Value;
                fn scene_settings(component: &str, setting: &str) -> Value;
            }

            /// The project's tables, text files, images and fonts.
            trait FileHost {
                fn table(name: &str) -> FileStatus;
                fn table_headings(name: &str) -> Value;
                fn table_row_names(name: &str) -> Value;
                fn table_column(name: &str, column: &str) -> HostedColumn;
                fn cell(table: &str, row: &str, column: &str) -> Value;
                fn file(path: &str, kept: bool) -> FileStatus;
                fn file_text(path: &str, kept: bool) -> Value;
                fn keep_file(path: &str);
                fn image_size(path: &str) -> Value;
                fn font_status(path: &str) -> Value;
            }

            /// Sounds and voices.
            trait SoundHost {
                fn has_sound(path: &str) -> bool;
                fn load_sound(path: &str) -> SoundStatus;
                fn play_sound(path: &str, cue: Cue) -> Voice;
                fn stop_sound(voice: Voice);
                fn load_voice(path: &str) -> SoundStatus;
                fn start_voice(owner: EntityId, path: &str, start: VoiceStart) -> Voice;
                fn ramp_voice(voice: Voice, from: GameTime, until: GameTime, level: f32);
                fn set_tone(voice: Voice, tone: Tone);
                fn finish_voice(voice: Voice, at: GameTime);
                fn end_voice(voice: Voice, at: GameTime, fade: Micros);
            }

            /// The music and its tempo.
            trait MusicHost {
                fn music() -> Music;
                fn tempo(asker: EntityId, clock: EntityId, song: &str, chart: &str) -> Value;
                fn play_music(owner: EntityId, song: &str, chart: &str, clock: EntityId, cue: Cue);
                fn loop_music(owner: EntityId, song: &str, clock: EntityId, cue: Cue);
                fn play_metronome(owner: EntityId, tempo: f64, beats_per_bar: u32, cue: Cue);
                fn conduct_music(owner: EntityId, tempo: &str, at: GameTime);
                fn retime_music(owner: EntityId, tempo: &str, laps: u32);
                fn set_music_volume(volume: f32);
                fn delay_music(until: GameTime);
                fn stop_music();
            }

            /// The player's save data, settings, input and timing.
            trait PlayerHost {
                fn saved(key: &str) -> Value;
                fn save(key: &str, value: &Value);
                fn player_setting(name: &str) -> Value;
                fn set_player_setting(name: &str, value: f64);
                fn prompt(action: &str) -> Value;
                fn typed() -> Value;
                fn copy_text(text: &str);
                fn plan_input(event: &InputEvent);
                fn record_timing(time: GameTime, error: Micros);
                fn recent_timings(since: GameTime) -> Value;
                fn mark_note(position: SongTime, lane: u32, error: &Value);
            }

            /// The view, and what is drawn in it.
            trait PictureHost {
                fn draw(list: Drawn<'_>);
                fn adjust(entity: EntityId, transform: Transform);
                fn fade(entity: EntityId, opacity: f32);
                fn restyle(owner: EntityId, styles: &[Restyle]);
                fn style_of(entity: EntityId, part: u32) -> Style;
                fn has_restyled_parts(entity: EntityId) -> bool;
                fn inspected() -> EntityId;
                fn explain(explanation: &str);
                fn shows_guides() -> bool;
                fn view_size() -> Vec2;
                fn world_from_view() -> Transform;
                fn set_camera(entity: EntityId, camera: Camera);
                fn set_anchor(entity: EntityId, anchor: Anchor);
            }

            /// Playing together.
            trait NetworkHost {
                fn network(entity: EntityId) -> NetworkStatus;
                fn party() -> Value;
                fn called_song(entity: EntityId) -> Value;
                fn shared_messages() -> Value;
                fn order_network(entity: EntityId, order: &str);
            }
        }
    };
}

macro_rules! declare_host {
    ($(#[$doc:meta] trait $subject:ident { $(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)* })*) => {
        $(
            #[$doc]
            pub trait $subject {$(
                #[doc = concat!("As [`crate::abi::HostTable::", stringify!($name), "`] specifies.")]
                fn $name(&mut self, $($argument: $type),*) $(-> $result)?;
            )*}
        )*

        /// The host's side of every call into a plugin. No method may panic, since each is called from C.
        pub trait Host: $($subject +)* {}

        impl<T: $($subject +)*> Host for T {}
    };
}

host_functions!(declare_host);
