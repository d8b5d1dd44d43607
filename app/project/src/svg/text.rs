//! The text in drawings. Setting it is a tenth of the web player, so that is given drawings whose text is paths.

use std::sync::OnceLock;

use resvg::usvg::{self, FontData, FontKey, FontResolver, Group, Node, WriteOptions};

/// A drawing's text is set in the built-in font, so that it looks the same on every computer.
pub(super) struct BuiltInFonts<'a> {
    pub refusal: &'a OnceLock<String>,
}

impl FontResolver for BuiltInFonts<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        Some(FontKey((font.weight() >= 600).into()))
    }

    fn select_fallback(&self, letter: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        self.refusal
            .get_or_init(|| format!("its text has \"{letter}\", which its font lacks; turn the text into paths"));
        None
    }

    fn load(&self, FontKey(weight): FontKey) -> Option<FontData> {
        static WEIGHTS: [&[u8]; 2] = [
            include_bytes!("../../../../assets/fonts/Inter-Regular.otf"),
            include_bytes!("../../../../assets/fonts/Inter-SemiBold.otf"),
        ];
        Some(FontData::new(*WEIGHTS.get(weight as usize)?, 0))
    }
}

/// An SVG with its text turned into paths, if it has any.
pub fn with_text_as_paths(svg: &[u8]) -> Option<String> {
    let tree = super::tree_of(svg).ok()?;
    has_text(tree.root()).then(|| tree.to_string(&WriteOptions::default()))
}

/// `Tree::has_text_nodes` does not look inside groups.
fn has_text(group: &Group) -> bool {
    group.children().iter().any(|node| {
        let mut is_found = matches!(node, Node::Text(_)) || matches!(node, Node::Group(inner) if has_text(inner));
        node.subroots(|root| is_found |= has_text(root));
        is_found
    })
}
