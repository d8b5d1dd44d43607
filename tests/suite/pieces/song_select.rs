//! Song Select.

use beatwright_plugin::vec2;
use beatwright_tests::simulation::chart;

use super::{BLIP, DRUMS, Twins, assert_near, entity, key, order, scene};

const TITLES: [&str; 4] = ["First Light", "Avenue", "Overdrive", "Encore"];

/// Four songs whose cards stand at y = 3, 1, -1 and -3. The nth has n notes on Easy, and one more on Hard.
fn select(settings: &str, others: &[String]) -> Twins {
    let songs = TITLES.map(|title| format!("'Music/{title}.tune'")).join(", ");
    let select = format!(
        "songs = [{songs}]; difficulties = ['Easy', 'Hard']; scene = 'Play'; back = 'Title'; cursor = 'Cursor'"
    );
    let mut entities = vec![
        entity("Songs", "", &[("rhythm.song_select", &format!("{select}; {settings}"))]),
        entity("Cursor", "parent = 'Songs'", &[("basics.sprite", "")]),
    ];
    let lanes = "saved_song = 'Song'; saved_difficulty = 'Difficulty'; difficulty = 'Easy'";
    let leave = "on_message = ['Song Complete']; action = 'Load Scene'; scene = 'Main'";
    let play = scene(&[entity("Lanes", "", &[("rhythm.note_lanes", lanes), ("basics.trigger", leave)])]);
    let mut files = vec![("Scenes/Play.scene".to_owned(), play), ("Scenes/Title.scene".into(), scene(&[]))];
    for (place, title) in TITLES.into_iter().enumerate() {
        let badge = format!("text = '{title} {{0}}'; track = 'Songs'; output = 'Grade:{title}'");
        entities.push(entity(
            title,
            &format!("parent = 'Songs'; position = [0, {}]", 3 - 2 * place as i32),
            &[("basics.text", &badge)],
        ));
        let easy = (0..=place).map(|beat| format!("Beat = {}, Lane = 1, Difficulty = 'Easy, hard'", beat + 1));
        let rows: Vec<_> = easy.chain(["Beat = 1, Lane = 2, Hold = 1, Difficulty = 'hard'".into()]).collect();
        files.push((format!("Tables/{title}.table"), chart(&rows.iter().map(String::as_str).collect::<Vec<_>>())));
        files.push((format!("Music/{title}.tune"), if place == 0 { BLIP } else { DRUMS }.into()));
    }
    let files: Vec<_> = files.iter().map(|(path, text)| (path.as_str(), text.as_str())).collect();
    let mut game = Twins::new(&[&entities, others].concat(), &files);
    game.wait(0.1);
    assert_eq!(game.problems(), [""; 0]);
    game
}

fn picked(game: &Twins) -> String {
    ["Title", "Difficulty", "Notes"].map(|output| game.says("Songs", output)).join(" / ")
}

#[test]
fn keys_and_a_controller_pick_a_song_and_a_difficulty_and_the_cursor_follows() {
    let mut game = select("preview = false; move_sound = 'Blip.tune'", &[]);
    assert_eq!((picked(&game), game.place_of("Cursor")), ("First Light / Easy / 1".into(), Some([0.0, 3.0])));
    for (control, expected) in [
        ("S", "Avenue / Easy / 2"),
        ("Pad StickDown", "Overdrive / Easy / 3"),
        ("Pad Right", "Overdrive / Hard / 4"),
        ("ArrowUp", "Avenue / Hard / 3"),
        ("Pad Up", "First Light / Hard / 2"),
        ("W", "Encore / Hard / 5"),
        ("ArrowLeft", "Encore / Easy / 4"),
    ] {
        game.tap(&[control]);
        game.wait(0.2);
        assert_eq!(picked(&game), expected);
    }
    game.wait(0.3);
    assert_eq!((game.place_of("Cursor"), game.onsets().len()), (Some([0.0, -3.0]), 7));
    game.hold("ArrowDown", 0.55);
    assert_eq!(game.says("Songs", "Number"), "3");
    game.tap(&["Backspace"]);
    assert_eq!(game.scene_name(), "Title");
}

