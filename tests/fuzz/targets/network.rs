//! A host and a guest, each sent an input's lines over sockets that exist only in memory.

use std::cell::RefCell;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::rc::Rc;

use beatwright_net::{Code, Ledger, Link, MOST_PLAYERS, News, Order, SocketEvent, SocketId, Sockets, Station};
use beatwright_plugin::network::{Claim, NetworkOrder, Ruling, Scoring, SharedSong, Target as Note, Terms};
use beatwright_time::{Micros, Monotonic, SongTime};

use super::{Bench, Target};

const SOURCES: &[&str] = &["app/net/src"];
pub const HOST: Target = Target { name: "host", check: check_host, seeds: |_| vec![talk().0], sources: SOURCES };
pub const GUEST: Target = Target { name: "guest", check: check_guest, seeds: |_| vec![talk().1], sources: SOURCES };

const GAME: &str = "game";
const BETWEEN_LINES: Micros = Micros::from_millis(700);

#[derive(Default)]
struct Wires {
    now: Monotonic,
    /// The connection that lines arrive on.
    socket: SocketId,
    arrived: Vec<(SocketId, SocketEvent)>,
    sent: Vec<String>,
}

#[derive(Clone, Default)]
struct Scripted(Rc<RefCell<Wires>>);

impl Scripted {
    /// An empty line opens another connection, and `x` closes the present one.
    fn deliver(&self, line: &str) {
        let wires = &mut *self.0.borrow_mut();
        wires.socket += u32::from(line.is_empty());
        let event = match line {
            "" => SocketEvent::Opened,
            "x" => SocketEvent::Closed("it was closed".into()),
            text => SocketEvent::Text(text.into(), wires.now),
        };
        wires.arrived.push((wires.socket, event));
    }

    fn pass_time(&self) {
        let wires = &mut *self.0.borrow_mut();
        wires.now = wires.now + BETWEEN_LINES;
    }
}

impl Sockets for Scripted {
    fn now(&self) -> Monotonic {
        self.0.borrow().now
    }

    fn connect(&mut self, _: &str) -> SocketId {
        self.deliver("");
        self.0.borrow().socket
    }

    fn send(&mut self, _: SocketId, text: &str) {
        self.0.borrow_mut().sent.push(text.into());
    }

    fn close(&mut self, _: SocketId) {}

    fn poll(&mut self) -> Vec<(SocketId, SocketEvent)> {
        std::mem::take(&mut self.0.borrow_mut().arrived)
    }

    fn listen(&mut self, _: &str) -> Result<SocketAddrV4, String> {
        Ok(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 1))
    }
}

/// One machine, with the ledger that its news adds up to.
struct Machine {
    sockets: Scripted,
    station: Station<Scripted>,
    ledger: Ledger,
    code: String,
}

impl Machine {
    fn after(order: NetworkOrder) -> Self {
        let sockets = Scripted::default();
        let station = Station::new(sockets.clone());
        let mut machine = Self { sockets, station, ledger: Ledger::default(), code: String::new() };
        machine.order(order);
        machine.tend();
        machine
    }

    fn host() -> Self {
        let host = Self::after(NetworkOrder::Host { name: "Host".into(), address: String::new(), most_players: 3 });
        host.sockets.deliver("");
        host
    }

    fn guest() -> Self {
        Self::after(NetworkOrder::Join { name: "Guest".into(), code: Self::host().code })
    }

    fn order(&mut self, order: NetworkOrder) {
        self.station.order(GAME, Order { round: 1, ..order.into() });
    }

    fn tend(&mut self) {
        self.sockets.pass_time();
        for news in self.station.take_news() {
            match news {
                News::Entered { code, ledger, .. } => (self.code, self.ledger) = (code, *ledger),
                News::Changed(change) => self.ledger.apply(&change),
                _ => {}
            }
        }
        assert!(self.ledger.players.len() <= MOST_PLAYERS);
    }

    fn take_sent(&self) -> Vec<String> {
        std::mem::take(&mut self.sockets.0.borrow_mut().sent)
    }
}

fn terms() -> Terms {
    let ruling = |points, window| Ruling { points, window, ..Ruling::default() };
    let rulings = vec![ruling(300, Some(Micros::from_millis(45))), ruling(0, None)];
    let song = SharedSong { scoring: Scoring { rulings, most_bonus: 10, ..Scoring::default() }, ..Default::default() };
    let targets = [None, Some(SongTime(Micros(7)))].into_iter().zip(0..);
    let targets = targets.map(|(end, lane)| Note { lane, time: SongTime::ZERO, end }).collect();
    Terms { song, targets, end: SongTime::from_seconds(1.0), ..Terms::default() }
}

/// All that a guest and its host say in one song.
fn talk() -> (Vec<u8>, Vec<u8>) {
    let (mut host, mut guest, mut said) = (Machine::host(), Machine::guest(), [String::new(), String::new()]);
    let hit = |lane, is_end| Claim::Judged { lane, time: SongTime::ZERO, is_end, ruling: 0, lateness: Some(Micros(9)) };
    let claims = [Claim::CameInAt(SongTime::ZERO), hit(0, false), hit(1, false), hit(1, true), Claim::Bonus(5)];
    for turn in 0..14 {
        match turn {
            2 => guest.order(NetworkOrder::SetReady(true)),
            3 => host.order(NetworkOrder::Call(terms())),
            4 => guest.order(NetworkOrder::Answer(terms())),
            11 => claims.into_iter().chain([Claim::Finished]).for_each(|claim| guest.order(NetworkOrder::Claim(claim))),
            _ => {}
        }
        for (record, (from, to)) in said.iter_mut().zip([(&guest, &host), (&host, &guest)]) {
            for line in from.take_sent() {
                to.sockets.deliver(&line);
                *record += &format!("{line}\n");
            }
        }
        host.tend();
        guest.tend();
    }
    assert_eq!(host.ledger.players[1].tally.score, 905);
    said.map(String::into_bytes).into()
}

fn check_host(_: &Bench, input: &[u8]) {
    let mut host = Machine::host();
    for (number, line) in String::from_utf8_lossy(input).lines().enumerate() {
        if number == 1 {
            host.order(NetworkOrder::Call(terms()));
        }
        host.sockets.deliver(line);
        host.tend();
        assert!(!host.station.is_alone(), "a guest has ended the host's game");
        assert!(host.ledger.players.iter().all(|player| player.tally.counts.iter().sum::<i64>() <= 3));
    }
}

fn check_guest(_: &Bench, input: &[u8]) {
    let (mut guest, text) = (Machine::guest(), String::from_utf8_lossy(input));
    for line in text.lines() {
        guest.sockets.deliver(line);
        guest.tend();
        if let Ok(code) = line.parse::<Code>() {
            assert_eq!(code.to_string().parse(), Ok(code));
        }
    }
}
