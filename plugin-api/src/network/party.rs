//! Who is in a network game, and how they are doing.

use serde::{Deserialize, Serialize};

use super::{Scoring, SharedSong};

/// A network game as this machine last heard of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Party {
    /// What others join by.
    pub code: String,
    /// What this machine's player should know, such as why joining failed. It is empty while all is well.
    pub notice: String,
    /// In the order in which they came, so the host is first.
    pub players: Vec<Player>,
    /// The song that is being played, or else the last.
    pub song: Option<SharedSong>,
}

/// One of the people in a network game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Player {
    /// From 1, which is the host. No number is used twice.
    pub number: u32,
    /// No other player has the same.
    pub name: String,
    /// Whether they have left or lost the connection. Their score stays until the next song, and they may come back.
    pub is_away: bool,
    /// Whether they have said that they are ready.
    pub is_ready: bool,
    /// How many milliseconds a message takes to the host and back.
    pub ping: u32,
    /// How far they are with the song.
    pub progress: PlayerProgress,
    /// The difficulty that they play it at, if that is not the song's own.
    pub difficulty: String,
    /// What the host has counted for them in it.
    pub tally: Tally,
}

/// How far a player is with a song.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayerProgress {
    /// Their machine is loading it.
    Loading,
    /// They are playing it, or about to.
    Playing,
    /// They have played it to its end.
    Finished,
    /// They have stopped before its end.
    GaveUp,
    /// They have no part in it. So is any progress that is newer than this reader.
    #[default]
    #[serde(other)]
    Watching,
}

impl PlayerProgress {
    /// Whether the song is still ahead of them or under way.
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Loading | Self::Playing)
    }
}

/// One player's score in one song.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    /// The points.
    pub score: i64,
    /// Hits in a row.
    pub combo: i64,
    /// The longest combo.
    pub best_combo: i64,
    /// How often each of the song's rulings was given.
    pub counts: Vec<i64>,
}

impl Tally {
    /// Counts one of the scoring's rulings so many times.
    pub fn count(&mut self, ruling: usize, times: u32, scoring: &Scoring) {
        let Some(points) = scoring.rulings.get(ruling).map(|ruling| ruling.points).filter(|_| times > 0) else {
            return;
        };
        self.counts.resize(scoring.rulings.len(), 0);
        self.counts[ruling] = self.counts[ruling].saturating_add(times.into());
        self.score = self.score.saturating_add(points.saturating_mul(times.into()));
        self.combo = if points > 0 { self.combo.saturating_add(times.into()) } else { 0 };
        self.best_combo = self.best_combo.max(self.combo);
    }

    /// The rulings' points in percent of what the best ruling all along would have scored.
    pub fn accuracy(&self, scoring: &Scoring) -> f64 {
        let best = scoring.rulings.iter().map(|ruling| ruling.points).max().unwrap_or(0) as f64;
        let counted = || self.counts.iter().zip(&scoring.rulings).map(|(&count, ruling)| (count as f64, ruling.points));
        let most: f64 = counted().map(|(count, _)| count * best).sum();
        if most > 0.0 {
            counted().map(|(count, points)| count * points as f64).sum::<f64>() * 100.0 / most
        } else {
            100.0
        }
    }
}

impl Party {
    /// The player of a number.
    pub fn player(&self, number: u32) -> Option<&Player> {
        self.players.iter().find(|player| player.number == number)
    }

    /// Those who have a part in the song, best first, each with a rank from 1. Equal scores share a rank.
    pub fn ranking(&self) -> Vec<(usize, &Player)> {
        let mut players: Vec<_> =
            self.players.iter().filter(|player| player.progress != PlayerProgress::Watching).collect();
        players.sort_by_key(|player| std::cmp::Reverse(player.tally.score));
        let rank = |player: &Player| players.partition_point(|other| other.tally.score > player.tally.score) + 1;
        players.iter().map(|&player| (rank(player), player)).collect()
    }
}
