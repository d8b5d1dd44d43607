//! The grid among other plugins' components.

use beatwright_plugin::Color;

use super::*;
use crate::events::events;

#[test]
fn triggers_counters_and_a_second_health_hear_it_and_a_trigger_opens_its_door() {
    let unlock = "when = \"Condition Is Met\"\nwatch = \"Grid\"\noutput = \"Combo\"\nis = \"At Least\"\ncompared_with = \"3\"\n\
                  action = \"Do Action\"\ntarget = \"Grid\"\ntarget_action = \"Unlock\"";
    let more = [
        entity("points", "basics.counter", "message = \"Hit\""),
        entity("boss", "basics.health", "max = 10\ndamage_message = [\"Perfect\"]\nheal_message = [\"Miss\"]"),
        entity("lever", "basics.trigger", unlock),
    ];
    let mut game = cellar(&more.concat(), &[], &[]);
    [0.5, 1.06, 1.5, 1.75].into_iter().for_each(|seconds| tap(&mut game, "ArrowRight", seconds));
    game.run_until(2.0);
    assert_eq!(game.problems(), [""; 0]);
    assert_eq!([game.number("points", "Value"), game.number("boss", "Health")], [800.0, 9.0]);
    assert_eq!((game.times_of("Unlocked").len(), game.number("Player", "Health")), (1, 4.0));
}

#[test]
fn level_events_named_after_its_beats_recolour_it_and_narrow_its_window() {
    let rows = ["2 | Dungeon 1 | Set | Beat Grid.Window = 50", "2 | Dungeon 1 | Color | #123456"];
    let more = entity("show", "level_events.level_events", "")
        + "[entities.grid.components.\"level_events.id\"]\nids = \"Dungeon 1\"\n";
    let mut game = cellar(&more, &[("Tables/Cellar Beats Events.table", &events(&rows))], &[]);
    [0.6, 1.6, 2.04].into_iter().for_each(|seconds| tap(&mut game, "ArrowRight", seconds));
    game.run_until(2.5);
    assert_eq!(game.problems(), [""; 0]);
    assert_eq!((game.times_of("Moved"), game.times_of("Miss")), (vec![0.6, 2.04], vec![1.6]));
    assert!(game.draw().items.iter().filter(|item| item.color == Color::hex(0x123456)).count() > 150);
}

#[test]
fn without_a_song_of_its_own_it_keeps_time_with_background_music_round_its_loop() {
    let tune = "format = 1\ntempo = 150\nloop = true\n[sections.bar]\nkick = \"x x x x\"\n";
    let music = entity("music", "basics.background_music", "song = \"Music/Bar.tune\"");
    let overrides = ["Grid.Beat Grid.Song=", "Grid.Beat Grid.Skip Cost=1", "Grid.Beat Grid.Free Beats=1"];
    let mut game = cellar(&music, &[("Music/Bar.tune", tune)], &overrides);
    (1..10).for_each(|beat| tap(&mut game, "ArrowRight", 0.4 * f64::from(beat) + [-0.1, 0.1][beat as usize / 5]));
    game.run_until(3.9);
    assert_eq!([game.number("Player", "Moves"), game.number("Player", "Health")], [9.0, 5.0]);
    assert_eq!(game.playback.game.music().laps, 2);
}

#[test]
fn it_keeps_an_uneven_bar_to_adaptive_music_past_its_loop_and_changes_that_musics_state() {
    let tune = "format = 1\ntempo = 150\nloop = true\n[sections.bar]\nkick = \"x x x x\"\nhat = \"xx xx xx xx\"\n";
    let music = "format = 1\npreset = \"Calm\"\n[pieces.Bar.layers]\nKick = { sound = \"Music/Bar.tune\", stem = \"kick\" }\n\
                 Hat = { sound = \"Music/Bar.tune\", stem = \"hat\" }\n[presets.Calm.layers]\nKick = 1\n\
                 [presets.Miss.layers]\nHat = 1\n";
    let files = [("Music/Bar.tune", tune), ("Music/Bar.music", music), ("Bar.json", "[0, 0.6, 1.2]")];
    let settings = ["Song=", "Beat File=Bar.json", "Repeat Every=4"].map(|setting| format!("Grid.Beat Grid.{setting}"));
    let player = entity("music", "adaptive_audio.adaptive_music", "music = \"Music/Bar.music\"");
    let mut game = cellar(&player, &files, &settings.each_ref().map(String::as_str));
    let beats = [0.6, 1.2, 1.6, 2.2, 2.8, 3.2, 3.8];
    beats.into_iter().chain([4.1]).for_each(|seconds| tap(&mut game, "ArrowRight", seconds));
    game.run_until(4.0);
    assert_eq!((game.number("Grid", "Perfects"), game.output("music", "State")), (7.0, "Calm".into()));
    game.run_until(5.0);
    assert_eq!((game.output("music", "State"), game.problems()), ("Miss".into(), vec![]));
}

