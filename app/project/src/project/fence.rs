//! Keeping somebody who is not the user away from some of the files.

use std::sync::Arc;

use super::Project;
use crate::Problem;

/// What is to be done with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Taking what it holds.
    Read,
    /// Making, changing, moving or deleting it.
    Write,
}

/// Allows access to a path, or gives the cause why not.
pub type Fence = Arc<dyn Fn(&str, Access) -> Result<(), String> + Send + Sync>;

impl Project {
    /// Has every edit and [`Self::read`] ask a fence first or, with none, no longer.
    pub fn set_fence(&mut self, fence: Option<Fence>) {
        self.fence = fence;
    }

    pub(super) fn check_access(&self, path: &str, access: Access) -> Result<(), Problem> {
        self.fence.as_ref().map_or(Ok(()), |fence| fence(path, access)).map_err(|cause| Problem::error("", 0, cause))
    }
}
