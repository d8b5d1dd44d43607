//! The Game view: playing the open scene, pausing, stepping, rewinding and replays.

use std::rc::Rc;

use beatwright_audio::Output;
use beatwright_plugin::{STEPS_PER_SECOND, Value};
use beatwright_runtime::{Game, Outside, Playback, PlayerInput, Progress, Replay, Setup, Timing, time_of_step};

use super::{PanelKind, Properties};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Request, Workspace};

/// A play whose record has grown beyond this goes on without one.
const MOST_RECORDED_BYTES: usize = 128 << 20;
const RECORD_IS_FULL: &str =
    "This play has outgrown its record, so it cannot be rewound or saved as a replay. Stop and play again for that.";

#[derive(Default)]
pub(crate) struct State {
    pub playback: Option<Playback>,
    /// Plays that have been stopped, until their sound has been too.
    pub stopped: Vec<Playback>,
    autoplay: bool,
    pub shows_guides: bool,
    /// The last play that was stopped.
    last_replay: Option<Replay>,
    pub last_timings: Vec<Timing>,
    pub last_stalls: u32,
    /// The id of the output device that the latest play began on, unless it is a replay from a file.
    pub heard_on: Option<String>,
}

impl Workspace {
    /// The play that is under way.
    pub fn playback(&self) -> Option<&Playback> {
        self.game.playback.as_ref()
    }

    /// What the game has put on the clipboard since the last call.
    pub fn take_copied_by_game(&mut self) -> Option<String> {
        self.game.playback.as_mut()?.game.take_copied()
    }

    /// Whether a game is running or about to, and so needs a frame at the display's rate.
    pub fn is_running(&self) -> bool {
        self.playback().is_some_and(|playback| matches!(playback.progress(), Progress::Loading | Progress::Playing))
    }

    /// Where the game stands and how far it has been played, in seconds, while it can be rewound.
    pub fn play_position(&self) -> Option<(f64, f64)> {
        let game = &self.playback().filter(|playback| playback.game.keeps_steps())?.game;
        let seconds = |steps: usize| time_of_step(steps.saturating_sub(1)).seconds();
        Some((seconds(game.steps()), seconds(game.recorded_steps())))
    }

    /// Plays a replay back, in place of whatever is playing.
    pub fn watch(&mut self, replay: Replay) {
        self.start(Game::from_replay(Rc::clone(&self.registry), replay));
        self.game.heard_on = None;
    }

    pub(crate) fn start(&mut self, mut game: Game) {
        self.stop_listening();
        self.stop();
        self.saves.catch_up();
        game.keep_snapshots();
        self.game.heard_on = Some(self.hardware.device_id.clone());
        game.autoplay = self.game.autoplay;
        let playback = self.game.playback.insert(Playback::new(game));
        self.open_link.into_iter().for_each(|open| playback.use_link(open()));
        self.requests.push(Request::Show(PanelKind::Game));
    }

    /// Ends the play. The scene was never changed by it, so there is nothing to restore.
    pub(crate) fn stop(&mut self) {
        self.stop_audition();
        let Some(playback) = self.game.playback.take() else { return };
        self.preview.follow(&mut Outside { project: &mut self.project, saves: &mut self.saves });
        // What went wrong only while it ran would otherwise vanish with it.
        for problem in playback.game.problems().filter(|problem| self.preview.problems().all(|other| other != *problem))
        {
            self.output.log(problem.severity, problem.to_string());
        }
        self.keep_results(&playback.game);
        self.game.last_timings.clone_from(&playback.game.log().timings);
        self.game.last_stalls = playback.stalls();
        if playback.game.recorded_steps() > 0 {
            let replay = playback.game.replay();
            self.requests.extend((!playback.is_replay()).then(|| Request::KeepReplay(replay.clone())));
            self.game.last_replay = Some(replay);
        }
        self.game.stopped.push(playback);
    }

    pub(crate) fn advance_game(&mut self, output: &mut dyn Output, input: &PlayerInput) {
        for mut stopped in self.game.stopped.drain(..) {
            stopped.finish(output);
        }
        if let Some(playback) = &mut self.game.playback {
            playback.advance(&mut Outside { project: &mut self.project, saves: &mut self.saves }, output, input);
            playback.game.take_printed().iter().for_each(|line| self.output.tell(line.to_string()));
            if !playback.forgetful && !playback.is_replay() && playback.game.recorded_bytes() > MOST_RECORDED_BYTES {
                playback.game.keep_no_steps();
                playback.forgetful = true;
                self.output.warn(RECORD_IS_FULL.into());
            }
        }
        if self.playback().is_some_and(|playback| {
            playback.game.has_quit() && playback.progress() == Progress::Ended && !playback.is_replay()
        }) {
            self.stop();
        }
    }

