//! A guest's side: joining, passing claims on, and getting a lost connection back.

use beatwright_plugin::network::{Claim, NetworkOrder};
use beatwright_time::{Micros, Monotonic};

use crate::limits::{CLAIMS_A_MESSAGE, GATHERING, GREETING, RECONNECTING, SILENCE};
use crate::wire::{Hello, PROTOCOL, ToGuest, ToHost, clean_name, fingerprint, write};
use crate::{Code, News, Order, SocketEvent, SocketId, Sockets};

const BETWEEN_TRIES: Micros = Micros::from_millis(1000);

/// Why a visit is over.
type Ended = String;

pub(crate) struct Guest {
    code: Code,
    hello: Hello,
    socket: Option<SocketId>,
    is_welcome: bool,
    /// When the connection was last tried, lost or heard from.
    heard: Monotonic,
    lost: Option<Monotonic>,
    /// The round that it has loaded and has no start for yet.
    loaded: Option<ToHost>,
    /// All of one round's claims, so that those which a lost connection swallowed can be sent again.
    claims: Vec<Claim>,
    round: u32,
    claims_sent: usize,
    sent_at: Monotonic,
}

impl Guest {
    pub fn new(code: Code, game: &str, name: &str, sockets: &mut dyn Sockets) -> Self {
        let (secret, name, now) = (code.secret, clean_name(name), sockets.now());
        Self {
            hello: Hello { protocol: PROTOCOL, game: game.into(), secret, name, ticket: None },
            socket: Some(sockets.connect(&code.url())),
            code,
            is_welcome: false,
            heard: now,
            lost: None,
            loaded: None,
            claims: Vec::new(),
            round: 0,
            claims_sent: 0,
            sent_at: now,
        }
    }

    fn send(&self, message: &ToHost, sockets: &mut dyn Sockets) {
        if let Some(socket) = self.socket.filter(|_| self.is_welcome) {
            sockets.send(socket, &write(message));
        }
    }

    fn send_claims(&mut self, sockets: &mut dyn Sockets) {
        let unsent = self.claims.iter().skip(self.claims_sent).take(CLAIMS_A_MESSAGE).copied().collect::<Vec<_>>();
        if self.is_welcome && !unsent.is_empty() {
            (self.claims_sent, self.sent_at) = (self.claims_sent + unsent.len(), sockets.now());
            self.send(&ToHost::Claims(self.round, unsent), sockets);
        }
    }

    pub fn order(&mut self, Order { what, round, .. }: Order, sockets: &mut dyn Sockets) {
        match what {
            NetworkOrder::SetReady(is_ready) => self.send(&ToHost::Ready(is_ready), sockets),
            NetworkOrder::Answer(terms) => {
                // The start must find the earlier claims counted, since the score goes on from there.
                self.send_claims(sockets);
                let loaded = ToHost::Loaded { round, fingerprint: fingerprint(&terms) };
                self.send(&loaded, sockets);
                self.loaded = Some(loaded);
            }
            NetworkOrder::Claim(claim) => {
                if std::mem::replace(&mut self.round, round) != round {
                    (self.claims, self.claims_sent) = (Vec::new(), 0);
                }
                self.claims.push(claim);
            }
            _ => {}
        }
    }

    pub fn leave(&mut self, sockets: &mut dyn Sockets) {
        self.send_claims(sockets);
        self.send(&ToHost::Goodbye, sockets);
        self.socket.take().into_iter().for_each(|socket| sockets.close(socket));
    }

    pub fn tend(&mut self, sockets: &mut dyn Sockets, news: &mut Vec<News>) -> Result<(), Ended> {
        for (socket, event) in sockets.poll() {
            match event {
                _ if self.socket != Some(socket) => {}
                SocketEvent::Opened => sockets.send(socket, &write(&ToHost::Hello(self.hello.clone()))),
                SocketEvent::Text(text, arrival) => {
                    let message = ToGuest::read(&text).map_err(|what| format!("The host sent {what}"))?;
                    self.heard = sockets.now();
                    self.take(message, arrival, sockets, news)?;
                }
                SocketEvent::Closed(cause) => self.lose(&cause, sockets, news)?,
            }
        }
        let now = sockets.now();
        match self.socket {
            Some(socket) if now - self.heard > if self.is_welcome { SILENCE } else { GREETING } => {
                sockets.close(socket);
                self.lose("it does not answer", sockets, news)?;
            }
            Some(_) if now - self.sent_at >= GATHERING => self.send_claims(sockets),
            None if now - self.heard >= BETWEEN_TRIES => {
                (self.socket, self.heard) = (Some(sockets.connect(&self.code.url())), now);
            }
            _ => {}
        }
        Ok(())
    }

    fn lose(&mut self, cause: &str, sockets: &dyn Sockets, news: &mut Vec<News>) -> Result<(), Ended> {
        (self.socket, self.heard) = (None, sockets.now());
        if self.hello.ticket.is_none() {
            let url = self.code.url();
            let place = url.trim_start_matches("ws://").trim_end_matches('/');
            return Err(format!("The host at {place} cannot be reached: {cause}"));
        }
        if std::mem::take(&mut self.is_welcome) {
            news.push(News::Notice("The connection was lost. Trying to get it back…".into()));
        }
        let lost = *self.lost.get_or_insert(self.heard);
        if self.heard - lost > RECONNECTING { Err("The connection to the host was lost".into()) } else { Ok(()) }
    }

    fn take(
        &mut self,
        message: ToGuest,
        arrival: Monotonic,
        sockets: &mut dyn Sockets,
        news: &mut Vec<News>,
    ) -> Result<(), Ended> {
        match message {
            ToGuest::Goodbye(cause) => return Err(cause),
            ToGuest::Welcome { player, ticket, ledger, claims } => {
                let is_back = self.hello.ticket.replace(ticket) == Some(ticket);
                if !is_back || ledger.round.as_ref().is_none_or(|round| round.number != self.round) {
                    self.claims.clear();
                }
                (self.is_welcome, self.lost, self.claims_sent) = (true, None, claims.min(self.claims.len()));
                self.loaded.iter().for_each(|loaded| self.send(loaded, sockets));
                news.push(News::Entered { code: self.code.to_string(), player, ledger });
            }
            _ if !self.is_welcome => return Err("The host did not greet this game as a host does".into()),
            ToGuest::Ping => self.send(&ToHost::Pong(arrival, sockets.now() - arrival), sockets),
            ToGuest::Changes(changes) => news.extend(changes.into_iter().map(News::Changed)),
            ToGuest::Start { round, at } => {
                self.loaded = None;
                news.push(News::Start { round, at: at.0 });
            }
            ToGuest::Notice(text) => news.push(News::Notice(text)),
        }
        Ok(())
    }
}
