use beatwright_plugin::time::SongTime;

use super::*;
use crate::music::{MeasuredPiece, Score};

/// Each sound is named after how many seconds it lasts.
fn repertoire(text: &str) -> Repertoire {
    let score = Score::read(&format!("format = 1\n{text}")).unwrap();
    let measure = |piece: &crate::music::Piece| {
        let length = |sound: &str| sound.trim_start_matches(char::is_alphabetic).parse::<f64>().unwrap();
        let sounds: Vec<_> = piece.layers.iter().map(|layer| (layer, length(&layer.sound))).collect();
        MeasuredPiece::new(piece, TempoMap::default(), &sounds, |_, cause| panic!("{cause}"))
    };
    let pieces = score.pieces().map(|(node, piece)| (node.name.clone(), measure(piece))).collect();
    Repertoire { pieces, stingers: score.stingers.iter().map(|it| (it.name.clone(), 1.0)).collect(), score }
}

/// With events at their times, and stepped on to another.
fn performed(repertoire: &Repertoire, events: &[(f64, &str)], until: f64) -> Performance {
    let mut performance = Performance::new(repertoire, 1, &[]);
    for (time, event) in events {
        performance.advance(*time, repertoire);
        performance.hear(event, repertoire);
    }
    performance.advance(until, repertoire);
    performance
}

fn gains<const N: usize>(performance: &Performance, path: &str, times: [f64; N]) -> [f64; N] {
    let voices = performance.voices(0.0);
    let of_path = || voices.iter().filter(|voice| voice.part.path == path);
    times.map(|time| (of_path().map(|voice| voice.gain.at(time)).sum::<f64>() * 100.0).round() / 100.0)
}

fn origins(performance: &Performance, path: &str) -> Vec<f64> {
    performance.voices(0.0).iter().filter(|voice| voice.part.path == path).map(|voice| voice.part.origin).collect()
}

const THREE: &str = "
pieces.A.layers = { Own = 'a16', Kept = 'kept8' }
pieces.B.layers = { Own = 'b32', Kept = 'kept8' }
pieces.C.layers = { Own = 'c16', Kept = 'kept8' }
switches.Top = { delay = 'now', attack = '4 s', states = { A = 'A', B = 'B', C = 'C', Quiet = '' } }
";

#[test]
fn crossfades_nest_and_a_layer_on_both_sides_stays_as_it_is() {
    let performance = performed(&repertoire(THREE), &[(1.0, "B"), (3.0, "C")], 9.0);
    let times = [1.0, 3.0, 4.0, 5.0, 7.0];
    assert_eq!(gains(&performance, "a16", times), [1.0, 0.5, 0.19, 0.0, 0.0]);
    assert_eq!(gains(&performance, "b32", times), [0.0, 0.5, 0.56, 0.5, 0.0]);
    assert_eq!(gains(&performance, "c16", times), [0.0, 0.0, 0.25, 0.5, 1.0]);
    let kept = performance.voices(0.0).into_iter().find(|voice| voice.part.path == "kept8").unwrap();
    assert!(kept.gain.at(0.0) == 1.0 && kept.gain.points_after(0.0).is_empty());
    assert_eq!(Vec::from_iter(performance.voices(5.0).into_iter().map(|it| it.part.path)), ["b32", "kept8", "c16"]);
}

#[test]
fn a_piece_that_is_wanted_again_comes_back_from_its_present_volume() {
    let performance =
        performed(&repertoire(&THREE.replace("delay", "sync = false, delay")), &[(1.0, "B"), (2.0, "A")], 9.0);
    assert_eq!(gains(&performance, "a16", [2.0, 2.5, 4.0, 6.0]), [0.75, 0.78, 0.88, 1.0]);
    assert_eq!(["a16", "b32", "kept8"].map(|path| origins(&performance, path)), [[0.0], [1.0], [0.0]]);
}

#[test]
fn a_state_that_is_taken_back_before_its_bar_changes_nothing() {
    let repertoire = repertoire(&THREE.replace("'now'", "'bar'"));
    assert_eq!(
        performed(&repertoire, &[(0.5, "B"), (1.9, "A")], 9.0).voices(0.0),
        performed(&repertoire, &[], 9.0).voices(0.0)
    );
}

#[test]
fn silence_is_reached_by_the_release_and_left_from_the_top_on_a_beat() {
    let performance = performed(&repertoire(THREE), &[(1.0, "Quiet"), (3.2, "B")], 9.0);
    assert_eq!(gains(&performance, "a16", [1.0, 1.25, 1.5]), [1.0, 0.5, 0.0]);
    assert_eq!((origins(&performance, "b32"), gains(&performance, "b32", [3.5, 5.5])), (vec![3.5], [0.0, 0.5]));
}

