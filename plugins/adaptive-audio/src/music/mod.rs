//! Music that follows the game.

mod location;
mod score;

pub use location::{Anchor, Location, Span, Unit};
pub use score::*;
