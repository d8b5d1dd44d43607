//! One seed's random work on one template, which is then all undone and redone.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, LazyLock};

use beatwright_project::{Files, TestDisk};
use beatwright_runtime::Deed;
use beatwright_session::{Call, Command, Workspace};
use beatwright_tests::program::template_names;
use beatwright_tests::simulation::files_of;
use egui::vec2;
use fastrand::Rng;

use super::arguments::Arguments;
use super::hands::any_gesture;
use super::rig::Rig;

pub static TEMPLATES: LazyLock<Vec<String>> = LazyLock::new(template_names);
const CONTROLS: [&str; 14] = [
    "D",
    "F",
    "J",
    "K",
    "Space",
    "Enter",
    "Escape",
    "ArrowLeft",
    "ArrowRight",
    "ArrowUp",
    "ArrowDown",
    "X",
    "Z",
    "Pad A",
];
const PLAYING: [&str; 12] = [
    "Game.Play",
    "Game.Play",
    "Game.Play",
    "Game.Seek",
    "Game.Seek",
    "Game.Pause",
    "Game.Step",
    "Game.Autoplay",
    "Game.WatchReplay",
    "Game.Stop",
    "Chart.Record",
    "Chart.PlayGame",
];
const TRAIL: usize = 12;
const TRIES: usize = 4;

/// How often each command was called, and how often it was not refused.
pub type Tally = BTreeMap<String, [usize; 2]>;

pub struct Episode<'a> {
    rig: &'a mut Rig,
    tally: &'a mut Tally,
    /// The last things that were done.
    pub trail: VecDeque<String>,
    pub tells_all: bool,
    rng: Rng,
    template: &'static str,
    /// Whether other programs also delete and break files, which no undo takes back.
    is_rough: bool,
    /// Whether it goes on in the project that is open, and leaves that open with its work undone.
    stays: bool,
    /// The files as the oldest step of the history found them.
    first: BTreeMap<String, Vec<u8>>,
}

impl<'a> Episode<'a> {
    pub fn new(rig: &'a mut Rig, tally: &'a mut Tally, seed: u64) -> Self {
        // New entities take their ids from it.
        fastrand::seed(seed);
        let (template, is_rough) = (TEMPLATES[seed as usize % TEMPLATES.len()].as_str(), seed % 4 == 3);
        let (trail, first) = Default::default();
        Self { rig, tally, trail, tells_all: false, rng: Rng::with_seed(seed), template, is_rough, stays: false, first }
    }

    /// One of a series in a project that stays open.
    pub fn staying_in(self, template: &'static str) -> Self {
        Self { template, is_rough: false, stays: true, ..self }
    }

    /// Does so many things, and calls `between` after each.
    pub fn run(&mut self, length: usize, mut between: impl FnMut()) {
        if self.stays && self.rig.workspace().is_some() {
            self.first = self.files();
        } else {
            self.rig.disk = Arc::new(TestDisk::holding(files_of(self.template, &[])));
            self.open();
        }
        self.resize(1280.0, 800.0);
        self.send(Call::to("View.Reset")).unwrap();
        for _ in 0..length {
            self.act();
            if self.rng.bool() {
                self.rig.frame(Vec::new())
            } else {
                self.rig.tick()
            }
            if self.rig.workspace().is_none() {
                self.open();
            }
            between();
        }
        self.undo_and_redo_all(&mut between);
        if self.stays {
            self.go_all_the_way("Edit.Undo", usize::MAX, &mut between);
        } else {
            self.rig.close();
        }
    }

    fn note(&mut self, deed: String) {
        if self.tells_all {
            println!("{deed}");
        }
        self.trail.push_back(deed);
        self.trail.drain(..self.trail.len().saturating_sub(TRAIL));
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        self.rig.disk.list().into_iter().map(|path| (path.clone(), self.rig.disk.read(&path).unwrap())).collect()
    }

    fn open(&mut self) {
        self.note(format!("open {}", self.template));
        if let Err(cause) = self.rig.open() {
            assert!(self.is_rough, "the editor's own edits keep the project from opening: {cause}");
            self.rig.disk = Arc::new(TestDisk::holding(files_of(self.template, &[])));
            self.rig.open().unwrap();
        }
        self.first = self.files();
    }

    fn resize(&mut self, width: f32, height: f32) {
        self.rig.window = vec2(width, height);
        self.rig.editor.resize(self.rig.window);
    }

    fn act(&mut self) {
        match self.rng.u8(..100) {
            0..52 => {
                let session = &*self.rig.editor.session();
                // Closing starts the history afresh, so it is left to the odd click.
                let usable = session.commands.iter().filter(|it| it.is_enabled(session) && it.id != "File.Close");
                let command = self.rng.choice(Vec::from_iter(usable)).unwrap().clone();
                self.call(&command);
            }
            52..60 => self.call_one_of(&["Hierarchy.Select", "Inspector.Set", "Inspector.Set", "Chart.AddNote"]),
            60..66 => self.call_one_of(&["Edit.Undo", "Edit.Undo", "Edit.Redo"]),
            66..73 => self.call_one_of(&PLAYING),
            73..81 => self.play(),
            81..94 => {
                for events in any_gesture(self.rig.window, &mut self.rng) {
                    self.note(format!("{events:?}"));
                    self.rig.frame(events);
                }
            }
            94..97 => self.edit_from_outside(),
            _ => self.disturb(),
        }
    }

