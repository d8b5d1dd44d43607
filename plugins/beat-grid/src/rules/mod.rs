//! The rules, apart from any host: the board, the turns that it is played in, and a player who never errs.

mod board;
mod enemies;
mod pilot;
mod run;
#[cfg(test)]
mod tests;

use beatwright_plugin::Direction;
use beatwright_plugin::time::Micros;

pub use board::Board;
pub use enemies::Enemy;
pub use pilot::best_move;
pub use run::Run;

use crate::level::{Level, Spot, Terrain};

/// Something that the rest of the game is told of. A kind is its place among the level's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A beat has come, with its number in the song.
    Beat(i64),
    /// A press within a window: how late it was, and which way unless it was a wait.
    OnBeat(Micros, Option<Direction>),
    /// A press outside any, and how late it was for the nearest beat.
    OffBeat(Micros),
    /// A window closed unused, after so many turns.
    Skipped(u32),
    Moved,
    Bumped,
    /// The player has entered, taken or opened a tile of a kind.
    Met(Spot, usize),
    Struck(Spot),
    Defeated(Spot, usize),
    Hurt(f64),
}

/// What a board is played on.
pub struct Arena<'a> {
    pub level: &'a Level,
    pub terrain: &'a mut Terrain,
    pub can_attack: bool,
}
