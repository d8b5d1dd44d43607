//! The fuzzer's targets, on all that it has ever found and on a few seeded mutations.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use beatwright_tests::program::shared_plugins;

use super::targets::{Bench, TARGETS, Target, mutated};

const MUTANTS: usize = 12;

fn bench() -> Bench {
    Bench::new(shared_plugins(), &Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))
}

fn passes(bench: &Bench, target: &Target, input: &[u8]) -> bool {
    catch_unwind(AssertUnwindSafe(|| (target.check)(bench, input))).is_ok()
}

#[test]
fn no_find_shows_its_fault_again() {
    let (bench, mut count, mut failed) = (bench(), 0, Vec::new());
    for target in &TARGETS {
        for (name, find) in bench.finds(target) {
            count += 1;
            failed.extend((!passes(&bench, target, &find)).then(|| format!("{}/{name}", target.name)));
        }
    }
    assert!(failed.is_empty(), "{failed:?}");
    assert_eq!(count, bench.files("tests/fuzz/finds", &[]).len(), "a folder of finds is named after no target");
}

#[test]
fn every_reader_holds_its_properties_on_mutated_seeds() {
    let bench = bench();
    for target in &TARGETS {
        assert!(target.sources.iter().all(|folder| !bench.files(folder, &["rs"]).is_empty()), "{}", target.name);
        let (seeds, mut random) = ((target.seeds)(&bench), fastrand::Rng::with_seed(14));
        for _ in 0..MUTANTS {
            let seed = random.choice(&seeds).expect("every target has seeds");
            let input = match str::from_utf8(seed) {
                Ok(text) => mutated(&mutated(text, &mut random), &mut random).into_bytes(),
                Err(_) => seed[..random.usize(seed.len() / 2..=seed.len())].to_vec(),
            };
            assert!(passes(&bench, target, &input), "{} fails on\n{}", target.name, String::from_utf8_lossy(&input));
        }
    }
}
