//! A song that starts together, is judged on each machine and is scored by the host.

use beatwright_runtime::{Game, Playback, Replay};

use super::*;

fn plain() -> Arc<MemoryFiles> {
    files(&NOTES, "")
}

#[test]
fn nothing_listens_until_the_player_hosts_or_after_they_leave() {
    let mut table = Table::empty(shared_plugins());
    table.add(plain());
    table.wait(1.0);
    assert!(!table.ether.is_listened_on());
    table.act(0, "host", "Host", "");
    let guest = table.join("Guest", plain());
    assert!(table.ether.is_listened_on());
    assert_eq!([0, guest].map(|machine| table.says(machine, "lobby", "Names")), ["Host, Guest"; 2]);
    table.act(0, "lobby", "Leave", "");
    table.wait(0.3);
    assert!(!table.ether.is_listened_on());
    assert_eq!(table.says(guest, "lobby", "Notice"), "The host has left");
    assert_eq!(table.says(guest, "join", "Can Join"), "true");
}

#[test]
fn a_song_starts_together_and_each_machine_judges_by_its_own_offset() {
    let mut table = Table::of(&["Near", "Far"], plain);
    [(1, -80.0), (2, 240.0)].into_iter().for_each(|(machine, offset)| table.set_offset(machine, offset));
    let start = table.start();
    for guest in [1, 2] {
        assert!((table.song_start(guest) - start).abs() < 0.001, "{} is not {start}", table.song_start(guest));
        assert_eq!(table.says(guest, "board", "Countdown"), "3");
    }
    table.play(0, start, &PRESSES, 70.0);
    table.play(1, start, &PRESSES[..4], -80.0);
    table.play(2, start, &PRESSES, 240.0);
    table.wait_until(start + 7.0);
    let scores = [("Far", FULL_SCORE), ("Near", 1500), ("Host", 5 * 200 + 300)];
    table.assert_boards(&[0, 1, 2], &scores);
    assert_eq!([2, 1, 0].map(|machine| table.own_score(machine)), scores.map(|(_, score)| score));
    assert_eq!([0, 2].map(|machine| table.says(machine, "board", "Status")), ["Far wins", "You win"]);
    assert!((0..3).all(|machine| table.game(machine).times_of("Everyone Finished").len() == 1));

    let shared = [0, 1, 2].map(|machine| {
        let messages = table.game(machine).playback.game.log().shared.iter();
        Vec::from_iter(
            messages.map(|shared| format!("{} {} {}", shared.sender, shared.message.name, shared.message.data)),
        )
    });
    assert!(shared[0] == shared[1] && shared[0] == shared[2]);
    let count = |start: &str| shared[0].iter().filter(|line| line.starts_with(start)).count();
    let counted =
        ["Far Perfect 300", "Near Miss", "Host Hit 200", "Host Judged Great, 1, 70", "Far Song Complete 1800"];
    assert_eq!(counted.map(count), [6, 1, 5, 2, 1]);
    // A miss of somebody else's sounds nothing here.
    assert_eq!([0, 1].map(|machine| table.game(machine).times_of("Miss").len()), [0, 1]);
}

#[test]
fn the_hosts_trigger_counts_everybodys_hits_and_acts_on_every_machine() {
    let cheer = "when = 'Shared Message Arrives'\non_message = ['Perfect']\nevery = 4\nmessage = 'Cheer'";
    let mut table = Table::of(&["Guest"], || files(&NOTES, &entity("cheer", "basics.trigger", cheer)));
    let start = table.start();
    table.play(0, start, &PRESSES[..1], 0.0);
    table.play(1, start, &PRESSES[..3], 0.0);
    table.game(0).press("P", start + 1.5, start + 1.6);
    table.wait_until(start + 3.0);
    for machine in [0, 1] {
        assert_eq!(table.game(machine).times_of("Cheer").len(), 1);
        assert_eq!(table.says(machine, "cheer", "Sender"), "Guest");
    }
}

