//! A host's side. The modules beside it let players in, run a round and check its claims.

mod door;
mod playing;
mod umpire;

use std::collections::BTreeMap;
use std::net::SocketAddrV4;

use beatwright_plugin::network::NetworkOrder;
use beatwright_time::Monotonic;

use crate::allowance::Allowance;
use crate::clock::GuestClock;
use crate::limits::{CHANGES_A_MESSAGE, CONNECTIONS, GATHERING, GREETING, GUEST_MESSAGES, MOST_PLAYERS, SILENCE};
use crate::wire::{ToGuest, ToHost, write};
use crate::{Change, Code, Ledger, News, Order, SocketEvent, SocketId, Sockets};
use playing::Playing;

/// The host's own number.
const HOST: u32 = 1;

struct Connection {
    /// Its player's number, once it has given the code.
    player: Option<u32>,
    heard: Monotonic,
    allowance: Allowance,
    clock: GuestClock,
}

pub(crate) struct Room {
    /// For the host's own game.
    pub news: Vec<News>,
    game: String,
    secret: u32,
    most_players: usize,
    ledger: Ledger,
    last_number: u32,
    /// By player: what proves that a new connection is theirs.
    tickets: BTreeMap<u32, u32>,
    connections: BTreeMap<SocketId, Connection>,
    arrivals: Allowance,
    playing: Option<Playing>,
    unsent: Vec<Change>,
    sent_at: Monotonic,
}

impl Room {
    pub fn open(address: SocketAddrV4, game: &str, name: &str, most_players: u32, sockets: &mut dyn Sockets) -> Self {
        let code = Code::new(address, sockets.random());
        let mut room = Self {
            news: Vec::new(),
            game: game.into(),
            secret: code.secret,
            most_players: (most_players as usize).min(MOST_PLAYERS),
            ledger: Ledger::default(),
            last_number: HOST,
            tickets: BTreeMap::new(),
            connections: BTreeMap::new(),
            arrivals: Allowance::new(CONNECTIONS),
            playing: None,
            unsent: Vec::new(),
            sent_at: sockets.now(),
        };
        room.ledger.apply(&Change::Came(HOST, room.free_name(name, HOST)));
        room.news.push(News::Entered { code: code.to_string(), player: HOST, ledger: Box::new(room.ledger.clone()) });
        room
    }

    pub fn close(&mut self, sockets: &mut dyn Sockets) {
        sockets.stop_listening();
        self.send_changes(sockets);
        for socket in std::mem::take(&mut self.connections).into_keys() {
            sockets.send(socket, &write(&ToGuest::Goodbye("The host has left".into())));
            sockets.close(socket);
        }
    }

    pub fn order(&mut self, order: Order, sockets: &mut dyn Sockets) {
        match order.what {
            NetworkOrder::SetReady(is_ready) => self.set_ready(HOST, is_ready),
            NetworkOrder::Dismiss(player) => self.dismiss(player, "The host has taken you out of the game", sockets),
            NetworkOrder::Call(terms) => self.call(order.round, order.scene, order.entity, terms, sockets.now()),
            NetworkOrder::Claim(claim) => self.take_claims(HOST, order.round, &[claim], sockets),
            NetworkOrder::Share { player, name, data } => match Change::Shared(player, order.entity, name, data) {
                shared if shared.is_sound() => self.change(shared),
                _ => self.news.push(News::Notice("A message was too large to share".into())),
            },
            _ => {}
        }
    }

    pub fn tend(&mut self, sockets: &mut dyn Sockets) {
        for (socket, event) in sockets.poll() {
            let now = sockets.now();
            match event {
                SocketEvent::Opened if self.arrivals.allows(now) => {
                    let (allowance, clock) = (Allowance::new(GUEST_MESSAGES), GuestClock::default());
                    self.connections.insert(socket, Connection { player: None, heard: now, allowance, clock });
                }
                SocketEvent::Opened => sockets.close(socket),
                SocketEvent::Text(text, arrival) => self
                    .hear(socket, &text, arrival, sockets)
                    .unwrap_or_else(|cause| self.show_out(socket, &cause, sockets)),
                SocketEvent::Closed(_) => self.hang_up(socket, sockets),
            }
        }
        self.watch_connections(sockets);
        self.run_round(sockets);
        if sockets.now() - self.sent_at >= GATHERING {
            self.send_changes(sockets);
        }
    }

