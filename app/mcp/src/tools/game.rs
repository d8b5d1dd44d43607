//! Playing the game: in real time, or a step at a time as fast as it goes.

use std::time::Instant;

use beatwright_plugin::STEPS_PER_SECOND;
use beatwright_runtime::{Deed, Game, Outside, Playback, Progress, StepInput, time_of_step};
use serde_json::{Value as Json, json};

use super::presses::Presses;
use super::scenes::SCENE;
use super::standing::{Before, standing};
use super::{Kind, Parameter, Tool, optional, required};
use crate::arguments::{Arguments, value_of};
use crate::desk::SLICE;
use crate::names::{choose, same};
use crate::turn::{Next, Outcome, Turn, reply, then};

const MOST_SECONDS: f64 = 3600.0;
/// How long a message is waited for, unless the call says.
const USUAL_WAIT: f64 = 600.0;
/// How often it looks whether a game has started, which it does once its sound output is ready.
const MOST_FRAMES_TO_START: usize = 5000;

const RESTART: Parameter = optional("restart", Kind::Truth, "Starts the scene afresh, even if a play is under way.");
const AUTOPLAY: Parameter =
    optional("autoplay", Kind::Truth, "Whether every note is pressed on time. It stays as it is set.");
const ENTITY: Parameter = optional("entity", Kind::Text, "Gives only this entity's outputs.");

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "game_step",
        doc: "Runs the game in simulated time, as fast as it can, and leaves it paused. It starts the scene if none is \
              playing, and otherwise goes on from where the game stands. It gives the entities' outputs (such as Score), \
              the messages sent meanwhile, and any problems. There are 60 steps a second.",
        only_reads: false,
        parameters: &[
            optional("seconds", Kind::Number, "How long to run, up to 3600. With until, the longest to wait (600)."),
            optional("steps", Kind::Count, "The same in steps. With none of these, it takes one step."),
            optional("until", Kind::Text, "Stops once this message has been sent, such as Finished."),
            optional(
                "presses",
                Kind::Text,
                "Input actions at seconds, such as \"Lane1@2.0, Lane3@2.5-3.25\"; a range holds it. One without a time, such \
                 as \"Accept\", is tapped now. Those that are not reached stay for later calls.",
            ),
            optional(
                "clock",
                Kind::Text,
                "What those seconds count from: song (the music's start; the default), game (the play's start) or now.",
            ),
            AUTOPLAY,
            SCENE,
            RESTART,
            ENTITY,
        ],
        run: step,
    },
    Tool {
        name: "game_action",
        doc: "Has an entity of the running game do one of its components' actions, as a button would, such as Song Select's \
              Next. It starts the scene if need be, and leaves the game paused two steps later.",
        only_reads: false,
        parameters: &[
            required("entity", Kind::Text, "Its name."),
            required("action", Kind::Text, "`components` lists each kind's."),
            optional("argument", Kind::Any, "What the action takes, if anything."),
        ],
        run: act,
    },
    Tool {
        name: "game_play",
        doc: "Plays a scene in real time, or goes on after a pause. This is for a user who watches; to test, use game_step.",
        only_reads: false,
        parameters: &[AUTOPLAY, SCENE, RESTART],
        run: |turn, arguments| {
            turn.start(&arguments)
                .and_then(|()| turn.invoke("Game.Play", json!({})))
                .and_then(|()| once_started(0, |turn| standing(turn, None, None)))
        },
    },
    Tool {
        name: "game_pause",
        doc: "Holds the game still, and gives its outputs.",
        only_reads: false,
        parameters: &[ENTITY],
        run: |turn, arguments| turn.hold().and_then(|()| standing(turn, None, arguments.text("entity"))),
    },
    Tool {
        name: "game_stop",
        doc: "Ends the play, if there is one. Playing never changes the scene.",
        only_reads: false,
        parameters: &[],
        run: |turn, _| turn.stop().and_then(|()| reply(json!({ "state": "Stopped" }))),
    },
];

impl Turn<'_> {
    pub fn playback(&mut self) -> Result<(&mut Playback, Outside<'_>), String> {
        self.workspace()?.playback_mut().ok_or_else(|| "no game is playing".into())
    }

    pub fn stop(&mut self) -> Result<(), String> {
        if self.workspace()?.playback().is_some() { self.invoke("Game.Stop", json!({})) } else { Ok(()) }
    }

    fn hold(&mut self) -> Result<(), String> {
        self.progress.holds_game = true;
        self.playback().map(|(playback, _)| playback.pause())
    }

    /// Sees that a game is under way.
    fn start(&mut self, arguments: &Arguments) -> Result<(), String> {
        let (restarts, autoplay) = (arguments.truth("restart")?, arguments.truth("autoplay")?);
        self.open_scene_in(arguments)?;
        if restarts == Some(true) {
            self.stop()?;
        }
        if let Some(on) = autoplay {
            self.invoke("Game.Autoplay", json!({ "on": on }))?;
        }
        if self.workspace()?.playback().is_none() { self.invoke("Game.Play", json!({})) } else { Ok(()) }
    }
}

