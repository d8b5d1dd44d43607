//! ALSA's plugins that lead to a sound server, and how to point them at one sink.
//!
//! cpal opens only the names that ALSA lists, and `pulse:SINK` is not among them. So the sink is made the default of
//! that argument, in this process's copy of ALSA's configuration. Moving the stream afterwards would not last: the
//! plugin makes a new one after every underrun.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr;
use std::sync::Mutex;

use crate::speakers::lock;

/// PulseAudio's and PipeWire's: the device's id, and where its configuration names a sink.
const GATEWAYS: [(&str, &CStr); 2] =
    [("alsa:pulse", c"pcm.pulse.@args.DEVICE.default"), ("alsa:pipewire", c"defaults.pipewire.node")];

/// Held while a device is opened, which is when ALSA reads the configuration that is changed here.
static OPENING: Mutex<()> = Mutex::new(());

/// Lower is better: the server's own plugin, then the other, then any other device. PipeWire takes both, but on a busy
/// computer only its own keeps time and does not run dry.
pub(super) fn rank(id: &str, is_pipewire: bool) -> usize {
    GATEWAYS.iter().position(|(gateway, _)| *gateway == id).map_or(GATEWAYS.len(), |at| at ^ usize::from(is_pipewire))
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

#[test]
fn each_server_is_reached_through_its_own_plugin_if_that_is_there() {
    let best = |ids: &[&'static str], is_pipewire| ids.iter().copied().min_by_key(|id| rank(id, is_pipewire)).unwrap();
    let all = ["alsa:default", "alsa:pulse", "alsa:pipewire"];
    assert_eq!([best(&all, false), best(&all, true), best(&all[..2], true)], [all[1], all[2], all[1]]);
}
