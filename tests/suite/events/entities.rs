//! What each kind of event does to entities, to the view and to the game.

use beatwright_plugin::{Color, Value, vec2};
use beatwright_project::Files;
use beatwright_runtime::{Game, Playback, Setup};
use beatwright_tests::events::EVENTS;
use beatwright_tests::simulation::Simulation;
use beatwright_time::{Micros, SongTime};

use super::{assert_near, events, files, id, item_at, player, silent, silent_files, square};
use crate::engine::stage::{self, SONG, entity, remote};

fn x_at(game: &mut Simulation, seconds: f64, name: &str) -> f32 {
    item_at(game, seconds, name).expect("it is drawn").transform.origin.x
}

#[test]
fn a_later_event_takes_over_from_where_an_earlier_one_has_got_to() {
    let rows = [
        "0 | Box 1 | Move | 8, 0 | 8",
        "2 | Box * | Move | 0, 0 | 2",
        "6 | Box 1 | Move | 5, 0",
        "6 | Box 1 | Move | 3, 0",
    ];
    let mut game = silent(&square("box", "Box 1"), &rows);
    for (seconds, x) in [(0.5, 1.0), (1.0, 2.0), (1.5, 1.0), (2.5, 0.0), (3.0, 3.0), (5.0, 3.0)] {
        assert_near(x_at(&mut game, seconds, "box"), x);
    }
}

#[test]
fn the_picture_moves_between_steps() {
    let mut game = silent(&square("box", "Box 1"), &["0 | Box 1 | Move | 1000, 0 | 2"]);
    game.frame = Micros::from_frames(1, 240);
    for frame in 1..12 {
        let seconds = f64::from(frame) / 240.0;
        assert!((x_at(&mut game, seconds, "box") - seconds as f32 * 1000.0).abs() < 0.01, "frame {frame}");
    }
}

#[test]
fn seeking_either_way_into_a_long_event_and_starting_inside_it_equal_playing_there() {
    let rows = [
        "2 | Box 1 | Move | 4, 0 | 8 | Sine In Out",
        "2 | Box 1 | Set | Shape.Size = 3, 3 | 8",
        "1 | | Message | Early",
    ];
    let make = || stage::start(files(&[], &square("box", "Box 1"), &rows));
    let mut played = make();
    played.playback.game.keep_snapshots();
    let seen =
        [2.0, 4.0, 5.5].map(|seconds| (item_at(&mut played, seconds, "box").unwrap(), played.playback.game.steps()));
    assert!(seen[0].0.size.x > 1.2 && seen[0].0.size.x < seen[1].0.size.x && seen[2].0.size.x == 3.0);
    for (item, steps) in [seen[0], seen[2], seen[1]] {
        played.with(|playback, outside| playback.seek(steps, outside));
        assert!(played.draw().items.contains(&item), "after {steps} steps");
    }
    let mut joined = make();
    let setup = Setup { music_start: Some(SongTime::from_seconds(3.0)), ..Setup::default() };
    joined.playback = Playback::new(Game::new(stage::registry(), setup));
    let item = item_at(&mut joined, 3.0, "box").unwrap();
    assert_near(item.transform.origin.x, seen[1].0.transform.origin.x);
    assert_near(item.size.x, seen[1].0.size.x);
    assert_eq!((played.times_of("Early").len(), joined.times_of("Early").len()), (1, 0));
}

#[test]
fn those_under_an_entity_move_fade_and_change_colour_with_it() {
    let child = "[entities.child]\nparent = 'group'\nposition = [1, 0]\n".to_owned() + &square("child", "Child");
    let rows = [
        "1 | Group | Rotate | 90",
        "1 | Group | Fade | 0.5",
        "1 | Group | Color | #ff0000",
        "2 | Child | Color | #0000ff",
    ];
    let mut game = silent(&(id("group", "Group") + &child), &rows);
    let item = item_at(&mut game, 0.75, "child").unwrap();
    assert_near(item.transform.origin.y, 1.0);
    assert_eq!(item.color, Color([255, 0, 0, 128]));
    assert_eq!(item_at(&mut game, 1.0, "child").unwrap().color, Color([0, 0, 255, 128]));
}

