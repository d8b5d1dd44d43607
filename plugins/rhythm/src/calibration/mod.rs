//! Calibration: the declaration, and starting, stopping and applying. The modules beside it time, measure and show.

mod measure;
mod run;
mod showing;

use beatwright_plugin::{Behavior, Canvas, Choice, Color, Component, Context, EntityId, Flag, InputKind, Value};
use serde::{Deserialize, Serialize};

use run::Run;

/// The furthest that a player's offset goes either way, in milliseconds.
const LARGEST_OFFSET: f64 = 1000.0;

/// Which of the player's offsets is measured.
#[derive(Choice, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Measures {
    /// The audio offset, by tapping along to clicks.
    #[default]
    Audio,
    /// The visual offset, by tapping along to a light that flashes in silence.
    Visual,
}

impl Measures {
    fn setting(self) -> &'static str {
        match self {
            Self::Audio => "AudioOffset",
            Self::Visual => "VisualOffset",
        }
    }
}

/// Where a calibration has got to.
#[derive(Choice, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum State {
    /// It has not started, or was stopped.
    #[default]
    Idle,
    /// The player is finding the beat.
    CountingIn,
    /// The player is tapping along.
    Tapping,
    /// There is a result.
    Finished,
    /// Under half of the beats had a steady tap.
    TooFewTaps,
}

/// What a calibration can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum CalibrationAction {
    /// Starts from the count-in, and forgets any result.
    Start,
    /// Stops, and lets the music go on.
    Stop,
    /// Makes the result the player's offset.
    Apply,
}

/// Measures how late the player hears or sees the game, by having them tap along to a beat.
#[derive(Component)]
// It runs while hidden so as to give the music back.
#[component(stage = Menu, actions = CalibrationAction, always)]
pub struct Calibration {
    /// Which of the player's offsets it measures.
    #[setting]
    measures: Measures,
    /// How fast the beats come.
    #[setting(default = 90.0, min = 30, max = 240, unit = "BPM")]
    tempo: f64,
    /// How many beats come first, to find the tempo by.
    #[setting(default = 4, min = 0, max = 16, unit = "beats")]
    count_in: u32,
    /// How many beats there are to tap along to.
    #[setting(default = 16, min = 4, max = 64)]
    beats: u32,
    /// It starts as soon as it is shown. Off, it waits for its Start action.
    #[setting(default = true)]
    start_on_show: bool,
    /// How loud the clicks are, on top of the player's effects volume.
    #[setting(default = 1.0, min = 0, max = 2)]
    volume: f32,
    /// The input action that taps.
    #[setting(default = "Jump", kind = InputAction)]
    tap_action: String,
    /// A click or a finger anywhere taps too.
    #[setting(default = true)]
    clicks: bool,
    /// Sent when the tapping is over, with the result if there is one.
    #[setting(default = "Calibration Finished", kind = SentMessage)]
    finished_message: String,

    /// The colour of its light and its dots.
    #[setting(default = Color::hex(0xa995ff), group = "Look")]
    color: Color,
    /// How wide its light is. The dots go by that.
    #[setting(default = 1.4, min = 0, max = 1000)]
    size: f32,
    /// Higher is drawn in front.
    #[setting]
    order: i32,

    /// Where it has got to.
    #[output]
    state: State,
    /// Whether it is counting in or taking taps.
    #[output]
    is_running: bool,
    /// Puts away the buttons and sliders under it while it runs, so that a tap presses none.
    #[output]
    hides_controls: bool,
    /// How many taps have landed, out of Beats.
    #[output]
    taps: u32,
    /// How late the steady taps were on average: negative if early.
    #[output(unit = "ms")]
    result: f64,
    /// How far the steady taps typically were from their average.
    #[output(unit = "ms")]
    spread: f64,
    /// Whether there is a result that has not been applied.
    #[output]
    can_apply: bool,
    /// Whether the result has been applied.
    #[output]
    applied: bool,
    /// The offset in use.
    #[output(unit = "ms")]
    current: f64,
    /// Audio Offset or Visual Offset.
    #[output]
    title: String,
    /// What to tell the player now, with the key or button of the device that they use.
    #[output]
    prompt: String,

