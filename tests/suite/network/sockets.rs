//! Real sockets on loopback, without games.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use beatwright_net::{Code, Ledger, Link, MOST_PLAYERS, News, Order};
use beatwright_platform::network::link;
use beatwright_plugin::network::{Claim, NetworkOrder, PlayerProgress, Ruling, Scoring, SharedSong, Target, Terms};
use beatwright_time::{Micros, SongTime};

/// A link, and what its news has come to.
struct Peer {
    link: Box<dyn Link>,
    code: String,
    ledger: Ledger,
    start: Option<Micros>,
    ended: Option<String>,
}

impl Peer {
    fn new(order: NetworkOrder) -> Self {
        let mut peer = Self { link: link(), code: String::new(), ledger: Ledger::default(), start: None, ended: None };
        peer.order(order);
        peer
    }

    fn host(address: &str) -> Self {
        let mut host = Self::new(NetworkOrder::Host { name: String::new(), address: address.into(), most_players: 64 });
        host.wait_for("hosting", |host| !host.code.is_empty() || host.ended.is_some());
        host
    }

    fn guest(code: &str) -> Self {
        Self::new(NetworkOrder::Join { name: String::new(), code: code.into() })
    }

    fn order(&mut self, what: NetworkOrder) {
        self.link.order("game", Order { round: 1, ..what.into() });
    }

    #[track_caller]
    fn wait_for(&mut self, what: &str, has_happened: impl Fn(&Self) -> bool) {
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
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn wait_for_the_end(mut self) -> String {
        self.wait_for("the end", |peer| peer.ended.is_some());
        self.ended.unwrap()
    }
}

#[test]
fn a_host_holds_64_players_who_all_agree_on_the_scores() {
    let mut peers = vec![Peer::host("127.0.0.1")];
    let code = peers[0].code.clone();
    peers.extend((1..MOST_PLAYERS).map(|_| Peer::guest(&code)));
    peers.iter_mut().for_each(|peer| peer.wait_for("everybody", |peer| peer.ledger.players.len() == MOST_PLAYERS));
    assert_eq!(Peer::guest(&code).wait_for_the_end(), "The game is full: it takes 64 players");

    // The notes are long past, so that the test need not wait for them.
    let targets: Vec<_> = (0..64).map(|lane| Target { lane, time: SongTime::from_seconds(-5.0), end: None }).collect();
    let rulings = [300, 0].map(|points| Ruling { points, ..Ruling::default() }).into();
    let song = SharedSong { scoring: Scoring { rulings, ..Scoring::default() }, ..SharedSong::default() };
    let terms = Terms { song, targets: targets.clone(), end: SongTime::from_seconds(100.0), ..Terms::default() };
    peers[0].order(NetworkOrder::Call(terms.clone()));
    for guest in &mut peers[1..] {
        guest.wait_for("the call", |guest| guest.ledger.round.is_some());
        guest.order(NetworkOrder::Answer(terms.clone()));
    }
    for (hits, peer) in peers.iter_mut().enumerate() {
        peer.wait_for("the start", |peer| peer.start.is_some());
        for &Target { lane, time, .. } in &targets {
            let ruling = usize::from(lane as usize >= hits);
            peer.order(NetworkOrder::Claim(Claim::Judged { lane, time, is_end: false, ruling, lateness: None }));
        }
        peer.order(NetworkOrder::Claim(Claim::GaveUp));
    }
    let is_over = |peer: &Peer| peer.ledger.players.iter().all(|player| player.progress == PlayerProgress::GaveUp);
    peers.iter_mut().for_each(|peer| peer.wait_for("the last judgment", is_over));
    let tallies = |peer: &Peer| Vec::from_iter(peer.ledger.players.iter().map(|player| player.tally.clone()));
    assert!(peers.iter().all(|peer| tallies(peer) == tallies(&peers[0])));
    let mut scores: Vec<_> = tallies(&peers[0]).iter().map(|tally| tally.score).collect();
    scores.sort_unstable();
    assert_eq!(scores, Vec::from_iter((0..64).map(|hits| hits * 300)));

    let guests = peers.split_off(1);
    drop(peers);
    assert!(guests.into_iter().all(|guest| guest.wait_for_the_end() == "The host has left"));
}

#[test]
fn a_host_outlasts_what_is_no_guest_and_names_a_port_that_is_taken() {
    let mut host = Peer::host("localhost");
    let address = host.code.parse::<Code>().unwrap().address;
    assert!(address.ip().is_loopback());
    let greeting = "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\
                    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n";
    let frame_of_a_gigabyte = [0x81, 0xff, 0, 0, 0, 0, 0x40, 0, 0, 0, 1, 2, 3, 4];
    for (first, then) in [("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n", &[][..]), (greeting, &frame_of_a_gigabyte)] {
        let mut stream = TcpStream::connect(address).unwrap();
        // Less than a host waits for a code.
        stream.set_read_timeout(Some(Duration::from_secs(9))).unwrap();
        stream.write_all(first.as_bytes()).unwrap();
        if !then.is_empty() {
            stream.read_exact(&mut [0; 12]).unwrap();
            stream.write_all(then).unwrap();
        }
        stream.read_to_end(&mut Vec::new()).expect("the host hangs up");
    }
    let _guest = Peer::guest(&host.code);
    host.wait_for("a guest", |host| host.ledger.players.len() == 2);
    let second = Peer::host(&address.to_string()).wait_for_the_end();
    assert_eq!(second, format!("Another program is using port {}", address.port()));
}
