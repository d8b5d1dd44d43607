//! One game played twice at once, and scenes written in a line an entity.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use beatwright_plugin::{InputKind, Value, Vec2, vec2};
use beatwright_project::MemoryFiles;
use beatwright_runtime::Deed;
use beatwright_tests::simulation::{RATE, Simulation, files_of};
use beatwright_time::Micros;

/// An entity whose id is its name. Its own settings, and each component's, are separated by semicolons.
pub fn entity(name: &str, own: &str, components: &[(&str, &str)]) -> String {
    let lines = |settings: &str| settings.replace("; ", "\n");
    let component =
        |(key, settings): &(&str, &str)| format!("[entities.'{name}'.components.'{key}']\n{}\n", lines(settings));
    format!(
        "[entities.'{name}']\nname = '{name}'\n{}\n{}",
        lines(own),
        components.iter().map(component).collect::<String>()
    )
}

pub fn scene(entities: &[String]) -> String {
    format!("format = 1\n{}", entities.concat())
}

/// A game beside a twin that gets the same input but is rebuilt from its saved state after every frame. Each frame must
/// look the same in both, with the same messages, so a test of what a piece does is also a test that it rewinds.
pub struct Twins {
    unbroken: Simulation,
    rebuilt: Simulation,
    frames: i64,
}

impl Deref for Twins {
    type Target = Simulation;
    fn deref(&self) -> &Simulation {
        &self.unbroken
    }
}

impl DerefMut for Twins {
    fn deref_mut(&mut self) -> &mut Simulation {
        &mut self.unbroken
    }
}

impl Twins {
    /// The scene `Main`, with the song `Drums.tune`, the sound `Blip.tune` and any other files.
    pub fn new(entities: &[String], files: &[(&str, &str)]) -> Self {
        let main = scene(entities);
        let standard = [("Scenes/Main.scene", main.as_str()), ("Drums.tune", super::DRUMS), ("Blip.tune", super::BLIP)];
        Self::of(|| files_of("empty", &[&standard, files].concat()), &[])
    }

    pub fn of(files: impl Fn() -> Arc<MemoryFiles>, overrides: &[&str]) -> Self {
        let [mut unbroken, mut rebuilt] = [(); 2].map(|()| Simulation::new(files(), overrides));
        unbroken.recording = Some(Vec::new());
        rebuilt.playback.game.keep_snapshots_every(1);
        Self { unbroken, rebuilt, frames: 0 }
    }

    pub fn both(&mut self, act: impl Fn(&mut Simulation)) {
        act(&mut self.unbroken);
        act(&mut self.rebuilt);
    }

    fn clock(&self) -> f64 {
        Micros::from_frames(self.frames, 60).seconds()
    }

    /// Lets so many seconds go by.
    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * 60.0).round() as usize {
            let time = Micros::from_frames(self.frames, 60);
            self.frames += 1;
            self.both(|game| game.frame_at(time));
            self.rebuilt.with(|playback, outside| playback.game.seek(playback.game.steps(), outside));
            assert!(self.unbroken.draw() == self.rebuilt.draw(), "the rebuilt game looks different at {time:?}");
        }
        assert_eq!(self.unbroken.playback.game.log().messages, self.rebuilt.playback.game.log().messages);
    }

    /// Holds a key or a button for so many seconds, and waits a little after it.
    pub fn hold(&mut self, control: &str, seconds: f64) {
        let down = self.clock() + 0.005;
        self.both(|game| game.press(control, down, down + seconds));
        self.wait(seconds + 0.1);
    }

    pub fn tap(&mut self, controls: &[&str]) {
        controls.iter().for_each(|control| self.hold(control, 0.05));
    }

    /// Puts the mouse's button (0) or a finger down at one point, and lifts it at another after so many seconds.
    pub fn drag(&mut self, id: u32, from: Vec2, to: Vec2, seconds: f64) {
        let start = self.clock();
        let deeds = [
            (0.0, from, InputKind::POINTER_DOWN),
            (0.02, to, InputKind::POINTER_MOVE),
            (seconds, to, InputKind::POINTER_UP),
        ];
        for (after, position, kind) in deeds {
            self.both(|game| game.at(start + after, Deed::Pointer { id, position, kind }));
        }
        self.wait(seconds + 0.1);
    }

    pub fn click(&mut self, id: u32, x: f32, y: f32) {
        self.drag(id, vec2(x, y), vec2(x, y), 0.05);
    }

    /// An output, as a Text would show it.
    pub fn says(&self, entity: &str, output: &str) -> String {
        assert_eq!(self.unbroken.output(entity, output), self.rebuilt.output(entity, output));
        self.output(entity, output).to_string()
    }

    pub fn scene_name(&self) -> String {
        self.playback.game.scene().name().to_string()
    }

    /// What each message of one name carried.
    pub fn data_of(&self, name: &str) -> Vec<String> {
        let messages = self.playback.game.log().messages.iter().filter(|message| message.name == name);
        messages.map(|message| Value::to_string(&message.data)).collect()
    }

    /// Where the frontmost thing that an entity draws is in the world, if it draws anything.
    pub fn place_of(&mut self, entity: &str) -> Option<[f64; 2]> {
        let list = self.draw();
        let item = list.items.iter().rfind(|item| self.playback.game.name_of(item.entity) == Some(entity))?;
        Some([item.transform.origin.x, item.transform.origin.y].map(f64::from))
    }

    /// The loudest sample of the last so many seconds.
    pub fn peak(&self, seconds: f64) -> f32 {
        let recent = self.recording.iter().flatten().rev().take((seconds * f64::from(RATE)) as usize);
        recent.map(|[left, _]| left.abs()).fold(0.0, f32::max)
    }

    /// When, in seconds of the recording, a sound began after at least 30 ms of silence.
    pub fn onsets(&self) -> Vec<f64> {
        let loud = self.recording.iter().flatten().enumerate().filter(|(_, [left, _])| left.abs() > 0.003);
        let mut last = f64::MIN;
        let times = loud.map(|(frame, _)| frame as f64 / f64::from(RATE));
        times.filter(|&time| time - std::mem::replace(&mut last, time) > 0.03).collect()
    }
}
