//! The title, the pause menu, the settings and calibration.

use beatwright_project::PlayerSetting;

use super::Player;
use super::player::KEYS;

fn in_a_song() -> Player {
    let mut player = Player::new();
    player.press(&["Enter"]);
    player.press(&["Enter"]);
    player
}

fn song_time(player: &Player) -> f64 {
    player.game.number("Note Lanes", "Song Time")
}

#[test]
fn calibrating_from_the_pause_menu_sets_the_offset_and_the_song_carries_on() {
    let mut player = in_a_song();
    player.press(&["Escape"]);
    let paused_at = song_time(&player);
    player.press(&["ArrowDown", "ArrowDown", "Enter"]);
    player.press(&["ArrowRight", "ArrowUp", "Enter"]);
    assert_eq!(player.open_panels(), ["Pause Menu", "Settings", "Calibrate"]);

    while player.says("Calibrate", "State") == "Counting In" {
        player.wait(0.01);
    }
    // Tapping opens half a beat before the first click that counts.
    let (beat, delay) = (60.0 / 90.0, 0.12);
    player.wait(beat / 2.0 + delay);
    player.tap_along("Space", 16, beat);
    player.wait(4.0);
    let result = player.game.number("Calibrate", "Result");
    assert!((result - delay * 1000.0).abs() < 40.0, "{result}");
    player.press(&["Enter"]);
    player.press(&["Escape"]);
    assert!(player.shows(&format!("+{result:.0} ms")) && player.shows("1.25×"));
    player.press(&["Escape"]);
    assert_eq!(player.open_panels(), ["Pause Menu"]);
    assert!((song_time(&player) - paused_at).abs() < 0.2);

    player.press(&["Escape"]);
    player.wait(2.0);
    assert!(player.open_panels().is_empty() && song_time(&player) > paused_at + 0.3);
    player.play_song(KEYS, 0);
    assert_eq!((player.says("Note Lanes", "Misses"), player.game.problems()), ("0".into(), vec![]));
    assert_eq!(player.restart().game.saves.setting(PlayerSetting::AudioOffset), result.round());
}

#[test]
fn each_row_of_the_titles_settings_changes_its_own_setting_for_good() {
    use PlayerSetting::*;
    let mut player = Player::new();
    player.press(&["ArrowDown", "ArrowDown", "Enter"]);
    for change in ["ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"] {
        player.press(&[change, "ArrowDown"]);
    }
    player.press(&["ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowRight"]);
    player.touch("Calibrate picture");
    assert!(player.shows("Visual Offset"));
    player.press(&["Escape", "Escape"]);
    assert_eq!(player.open_panels(), ["Title Menu"]);
    let saves = player.restart().game.saves;
    let kept = [NoteSpeed, AudioOffset, VisualOffset, MusicVolume, EffectsVolume, Fullscreen];
    assert_eq!(kept.map(|setting| saves.setting(setting)), [1.25, 1.0, -1.0, 0.95, 0.9, 1.0]);
}

#[test]
fn the_pause_menu_restarts_and_leaves_and_the_title_quits_in_any_window() {
    for window in [[1280.0, 720.0], [1024.0, 768.0], [2560.0, 1080.0], [390.0, 844.0]] {
        let mut player = in_a_song();
        player.resize(window);
        player.wait(7.0);
        player.touch("Images/Pause.svg");
        assert_ne!(player.says("Note Lanes", "Misses"), "0");
        player.touch("Settings");
        let labels = player.places(|text| ["Note speed", "100%", "Calibrate picture"].contains(&text));
        assert!(labels.len() == 4 && labels.iter().all(|&label| player.is_in_window(label)), "{window:?}");
        player.touch("Back");
        player.touch("Restart");
        assert!(player.says("Note Lanes", "Misses") == "0" && song_time(&player) < 1.0);
        for shown in ["Images/Pause.svg", "Songs", "Back", "Quit"] {
            assert!(!player.game.playback.game.has_quit());
            player.touch(shown);
        }
        assert!(player.game.playback.game.has_quit());
    }
}

#[test]
fn the_speakers_bop_once_on_each_beat_of_the_theme() {
    let mut player = Player::new();
    let (mut bops, mut height) = (Vec::new(), f32::INFINITY);
    while player.game.number("Theme", "Beats") < 5.5 {
        player.wait(0.02);
        let now = player.places(|path| path == "Images/Speaker.svg")[0].y;
        if now > std::mem::replace(&mut height, now) {
            bops.push(player.game.number("Theme", "Beats"));
        }
    }
    assert!(bops.len() == 4 && bops.iter().all(|beat| (beat - beat.round()).abs() < 0.1), "{bops:?}");
}
