//! Checks on whole composed tunes: their level, their stems, their seams and their exact samples.

use strum::VariantNames;

use super::{Frame, frames, gain_of, peak};
use crate::compose::Style;
use crate::dice::checksum;
use crate::testing::composed;

fn decibels(sound: &[Frame], side: usize) -> f32 {
    let power = sound.iter().map(|frame| f64::from(frame[side]).powi(2)).sum::<f64>() / sound.len() as f64;
    10.0 * power.log10() as f32
}

/// A change here is a change to the songs and sounds of everyone's games.
#[test]
fn a_recipe_gives_the_same_samples_on_every_machine() {
    let recipes = Style::VARIANTS.iter().map(|style| format!("style = '{style}'\nbars = 8\ntempo = 200\nmood = 'sad'"));
    let sums = recipes.chain(["effect = 'fanfare'\ngrit = 0.3\nreverb = 0.3".into()]).map(|recipe| {
        let sound = composed(&recipe).render();
        format!("{:016x}", checksum(sound.as_flattened().iter().flat_map(|sample| sample.to_le_bytes())))
    });
    assert_eq!(
        sums.collect::<Vec<_>>(),
        [
            "0d2f3e812b49ae4d",
            "672f06c1b5f07601",
            "e877bb24bd22e83c",
            "bbb14e8cb0df1a34",
            "07ae0b48efce6613",
            "9855586f03539c87",
            "ae4d744f9f6c3e14",
            "ee6084a7bdd34930",
            "f16a5caa6219e5e2"
        ]
    );
}

#[test]
fn every_style_is_as_loud_as_the_others_and_sits_in_the_middle() {
    for style in Style::VARIANTS {
        let sound = composed(&format!("style = '{style}'\nbars = 8\nloop = true\ntempo = 130")).render();
        let (left, right) = (decibels(&sound, 0), decibels(&sound, 1));
        assert!((-18.0..-13.0).contains(&left) && (left - right).abs() < 1.0, "{style}: {left} and {right} dB");
        assert!(peak(&sound) <= gain_of(-1.0), "{style}");
    }
}

#[test]
fn any_instrument_takes_a_part_at_about_the_same_level() {
    let levels = ["flute", "saw", "pad", "sub", "organ", "square"].map(|instrument| {
        let tune =
            composed(&format!("style = 'house'\nbars = 4\nloop = true\nparts.melody.instrument = '{instrument}'"));
        decibels(&tune.render_stems(&tune.stems()).next().unwrap(), 0)
    });
    assert!(levels.iter().all(|level| (level - levels[0]).abs() < 3.0), "{levels:?}");
}

#[test]
fn stems_add_up_to_the_mix_even_where_it_is_limited() {
    let tune = composed("style = 'house'\nbars = 4\nloop = true\nvolume = 3\nparts.arp.mute = true");
    let (stems, mut rest) = (tune.stems(), tune.render());
    assert_eq!(
        Vec::from_iter(stems.iter().map(|stem| &stem.name)),
        ["melody", "harmony", "chords", "pad", "bass", "drums"]
    );
    assert!(peak(&rest) > 0.88);
    for stem in tune.render_stems(&stems) {
        assert!(stem.len() == rest.len() && peak(&stem) > 0.02);
        rest.as_flattened_mut().iter_mut().zip(stem.as_flattened()).for_each(|(left, part)| *left -= part);
    }
    assert!(peak(&rest) < 1e-3, "{}", peak(&rest));
}

#[test]
fn an_excerpt_sounds_as_that_stretch_of_the_whole_does() {
    let tune = composed("style = 'synthwave'\nbars = 12\ntempo = 160");
    let (whole, seconds) = (tune.render(), |seconds| beatwright_time::Micros::from_seconds(seconds));
    let mut excerpt = tune.render_excerpt(seconds(10.0)..seconds(12.0), |_| true);
    assert_eq!(excerpt.len(), frames(2.0));
    excerpt
        .as_flattened_mut()
        .iter_mut()
        .zip(whole[frames(10.0)..].as_flattened())
        .for_each(|(own, other)| *own -= other);
    assert!(decibels(&excerpt, 0) < decibels(&whole, 0) - 40.0, "{} dB", decibels(&excerpt, 0));
    assert_eq!(tune.render_excerpt(seconds(17.5)..seconds(99.0), |_| true).len(), frames(0.5));
}

#[test]
fn a_loop_sounds_as_its_third_time_round_would() {
    let recipe = |top: &str| {
        let parts = "parts = { pad = { reverb = 1, duck = 0.8 }, bell.echo = 0.5 }";
        format!("{top}\n{parts}\nsections.a = {{ pad = '. . C4 -', bell = '. . . [. E5]', kick = 'x . . .' }}")
    };
    let looped = composed(&recipe("loop = true")).render();
    let straight = composed(&recipe("arrangement = ['a', 'a', 'a', 'a']")).render();
    let third = &straight[2 * looped.len()..];
    let error = looped.as_flattened().iter().zip(third.as_flattened()).map(|(one, other)| (one - other).abs());
    assert!(error.fold(0.0, f32::max) < 1e-4);
    assert!(peak(&looped[looped.len() - frames(0.001)..]) > 0.01);
}

#[test]
fn the_limiter_does_not_jump_at_a_loops_seam() {
    let settings = "loop = true\nsections.a = { sub = 'C2 - - -', kick = 'X . . .' }";
    let (plain, loud) = (composed(settings).render(), composed(&format!("volume = 18\n{settings}")).render());
    let gain = |span: std::ops::Range<usize>| peak(&loud[span.clone()]) / peak(&plain[span]);
    let (last, first) = (gain(plain.len() - 4..plain.len()), gain(0..4));
    assert!(first < gain_of(15.0) && (last / first - 1.0).abs() < 0.03, "{last}, then {first}");
}
