//! Draw lists to meshes and to images. A window and a screenshot show the same meshes and textures, and differ only in a
//! project's own shaders, which need a graphics driver.

mod drawing;
mod figure;
mod glyphs;
mod outline;
mod pictures;
mod placement;
mod raster;
mod renderer;
mod screenshot;
mod shaded;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub use beatwright_fonts::definitions as font_definitions;
pub use drawing::{DrawingJob, Spawn, drawn, drawn_part};
pub use pictures::Texture;
pub use renderer::{ATLAS, Asset, Batch, Renderer};
pub use screenshot::screenshot;
pub use shaded::Shaded;
pub use view::View;
