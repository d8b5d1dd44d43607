//! The text fonts that games and the editor share, in a crate of their own so that a program holds them once.
//!
//! Digits all have one width, so a changing number stays still.

use std::sync::{Arc, LazyLock};

use epaint::FontFamily;
use epaint::text::{FontData, FontDefinitions};

static REGULAR: &[u8] = include_bytes!("../../../assets/fonts/Inter-Regular.otf");
static SEMIBOLD: &[u8] = include_bytes!("../../../assets/fonts/Inter-SemiBold.otf");
static FALLBACK: &[u8] = include_bytes!("../../../assets/fonts/NotoSansCJK-Regular.otf");

/// The family for bold text. Ordinary text is [`FontFamily::Proportional`].
pub fn bold() -> FontFamily {
    static FAMILY: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));
    FAMILY.clone()
}

/// Inter in two weights, with a fallback for Japanese and Korean.
pub fn definitions() -> FontDefinitions {
    let fonts = [("regular", REGULAR), ("semibold", SEMIBOLD), ("fallback", FALLBACK)];
    // egui's own widgets ask for the monospace family, so it has to exist.
    let families = [(FontFamily::Proportional, "regular"), (FontFamily::Monospace, "regular"), (bold(), "semibold")];
    FontDefinitions {
        font_data: fonts.map(|(name, bytes)| (name.into(), Arc::new(FontData::from_static(bytes)))).into(),
        families: families.map(|(family, font)| (family, vec![font.into(), "fallback".into()])).into(),
    }
}

#[cfg(test)]
mod tests {
    use epaint::{Color32, FontId, Fonts, TextOptions};

    use super::*;

    #[test]
    fn both_weights_cover_titles_from_around_the_world() {
        let mut fonts = Fonts::new(TextOptions::default(), definitions());
        for family in [FontFamily::Proportional, bold()] {
            let font = FontId::new(14.0, family);
            for title in ["千本桜と薔薇のワルツ♪", "봄날의 노래", "Калинка ґї", "Żółć Việt ★"]
            {
                assert!(fonts.has_glyphs(&font, title), "{title}");
            }
        }
    }

    #[test]
    fn numbers_of_one_length_have_one_width() {
        let mut fonts = Fonts::new(TextOptions::default(), definitions());
        let mut fonts = fonts.with_pixels_per_point(1.0);
        for family in [FontFamily::Proportional, bold()] {
            let font = FontId::new(40.0, family);
            let mut width = |text| fonts.layout_no_wrap(text, font.clone(), Color32::WHITE).size().x;
            let first = width("00.0%".into());
            for number in 1..1000 {
                assert_eq!(width(format!("{:02}.{}%", number / 10, number % 10)), first, "{number}");
            }
        }
    }
}
