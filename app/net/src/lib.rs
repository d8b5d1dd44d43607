//! The protocol and the rules of network play.
//!
//! A game gives [`Order`]s to a [`Link`] and gets [`News`] back, which is all that its replay has to hold. A [`Station`] is
//! that link over any [`Sockets`], which also supply its time and its randomness.

mod allowance;
mod clock;
mod code;
mod guest;
mod ledger;
mod limits;
mod link;
mod room;
mod sockets;
mod station;
#[cfg(test)]
mod tests;
mod wire;

pub use code::Code;
pub use ledger::{Change, Ledger, Round};
pub use limits::{LARGEST_FROM_GUEST, LARGEST_FROM_HOST, MOST_PLAYERS};
pub use link::{Link, News, Order};
pub use sockets::{SocketEvent, SocketId, Sockets};
pub use station::Station;
