use strum::VariantNames;

use super::Preset;
use crate::{RATE, Tune};

fn rendered(preset: &str, settings: &str) -> Vec<[f32; 2]> {
    Tune::parse(&format!("format = 1\neffect = '{preset}'\n{settings}")).unwrap().render()
}

fn peak(sound: &[[f32; 2]]) -> f32 {
    sound.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// How often the left side crosses zero in a second, which for a plain tone is twice its pitch.
fn crossings(sound: &[[f32; 2]]) -> f32 {
    let count = sound.windows(2).filter(|pair| (pair[0][0] < 0.0) != (pair[1][0] < 0.0)).count();
    count as f32 * RATE as f32 / sound.len() as f32
}

#[test]
fn every_effect_starts_at_once_stays_under_the_ceiling_and_dies_away() {
    let extremes =
        ["", "pitch = 24\nlength = 0.25\ngrit = 1\nbrightness = 1", "pitch = -24\nbrightness = -1\nreverb = 1"];
    for (preset, settings) in Preset::VARIANTS.iter().flat_map(|preset| extremes.map(|settings| (preset, settings))) {
        let sound = rendered(preset, settings);
        assert!(sound.as_flattened().iter().all(|sample| sample.abs() < 0.8), "{preset} {settings}");
        assert!(peak(&sound) > 0.05, "{preset} {settings} peaks at {}", peak(&sound));
        assert!(peak(&sound[..240]) > 1e-4, "{preset} {settings} starts late");
        assert_eq!(sound.last(), Some(&[0.0; 2]), "{preset} {settings}");
    }
    assert!((0.85..=0.8913).contains(&peak(&rendered("explosion", "volume = 24"))));
}

#[test]
fn a_seed_always_gives_its_own_sound() {
    for preset in Preset::VARIANTS {
        assert!(rendered(preset, "seed = 2") == rendered(preset, "seed = 2"), "{preset}");
        assert!(rendered(preset, "seed = 2") != rendered(preset, "seed = 3"), "{preset}");
    }
}

#[test]
fn the_controls_do_what_they_say() {
    let plain = rendered("alarm", "");
    let ratio = crossings(&rendered("alarm", "pitch = 12")) / crossings(&plain);
    assert!((ratio - 2.0).abs() < 0.05, "{ratio}");
    assert!(rendered("alarm", "length = 2").len().abs_diff(2 * plain.len()) <= 2);
    assert!((peak(&rendered("alarm", "volume = -20")) / peak(&plain) - 0.1).abs() < 1e-3);
    assert!(crossings(&rendered("whoosh", "brightness = 1")) > 3.0 * crossings(&rendered("whoosh", "brightness = -1")));
    assert!(peak(&rendered("alarm", "reverb = 1")[plain.len() + 4800..]) > 0.003);
    let steps = |sound: &[[f32; 2]]| sound.windows(2).filter(|pair| (pair[0][0] - pair[1][0]).abs() > 5e-3).count();
    assert!(steps(&rendered("whoosh", "grit = 1")) * 4 < steps(&rendered("whoosh", "")));
}
