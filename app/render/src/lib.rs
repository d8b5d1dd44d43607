//! Draw lists to meshes and to images. A window and a screenshot show the same meshes, so they cannot disagree.

mod figure;
mod placement;
mod raster;
mod screenshot;
mod shapes;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub use beatwright_fonts::definitions as font_definitions;
pub use screenshot::screenshot;
pub use shapes::shapes;
pub use view::View;
