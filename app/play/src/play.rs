//! A game with its project and save data, frame after frame.

use std::collections::HashSet;
use std::time::Duration;

use beatwright_audio::Output;
use beatwright_project::{Problem, Project, SaveData};
use beatwright_runtime::{Outside, Playback, PlayerInput, Progress};

/// What a game needs of the system to time its frames and to be heard from.
#[derive(Clone, Copy)]
pub struct Console {
    /// The time since some fixed moment.
    pub now: fn() -> Duration,
    /// Shows a problem, or what a script has printed, to the game's author.
    pub say: fn(&str),
}

/// A game that is loading or running.
pub struct Play {
    /// Its files.
    pub project: Project,
    /// The player's save data.
    pub saves: SaveData,
    /// The game itself.
    pub playback: Playback,
    console: Console,
    frame_times: Vec<Duration>,
    warnings: Vec<String>,
    standing: HashSet<Problem>,
    /// What was so when the standing problems were gathered: two revisions, and the problems that have none.
    gathered: Option<([u64; 2], Vec<Problem>)>,
}

impl Play {
    /// Starts loading the scene, so that decoding overlaps the opening of a window and is no frame's work.
    pub fn new(mut project: Project, mut saves: SaveData, mut playback: Playback, console: Console) -> Self {
        playback.load(&mut Outside { project: &mut project, saves: &mut saves });
        let (frame_times, warnings, standing) = Default::default();
        Self { project, saves, playback, console, frame_times, warnings, standing, gathered: None }
    }

    /// Goes on with another game of the same project.
    pub fn start_again(&mut self, playback: Playback) {
        self.playback = playback;
        (self.frame_times, self.warnings, self.standing, self.gathered) = Default::default();
    }

    /// Takes the steps that are due. Gives the processor time that they took.
    pub fn advance(&mut self, output: &mut dyn Output, input: &PlayerInput) -> Duration {
        let start = (self.console.now)();
        self.playback.advance(&mut Outside { project: &mut self.project, saves: &mut self.saves }, output, input);
        let spent = (self.console.now)() - start;
        self.playback.game.take_printed().iter().for_each(|line| (self.console.say)(&line.to_string()));
        self.tell_problems(output.trouble());
        spent
    }

    /// Builds a frame's draw list. `stepping` is the time that the frame has taken so far.
    pub fn draw(&mut self, stepping: Duration) {
        let start = (self.console.now)();
        self.playback.draw(&mut Outside { project: &mut self.project, saves: &mut self.saves });
        if self.playback.progress() != Progress::Loading && !self.playback.forgetful {
            self.frame_times.push(stepping + ((self.console.now)() - start));
        }
    }

    /// Tells of each problem as it appears.
    pub fn tell_problems(&mut self, sound_trouble: Option<&str>) {
        let sound = sound_trouble.map(|trouble| Problem::warning("", 0, trouble));
        let revisions = [self.project.revision(), self.playback.game.remarks_revision()];
        let present = (revisions, self.saves.problems().into_iter().chain(sound.clone()).collect());
        if self.gathered.replace(present) == self.gathered {
            return;
        }
        let problems: Vec<_> = self.playback.game.all_problems(&self.project, &self.saves).chain(sound).collect();
        for problem in problems.iter().filter(|problem| self.standing.insert(Problem::clone(problem))) {
            (self.console.say)(&problem.to_string());
            self.warnings.extend(Some(problem.to_string()).filter(|warning| !self.warnings.contains(warning)));
        }
        self.standing = problems.into_iter().collect();
    }

    /// The JSON report of the run so far.
    pub fn report(&self) -> serde_json::Value {
        crate::report::report(&self.playback.game, &self.warnings, self.frame_times.clone(), self.playback.stalls())
    }
}
