use beatwright_synth::Tune;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::signals::{noise, sine, sound_of, with_clicks};

const SOUND_RATE: u32 = 22_050;

/// Kick and snare in turn, a loud hi-hat on each off-beat, quiet ones between, and a new chord each bar. `beats_at`
/// gives the beat at a time, and there is silence before beat 0.
fn band(rate: u32, seconds: f64, beats_at: impl Fn(f64) -> f64) -> Sound {
    let (mut random, mut before) = (fastrand::Rng::with_seed(7), 0.0);
    sound_of(rate, seconds, |time| {
        let beat = beats_at(time);
        if beat < 0.0 {
            return 0.0;
        }
        let since = |every: f64, after: f64| (beat - after).rem_euclid(every) * 0.001 / (beats_at(time + 0.001) - beat);
        let hit = |since: f64, decay: f64| (-since / decay).exp();
        let white = random.f64() - 0.5;
        let bright = white - std::mem::replace(&mut before, white);
        let kick = sine(60.0, since(2.0, 0.0)) * hit(since(2.0, 0.0), 0.08) + white * hit(since(2.0, 0.0), 0.003);
        let snare = (white + 0.4 * sine(190.0, time)) * hit(since(2.0, 1.0), 0.06) * f64::from(beat >= 1.0);
        let hats = bright * (0.4 * hit(since(1.0, 0.5), 0.03) + 0.1 * hit(since(0.25, 0.0), 0.01));
        let root = [220.0, 174.6, 261.6, 196.0][(beat / 4.0) as usize % 4];
        0.4 * (kick + snare + hats) + 0.05 * (sine(root, time) + sine(root * 1.5, time))
    })
}

fn steady(rate: u32, seconds: f64, bpm: f64, first_beat: f64) -> Rhythm {
    Rhythm::of(&band(rate, seconds, |time| (time - first_beat) * bpm / 60.0))
}

#[track_caller]
fn assert_finds(rhythm: &Rhythm, bpm: f64, first_beat: f64) {
    let tempos = rhythm.tempos();
    let best = tempos[0];
    assert!((best.bpm - bpm).abs() < 0.02, "{bpm} BPM: {tempos:?}");
    assert!((best.first_beat.seconds() - first_beat).abs() < 0.005, "from {first_beat} s: {tempos:?}");
    assert!(best.is_steady() && best.confidence > 0.4, "{tempos:?}");
    assert!(tempos.len() <= 3 && tempos.is_sorted_by(|one, other| one.confidence >= other.confidence));
    assert!(tempos.iter().map(|candidate| candidate.confidence).sum::<f64>() <= 1.000_001);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, max_shrink_iters: 0, failure_persistence: None, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_tempo_and_the_first_downbeat_are_found(bpm in 95.0..200.0, first_beat in 0.0..3.0) {
        assert_finds(&steady(SOUND_RATE, 30.0, bpm, first_beat), bpm, first_beat);
    }

    #[test]
    fn no_short_sound_at_any_rate_is_a_problem(rate in Sound::RATES, frames in 0..3000_usize) {
        let rhythm = Rhythm::of(&Sound::new(rate, vec![[0.5, 0.25]; frames]));
        prop_assert_eq!(rhythm.tempos(), []);
        prop_assert_eq!(rhythm.alignment(&[SongTime::ZERO; 9]), None);
    }
}

#[test]
fn a_tempo_is_rounded_only_if_that_fits() {
    for (bpm, is_round) in [(128.0, true), (127.5, true), (116.052, false), (140.04, false)] {
        let found = steady(SOUND_RATE, 50.0, bpm, 0.3).tempos()[0].bpm;
        assert!((found - bpm).abs() <= if is_round { 0.0 } else { 0.01 }, "{bpm} BPM was taken for {found}");
    }
}

