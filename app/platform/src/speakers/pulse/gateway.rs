//! ALSA's plugins that lead to a sound server, and how to point them at one sink.
//!
//! cpal opens only the names that ALSA lists, and `pulse:SINK` is not among them. So the sink is made the default of
//! that argument, in this process's copy of ALSA's configuration. Moving the stream afterwards would not last: the
//! plugin makes a new one after every underrun.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr;
use std::sync::Mutex;

use crate::speakers::lock;

/// Best first: the device's id, and where its configuration names a sink.
const GATEWAYS: [(&str, &CStr); 2] =
    [("alsa:pulse", c"pcm.pulse.@args.DEVICE.default"), ("alsa:pipewire", c"defaults.pipewire.node")];

/// Held while a device is opened, which is when ALSA reads the configuration that is changed here.
static OPENING: Mutex<()> = Mutex::new(());

/// Lower is better. Any other device comes after the plugins.
pub(super) fn rank(id: &str) -> usize {
    GATEWAYS.iter().position(|(gateway, _)| *gateway == id).unwrap_or(GATEWAYS.len())
}

/// Runs `open` with the plugins pointed at `sink`, or as they are. A cpal device must be alive throughout, since cpal
/// frees the configuration with the last one.
pub(super) fn aimed_at<T>(sink: Option<&CStr>, open: impl FnOnce() -> T) -> T {
    let _opening = lock(&OPENING);
    let replaced = GATEWAYS.map(|(_, key)| Some((key, replace_setting(key, sink?)?)));
    let opened = open();
    for (key, earlier) in replaced.into_iter().flatten() {
        replace_setting(key, &earlier);
    }
    opened
}

/// Gives back the text that was there. Does nothing if there was none.
#[allow(unsafe_code)]
fn replace_setting(key: &CStr, text: &CStr) -> Option<CString> {
    #[link(name = "asound")]
    unsafe extern "C" {
        fn snd_config_update_ref(top: *mut *mut c_void) -> c_int;
        fn snd_config_unref(top: *mut c_void);
        fn snd_config_search(top: *mut c_void, key: *const c_char, found: *mut *mut c_void) -> c_int;
        fn snd_config_get_string(setting: *const c_void, text: *mut *const c_char) -> c_int;
        fn snd_config_set_string(setting: *mut c_void, text: *const c_char) -> c_int;
    }

    let (mut top, mut setting, mut earlier) = (ptr::null_mut(), ptr::null_mut(), ptr::null());
    // SAFETY: the reference keeps the tree alive, and each pointer is used only after the call that sets it succeeded.
    // The earlier text is copied before ALSA frees it, and ALSA copies the new one. `OPENING` keeps out other readers.
    unsafe {
        if snd_config_update_ref(&mut top) < 0 {
            return None;
        }
        let is_text = snd_config_search(top, key.as_ptr(), &mut setting) >= 0
            && snd_config_get_string(setting, &mut earlier) >= 0;
        let earlier = is_text.then(|| if earlier.is_null() { c"" } else { CStr::from_ptr(earlier) }.to_owned());
        let earlier = earlier.filter(|_| snd_config_set_string(setting, text.as_ptr()) >= 0);
        snd_config_unref(top);
        earlier
    }
}
