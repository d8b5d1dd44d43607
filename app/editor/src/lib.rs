//! The editor's window.

mod templates;

pub use templates::{TEMPLATES, Template, create_project};

/// Runs the editor.
pub fn run(
    _: Option<std::path::PathBuf>,
    _: std::rc::Rc<beatwright_runtime::Registry>,
) -> Result<(), beatwright_project::Problem> {
    Err(beatwright_project::Problem::error("", 0, "the editor's window is not part of this build"))
}
