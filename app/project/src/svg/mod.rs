//! Reading and drawing an SVG.
//!
//! The library can be neither interrupted nor given a budget, and a few lines can ask it for years of work or more
//! memory than there is. So the XML is measured before it is converted, and the tree before it is drawn.

mod copies;
mod effort;
mod markup;
#[cfg(not(target_family = "wasm"))]
mod text;

use std::sync::{Arc, OnceLock};

use image::RgbaImage;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree, roxmltree};

use self::copies::Allowance;
#[cfg(not(target_family = "wasm"))]
pub use self::text::with_text_as_paths;
use crate::Look;
use crate::look::{LARGEST_IMAGE, decoder};

/// The longer side of a drawing's small picture.
const SMALL_PICTURE: u32 = 256;
/// Reading and drawing both recurse, on threads with as little as 1 MiB of stack.
const DEEPEST: u32 = 128;

pub(crate) fn read(bytes: Vec<u8>) -> Result<Look, String> {
    let tree = tree_of(&bytes)?;
    effort::check_small(&tree, SMALL_PICTURE)?;
    let largest_side = effort::largest_side(&tree, SMALL_PICTURE, LARGEST_IMAGE);
    let picture = drawn(&tree, SMALL_PICTURE as f32 / tree.size().width().max(tree.size().height()))?;
    Ok(Look::Drawing { tree: Arc::new(tree), largest_side, small: Arc::new(picture) })
}

fn tree_of(bytes: &[u8]) -> Result<Tree, String> {
    let (refusal, allowance) = (OnceLock::new(), Allowance::default());
    let refuse = |cause: String| {
        refusal.get_or_init(|| cause);
        None
    };
    let embedded = ImageHrefResolver::default_data_resolver();
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|kind, bytes, options, resolvers| {
            let is_pixels = image::guess_format(&bytes).is_ok();
            let inner = match kind {
                _ if refusal.get().is_some() => return None,
                "image/svg+xml" | "text/plain" if !is_pixels => {
                    let options = Options { max_depth: options.max_depth / 2, ..options.clone() };
                    converted(&bytes, &options, resolvers, &allowance).map(|tree| Some(ImageKind::SVG(tree)))
                }
                _ if is_pixels => decoder(&bytes).map(drop).map(|()| embedded(kind, bytes, options, resolvers)),
                _ => Ok(None),
            };
            inner.unwrap_or_else(|cause| refuse(format!("it has a picture inside it, and {cause}")))
        }),
        // The parser's own resolver would open any file that a stranger's drawing names.
        resolve_string: Box::new(|link, _, _| {
            refuse(format!("it links to \"{link}\", and an SVG may use no other file; embed the picture instead"))
        }),
    };
    let resolvers = Resolvers {
        image_href,
        #[cfg(not(target_family = "wasm"))]
        font: &text::BuiltInFonts { refusal: &refusal },
    };
    let tree = converted(bytes, &Options { max_depth: DEEPEST, ..Options::default() }, &resolvers, &allowance)?;
    refusal.get().map_or(Ok(tree), |cause| Err(cause.clone()))
}

fn unreadable(error: impl std::fmt::Display) -> String {
    format!("it cannot be read as an SVG: {error}")
}

fn converted(
    bytes: &[u8],
    options: &Options,
    resolvers: &Resolvers<'_>,
    allowance: &Allowance,
) -> Result<Tree, String> {
    let text = str::from_utf8(bytes).map_err(unreadable)?;
    markup::check(text)?;
    let parsing = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, parsing).map_err(unreadable)?;
    copies::check(&document, options.max_depth, allowance)?;
    Tree::from_xmltree(&document, options, resolvers).map_err(unreadable)
}

pub(crate) fn drawn(tree: &Tree, scale: f32) -> Result<RgbaImage, String> {
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|side| ((side * scale).round() as u32).max(1));
    let mut pixmap = Pixmap::new(width, height).ok_or("it has no size")?;
    resvg::render(tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    Ok(RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).ok_or("it has no size")?)
}
