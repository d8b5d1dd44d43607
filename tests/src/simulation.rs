//! A game in this process, on a clock that the test moves. Unlike a headless run, it takes the path of a windowed one:
//! stamped presses, stalls, pauses and live edits.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_audio::OfflineOutput;
use beatwright_platform::disk::Folder;
use beatwright_plugin::{DrawList, InputKind, Value, Vec2};
use beatwright_project::{Files, InlineJobs, MemoryFiles, Project, SaveData};
use beatwright_runtime::{Deed, Game, Outside, Playback, PlayerInput, Registry, Setup};
use beatwright_time::{DeviceTime, Micros, Monotonic};

/// The frame rate of [`Simulation::recording`].
pub const RATE: u32 = 48_000;

/// A template's files in memory, with some added or replaced.
pub fn files_of(template: &str, changes: &[(&str, &str)]) -> Arc<MemoryFiles> {
    let (source, files) = (Folder::new(crate::program::template(template)), MemoryFiles::with(changes));
    for path in source.list().into_iter().filter(|path| changes.iter().all(|(changed, _)| changed != path)) {
        files.write(&path, &source.read(&path).expect("a listed file can be read")).expect("memory is never full");
    }
    Arc::new(files)
}

/// The text of a chart, from rows such as `Beat = 4, Lane = 1`. They are named `Note 1` and so on, from line 9.
pub fn chart(rows: &[&str]) -> String {
    let columns = [("Beat", "number"), ("Lane", "integer"), ("Hold", "number"), ("Difficulty", "choices")];
    let columns = columns.map(|(name, kind)| format!("  {{ name = \"{name}\", type = \"{kind}\" }},\n")).concat();
    let rows: String =
        rows.iter().zip(1..).map(|(cells, number)| format!("  {{ _name = \"Note {number}\", {cells} }},\n")).collect();
    format!("format = 1\ncolumns = [\n{columns}]\nrows = [\n{rows}]\n")
}

pub(crate) fn texts_of(list: &DrawList) -> Vec<String> {
    list.items.iter().map(|item| list.text_of(item).to_owned()).filter(|text| !text.is_empty()).collect()
}

/// A game, its files, and a clock.
pub struct Simulation {
    /// The project's files.
    pub files: Arc<MemoryFiles>,
    /// The project.
    pub project: Project,
    /// The save data, in memory.
    pub saves: SaveData,
    /// The game.
    pub playback: Playback,
    /// The time between two frames.
    pub frame: Micros,
    /// Everything that has been mixed, once a test has made it `Some`.
    pub recording: Option<Vec<[f32; 2]>>,
    output: OfflineOutput,
    now: Micros,
    coming: Vec<(Monotonic, Deed)>,
}

impl Simulation {
    /// A project's first scene with the workspace's plugins, and overrides written as for `--set`. Its first frame comes
    /// at time 0, with the first [`Self::run_until`].
    pub fn new(files: Arc<MemoryFiles>, overrides: &[&str]) -> Self {
        Self::with_plugins(crate::program::shared_plugins(), files, overrides)
    }

    /// As [`Self::new`], with other plugins.
    pub fn with_plugins(registry: Rc<Registry>, files: Arc<MemoryFiles>, overrides: &[&str]) -> Self {
        let mut project = Project::open(files.clone(), Arc::new(InlineJobs)).expect("the project opens");
        project.use_upgrades(registry.upgrades());
        let overrides = overrides.iter().map(|text| text.parse().expect("the override is well formed")).collect();
        let setup = Setup { overrides, ..Setup::default() };
        setup.scene(&project, &registry).expect("the scene loads and the overrides fit it");
        Self {
            files,
            project,
            saves: SaveData::default(),
            playback: Playback::new(Game::new(registry, setup)),
            frame: Micros::from_frames(1, 60),
            recording: None,
            output: OfflineOutput::new(RATE),
            now: Micros::ZERO,
            coming: Vec::new(),
        }
    }

    /// Moves the clock on without a frame, as for a program that was up long before its game started.
    pub fn start_at(&mut self, seconds: f64) {
        self.now = Micros::from_seconds(seconds);
    }

    /// Has the player do something at so many seconds on the clock.
    pub fn at(&mut self, seconds: f64, deed: Deed) {
        self.coming.push((Monotonic::from_seconds(seconds), deed));
        self.coming.sort_by_key(|(time, _)| *time);
    }

    /// Has the player hold a control, such as `D` or `Pad A`, between two moments on the clock.
    pub fn press(&mut self, control: &str, down: f64, up: f64) {
        let control = control.parse().expect("the control exists");
        self.at(down, Deed::Button { control, device: 0, down: true });
        self.at(up, Deed::Button { control, device: 0, down: false });
    }

    /// Has the mouse (0) or a finger hold a point of the world between two moments on the clock.
    pub fn touch(&mut self, id: u32, position: Vec2, down: f64, up: f64) {
        self.at(down, Deed::Pointer { id, position, kind: InputKind::POINTER_DOWN });
        self.at(up, Deed::Pointer { id, position, kind: InputKind::POINTER_UP });
    }

    /// Runs frames until the clock says so many seconds.
    pub fn run_until(&mut self, seconds: f64) {
        self.frame_at(self.now);
        while self.now < Micros::from_seconds(seconds) {
            self.frame_at((self.now + self.frame).min(Micros::from_seconds(seconds)));
        }
    }

    /// Runs one frame at a moment, however long after the last.
    pub fn frame_at(&mut self, time: Micros) {
        self.now = time;
        self.output.advance_to(DeviceTime(time), self.recording.as_mut());
        let deeds = self.coming.extract_if(.., |(stamp, _)| stamp.0 <= time).collect();
        let outside = &mut Outside { project: &mut self.project, saves: &mut self.saves };
        self.playback.advance(outside, &mut self.output, &PlayerInput { deeds, complete_until: Monotonic(time) });
    }

    /// Does something to the game that needs its files and save data.
    pub fn with<T>(&mut self, act: impl FnOnce(&mut Playback, &mut Outside<'_>) -> T) -> T {
        act(&mut self.playback, &mut Outside { project: &mut self.project, saves: &mut self.saves })
    }

    /// Saves a file, as another program would.
    pub fn save_file(&mut self, path: &str, text: &str) {
        self.files.write(path, text.as_bytes()).expect("memory is never full");
        self.project.refresh(vec![path.into()]);
    }

    /// An output of the entity with this name.
    pub fn output(&self, entity: &str, name: &str) -> Value {
        self.playback.game.output(entity, name).unwrap_or_else(|| panic!("{entity} has no output {name}")).clone()
    }

    /// An output that is a number.
    pub fn number(&self, entity: &str, name: &str) -> f64 {
        self.output(entity, name).number().unwrap_or_else(|| panic!("{entity}'s {name} is no number"))
    }

    /// When each message of one name was sent, in seconds of the game's time.
    pub fn times_of(&self, name: &str) -> Vec<f64> {
        let messages = self.playback.game.log().messages.iter();
        messages.filter(|message| message.name == name).map(|message| message.time.seconds()).collect()
    }

    /// What is on the screen now.
    pub fn draw(&mut self) -> DrawList {
        self.with(|playback, outside| playback.draw(outside).clone())
    }

    /// The texts and image paths that are on the screen now, from back to front.
    pub fn texts(&mut self) -> Vec<String> {
        texts_of(&self.draw())
    }

    /// Every warning and error that stands, as the user is told it.
    pub fn problems(&self) -> Vec<String> {
        self.playback.game.all_problems(&self.project, &self.saves).map(|problem| problem.to_string()).collect()
    }
}
