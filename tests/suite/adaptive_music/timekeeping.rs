//! Clocks, lanes and events follow the music, and pauses and rewinds bring it back as it was.

use beatwright_tests::simulation::chart;

use super::*;
use crate::engine::stage::{counting_song, frame_heard, points, remote};

const TWO_TEMPOS: &str = "
pieces.Slow = { tempo = 97, layers.All = 'slow.wav', messages.Turn = 'end - 1 beat' }
pieces.Fast = { tempo = 150, metre = 3, layers.All = 'fast.wav' }
switches.Top.states = { Slow = 'Slow', Fast = 'Fast' }";

/// One frame at the start of each beat.
fn ticks(tempo: f64, beats: u32) -> Vec<u8> {
    let on_beat = |time: f64| frames((time * tempo / 60.0).round() * 60.0 / tempo) == frames(time);
    sound(f64::from(beats) * 60.0 / tempo, |time| [if on_beat(time) { 0.5 } else { 0.0 }, 0.0])
}

/// Lanes with a note on each of the first 40 beats, and a level event on beat 20, over music that changes its tempo twice.
fn lanes_over_two_tempos() -> Simulation {
    let lanes = entity("lanes", "rhythm.note_lanes", "chart = 'Notes'") + &crate::events::player();
    let files = project(TWO_TEMPOS, &[("slow.wav", ticks(97.0, 4)), ("fast.wav", ticks(150.0, 6))], &lanes);
    let notes = Vec::from_iter((1..=40).map(|beat| format!("Beat = {beat}, Lane = 1")));
    files.write("Tables/Notes.table", chart(&Vec::from_iter(notes.iter().map(String::as_str))).as_bytes()).unwrap();
    files.write(beatwright_tests::events::EVENTS, crate::events::events(&["20 | | Message | Cue"]).as_bytes()).unwrap();
    let mut game = stage::start(files);
    play(&mut game, 4.85, "Fast");
    play(&mut game, 11.3, "Slow");
    game
}

#[test]
fn presses_on_the_heard_beats_are_perfect_through_loops_and_changes_of_tempo() {
    let mut listened = lanes_over_two_tempos();
    listened.run_until(21.0);
    let ticks = (0..).zip(mixed(&listened)).filter(|(_, frame)| frame[0] > 0.4);
    let heard = Vec::from_iter(ticks.map(|(frame, _)| f64::from(frame) / f64::from(RATE)));
    let gaps = [7, 8, 25, 26].map(|beat| (60.0 / (heard[beat + 1] - heard[beat])).round());
    assert_eq!(gaps, [97.0, 150.0, 150.0, 97.0]);

    let mut game = lanes_over_two_tempos();
    heard[1..=40].iter().for_each(|&time| game.press("D", time, time + 0.05));
    game.run_until(21.0);
    assert_eq!((points(&game), game.problems()), (vec![300; 40], vec![]));
    let one_frame = 1.01 / f64::from(RATE);
    assert!(game.playback.game.log().timings.iter().all(|timing| timing.error.abs().seconds() <= one_frame));
    let bars = [0, 4, 8, 11, 14, 17, 20, 23, 26, 30, 34, 38].map(|beat| heard[beat]).to_vec();
    let turns = [3, 7, 29, 33, 37].map(|beat| heard[beat]).to_vec();
    for (message, expected) in
        [("Beat", heard[1..].to_vec()), ("Bar", bars[1..].to_vec()), ("Turn", turns), ("Cue", vec![heard[20]])]
    {
        let sent = Vec::from_iter(game.times_of(message).into_iter().filter(|&time| time > 0.0));
        let is_on_time =
            sent.len() >= expected.len() && sent.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= one_frame);
        assert!(is_on_time, "{message}: {sent:?} is not {expected:?}");
    }
}

const MOODS: &str = "
preset = 'Full'
pieces.A.layers = { Own = 'a.wav', Kept = 'kept.wav' }
pieces.B.layers = { Own = 'b.wav', Kept = 'kept.wav' }
pieces.C = { tempo = 90, metre = 3, layers.Own = 'a.wav' }
playlists.Any = { play = ['A', 'B', 'C'], order = 'random' }
switches.Top = { delay = 'beat', attack = '3 s', states = { A = 'A', B = 'B', Any = 'Any' } }
presets.Full.layers.Kept = 1
presets.Thin.layers.Kept = { volume = 0.3, attack = '2 s' }
stingers.Thin = 'a.wav'";

