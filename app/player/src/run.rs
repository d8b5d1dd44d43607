//! One run of a game, with or without a window: getting it ready, each frame, and what it leaves behind.

use std::path::PathBuf;
use std::sync::Arc;

use beatwright_platform::disk::Threads;
use beatwright_platform::plugins::{News, Plugins};
use beatwright_play::{Console, Play};
use beatwright_plugin::network::NetworkOrder;
use beatwright_project::{InlineJobs, Jobs, PlayerSetting, Problem, SaveData};
use beatwright_runtime::{Ending, Game, Outside, Playback, Replay, Script, Setup};

use crate::tape::Tape;
use crate::{open_saves, read_sheet, read_text, write_file};

/// The size of the window of a project that names none.
const USUAL_SIZE: [u32; 2] = [1280, 720];

/// How to run a game.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    /// The scene, and the settings that differ from it.
    pub setup: Setup,
    /// With a frame rate, it runs in simulated time without a window or a device.
    pub headless_fps: Option<u32>,
    /// The window's or the screenshot's size. All zeros is the project's own.
    pub size: [u32; 2],
    /// When it ends.
    pub ending: Ending,
    /// Whether every note is pressed on time.
    pub autoplay: bool,
    /// A table of scripted presses.
    pub presses: Option<PathBuf>,
    /// A replay to play back.
    pub replay: Option<PathBuf>,
    /// Player settings for this run alone.
    pub settings: Vec<(PlayerSetting, f64)>,
    /// Where the save data is.
    pub save_folder: Option<PathBuf>,
    /// Where to write the report.
    pub report: Option<PathBuf>,
    /// Where to write the last frame.
    pub screenshot: Option<PathBuf>,
    /// Where to write everything that was mixed.
    pub audio: Option<PathBuf>,
    /// Where to write the replay.
    pub record: Option<PathBuf>,
    /// Hosting or joining, to begin with.
    pub network: Option<NetworkOrder>,
}

/// A game that is ready to run, or running.
pub struct Run {
    pub(crate) options: RunOptions,
    pub(crate) plugins: Plugins,
    pub(crate) play: Play,
}

impl Run {
    /// Runs the project of `plugins` to its end and writes what was asked for. Problems that do not stop it go to
    /// standard error.
    pub fn play(options: RunOptions, plugins: Plugins) -> Result<(), Problem> {
        let run = Self::open(options, plugins)?;
        let tape = Tape::new(run.options.audio.as_deref())?;
        match run.options.headless_fps {
            Some(fps) => crate::headless::play(run, tape, fps),
            None => crate::window::play(run, tape),
        }
    }

    fn open(mut options: RunOptions, plugins: Plugins) -> Result<Self, Problem> {
        let headless = options.headless_fps.is_some();
        let jobs: Arc<dyn Jobs> = if headless { Arc::new(InlineJobs) } else { Arc::new(Threads) };
        let (registry, mut project) = (plugins.registry(), plugins.open_project(Arc::clone(&jobs))?);
        if options.size == [0, 0] {
            options.size = project.manifest().window_size.unwrap_or(USUAL_SIZE);
        }
        let mut saves = match options.save_folder.as_deref() {
            None if headless => SaveData::default(),
            folder => open_saves(&project, folder, jobs),
        };
        for &(setting, value) in &options.settings {
            saves.set_for_this_run(setting, value);
        }
        let mut game = match &options.replay {
            Some(path) => Game::from_replay(registry, Replay::parse(&path.display().to_string(), &read_text(path)?)?),
            None => {
                options.setup.scene(&project, &registry)?;
                options.setup.check_declared(&mut project, &registry)?;
                Game::new(registry, options.setup.clone())
            }
        };
        game.autoplay = options.autoplay;
        if options.record.is_none() {
            game.keep_no_steps();
        }
        if let Some(path) = &options.presses {
            let bindings = game.registry().bindings(&project.manifest());
            game.script = Script::read(&path.display().to_string(), &read_sheet(path)?, &bindings)?;
        }
        let mut playback = Playback::new(game);
        let mut link = beatwright_platform::network::link();
        options.network.iter().for_each(|order| link.order(&project.manifest().save_name(), order.clone().into()));
        playback.use_link(link);
        playback.set_view(beatwright_plugin::vec2(options.size[0] as f32, options.size[1] as f32));
        (playback.ending, playback.simulated) = (options.ending.clone(), headless);
        playback.unattended = options.autoplay || options.presses.is_some();
        playback.forgetful = options.report.is_none();
        let console = Console { now: beatwright_platform::clock::elapsed, say: |line| anstream::eprintln!("{line}") };
        Ok(Self { options, plugins, play: Play::new(project, saves, playback, console) })
    }

    /// Goes on with the plugins that have been rebuilt, if any have.
    pub(crate) fn follow_plugins(&mut self) {
        let Some(News { registry, assets }) = self.plugins.take_news() else { return };
        let Play { project, saves, playback, .. } = &mut self.play;
        let changes = registry.changes_since(playback.game.registry());
        project.refresh(assets);
        project.use_upgrades(registry.upgrades());
        playback.use_plugins(&registry, &mut Outside { project, saves });
        changes.iter().for_each(|change| anstream::eprintln!("{change}"));
    }

    /// Writes whatever was asked for. One file that fails does not cost the others.
    pub(crate) fn finish(&mut self, tape: &mut Tape) -> Result<(), Problem> {
        self.play.saves.flush();
        self.play.tell_problems(None);
        let RunOptions { report, screenshot, record, size, .. } = &self.options;
        let game = &self.play.playback.game;
        let mut results = vec![tape.finish()];
        if let Some(path) = report {
            results.push(write_file(path, format!("{:#}\n", self.play.report()).as_bytes()));
        }
        if let Some(path) = screenshot {
            let image = crate::picture(self.play.playback.shown().drawn(), *size, &self.play.project);
            results.push(crate::png(&image).and_then(|bytes| write_file(path, &bytes)));
        }
        if let Some(path) = record {
            results.push(write_file(path, game.replay().to_text().as_bytes()));
        }
        results.into_iter().collect()
    }
}
