//! On Windows, cpal mixes on a thread of ordinary priority, so a busy game would make the sound drop out.

/// Has this thread run before ordinary ones. A refusal leaves it as it was.
#[cfg(windows)]
#[allow(unsafe_code, reason = "a call to the system")]
pub(super) fn raise_this_thread() {
    use windows_sys::Win32::System::Threading::{GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_TIME_CRITICAL};

    // SAFETY: the handle stands for the calling thread, and need not be closed.
    unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL) };
}

/// macOS calls back on a real-time thread of its own. Linux gives one only to those with special rights.
#[cfg(not(windows))]
pub(super) fn raise_this_thread() {}
