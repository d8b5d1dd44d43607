//! Real sockets on loopback, without games.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use beatwright_net::{Code, MOST_PLAYERS};
use beatwright_plugin::network::{Claim, NetworkOrder, PlayerProgress};
use beatwright_tests::network::Peer;

#[test]
fn a_host_holds_64_players_who_all_agree_on_the_scores() {
    let mut peers = Peer::party(MOST_PLAYERS);
    assert_eq!(Peer::guest(&peers[0].code).wait_for_the_end(), "The game is full: it takes 64 players");

    Peer::start_song(&mut peers, 64);
    for (hits, peer) in (0..).zip(&mut peers) {
        (0..64).for_each(|lane| peer.judge(lane, lane < hits));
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
