//! A small project whose song tells, in every sample, where in it that sample is.

use std::io::Cursor;
use std::rc::Rc;
use std::sync::Arc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_plugin::{Behavior, Component, Context, EntityId, Flag, PluginBuilder};
use beatwright_project::{Files, MemoryFiles};
use beatwright_runtime::Registry;
use beatwright_tests::program::plugins;
use beatwright_tests::simulation::{RATE, Simulation, chart};

pub const LANES: &str = "Note Lanes";
pub const SCENE: &str = "Scenes/Play.scene";
pub const CHART: &str = "Tables/Song.table";
pub const SONG: &str = "Music/Song.wav";
pub const SONG_SECONDS: f64 = 6.0;

/// The left channel counts frames up to this, and the right counts how often it has.
const WRAP: u32 = 8000;

pub fn wav(rate: u32, frames: impl Iterator<Item = [i16; 2]>) -> Vec<u8> {
    let spec =
        hound::WavSpec { channels: 2, sample_rate: rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    frames.flatten().for_each(|sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

pub fn counting_song(seconds: f64) -> Vec<u8> {
    let frames = 0..(seconds * f64::from(RATE)) as u32;
    wav(RATE, frames.map(|frame| [frame % WRAP, frame / WRAP + 1].map(|count| count as i16)))
}

/// Which frame of the song was mixed at a moment, or `None` for silence.
pub fn frame_heard(recording: &[[f32; 2]], seconds: f64) -> Option<i64> {
    let [left, right] = recording[frames(seconds) as usize].map(|sample| (sample * 32768.0).round() as i64);
    (right > 0).then(|| (right - 1) * i64::from(WRAP) + left)
}

pub fn frames(seconds: f64) -> i64 {
    (seconds * f64::from(RATE)).round() as i64
}

/// The lanes' entity. `more` follows its last setting, which is on line 6.
pub fn scene(more: &str) -> String {
    format!(
        "format = 1\n[entities.lanes]\nname = \"{LANES}\"\n[entities.lanes.components.\"core.beat_clock\"]\n\
         [entities.lanes.components.\"rhythm.note_lanes\"]\nsong = \"{SONG}\"\n{more}\n"
    )
}

/// An entity with one component, to follow [`scene`].
pub fn entity(name: &str, component: &str, settings: &str) -> String {
    format!("\n[entities.{name}.components.\"{component}\"]\n{settings}\n")
}

/// An entity that has another do an action at a moment.
pub fn remote(name: &str, at: f64, target: &str, action: &str, with: &str) -> String {
    entity(name, "test.remote", &format!("at = {at}\ntarget = \"{target}\"\naction = \"{action}\"\nwith = \"{with}\""))
}

/// A table of numbers, from its columns' names and its rows' cells. The rows start on line 4.
pub fn table(columns: &[&str], rows: &[&str]) -> String {
    let kind = |name: &str| if ["Action", "Clock"].contains(&name) { "text" } else { "number" };
    let columns: String =
        columns.iter().map(|name| format!("{{ name = {name:?}, type = {:?} }}, ", kind(name))).collect();
    let rows: String = rows.iter().map(|cells| format!("{{ {cells} }},\n")).collect();
    format!("format = 1\ncolumns = [{columns}]\nrows = [\n{rows}]\n")
}

pub fn files(rows: &[&str], more: &str) -> Arc<MemoryFiles> {
    let files = MemoryFiles::with(&[("beatwright.toml", "format = 1\n"), (SCENE, &scene(more)), (CHART, &chart(rows))]);
    files.write(SONG, &counting_song(SONG_SECONDS)).unwrap();
    Arc::new(files)
}

/// Does one thing at one moment. `Hide` and `Show` switch the target's flag, and `Pause` pauses the game.
#[derive(Component)]
struct Remote {
    #[setting]
    at: f64,
    #[setting]
    target: EntityId,
    #[setting]
    action: String,
    #[setting]
    with: String,
    #[output]
    done: bool,
}

impl Behavior for Remote {
    fn step(&mut self, game: &Context<'_>) {
        if game.now().seconds() >= self.at && !std::mem::replace(&mut self.done, true) {
            match self.action.as_str() {
                "Pause" => game.set_flag(game.entity(), Flag::PAUSES_GAME, true, game.now()),
                "Panic" => panic!("the remote melted"),
                switch @ ("Hide" | "Show") => game.set_flag(self.target, Flag::HIDDEN, switch == "Hide", game.now()),
                action => game.call(self.target, action, &self.with.as_str().into()),
            }
        }
    }
}

pub fn registry() -> Rc<Registry> {
    let mut registry = plugins();
    registry.add(None, LoadedPlugin::linked(PluginBuilder::new("test", "Test", "1").component::<Remote>().export()));
    Rc::new(registry)
}

pub fn start(files: Arc<MemoryFiles>) -> Simulation {
    let mut game = Simulation::with_plugins(registry(), files, &[]);
    game.recording = Some(Vec::new());
    game
}

/// A game of these notes, at 120 BPM, with `more` added to its scene.
pub fn lanes(rows: &[&str], more: &str) -> Simulation {
    start(files(rows, more))
}

/// Each judgment so far: when it was made, and its points.
pub fn judgments(game: &Simulation) -> Vec<(f64, i64)> {
    let messages = game.playback.game.log().messages.iter();
    let judged = messages.filter(|message| ["Hit", "Miss"].contains(&message.name.as_str()));
    judged.map(|message| (message.time.seconds(), message.data.integer().unwrap_or(0))).collect()
}

pub fn points(game: &Simulation) -> Vec<i64> {
    judgments(game).into_iter().map(|(_, points)| points).collect()
}

/// Some of the lanes' outputs, as a Text would show them.
pub fn shown<const COUNT: usize>(game: &Simulation, outputs: [&str; COUNT]) -> [String; COUNT] {
    outputs.map(|name| game.output(LANES, name).to_string())
}

pub fn heard(game: &Simulation, seconds: f64) -> Option<i64> {
    frame_heard(game.recording.as_ref().unwrap(), seconds)
}

/// An image of one colour, twice as wide as it is high.
pub fn png(color: [u8; 4]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(32, 16, color.into()).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}
