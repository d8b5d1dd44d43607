//! libFuzzer over the target that `BEATWRIGHT_FUZZ_TARGET` names. It works in the current folder, where `./dev fuzz` starts it.
#![no_main]

mod targets;

use std::path::Path;
use std::rc::Rc;

use beatwright_plugin::abi::LoadedPlugin;
use beatwright_runtime::Registry;
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use targets::{Bench, TARGETS, Target};

thread_local! {
    static BENCH: Bench = Bench::new(Rc::new(plugins()), &Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    static TARGET: &'static Target = chosen_target();
}

fn plugins() -> Registry {
    let mut registry = Registry::default();
    for plugin in [
        beatwright_actions::plugin,
        beatwright_adaptive_audio::plugin,
        beatwright_basics::plugin,
        beatwright_beat_grid::plugin,
        beatwright_level_events::plugin,
        beatwright_network::plugin,
        beatwright_rhythm::plugin,
        beatwright_scripting::plugin,
    ] {
        registry.add(None, LoadedPlugin::linked(plugin()));
    }
    registry
}

/// Without a known name, it lists them all.
fn chosen_target() -> &'static Target {
    let name = std::env::var("BEATWRIGHT_FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        TARGETS.iter().for_each(|target| println!("{}", target.name));
        std::process::exit(0)
    })
}

/// The short strings in a reader's source, which are mostly the words that it knows.
fn dictionary(bench: &Bench, target: &Target) -> String {
    let sources = target.sources.iter().flat_map(|folder| bench.files(folder, &["rs"]));
    let mut words = std::collections::BTreeSet::new();
    for (_, source) in sources.filter(|(path, _)| !path.contains("test")) {
        let source = String::from_utf8_lossy(&source);
        let strings = source.lines().flat_map(|line| line.split('"').skip(1).step_by(2));
        let is_word = |word: &&str| (2..24).contains(&word.len()) && word.is_ascii() && !word.contains(['\\', '{']);
        words.extend(strings.filter(is_word).map(|word| format!("\"{word}\"\n")));
    }
    words.into_iter().collect()
}

fn prepare(bench: &Bench, target: &Target) -> std::io::Result<()> {
    // libFuzzer's own hook would also stop at the panics that the program catches.
    drop(std::panic::take_hook());
    std::fs::write("words", dictionary(bench, target))?;
    let inputs = (target.seeds)(bench).into_iter().chain(bench.finds(target).into_iter().map(|(_, find)| find));
    inputs.enumerate().try_for_each(|(index, input)| std::fs::write(format!("corpus/seed-{index}"), input))
}

fuzz_target!(
    init: BENCH.with(|bench| TARGET.with(|target| prepare(bench, target)).expect("the corpus can be written")),
    |input: &[u8]| BENCH.with(|bench| TARGET.with(|target| (target.check)(bench, input)))
);

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let changed = str::from_utf8(&data[..size]).ok().filter(|_| random.bool());
    match changed.map(|text| targets::mutated(text, &mut random)).filter(|text| text.len() <= most) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => fuzzer_mutate(data, size, most),
    }
});
