//! What differs between systems: where a project's socket is, who is at its other end, and standard output.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

pub use native::{is_same_user, listen, reserve_standard_output, socket_name};
