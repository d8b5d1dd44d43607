//! Handing a folder or a page to the desktop's own programs.

use std::env::consts::OS;
use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

/// Shows a folder in the file manager.
pub fn show_folder(folder: &Path) -> Result<(), String> {
    // Told only to reveal it, since macOS would run a folder that is named as an application.
    open(if OS == "macos" { &["-R"] } else { &[] }, folder.as_os_str())
}

/// Opens an address in the web browser.
pub fn browse(url: &str) -> Result<(), String> {
    open(&[], url.as_ref())
}

fn open(options: &[&str], what: &OsStr) -> Result<(), String> {
    let program = match OS {
        "windows" => "explorer",
        "macos" => "open",
        _ => "xdg-open",
    };
    let started = Command::new(program).args(options).arg(what).stdin(Stdio::null()).stdout(Stdio::null()).spawn();
    let mut child = started.map_err(|error| format!("{} cannot be shown: {program}: {error}", what.display()))?;
    std::thread::spawn(move || child.wait());
    Ok(())
}

/// Lets a Windows program that opens no console of its own write to the one that it was started from. Elsewhere, every
/// program does.
pub fn use_parents_console() {
    #[cfg(windows)]
    #[allow(unsafe_code, reason = "a call to the system")]
    // SAFETY: it takes no pointers, and only fails where there is no console. Redirected streams stay redirected.
    unsafe {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
}
