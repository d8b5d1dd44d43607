//! Small drawings that would take the SVG library more memory than there is, which ends the program.

use resvg::tiny_skia::Transform;
use resvg::usvg::{Group, Node, Paint, Tree};

const MOST_EXPANDED_BYTES: usize = 16 << 20;
/// The parser's own limit on the references that one reference leads to.
const MOST_INNER_REFERENCES: usize = 256;
/// A pattern's tile is drawn whole, however little of it shows. This is in squares of the drawing's longer side.
const LARGEST_TILE: f32 = 8.0;

/// Refuses XML entities that could stand for too much text.
pub(crate) fn check_entities(svg: &[u8]) -> Result<(), String> {
    let text = String::from_utf8_lossy(svg);
    let values = text.split("<!ENTITY").skip(1).filter_map(|declaration| {
        let (start, quote) = declaration.match_indices(['"', '\'']).next()?;
        declaration[start + 1..].split(quote).next()
    });
    let inner = if values.clone().any(|value| value.contains('&')) { MOST_INNER_REFERENCES } else { 1 };
    let longest = values.map(str::len).max().unwrap_or(0).saturating_mul(inner);
    match longest.saturating_mul(text.matches('&').count()) {
        ..=MOST_EXPANDED_BYTES => Ok(()),
        _ => Err(format!("its XML entities may stand for over {} MiB of text", MOST_EXPANDED_BYTES >> 20)),
    }
}

pub(crate) fn check_patterns(tree: &Tree) -> Result<(), String> {
    let scale = 1.0 / tree.size().width().max(tree.size().height());
    match tiles_fit(tree.root(), Transform::from_scale(scale, scale)) {
        true => Ok(()),
        false => Err(format!("a pattern's tile is over {LARGEST_TILE} times as large as the drawing")),
    }
}

fn tiles_fit(group: &Group, outer: Transform) -> bool {
    let transform = outer.pre_concat(group.transform());
    let paint_fits = |paint: &Paint| {
        let Paint::Pattern(pattern) = paint else { return true };
        let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
        let area = pattern.rect().width() * across * pattern.rect().height() * down;
        area <= LARGEST_TILE && tiles_fit(pattern.root(), Transform::from_scale(across, down))
    };
    let mut fit = true;
    for node in group.children() {
        match node {
            Node::Group(inner) => {
                fit &= tiles_fit(inner, transform);
                node.subroots(|root| fit &= tiles_fit(root, transform.pre_concat(inner.transform())));
            }
            Node::Path(path) => {
                let paints = [path.fill().map(|fill| fill.paint()), path.stroke().map(|stroke| stroke.paint())];
                fit &= paints.into_iter().flatten().all(paint_fits);
            }
            other => other.subroots(|root| fit &= tiles_fit(root, transform)),
        }
    }
    fit
}
