//! From the title to the results and back, in each way that there is to play.

use super::Player;
use super::player::{Hands, KEYS};

#[track_caller]
fn assert_playing(player: &Player, song: &str, difficulty: &str) {
    assert_eq!(player.scene(), "Play");
    assert_eq!(["Title", "Playing"].map(|output| player.says("Note Lanes", output)), [song, difficulty]);
}

/// Checks the results of a first play without a slip, and gives its score.
#[track_caller]
fn flawless_score(player: &mut Player) -> f64 {
    assert_eq!(player.open_panels(), ["Results"]);
    for words in ["S", "100.00%", "NEW BEST!", "FULL COMBO", &player.says("Note Lanes", "Perfects")] {
        assert!(player.shows(words), "the results lack {words}");
    }
    let score = player.game.number("Note Lanes", "Score");
    assert!(score >= 300.0 * player.game.number("Note Lanes", "Notes") && player.shows(&grouped(score)));
    assert_eq!(player.game.problems(), [""; 0]);
    score
}

fn grouped(score: f64) -> String {
    format!("{},{:03}", score as u32 / 1000, score as u32 % 1000)
}

/// Starts the game anew from its title, and finds the song picked out with its best.
#[track_caller]
fn assert_kept(player: Player, song: &str, difficulty: &str, score: f64) {
    assert_eq!(player.scene(), "Title");
    let mut player = player.restart();
    player.press(&["Enter"]);
    assert_eq!(["Title", "Difficulty"].map(|output| player.says("Songs", output)), [song, difficulty]);
    assert!(player.shows(&grouped(score)));
    for other in super::SONGS {
        let card = player.card(&format!("{other} Card"));
        assert_eq!((card[0].as_str(), card.get(2).map(String::as_str)), (other, (other == song).then_some("S")));
    }
    player.press(&["ArrowRight"]);
    assert!(!player.shows("S"), "another difficulty has no grade yet");
}

#[test]
fn by_keys_with_a_retry_that_is_worse() {
    let mut player = Player::new();
    player.press(&["Enter"]);
    player.press(&["ArrowRight", "Space"]);
    assert_playing(&player, "First Light", "Normal");
    assert!(["D", "F", "J", "K"].iter().all(|key| player.shows(key)));
    player.play_song(KEYS, 0);
    let best = flawless_score(&mut player);

    player.press(&["Enter"]);
    assert_playing(&player, "First Light", "Normal");
    assert!(player.shows(&format!("Best {}", grouped(best))));
    player.play_song(KEYS, 15);
    assert!(player.shows("B") && player.shows(&format!("Best {}", grouped(best))));
    assert!(!player.shows("NEW BEST!") && !player.shows("FULL COMBO"));
    player.press(&["ArrowRight", "ArrowRight", "Enter"]);
    assert_kept(player, "First Light", "Normal", best);
}

#[test]
fn by_controller() {
    let mut player = Player::new();
    player.press(&["Pad A"]);
    player.press(&["Pad Up", "Pad Left", "Pad A"]);
    assert_playing(&player, "Overdrive", "Hard");
    assert!(["X", "A", "Y", "B"].iter().all(|button| player.shows(button)));
    player.play_song(Hands::Controls(["Pad X", "Pad A", "Pad Y", "Pad B"]), 0);
    let best = flawless_score(&mut player);
    player.press(&["Pad Right", "Pad A"]);
    assert_eq!(player.scene(), "Songs");
    player.press(&["Pad B"]);
    assert_kept(player, "Overdrive", "Hard", best);
}

#[test]
fn by_touch_on_an_upright_phone() {
    let mut player = Player::new();
    player.resize([390.0, 844.0]);
    for shown in ["Play", "Images/Arrow Left.svg", "Neon Avenue", "Images/Covers/Neon Avenue.svg"] {
        player.touch(shown);
    }
    assert_playing(&player, "Neon Avenue", "Hard");
    player.play_song(Hands::Fingers, 0);
    let best = flawless_score(&mut player);
    player.touch("Songs");
    player.touch("Back");
    assert_kept(player, "Neon Avenue", "Hard", best);
}
