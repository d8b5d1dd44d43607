//! Transitions land on their sample, and nothing is heard of the joins.

use super::*;
use crate::engine::stage::{counting_song, frame_heard};

#[test]
fn a_piece_starts_on_the_very_sample_of_its_location_at_any_frame_rate() {
    // At 97 BPM a beat is no whole number of frames.
    let beat = 60.0 / 97.0;
    let places = [
        ("beat", 3.0 * beat),
        ("bar", 4.0 * beat),
        ("marker Drop", 7.0 * beat),
        ("at beat 5", 5.0 * beat),
        ("end", 8.0 * beat),
    ];
    for ((delay, time), fps) in places.into_iter().zip([60, 30, 144, 17, 240]) {
        let score = format!(
            "pieces.Old = {{ tempo = 97, layers.All = 'old.wav', markers.Drop = 7 }}
            pieces.New = {{ tempo = 120, layers.All = 'new.wav' }}
            switches.Top = {{ delay = '{delay}', states = {{ Old = 'Old', New = 'New' }} }}"
        );
        let mut game = start(&score, &[("old.wav", level(8.0 * beat, 0.25)), ("new.wav", counting_song(2.0))], "");
        game.frame = beatwright_time::Micros::from_frames(1, fps);
        play(&mut game, 1.3, "New");
        game.run_until(time + 2.5);
        let first = mixed(&game).iter().position(|frame| frame[1] != 0.0);
        assert_eq!(first, Some(frames(time) as usize), "{delay}");
        assert!(mixed(&game)[..first.unwrap()].iter().all(|frame| frame[0] == 0.25), "{delay}");
        let later = (frames(time) + frames(2.25)) as f64 / f64::from(RATE);
        assert_eq!(frame_heard(mixed(&game), later), Some(frames(0.25)), "{delay}");
        assert_eq!((shown(&game, "State"), game.problems()), ("New".into(), vec![]));
    }
}

#[test]
fn a_playlist_of_one_recording_cut_in_three_is_that_recording() {
    let whole = |time: f64| [0.4 * sine(331.0, time), 0.3 * sine(97.0, time)];
    let part = |start: f64| sound(2.0, |time| whole(start + time));
    let score = "pieces = { A.layers.All = 'a.wav', B.layers.All = 'b.wav', C.layers.All = 'c.wav' }
        playlists.Top = { play = ['A', 'B', 'C'], repeats = 1 }";
    let mut game = start(score, &[("a.wav", part(0.0)), ("b.wav", part(2.0)), ("c.wav", part(4.0))], "");
    game.run_until(7.0);
    let expected = beatwright_audio::decode(sound(6.0, whole)).unwrap();
    let (played, after) = mixed(&game).split_at(expected.frames().len());
    let worst = played.as_flattened().iter().zip(expected.frames().as_flattened()).map(|(a, b)| (a - b).abs());
    assert!(worst.fold(0.0, f32::max) <= 1.0 / 32_768.0 && after.iter().all(|frame| *frame == [0.0; 2]));
    assert!(shown(&game, "Is Playing") == "false" && !game.playback.game.music().playing);
}

#[test]
fn layers_stay_locked_to_the_sample_however_late_they_come_in() {
    let tone = |sign: f64| sound(8.0 * 60.0 / 97.0, move |time| [sign * 0.4 * sine(3001.0, time); 2]);
    let score = "tempo = 97\npreset = 'One'\npieces.A.layers = { Up = 'up.wav' }\npieces.B.layers = { Up = 'up.wav', Down = 'down.wav' }
        switches.Top = { delay = 'now', states = { One = 'A', Both = 'B' } }
        presets.One.layers.Up = 1";
    let mut game = start(score, &[("up.wav", tone(1.0)), ("down.wav", tone(-1.0))], "");
    play(&mut game, 11.237, "Both");
    game.run_until(30.0);
    assert!(mixed(&game)[frames(11.0) as usize..][..99].iter().any(|frame| frame[0] > 0.3));
    assert!(mixed(&game)[frames(11.3) as usize..].iter().all(|frame| *frame == [0.0; 2]), "they do not cancel");
}

#[test]
fn a_stinger_waits_for_its_beat_and_an_envelope_has_its_shape() {
    let score = "preset = 'Low'\npieces.A.layers.Pad = 'pad.wav'\nstingers.Swell = 'hit.wav'\npresets.Low = {}
        presets.Swell.layers.Pad = { delay = 'bar', attack = '1 s', sustain = 'bar', release = '4 beats' }";
    let mut game = start(score, &[("pad.wav", level(2.0, 0.5)), ("hit.wav", sound(0.25, |_| [0.0, 0.5]))], "");
    play(&mut game, 0.6, "Swell");
    game.run_until(7.0);
    assert_eq!([2.0, 2.5, 3.0, 4.0, 5.0, 6.0].map(|time| left_at(&game, time)), [0.0, 0.25, 0.5, 0.5, 0.25, 0.0]);
    let stung = Vec::from_iter((0..).zip(mixed(&game)).filter(|(_, frame)| frame[1] == 0.5).map(|(frame, _)| frame));
    assert_eq!(stung, Vec::from_iter(frames(1.0)..frames(1.25)));
}

