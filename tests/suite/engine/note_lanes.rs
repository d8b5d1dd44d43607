//! The settings, outputs, actions and messages of Note Lanes.

use beatwright_plugin::{Color, DrawItem, Value, vec2};
use beatwright_project::{Files, PlayerSetting};
use beatwright_tests::simulation::{RATE, Simulation, chart};

use super::stage::*;

const FOUR: [&str; 4] =
    ["Beat = 1, Lane = 1", "Beat = 2, Lane = 2, Hold = 1", "Beat = 4, Lane = 3", "Beat = 5, Lane = 4"];
const LEVELS: [&str; 3] = [
    "Beat = 1, Lane = 1",
    "Beat = 2, Lane = 2, Difficulty = \"Normal, Hard\"",
    "Beat = 3, Lane = 3, Difficulty = \"Hard\"",
];

fn autoplayed(rows: &[&str], more: &str, seconds: f64) -> Simulation {
    let mut game = lanes(rows, more);
    game.playback.game.autoplay = true;
    game.run_until(seconds);
    game
}

#[test]
fn the_outputs_follow_the_play() {
    let mut game = lanes(&FOUR, "");
    game.press("D", 0.56, 0.6);
    game.press("F", 1.0, 1.6);
    game.press("K", 2.4, 2.5);
    game.run_until(1.25);
    assert_eq!(shown(&game, ["Is Playing", "Progress", "Song Time", "Full Combo"]), ["true", "0.5", "1.25", "true"]);
    assert_eq!(shown(&game, ["Title", "Playing", "Notes", "Played", "Grade"]), ["Song", "Normal", "4", "2", "B"]);
    assert!(["Perfect", "2", "D", "K"].iter().all(|text| game.texts().contains(&text.to_string())));
    game.run_until(6.1);
    assert_eq!(shown(&game, ["Perfects", "Greats", "Goods", "Misses"]), ["2", "1", "1", "1"]);
    assert_eq!(shown(&game, ["Score", "Combo", "Best Combo", "Accuracy", "Grade"]), ["900", "1", "3", "60", "D"]);
    assert_eq!(shown(&game, ["Judgment", "Timing", "Full Combo", "Is Playing"]), ["Good", "-100", "false", "false"]);
    assert_eq!(shown(&game, ["Best", "New Best", "Progress"]), ["900", "true", "1"]);
    assert_eq!(
        [game.saves.get("Best.Song.Normal"), game.saves.get("Best.Song.Normal.Grade")],
        [900.into(), "D".into()]
    );
}

#[test]
fn each_grade_starts_exactly_at_its_accuracy() {
    let rows: Vec<_> = (1..=20).map(|note| format!("Beat = \"{note}/2\", Lane = 1")).collect();
    for (misses, grade) in [(1, "S"), (2, "A"), (3, "B"), (4, "B"), (5, "C"), (6, "C"), (7, "D")] {
        let mut game = lanes(&rows.iter().map(String::as_str).collect::<Vec<_>>(), "");
        (misses + 1..=20).for_each(|note| game.press("D", f64::from(note) / 4.0, f64::from(note) / 4.0 + 0.1));
        game.run_until(5.5);
        assert_eq!(shown(&game, ["Accuracy", "Grade"]), [&(100 - misses * 5).to_string(), grade]);
    }
}

#[test]
fn windows_actions_and_messages_are_the_designers() {
    let settings = "perfect_window = 10\ngreat_window = 20\ngood_window = 30\nmiss_window = 300\nsave_best_as = \"\"\n\
        actions = \"Lane4, Lane3, Lane2, Lane1\"\nhit_message = \"Zap\"\nperfect_message = \"Wow\"\n\
        miss_message = \"Boo\"\ncomplete_message = \"Done\"\njudged_message = \"\"";
    let mut game = lanes(&FOUR, settings);
    for (key, down, up) in [("K", 0.51, 0.6), ("J", 1.02, 1.2), ("F", 1.7, 1.8), ("D", 2.53, 2.6)] {
        game.press(key, down, up);
    }
    game.run_until(6.1);
    let messages =
        game.playback.game.log().messages.iter().filter(|message| !["Beat", "Bar"].contains(&&*message.name));
    let sent: Vec<_> =
        messages.map(|message| format!("{} {} {}", message.time.seconds(), message.name, message.data)).collect();
    assert_eq!(
        sent,
        ["0.51 Zap 300", "0.51 Wow 300", "1.02 Zap 200", "1.2 Boo ", "1.7 Boo ", "2.53 Zap 100", "6 Done 600"]
    );
    assert_eq!(shown(&game, ["Best", "New Best"]), ["0", "false"]);
}

