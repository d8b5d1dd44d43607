//! What the crate's tests share.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use strum::VariantNames;

use crate::Tune;
use crate::compose::{Key, Mood, Style};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), cases, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn composed(settings: &str) -> Tune {
    Tune::parse(&format!("format = 1\n{settings}")).unwrap()
}

/// The recipe of any composed music, short ones being likeliest.
pub fn any_music() -> impl Strategy<Value = String> {
    let bars = prop_oneof![4 => 4..=48, 1 => 49..=150];
    let names = (select(Style::VARIANTS), select(Mood::VARIANTS), select(Key::NAMES));
    (names, 60..=200, bars, 0..=crate::LAST_SEED, any::<bool>()).prop_map(
        |((style, mood, key), tempo, bars, seed, loops)| {
            format!(
                "format = 1\nstyle = '{style}'\nmood = '{mood}'\nkey = '{key}'\ntempo = {tempo}\nbars = {bars}\n\
             seed = {seed}\nloop = {loops}\n"
            )
        },
    )
}