    fn call_one_of(&mut self, ids: &[&str]) {
        let command = self.rig.editor.session().commands.find(self.rng.choice(ids).unwrap()).unwrap().clone();
        self.call(&command);
    }

    fn call(&mut self, command: &Command) {
        let mut arguments = Arguments::any(self.rig.editor.session(), command, &mut self.rng);
        for _ in 0..TRIES {
            match self.send(arguments.call(&command.id)) {
                Err(cause) if arguments.mend(&cause, &mut self.rng) => {}
                _ => return,
            }
        }
    }

    fn send(&mut self, call: Call) -> Result<(), String> {
        self.note(format!("{call:?}"));
        let [calls, done] = self.tally.entry(call.command.clone()).or_default();
        *calls += 1;
        self.rig.session().run(call).inspect(|()| *done += 1)
    }

    fn play(&mut self) {
        let is_live = |open: &Workspace| open.is_running() || open.chart().listening.is_some();
        if !self.rig.workspace().is_some_and(is_live) && self.rng.u8(..4) > 0 {
            self.rig.jobs.0.release();
            _ = self.send(Call::to("Game.Play"));
        }
        let ticks = self.rng.usize(1..150);
        self.note(format!("{ticks} sixtieths of a second with presses"));
        for _ in 0..ticks {
            if self.rng.u8(..4) == 0 {
                let control = self.rng.choice(CONTROLS).unwrap().parse().unwrap();
                self.rig.deeds.push(Deed::Button { control, device: 0, down: self.rng.bool() });
            }
            self.rig.tick();
        }
    }

    fn disturb(&mut self) {
        let which = self.rng.u8(..8);
        self.note(format!("disturbance {which}"));
        self.rig.disk.set_full(which == 0);
        match which {
            1 => self.rig.jobs.0.run(),
            2 => {
                let (width, height) = (self.rng.u16(720..2000), self.rng.u16(480..1200));
                self.resize(width.into(), height.into());
            }
            3 => self.rig.deeds.push(Deed::Interrupted),
            _ => self.rig.jobs.0.release(),
        }
    }

    /// Changes a digit of a document or, in a rough episode, may cut it short or delete it.
    fn edit_from_outside(&mut self) {
        let (files, Some(workspace)) = (self.rig.disk.files.clone(), self.rig.workspace()) else { return };
        let documents = files.list().into_iter().filter(|path| workspace.project.document(path).is_some());
        let Some(path) = self.rng.choice(Vec::from_iter(documents)) else { return };
        let before = files.read(&path).unwrap();
        let digits = (0..before.len()).filter(|&at| before[at].is_ascii_digit());
        let Some(at) = self.rng.choice(Vec::from_iter(digits)) else { return };
        let (digit, manner) = (self.rng.u8(b'0'..=b'9'), self.rng.u8(..if self.is_rough { 4 } else { 1 }));
        self.note(format!("another program changes {path} at byte {at}, in manner {manner}"));
        match manner {
            2 => files.write(&path, &before[..at]),
            3 => files.remove(&path),
            _ => files.write(&path, &[&before[..at], &[digit], &before[at + 1..]].concat()),
        }
        .unwrap();
        self.rig.changed.push(path.clone());
        self.rig.frame(Vec::new());
        let is_broken = self.rig.workspace().and_then(|open| open.project.document(&path)?.fault()).is_some();
        if is_broken && (!self.is_rough || self.rng.bool()) {
            files.write(&path, &before).unwrap();
            self.rig.changed.push(path);
        }
    }

    /// Says how many steps it took.
    fn go_all_the_way(&mut self, command: &str, most: usize, between: &mut impl FnMut()) -> usize {
        let is_enabled = |rig: &mut Rig| {
            let session = &*rig.session();
            session.commands.find(command).unwrap().is_enabled(session)
        };
        for steps in 0..most {
            if !is_enabled(self.rig) {
                return steps;
            }
            if let Err(cause) = self.send(Call::to(command)) {
                assert!(self.is_rough, "{command} was refused: {cause}");
                return steps;
            }
            between();
        }
        most
    }

    fn assert_files_are(&self, wanted: &BTreeMap<String, Vec<u8>>, when: &str) {
        let files = self.files();
        if let Some(path) = files.keys().chain(wanted.keys()).find(|&path| files.get(path) != wanted.get(path)) {
            let [now, wanted] = [&files, wanted].map(|files| files.get(path).map(|it| String::from_utf8_lossy(it)));
            let lines = now.iter().zip(&wanted).flat_map(|(now, wanted)| now.lines().zip(wanted.lines()));
            let first = lines.into_iter().find(|(now, wanted)| now != wanted);
            let lengths = [&now, &wanted].map(|text| text.as_ref().map(|text| text.len()));
            assert!(self.is_rough, "{path} differs with {when}: lengths {lengths:?}, lines {first:?}");
        }
    }

    fn undo_and_redo_all(&mut self, between: &mut impl FnMut()) {
        self.rig.disk.set_full(false);
        self.rig.jobs.0.release();
        for command in ["Chart.Stop", "Game.Stop"] {
            _ = self.send(Call::to(command));
        }
        self.rig.tick();
        let saved = self.send(Call::to("File.Save"));
        assert!(saved.is_ok() || self.is_rough, "{saved:?}");
        let last = self.files();
        let steps = self.go_all_the_way("Edit.Undo", usize::MAX, between);
        self.assert_files_are(&self.first, "all undone");
        self.go_all_the_way("Edit.Redo", steps, between);
        self.assert_files_are(&last, "all redone");
    }
}