#[test]
fn a_difficulty_plays_its_own_notes_and_those_that_name_none() {
    for (difficulty, notes, warnings) in [("", 1, 0), ("Normal", 2, 0), ("hard", 3, 0), ("Expert", 1, 1)] {
        let game = autoplayed(&LEVELS, &format!("difficulty = {difficulty:?}"), 2.0);
        assert_eq!((points(&game).len(), game.problems().len()), (notes, warnings), "{difficulty}");
    }
}

#[test]
fn a_chart_is_found_by_its_name_its_files_name_or_its_path() {
    for name in ["Song", "Song.table", CHART] {
        let game = autoplayed(&LEVELS, &format!("chart = {name:?}"), 2.0);
        assert_eq!(shown(&game, ["Title", "Score"]), ["Song", "600"], "{name}");
    }
}

#[test]
fn a_menu_picks_the_song_and_the_difficulty_through_the_save_data() {
    let files = files(&FOUR, "chart = \"Song\"\nsaved_song = \"Song\"\nsaved_difficulty = \"Level\"");
    files.write("Music/夜の街.wav", &counting_song(2.0)).unwrap();
    files.write("Tables/夜の街.table", chart(&LEVELS).as_bytes()).unwrap();
    let mut game = start(files);
    game.saves.set("Song", "Music/夜の街.wav".into());
    game.saves.set("Level", "Hard".into());
    game.playback.game.autoplay = true;
    game.run_until(2.1);
    assert_eq!(game.times_of("Song Complete"), [2.0]);
    assert_eq!(game.saves.get("Best.夜の街.Hard"), 900.into());
}

#[test]
fn they_wait_for_start_end_on_stop_and_play_again_at_another_difficulty() {
    let remotes = [("a", 1.0, "Start", ""), ("b", 1.75, "Stop", ""), ("c", 3.0, "Play", "Hard")];
    let remotes = remotes.map(|(name, at, action, with)| remote(name, at, LANES, action, with)).concat();
    let mut game = autoplayed(&LEVELS, &format!("start_on_show = false{remotes}"), 2.9);
    assert_eq!(shown(&game, ["Is Playing", "Score", "Misses"]), ["false", "300", "0"]);
    assert_eq!([0.9, 2.0].map(|time| heard(&game, time)), [None, None]);
    assert!(heard(&game, 1.5).is_some());
    game.run_until(5.0);
    assert_eq!(shown(&game, ["Is Playing", "Playing", "Score"]), ["true", "Hard", "900"]);
    assert!(game.times_of("Song Complete").is_empty());
}

#[test]
fn they_start_from_the_top_each_time_that_they_are_shown() {
    let remotes = remote("a", 0.75, LANES, "Hide", "") + &remote("b", 2.0, LANES, "Show", "");
    let game = autoplayed(&FOUR, &remotes, 2.7);
    assert_eq!(shown(&game, ["Score", "Misses"]), ["300", "0"]);
    assert_eq!(heard(&game, 1.5), None);
    assert!(heard(&game, 2.1).is_some_and(|frame| frame <= frames(0.1)));
}

#[test]
fn lanes_that_are_not_controllable_take_no_input_until_they_have_the_focus() {
    let mut game =
        lanes(&FOUR, &format!("controllable = false\nclicks = false{}", remote("a", 1.75, LANES, "Focus", "")));
    game.press("D", 0.5, 0.6);
    game.press("J", 2.0, 2.1);
    game.touch(0, vec2(1.6, 0.0), 2.5, 2.6);
    game.run_until(3.0);
    assert_eq!(judgments(&game), [(2.0, 300), (2.635, 0)]);
}