#[test]
fn freezing_stops_an_entity_and_despawning_takes_it_out_of_the_game() {
    let mover = |name: &str| entity(name, "basics.mover", "travel = [100, 0]\nevery = 100\nunit = 'Seconds'");
    let scene = square("frozen", "Ice")
        + &mover("frozen")
        + "[entities.late]\nhidden = true\n"
        + &square("late", "Late")
        + &mover("late");
    let mut game =
        silent(&scene, &["2 | Ice | Freeze", "4 | Ice | Unfreeze", "2 | Late | Spawn | | 2", "6 | Late | Despawn"]);
    assert_eq!(item_at(&mut game, 0.9, "late"), None);
    let frozen_at = x_at(&mut game, 1.1, "frozen");
    assert_eq!(item_at(&mut game, 1.5, "late").unwrap().color.0[3], 128);
    assert_eq!((frozen_at > 0.5, x_at(&mut game, 1.9, "frozen")), (true, frozen_at));
    assert!(x_at(&mut game, 2.5, "frozen") > frozen_at + 0.3);
    assert_eq!(item_at(&mut game, 3.1, "late"), None);
    let left_at = game.playback.game.world_transform("late");
    game.run_until(4.0);
    assert_eq!(game.playback.game.world_transform("late"), left_at);
}

#[test]
fn the_camera_and_the_background_change_with_or_without_a_camera() {
    let rows = [
        "0 | | Background | #ff0000 | 2",
        "2 | | Camera Zoom | 2",
        "3 | | Camera Move | 1, 0",
        "4 | | Camera Rotate | 90",
    ];
    for (camera, halfway) in [("", 0x840509), ("background = '#0000ff'", 0x80007f)] {
        let camera = if camera.is_empty() { String::new() } else { entity("camera", "basics.camera", camera) };
        let pinned = entity("score", "basics.shape", "") + &entity("score", "basics.anchor", "");
        let mut game =
            silent(&("[entities.box]\nposition = [3, 0]\n".to_owned() + &square("box", "") + &camera + &pinned), &rows);
        game.run_until(0.5);
        assert_eq!(game.draw().background, Some(Color::hex(halfway)));
        assert_near(x_at(&mut game, 1.0, "box"), 6.0);
        assert_near(x_at(&mut game, 1.5, "box"), 4.0);
        assert_near(item_at(&mut game, 2.0, "box").unwrap().transform.origin.y, -4.0);
        assert_near(item_at(&mut game, 2.0, "score").unwrap().transform.x_axis.x, 1.0);
    }
}

#[test]
fn set_reaches_numbers_points_colours_and_lists_and_an_edit_that_removes_it_lets_go() {
    let rows = [
        "0 | Box | Set | shape.color = #000000 | 2",
        "0 | Box | Set | Transform.Position = 2, 0 | 2",
        "0 | Box | Set | Shape.Points = 9 | 2",
        "0 | Lanes | Set | Note Lanes.Colors = #00ff00",
    ];
    let mut game = stage::start(files(&["Beat = 8, Lane = 1"], &square("box", "Box"), &rows));
    let item = item_at(&mut game, 0.5, "box").unwrap();
    assert_eq!((item.color.0[0].abs_diff(128) <= 1, item.points), (true, 7));
    assert_near(item.transform.origin.x, 1.0);
    game.run_until(3.6);
    assert!(game.draw().items.iter().any(|item| item.part == 1 && item.color == Color::hex(0x00ff00)));
    game.save_file(EVENTS, &events(&rows[2..3]));
    let item = item_at(&mut game, 3.7, "box").unwrap();
    assert_eq!((item.color, item.transform.origin, item.points), (Color::WHITE, vec2(0.0, 0.0), 9));
    assert_eq!(game.problems(), [""; 0]);
}

#[test]
fn what_something_else_changes_after_an_event_stays_changed_through_a_rewind() {
    let mut game = silent(&(square("box", "Box") + &remote("remote", 1.0, "box", "Hide", "")), &["1 | Box | Spawn"]);
    game.playback.game.keep_snapshots_every(10);
    assert_eq!([0.9, 2.0].map(|seconds| item_at(&mut game, seconds, "box").is_some()), [true, false]);
    game.with(|playback, outside| playback.seek(95, outside));
    assert_eq!(game.draw().items, []);
}