#[test]
fn a_stall_a_menu_and_a_pause_hold_no_song_back() {
    let mut table = Table::of(&["Stalled", "Menu", "Paused"], plain);
    let start = table.start();
    (0..4).for_each(|machine| table.play(machine, start, &PRESSES, 0.0));
    table.game(0).at(start + 0.5, Deed::Interrupted);
    table.game(2).press("P", start + 1.5, start + 1.6);
    table.game(2).press("P", start + 2.5, start + 2.6);
    table.wait_until(start + 1.5);
    table.machines[1].stalled_until = table.now + Micros::from_millis(900);
    table.game(3).playback.pause();
    table.wait(1.0);
    table.game(3).playback.resume();
    table.wait(0.3);
    assert!((1..4).all(|machine| (table.song_start(machine) - start).abs() < 0.001));
    table.wait_until(start + 7.0);
    // Presses are stamped, so a stall costs nothing. The chord went by behind the menu, and during the pause.
    table.assert_boards(
        &[0, 1, 2, 3],
        &[("Host", FULL_SCORE), ("Stalled", FULL_SCORE), ("Menu", 1200), ("Paused", 1200)],
    );
    assert_eq!([2, 3].map(|machine| table.says(machine, LANES, "Misses")), ["2"; 2]);
}

fn two_difficulties(settings: &str) -> Arc<MemoryFiles> {
    let notes = [
        "Beat = 2, Lane = 1, Difficulty = 'Hard'",
        "Beat = 4, Lane = 2, Difficulty = 'Hard'",
        "Beat = 4, Lane = 3, Difficulty = 'Easy'",
    ];
    let files = files(&notes, "");
    let scene = String::from_utf8(files.read(stage::SCENE).unwrap()).unwrap();
    let scene = scene.replace("song = ", &format!("saved_difficulty = 'Level'\n{settings}\nsong = "));
    files.write(stage::SCENE, scene.as_bytes()).unwrap();
    files
}

/// The host has picked Hard, which has two notes, and each guest the difficulty that is their name. Easy has one note.
fn with_difficulties(guests: &[&str], settings: &str) -> Table {
    let mut table = Table::of(guests, || two_difficulties(settings));
    for (machine, difficulty) in ["Hard"].iter().chain(guests).enumerate() {
        table.game(machine).saves.set("Level", (*difficulty).into());
    }
    table
}

#[test]
fn each_guest_plays_their_own_difficulty_if_the_chart_has_it() {
    let mut table = with_difficulties(&["easy", "Insane"], "");
    let start = table.start();
    (0..3).for_each(|machine| table.play(machine, start, &PRESSES, 0.0));
    table.wait_until(start + 7.0);
    assert_eq!([0, 1, 2].map(|machine| table.says(machine, LANES, "Playing")), ["Hard", "Easy", "Hard"]);
    table.assert_boards(&[0, 1, 2], &[("Host", 600), ("Insane", 600), ("easy", 300)]);
    let details =
        table.game(2).texts().into_iter().filter_map(|text| Some(text.split_once("  ·  100.00%")?.0.to_owned()));
    assert_eq!(Vec::from_iter(details), ["Hard", "Hard", "Easy"]);
}

#[test]
fn a_guest_who_comes_back_at_another_difficulty_is_not_counted() {
    let mut table = with_difficulties(&["Easy"], "");
    let start = table.start();
    table.wait_until(start + 0.5);
    table.machines.pop();
    table.wait(0.4);
    let back = table.join("Easy", two_difficulties(""));
    table.wait_until(start + 7.0);
    table.assert_boards(&[0], &[("Host", 0)]);
    assert!(table.says(back, "board", "Notice").starts_with("You began this song at another difficulty"));
}

#[test]
fn with_the_same_difficulty_for_all_a_guest_keeps_its_own_choice_for_later() {
    let mut table = with_difficulties(&["Easy"], "same_difficulty = true");
    let start = table.start();
    table.wait_until(start + 7.0);
    assert_eq!([table.says(1, LANES, "Playing"), table.says(1, LANES, "Notes")], ["Hard", "2"]);
    table.act(1, "restart", "Run", "");
    assert_eq!([table.says(1, LANES, "Playing"), table.says(1, "board", "Is Showing")], ["Easy", "false"]);
}