#[test]
fn lanes_without_a_song_join_the_music_and_leave_out_what_has_gone_by() {
    let follower =
        entity("late", "rhythm.note_lanes", "chart = \"Song\"\nstart_on_show = false\nmiss_message = \"Oops\"");
    let mut game = lanes(&FOUR, &(follower + &remote("a", 1.75, "late", "Start", "")));
    game.run_until(6.1);
    assert_eq!(game.times_of("Oops"), [2.135, 2.635]);
    assert_eq!(game.times_of("Song Complete"), [4.5, 6.0]);
    assert_eq!(heard(&game, 5.0), Some(frames(5.0)));
}

#[test]
fn the_clock_setting_picks_whose_tempo_times_the_notes() {
    let other = entity("fast", "core.beat_clock", "tempo = 240") + &entity("plain", "basics.text", "");
    assert_eq!(judgments(&autoplayed(&LEVELS, &format!("clock = \"fast\"{other}"), 1.0)), [(0.25, 300), (0.5, 300)]);
    let wrong = autoplayed(&LEVELS, &format!("clock = \"plain\"{other}"), 0.0);
    assert_eq!(wrong.problems(), ["Scenes/Play.scene:7: warning: Note Lanes > Clock: that entity has no Beat Clock"]);
}

#[test]
fn a_lead_in_holds_the_song_back_and_hits_and_misses_have_their_sounds() {
    let settings = "lead_in = 1\nvolume = 0\nhit_sound = \"hit.wav\"\nmiss_sound = \"miss.wav\"";
    let files = files(&["Beat = 1, Lane = 1", "Beat = 1, Lane = 2", "Beat = 2, Lane = 1"], settings);
    files.write("hit.wav", &wav(RATE, [[8192, 0]; 4800].into_iter())).unwrap();
    files.write("miss.wav", &wav(RATE, [[0, 8192]; 4800].into_iter())).unwrap();
    let mut game = start(files);
    ["D", "F"].iter().for_each(|key| game.press(key, 1.5, 1.6));
    game.run_until(2.5);
    let mixed = [1.45, 1.55, 2.1, 2.2].map(|time| game.recording.as_ref().unwrap()[frames(time) as usize]);
    assert_eq!(mixed, [[0.0, 0.0], [0.25, 0.0], [0.0, 0.0], [0.0, 0.25]]);
}

/// The body of the chart's first note.
fn first_note(game: &mut Simulation) -> DrawItem {
    *game.draw().items.iter().rfind(|item| item.part == 1).expect("the note is in view")
}

#[test]
fn notes_are_drawn_where_the_layout_and_the_players_settings_put_them() {
    let look = "speed = 2\nlength = 8\nhit_line = 1\nlane_width = 2\ncolors = \"#102030 #405060\"\n\
        lane_color = \"#708090\"\norder = 7";
    let directions = [("Down", -3.0, -2.0), ("Up", -3.0, 2.0), ("Left", -2.0, 3.0), ("Right", 2.0, 3.0)];
    for (direction, x, y) in directions {
        let mut game = lanes(&["Beat = 2, Lane = 1"], &format!("{look}\ndirection = {direction:?}"));
        game.run_until(0.5);
        let note = first_note(&mut game);
        assert_eq!((note.transform.origin, note.color, note.order), (vec2(x, y), Color::hex(0x102030), 7));
        assert_eq!(game.draw().items[0].color, Color::hex(0x708090));
    }
    let mut game = lanes(&["Beat = 2, Lane = 1"], look);
    game.saves.set_setting(PlayerSetting::NoteSpeed, 4.0);
    game.saves.set_setting(PlayerSetting::VisualOffset, 250.0);
    game.press("D", 1.0, 1.1);
    game.run_until(0.5);
    assert_eq!(first_note(&mut game).transform.origin.y, -1.0);
    game.run_until(1.1);
    assert_eq!(game.output(LANES, "Timing"), Value::Number(0.0));
}

#[test]
fn a_pop_size_of_nothing_shows_no_judgment() {
    assert_eq!(autoplayed(&FOUR, "pop_size = 0", 0.55).texts(), ["D", "F", "J", "K"]);
}