#[test]
fn each_lap_of_a_loop_plays_the_show_and_sends_each_message_once_on_its_beat() {
    let music = entity("music", "basics.background_music", &format!("song = '{SONG}'"));
    let rows = [
        "0 | | Message | Top",
        "11.99 | | Message | End = 3",
        "12 | | Message | Never",
        "6 | Box | Despawn",
        "2 | Box | Set | Shape.Points = 9",
    ];
    let mut game = silent(&(music + &square("box", "Box")), &rows);
    for lap in [0.0, 6.0, 12.0] {
        let points = [0.5, 2.0, 4.0].map(|seconds| item_at(&mut game, lap + seconds, "box").map(|item| item.points));
        assert_eq!(points, [Some(5), Some(9), None]);
    }
    let start = game.times_of("Top")[0];
    let since_start = |name| Vec::from_iter(game.times_of(name).iter().map(|time| ((time - start) * 1000.0).round()));
    assert_eq!(
        [since_start("Top"), since_start("End"), since_start("Never")],
        [vec![0.0, 6e3, 12e3], vec![5995.0, 11995.0], vec![]]
    );
    let sent = game.playback.game.log().messages.iter().find(|message| message.name == "End");
    assert_eq!(sent.unwrap().data, Value::from(3_i64));
}

#[test]
fn the_show_waits_for_the_song_and_follows_its_tempo_map() {
    let more = "start_on_show = false\n".to_owned()
        + &player()
        + &square("box", "Box")
        + &remote("remote", 2.0, "lanes", "Start", "");
    let files = stage::files(&[], &more);
    files.write(EVENTS, events(&["0 | Box | Move | 8, 0 | 8", "0 | | Message | Top"]).as_bytes()).unwrap();
    files
        .write(
            "Music/Song.tempo",
            stage::table(&["Beat", "Tempo"], &["Tempo = 60", "Beat = 1, Tempo = 240"]).as_bytes(),
        )
        .unwrap();
    let mut game = stage::start(files);
    assert_eq!((x_at(&mut game, 1.9, "box"), game.times_of("Top").len()), (0.0, 0));
    game.run_until(2.5);
    let [start] = game.times_of("Top")[..] else { panic!("it is sent once") };
    assert_near(x_at(&mut game, start + 1.5, "box"), 3.0);
}

#[test]
fn the_inspector_is_told_which_row_set_each_value() {
    let rows =
        ["0 | Box | Fade | 0.1", "1 | Box | Fade | 0.5", "1 | Box | Set | shape.glow = 2", "9 | Box | Rotate | 5"];
    let mut game = stage::start(silent_files(&(player() + &square("box", "Box")), &events(&rows)));
    game.playback.game.inspect(Some("box"));
    let told = |game: &mut Simulation, seconds| {
        item_at(game, seconds, "box");
        let influences = game.playback.game.influences().iter();
        Vec::from_iter(
            influences.map(|it| format!("{}.{} {} {}:{}", it.component, it.setting, it.value, it.table, it.line)),
        )
    };
    assert_eq!(told(&mut game, 1.0), [".Fade 0.5 Tables/Show.table:5", "Shape.Glow 2 Tables/Show.table:6"]);
    game.save_file(EVENTS, &events(&rows).replace("rows = [\n", "rows = [\n{},\n"));
    assert_eq!(told(&mut game, 1.1)[0], ".Fade 0.5 Tables/Show.table:6");
}

#[test]
fn a_scrubbed_preview_follows_edits_of_the_scene_and_lets_go_when_the_events_are_removed() {
    let boxes = |size: u8| {
        format!(
            "format = 1\n{}size = [{size}, 1]\n",
            square("gone", "Gone") + &id("box", "Box") + &entity("box", "basics.shape", "")
        )
    };
    let mut files = silent("", &["0 | Box | Set | Shape.Size = 5, 1 | 2", "0 | Gone | Despawn"]);
    let mut preview = files.with(|_, outside| Game::preview(stage::registry(), Setup::default(), outside));
    files.with(|_, outside| preview.scrub(Some(SongTime::from_seconds(0.5)), outside));
    let widths = [boxes(1) + &player(), boxes(3) + &player(), boxes(3)].map(|scene| {
        files.save_file(stage::SCENE, &scene);
        files.with(|_, outside| preview.follow(outside));
        let list = files.with(|_, outside| preview.draw(Default::default(), outside).clone());
        Vec::from_iter(list.items.iter().map(|item| item.size.x.round()))
    });
    assert_eq!(widths, [vec![3.0], vec![4.0], vec![1.0, 3.0]]);
}
