//! Leaving and coming back, during a song.

use super::*;

fn plain() -> Arc<MemoryFiles> {
    files(&NOTES, "")
}

/// A host and a guest who play every note, and a guest for things to happen to. Gives the song's start too.
fn under_way() -> (Table, f64) {
    let mut table = Table::of(&["Steady", "Unlucky"], plain);
    let start = table.start();
    (0..3).for_each(|machine| table.play(machine, start, &PRESSES, 0.0));
    (table, start)
}

fn with_unlucky(score: i64) -> [(&'static str, i64); 3] {
    [("Host", FULL_SCORE), ("Steady", FULL_SCORE), ("Unlucky", score)]
}

#[test]
fn a_lost_connection_comes_back_by_itself_and_loses_no_judgment() {
    let (mut table, start) = under_way();
    // The chord's judgments are on their way.
    table.wait_until(start + 2.1);
    table.machines[2].sockets.unplug(true);
    table.wait(1.5);
    assert!(table.says(2, "board", "Notice").starts_with("The connection was lost"));
    table.machines[2].sockets.unplug(false);
    table.wait_until(start + 7.0);
    table.assert_boards(&[0, 1, 2], &with_unlucky(FULL_SCORE));
    assert_eq!([table.says(2, "board", "Notice"), table.says(2, "board", "Status")], ["", "A draw"]);
}

#[test]
fn a_player_who_starts_the_game_again_comes_back_into_the_song_with_their_score() {
    let (mut table, start) = under_way();
    table.wait_until(start + 1.2);
    table.machines.pop();
    table.wait(0.4);
    assert_eq!(table.says(1, "lobby", "Names"), "Host, Steady");
    assert_eq!(table.game(1).times_of("Player Left").len(), 1);
    let back = table.join("Unlucky", plain());
    table.play(back, start, &PRESSES[4..], 0.0);
    table.wait_until(start + 4.8);
    assert!((table.song_start(back) - start).abs() < 0.001);
    table.wait_until(start + 7.0);
    table.assert_boards(&[0, 1, back], &with_unlucky(600));
    assert_eq!(
        ["Score", "Perfects", "Misses", "New Best"].map(|name| table.says(back, LANES, name)),
        ["600", "2", "4", "false"]
    );
}

#[test]
fn a_guest_who_restarts_comes_back_in_and_one_who_walks_out_has_given_up() {
    let (mut table, start) = under_way();
    table.wait_until(start + 2.2);
    table.act(1, "restart", "Run", "");
    table.act(2, "to-lobby", "Run", "");
    table.wait_until(start + 7.0);
    table.assert_boards(&[0, 1], &[("Host", FULL_SCORE), ("Steady", 1200), ("Unlucky", 900)]);
    assert_eq!(table.says(0, "board", "Status"), "You win");
    assert!(table.game(0).texts().contains(&"Gave up".into()));

    table.act(0, "restart", "Run", "");
    table.wait(1.0);
    table.assert_boards(&[0, 1, 2], &[("Host", 0), ("Steady", 0), ("Unlucky", 0)]);
    assert!((table.song_start(2) - table.song_start(0)).abs() < 0.001);
}

#[test]
fn when_the_host_leaves_the_others_play_their_songs_to_the_end() {
    let (mut table, start) = under_way();
    table.wait_until(start + 2.5);
    table.act(0, "lobby", "Leave", "");
    table.wait_until(start + 7.0);
    assert_eq!([0, 1, 2].map(|machine| table.own_score(machine)), [FULL_SCORE; 3]);
    assert_eq!(table.says(1, "board", "Notice"), "The host has left");
    assert_eq!(table.game(1).times_of("Song Complete").len(), 1);
    table.assert_boards(&[0, 1, 2], &[]);
}

#[test]
fn a_newcomer_waits_in_the_lobby_and_a_song_waits_for_a_slow_machine_only_so_long() {
    let mut table = Table::of(&["Slow"], plain);
    let stall = |table: &mut Table, millis| table.machines[1].stalled_until = table.now + Micros::from_millis(millis);
    stall(&mut table, 10_000);
    table.act(0, "lobby", "Start", "");
    let newcomer = table.join("Slow", plain());
    table.wait(8.0);
    assert_eq!(table.says(0, "board", "Status"), "Waiting for Slow");
    assert_eq!(table.says(newcomer, "lobby", "Player Name"), "Slow 2");
    table.wait(3.0);
    assert!((table.song_start(1) - table.song_start(0)).abs() < 0.001);
    assert_eq!(table.game(newcomer).playback.game.scene().name(), "Lobby");

    stall(&mut table, 60_000);
    table.act(0, "restart", "Run", "");
    table.wait(15.5);
    assert!((table.song_start(newcomer) - table.song_start(0)).abs() < 0.001);
}
