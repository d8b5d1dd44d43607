//! Files that are damaged, far too large, or a stranger's.

mod fuzzed;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod strangers;
#[path = "../../fuzz/targets/mod.rs"]
mod targets;