#[test]
fn a_script_hears_every_player_also_behind_a_menu_and_the_hosts_shares() {
    let script = r#"
        output("Heard", "");
        fn on_shared_message(message) {
            if message.name == "Hit" || message.name == "Cheer" { this.heard += `${message.name} ${message.sender}, `; }
            if message.name == "Hit" && !is_guest() && players().len() == 2 { share("Cheer"); }
        }"#;
    let mut table = Table::of(&["Guest"], || {
        let files = files(&NOTES, &entity("crowd", "scripting.script", "file = 'Crowd.rhai'"));
        files.write("Crowd.rhai", script.as_bytes()).unwrap();
        files
    });
    let start = table.start();
    table.game(0).press("P", start + 0.5, start + 0.6);
    table.play(1, start, &PRESSES[..1], 0.0);
    table.wait_until(start + 2.0);
    assert_eq!([0, 1].map(|machine| table.says(machine, "crowd", "Heard")), ["Hit Guest, Cheer Host, "; 2]);
}

#[test]
fn a_guest_with_another_chart_sits_out_and_is_told() {
    let mut table = Table::of(&["Same"], plain);
    let other = table.join("Other", files(&NOTES[..4], ""));
    let start = table.start();
    table.play(1, start, &PRESSES, 0.0);
    table.wait_until(start + 7.0);
    table.assert_boards(&[0, 1], &[("Same", FULL_SCORE), ("Host", 0)]);
    assert!(table.says(other, "board", "Notice").starts_with("Your copy of this song differs from the host's"));
}

#[test]
fn a_replay_and_a_rewind_need_no_network() {
    let mut table = Table::of(&["Guest"], plain);
    table.game(1).playback.game.keep_snapshots_every(7);
    let start = table.start();
    table.play(0, start, &PRESSES[..2], 0.0);
    table.play(1, start, &PRESSES, 0.0);
    table.wait_until(start + 7.0);
    for machine in [0, 1] {
        let replay = Replay::parse("a.replay", &table.game(machine).playback.game.replay().to_text()).unwrap();
        let mut again = Simulation::new(plain(), &[]);
        again.playback = Playback::new(Game::from_replay(shared_plugins(), replay));
        again.run_until(table.now.seconds() + 1.0);
        assert_eq!(again.playback.game.log(), table.game(machine).playback.game.log());
        assert_eq!([again.number("board", "Score:Host"), again.number("board", "Score:Guest")], [600.0, 1800.0]);
    }

    let (log, steps) = (table.game(1).playback.game.log().clone(), table.game(1).playback.game.steps());
    table.game(1).with(|playback, outside| playback.seek(steps - 4 * 60, outside));
    assert_eq!(table.game(1).number("board", "Score:Guest"), 900.0);
    table.game(1).with(|playback, outside| playback.seek(steps, outside));
    assert_eq!(table.game(1).playback.game.log(), &log);
    table.game(1).playback.resume();
    table.wait(0.5);
    assert_eq!(table.says(1, "lobby", "Notice"), "Rewinding has ended the network game");
    assert_eq!(table.says(0, "lobby", "Names"), "Host");
}

#[test]
fn a_strangers_genre_takes_part_with_its_bonuses() {
    let mut table = Table::empty(crate::taiko::plugins());
    table.open(&["Guest"], || {
        let (files, chart) = (
            files(&[], ""),
            crate::taiko::chart(&["Beat = 2, Lane = 1", "Beat = 4, Lane = 1, Hold = 2, Kind = 'Drumroll'"]),
        );
        let scene = String::from_utf8(files.read(stage::SCENE).unwrap()).unwrap();
        files.write(stage::SCENE, scene.replace("rhythm.note_lanes", "taiko.drum").as_bytes()).unwrap();
        files.write(crate::taiko::CHART, chart.as_bytes()).unwrap();
        files
    });
    let start = table.start();
    table.play(1, start, &[("F", 1.0, 1.05), ("F", 2.2, 2.25), ("J", 2.4, 2.45)], 0.0);
    table.wait_until(start + 7.0);
    table.assert_boards(&[0, 1], &[("Guest", 500), ("Host", 0)]);
    assert_eq!(table.own_score(1), 500);
}
