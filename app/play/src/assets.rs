//! A project's files as a renderer wants them.

use beatwright_project::{Look, Project};
use beatwright_render::Asset;

/// An image, a font or a shader that is ready.
pub fn asset(project: &Project, path: &str) -> Option<Asset> {
    let Some(look) = project.loaded_look(path) else {
        return project.document(path).map(|shader| Asset::Shader(shader.shared_text()));
    };
    Some(match &*look {
        Look::Pixels(image) => Asset::Pixels(image.clone()),
        Look::Drawing { tree, largest_side, .. } => Asset::Drawing(tree.clone(), *largest_side),
        Look::Font(bytes) => Asset::Font(bytes.clone()),
    })
}
