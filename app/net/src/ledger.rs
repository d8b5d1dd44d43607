//! The players and their scores. Only the host makes changes, and every machine applies them alike, in its order.

use beatwright_plugin::network::{Player, PlayerProgress, SharedSong, Tally};
use beatwright_plugin::{EntityId, Value};
use beatwright_time::Micros;
use serde::{Deserialize, Serialize};

use crate::MOST_PLAYERS;

/// What all machines agree on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// In the order in which they came.
    pub players: Vec<Player>,
    /// The song that is being played, or else the last.
    pub round: Option<Round>,
}

/// One play of a song by everybody.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// Higher than any before.
    pub number: u32,
    /// The path of the scene that it is played in.
    pub scene: String,
    /// The entity that plays it.
    pub entity: EntityId,
    /// What is played.
    pub song: SharedSong,
}

/// One thing that the host has decided. A first number is a player's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// A player of this name has come, or come back.
    Came(u32, String),
    /// A player has gone. One who has a part in the round keeps their place.
    Went(u32),
    /// A player is ready, or no longer.
    Ready(u32, bool),
    /// A player's round trip, in milliseconds.
    Ping(u32, u32),
    /// A new round, for everybody who is there.
    Called(Box<Round>),
    /// A player has got so far with the round.
    Progress(u32, PlayerProgress),
    /// A player plays the round at another difficulty than its own.
    Difficulty(u32, String),
    /// A judgment: its ruling, its lane and its lateness.
    Judged(u32, usize, u32, Option<Micros>),
    /// Points beside the judgments.
    Bonus(u32, i64),
    /// So many judgments went by while a player was away.
    Skipped(u32, u32),
    /// A message from an entity of the host's.
    Shared(u32, EntityId, String, Value),
}

impl Ledger {
    /// The player of a number.
    pub fn player(&self, number: u32) -> Option<&Player> {
        self.players.iter().find(|player| player.number == number)
    }

    /// Makes a change. One about a player or a round that is not there does nothing.
    pub fn apply(&mut self, change: &Change) {
        let scoring = self.round.as_ref().map(|round| &round.song.scoring);
        let mut edit = |number: u32, edit: &dyn Fn(&mut Player)| {
            self.players.iter_mut().find(|player| player.number == number).map(edit).is_some()
        };
        match (change, scoring) {
            (Change::Came(number, name), _) => {
                if !edit(*number, &|player| player.is_away = false) && self.players.len() < MOST_PLAYERS {
                    self.players.push(Player { number: *number, name: name.clone(), ..Player::default() });
                }
            }
            (Change::Went(number), _) => {
                // Going a second time gives up the place.
                let loses_place = |player: &Player| player.is_away || player.progress == PlayerProgress::Watching;
                self.players.retain(|player| player.number != *number || !loses_place(player));
                let mut kept = self.players.iter_mut().filter(|player| player.number == *number);
                kept.next().into_iter().for_each(|player| (player.is_away, player.is_ready) = (true, false));
            }
            (Change::Ready(number, is_ready), _) => _ = edit(*number, &|player| player.is_ready = *is_ready),
            (Change::Ping(number, ping), _) => _ = edit(*number, &|player| player.ping = *ping),
            (Change::Called(round), _) => {
                self.players.retain(|player| !player.is_away);
                for player in &mut self.players {
                    (player.progress, player.is_ready, player.tally) =
                        (PlayerProgress::Loading, false, Tally::default());
                    player.difficulty.clear();
                }
                self.round = Some(Round::clone(round));
            }
            (Change::Progress(number, progress), _) => _ = edit(*number, &|player| player.progress = *progress),
            (Change::Difficulty(number, name), _) => _ = edit(*number, &|player| player.difficulty.clone_from(name)),
            (Change::Judged(number, ruling, ..), Some(scoring)) => {
                edit(*number, &|player| player.tally.count(*ruling, 1, scoring));
            }
            (Change::Skipped(number, times), Some(scoring)) => {
                edit(*number, &|player| player.tally.count(scoring.rulings.len().saturating_sub(1), *times, scoring));
            }
            (Change::Bonus(number, points), _) => {
                edit(*number, &|player| player.tally.score = player.tally.score.saturating_add(*points));
            }
            (Change::Judged(..) | Change::Skipped(..) | Change::Shared(..), _) => {}
        }
    }

    /// The messages that a change causes once it is made: each one's player, entity, name and data.
    pub fn messages_of(&self, change: &Change) -> Vec<(u32, EntityId, String, Value)> {
        let round = self.round.as_ref().map(|round| (round.entity, &round.song.scoring));
        let (player, entity, messages) = match (change, round) {
            (Change::Shared(player, entity, name, data), _) => (player, *entity, vec![(name.clone(), data.clone())]),
            (Change::Judged(player, ruling, lane, lateness), Some((entity, scoring))) => {
                (player, entity, scoring.messages(*ruling, *lane, *lateness))
            }
            (Change::Bonus(player, points), Some((entity, scoring))) => {
                (player, entity, vec![(scoring.bonus_message.clone(), Value::from(*points))])
            }
            (Change::Progress(player, PlayerProgress::Finished), Some((entity, scoring))) => {
                let score = self.player(*player).map_or(0, |player| player.tally.score);
                (player, entity, vec![(scoring.complete_message.clone(), score.into())])
            }
            _ => return Vec::new(),
        };
        let named = messages.into_iter().filter(|(name, _)| !name.is_empty());
        named.map(|(name, data)| (*player, entity, name, data)).collect()
    }
}