#[test]
fn a_song_is_played_after_the_delay_and_comes_back_picked_with_its_best() {
    let mut game = select("pick_message = 'Picked'; no_grade = '-'", &[]);
    game.both(|game| game.playback.game.autoplay = true);
    game.tap(&["S", "ArrowRight", "Enter", "S", "Escape"]);
    game.wait(0.3);
    assert_near(&game.times_of("Scene Loaded"), &[game.times_of("Picked")[0] + 0.5], 0.02);
    assert_eq!(["Title", "Playing", "Notes"].map(|output| game.says("Lanes", output)), ["Avenue", "hard", "3"]);
    game.wait(4.3);
    assert_eq!((game.scene_name(), picked(&game)), ("Main".into(), "Avenue / Hard / 3".into()));
    assert_eq!(["Best", "Best Grade"].map(|output| game.says("Songs", output)), ["1200", "S"]);
    assert_eq!(game.texts(), ["First Light -", "Avenue S", "Overdrive -", "Encore -"]);
    game.tap(&["S"]);
    assert_eq!(["Best", "Best Score:Avenue"].map(|output| game.says("Songs", output)), ["0", "1200"]);
    game.tap(&["ArrowLeft"]);
    assert_eq!(game.says("Songs", "Grade:Avenue"), "-");
}

#[test]
fn a_click_or_a_tap_picks_a_card_out_and_another_plays_it() {
    for pointer in [0, 4] {
        let mut game = select("delay = 0", &[]);
        game.click(pointer, 5.0, -1.0);
        game.drag(pointer, vec2(0.0, 3.0), vec2(0.0, 1.0), 0.1);
        assert_eq!(picked(&game), "First Light / Easy / 1");
        game.click(pointer, 3.0, -1.5);
        assert_eq!((game.scene_name(), picked(&game)), ("Main".into(), "Overdrive / Easy / 3".into()));
        game.click(pointer, -3.0, -0.5);
        assert_eq!(game.says("Lanes", "Title"), "Overdrive");
    }
}

#[test]
fn the_preview_follows_the_song_goes_round_and_skips_songs_that_are_run_past() {
    let mut game = select("preview_from = 3", &[]);
    game.wait(0.2);
    let first = game.playback.game.music().serial;
    game.tap(&["S"]);
    game.wait(2.4);
    let position = game.playback.game.music().position_at(game.playback.now()).seconds();
    assert!((3.0..4.0).contains(&position) && game.peak(0.5) > 0.1, "{position}");
    assert_eq!(game.playback.game.music().serial, first + 3);
    game.both(|game| game.press("S", 2.86, 4.5));
    game.wait(0.8);
    game.wait(0.8);
    assert_eq!(game.peak(0.7), 0.0);
    game.wait(1.0);
    assert!(game.peak(0.5) > 0.1);
}

#[test]
fn its_actions_work_and_it_listens_only_with_no_panel_over_it() {
    let others = [
        entity("Help", "hidden = true", &[("basics.panel", "open_message = ['Help']")]),
        key("Lane1", "Help", ""),
        order("Lane4", "Songs", "Next Difficulty", ""),
        order("Lane3", "Songs", "Previous", ""),
        order("Lane2", "Songs", "Pick", "avenue"),
    ];
    let mut game = select("delay = 0", &others);
    game.tap(&["D", "S", "Enter"]);
    game.click(0, 0.0, 1.0);
    game.tap(&["Escape"]);
    assert_eq!((game.scene_name(), picked(&game)), ("Main".into(), "First Light / Easy / 1".into()));
    game.tap(&["K", "J"]);
    assert_eq!(picked(&game), "Encore / Hard / 5");
    game.tap(&["F"]);
    assert_eq!(game.says("Lanes", "Title"), "Avenue");
}

#[test]
fn a_long_list_scrolls_by_keys_and_by_dragging() {
    let mut game = select("cards_in_view = 2", &[]);
    assert_eq!(game.texts(), ["First Light ", "Avenue "]);
    game.tap(&["W"]);
    game.wait(0.5);
    assert_eq!(game.texts(), ["Overdrive ", "Encore "]);
    assert_near(
        &[game.place_of("Overdrive"), game.place_of("Cursor")].map(Option::unwrap).concat(),
        &[0.0, 3.0, 0.0, 1.0],
        0.001,
    );
    game.drag(1, vec2(0.0, 3.0), vec2(0.0, 1.0), 0.1);
    assert_eq!(game.texts(), ["Avenue ", "Overdrive "]);
}

#[test]
fn a_chart_that_is_edited_changes_the_count_at_once() {
    let mut game = select("", &[]);
    let rows = ["Beat = 1, Lane = 1", "Beat = 1, Lane = 1", "Beat = 2, Lane = 1"];
    game.both(|game| game.save_file("Tables/First Light.table", &chart(&rows)));
    game.wait(0.1);
    assert_eq!(picked(&game), "First Light / Easy / 2");
}
