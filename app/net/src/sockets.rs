//! What a platform supplies.

use std::net::SocketAddrV4;

use beatwright_time::Monotonic;

/// One connection. No id is used twice.
pub type SocketId = u32;

/// What has happened to a connection.
#[derive(Clone, Debug, PartialEq)]
pub enum SocketEvent {
    /// A host has taken a new one, whose handshake may be still to come, or a guest's is ready to send on.
    Opened,
    /// A message has arrived, at that moment.
    Text(String, Monotonic),
    /// It is over, or could not be made, and why. None comes for one that was ended with [`Sockets::close`].
    Closed(String),
}

/// WebSocket connections that carry text, and a clock. No call may wait for the network.
pub trait Sockets {
    /// A steady clock.
    fn now(&self) -> Monotonic;

    /// Starts connecting to a `ws://` or `wss://` URL.
    fn connect(&mut self, url: &str) -> SocketId;

    /// Queues a message, if that connection is open.
    fn send(&mut self, socket: SocketId, text: &str);

    /// Ends a connection, after what has been queued.
    fn close(&mut self, socket: SocketId);

    /// What has happened since the last call, in order.
    fn poll(&mut self) -> Vec<(SocketId, SocketEvent)>;

    /// Listens at an address as a player types it, and gives the one that others reach it at.
    fn listen(&mut self, _address: &str) -> Result<SocketAddrV4, String> {
        Err("A browser can join a game but not host one".into())
    }

    /// Takes no more connections.
    fn stop_listening(&mut self) {}

    /// A number that nobody can foretell. It is asked for only while listening.
    fn random(&mut self) -> u64 {
        0
    }
}
