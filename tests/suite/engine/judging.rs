//! The judging rules, from stamped presses to messages.

use beatwright_plugin::{Transform, vec2};
use beatwright_project::{Files, PlayerSetting};
use beatwright_tests::simulation::Simulation;
use beatwright_time::Micros;

use super::stage::*;

fn judged(rows: &[&str], presses: &[(&str, f64, f64)]) -> Vec<(f64, i64)> {
    let mut game = lanes(rows, "");
    presses.iter().for_each(|&(key, down, up)| game.press(key, down, up));
    game.run_until(4.0);
    judgments(&game)
}

const TAP: [&str; 1] = ["Beat = 2, Lane = 1"];
const HOLD: [&str; 1] = ["Beat = 2, Lane = 1, Hold = 2"];

#[test]
fn windows_include_their_bounds_and_stray_presses_cost_nothing() {
    let taken =
        [(1.045, 300), (1.045_001, 200), (0.91, 200), (0.909_999, 100), (1.135, 100), (0.864_999, 0), (0.82, 0)];
    for (down, points) in taken {
        assert_eq!(judged(&TAP, &[("D", down, down + 0.01)]), [(down, points)]);
    }
    for (key, down) in [("D", 0.819_999), ("D", 1.135_001), ("F", 1.0)] {
        assert_eq!(judged(&TAP, &[(key, down, down + 0.01)]), [(1.135, 0)]);
    }
}

#[test]
fn a_dropped_note_in_a_fast_run_is_missed_alone() {
    let run = ["Beat = 2, Lane = 1", "Beat = 2.2, Lane = 1", "Beat = 2.4, Lane = 1"];
    assert_eq!(judged(&run, &[("D", 1.1, 1.12), ("D", 1.2, 1.22)]), [(1.1, 0), (1.1, 300), (1.2, 300)]);
    assert_eq!(judged(&run[..2], &[("D", 1.09, 1.12)]), [(1.09, 200), (1.235, 0)]);
}

#[test]
fn presses_and_misses_that_arrive_in_one_frame_are_settled_in_time_order() {
    let mut game = lanes(&["Beat = 2, Lane = 1", "Beat = 2.26, Lane = 2", "Beat = 2.28, Lane = 3"], "");
    game.frame = Micros::from_millis(200);
    game.press("F", 1.134, 1.134_5);
    game.press("J", 1.136, 1.136);
    game.run_until(2.0);
    assert_eq!(judgments(&game), [(1.134, 300), (1.135, 0), (1.136, 300)]);
    assert_eq!(shown(&game, ["Combo", "Best Combo", "Timing"]), ["1", "1", "-4"]);
}

#[test]
fn a_hold_is_judged_at_its_head_and_at_its_end() {
    assert_eq!(judged(&HOLD, &[]), [(1.135, 0); 2]);
    assert_eq!(judged(&HOLD, &[("D", 0.85, 2.5)]), [(0.85, 0); 2]);
    assert_eq!(judged(&HOLD, &[("D", 1.1, 2.5)]), [(1.1, 100), (2.0, 300)]);
    assert_eq!(judged(&HOLD, &[("D", 1.0, 1.865)]), [(1.0, 300), (1.865, 300)]);
    assert_eq!(judged(&HOLD, &[("D", 1.0, 1.864_999), ("D", 1.9, 2.1)]), [(1.0, 300), (1.864_999, 0)]);
}

#[test]
fn a_lane_stays_held_while_either_of_its_keys_is_down_and_a_repeat_is_no_press() {
    assert_eq!(judged(&HOLD, &[("D", 1.0, 1.5), ("ArrowLeft", 1.4, 2.2)]), [(1.0, 300), (2.0, 300)]);
    let two = ["Beat = 2, Lane = 1", "Beat = 3, Lane = 1"];
    assert_eq!(judged(&two, &[("D", 1.0, 2.0), ("Pad X", 1.5, 1.6)]), [(1.0, 300), (1.5, 300)]);
    assert_eq!(judged(&two, &[("D", 1.0, 2.0), ("D", 1.5, 2.0)]), [(1.0, 300), (1.635, 0)]);
}

#[test]
fn a_hold_over_a_tempo_change_ends_when_the_map_says() {
    let files = files(&["Beat = 2, Lane = 1, Hold = 4"], "");
    let tempo = table(&["Beat", "Tempo"], &["Beat = 0, Tempo = 120", "Beat = 4, Tempo = 240"]);
    files.write("Tables/Song.tempo", tempo.as_bytes()).unwrap();
    let mut game = start(files);
    game.press("D", 1.0, 3.0);
    game.run_until(3.0);
    assert_eq!(judgments(&game), [(1.0, 300), (2.5, 300)]);
}

