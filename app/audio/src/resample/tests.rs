use std::f64::consts::TAU;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn sine(hertz: f64, rate: u32, frame: i64) -> f32 {
    (0.5 * (TAU * hertz * frame as f64 / f64::from(rate)).sin()) as f32
}

/// A tenth of a second, upside down on the right, so that mixing the sides up shows.
fn tone(hertz: f64, rate: u32) -> Vec<[f32; 2]> {
    (0..i64::from(rate / 10)).map(|frame| sine(hertz, rate, frame)).map(|sample| [sample, -sample]).collect()
}

fn read(resampler: &Resampler, source: Source, first: i64, count: usize) -> Vec<[f32; 2]> {
    let mut output = vec![[0.0; 2]; count];
    resampler.read(source, first, &mut output);
    output
}

/// The largest difference from the true tone, in decibels below that tone. Any delay counts as a difference.
fn error_below(output: &[[f32; 2]], hertz: f64, rate: u32, first: i64) -> f32 {
    let errors = output.iter().zip(first..).map(|([left, right], frame)| {
        let expected = sine(hertz, rate, frame);
        (left - expected).abs().max((right + expected).abs())
    });
    -20.0 * (errors.fold(0.0, f32::max) / 0.5).log10()
}

#[test]
fn tones_come_out_as_if_made_at_the_new_rate() {
    let rates =
        [(44_100, 48_000), (44_100, 96_000), (48_000, 44_100), (96_000, 48_000), (8_000, 48_000), (22_257, 48_000)];
    for (from, to) in rates {
        let resampler = Resampler::new(from, to);
        for hertz in [0.002, 0.1, 0.25, 0.4].map(|part| part * f64::from(from.min(to))) {
            let output = read(&resampler, Source { frames: &tone(hertz, from), looping: false }, 500, 2000);
            let error = error_below(&output, hertz, to, 500);
            assert!(error > 85.0, "{hertz} Hz from {from} to {to}: {error} dB");
        }
    }
}

#[test]
fn what_the_new_rate_cannot_hold_is_removed() {
    let source = Source { frames: &tone(30_000.0, 96_000), looping: false };
    assert!(error_below(&read(&Resampler::new(96_000, 44_100), source, 500, 2000), 0.0, 44_100, 500) > 85.0);
}

#[test]
fn a_loop_has_no_seam_or_shift_after_a_thousand_turns_or_three_days() {
    // Ten cycles in 1,000 frames, which last 1088.435... frames at the new rate.
    let source = Source { frames: &tone(441.0, 44_100)[..1000], looping: true };
    for first in [100, 1_088_000, 48_000 * 3600 * 72] {
        let output = read(&Resampler::new(44_100, 48_000), source, first, 4000);
        assert!(error_below(&output, 441.0, 48_000, first % 48_000) > 85.0, "from frame {first}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_frame_is_the_same_alone_in_a_run_and_on_the_plainest_processor(
        rate in prop::sample::select(vec![11_025, 22_257, 44_100, 48_000, 88_200]),
        frames in prop::collection::vec([-1.0..1.0_f32, -1.0..1.0_f32], 0..2000),
        looping: bool,
        first in 0..1500_i64,
    ) {
        let (resampler, source) = (Resampler::new(rate, 48_000), Source { frames: &frames, looping });
        let run = read(&resampler, source, first, 400);
        let plain = Resampler { level: Level::baseline(), ..resampler };
        let alone: Vec<_> = (first..first + 400).flat_map(|frame| read(&plain, source, frame, 1)).collect();
        prop_assert!(run == alone);
    }
}

#[test]
fn a_whole_sound_keeps_its_length_and_its_pitch_at_another_rate() {
    let sound = crate::Sound::new(44_100, tone(440.0, 44_100)).resampled(48_000);
    assert_eq!((sound.rate(), sound.frames().len()), (48_000, 4800));
    assert!(error_below(&sound.frames()[100..4700], 440.0, 48_000, 100) > 60.0);
}
