//! The editor without its window, on files in memory and a clock that the test moves.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use beatwright_audio::OfflineOutput;
use beatwright_plugin::Value;
use beatwright_project::{Files, MemoryFiles, Project, SaveData, TestDisk};
use beatwright_runtime::{Deed, PlayerInput, Registry};
use beatwright_session::panels::PanelKind;
use beatwright_session::{Call, Session, Workspace};
use beatwright_time::{DeviceTime, Micros, Monotonic};

use crate::jobs::HeldJobs;
use crate::simulation::{RATE, files_of};

/// A call whose arguments are all text, as if typed.
pub fn call(command: &str, arguments: &[(&str, &str)]) -> Call {
    arguments.iter().fold(Call::to(command), |call, &(name, value)| call.with(name, value))
}

/// A session with a project open.
pub struct Studio {
    /// The editor.
    pub session: Session,
    /// Everything that has been mixed, once a test has made it `Some`.
    pub recording: Option<Vec<[f32; 2]>>,
    /// What runs its jobs, at once unless a test holds them.
    pub jobs: Arc<HeldJobs>,
    disk: Arc<TestDisk>,
    output: OfflineOutput,
    now: Micros,
    coming: Vec<(Monotonic, Deed)>,
}

impl Studio {
    /// Opens a template, with some files added or replaced.
    pub fn open(template: &str, changes: &[(&str, &str)]) -> Self {
        Self::with_plugins(crate::program::shared_plugins(), files_of(template, changes))
    }

    /// Opens any files with any plugins.
    pub fn with_plugins(registry: Rc<Registry>, files: Arc<MemoryFiles>) -> Self {
        let (disk, jobs) = (Arc::new(TestDisk::holding(files)), Arc::new(HeldJobs::default()));
        let project = Project::open(disk.clone(), jobs.clone()).expect("the project opens");
        let mut session = Session::new(registry);
        session.open(project, SaveData::default()).expect("no other project is open");
        let output = OfflineOutput::new(RATE);
        let mut studio = Self { session, recording: None, jobs, disk, output, now: Micros::ZERO, coming: Vec::new() };
        studio.frame(Vec::new());
        studio
    }

    /// The open project.
    pub fn workspace(&self) -> &Workspace {
        self.session.workspace().expect("a project is open")
    }

    /// Runs a call that must succeed, and a frame in which no time passes.
    #[track_caller]
    pub fn send(&mut self, call: Call) {
        if let Err(cause) = self.session.run(call.clone()) {
            panic!("{call:?} was refused: {cause}");
        }
        self.frame(Vec::new());
    }

    /// As [`Self::send`], with arguments as if typed.
    #[track_caller]
    pub fn run(&mut self, command: &str, arguments: &[(&str, &str)]) {
        self.send(call(command, arguments));
    }

    /// Runs a command that must be refused without a change to any file, and gives the cause.
    #[track_caller]
    pub fn refused(&mut self, command: &str, arguments: &[(&str, &str)]) -> String {
        let before = self.files();
        let cause = self.session.run(call(command, arguments)).expect_err("the call is refused");
        assert!(self.files() == before, "{command} was refused, yet changed a file");
        cause
    }

    /// Whether a command can be run now.
    pub fn is_enabled(&self, command: &str) -> bool {
        self.session.commands.find(command).expect("the command exists").is_enabled(&self.session)
    }

    /// One of a panel's properties.
    #[track_caller]
    pub fn property(&self, panel: PanelKind, name: &str) -> Value {
        let found = self.session.inspect(panel).into_iter().find(|(other, _)| *other == name);
        found.unwrap_or_else(|| panic!("{panel:?} has no property {name}")).1
    }

    /// A property as text.
    #[track_caller]
    pub fn shows(&self, panel: PanelKind, name: &str) -> String {
        self.property(panel, name).to_string()
    }

    /// A property that is a list, as text.
    #[track_caller]
    pub fn lines(&self, panel: PanelKind, name: &str) -> Vec<String> {
        let Value::List(items) = self.property(panel, name) else { panic!("{name} is no list") };
        items.iter().map(Value::to_string).collect()
    }

    /// An output of the entity with this name, in the game that is on show.
    #[track_caller]
    pub fn output(&self, entity: &str, name: &str) -> Value {
        self.workspace().shown().output(entity, name).unwrap_or_else(|| panic!("{entity} has no {name}")).clone()
    }

    /// The texts and image paths in the Game view, from back to front.
    pub fn texts(&mut self) -> Vec<String> {
        crate::simulation::texts_of(self.session.workspace_mut().expect("a project is open").draw())
    }

    /// Has the player hold a control, such as `D` or `Pad A`, between two moments that are so many seconds from now.
    pub fn press(&mut self, control: &str, down: f64, up: f64) {
        let control = control.parse().expect("the control exists");
        let deed = |after, down| {
            (Monotonic(self.now + Micros::from_seconds(after)), Deed::Button { control, device: 0, down })
        };
        self.coming.extend([deed(down, true), deed(up, false)]);
        self.coming.sort_by_key(|(time, _)| *time);
    }

    /// Lets so many seconds pass, at 60 frames a second.
    pub fn wait(&mut self, seconds: f64) {
        let end = self.now + Micros::from_seconds(seconds);
        while self.now < end {
            self.now = (self.now + Micros::from_frames(1, 60)).min(end);
            self.frame(Vec::new());
        }
    }

    /// Lets so many seconds pass without a frame.
    pub fn stall(&mut self, seconds: f64) {
        self.now += Micros::from_seconds(seconds);
    }

    fn frame(&mut self, changed: Vec<String>) {
        self.output.advance_to(DeviceTime(self.now), self.recording.as_mut());
        let deeds = self.coming.extract_if(.., |(stamp, _)| stamp.0 <= self.now).collect();
        self.session.advance(changed, &mut self.output, &PlayerInput { deeds, complete_until: Monotonic(self.now) });
    }

    /// A file's text, as it is saved.
    #[track_caller]
    pub fn file(&self, path: &str) -> String {
        String::from_utf8_lossy(&self.disk.read(path).expect("the file exists")).into_owned()
    }

    /// Every file's text by its path, to compare with another moment's.
    pub fn files(&self) -> BTreeMap<String, String> {
        self.disk.list().into_iter().map(|path| (path.clone(), self.file(&path))).collect()
    }

    /// Saves a file, as another program would.
    pub fn save_file(&mut self, path: &str, text: &str) {
        self.disk.files.write(path, text.as_bytes()).expect("memory is never full");
        self.frame(vec![path.into()]);
    }

    /// Removes a file, as another program would.
    pub fn remove_file(&mut self, path: &str) {
        self.disk.files.remove(path).expect("memory is never locked");
        self.frame(vec![path.into()]);
    }

    /// Has the editor's writes fail, or work again.
    pub fn fill_disk(&self, is_full: bool) {
        self.disk.set_full(is_full);
    }

    /// How many files the editor has written.
    pub fn writes(&self) -> usize {
        self.disk.writes()
    }
}
