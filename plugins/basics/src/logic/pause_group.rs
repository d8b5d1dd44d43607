//! Pause Group.

use beatwright_plugin::time::GameTime;
use beatwright_plugin::{Behavior, Choice, Component, Context, EntityId, Flag, Value};

use crate::reading::switches;

/// What a pause group can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum PauseAction {
    /// Holds it still.
    Pause,
    /// Lets it go on.
    Resume,
    /// Pauses it if it is running, and resumes it if it is paused.
    Toggle,
}

/// Holds its entity and those under it still, with any music that they play, while the rest of the game goes on.
#[derive(Component)]
#[component(stage = Menu, actions = PauseAction, always)]
pub struct PauseGroup {
    /// It starts paused. Changed during play, it pauses or resumes.
    #[setting]
    paused: bool,
    /// The messages that pause it.
    #[setting(kind = HeardMessage)]
    pause_message: Vec<String>,
    /// The messages that resume it.
    #[setting(kind = HeardMessage)]
    resume_message: Vec<String>,
    /// Whether it is paused now.
    #[output]
    is_paused: bool,
    /// What the Paused setting was in the last step.
    #[state]
    followed: bool,
}

impl PauseGroup {
    fn set_paused(&mut self, paused: bool, time: GameTime, game: &Context<'_>) {
        self.is_paused = paused;
        game.set_flag(game.entity(), Flag::PAUSED, paused, time);
    }
}

impl Behavior for PauseGroup {
    fn step(&mut self, game: &Context<'_>) {
        if std::mem::replace(&mut self.followed, self.paused) != self.paused {
            self.set_paused(self.paused, game.now(), game);
        }
        for (message, paused) in switches(&self.pause_message, &self.resume_message, EntityId::NONE, game) {
            self.set_paused(paused, message.time, game);
        }
    }

    fn act(&mut self, action: PauseAction, _: &Value, game: &Context<'_>) {
        let paused = match action {
            PauseAction::Pause => true,
            PauseAction::Resume => false,
            PauseAction::Toggle => !self.is_paused,
        };
        self.set_paused(paused, game.now(), game);
    }
}
