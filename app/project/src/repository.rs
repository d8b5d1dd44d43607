//! The version control that a project may be in.

/// The git repository around a project. Paths are the project's own. Each call may be slow.
pub trait Repository: Send + Sync {
    /// Branches, tags and recent commits, each with a line about it.
    fn revisions(&self) -> Result<Vec<(String, String)>, String>;

    /// The project's files at a revision whose paths are wanted, with their bytes.
    fn files_at(&self, revision: &str, is_wanted: &dyn Fn(&str) -> bool) -> Result<Vec<(String, Vec<u8>)>, String>;

    /// What a file held before the two sides of the merge that is under way parted.
    fn ancestor_of(&self, path: &str) -> Result<Vec<u8>, String>;

    /// Whether git merges the project's tables and scenes with this program.
    fn has_drivers(&self) -> bool;

    /// Makes that so, and says what was done.
    fn set_up(&self) -> Result<String, String>;
}