/// Plays one performance by ear, and gives each judgment in microseconds as heard, with its points.
fn performed(fps: u32, offset: f64, uptime: f64) -> Vec<(i64, i64)> {
    let rows = ["Beat = 0, Lane = 1", "Beat = 1, Lane = 2, Hold = 1", "Beat = \"7/3\", Lane = 3", "Beat = 3, Lane = 4"];
    let mut game = lanes(&rows, "");
    (game.frame, game.recording) = (Micros::from_frames(1, fps), None);
    game.saves.set_setting(PlayerSetting::AudioOffset, offset * 1000.0);
    game.start_at(uptime);
    game.run_until(uptime);
    let first_beat = game.playback.game.music().moment_of(Default::default()).seconds() + offset;
    for (key, down, up) in [("D", 0.045, 0.1), ("F", 0.409_999, 0.9), ("J", 1.256_667, 1.257)] {
        game.press(key, uptime + first_beat + down, uptime + first_beat + up);
    }
    game.run_until(uptime + 3.0);
    judgments(&game).into_iter().map(|(time, points)| (Micros::from_seconds(time - first_beat).0, points)).collect()
}

const PERFORMANCE: [(i64, i64); 5] = [(45_000, 300), (409_999, 100), (900_000, 300), (1_256_667, 200), (1_635_000, 0)];

#[test]
fn frame_rate_and_audio_offset_change_no_judgment() {
    for fps in [24, 60, 240] {
        for offset in [0.0, 0.182_5, -0.06, 1.0, -1.0] {
            assert_eq!(performed(fps, offset, 0.0), PERFORMANCE, "{fps} frames a second, offset {offset}");
        }
    }
}

#[test]
fn a_clock_that_has_been_up_for_72_hours_judges_the_same() {
    assert_eq!(performed(60, 0.0, 72.0 * 3600.0), PERFORMANCE);
}

#[test]
fn the_song_waits_for_a_note_that_comes_before_its_first_sample() {
    let mut game = lanes(&["Beat = -1, Lane = 1", "Beat = -61, Lane = 1"], "");
    game.press("D", 0.01, 0.1);
    game.run_until(1.0);
    assert_eq!(judgments(&game), [(0.01, 300)]);
    assert_eq!([heard(&game, 0.49), heard(&game, 0.5)], [None, Some(0)]);
    assert_eq!(
        game.problems(),
        [
            "Tables/Song.table:10: row \"Note 2\": beat -61 is more than 30 seconds before the song",
            "Tables/Song.table:9: row \"Note 1\": beat -1 is before the first beat, which is 0"
        ]
    );
}

/// Each lane in turn is held along with a tap in the lane that mirrors it, on a moved, turned and stretched entity.
fn chords(direction: &str, count: usize) -> Simulation {
    let row = |step: usize, lane: usize, hold| format!("Beat = {}, Lane = {}, Hold = {hold}", step + 1, lane + 1);
    let holds = (0..count).map(|lane| row(lane, lane, 0.5));
    let taps = (0..count).filter(|lane| count - 1 - lane != *lane).map(|lane| row(lane, count - 1 - lane, 0.0));
    let rows: Vec<_> = holds.chain(taps).collect();
    let settings = format!("lanes = {count}\ndirection = \"{direction}\"\nlane_width = 0.5\nhit_line = 0");
    let files = files(&rows.iter().map(String::as_str).collect::<Vec<_>>(), &settings);
    let placed = ["Position=2, -1", "Rotation=30", "Scale=0.5, 1.5"].map(|value| format!("{LANES}.Transform.{value}"));
    Simulation::with_plugins(registry(), files, &placed.each_ref().map(String::as_str))
}

#[test]
fn fingers_and_autoplay_clear_chords_in_every_direction_with_any_number_of_lanes() {
    let world_from_lanes = Transform::new(vec2(2.0, -1.0), 30.0, vec2(0.5, 1.5));
    for direction in ["Down", "Up", "Left", "Right"] {
        for count in 1..=10 {
            let on_lane = |lane: usize| {
                let across = (lane as f32 + 0.5 - count as f32 / 2.0) * 0.5;
                let is_upright = ["Down", "Up"].contains(&direction);
                world_from_lanes.apply(if is_upright { vec2(across, 3.0) } else { vec2(3.0, -across) })
            };
            let (mut touched, mut automatic) = (chords(direction, count), chords(direction, count));
            automatic.playback.game.autoplay = true;
            for lane in 0..count {
                let time = (lane + 1) as f64 / 2.0;
                touched.touch(1, on_lane(lane), time, time + 0.3);
                touched.touch(2, on_lane(count - 1 - lane), time, time + 0.05);
            }
            for game in [&mut touched, &mut automatic] {
                game.run_until(5.5);
                assert_eq!(points(game), vec![300; count * 3 - count % 2], "{count} lanes, {direction}");
            }
        }
    }
}