    /// Fails with what to tell a guest that has to go.
    fn hear(
        &mut self,
        socket: SocketId,
        text: &str,
        arrival: Monotonic,
        sockets: &mut dyn Sockets,
    ) -> Result<(), String> {
        let Some(connection) = self.connections.get_mut(&socket) else { return Ok(()) };
        connection.heard = sockets.now();
        if !connection.allowance.allows(connection.heard) {
            return Err("The host was sent too many messages".into());
        }
        match (ToHost::read(text).map_err(|what| format!("The host was sent {what}"))?, connection.player) {
            (ToHost::Hello(hello), None) => return self.let_in(socket, &hello, sockets),
            (ToHost::Hello(_), _) | (_, None) => return Err("The host was not greeted as a guest does".into()),
            (ToHost::Pong(received, held), Some(player)) => {
                connection.clock.answered(received, held, arrival);
                let ping = connection.clock.ping().map_or(0, |ping| ping.millis().ceil() as u32);
                let known = self.ledger.player(player).map_or(0, |player| player.ping);
                // Every change goes to every machine and into every replay, so small ones are left out.
                if known == 0 && ping > 0 || ping.abs_diff(known) > 5 + known / 10 {
                    self.change(Change::Ping(player, ping));
                }
            }
            (ToHost::Ready(is_ready), Some(player)) => self.set_ready(player, is_ready),
            (ToHost::Loaded { round, fingerprint }, Some(player)) => {
                self.take_answer(player, round, fingerprint, sockets)
            }
            (ToHost::Claims(round, claims), Some(player)) => self.take_claims(player, round, &claims, sockets),
            (ToHost::Goodbye, _) => self.hang_up(socket, sockets),
        }
        Ok(())
    }

    fn watch_connections(&mut self, sockets: &mut dyn Sockets) {
        let (now, mut silent) = (sockets.now(), Vec::new());
        for (&socket, connection) in &mut self.connections {
            if now - connection.heard > if connection.player.is_some() { SILENCE } else { GREETING } {
                silent.push(socket);
            } else if connection.player.is_some() && connection.clock.pings(sockets.now()) {
                sockets.send(socket, &write(&ToGuest::Ping));
            }
        }
        silent.into_iter().for_each(|socket| self.hang_up(socket, sockets));
    }

    fn set_ready(&mut self, player: u32, is_ready: bool) {
        if self.ledger.player(player).is_some_and(|player| player.is_ready != is_ready) {
            self.change(Change::Ready(player, is_ready));
        }
    }

    fn change(&mut self, change: Change) {
        self.ledger.apply(&change);
        self.news.push(News::Changed(change.clone()));
        self.unsent.push(change);
    }

    fn send_changes(&mut self, sockets: &mut dyn Sockets) {
        for changes in std::mem::take(&mut self.unsent).chunks(CHANGES_A_MESSAGE) {
            let text = write(&ToGuest::Changes(changes.to_vec()));
            let seated = self.connections.iter().filter(|(_, connection)| connection.player.is_some());
            seated.for_each(|(&socket, _)| sockets.send(socket, &text));
            self.sent_at = sockets.now();
        }
    }

    fn socket_of(&self, player: u32) -> Option<SocketId> {
        self.connections.iter().find(|(_, connection)| connection.player == Some(player)).map(|(&socket, _)| socket)
    }

    /// Sends one guest a message, after the changes that led to it.
    fn tell(&mut self, player: u32, message: &ToGuest, sockets: &mut dyn Sockets) {
        self.send_changes(sockets);
        self.socket_of(player).into_iter().for_each(|socket| sockets.send(socket, &write(message)));
    }
}
