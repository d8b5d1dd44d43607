//! Beat Crypt, from the command line and by its menus.

use serde_json::json;

use super::*;
use crate::engine::shell::{Shell, times_of};
use crate::engine::stage::table;

fn shell() -> Shell {
    let shell = Shell::new(&[], "");
    std::fs::remove_dir_all(shell.path("game")).unwrap();
    assert_eq!(shell.run(&["new", "game", "--template", "beat-grid"]).status, 0);
    shell
}

#[test]
fn it_has_no_problem_and_a_replay_finishes_each_level_unhurt() {
    let shell = shell();
    let checked = shell.run(&["check", "game"]);
    assert_eq!((checked.status, checked.stdout.as_str()), (0, ""));
    for scene in ["Play", "Bone Hall", "Belfry"] {
        let until = ["--until", "Level Complete", "--seconds", "120"];
        let recording = ["--scene", scene, "--autoplay", "--record", "won.replay", "--fps", "2"];
        let played = shell.play(&[&recording[..], &until].concat());
        let replayed = shell.play(&["--replay", "won.replay", "--fps", "3"]);
        assert_eq!((times_of(&replayed, "Level Complete").len(), &replayed["warnings"]), (1, &json!([])), "{scene}");
        let (player, grid) = (&replayed["outputs"]["Player"], &replayed["outputs"]["Grid"]);
        assert_eq!(json!([player["Health"], grid["Full Combo"], grid["Grade"]]), json!([5.0, true, "S"]), "{scene}");
        assert_eq!((&grid["Score"], &player["Moves"]), (&played["outputs"]["Grid"]["Score"], &grid["Moves"]));
    }
}

#[test]
fn scripted_presses_are_judged_alike_at_any_frame_rate_and_offset_also_as_the_song_goes_round() {
    let shell = shell();
    let play = |offset: f64, options: &[&str]| {
        // The song goes round at 32 s, and a table of presses then counts from 0 again, so those go by the game's clock.
        let start = (-offset).max(0.0);
        let row =
            |seconds: f64| format!("Action = \"Right\", Down = {:.6}, Clock = \"game\"", start + seconds + offset);
        let rows = [0.05, 0.635, 0.864_999, 1.0, 1.05, 31.9, 32.1, 32.5].map(row);
        shell.write("presses.table", table(&["Action", "Down", "Clock"], &rows.each_ref().map(String::as_str)));
        let setting = format!("AudioOffset={}", offset * 1000.0);
        let usual = ["--scene", "Play", "--presses", "presses.table", "--seconds", "34", "--setting", &setting];
        let report = shell.play(&[&usual, options].concat());
        json!([report["outputs"]["Player"]["Moves"], report["outputs"]["Player"]["Health"]])
    };
    for (fps, offset) in [("1", 0.0), ("24", -0.4), ("7", 0.25)] {
        assert_eq!(play(offset, &["--fps", fps]), json!([5, 4.0]), "{fps}, {offset}");
    }
    assert_eq!(play(0.0, &["--fps", "1", "--set", "Grid.Beat Grid.Window=60"]), json!([3, 1.0]));
}

#[test]
fn the_title_sets_the_difficulty_and_the_results_lead_to_the_next_level() {
    let mut game = Simulation::new(files_of("beat-grid", &[]), &[]);
    game.frame = beatwright_time::Micros::from_millis(100);
    let keys = ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowUp", "ArrowUp", "ArrowUp", "Enter"];
    keys.into_iter().zip(0..).for_each(|(key, index)| tap(&mut game, key, 1.0 + 0.2 * f64::from(index)));
    game.run_until(2.3);
    assert!(game.playback.game.music().playing && game.texts().contains(&"CRYPT".into()));
    game.playback.game.autoplay = true;
    game.run_until(36.0);
    assert_eq!(game.number("Grid", "Window In Use"), 90.0);
    assert!(game.texts().contains(&"Cellar cleared".into()) && game.texts().contains(&"New best!".into()));
    assert_eq!(game.saves.get("Best.Cellar.Hard"), game.output("Grid", "Score"));
    tap(&mut game, "Enter", 36.1);
    game.run_until(37.0);
    assert_eq!(game.output("Grid", "Title"), "Bone Hall".into());
}

#[test]
fn five_presses_off_the_beat_end_the_game_and_trying_again_starts_the_song_from_its_top() {
    let mut game = cellar("", &[], &[]);
    (0..6).for_each(|beat| tap(&mut game, "ArrowRight", 0.25 + 0.5 * f64::from(beat)));
    tap(&mut game, "Enter", 4.0);
    game.run_until(3.9);
    assert_eq!((game.times_of("Miss").len(), game.times_of("Level Failed").len()), (5, 1));
    assert!(game.texts().contains(&"Out of hearts".into()));
    game.run_until(4.5);
    assert!(game.number("Player", "Health") == 5.0 && (0.3..=0.5).contains(&game.number("Grid", "Song Time")));
}

#[test]
fn rebuilding_after_every_step_and_seeking_back_change_nothing_through_edits_and_a_pause() {
    let eventful = |interval: usize, after_frame: &mut dyn FnMut(&mut Simulation)| {
        let mut game = cellar("", &[], &[]);
        game.playback.game.keep_snapshots_every(interval);
        for (key, seconds) in [("ArrowRight", 0.45), ("ArrowRight", 1.1), ("ArrowUp", 1.3), ("P", 1.6), ("P", 1.9)] {
            tap(&mut game, key, seconds);
        }
        (0..4).for_each(|beat| tap(&mut game, "ArrowRight", 3.8 + 0.5 * f64::from(beat)));
        for frame in 0..85 {
            if frame == 10 {
                let level =
                    template_file(CELLAR).replace("X = -3, Y = 0, Tile = \"Floor\"", "X = -3, Y = 0, Tile = \"Ghost\"");
                game.save_file(CELLAR, &level);
            }
            game.run_until(f64::from(frame) / 15.0);
            after_frame(&mut game);
        }
        game
    };
    let mut pictures = Vec::new();
    let mut unbroken = eventful(60, &mut |game| pictures.push((game.playback.game.steps(), game.draw())));
    assert_eq!(["Defeated", "Misses"].map(|output| unbroken.number("Grid", output)), [1.0, 1.0]);
    let mut expected = pictures.iter();
    let rebuilt = eventful(1, &mut |game| {
        game.with(|playback, outside| playback.game.seek(playback.game.steps(), outside));
        assert_eq!(game.draw(), expected.next().unwrap().1);
    });
    assert_eq!(rebuilt.playback.game.log(), unbroken.playback.game.log());
    for (frame, moves) in [(20, 2.0), (3, 0.0), (84, rebuilt.number("Player", "Moves"))] {
        unbroken.with(|playback, outside| playback.game.seek(pictures[frame].0, outside));
        assert_eq!(unbroken.number("Player", "Moves"), moves);
    }
}

#[test]
fn the_display_counts_gold_and_silver_keys_apart() {
    let mut game = cellar("", &[], &[]);
    (game.frame, game.playback.game.autoplay) = (beatwright_time::Micros::from_millis(100), true);
    let mut counts = Vec::from_iter((1..60).map(|beat| {
        game.run_until(0.5 * f64::from(beat));
        Vec::from_iter(game.texts().into_iter().filter(|text| text.starts_with("× "))).join(" ")
    }));
    counts.dedup();
    assert_eq!(counts, ["× 0 × 0", "× 1 × 0", "× 0 × 0"]);
}