    fn with_playback(&mut self, act: impl FnOnce(&mut Playback, &mut Outside<'_>)) -> Outcome {
        let playback = self.game.playback.as_mut().ok_or("no game is playing")?;
        act(playback, &mut Outside { project: &mut self.project, saves: &mut self.saves });
        Ok(())
    }

    fn has_played(&self) -> bool {
        self.game.last_replay.is_some() || self.playback().is_some_and(|playback| playback.game.recorded_steps() > 0)
    }

    /// The play that is under way, or else the last.
    fn latest_replay(&self) -> Result<Replay, String> {
        let current = self.playback().map(|playback| &playback.game).filter(|game| game.recorded_steps() > 0);
        current
            .map(Game::replay)
            .or_else(|| self.game.last_replay.clone())
            .ok_or_else(|| "nothing has been played yet".into())
    }
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let state = workspace.playback().map_or("Stopped".to_owned(), |playback| format!("{:?}", playback.progress()));
    let (time, length) = workspace.play_position().unwrap_or_default();
    vec![
        ("State", state.into()),
        ("Time", time.into()),
        ("Length", length.into()),
        ("Autoplay", workspace.game.autoplay.into()),
        ("ShowGuides", workspace.game.shows_guides.into()),
        ("IsReplay", Value::Bool(workspace.playback().is_some_and(Playback::is_replay))),
    ]
}

fn play(workspace: &mut Workspace, _: &Call) -> Outcome {
    if workspace.playback().is_none() {
        let game = Game::new(Rc::clone(&workspace.registry), workspace.preview.setup().clone());
        workspace.start(game);
        return Ok(());
    }
    workspace.requests.push(Request::Show(PanelKind::Game));
    workspace.with_playback(|playback, outside| {
        if playback.is_replay() && playback.game.steps() == playback.game.recorded_steps() {
            playback.seek(0, outside);
        }
        playback.resume();
    })
}

fn stop(workspace: &mut Workspace, _: &Call) -> Outcome {
    workspace.stop();
    Ok(())
}

fn pause(workspace: &mut Workspace, call: &Call) -> Outcome {
    if workspace.is_running() { workspace.with_playback(|playback, _| playback.pause()) } else { play(workspace, call) }
}

fn seek(workspace: &mut Workspace, call: &Call) -> Outcome {
    workspace.play_position().ok_or(RECORD_IS_FULL)?;
    let steps = (call.number("seconds")? * f64::from(STEPS_PER_SECOND)).round() as usize;
    workspace.with_playback(|playback, outside| playback.seek(steps.saturating_add(1), outside))
}

fn set_autoplay(workspace: &mut Workspace, call: &Call) -> Outcome {
    let on = call.truth("on")?.unwrap_or(!workspace.game.autoplay);
    workspace.game.autoplay = on;
    if let Some(playback) = &mut workspace.game.playback {
        playback.game.autoplay = on;
    }
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let can_play = |workspace: &Workspace| workspace.scene().is_some() || workspace.playback().is_some();
    let is_playing = |workspace: &Workspace| workspace.playback().is_some();
    commands.add(Command::new("Game.Play", "Plays the open scene, or goes on after a pause.", play).when(can_play));
    commands.add(Command::new("Game.Stop", "Ends the play, and shows the scene as it was.", stop).when(is_playing));
    let toggle = Command::new("Game.PlayOrStop", "Plays the open scene, or ends the play.", |workspace, call| {
        if workspace.playback().is_some() { stop(workspace, call) } else { play(workspace, call) }
    });
    commands.add(toggle.when(can_play).in_menu("Game/Play or stop").keys(&["F5", "Ctrl+P"]));
    let from_start = Command::new("Game.PlayFromStart", "Plays the game from its first scene.", |workspace, _| {
        let scene = workspace.first_scene().ok_or("the project has no scene")?.into();
        workspace.start(Game::new(Rc::clone(&workspace.registry), Setup { scene, ..Setup::default() }));
        Ok(())
    });
    commands.add(from_start.when(can_play).in_menu("Game/Play from the first scene").keys(&["Ctrl+F5"]));
    let pause = Command::new("Game.Pause", "Holds the game and its song still, or lets them go on.", pause);
    let is_paused = |workspace: &Workspace| workspace.playback().is_some() && !workspace.is_running();
    commands.add(pause.when(is_playing).ticked(is_paused).in_menu("Game/Pause").keys(&["F6"]));
    let step = Command::new("Game.Step", "Pauses, and takes one step.", |workspace, _| {
        workspace.with_playback(Playback::step_once)
    });
    commands.add(step.when(is_playing).in_menu("Game/Step one frame").keys(&["F7"]));
    let doc = "Pauses, and goes to any moment that has been played. Play goes on from there.";
    commands.add(Command::new("Game.Seek", doc, seek).taking(&["seconds"]).when(is_playing));
    let autoplay = Command::new("Game.Autoplay", "Has every note pressed on time.", set_autoplay).taking(&["on"]);
    commands.add(autoplay.ticked(|workspace| workspace.game.autoplay).in_menu("Game/Autoplay"));
    let doc = "Draws what players never see, such as the clusters that make sounds.";
    let guides = Command::new("Game.ShowGuides", doc, |workspace, call| {
        workspace.game.shows_guides = call.truth("on")?.unwrap_or(!workspace.game.shows_guides);
        Ok(())
    });
    commands.add(guides.taking(&["on"]).ticked(|workspace| workspace.game.shows_guides).in_menu("Game/Show guides"));

    let watch = Command::new("Game.WatchReplay", "Plays the latest play back.", |workspace, _| {
        let heard_on = workspace.game.heard_on.clone();
        workspace.watch(workspace.latest_replay()?);
        workspace.game.heard_on = heard_on;
        Ok(())
    });
    commands.add(watch.when(Workspace::has_played).in_menu("Game/Watch last play").starting_group());
    let save = Command::new("Game.SaveReplay", "Saves the latest play to a file.", |workspace, _| {
        workspace.latest_replay().map(|replay| workspace.requests.push(Request::SaveReplay(replay)))
    });
    commands.add(save.when(Workspace::has_played).in_menu("Game/Save replay…"));
    let open = Command::new("Game.OpenReplay", "Plays a saved replay back.", |workspace, _| {
        workspace.requests.push(Request::OpenReplay);
        Ok(())
    });
    commands.add(open.in_menu("Game/Open replay…"));
}
