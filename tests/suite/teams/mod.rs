//! Working together in git.