/// `after_frame` is called between its frames.
fn moody(snapshot_interval: usize, mut after_frame: impl FnMut(&mut Simulation)) -> Simulation {
    let tone = |seconds, hertz| sound(seconds, move |time| [0.2 * sine(hertz, time), 0.1 * sine(3.0 * hertz, time)]);
    let events = [(0.7, "B"), (2.1, "Thin"), (2.9, "Any"), (7.0, "A")].into_iter().enumerate();
    let remotes: String =
        events.map(|(index, (at, event))| remote(&format!("r{index}"), at, "music", "Play", event)).collect();
    let mut game = start(
        MOODS,
        &[("a.wav", tone(2.0, 220.0)), ("b.wav", tone(4.0, 330.0)), ("kept.wav", tone(1.0, 55.0))],
        &remotes,
    );
    game.playback.game.keep_snapshots_every(snapshot_interval);
    for frame in 0..=600 {
        game.run_until(f64::from(frame) / 60.0);
        after_frame(&mut game);
    }
    game
}

#[test]
fn rebuilding_after_every_step_changes_no_sample() {
    let outputs =
        |game: &Simulation| Vec::from_iter(game.playback.game.outputs("music").map(|(.., value)| value.clone()));
    let mut seen = Vec::new();
    let unbroken = moody(60, |game| seen.push(outputs(game)));
    let mut seen = seen.into_iter();
    let rebuilt = moody(1, |game| {
        game.with(|playback, outside| playback.game.seek(playback.game.steps(), outside));
        assert_eq!(Some(outputs(game)), seen.next());
    });
    assert!(rebuilt.recording == unbroken.recording && rebuilt.playback.game.log() == unbroken.playback.game.log());
}

#[test]
fn after_a_rewind_into_nested_crossfades_the_same_music_is_heard_again() {
    let mut game = moody(60, |_| {});
    game.with(|playback, outside| playback.seek(198, outside));
    game.run_until(10.5);
    game.playback.resume();
    game.run_until(16.0);
    let (first, again) = (&mixed(&game)[frames(3.31) as usize..], &mixed(&game)[frames(10.51) as usize..]);
    let worst = first.as_flattened().iter().zip(again.as_flattened()).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    assert!(worst < 1e-3 && again.iter().any(|frame| frame[0] > 0.2), "{worst}");
}

#[test]
fn loops_of_16_and_32_seconds_stand_at_4_and_20_after_a_seek_to_20() {
    for (layer, stands_at) in [("Short", 4.0), ("Long", 20.0)] {
        let score = format!(
            "pieces.A.layers = {{ Short = 'short.wav', Long = 'long.wav' }}\npreset = '{layer}'
            presets = {{ Short.layers.Short = 1, Long.layers.Long = 1 }}"
        );
        let mut game = start(&score, &[("short.wav", counting_song(16.0)), ("long.wav", counting_song(32.0))], "");
        game.playback.game.keep_snapshots();
        game.run_until(40.0);
        game.with(|playback, outside| playback.seek(1200, outside));
        game.playback.resume();
        game.run_until(41.0);
        assert_eq!(frame_heard(mixed(&game), 40.5), Some(frames(stands_at + 0.5)));
    }
}

#[test]
fn while_its_entity_is_hidden_the_music_waits_with_its_crossfade() {
    let score = "pieces = { A.layers.All = 'a.wav', B.layers.All = 'b.wav' }
        switches.Top = { attack = '2 s', states = { A = 'A', B = 'B' } }";
    let more = remote("hide", 2.5, "music", "Hide", "") + &remote("show", 10.0, "music", "Show", "");
    let mut game = start(score, &[("a.wav", level(2.0, 0.5)), ("b.wav", level(2.0, 0.0))], &more);
    play(&mut game, 1.0, "B");
    game.run_until(12.2);
    let levels = [2.4, 2.6, 9.9, 10.5, 11.5].map(|time| (left_at(&game, time) * 1000.0).round());
    assert_eq!((levels, game.number("music", "Beat")), ([400.0, 0.0, 0.0, 250.0, 0.0], 9.0));
}
