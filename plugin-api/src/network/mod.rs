//! Playing together: what components know of a network game, and what they can ask of it.
//!
//! A genre starts a song with [`crate::Context::call_song`] or [`crate::Context::answer_call`], as its [`Turn`] says, and
//! passes on each of its player's judgments with [`crate::Context::claim`].

mod party;
mod terms;

use beatwright_time::GameTime;
use serde::{Deserialize, Serialize};

pub use party::{Party, Player, PlayerProgress, Tally};
pub use terms::{Claim, Ruling, Scoring, SharedSong, Target, Terms};

use crate::{Message, Value};

/// What this machine is in a network game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Role(pub u32);

impl Role {
    /// It is in none.
    pub const ALONE: Self = Self(0);
    /// It has asked to host or to join, and waits for the answer.
    pub const CONNECTING: Self = Self(1);
    /// It hosts.
    pub const HOST: Self = Self(2);
    /// It has joined a host.
    pub const GUEST: Self = Self(3);
}

/// Where one entity stands with the song that everybody plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Turn(pub u32);

impl Turn {
    /// It has no part in one.
    pub const NONE: Self = Self(0);
    /// The host has called a song for it. It is to load that song and answer.
    pub const CALLED: Self = Self(1);
    /// It is ready, and waits for the others.
    pub const WAITING: Self = Self(2);
    /// The song's start is set, and may have passed.
    pub const SET: Self = Self(3);
}

/// The part of a network game that is cheap enough to read in every step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct NetworkStatus {
    /// What this machine is.
    pub role: Role,
    /// The turn of the entity that asks.
    pub turn: Turn,
    /// The number of this machine's player, or 0 if it has none.
    pub player: u32,
    /// Whether this scene is where everybody plays, or has played, the song.
    pub has_song: bool,
    /// Whether `starts_at` is known.
    pub has_start: bool,
    /// When position 0 of the song that everybody plays reaches this machine's speakers.
    pub starts_at: GameTime,
    /// Differs whenever the [`Party`] does, so it is something to cache by.
    pub revision: u64,
}

impl NetworkStatus {
    /// Whether this machine hosts or has joined.
    pub fn is_connected(&self) -> bool {
        self.role == Role::HOST || self.role == Role::GUEST
    }
}

/// A message that the host has sent to every machine, its own included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SharedMessage {
    /// The number of the player who caused it.
    pub player: u32,
    /// That player's name.
    pub sender: String,
    /// The message, timed as it arrived.
    pub message: Message,
}

/// What a component asks of the network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NetworkOrder {
    /// Listens for players.
    Host {
        /// The player's own.
        name: String,
        /// One of this computer's IPv4 addresses, perhaps with a port. Empty is its address on the local network.
        address: String,
        /// With the host.
        most_players: u32,
    },
    /// Joins the host that has this code.
    Join {
        /// The player's own.
        name: String,
        /// As it was typed.
        code: String,
    },
    /// Leaves the game, or ends the one that it hosts.
    Leave,
    /// Tells the others whether this player is ready.
    SetReady(bool),
    /// On the host: takes the player of this number out of the game.
    Dismiss(u32),
    /// On the host: brings everybody to this scene, to play a song with this entity.
    Call(Terms),
    /// On a guest: says that the song that was called has loaded, and what this machine makes of it.
    Answer(Terms),
    /// Passes on something that this player has done in the song.
    Claim(Claim),
    /// On the host: sends a message from this entity to every machine.
    Share {
        /// The number of the player who caused it.
        player: u32,
        /// The message's name.
        name: String,
        /// What it carries.
        data: Value,
    },
}