#[test]
fn the_slowest_and_the_fastest_tempos_are_offered() {
    for bpm in [60.0, 72.0, 230.0, 260.0] {
        let tempos = steady(SOUND_RATE, 25.0, bpm, 0.5).tempos();
        assert!(tempos.iter().any(|candidate| candidate.bpm == bpm), "{bpm} BPM: {tempos:?}");
    }
}

#[test]
fn the_sample_rate_makes_no_difference() {
    for rate in [8_000, 32_000, 48_000, 96_000] {
        assert_finds(&steady(rate, 12.0, 132.0, 0.7), 132.0, 0.7);
    }
}

#[test]
fn composed_songs_give_their_own_tempo() {
    for (style, bpm) in [("house", 124.0), ("breakbeat", 137.5)] {
        let tune =
            Tune::parse(&format!("format = 1\nstyle = \"{style}\"\ntempo = {bpm}\nbars = 12\nseed = 3\n")).unwrap();
        assert_finds(&Rhythm::of(&Sound::new(beatwright_synth::RATE, tune.render())), bpm, 0.0);
    }
}

#[test]
fn sounds_without_a_beat_have_no_tempo() {
    let silence = sound_of(SOUND_RATE, 10.0, |_| 0.0);
    let sounds = [
        with_clicks(&silence, &[1.0]),
        with_clicks(&silence, &[1.0, 1.5]),
        silence,
        noise(SOUND_RATE, 5),
        noise(SOUND_RATE, 40),
        sound_of(SOUND_RATE, 10.0, |time| 0.5 * sine(55.0, time)),
        band(SOUND_RATE, 3.0, |time| time * 2.0),
    ];
    for (index, sound) in sounds.iter().enumerate() {
        assert_eq!(Rhythm::of(sound).tempos(), [], "sound {index}");
    }
}

#[test]
fn a_tempo_that_drifts_or_changes_is_not_called_steady() {
    let drifting = band(SOUND_RATE, 60.0, |time| time * (120.0 + time / 30.0) / 60.0);
    let changing = band(SOUND_RATE, 60.0, |time| time * 2.0 + (time - 30.0).max(0.0) * 0.35);
    for (sound, tempos) in [(drifting, 119.9..124.1), (changing, 119.9..141.1)] {
        let best = Rhythm::of(&sound).tempos()[0];
        assert!(!best.is_steady() && best.confidence < 0.6 && tempos.contains(&best.bpm), "{best:?}");
    }
}

#[test]
fn times_are_measured_against_the_attacks() {
    let rhythm = steady(SOUND_RATE, 30.0, 120.0, 1.0);
    let beats = |late: f64, period: f64| -> Vec<_> {
        (0..56).map(|beat| SongTime::from_seconds(1.0 + late + f64::from(beat) * period)).collect()
    };
    for late in [0.0, 0.012, -0.04, 0.09] {
        let Alignment { lateness, drift } = rhythm.alignment(&beats(late, 0.5)).unwrap();
        assert!((lateness.seconds() - late).abs() < 0.003, "{late} s was taken for {lateness:?}");
        assert!(drift.unwrap().abs() < Micros::from_millis(3));
    }
    // The thirds' middles are 38 beats apart.
    let drift = rhythm.alignment(&beats(0.0, 0.5006)).unwrap().drift.unwrap();
    assert!((drift.millis() - 38.0 * 0.6).abs() < 6.0, "{drift:?}");
    assert_eq!(rhythm.alignment(&beats(0.0, 0.4637)), None);
}

#[test]
fn an_attack_is_found_where_it_is_with_its_brightness() {
    let rhythm = steady(SOUND_RATE, 10.0, 120.0, 1.0);
    let near = |seconds| rhythm.attack_near(SongTime::from_seconds(seconds), Micros::from_millis(15));
    assert!(near(3.0).unwrap().brightness < near(3.25).unwrap().brightness);
    assert_eq!([near(-1.0), near(0.5), near(3.06), near(60.0)], [None; 4]);
}
