//! Linux and macOS.
#![allow(unsafe_code, reason = "the system's own calls")]

use std::fs::{DirBuilder, File};
use std::io::{self, ErrorKind};
use std::os::fd::AsFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::PathBuf;

use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{GenericFilePath, Listener, ListenerOptions, Name, Stream};

const OWNER_ONLY: u32 = 0o700;

fn user() -> u32 {
    // SAFETY: It takes nothing, and cannot fail.
    unsafe { libc::geteuid() }
}

/// A socket in a folder that is the user's alone. The folder goes by no variable of the environment, since MCP clients
/// start their servers with few of those.
pub fn socket_name(key: &str) -> io::Result<Name<'static>> {
    let folder = PathBuf::from(format!("/tmp/beatwright-{}", user()));
    match DirBuilder::new().mode(OWNER_ONLY).create(&folder) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
        _ => {}
    }
    let found = folder.symlink_metadata()?;
    if !found.is_dir() || found.uid() != user() || found.mode() & 0o777 != OWNER_ONLY {
        let cause = format!("{} is not a folder that only you can use; remove it", folder.display());
        return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
    }
    folder.join(key).to_fs_name::<GenericFilePath>()
}

/// Takes the place of any socket that a crash has left.
pub fn listen(name: Name<'static>) -> io::Result<Listener> {
    ListenerOptions::new().name(name).try_overwrite(true).create_sync()
}

pub fn is_same_user(peer: &Stream) -> bool {
    peer.peer_creds().is_ok_and(|peer| peer.euid() == Some(user()))
}

/// Gives standard output to the caller alone. Whatever else prints from now on, such as a plugin, reaches standard error.
pub fn reserve_standard_output() -> io::Result<File> {
    let reserved = io::stdout().as_fd().try_clone_to_owned()?;
    // SAFETY: Both descriptors stay open, so nothing that holds either is left with a closed one.
    match unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(reserved.into()),
    }
}
