//! What would break the project on a teammate's computer.

use crate::{Problem, Project};

impl Project {
    /// What works here, but would not on another system or in another clone.
    pub fn portability_problems(&self) -> Vec<Problem> {
        Vec::new()
    }
}
