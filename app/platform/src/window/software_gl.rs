//! Keeping a core free when the processor does the drawing.
//!
//! Without a graphics card, Mesa's llvmpipe draws on every core at once. The X server, the input thread and the mixer
//! then wait for a scheduler tick, up to 4 ms, before they can stamp a key or fill a buffer. A lower priority for the
//! drawing hardly shortens that wait, and the idle priority, which does, freezes the game while anything else is busy.

use std::path::Path;

use crate::cores::OtherCores;

/// Keeps llvmpipe's threads, if there are any, off one core. A user who has set their number is left to it.
pub(super) fn spare_a_core() {
    if std::env::var_os("LP_NUM_THREADS").is_some() {
        return;
    }
    let Some(cores) = OtherCores::than_the_first() else { return };
    let threads = Path::new("/proc/self/task").read_dir().into_iter().flatten().flatten();
    let draws = |thread: &std::fs::DirEntry| {
        std::fs::read_to_string(thread.path().join("comm")).is_ok_and(|name| name.starts_with("llvmpipe-"))
    };
    for id in threads.filter(draws).filter_map(|thread| thread.file_name().to_str()?.parse().ok()) {
        cores.confine(id);
    }
}
