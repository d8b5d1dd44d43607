//! Windows.
#![allow(unsafe_code, reason = "the system's own calls")]

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle};

use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{GenericNamespaced, Listener, ListenerOptions, Name, Stream};
use interprocess::os::windows::local_socket::ListenerOptionsExt;
use interprocess::os::windows::security_descriptor::SecurityDescriptor;
use windows_sys::Win32::Security::{GetLengthSid, GetTokenInformation, TOKEN_QUERY, TOKEN_USER, TokenUser};
use windows_sys::Win32::System::Console::{STD_OUTPUT_HANDLE, SetStdHandle};
use windows_sys::Win32::System::Threading::{OpenProcess, OpenProcessToken, PROCESS_QUERY_LIMITED_INFORMATION};

/// The security identifier of the user that a process runs as.
fn user_of(process: u32) -> Option<Vec<u8>> {
    // Room for a TOKEN_USER and the longest identifier after it, aligned for both.
    let (mut buffer, mut length, mut token) = ([0_u64; 16], 0, std::ptr::null_mut());
    // SAFETY: Each handle is owned only once its call has succeeded, and the buffer, whose size is given, is read only once
    // it has been filled. The identifier lies within it.
    unsafe {
        let process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, process);
        let process = (!process.is_null()).then(|| OwnedHandle::from_raw_handle(process))?;
        let is_open = OpenProcessToken(process.as_raw_handle(), TOKEN_QUERY, &mut token) != 0;
        let token = is_open.then(|| OwnedHandle::from_raw_handle(token))?;
        let size = size_of_val(&buffer) as u32;
        let is_filled =
            GetTokenInformation(token.as_raw_handle(), TokenUser, buffer.as_mut_ptr().cast(), size, &mut length) != 0;
        let user = is_filled.then(|| (*buffer.as_ptr().cast::<TOKEN_USER>()).User.Sid)?;
        Some(std::slice::from_raw_parts(user.cast::<u8>(), GetLengthSid(user) as usize).to_vec())
    }
}

/// A named pipe. Their names are common to all users, so the user is part of it.
pub fn socket_name(key: &str) -> io::Result<Name<'static>> {
    let user = user_of(std::process::id()).ok_or_else(io::Error::last_os_error)?;
    let user: String = user.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("beatwright-{user}-{key}").to_ns_name::<GenericNamespaced>()
}

/// Only its owner may open it.
pub fn listen(name: Name<'static>) -> io::Result<Listener> {
    let owner_only = SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)"))?;
    ListenerOptions::new().name(name).security_descriptor(owner_only).create_sync()
}

pub fn is_same_user(peer: &Stream) -> bool {
    let theirs = peer.peer_creds().ok().and_then(|peer| user_of(peer.pid()?));
    theirs.is_some() && theirs == user_of(std::process::id())
}

/// Gives standard output to the caller alone. Whatever else prints from now on, such as a plugin, reaches standard error.
pub fn reserve_standard_output() -> io::Result<File> {
    let reserved = io::stdout().as_handle().try_clone_to_owned()?;
    // SAFETY: Standard error stays open. The C library keeps descriptors of its own, which plugins in C print to.
    let is_set = unsafe {
        libc::dup2(2, 1);
        SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle()) != 0
    };
    if is_set { Ok(reserved.into()) } else { Err(io::Error::last_os_error()) }
}
