//! What a host refuses, from a guest that sends whatever the test says.

use beatwright_net::{SocketEvent, SocketId, Sockets};
use serde_json::{Value as Json, json};

use super::*;

/// A connection that has heard the host's answer to a guest's first message.
struct Meddler {
    sockets: EtherSockets,
    socket: SocketId,
}

/// What a real guest says first to the table's host.
fn honest_hello(table: &Table) -> Json {
    let ether = Ether::default();
    let mut host = ether.sockets();
    host.listen("").unwrap();
    let (mut guest, code) = (Station::new(ether.sockets()), table.says(0, "lobby", "Code"));
    let game = table.machines[0].game.project.manifest().save_name();
    beatwright_net::Link::order(
        &mut guest,
        &game,
        beatwright_plugin::network::NetworkOrder::Join { name: "Meddler".into(), code }.into(),
    );
    guest.tend();
    let Some((_, SocketEvent::Text(hello, _))) = host.poll().pop() else { panic!("a guest says hello") };
    serde_json::from_str(&hello).unwrap()
}

impl Meddler {
    fn new(table: &mut Table, edit: impl FnOnce(&mut Json)) -> Self {
        let (mut hello, mut sockets) = (honest_hello(table), table.ether.sockets());
        edit(&mut hello["hello"]);
        let mut meddler = Self { socket: sockets.connect(""), sockets };
        meddler.send(&hello);
        table.wait(0.4);
        meddler
    }

    fn send(&mut self, message: &Json) {
        self.sockets.send(self.socket, &message.to_string());
    }

    fn claim(&mut self, claim: &Json) {
        self.send(&json!({ "claims": [1, [claim]] }));
    }

    /// What each message of a kind has said since the last call.
    fn heard(&mut self, kind: &str) -> Vec<String> {
        let said = |(_, event)| {
            let SocketEvent::Text(text, _) = event else { return None };
            Some(serde_json::from_str::<Json>(&text).unwrap().get(kind)?.as_str()?.to_owned())
        };
        self.sockets.poll().into_iter().filter_map(said).collect()
    }
}

fn judged(lane: u32, seconds: i64, is_end: bool, ruling: u32, late_millis: Option<i64>) -> Json {
    let (time, lateness) = (seconds * 1_000_000, late_millis.map(|millis| millis * 1000));
    json!({ "judged": { "lane": lane, "time": time, "is_end": is_end, "ruling": ruling, "lateness": lateness } })
}

#[test]
fn joining_takes_the_code_the_game_and_a_free_place() {
    let mut table = Table::of(&[], || {
        let files = files(&NOTES, "");
        let lobby = String::from_utf8(files.read("Scenes/Lobby.scene").unwrap()).unwrap();
        files
            .write("Scenes/Lobby.scene", lobby.replace("address = ", "most_players = 2\naddress = ").as_bytes())
            .unwrap();
        files
    });
    for (key, value, refusal) in [
        ("secret", json!(1), "That is not this host's code"),
        ("protocol", json!(2), "The host has another version of the game"),
        ("game", json!("game-Other"), "That code is for another game"),
    ] {
        let said = Meddler::new(&mut table, |hello| hello[key] = value).heard("goodbye");
        assert!(said[0].starts_with(refusal), "{said:?}");
    }
    let _seated = Meddler::new(&mut table, |hello| hello["name"] = json!("  {0}\n\u{202e}<b>and a very long tail"));
    assert_eq!(table.says(0, "lobby", "Names"), "Host, {0} <b>and a very lo");
    assert!(table.game(0).texts().contains(&"{0} <b>and a very lo".into()));
    let late = table.join("Late", files(&NOTES, ""));
    assert_eq!(table.says(late, "lobby", "Notice"), "The game is full: it takes 2 players");
    table.act(0, "lobby", "Dismiss", "{0} <b>and a very lo");
    assert_eq!(table.says(0, "lobby", "Names"), "Host");
}

#[test]
fn nonsense_large_messages_and_floods_end_only_their_own_connection() {
    let mut table = Table::of(&["Guest"], || files(&NOTES, ""));
    for (message, times, refusal) in [
        (json!({ "score": 1_000_000 }), 1, "The host was sent a message that is no part of this game"),
        (json!("x".repeat(9000)), 1, "The host was sent a message of 9002 bytes, where 8192 is the most"),
        (json!({ "ready": true }), 700, "The host was sent too many messages"),
    ] {
        let mut meddler = Meddler::new(&mut table, |_| {});
        assert_eq!(table.says(1, "lobby", "Names"), "Host, Guest, Meddler");
        (0..times).for_each(|_| meddler.send(&message));
        table.wait(0.4);
        assert_eq!(meddler.heard("goodbye"), [refusal]);
        assert_eq!(table.says(1, "lobby", "Names"), "Host, Guest");
    }
    let mut silent = table.ether.sockets();
    let crowd: Vec<_> = (0..200).map(|_| silent.connect("")).collect();
    let mut closed_after = |seconds| {
        table.wait(seconds);
        silent.poll().iter().filter(|(_, event)| matches!(event, SocketEvent::Closed(_))).count()
    };
    assert_eq!([closed_after(0.5), closed_after(10.0)], [crowd.len() - 128, 128]);
    assert_eq!(table.says(1, "lobby", "Names"), "Host, Guest");
}

#[test]
fn impossible_judgments_are_not_counted() {
    let mut table = Table::of(&["Guest"], || files(&NOTES, ""));
    let mut meddler = Meddler::new(&mut table, |_| {});
    table.act(0, "lobby", "Start", "");
    meddler.claim(&judged(0, 1, false, 0, Some(0)));
    // It never says that it has loaded, so the song starts without it. Only a message keeps its connection alive.
    for _ in 0..4 {
        table.wait(4.0);
        meddler.send(&json!({ "ready": false }));
    }
    assert_eq!(meddler.heard("notice"), ["The host did not count a judgment: the song has not started"]);
    let start = table.song_start(0);
    table.play(1, start, &PRESSES, 0.0);
    table.wait_until(start + 2.0);
    let mut scores_after = |claims: &[Json]| {
        claims.iter().for_each(|claim| meddler.claim(claim));
        table.wait(0.2);
        table.game(0).number("board", "Score:Meddler")
    };
    let impossible = [
        judged(1, 1, false, 0, Some(0)),
        judged(0, 1, false, 9, Some(0)),
        judged(0, 1, false, 0, Some(46)),
        judged(0, 1, false, 0, None),
        judged(0, 1, true, 0, None),
        judged(0, 5, false, 0, Some(0)),
        judged(3, 3, true, 0, None),
        json!({ "bonus": 100 }),
        json!("finished"),
    ];
    assert_eq!(scores_after(&impossible), 0.0);
    assert_eq!(scores_after(&[judged(0, 1, false, 0, Some(45)), judged(0, 1, false, 0, Some(0))]), 300.0);
    assert_eq!(scores_after(&[judged(3, 3, false, 3, None)]), 300.0);
    assert_eq!(scores_after(&[judged(3, 3, true, 0, None)]), 300.0);
    impossible.iter().for_each(|claim| meddler.claim(claim));
    table.wait_until(start + 7.0);
    assert_eq!(meddler.heard("goodbye"), ["The host was sent too many impossible judgments"]);
    table.assert_boards(&[0, 1], &[("Guest", FULL_SCORE), ("Host", 0)]);
}
