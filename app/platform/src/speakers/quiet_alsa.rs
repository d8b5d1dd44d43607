//! ALSA prints a dozen lines for each device that it cannot open. The cause reaches us as an error anyway.

/// Stops ALSA from writing to standard error on this thread.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub(super) fn on_this_thread() {
    use std::ffi::{c_char, c_int, c_void};

    type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

    #[link(name = "asound")]
    unsafe extern "C" {
        fn snd_lib_error_set_local(handler: Option<Handler>) -> Option<Handler>;
    }

    extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {}

    // SAFETY: this only stores the pointer in a thread-local, and the handler reads none of its arguments.
    unsafe { snd_lib_error_set_local(Some(ignore)) };
}

#[cfg(not(target_os = "linux"))]
pub(super) fn on_this_thread() {}
