//! Host.

use beatwright_plugin::network::{NetworkOrder, Role};
use beatwright_plugin::{Behavior, Choice, Component, Context, EntityId, Value};

use crate::{check_field, typed_or};

/// What a host can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum HostAction {
    /// Starts listening for players. A Lobby then has the code to give them.
    Host,
}

/// Starts a network game on this machine. Nothing listens until its Host action.
#[derive(Component)]
#[component(stage = Menu, actions = HostAction, always)]
pub struct Host {
    /// The Text Field in which the player types their name.
    #[setting]
    name_field: EntityId,
    /// The player's name if they type none. Empty is Player 1.
    #[setting]
    player_name: String,
    /// The Text Field in which the player may type another Address.
    #[setting]
    address_field: EntityId,
    /// Where it listens: 127.0.0.1 for this computer alone, or :7420 for a fixed port. Empty is the local network.
    #[setting]
    address: String,
    /// How many can play, with the host.
    #[setting(default = 64, min = 2, max = 64)]
    most_players: u32,

    /// Whether this machine hosts.
    #[output]
    is_hosting: bool,
    /// Whether it is in no network game yet.
    #[output(default = true)]
    can_host: bool,
}

impl Behavior for Host {
    fn prepare(&mut self, game: &Context<'_>) {
        check_field("name_field", self.name_field, game);
        check_field("address_field", self.address_field, game);
    }

    fn step(&mut self, game: &Context<'_>) {
        let role = game.network().role;
        (self.is_hosting, self.can_host) = (role == Role::HOST, role == Role::ALONE);
    }

    fn act(&mut self, HostAction::Host: HostAction, _: &Value, game: &Context<'_>) {
        game.order_network(&NetworkOrder::Host {
            name: typed_or(self.name_field, &self.player_name, game),
            address: typed_or(self.address_field, &self.address, game),
            most_players: self.most_players,
        });
    }
}
