//! Keeping a core free when the processor does the drawing.
//!
//! Without a graphics card, Mesa's llvmpipe draws on every core at once. The X server, the input thread and the mixer
//! then wait for a scheduler tick, up to 4 ms, before they can stamp a key or fill a buffer. A lower priority for the
//! drawing hardly shortens that wait, and the idle priority, which does, freezes the game while anything else is busy.
#![allow(unsafe_code, reason = "thread affinity is the platform's edge")]

use std::path::Path;

use libc::{CPU_CLR, CPU_COUNT, CPU_ISSET, CPU_SETSIZE, cpu_set_t, pid_t, sched_getaffinity, sched_setaffinity};

/// Keeps llvmpipe's threads, if there are any, off one core. A user who has set their number is left to it.
pub(super) fn spare_a_core() {
    if std::env::var_os("LP_NUM_THREADS").is_some() {
        return;
    }
    let Some(cores) = all_cores_but_one() else { return };
    let threads = Path::new("/proc/self/task").read_dir().into_iter().flatten().flatten();
    let draws = |thread: &std::fs::DirEntry| {
        std::fs::read_to_string(thread.path().join("comm")).is_ok_and(|name| name.starts_with("llvmpipe-"))
    };
    for id in threads.filter(draws).filter_map(|thread| thread.file_name().to_str()?.parse::<pid_t>().ok()) {
        // SAFETY: the set is as long as is stated. A refusal leaves the thread as it was.
        unsafe { sched_setaffinity(id, size_of::<cpu_set_t>(), &cores) };
    }
}

/// The cores that this program may use, less the first. `None` if it has only one.
fn all_cores_but_one() -> Option<cpu_set_t> {
    // SAFETY: a set is plain bits, it is as long as is stated, and every index is below `CPU_SETSIZE`.
    unsafe {
        let mut cores: cpu_set_t = std::mem::zeroed();
        sched_getaffinity(0, size_of::<cpu_set_t>(), &mut cores);
        CPU_CLR((0..CPU_SETSIZE as usize).find(|&core| CPU_ISSET(core, &cores))?, &mut cores);
        (CPU_COUNT(&cores) > 0).then_some(cores)
    }
}
