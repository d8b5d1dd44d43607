use std::collections::BTreeSet;
use std::f64::consts::TAU;

use beatwright_synth::{Instrument, Tune};
use realfft::num_complex::Complex64;

use super::{Stretcher, Tape};
use crate::Sound;
use crate::fourier::hann;
use crate::resample::{Resampler, Source};
use crate::signals::{clicks_in, edges, noise, sine, sound_of, with_clicks};

const SPEEDS: [f64; 5] = [0.25, 0.5, 0.9, 1.5, 2.0];

impl Tape for &Sound {
    fn rate(&self) -> u32 {
        Sound::rate(self)
    }

    fn read(&self, first: i64, output: &mut [[f32; 2]]) {
        Source { frames: self.frames(), looping: false }.copy(first, output);
    }
}

fn stretched(sound: &Sound, speed: f64) -> Vec<[f32; 2]> {
    let mut frames = vec![[0.0; 2]; (sound.frames().len() as f64 / speed) as usize];
    Stretcher::new(sound, speed).render(0, &mut frames);
    frames
}

fn every_rate_and_speed() -> impl Iterator<Item = (u32, f64)> {
    [44_100, 48_000].into_iter().flat_map(|rate| SPEEDS.map(|speed| (rate, speed)))
}

/// Asserts that a tone keeps its pitch within some cents and its amplitude within a share, away from the ends.
fn assert_holds(frames: &[[f32; 2]], rate: u32, (hertz, amplitude): (f64, f64), (most_cents, share): (f64, f64)) {
    let (length, step) = (rate as usize / 10, rate as usize / 100);
    let window: Vec<f64> = hann(length).map(|weight| weight * 4.0 / length as f64).collect();
    let turn = -TAU * hertz / f64::from(rate);
    let tone_at = |first: usize| -> Complex64 {
        (first..)
            .zip(&window)
            .map(|(at, weight)| Complex64::cis(turn * at as f64) * weight * f64::from(frames[at][0]))
            .sum()
    };
    let tones: Vec<_> = (length..frames.len() - 2 * length).step_by(step).map(tone_at).collect();
    let drift = tones.windows(2).map(|pair| (pair[1] / pair[0]).arg()).sum::<f64>() / ((tones.len() - 1) * step) as f64;
    let cents = 1200.0 * (1.0 - drift / turn).log2();
    let worst = tones.iter().map(|tone| (tone.norm() / amplitude - 1.0).abs()).fold(0.0, f64::max);
    assert!(cents.abs() < most_cents && worst < share, "{hertz} Hz is {cents} cents off, and its level by {worst}");
}

/// How many milliseconds from its place the first 8 ms after `seconds` are heard, and how well they match, up to 1.
fn find_attack(original: &[f32], heard: &[f32], rate: u32, seconds: f64, speed: f64) -> (f64, f32) {
    let frame = |seconds: f64| (seconds * f64::from(rate)).round() as usize;
    let attack = &original[frame(seconds)..][..frame(0.008)];
    let dot = |first: &[f32], second: &[f32]| first.iter().zip(second).map(|(a, b)| a * b).sum::<f32>();
    let (due, reach) = (frame(seconds / speed), frame(0.02));
    let best = (due - reach..due + reach).map(|first| (dot(attack, &heard[first..]), first));
    let (shared, first) = best.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let found = &heard[first..][..attack.len()];
    ((first as f64 - due as f64) * 1000.0 / f64::from(rate), shared / (dot(attack, attack) * dot(found, found)).sqrt())
}

#[test]
fn each_click_is_heard_once_in_its_place_even_in_a_roll_over_a_tone() {
    for (rate, speed) in every_rate_and_speed() {
        for (gap, tone) in [(0.04, 0.0), (0.04, 0.3), (0.0713, 0.3), (0.23, 0.0)] {
            let times: Vec<f64> = (0..(0.8 / gap) as u32).map(|click| 0.1 + f64::from(click) * gap).collect();
            let sound = with_clicks(&sound_of(rate, 1.0, |time| tone * sine(220.0, time)), &times);
            let frames = stretched(&sound, speed);
            let (found, edges) = (clicks_in(&frames), edges(&frames));
            assert_eq!(found.len(), times.len(), "{gap} s apart at {speed}");
            for (frame, time) in found.into_iter().zip(&times) {
                let error = frame as f64 / f64::from(rate) - time / speed;
                assert!(
                    error.abs() < 0.0002 && edges[frame] > 0.9,
                    "{error} s off at {speed}, of size {}",
                    edges[frame]
                );
            }
        }
    }
}

#[test]
fn tones_and_chords_keep_their_pitch_and_level() {
    for (rate, speed) in every_rate_and_speed() {
        let (alone, together) = ((3.0, 0.03), (5.0, 0.15));
        for (chord, limits) in
            [(&[55.0][..], alone), (&[440.0], alone), (&[5_000.0], alone), (&[220.0, 277.2, 329.6], together)]
        {
            let sound = sound_of(rate, 1.2 * speed, |time| chord.iter().map(|&hertz| 0.2 * sine(hertz, time)).sum());
            let frames = stretched(&sound, speed);
            chord.iter().for_each(|&hertz| assert_holds(&frames, rate, (hertz, 0.2), limits));
        }
    }
}

