//! Images, drawings and fonts, from their files' bytes.

use std::sync::Arc;

use beatwright_plugin::{Vec2, vec2};
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};
use resvg::usvg::Tree;
use skrifa::MetadataProvider;

use crate::svg;

/// The widest and tallest image, which every graphics driver takes.
pub(crate) const LARGEST_IMAGE: u32 = 8192;
/// In ems. A larger letter would not fit the atlas in a large text.
const LARGEST_LETTER: f32 = 18.0;

/// Something that a game draws with.
#[derive(Debug)]
pub enum Look {
    /// A PNG, JPEG or WebP.
    Pixels(Arc<RgbaImage>),
    /// An SVG.
    Drawing {
        /// What it shows.
        tree: Arc<Tree>,
        /// The most pixels a side that it can be drawn at in reasonable time and memory.
        largest_side: u32,
        /// A small picture of it.
        small: Arc<RgbaImage>,
    },
    /// The bytes of a TrueType or OpenType font.
    Font(Arc<Vec<u8>>),
}

impl Look {
    /// An image's size in its own pixels.
    pub fn size(&self) -> Option<Vec2> {
        match self {
            Self::Pixels(image) => Some(vec2(image.width() as f32, image.height() as f32)),
            Self::Drawing { tree, .. } => Some(vec2(tree.size().width(), tree.size().height())),
            Self::Font(_) => None,
        }
    }

    pub(crate) fn pixels(&self) -> Option<Arc<RgbaImage>> {
        if let Self::Pixels(pixels) | Self::Drawing { small: pixels, .. } = self {
            Some(Arc::clone(pixels))
        } else {
            None
        }
    }

    pub(crate) fn into_full_image(self) -> Result<RgbaImage, String> {
        match self {
            Self::Pixels(pixels) => Ok(Arc::unwrap_or_clone(pixels)),
            Self::Drawing { tree, largest_side, .. }
                if tree.size().width().max(tree.size().height()) <= largest_side as f32 =>
            {
                svg::drawn(&tree, 1.0)
            }
            _ => Err("it has no pixels to compare".into()),
        }
    }

    pub(crate) fn decoder_for(path: &str) -> fn(Vec<u8>) -> Result<Self, String> {
        match path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "svg" => svg::read,
            "ttf" | "otf" => font,
            _ => pixels,
        }
    }
}

fn unreadable(error: image::ImageError) -> String {
    format!("it cannot be read as an image: {error}")
}

/// Reads an image's header, which is enough to refuse one that is too large.
pub(crate) fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, String> {
    let reader = ImageReader::new(std::io::Cursor::new(bytes)).with_guessed_format();
    let decoder = reader.map_err(Into::into).and_then(ImageReader::into_decoder).map_err(unreadable)?;
    match decoder.dimensions().0.max(decoder.dimensions().1) {
        ..=LARGEST_IMAGE => Ok(decoder),
        side => Err(format!("it is {side} pixels across, and the most is {LARGEST_IMAGE}")),
    }
}

fn pixels(bytes: Vec<u8>) -> Result<Look, String> {
    let mut decoder = decoder(&bytes)?;
    // A phone stores a photograph on its side, with a note that says so.
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    image.apply_orientation(orientation);
    Ok(Look::Pixels(Arc::new(image.into_rgba8())))
}

fn font(bytes: Vec<u8>) -> Result<Look, String> {
    let font = skrifa::FontRef::from_index(&bytes, 0).map_err(|_| "it is not a TrueType or OpenType font")?;
    let metrics = font.metrics(skrifa::instance::Size::unscaled(), skrifa::instance::LocationRef::default());
    if metrics.units_per_em == 0 || font.outline_glyphs().format().is_none() || !font.charmap().has_map() {
        return Err("the font is not whole, or its letters have no outlines".into());
    }
    let span = metrics.bounds.map_or(0.0, |bounds| (bounds.x_max - bounds.x_min).max(bounds.y_max - bounds.y_min));
    if span > LARGEST_LETTER * f32::from(metrics.units_per_em) {
        return Err(format!("the font has letters over {LARGEST_LETTER} times as large as its own size"));
    }
    Ok(Look::Font(Arc::new(bytes)))
}
