//! The sample among the bundled pieces: Song Select, results, bests, pauses and the Timing panel.

use beatwright_session::panels::PanelKind::Timing;
use beatwright_tests::simulation::Simulation;

use super::*;

#[test]
fn song_select_picks_the_song_and_shows_the_best_that_the_drum_kept() {
    let files = festival("Songs");
    for song in ["Lantern Run", "Paper Tiger"] {
        files
            .write(&format!("Music/{song}.tune"), b"format = 1\nmetre = 6\n[sections.only]\nhat = 'x . . . . .'")
            .unwrap();
    }
    let rows =
        ["Beat = 2, Lane = 1, Difficulty = 'Hard'", "Beat = 3, Lane = 2, Difficulty = 'Hard'", "Beat = 4, Lane = 2"];
    files.write("Tables/Paper Tiger Taiko.table", beatwright_tests::simulation::chart(&rows).as_bytes()).unwrap();
    let mut game = Simulation::with_plugins(plugins(), files, &[]);
    for (key, at) in [("ArrowDown", 0.1), ("ArrowLeft", 0.3), ("Space", 0.5)] {
        game.press(key, at, at + 0.05);
    }
    game.run_until(0.6);
    assert_eq!(
        ["Title", "Difficulty", "Notes"].map(|name| game.output("Songs", name).to_string()),
        ["Paper Tiger", "Hard", "3"]
    );
    game.run_until(1.5);
    let start = 1.5 - game.number("Drum", "Song Time");
    for (key, at) in [("J", 1.0), ("D", 1.5), ("K", 2.05)] {
        game.press(key, start + at, start + at + 0.05);
    }
    game.run_until(3.5);
    assert!(game.number("Hit Error Bar", "Mean") > 10.0);
    game.run_until(5.5);
    assert!(
        ["Paper Tiger", "B", "800", "New best!"].iter().all(|text| game.texts().contains(&(*text).into())),
        "{:?}",
        game.texts()
    );
    game.press("ArrowRight", 5.6, 5.65);
    game.press("Space", 5.8, 5.85);
    game.run_until(6.2);
    assert_eq!(
        ["Best", "Grade:Paper Tiger", "Grade:Lantern Run"].map(|name| game.output("Songs", name).to_string()),
        ["800", "B", "–"]
    );
}

#[test]
fn the_timing_panel_suggests_an_offset_that_the_drum_then_judges_by() {
    let rows: Vec<_> = (5..55).map(|fifth| format!("Beat = {}, Lane = 1", f64::from(fifth) / 5.0)).collect();
    let mut studio = drumming(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    let play_late = |studio: &mut Studio| {
        play(studio, &(5..55).map(|fifth| ("F", f64::from(fifth) / 10.0 + 0.05)).collect::<Vec<_>>());
        ["Perfects", "Greats"].map(|name| studio.output("drum", name).to_string())
    };
    assert_eq!(play_late(&mut studio), ["0", "50"]);
    assert_eq!(["Hits", "SuggestedOffset"].map(|name| studio.shows(Timing, name)), ["50", "50"]);
    studio.run("Timing.ApplyOffset", &[]);
    assert_eq!(play_late(&mut studio), ["50", "0"]);
}

#[test]
fn level_events_restyle_one_note_and_leave_its_rim_as_it_is() {
    use beatwright_plugin::{Color, TRIM};
    let items = |rows: &[&str]| {
        let mut studio = drumming(&["Beat = 3, Lane = 1, ID = 'Solo 1'", "Beat = 3.5, Lane = 1"]);
        studio.save_file(beatwright_tests::events::EVENTS, &crate::events::events(rows));
        studio.save_file(stage::SCENE, &(studio.file(stage::SCENE) + &crate::events::player()));
        studio.run("Game.Play", &[]);
        studio.wait(1.2);
        let list = studio.session.workspace_mut().unwrap().draw().clone();
        [1, 2].map(|part| Vec::from_iter(list.items.iter().filter(|item| item.part & !TRIM == part).copied()))
    };
    let [plain, other] = items(&[]);
    let [restyled, untouched] = items(&["0 | Solo | Color | #00ff00", "0 | Solo | Move | 0, 1", "2 | Solo | Freeze"]);
    assert_eq!((untouched.len(), restyled.len(), &untouched), (5, 5, &other));
    for (restyled, plain) in restyled.iter().zip(&plain) {
        let (moved, own) = (restyled.transform.origin, plain.transform.origin);
        assert!((moved.y - own.y - 1.0).abs() < 1e-4 && moved.x > own.x + 0.5, "{moved:?} from {own:?}");
        assert_eq!(restyled.color, if plain.part & TRIM == 0 { Color::hex(0x00ff00) } else { plain.color });
    }
}
