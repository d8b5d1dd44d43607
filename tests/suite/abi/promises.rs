//! The lists in `plugin-api/frozen`: a line for each thing that a released plugin may rely on.

use std::collections::HashSet;

use super::generator::sdk_folder;

pub const HOW_TO_REGENERATE: &str = "run: BEATWRIGHT_REGENERATE=1 ./dev test abi::";

pub fn stored(path: &str) -> String {
    std::fs::read_to_string(sdk_folder().join(path)).unwrap_or_default().replace("\r\n", "\n")
}

pub fn is_regenerating() -> bool {
    std::env::var_os("BEATWRIGHT_REGENERATE").is_some()
}

/// The lines of one list that another lacks.
pub fn lacking<'a>(wanted: &'a str, found: &str) -> Vec<&'a str> {
    let found: HashSet<_> = found.lines().collect();
    wanted.lines().filter(|line| !found.contains(line)).collect()
}

/// Regenerating accepts an addition, and never a change or a removal.
#[track_caller]
pub fn assert_has_only_grown(name: &str, now: &str) {
    let path = format!("frozen/{name}");
    let promised = stored(&path);
    let (broken, added) = (lacking(&promised, now).join("\n"), lacking(now, &promised).join("\n"));
    assert!(
        broken.is_empty(),
        "plugin-api/{path} promises these, which have changed or are gone:\n{broken}\n\nThese are new:\n{added}\n\n\
         Plugins that are built already rely on them. Put them back, and add what is new beside them."
    );
    if is_regenerating() && promised != now {
        std::fs::write(sdk_folder().join(&path), now).unwrap();
    } else {
        assert!(added.is_empty(), "these are new:\n{added}\n\nTo promise them for good, {HOW_TO_REGENERATE}");
    }
}
