//! The whole editor on files in memory and a simulated clock. It can reach no disk, network or other program.

use std::rc::Rc;
use std::sync::Arc;

use beatwright_audio::OfflineOutput;
use beatwright_editor::Offscreen;
use beatwright_plugin::abi::LoadedPlugin;
use beatwright_project::{InlineJobs, Jobs, MANIFEST, MemoryFiles, Project, SaveData, TestDisk};
use beatwright_runtime::{Deed, PlayerInput, Registry};
use beatwright_session::{Request, Session, Workspace};
use beatwright_tests::jobs::HeldJobs;
use beatwright_tests::simulation::RATE;
use beatwright_time::{DeviceTime, Micros, Monotonic};
use egui::{Event, Vec2, vec2};

/// Linked in, since a library has an allocator and a panic hook of its own, which the soak would not see.
fn plugins() -> Rc<Registry> {
    let mut registry = Registry::default();
    for plugin in [
        beatwright_actions::plugin(),
        beatwright_adaptive_audio::plugin(),
        beatwright_basics::plugin(),
        beatwright_beat_grid::plugin(),
        beatwright_level_events::plugin(),
        beatwright_network::plugin(),
        beatwright_rhythm::plugin(),
    ] {
        registry.add(None, LoadedPlugin::linked(plugin));
    }
    // Linking Rhai would give `String` a second `Add`, and keep `text + &other` from compiling anywhere in the suite.
    registry.add(None, beatwright_platform::libraries::load(&beatwright_tests::program::library("scripting")));
    Rc::new(registry)
}

/// Everything runs on one thread, so that a seed repeats. Saves are never held, since commands wait for them.
#[derive(Default)]
pub struct LateJobs(pub HeldJobs);

impl Jobs for LateJobs {
    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        self.0.spawn(job);
    }

    fn spawn_aside(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }
}

pub struct Rig {
    pub editor: Offscreen,
    pub window: Vec2,
    pub disk: Arc<TestDisk>,
    pub jobs: Arc<LateJobs>,
    /// What the next frame is told of.
    pub changed: Vec<String>,
    pub deeds: Vec<Deed>,
    /// The last file that was exported, which the next import reads.
    exported: (String, Vec<u8>),
    output: OfflineOutput,
    now: Micros,
    pub frames: usize,
    /// The steps that games have taken as time passed.
    pub steps: usize,
}

impl Rig {
    pub fn new() -> Self {
        let window = vec2(1280.0, 800.0);
        Self {
            editor: Offscreen::new(plugins(), window),
            window,
            disk: Arc::default(),
            jobs: Arc::default(),
            changed: Vec::new(),
            deeds: Vec::new(),
            exported: Default::default(),
            output: OfflineOutput::new(RATE),
            now: Micros::ZERO,
            frames: 0,
            steps: 0,
        }
    }

    pub fn session(&mut self) -> &mut Session {
        self.editor.session()
    }

    pub fn workspace(&mut self) -> Option<&Workspace> {
        self.session().workspace()
    }

    /// Opens the project on its disk.
    pub fn open(&mut self) -> Result<(), String> {
        let project = Project::open(self.disk.clone(), self.jobs.clone()).map_err(|problem| problem.to_string())?;
        self.editor.open(project, SaveData::open(Arc::new(MemoryFiles::default()), Arc::new(InlineJobs), "saves"))
    }

    /// Puts an empty project in the place of the open one.
    pub fn close(&mut self) {
        self.session().abandon();
        self.jobs.0.release();
        self.frame(Vec::new());
        // Panels keep what they last showed until another project is opened.
        self.disk = Arc::new(TestDisk::holding(Arc::new(MemoryFiles::with(&[(MANIFEST, "format = 1\n")]))));
        self.open().unwrap();
        self.exported = Default::default();
        (0..2).for_each(|_| self.frame(Vec::new()));
    }

    /// Lets a sixtieth of a second pass, as in a window that is hidden.
    pub fn tick(&mut self) {
        let steps = |rig: &mut Self| Some(rig.workspace()?.playback()?.game.steps());
        let before = steps(self);
        self.now += Micros::from_frames(1, 60);
        self.output.advance_to(DeviceTime(self.now), None);
        let now = Monotonic(self.now);
        let input = PlayerInput { deeds: self.deeds.drain(..).map(|deed| (now, deed)).collect(), complete_until: now };
        self.editor.session().advance(std::mem::take(&mut self.changed), &mut self.output, &input);
        self.steps += steps(self).zip(before).map_or(0, |(after, before)| after.saturating_sub(before));
    }

    pub fn frame(&mut self, events: Vec<Event>) {
        self.tick();
        self.frames += 1;
        let mut incidents = self.workspace().into_iter().flat_map(|open| open.shown().incidents());
        let panic = incidents.find(|remark| remark.problem.text.contains("panicked"));
        assert_eq!(panic.map(|remark| &remark.problem), None);
        drop(incidents);
        for request in self.editor.sealed_frame(events) {
            match request {
                Request::WriteFile(offered) => self.exported = offered.files.into_iter().next().unwrap_or_default(),
                Request::ReadFile(wanted) => {
                    self.editor.session().take_file(wanted, &self.exported.0, self.exported.1.clone())
                }
                _ => {}
            }
        }
    }
}
