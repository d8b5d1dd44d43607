//! Networks for tests: a simulated one, and players and a slow stretch on the real loopback.

mod ether;
mod peer;
mod relay;

pub use ether::{Ether, EtherSockets};
pub use peer::Peer;
pub use relay::Relay;
