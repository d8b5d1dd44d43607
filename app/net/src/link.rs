//! What passes between a game and the network.

use beatwright_plugin::EntityId;
use beatwright_plugin::network::NetworkOrder;
use beatwright_time::{Micros, Monotonic};
use serde::{Deserialize, Serialize};

use crate::{Change, Ledger};

/// A game's way to other players.
pub trait Link {
    /// Does what a game asks. `game` is the project's name, which a host and its guests must share.
    fn order(&mut self, game: &str, order: Order);

    /// What has happened since the last call, in order.
    fn take_news(&mut self) -> Vec<News>;

    /// The clock that [`News::Start`] goes by.
    fn now(&self) -> Monotonic;
}

/// What a component has asked for, and where it stood.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    /// What it asks.
    pub what: NetworkOrder,
    /// The path of its scene.
    pub scene: String,
    /// Its entity.
    pub entity: EntityId,
    /// The number of the round that it calls, answers or plays.
    pub round: u32,
}

impl From<NetworkOrder> for Order {
    fn from(what: NetworkOrder) -> Self {
        Self { what, scene: String::new(), entity: EntityId::NONE, round: 0 }
    }
}

/// What a game hears from the network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum News {
    /// It is trying to join.
    Connecting,
    /// It hosts, has joined, or is back after a lost connection.
    Entered {
        /// What others join by.
        code: String,
        /// Its own player's number.
        player: u32,
        /// How things stand.
        ledger: Box<Ledger>,
    },
    /// The host has changed the ledger.
    Changed(Change),
    /// A round's song has its position 0 at a moment.
    Start {
        /// The round's number.
        round: u32,
        /// On the link's clock as the link gives it, and on the game's as a game takes it.
        at: Micros,
    },
    /// Something for the player to know.
    Notice(String),
    /// It is alone, for this reason, or with none because it has left.
    Ended(String),
}