#[test]
fn level_events_find_single_tiles_by_their_ids_and_change_only_how_they_look() {
    let level = template_file(CELLAR)
        .replace("X = -7, Y = 0, Tile = \"Floor\"", "X = -7, Y = 0, Tile = \"Floor\", ID = \"Plate 1\"")
        .replace(
            "X = -6, Y = 0, Tile = \"Floor\"",
            "X = -6, Y = 0, Tile = \"Pacer\", Moves = \"up\", ID = \"Guard 1\"",
        );
    let rows = [
        "1 | Plate 1 | Color | #123456",
        "2 | Plate | Despawn",
        "0 | Guard | Color | #654321",
        "0 | Guard | Scale | 2",
    ];
    let files = [(CELLAR, level.as_str()), ("Tables/Cellar Beats Events.table", &events(&rows))];
    let mut game = cellar(&entity("show", "level_events.level_events", ""), &files, &["Grid.Beat Grid.Tiles="]);
    let places_at = |game: &mut Simulation, seconds, color| {
        game.run_until(seconds);
        let items = game.draw().items.into_iter().filter(|item| item.color == Color::hex(color));
        Vec::from_iter(
            items.map(|item| [item.transform.origin.x, item.transform.origin.y].map(|at| (at / 0.77).round())),
        )
    };
    assert_eq!(places_at(&mut game, 0.8, 0x123456), [[-7.0, 0.0]]);
    assert_eq!(places_at(&mut game, 0.85, 0x654321), [[-6.0, 2.0]]);
    assert!(places_at(&mut game, 1.2, 0x123456).is_empty());
    tap(&mut game, "ArrowRight", 1.5);
    game.run_until(1.7);
    assert_eq!((game.number("show", "Objects"), game.number("Player", "Moves")), (2.0, 1.0));
}

#[test]
fn tiles_that_are_drawn_as_one_colour_follow_their_events() {
    let tile = |at: i32| {
        let (x, y) = (at % 80, at / 80);
        let cells = match (x, y) {
            (0, 0) => "Tile = 'Start'",
            (79, 79) => "Tile = 'Goal'",
            (5, 5) => "Tile = 'Floor', ID = 'Lamp 1'",
            (7, 5) => "Tile = 'Wall', ID = 'Lamp 2'",
            (9, 5) => "Tile = 'Pacer', Moves = 'wait', ID = 'Lamp 3'",
            (11, 5) => "Tile = 'Floor', ID = 'Pit'",
            _ => "Tile = 'Floor'",
        };
        format!("{{ X = {x}, Y = {y}, {cells} }},\n")
    };
    let cellar_text = template_file(CELLAR);
    let level = format!(
        "{}rows = [\n{}]\n",
        cellar_text.split("rows = [").next().unwrap(),
        String::from_iter((0..6400).map(tile))
    );
    let rows = events(&["1 | Lamp | Color | #123456", "1 | Pit | Despawn"]);
    let files = [(CELLAR, level.as_str()), ("Tables/Cellar Beats Events.table", &rows)];
    let overrides = ["Grid.Beat Grid.Tiles=", "Grid.Transform.Scale=0.01, 0.01"];
    let mut game = cellar(&entity("show", "level_events.level_events", ""), &files, &overrides);
    let [(before, none), (after, lit)] = [0.2, 0.8].map(|seconds| {
        game.run_until(seconds);
        let items = game.draw().items;
        let tiles =
            items.iter().filter(|item| item.size.y == 1.0 && item.color.0[3] > 0 && item.transform.x_axis.x < 0.02);
        (
            tiles.map(|item| item.size.x).sum::<f32>(),
            items.iter().filter(|item| item.color == Color::hex(0x123456)).count(),
        )
    });
    assert!(game.draw().items.len() < 1000);
    assert_eq!((none, lit, before - after), (0, 3, 1.0));
}
