//! The listener and the connections of one station.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::net::{SocketAddrV4, TcpListener};

use beatwright_net::{SocketEvent, SocketId, Sockets};
use beatwright_time::{Micros, Monotonic};

use super::addresses;
use super::connection::Connection;
use crate::clock;

const MOST_ACCEPTED_AT_ONCE: usize = 16;
/// Dropping a socket that has unread data resets it, which can cost its peer the last message. So it is read a while.
const CLOSING: Micros = Micros::from_millis(500);

#[derive(Default)]
pub(super) struct WebSockets {
    listener: Option<TcpListener>,
    connections: BTreeMap<SocketId, Connection>,
    /// Each with the moment at which it is dropped.
    closing: Vec<(Monotonic, Connection)>,
    last_id: SocketId,
}

impl WebSockets {
    pub fn has_connections(&self) -> bool {
        !self.connections.is_empty() || !self.closing.is_empty()
    }

    fn add(&mut self, connection: Connection) -> SocketId {
        self.last_id += 1;
        self.connections.insert(self.last_id, connection);
        self.last_id
    }
}

impl Sockets for WebSockets {
    fn now(&self) -> Monotonic {
        clock::now()
    }

    fn connect(&mut self, url: &str) -> SocketId {
        self.add(Connection::to(url))
    }

    fn send(&mut self, socket: SocketId, text: &str) {
        self.connections.entry(socket).and_modify(|connection| connection.send(text));
    }

    fn close(&mut self, socket: SocketId) {
        if let Some(mut connection) = self.connections.remove(&socket)
            && connection.close()
        {
            self.closing.push((clock::now() + CLOSING, connection));
        }
    }

    fn poll(&mut self) -> Vec<(SocketId, SocketEvent)> {
        let incoming = self.listener.iter().flat_map(TcpListener::incoming).map_while(Result::ok);
        let streams: Vec<_> = incoming.take(MOST_ACCEPTED_AT_ONCE).collect();
        let mut events: Vec<_> =
            streams.into_iter().map(|stream| (self.add(Connection::accepted(stream)), SocketEvent::Opened)).collect();
        for (id, connection) in std::mem::take(&mut self.connections) {
            self.connections.extend(connection.advance(&mut |event| events.push((id, event))).map(|rest| (id, rest)));
        }
        let closing = self.closing.drain(..).filter(|(until, _)| clock::now() < *until);
        self.closing =
            closing.filter_map(|(until, connection)| Some((until, connection.advance(&mut drop)?))).collect();
        events
    }

    fn listen(&mut self, address: &str) -> Result<SocketAddrV4, String> {
        let (given, port) = addresses::read(address)?;
        let shown = given.filter(|given| !given.is_unspecified()).map_or_else(addresses::local, Ok)?;
        let own = given.unwrap_or(shown);
        let listen = || {
            let listener = TcpListener::bind((own, port))?;
            listener.set_nonblocking(true)?;
            Ok((listener.local_addr()?.port(), listener))
        };
        let (port, listener) = listen().map_err(|error: std::io::Error| match error.kind() {
            ErrorKind::AddrInUse => format!("Another program is using port {port}"),
            ErrorKind::AddrNotAvailable => format!("{own} is not one of this computer's addresses"),
            _ => format!("Hosting at {own} failed: {error}"),
        })?;
        self.listener = Some(listener);
        Ok(SocketAddrV4::new(shown, port))
    }

    fn stop_listening(&mut self) {
        self.listener = None;
    }

    fn random(&mut self) -> u64 {
        // The standard library keys each of these from the system's own randomness.
        RandomState::new().hash_one(())
    }
}
