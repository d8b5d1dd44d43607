//! Files outside the project, which only the window can reach.

use crate::command::Outcome;
use crate::{Call, Workspace};

/// A file that a command needs.
#[derive(Debug)]
pub struct FileWanted {
    /// The call that needs it. If that has no `path`, the user is asked for one.
    pub call: Call,
    /// The dialog's title.
    pub title: &'static str,
    /// What the dialog offers.
    pub extensions: &'static [&'static str],
    /// Gets the call, the file's path and its bytes.
    pub(crate) then: fn(&mut Workspace, &Call, &str, Vec<u8>) -> Outcome,
}

/// What a command has made for the user to keep.
#[derive(Debug)]
pub struct FileOffered {
    /// The call that made it. If that has no `path`, the user is asked for one.
    pub call: Call,
    /// The dialog's title.
    pub title: &'static str,
    /// Names and bytes. For one file the path is the file's, and for several it is their folder's.
    pub files: Vec<(String, Vec<u8>)>,
}