    #[state]
    was_shown: bool,
    /// What Measures was when it last started.
    #[state]
    measured: Measures,
    #[state]
    run: Option<Run>,
    #[state]
    rests_on_last_tap: bool,
}

impl Calibration {
    fn start(&mut self, game: &Context<'_>) {
        self.reset(game);
        self.run = Some(Run::new(self.tempo, self.count_in, self.beats, game));
        self.enter(State::CountingIn, game);
    }

    fn reset(&mut self, game: &Context<'_>) {
        if let Some(run) = self.run.take() {
            run.silence(game);
        }
        (self.taps, self.result, self.spread, self.applied, self.measured) = (0, 0.0, 0.0, false, self.measures);
    }

    fn stop(&mut self, game: &Context<'_>) {
        self.reset(game);
        self.enter(State::Idle, game);
    }

    fn enter(&mut self, state: State, game: &Context<'_>) {
        let is_running = matches!(state, State::CountingIn | State::Tapping);
        if is_running != self.is_running {
            game.set_flag(game.entity(), Flag::HOLDS_MUSIC, is_running, game.now());
        }
        (self.state, self.is_running, self.hides_controls) = (state, is_running, is_running);
        self.can_apply = state == State::Finished;
    }

    fn listen(&mut self, mut run: Run, game: &Context<'_>) {
        if self.measures == Measures::Audio {
            run.schedule_clicks(self.volume, game);
        }
        // Taps that were made during a stall come with no moments of their own.
        for event in game.inputs().filter(|_| !game.times().resumed) {
            if event.presses(&self.tap_action) || self.clicks && event.kind == InputKind::POINTER_DOWN {
                run.tap(event.time);
            }
        }
        self.taps = run.landed;
        if !run.is_over(game.times().input_until) {
            self.enter(if run.is_counting_in(game.now()) { State::CountingIn } else { State::Tapping }, game);
            self.run = Some(run);
        } else if let Some(measured) = run.measure() {
            self.result = measured.delay.min(LARGEST_OFFSET);
            (self.spread, self.rests_on_last_tap) = (measured.spread, measured.rests_on_last_tap);
            self.enter(State::Finished, game);
            game.send(&self.finished_message, self.result, game.now());
        } else {
            self.enter(State::TooFewTaps, game);
            game.send(&self.finished_message, Value::Empty, game.now());
        }
    }
}

impl Behavior for Calibration {
    fn prepare(&mut self, game: &Context<'_>) {
        self.describe(game);
    }

    fn step(&mut self, game: &Context<'_>) {
        let shown = game.standing().shown;
        let was_shown = std::mem::replace(&mut self.was_shown, shown);
        // Taps are lost with the window's focus, and those made to another sound device say nothing of this one.
        let is_interrupted = game.messages("Interrupted", EntityId::NONE).next().is_some();
        if shown && !was_shown && self.start_on_show {
            self.start(game);
        } else if self.is_running && (!shown || is_interrupted) || self.measured != self.measures {
            self.stop(game);
        }
        if let Some(run) = self.run.take() {
            self.listen(run, game);
        }
        self.describe(game);
    }

    fn act(&mut self, action: CalibrationAction, _: &Value, game: &Context<'_>) {
        match action {
            CalibrationAction::Start if game.standing().shown => self.start(game),
            CalibrationAction::Stop if self.is_running => self.stop(game),
            CalibrationAction::Apply if self.can_apply => {
                // Adding zero turns a rounded -0.3 into a plain 0.
                game.set_player_setting(self.measures.setting(), self.result.round() + 0.0);
                (self.applied, self.can_apply) = (true, false);
            }
            _ => {}
        }
        self.describe(game);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.draw_light_and_dots(canvas);
    }
}