#[test]
fn each_stage_of_an_envelope_runs_to_its_location() {
    let repertoire = repertoire(
        "preset = 'Low'
        pieces.A = { layers = { Pad = 'pad16', Horn = 'horn16', Rain = 'rain16' }, markers.Drop = 14 }
        presets.Low.layers.Pad = { volume = 0.5, release = '2 s' }
        presets.High = { delay = 'bar', layers.Horn = { attack = 'bar', sustain = 'marker Drop', release = '2 beats' } }",
    );
    let performance = performed(&repertoire, &[(0.3, "High")], 20.0);
    assert_eq!(gains(&performance, "horn16", [2.0, 3.0, 4.0, 7.0, 7.5, 8.0]), [0.0, 0.5, 1.0, 1.0, 0.5, 0.0]);
    assert_eq!(gains(&performance, "pad16", [0.0, 2.0, 3.0, 4.0]), [0.5, 0.5, 0.25, 0.0]);
    assert_eq!(gains(&performance, "rain16", [0.0, 9.0]), [1.0, 1.0]);
    let interrupted = performed(&repertoire, &[(0.3, "High"), (4.9, "Low")], 20.0);
    assert_eq!(gains(&interrupted, "horn16", [5.0, 5.5, 6.0]), [1.0, 0.5, 0.0]);
}

#[test]
fn a_playlist_lets_tails_ring_and_sends_each_message_once() {
    let repertoire = repertoire(
        "pieces.A = { bars = 1, layers.All = 'a2.5', messages = { Over = 'end', Top = 'at beat 0' }, repeats = 2 }
        pieces.B = { tempo = 60, metre = 3, layers.All = 'b3', messages.Soon = 'end - 1 beat' }
        playlists.Top = { play = ['A', 'B'], repeats = 1 }",
    );
    let mut performance = Performance::new(&repertoire, 1, &[]);
    (1..600).for_each(|step| _ = performance.advance(f64::from(step) / 60.0, &repertoire));
    let said =
        |(time, news): &(f64, News)| if let News::Message(name) = news { Some(format!("{name} {time}")) } else { None };
    assert_eq!(
        Vec::from_iter(performance.news.iter().filter_map(said)),
        ["Top 0", "Over 2", "Top 2", "Over 4", "Soon 6"]
    );
    assert_eq!((performance.voices(0.0)[0].finished, gains(&performance, "a2.5", [4.4, 4.6])), (Some(4.0), [1.0, 0.0]));
    assert_eq!([8.0, 9.0, 11.0].map(|beat| performance.count.time_at(beat).seconds()), [4.0, 5.0, 7.0]);
    assert!(!performance.is_over(6.9) && performance.is_over(7.1));
}

#[test]
fn through_a_thousand_changes_of_tempo_the_count_never_moves_and_meets_each_piece() {
    let repertoire = repertoire(
        "pieces.A = { tempo = 120, layers.All = 'a8' }
        pieces.B = { tempo = 97, metre = 3, bars = 2, layers.All = 'b3.72' }
        pieces.C = { tempo = 150, metre = 5, layers.All = 'c2.8' }
        switches.Top = { delay = 'now', attack = '3 s', states = { A = 'A', B = 'B', C = 'C' } }",
    );
    let (mut performance, mut dice, mut time) = (Performance::new(&repertoire, 1, &[]), 7_u64, 0.0);
    for _ in 0..1000 {
        dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let count_at = |performance: &Performance, time| performance.count.beats_at(SongTime::from_seconds(time));
        let (then, before) = (time, count_at(&performance, time));
        performance.hear(["A", "B", "C"][(dice >> 33) as usize % 3], &repertoire);
        time += 2.0 + (dice >> 54) as f64 / 400.0;
        performance.advance(time, &repertoire);
        performance.forget_before(time);
        assert!((count_at(&performance, then) - before).abs() < 1e-4);
        let take = performance.take();
        let own = take.grid.map.bar_at(take.beats_at(time) % take.grid.beats as f64);
        let counted = performance.count.bar_at(count_at(&performance, time));
        let beats_to_bar_line = |bar: beatwright_plugin::time::BarPosition| bar.metre - bar.beats_in;
        let apart = (beats_to_bar_line(own) - beats_to_bar_line(counted) + 0.5).rem_euclid(own.metre) - 0.5;
        assert!(apart.abs() < 1e-3, "at {time} s the count is {apart} beats from the piece");
    }
    assert!(performance.count.changes().len() < 300 && performance.crossfade.faders().len() <= 3);
}
