//! Seeded properties of what reads a stranger's text: messages and codes.

use std::net::{Ipv4Addr, SocketAddrV4};

use beatwright_plugin::network::{Claim, Player, PlayerProgress, Ruling, Scoring, SharedSong};
use beatwright_plugin::{EntityId, Value};
use beatwright_time::{Micros, Monotonic, SongTime};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::limits::{CHANGES_A_MESSAGE, CLAIMS_A_MESSAGE, LONGEST_NAME};
use crate::wire::{Hello, ToGuest, ToHost, clean_name, write};
use crate::{Change, Code, LARGEST_FROM_GUEST, Ledger, MOST_PLAYERS, Round};

fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..ProptestConfig::default() }
}

fn time() -> impl Strategy<Value = Micros> {
    (-(1_i64 << 52)..1 << 52).prop_map(Micros)
}

fn claim() -> impl Strategy<Value = Claim> {
    let judged = (any::<(u32, bool, usize)>(), time(), proptest::option::of(time()));
    prop_oneof![
        4 => judged.prop_map(|((lane, is_end, ruling), time, lateness)| {
            Claim::Judged { lane, time: SongTime(time), is_end, ruling, lateness }
        }),
        1 => any::<i64>().prop_map(Claim::Bonus),
        1 => time().prop_map(|time| Claim::CameInAt(SongTime(time))),
        1 => Just(Claim::Finished),
    ]
}

fn to_host() -> impl Strategy<Value = ToHost> {
    prop_oneof![
        any::<(u32, String, u32, String, Option<u32>)>().prop_map(|(protocol, game, secret, name, ticket)| {
            ToHost::Hello(Hello { protocol, game, secret, name, ticket })
        }),
        (time(), time()).prop_map(|(received, held)| ToHost::Pong(Monotonic(received), held)),
        any::<(u32, u32)>().prop_map(|(round, fingerprint)| ToHost::Loaded { round, fingerprint }),
        (any::<u32>(), vec(claim(), 0..=CLAIMS_A_MESSAGE)).prop_map(|(round, claims)| ToHost::Claims(round, claims)),
        Just(ToHost::Goodbye),
    ]
}

fn change() -> impl Strategy<Value = Change> {
    let player = || 0..4_u32;
    let round = vec(any::<i64>(), 0..4).prop_map(|points| {
        let rulings = points.into_iter().map(|points| Ruling { points, ..Ruling::default() }).collect();
        let song = SharedSong { scoring: Scoring { rulings, ..Scoring::default() }, ..SharedSong::default() };
        Change::Called(Box::new(Round { number: 1, scene: "Play".into(), entity: EntityId(7), song }))
    });
    prop_oneof![
        (player(), any::<String>()).prop_map(|(player, name)| Change::Came(player, clean_name(&name))),
        player().prop_map(Change::Went),
        (player(), any::<String>()).prop_map(|(player, name)| Change::Difficulty(player, name)),
        round,
        player().prop_map(|player| Change::Progress(player, PlayerProgress::Finished)),
        (player(), 0..5_usize, any::<(u32, Option<i64>)>())
            .prop_map(|(player, ruling, (lane, lateness))| Change::Judged(player, ruling, lane, lateness.map(Micros))),
        (player(), any::<i64>()).prop_map(|(player, points)| Change::Bonus(player, points)),
        (player(), any::<u32>()).prop_map(|(player, times)| Change::Skipped(player, times)),
        (player(), any::<String>()).prop_map(|(player, text)| Change::Shared(
            player,
            EntityId(7),
            "A".into(),
            Value::Text(text)
        )),
    ]
}

/// A text with some of its characters replaced by those that matter to JSON.
fn damaged(text: String, edits: &[(prop::sample::Index, &str)]) -> String {
    let mut pieces: Vec<_> = text.chars().map(String::from).collect();
    edits.iter().for_each(|(place, piece)| *place.get_mut(&mut pieces) = (*piece).into());
    pieces.concat()
}

fn edits() -> impl Strategy<Value = Vec<(prop::sample::Index, &'static str)>> {
    let pieces = vec!["", "-", "0", "99999999999", "1e999", "\"", "\\", "[", "]", "{", "}", ",", "null", "\u{202e}"];
    vec((any::<prop::sample::Index>(), prop::sample::select(pieces)), 1..3)
}

