//! Where the beats come from, and lists that are not in order.

use super::*;

fn beats(rig: &mut Rig) -> Vec<f64> {
    times_of(rig.run_for(2.9), "Grid Beat")
}

fn json(text: &str) -> Rig {
    let mut rig = corridor();
    rig.file("Beats.json", text).set("Beat File", "Beats.json");
    rig
}

fn table(lines: &[&str]) -> Rig {
    let mut rig = corridor();
    rig.table("Rhythm", lines).set("Beats", "Rhythm");
    rig
}

const CLOCK: [f64; 6] = [0.0, 0.5, 1.0, 1.5, 2.0, 2.5];

#[test]
fn the_beat_clock_gives_them_at_any_spacing() {
    assert_eq!(beats(&mut corridor()), CLOCK);
    assert_eq!(beats(corridor().set("Clock Every", 2.0).tempo(100.0, 0.25)), [0.25, 1.45, 2.65]);
}

#[test]
fn a_table_gives_beats_of_the_tempo_or_seconds_and_the_songs_own_needs_no_setting() {
    assert_eq!(beats(&mut table(&["Beat", "1", "2 1/2", "", "4"])), [0.5, 1.25, 2.0]);
    assert_eq!(beats(&mut table(&["time", "0.67", "1.33"])), [0.67, 1.33]);
    assert_eq!(beats(corridor().table("Song Beats", &["Beat", "3"])), [1.5]);
    assert_eq!(beats(table(&["Beat", "0", "1.5", "2"]).set("Repeat Every", 2.0)), [0.0, 0.75, 1.0, 1.75, 2.0, 2.75]);
}

#[test]
fn json_is_an_array_or_what_a_midi_converter_writes() {
    let tracks = r#"{"tracks": [{"name": "Bass", "notes": [{"time": 0.1}]}, {"name": "Beat", "notes": [{"time": 0.67}, {"time": 2}]}]}"#;
    for text in
        ["[0.67, 2]", "[\"0.67\", \"2\"]", r#"{"bpm": 90, "Beats": [0.67, 2.0]}"#, r#"[{"time": 0.67}, {"time": 2}]"#]
    {
        assert_eq!(beats(&mut json(text)), [0.67, 2.0], "{text}");
    }
    assert_eq!(beats(&mut json(tracks)), [0.1, 0.67, 2.0]);
    ["beat", "2"].into_iter().for_each(|track| assert_eq!(beats(json(tracks).set("Track", track)), [0.67, 2.0]));
    let missing = problems(json(tracks).set("Track", "Drums"));
    assert_eq!(missing, ["it has no track \"Drums\" with notes; choose from 1 Bass, 2 Beat"]);
}

#[test]
fn an_unsorted_list_is_put_in_order_and_three_against_two_is_played_as_one_rhythm() {
    let mut rig = table(&["Beat", "2", "4/3", "0", "1", "2/3"]);
    assert_eq!((beats(&mut rig), problems(&mut rig)), (vec![0.0, 0.333_333, 0.5, 0.666_667, 1.0], vec![]));
}

#[test]
fn a_repeated_beat_is_played_once_and_named() {
    let mut rig = table(&["Seconds", "1", "0.5", "1", "1.02"]);
    rig.tap("Right", 0.99).tap("Right", 1.03);
    assert_eq!((beats(&mut rig), rig.number("Moves")), (vec![0.5, 1.0], 1.0));
    let repeats =
        |seconds| format!("the beat at {seconds} s repeats the one before it, to within 30 ms, and is left out");
    assert_eq!(problems(&mut rig), [repeats("1"), repeats("1.02")]);
    assert_eq!(problems(&mut json("[1, 1, 2, 2, 2]")), [format!("in Beats.json, {}, as are 2 more", repeats("1"))]);
}

#[test]
fn an_empty_list_is_named_and_leaves_the_beat_clock() {
    for (mut rig, name) in [(json("[]"), "Beats.json"), (table(&["Beat"]), "Rhythm")] {
        assert_eq!(problems(&mut rig), [format!("{name} has no beats to play, so the Beat Clock's are used")]);
        assert_eq!(beats(&mut rig), CLOCK);
    }
    assert_eq!(problems(corridor().table("Song Beats", &["Beat"])), [""; 0]);
}

#[test]
fn a_list_that_cannot_be_right_says_why() {
    for (mut rig, cause) in [
        (json("[0, 0.67,\n oops]"), "it is not JSON such as [0, 0.67, 1.33]: expected value at line 2 column 2"),
        (json("[0, null]"), "item 2 of its list, null, is not a time in seconds"),
        (json("{\"bpm\": 90}"), "it has no list of times"),
        (json("[0, 667, 1333]"), "if its times are milliseconds, divide them by 1000"),
        (json("[-1, 1]"), "the beat at -1 s is before the song starts"),
        (json("[1, 9]"), "the beat at 9 s is after the song's end"),
        (table(&["When", "1"]), "has neither a Beat column nor a Seconds column"),
        (table(&["Beat | Time", "1 | 0.67"]), "has both Beat and Time"),
        (table(&["Beat", "1", "soon"]), "Beat: "),
    ] {
        let found = problems(&mut rig);
        assert!(matches!(&found[..], [only] if only.contains(cause)), "{found:?}");
    }
    assert_eq!(problems(corridor().set("Beat File", "Gone.json")), ["Gone.json is not in the project"]);
}

#[test]
fn an_edit_of_the_beats_reaches_the_game_and_costs_the_player_nothing() {
    let mut rig = json("[0.5, 1, 1.5, 2]");
    rig.set("Skip Cost", 1.0).set("Free Beats", 0).tap("Right", 0.5).tap("Right", 1.7).run_for(0.9);
    rig.file("Beats.json", "[0.5, 0.8, 1.7]").run_for(1.0);
    assert_eq!((rig.number("Moves"), total(&rig, "Damage")), (2.0, 0.0));
}
