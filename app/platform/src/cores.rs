//! Keeping threads off one of the processor's cores.
#![allow(unsafe_code, reason = "thread affinity is the platform's edge")]

use libc::{CPU_CLR, CPU_COUNT, CPU_ISSET, CPU_SETSIZE, cpu_set_t, pid_t};

/// The cores that the calling thread may use, less one.
#[derive(Clone, Copy)]
pub(crate) struct OtherCores(cpu_set_t);

impl OtherCores {
    /// `None` if there is only one.
    pub fn than_the_first() -> Option<Self> {
        Self::than_the_first_from(0)
    }

    /// Less the one that the calling thread is running on. `None` if there is only one.
    pub fn than_this() -> Option<Self> {
        // SAFETY: it takes nothing and changes nothing.
        Self::than_the_first_from(usize::try_from(unsafe { libc::sched_getcpu() }).ok()?)
    }

    fn than_the_first_from(least: usize) -> Option<Self> {
        // SAFETY: a set is plain bits, it is as long as is stated, and every index is below `CPU_SETSIZE`.
        unsafe {
            let mut cores: cpu_set_t = std::mem::zeroed();
            libc::sched_getaffinity(0, size_of::<cpu_set_t>(), &mut cores);
            CPU_CLR((least..CPU_SETSIZE as usize).find(|&core| CPU_ISSET(core, &cores))?, &mut cores);
            (CPU_COUNT(&cores) > 0).then_some(Self(cores))
        }
    }

    /// Holds a thread, or with 0 the calling one, to them. A refusal leaves it as it was.
    pub fn confine(&self, thread: pid_t) {
        // SAFETY: the set is as long as is stated.
        unsafe { libc::sched_setaffinity(thread, size_of::<cpu_set_t>(), &self.0) };
    }
}
