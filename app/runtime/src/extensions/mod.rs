//! What plugins add to the editor, as far as it needs no editor: reading the project, checks and chart importers.

mod checks;
mod importers;
mod reading;

use std::rc::Rc;

use beatwright_plugin::abi::editor::LoadedEditor;
use beatwright_project::Problem;

pub use checks::Checks;
pub use importers::{Importer, importers};
pub use reading::{Reading, json_of};

use crate::{Plugin, Registry};

/// What one plugin adds to the editor. Two are equal if they are of one build.
#[derive(Clone, PartialEq)]
pub struct Extension {
    /// The plugin's id.
    pub id: String,
    /// Its name for people.
    pub name: String,
    /// What it adds, and the way to call it.
    pub editor: Rc<LoadedEditor>,
}

fn extension_of(plugin: &Plugin) -> Option<Result<Extension, Problem>> {
    let (id, name) = (plugin.info.id.clone(), plugin.info.name.clone());
    Some(match LoadedEditor::among(plugin.extensions)? {
        Ok(editor) => Ok(Extension { id, name, editor: Rc::new(editor) }),
        Err(cause) => Err(Problem::error("", 0, format!("{name} adds nothing to the editor: {cause}"))),
    })
}

/// That of each plugin that has one, by id, so that nothing depends on the order in which they were found.
pub fn extensions(registry: &Registry) -> Vec<Extension> {
    let mut all: Vec<_> = registry.plugins().iter().filter_map(extension_of).flatten().collect();
    all.sort_by(|first, second| first.id.cmp(&second.id));
    all
}
