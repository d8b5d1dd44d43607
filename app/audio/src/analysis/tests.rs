use std::cell::RefCell;

use super::*;
use crate::signals::{noise, sine, sound_of, with_clicks};

fn analyse(sound: &Sound) -> Analysis {
    Analysis::of(sound, &|_| {})
}

fn seconds(range: Range<f64>) -> Range<SongTime> {
    SongTime::from_seconds(range.start)..SongTime::from_seconds(range.end)
}

#[test]
fn a_level_covers_its_range_and_little_more_at_every_zoom() {
    // Each sample says where it is.
    let (rate, length) = (48_000, 1 << 18);
    let sound = Sound::new(rate, (0..length).map(|frame| [frame as f32 / 1024.0, 0.0]).collect());
    let (analysis, mut random) = (analyse(&sound), fastrand::Rng::with_seed(1));
    for _ in 0..5_000 {
        let most = 1 << random.u32(0..=18);
        let count = random.i64(1..=most);
        let first = random.i64(0..=length - count);
        let time = |frame| SongTime(Micros::from_frames(frame, rate));
        let level = analysis.waveform(&sound, time(first)..time(first + count));
        let spare = [first - (level.min * 2048.0) as i64, (level.max * 2048.0) as i64 + 1 - first - count];
        let allowed = if count < 256 { 0 } else { count / 4 + 64 };
        assert!(spare.iter().all(|spare| (0..=allowed).contains(spare)), "{spare:?} around {count} frames");
    }
}

#[test]
fn a_sine_has_its_own_peaks_and_rms() {
    let sound = sound_of(44_100, 3.0, |time| 0.5 * sine(1_000.0, time));
    let analysis = analyse(&sound);
    for range in [1.0..1.002, 1.0..1.1, -5.0..9.0] {
        let Level { min, max, rms } = analysis.waveform(&sound, seconds(range));
        assert!([min + 0.5, max - 0.5, rms - 0.125_f32.sqrt()].iter().all(|error| error.abs() < 0.003));
    }
}

#[test]
fn a_range_within_a_frame_gives_its_sample_and_one_outside_the_song_gives_nothing() {
    let sound = noise(8_000, 1);
    let (analysis, sample) = (analyse(&sound), mono(&sound.frames()[4_000]));
    assert_eq!(
        analysis.waveform(&sound, seconds(0.5..0.500_01)),
        Level { min: sample, max: sample, rms: sample.abs() }
    );
    for range in [-2.0..0.0, 1.0..2.0, 0.7..0.2, 1e30..1e31] {
        assert_eq!(analysis.waveform(&sound, seconds(range.clone())), Level::default());
        assert_eq!(analysis.spectrum(seconds(range)), [0; BANDS]);
    }
    assert_eq!(analysis.spectrum(seconds(-1e30..1e30)), analysis.spectrum(seconds(0.0..1.0)));
}

#[test]
fn empty_and_tiny_sounds_are_analysed_at_any_rate() {
    for rate in [1_000, 11_025, 768_000] {
        for (frames, max) in [(0, 0.0), (1, 0.5), (300, 0.5)] {
            let sound = Sound::new(rate, vec![[0.5; 2]; frames]);
            assert_eq!(analyse(&sound).waveform(&sound, seconds(0.0..1.0)).max, max);
        }
    }
}

#[test]
fn a_tone_lights_its_own_band_and_no_distant_one() {
    for rate in [44_100, 48_000] {
        for band in [4, 20, 31, 32, 45, 59, 60, 80, 95] {
            let hertz = 40.0 * 400_f64.powf((band as f64 + 0.5) / BANDS as f64);
            let spectrum = analyse(&sound_of(rate, 0.5, |time| 0.1 * sine(hertz, time))).spectrum(seconds(0.2..0.3));
            let loudest = (0..BANDS).max_by_key(|&band| spectrum[band]).unwrap();
            assert!(loudest.abs_diff(band) <= 2 && (170..=225).contains(&spectrum[band]), "{band}: {spectrum:?}");
            assert!((0..BANDS).all(|other| other.abs_diff(band) < 16 || spectrum[other] == 0), "{band}: {spectrum:?}");
        }
    }
}

#[test]
fn a_click_shows_at_its_time_however_far_in_and_at_any_zoom() {
    let analysis = analyse(&with_clicks(&sound_of(44_100, 62.0, |_| 0.0), &[61.44]));
    let top_at = |time: f64| analysis.spectrum(seconds(time..time + 0.001))[BANDS - 1];
    assert!(top_at(61.44) > 60);
    assert_eq!([top_at(61.435), top_at(61.445)], [0, 0]);
    for range in [61.3..61.441, 61.44..61.9, 0.0..62.0] {
        assert_eq!(analysis.spectrum(seconds(range))[BANDS - 1], top_at(61.44));
    }
    assert_eq!(analysis.spectrum(seconds(10.0..40.0)), [0; BANDS]);
}

#[test]
fn progress_rises_in_steps_to_one() {
    let reports = RefCell::new(Vec::new());
    Analysis::of(&noise(8_000, 20), &|share| reports.borrow_mut().push(share));
    let reports = reports.into_inner();
    assert!(reports.len() > 10 && reports.is_sorted() && reports[0] < 0.1 && reports.last() == Some(&1.0));
}