/// Four pieces of two lengths, each with a layer of its own on the left and the same one on the right, through random
/// events until the piece has changed so often. `own` makes the left from a tone, and `more` is added to the last piece.
fn storm(own: fn(f64) -> f64, more: &str, sync: bool, changes: u32) -> Simulation {
    let mut score = String::new();
    for (index, extra) in ["", "", "", more].into_iter().enumerate() {
        score += &format!("[pieces.P{index}]\nlayers = {{ Own = '{index}.wav', Kept = 'kept.wav' }}\n{extra}\n");
    }
    score += &format!("[switches.Top]\nsync = {sync}\n[switches.Top.states]\n");
    let ways = [("now", "now"), ("now", "0.3 s"), ("beat", "now"), ("every 1/4 beat", "2 bars"), ("0.05 s", "bar")];
    for (state, (delay, attack)) in (0..20).zip(ways.into_iter().cycle()) {
        score += &format!("S{state} = {{ play = 'P{}', delay = '{delay}', attack = '{attack}' }}\n", state % 4);
    }
    let layer =
        |index: u32| sound(f64::from(2 << (index % 2)), |time| [own(sine(f64::from(100 + 37 * index), time)), 0.0]);
    let sounds =
        [("0.wav", layer(0)), ("1.wav", layer(1)), ("2.wav", layer(2)), ("3.wav", layer(3)), ("kept.wav", kept())];
    let (mut game, mut random, mut time) = (start(&score, &sounds, ""), fastrand::Rng::with_seed(1), 0.0);
    // Many events are taken back by the next before their place in the music comes.
    let (mut heard, mut piece, mut frame) = (0, String::new(), 0.0);
    while heard < changes {
        assert!(time < f64::from(changes), "only {heard} changes in {time} s");
        while time < frame / 60.0 {
            time += 0.6 * random.f64().powi(3);
            play(&mut game, time, &format!("S{}", random.u32(..20)));
        }
        game.run_until(frame / 60.0);
        frame += 1.0;
        heard += u32::from(std::mem::replace(&mut piece, shown(&game, "Piece")) != piece);
    }
    assert_eq!(game.problems(), [""; 0]);
    game
}

fn kept() -> Vec<u8> {
    sound(2.0, |time| [0.0, 0.4 * sine(55.5, time)])
}

fn steepest(game: &Simulation, side: usize) -> f32 {
    mixed(game).windows(2).map(|pair| (pair[1][side] - pair[0][side]).abs()).fold(0.0, f32::max)
}

fn assert_kept_is_unbroken(game: &Simulation) {
    let kept = beatwright_audio::decode(kept()).unwrap();
    let broken = mixed(game).iter().zip(kept.frames().iter().cycle()).position(|(mixed, own)| mixed[1] != own[1]);
    assert_eq!(broken, None);
}

#[test]
fn a_thousand_switches_in_step_leave_no_gap_or_click_and_the_kept_layer_bit_for_bit() {
    let game = storm(|tone| 0.5 + 0.02 * tone, "", true, 1000);
    assert_kept_is_unbroken(&game);
    let lowest = mixed(&game).iter().map(|frame| (frame[0] - 0.5).abs()).fold(0.0, f32::max);
    // The tones alone move by 0.00055 a frame, and the shortest crossfade between two by 0.00017.
    assert!(lowest < 0.025 && steepest(&game, 0) < 0.001, "{lowest} {}", steepest(&game, 0));
}

#[test]
fn hundreds_of_switches_from_the_top_and_between_tempos_leave_no_gap_or_click() {
    let same_tempo = storm(|tone| 0.3 * tone, "", false, 250);
    assert_kept_is_unbroken(&same_tempo);
    for game in [same_tempo, storm(|tone| 0.3 * tone, "tempo = 150\nmetre = 5", false, 250)] {
        // Two tones at once, as in a cut, move by 0.017 a frame at most. A click would be up to 0.3.
        assert!(
            steepest(&game, 0) < 0.02 && steepest(&game, 1) < 0.01,
            "{} {}",
            steepest(&game, 0),
            steepest(&game, 1)
        );
        let peaks =
            mixed(&game).chunks_exact(960).map(|window| window.iter().map(|frame| frame[0]).fold(0.0, f32::max));
        let quietest = peaks.fold(1.0, f32::min);
        assert!(quietest > 0.05, "{quietest}");
    }
}