fn code() -> impl Strategy<Value = Code> {
    any::<(u32, u16, u64)>()
        .prop_map(|(address, port, random)| Code::new(SocketAddrV4::new(Ipv4Addr::from_bits(address), port), random))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn whatever_a_guest_writes_a_host_reads(message in to_host()) {
        prop_assert_eq!(ToHost::read(&write(&message)), Ok(message));
    }

    #[test]
    fn a_message_that_is_cut_short_is_refused(message in to_host(), end: prop::sample::Index) {
        let text = write(&message);
        prop_assert!(ToHost::read(&text[..text.floor_char_boundary(end.index(text.len()))]).is_err());
    }

    #[test]
    fn a_damaged_message_is_refused_or_is_one_that_a_guest_could_send(message in to_host(), edits in edits()) {
        if let Ok(read) = ToHost::read(&damaged(write(&message), &edits)) {
            prop_assert_eq!(ToHost::read(&write(&read)), Ok(read));
        }
    }

    #[test]
    fn any_changes_that_a_guest_reads_leave_a_ledger_that_can_be_shown(
        changes in vec(change(), 0..=CHANGES_A_MESSAGE),
        edits in edits(),
    ) {
        let (text, mut ledger) = (write(&ToGuest::Changes(changes.clone())), Ledger::default());
        prop_assert_eq!(ToGuest::read(&text), Ok(ToGuest::Changes(changes.clone())));
        let more = if let Ok(ToGuest::Changes(more)) = ToGuest::read(&damaged(text, &edits)) { more } else { Vec::new() };
        for change in changes.iter().chain(&more) {
            ledger.apply(change);
            prop_assert!(ledger.messages_of(change).iter().all(|(_, _, name, _)| !name.is_empty()));
        }
        let welcome = ToGuest::Welcome { player: 1, ticket: 0, ledger: Box::new(ledger), claims: 0 };
        prop_assert_eq!(ToGuest::read(&write(&welcome)), Ok(welcome));
    }

    #[test]
    fn a_clean_name_is_one_short_line_and_stays_as_it_is(name in "(\\PC|\\s|\\p{C}){0,40}") {
        let clean = clean_name(&name);
        prop_assert!(clean.chars().count() <= LONGEST_NAME && !clean.contains(char::is_control));
        prop_assert_eq!(clean_name(&clean), clean);
    }

    #[test]
    fn a_code_is_read_as_people_type_and_paste_it(code in code()) {
        let text = code.to_string();
        let wide = |letter: char| char::from_u32(u32::from(letter) + 0xfee0).unwrap();
        for typed in [
            text.to_lowercase().replace('-', ""),
            format!(" \u{feff}“{}”.\r\n", text.replace('-', " – ")),
            text.replace('0', "O").replace('1', "l"),
            text.chars().map(wide).collect(),
        ] {
            prop_assert_eq!(typed.parse(), Ok(code.clone()));
        }
    }

    #[test]
    fn one_slip_in_a_code_is_always_noticed(code in code(), place in 0..15_usize, other in "[0-9A-HJKMNP-TV-Z]") {
        let symbols: Vec<_> = code.to_string().replace('-', "").chars().collect();
        let (mut mistyped, mut swapped) = (symbols.clone(), symbols.clone());
        mistyped[place] = other.chars().next().unwrap();
        swapped.swap(place, place + 1);
        for slip in [mistyped, swapped].into_iter().filter(|slip| *slip != symbols) {
            prop_assert!(String::from_iter(slip).parse::<Code>().is_err_and(|cause| cause.contains("slip")));
        }
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let claims = write(&ToHost::Claims(1, vec![Claim::Finished; CLAIMS_A_MESSAGE + 1]));
    let late = write(&ToHost::Pong(Monotonic(Micros(i64::MIN)), Micros::ZERO));
    for text in [claims, late] {
        assert_eq!(ToHost::read(&text), Err("a message that is past the limits".into()));
    }
    let long = " ".repeat(LARGEST_FROM_GUEST) + "\"goodbye\"";
    assert_eq!(ToHost::read(&long), Err("a message of 8201 bytes, where 8192 is the most".into()));
    let ledger = Ledger { players: vec![Player::default(); MOST_PLAYERS + 1], round: None };
    assert!(
        ToGuest::read(&write(&ToGuest::Welcome { player: 2, ticket: 0, ledger: Box::new(ledger), claims: 0 })).is_err()
    );
    let nested = format!("{{\"changes\":[{{\"shared\":[1,1,\"A\",{}", "{\"list\":[".repeat(20_000));
    assert!(ToGuest::read(&nested).is_err());
}

#[test]
fn an_address_after_a_code_takes_the_place_of_its_own() {
    let code = Code::new(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 7420), 5);
    let url = |rest: &str| format!("{code}{rest}").parse::<Code>().map(|code| code.url());
    assert_eq!(url("").unwrap(), "ws://127.0.0.1:7420/");
    assert_eq!(url(" @ localhost").unwrap(), "ws://localhost:7420/");
    assert_eq!(url("@[::1]:81").unwrap(), "ws://[::1]:81/");
    assert_eq!(url("@wss://localhost/game").unwrap(), "wss://localhost/game");
    assert!(url("@file:///game").unwrap_err().starts_with("After the @"));
    assert_eq!(url("7").unwrap_err(), "A code has 16 letters and digits, and this has 17");
}
