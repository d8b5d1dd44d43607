//! Screenshots as PNG files.

use beatwright_plugin::DrawList;
use beatwright_project::{Problem, Project};
use image::{ImageFormat, RgbaImage};

use beatwright_plugin::BACKGROUND;

/// What a window of `size` pixels would show of a draw list.
pub fn picture(list: &DrawList, size: [u32; 2], project: &Project) -> RgbaImage {
    beatwright_render::screenshot(list, size, BACKGROUND, &mut |path| beatwright_play::asset(project, path))
}

/// An image as the bytes of a PNG file.
pub fn png(image: &RgbaImage) -> Result<Vec<u8>, Problem> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).map_err(|error| Problem::error("", 0, error.to_string()))?;
    Ok(bytes.into_inner())
}