#[test]
fn a_close_low_chord_stays_steady_when_slowed() {
    let chord = [130.8, 164.8, 196.0];
    let frames =
        stretched(&sound_of(48_000, 1.0, |time| chord.iter().map(|&hertz| 0.2 * sine(hertz, time)).sum()), 0.5);
    chord.iter().for_each(|&hertz| assert_holds(&frames, 48_000, (hertz, 0.2), (3.0, 0.2)));
}

#[test]
fn a_tone_holds_through_attacks() {
    let times: Vec<f64> = (1..16).map(|sixteenth| f64::from(sixteenth) / 8.0).collect();
    let sound = with_clicks(&sound_of(48_000, 2.0, |time| 0.2 * sine(440.0, time)), &times);
    SPEEDS.iter().for_each(|&speed| assert_holds(&stretched(&sound, speed), 48_000, (440.0, 0.2), (3.0, 0.1)));
}

#[test]
fn the_sides_keep_their_balance_and_polarity() {
    let sound = Sound::new(48_000, noise(48_000, 1).frames().iter().map(|frame| [frame[0], -0.5 * frame[0]]).collect());
    for speed in SPEEDS {
        let frames = stretched(&sound, speed);
        assert!(frames.iter().all(|[left, right]| (left * 0.5 + right).abs() < 1e-5));
        let power = frames.iter().map(|frame| frame[0] * frame[0]).sum::<f32>() / frames.len() as f32;
        assert!((0.5..1.1).contains(&(power * 12.0)), "{power} at {speed}");
    }
}

#[test]
fn an_encoders_pre_echo_is_not_taken_for_the_attack() {
    let mut random = fastrand::Rng::with_seed(2);
    let sound = sound_of(44_100, 1.0, |time| {
        let hit = match time - 0.5 {
            ..-0.004 => 0.0,
            ..0.0 => 0.01,
            since => 0.4 * (-since * 40.0).exp(),
        };
        0.2 * sine(110.0, time) + hit * (random.f64() - 0.5)
    });
    let (error, likeness) = find_attack(&edges(sound.frames()), &edges(&stretched(&sound, 0.25)), 44_100, 0.5, 0.25);
    assert!(error.abs() < 1.0 && likeness > 0.9, "{error} ms off, {likeness} alike");
}

#[test]
fn the_kicks_and_snares_of_a_whole_song_stay_within_a_millisecond() {
    let tune = Tune::parse(include_str!("../../../../projects/lanes/Music/Groove.tune")).unwrap();
    let (tempo_map, rendered) = (tune.tempo_map(), tune.render());
    let is_drum = |part: usize| matches!(tune.parts()[part].instrument, Instrument::Kick | Instrument::Snare);
    let drums = tune.notes().iter().filter(|note| is_drum(note.part));
    let hits: BTreeSet<_> = drums.map(|note| tempo_map.time_of(note.beat)).collect();
    assert!(hits.len() > 60);
    for (rate, speed) in [(48_000, 0.25), (44_100, 0.5), (48_000, 1.5), (44_100, 2.0)] {
        let resampler = Resampler::new(beatwright_synth::RATE, rate);
        let mut frames = vec![[0.0; 2]; resampler.output_length(rendered.len()) as usize];
        resampler.read(Source { frames: &rendered, looping: false }, 0, &mut frames);
        let (original, heard) = (edges(&frames), edges(&stretched(&Sound::new(rate, frames), speed)));
        // The first has nothing before it to search.
        for hit in hits.iter().skip(1) {
            let (error, likeness) = find_attack(&original, &heard, rate, hit.seconds(), speed);
            assert!(error.abs() < 1.0 && likeness > 0.7, "{hit:?} at {speed}: {error} ms off, {likeness} alike");
        }
    }
}

#[test]
fn pieces_of_any_size_join_into_the_same_sound() {
    let sound = with_clicks(&sound_of(44_100, 1.0, |time| 0.3 * sine(330.0, time)), &[0.2, 0.27, 0.6]);
    for speed in SPEEDS {
        let (whole, mut stretcher) = (stretched(&sound, speed), Stretcher::new(&sound, speed));
        let mut pieces = vec![[0.0; 2]; whole.len()];
        pieces.chunks_mut(777).zip((0..).step_by(777)).for_each(|(piece, first)| stretcher.render(first, piece));
        assert!(pieces == whole);
    }
}

#[test]
fn sounds_at_extreme_rates_keep_their_clicks() {
    for rate in [1_000, 8_000, 11_025, 192_000] {
        for speed in [0.25, 2.0] {
            let found = clicks_in(&stretched(&with_clicks(&sound_of(rate, 0.6, |_| 0.0), &[0.4]), speed));
            assert_eq!(found, [(0.4 / speed * f64::from(rate)).round() as usize], "{rate} Hz at {speed}");
        }
    }
}
