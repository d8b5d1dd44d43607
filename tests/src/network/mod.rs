//! Networks for tests: a simulated one, and a slow stretch of the real loopback.

mod ether;
mod relay;

pub use ether::{Ether, EtherSockets};
pub use relay::Relay;
