//! The template, played through.

use beatwright_tests::simulation::{Simulation, files_of};

use super::{TEMPLATE, between, loudness};

#[test]
fn autoplay_solves_each_room_and_the_music_moves_along_to_all_five_layers() {
    let mut game = Simulation::new(files_of(TEMPLATE, &[]), &[]);
    (game.playback.game.autoplay, game.recording) = (true, Some(Vec::new()));
    let (mut presets, mut most_on_player, mut seconds) = (Vec::new(), 0.0_f64, 0.0);
    while game.times_of("Heart Awake").first().is_none_or(|awake| seconds < awake + 5.0) {
        assert!(seconds < 90.0, "stuck after {presets:?}");
        seconds += 0.1;
        game.run_until(seconds);
        presets.push(game.output("Music", "Preset").to_string());
        presets.dedup();
        most_on_player = most_on_player.max(game.number("Water Sound", "Player Share"));
    }
    assert_eq!(
        presets,
        ["Still", "Stirring", "Solved", "Flowing", "Working", "Solved", "Working", "Rising", "Radiant"]
    );
    assert_eq!(game.output("Music", "Piece"), "Heart".into());
    assert_eq!(
        ["Pad", "Arp", "Bass", "Drums", "Melody"].map(|layer| game.number("Music", &format!("Level:{layer}"))),
        [1.0; 5]
    );
    assert!(most_on_player > 0.2 && !game.times_of("Glimmer").is_empty(), "{most_on_player}");
    assert!(game.texts().contains(&"The Heart is awake".into()));
    assert_eq!(game.problems(), [""; 0]);
    for second in (1..seconds as u32).map(f64::from) {
        let frames = between(&game.recording, second - 0.5, second + 0.5);
        let peak = frames.as_flattened().iter().fold(0.0_f32, |most, sample| most.max(sample.abs()));
        assert!(loudness(frames)[0] > 0.005 && peak < 0.99, "at {second} s: {:?}, peak {peak}", loudness(frames));
    }
}

#[test]
fn the_water_is_louder_once_the_player_has_opened_the_spring() {
    let mut game =
        Simulation::new(files_of(TEMPLATE, &[]), &["Music.Adaptive Music.Volume=0", "Heart.Sound Event.Volume=0"]);
    game.recording = Some(Vec::new());
    game.press("ArrowRight", 2.0, 2.6);
    game.press("E", 3.0, 3.1);
    game.run_until(7.0);
    let ([leak_left, leak_right], [_, spring]) =
        (loudness(between(&game.recording, 1.0, 3.0)), loudness(between(&game.recording, 5.5, 7.0)));
    assert!(leak_left > 1.5 * leak_right && spring > 3.0 * leak_right, "{leak_left} {leak_right} {spring}");
    assert!(game.number("Water Sound", "Sounding") <= 5.0 && game.number("Water Sound", "Clusters") > 5.0);
}
