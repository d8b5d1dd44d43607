//! Events change how a note looks, and never how it is judged.

use beatwright_plugin::{Color, DrawItem, TRIM};
use beatwright_project::Files;
use beatwright_runtime::{Game, Setup};
use beatwright_tests::simulation::Simulation;
use beatwright_time::SongTime;

use super::{assert_near, chart_with_ids, events, files};
use crate::engine::stage::{self, CHART, SCENE, entity, judgments};

const NOTES: [&str; 3] = [
    "Beat = 4, Lane = 1, ID = 'Verse 1'",
    "Beat = 4, Lane = 2, ID = 'verse 2, Accent'",
    "Beat = 4, Lane = 3, Hold = 1",
];

fn start(rows: &[&str]) -> Simulation {
    stage::start(files(&NOTES, "", rows))
}

/// The head of each note, if it is drawn.
fn heads(game: &mut Simulation, seconds: f64) -> [Option<DrawItem>; 3] {
    game.run_until(seconds);
    let items = game.draw().items;
    [1, 2, 3].map(|part| items.iter().rfind(|item| item.part & !TRIM == part).copied())
}

fn heights(game: &mut Simulation, seconds: f64) -> [f32; 3] {
    heads(game, seconds).map(|head| head.expect("it is drawn").transform.origin.y)
}

#[test]
fn one_note_is_restyled_about_its_own_middle_and_the_rest_stay_as_they_are() {
    let rows = [
        "1 | Accent | Color | #ff8800",
        "1 | Verse 2 | Move | 1.5, 0",
        "1 | Verse 2 | Rotate | 90",
        "1 | Verse 2 | Scale | 2",
    ];
    let plain = heads(&mut start(&[]), 1.5);
    let [first, second, third] = heads(&mut start(&[&rows[..], &["1 | Verse 2 | Fade | 0.5"]].concat()), 1.5);
    assert_eq!([first, third], [plain[0], plain[2]]);
    let (second, before) = (second.unwrap(), plain[1].unwrap().transform.origin);
    assert_eq!((second.color, second.end_color.0[2] > 50), (Color([255, 136, 0, 128]), true));
    assert_near(second.transform.origin.x, before.x + 1.5);
    assert_near(second.transform.origin.y, before.y);
    assert_near(second.transform.x_axis.y, 2.0);
}

#[test]
fn a_colour_for_the_lanes_is_for_their_notes_alone() {
    let [mut plain, mut red] = [start(&[]), start(&["0 | Lanes | Color | #ff0000"])];
    assert_eq!(heads(&mut red, 1.5).map(|head| head.unwrap().color), [Color::hex(0xff0000); 3]);
    plain.run_until(1.5);
    let rest = |game: &mut Simulation| Vec::from_iter(game.draw().items.into_iter().filter(|item| item.part == TRIM));
    assert!(rest(&mut plain).len() > 10 && rest(&mut red) == rest(&mut plain));
}

#[test]
fn a_frozen_note_stands_still_and_then_catches_up() {
    let mut game = start(&["2.5 | Verse 1 | Freeze", "3.25 | Verse 1 | Unfreeze | | 0.5"]);
    let [before, frozen, gliding, after] = [1.25, 1.6, 1.75, 1.9].map(|seconds| heights(&mut game, seconds));
    assert_near(frozen[0], before[0]);
    assert!(frozen[1] < before[1] - 1.0);
    assert_near(gliding[0], (before[0] + gliding[1]) / 2.0);
    assert_near(after[0], after[1]);
}

#[test]
fn scroll_speed_scales_the_way_to_the_line_and_a_slow_note_shows_from_further_off() {
    let line = heights(&mut start(&[]), 2.0)[0];
    let plain = heights(&mut start(&[]), 1.5)[0] - line;
    let mut game = start(&["0 | Lanes | Scroll Speed | 0.8", "0 | Verse 1 | Scroll Speed | 0.25"]);
    assert_eq!(heads(&mut game, 0.1).map(|head| head.is_some()), [true, false, false]);
    let [slow, other, _] = heights(&mut game, 1.5);
    assert_near(slow - line, plain * 0.2);
    assert_near(other - line, plain * 0.8);
}

#[test]
fn no_event_changes_a_judgment() {
    let wild = [
        "0 | Verse 1 | Despawn",
        "1 | Verse 2 | Freeze",
        "1 | Lanes | Move | 40, 0 | 4",
        "2 | Lanes | Freeze",
        "3 | Lanes | Despawn",
        "0 | Lanes | Scroll Speed | 10",
        "0 | Lanes | Set | Note Lanes.Perfect Window = 1",
        "0 | Lanes | Set | Note Lanes.Lanes = 1",
        "0 | Lanes | Set | Beat Clock.Tempo = 200",
        "0 | Lanes | Set | Note Lanes.Speed = 2 | 6",
    ];
    let [plain, restyled] = [&[][..], &wild].map(|rows| {
        let mut game = start(rows);
        [("D", 2.02, 2.1), ("F", 2.07, 2.1), ("J", 1.89, 2.2)]
            .iter()
            .for_each(|(key, down, up)| game.press(key, *down, *up));
        let is_drawn = heads(&mut game, 1.7).map(|head| head.is_some());
        game.run_until(7.0);
        (judgments(&game), game.times_of("Song Complete"), is_drawn, game.problems())
    });
    assert_eq!((plain.0.len(), plain.1.len(), plain.2, restyled.2), (4, 1, [true; 3], [false; 3]));
    assert_eq!((restyled.0, restyled.1), (plain.0, plain.1));
    assert_eq!(restyled.3.iter().filter(|problem| problem.contains("which no event changes")).count(), 3);
}

#[test]
fn a_note_keeps_its_look_when_the_chart_is_edited_above_it() {
    let mut game = start(&["0 | Verse 2 | Color | #ff8800"]);
    game.run_until(1.2);
    game.save_file(CHART, &chart_with_ids(&[&["Beat = 4, Lane = 4"], &NOTES[..]].concat()));
    assert_eq!(heads(&mut game, 1.5).map(|head| head.unwrap().color == Color::hex(0xff8800)), [false, false, true]);
}

#[test]
fn without_a_table_it_plays_the_one_named_like_the_chart_and_a_scrubbed_preview_shows_the_notes_there() {
    let files = files(&NOTES, "", &[]);
    files.write(SCENE, stage::scene(&entity("show", "level_events.level_events", "")).as_bytes()).unwrap();
    files.write("Tables/Song Events.table", events(&["2 | Verse * | Move | 2, 0 | 2"]).as_bytes()).unwrap();
    let mut game = stage::start(files);
    let played = heads(&mut game, 1.5);
    let scrubbed = game.with(|_, outside| {
        let mut preview = Game::preview(stage::registry(), Setup::default(), outside);
        preview.scrub(Some(SongTime::from_seconds(1.5)), outside);
        preview.draw(Default::default(), outside).items.clone()
    });
    assert!(played.iter().all(|head| scrubbed.contains(&head.unwrap())));
    assert_near(
        played[0].unwrap().transform.origin.x,
        heads(&mut start(&[]), 1.5)[0].unwrap().transform.origin.x + 1.0,
    );
}
