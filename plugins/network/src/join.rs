//! Join.

use beatwright_plugin::network::{NetworkOrder, Role};
use beatwright_plugin::{Behavior, Choice, Component, Context, EntityId, Value};

use crate::{check_field, typed_or};

/// What a join can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum JoinAction {
    /// Joins the host whose code it is given, or else the one whose code the player has typed.
    Join,
}

/// Joins the network game of a host, by that host's code. If that fails, a Lobby's Notice says why.
#[derive(Component)]
#[component(stage = Menu, actions = JoinAction, always)]
pub struct Join {
    /// The Text Field in which the player types or pastes the code.
    #[setting]
    code_field: EntityId,
    /// The code if they type none, as for a trial run.
    #[setting]
    code: String,
    /// The Text Field in which the player types their name.
    #[setting]
    name_field: EntityId,
    /// The player's name if they type none. Empty is Player and a number.
    #[setting]
    player_name: String,

    /// Whether it waits for the host's answer.
    #[output]
    is_joining: bool,
    /// Whether this machine is a guest.
    #[output]
    has_joined: bool,
    /// Whether it is in no network game yet.
    #[output(default = true)]
    can_join: bool,
}

impl Behavior for Join {
    fn prepare(&mut self, game: &Context<'_>) {
        check_field("code_field", self.code_field, game);
        check_field("name_field", self.name_field, game);
    }

    fn step(&mut self, game: &Context<'_>) {
        let role = game.network().role;
        self.is_joining &= role == Role::CONNECTING;
        (self.has_joined, self.can_join) = (role == Role::GUEST, role == Role::ALONE);
    }

    fn act(&mut self, JoinAction::Join: JoinAction, argument: &Value, game: &Context<'_>) {
        let code = match argument {
            Value::Empty => typed_or(self.code_field, &self.code, game),
            given => given.to_string(),
        };
        self.is_joining |= game.network().role == Role::ALONE;
        game.order_network(&NetworkOrder::Join { name: typed_or(self.name_field, &self.player_name, game), code });
    }
}
