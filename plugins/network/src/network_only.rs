//! Network Only.

use beatwright_plugin::network::Role;
use beatwright_plugin::{Behavior, Choice, Component, Context, Flag};

/// On which machines something is shown.
#[derive(Choice, Clone, Copy, Default)]
pub enum Machines {
    /// Those in a network game.
    #[default]
    Connected,
    /// The one that hosts.
    Host,
    /// Those that have joined.
    Guests,
    /// Those in no network game.
    Alone,
}

/// Shows its entity only on some machines, such as a Start button only on the host's. A Panel opens and closes with it.
#[derive(Component)]
#[component(stage = Menu, always)]
pub struct NetworkOnly {
    /// Where its entity is shown.
    #[setting]
    shown_on: Machines,

    #[state]
    was_shown: Option<bool>,
}

impl Behavior for NetworkOnly {
    fn step(&mut self, game: &Context<'_>) {
        let network = game.network();
        let is_shown = match self.shown_on {
            Machines::Connected => network.is_connected(),
            Machines::Host => network.role == Role::HOST,
            Machines::Guests => network.role == Role::GUEST,
            Machines::Alone => !network.is_connected(),
        };
        if self.was_shown.replace(is_shown) != Some(is_shown) {
            game.set_flag(game.entity(), Flag::HIDDEN, !is_shown, game.now());
        }
    }
}
