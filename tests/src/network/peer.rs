//! One end of a network game on real sockets, without the game.

use std::time::{Duration, Instant};

use beatwright_net::{Ledger, Link, News, Order};
use beatwright_platform::network::link;
use beatwright_plugin::network::{Claim, NetworkOrder, Ruling, Scoring, SharedSong, Target, Terms};
use beatwright_time::{Micros, SongTime};

/// A link, and what its news has come to.
pub struct Peer {
    link: Box<dyn Link>,
    /// The game's code, once it is in.
    pub code: String,
    /// The players and their scores.
    pub ledger: Ledger,
    /// When the song starts, once that is set.
    pub start: Option<Micros>,
    ended: Option<String>,
}

impl Peer {
    fn new(order: NetworkOrder) -> Self {
        let mut peer = Self { link: link(), code: String::new(), ledger: Ledger::default(), start: None, ended: None };
        peer.order(order);
        peer
    }

    /// Hosts, and waits until that has worked or failed.
    pub fn host(address: &str) -> Self {
        let mut host = Self::new(NetworkOrder::Host { name: String::new(), address: address.into(), most_players: 64 });
        host.wait_for("hosting", |host| !host.code.is_empty() || host.ended.is_some());
        host
    }

    /// Starts joining.
    pub fn guest(code: &str) -> Self {
        Self::new(NetworkOrder::Join { name: String::new(), code: code.into() })
    }

    /// Gives its link an order.
    pub fn order(&mut self, what: NetworkOrder) {
        self.link.order("game", Order { round: 1, ..what.into() });
    }

    /// Takes in news until something has happened.
    #[track_caller]
    pub fn wait_for(&mut self, what: &str, has_happened: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            for news in self.link.take_news() {
                match news {
                    News::Entered { code, ledger, .. } => (self.code, self.ledger) = (code, *ledger),
                    News::Changed(change) => self.ledger.apply(&change),
                    News::Start { at, .. } => self.start = Some(at),
                    News::Ended(cause) => self.ended = Some(cause),
                    News::Connecting | News::Notice(_) => {}
                }
            }
            if has_happened(self) {
                return;
            }
            assert!(self.ended.is_none() && Instant::now() < deadline, "{what} never came: {:?}", self.ended);
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    /// Gives the cause.
    pub fn wait_for_the_end(mut self) -> String {
        self.wait_for("the end", |peer| peer.ended.is_some());
        self.ended.unwrap()
    }

    /// A host on loopback and its guests, so many in all, who have all seen each other.
    pub fn party(players: usize) -> Vec<Self> {
        let mut peers = vec![Self::host("127.0.0.1")];
        let code = peers[0].code.clone();
        peers.extend((1..players).map(|_| Self::guest(&code)));
        peers.iter_mut().for_each(|peer| peer.wait_for("everybody", |peer| peer.ledger.players.len() == players));
        peers
    }

    /// Starts a song with a note in each of so many lanes. They are long past, so that nobody need wait for them.
    pub fn start_song(party: &mut [Self], notes: u32) {
        let targets = (0..notes).map(|lane| Target { lane, time: long_ago(), end: None }).collect();
        let rulings = [300, 0].map(|points| Ruling { points, ..Ruling::default() }).into();
        let song = SharedSong { scoring: Scoring { rulings, ..Scoring::default() }, ..SharedSong::default() };
        let terms = Terms { song, targets, end: SongTime::from_seconds(100.0), ..Terms::default() };
        party[0].order(NetworkOrder::Call(terms.clone()));
        for guest in &mut party[1..] {
            guest.wait_for("the call", |guest| guest.ledger.round.is_some());
            guest.order(NetworkOrder::Answer(terms.clone()));
        }
        party.iter_mut().for_each(|peer| peer.wait_for("the start", |peer| peer.start.is_some()));
    }

    /// Claims a note of that song, for 300 points or none.
    pub fn judge(&mut self, lane: u32, is_hit: bool) {
        let (time, ruling) = (long_ago(), usize::from(!is_hit));
        self.order(NetworkOrder::Claim(Claim::Judged { lane, time, is_end: false, ruling, lateness: None }));
    }
}

fn long_ago() -> SongTime {
    SongTime::from_seconds(-5.0)
}