fn once_started(frames: usize, stage: impl FnOnce(&mut Turn<'_>) -> Outcome + 'static) -> Outcome {
    Ok(Next::Stage(Box::new(move |turn| match turn.playback()?.0.progress() {
        Progress::Loading if frames > MOST_FRAMES_TO_START => {
            Err("the game does not start; see the Output panel".into())
        }
        Progress::Loading => Ok(Next::Frame(Box::new(move |_| once_started(frames + 1, stage)))),
        _ => stage(turn),
    })))
}

/// One new step, which drops whatever a rewind had left after it.
fn step_with(game: &mut Game, deeds: Vec<Deed>, outside: &mut Outside<'_>) {
    let at = time_of_step(game.steps()).max(game.times().input_until);
    let deeds = deeds.into_iter().map(|deed| (at, deed)).collect();
    game.step(outside, StepInput { input_until: at, schedulable: at, resumed: false, deeds });
}

/// Stepping that is under way.
struct Stepping {
    steps_left: usize,
    until: Option<String>,
    before: Before,
    entity: Option<String>,
    needs_music: bool,
}

impl Stepping {
    fn go_on(mut self, turn: &mut Turn<'_>) -> Outcome {
        let (start, (playback, mut outside)) = (Instant::now(), turn.playback()?);
        let (mut seen, mut has_come) = (self.before.messages, false);
        loop {
            let new = playback.game.log().messages.get(seen..).unwrap_or_default();
            has_come |= self.until.as_ref().is_some_and(|until| new.iter().any(|message| same(&message.name, until)));
            seen += new.len();
            let is_over = playback.is_replay() && playback.game.steps() == playback.game.recorded_steps();
            if self.steps_left == 0 || has_come || is_over || playback.game.has_quit() {
                break;
            } else if start.elapsed() > SLICE {
                return then(|turn| self.go_on(turn));
            } else if !playback.is_replay()
                && playback.game.steps() < playback.game.recorded_steps()
                && self.steps_left > 1
            {
                step_with(&mut playback.game, Vec::new(), &mut outside);
            } else {
                playback.step_once(&mut outside);
            }
            self.steps_left -= 1;
        }
        if self.needs_music && playback.game.music().serial == 0 {
            turn.note(
                "No music has played, so presses on the song's clock have not been made. Set clock to now or game.",
            );
        }
        turn.progress.notes.extend(self.until.filter(|_| !has_come).map(|until| format!("\"{until}\" was not sent.")));
        standing(turn, Some(self.before), self.entity)
    }
}

fn step(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let (rate, until) = (f64::from(STEPS_PER_SECOND), arguments.text("until"));
    let steps_left =
        match (arguments.count("steps", (MOST_SECONDS * rate) as usize)?, arguments.number("seconds", MOST_SECONDS)?) {
            (Some(_), Some(_)) => return Err("give steps or seconds, not both".into()),
            (Some(steps), None) => steps,
            (None, seconds) => {
                seconds.or(until.as_ref().map(|_| USUAL_WAIT)).map_or(1, |seconds| (seconds * rate).round() as usize)
            }
        };
    let presses = Presses::read(&arguments, &turn.workspace()?.bindings())?;
    turn.start(&arguments)?;
    turn.hold()?;
    let (before, needs_music) = (Before::of(&turn.playback()?.0.game), presses.go_by_the_song());
    let mut stepping = Stepping { steps_left, until, before, entity: arguments.text("entity"), needs_music };
    once_started(0, move |turn| {
        let game = &mut turn.playback()?.0.game;
        // A game that has just started had no outputs before, but the messages of its first step count.
        stepping.before = Before { messages: stepping.before.messages, ..Before::of(game) };
        presses.give_to(game)?;
        stepping.go_on(turn)
    })
}

fn act(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    turn.start(&arguments)?;
    turn.hold()?;
    once_started(0, move |turn| {
        let (playback, mut outside) = turn.playback()?;
        let before = Before::of(&playback.game);
        if playback.is_replay() {
            return Err("a replay is playing; stop it first".into());
        }
        let game = &playback.game;
        let name = choose("entity", &arguments.required("entity")?, game.entities().map(|(_, name)| name))?;
        let (entity, _) = game.entities().find(|(_, other)| *other == name).ok_or("the entity is gone")?;
        let authored = game.position_of(entity).and_then(|position| game.scene().entities.get(position));
        let infos =
            authored.into_iter().flat_map(|it| it.components.iter().filter_map(|part| game.info(&it.id, &part.key)));
        let actions = infos.flat_map(|info| &info.actions).map(|action| action.name.clone());
        let action = choose(&format!("action of {name}"), &arguments.required("action")?, actions)?;
        let argument = value_of(arguments.get("argument").unwrap_or(&Json::Null));
        step_with(&mut playback.game, vec![Deed::Action { entity, action, argument }], &mut outside);
        Stepping { steps_left: 1, until: None, before, entity: None, needs_music: false }.go_on(turn)
    })
}
