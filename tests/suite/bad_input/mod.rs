//! Files that are damaged, far too large, or a stranger's.

#[cfg(target_os = "linux")]
mod drawings;
mod fuzzed;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod strangers;
#[path = "../../fuzz/targets/mod.rs"]
mod targets;
