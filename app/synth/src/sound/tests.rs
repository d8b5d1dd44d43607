use std::f64::consts::TAU;

use strum::VariantNames;

use super::wavetable::{Wavetable, phase_step};
use super::{Frame, frames, gain_of, peak};
use crate::{Instrument, RATE, Tune};

/// Under this there is only the offset that keeps filters out of denormal numbers.
const SILENCE: f32 = 1e-12;

fn rendered(recipe: &str) -> Vec<Frame> {
    Tune::parse(&format!("format = 1\n{recipe}")).unwrap().render()
}

fn solo(instrument: &str, settings: &str, pattern: &str) -> Vec<Frame> {
    rendered(&format!("parts.{instrument} = {{ {settings} }}\nsections.a.{instrument} = '{pattern}'"))
}

fn is_drum(instrument: &str) -> bool {
    instrument.parse::<Instrument>().unwrap().is_drum()
}

fn pitched_instruments() -> impl Iterator<Item = &'static str> {
    Instrument::VARIANTS.iter().copied().filter(|instrument| !is_drum(instrument))
}

fn first_heard(sound: &[Frame], side: usize) -> Option<usize> {
    sound.iter().position(|frame| frame[side].abs() > SILENCE)
}

/// The mean square of the left side's part at one frequency.
fn power_at(sound: &[Frame], hz: f64) -> f64 {
    let along = |wave: fn(f64) -> f64| {
        let turn = TAU * hz / f64::from(RATE);
        let products = sound.iter().enumerate().map(|(index, frame)| f64::from(frame[0]) * wave(turn * index as f64));
        products.sum::<f64>() / sound.len() as f64
    };
    2.0 * (along(f64::sin).powi(2) + along(f64::cos).powi(2))
}

#[test]
fn every_instrument_starts_on_its_exact_sample() {
    for instrument in Instrument::VARIANTS {
        let step = if is_drum(instrument) { "x" } else { "A3" };
        let sound = rendered(&format!("tempo = 133\nsections.a.{instrument} = '. [. {step} .] . .'"));
        // Beat 1 1/3 at 133 beats a minute is 28,872.18 frames in.
        assert_eq!(first_heard(&sound, 0), Some(28_872), "{instrument}");
        assert!((0.01..0.8).contains(&peak(&sound)), "{instrument} peaks at {}", peak(&sound));
    }
}

#[test]
fn notes_are_in_tune() {
    for instrument in pitched_instruments() {
        let sound = &solo(instrument, "", "A4 . . .")[..frames(0.25)];
        for wrong_hz in [220.0, 432.0, 448.0] {
            assert!(power_at(sound, 440.0) > 4.0 * power_at(sound, wrong_hz), "{instrument} at {wrong_hz} Hz");
        }
    }
}

#[test]
fn notes_end_without_a_click() {
    for instrument in pitched_instruments() {
        let sound = solo(instrument, "brightness = -1", "[A2 .] . . .");
        let sharpest_bend = |sound: &[Frame]| {
            sound.windows(3).map(|three| (three[0][0] - 2.0 * three[1][0] + three[2][0]).abs()).fold(0.0, f32::max)
        };
        let (held, released) = sound[frames(0.1)..].split_at(frames(0.14));
        assert!(sharpest_bend(released) < 2.0 * sharpest_bend(held), "{instrument}");
    }
}

#[test]
fn a_high_sawtooth_has_nothing_but_its_harmonics() {
    let wave = Wavetable::new(|harmonic| 1.0 / harmonic as f32, 3700.0);
    let sound: Vec<Frame> = (0..4800_u32).map(|index| [wave.at(index.wrapping_mul(phase_step(3700.0))); 2]).collect();
    let all = sound.iter().map(|frame| f64::from(frame[0]).powi(2)).sum::<f64>() / sound.len() as f64;
    let harmonics: f64 = (1..=6).map(|harmonic| power_at(&sound, 3700.0 * f64::from(harmonic))).sum();
    assert!((1.0 - harmonics / all).abs() < 1e-6, "{harmonics} of {all}");
}

#[test]
fn the_loudest_recipe_stays_under_the_ceiling_and_ends_in_silence() {
    let mut recipe = "volume = 24\ntempo = 400\n".to_owned();
    // As many instruments as a tune may have parts.
    for (index, instrument) in Instrument::VARIANTS.iter().rev().take(32).enumerate() {
        let (pan, brightness, transpose) = if index % 2 == 0 { (1, 1, 24) } else { (-1, -1, -24) };
        let beat = if is_drum(instrument) { "XXXXXXXX " } else { "[C2+C#2+C4+B6! -] " };
        recipe += &format!(
            "parts.{instrument} = {{ volume = 24, echo = 1, reverb = 1, pan = {pan}, brightness = {brightness}, \
             transpose = {transpose} }}\nsections.a.{instrument} = '{}'\n",
            beat.repeat(4)
        );
    }
    let sound = rendered(&recipe);
    assert!(sound.as_flattened().iter().all(|sample| sample.abs() <= gain_of(-1.0)));
    assert!(peak(&sound) > 0.85);
    assert_eq!(sound.last(), Some(&[0.0; 2]));
}

#[test]
fn volume_pan_and_brightness_shape_a_part() {
    let note = |settings| solo("lead", settings, "A3 . . .");
    assert!((peak(&note("volume = -20")) / peak(&note("")) - 0.1).abs() < 1e-3);
    assert_eq!([0, 1].map(|side| first_heard(&note("pan = -1"), side)), [Some(0), None]);
    let ninth_harmonic = |settings| power_at(&note(settings)[..frames(0.2)], 1980.0);
    assert!(ninth_harmonic("brightness = 1") > 10.0 * ninth_harmonic("brightness = -1"));
}

#[test]
fn transposing_retunes_a_drum() {
    let tom = |settings, hz| power_at(&solo("tom", settings, "x . . .")[frames(0.15)..frames(0.3)], hz);
    assert!(tom("", 131.0) > 100.0 * tom("", 262.0));
    assert!(tom("transpose = 12", 262.0) > 100.0 * tom("transpose = 12", 131.0));
}

#[test]
fn echoes_come_a_dotted_eighth_apart_from_side_to_side() {
    let sound = solo("hat", "echo = 0.5", "x . . .");
    let heard_after_the_hit = |side: usize| (frames(0.3)..).find(|&index| sound[index][side].abs() > 1e-4).unwrap();
    assert_eq!([0, 1].map(|side| heard_after_the_hit(side) / 10), [1800, 3600]);
}

#[test]
fn reverb_rings_on_and_dies_away() {
    let tail = |settings, seconds| peak(&solo("snare", settings, "x . . .")[frames(seconds)..]);
    assert!(tail("reverb = 1", 0.5) > 0.001 && tail("reverb = 1", 0.5) > 100.0 * tail("", 0.5));
    assert!(tail("reverb = 1", 1.6) < 0.0005);
}

#[test]
fn a_ducked_part_dips_under_the_kick_and_comes_back() {
    let bass = |duck| {
        rendered(&format!(
            "parts = {{ kick.volume = -60, bass.duck = {duck} }}\nsections.a = {{ kick = '. x . .', bass = 'A4 - - -' }}"
        ))
    };
    let (ducked, plain) = (bass(1), bass(0));
    let share_left_at = |seconds| {
        let span = frames(seconds)..frames(seconds + 0.01);
        peak(&ducked[span.clone()]) / peak(&plain[span])
    };
    assert!(share_left_at(0.505) < 0.2);
    assert!(share_left_at(0.45) > 0.99 && share_left_at(0.9) > 0.99);
}
