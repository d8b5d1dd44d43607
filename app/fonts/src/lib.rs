//! The text fonts that games and the editor share, in a crate of their own so that a program holds them once.
//!
//! Digits all have one width, so a changing number stays still.

use std::sync::{Arc, LazyLock};

use epaint::FontFamily;
use epaint::text::{FontData, FontDefinitions};
use skrifa::MetadataProvider;

static REGULAR: &[u8] = include_bytes!("../../../assets/fonts/Inter-Regular.otf");
static SEMIBOLD: &[u8] = include_bytes!("../../../assets/fonts/Inter-SemiBold.otf");
/// The font for Japanese and Korean. It is as large as all the rest of the web player, so that has it only when given it.
#[cfg(not(target_family = "wasm"))]
pub static FALLBACK: &[u8] = include_bytes!("../../../assets/fonts/NotoSansCJK-Regular.otf");
/// That font, where the game has brought it.
#[cfg(target_family = "wasm")]
pub static FALLBACK: std::sync::OnceLock<Vec<u8>> = std::sync::OnceLock::new();

fn fallback() -> Option<&'static [u8]> {
    #[cfg(target_family = "wasm")]
    return FALLBACK.get().map(Vec::as_slice);
    #[cfg(not(target_family = "wasm"))]
    Some(FALLBACK)
}

/// The family for bold text. Ordinary text is [`FontFamily::Proportional`].
pub fn bold() -> FontFamily {
    static FAMILY: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));
    FAMILY.clone()
}

/// Inter in two weights, with a fallback for Japanese and Korean.
pub fn definitions() -> FontDefinitions {
    let fallback = fallback().map(|bytes| ("fallback", bytes));
    let fonts = [("regular", REGULAR), ("semibold", SEMIBOLD)].into_iter().chain(fallback);
    let with_fallback = |font: &str| [font].into_iter().chain(fallback.map(|(name, _)| name)).map(Into::into).collect();
    // egui's own widgets ask for the monospace family, so it has to exist.
    let families = [(FontFamily::Proportional, "regular"), (FontFamily::Monospace, "regular"), (bold(), "semibold")];
    FontDefinitions {
        font_data: fonts.map(|(name, bytes)| (name.into(), Arc::new(FontData::from_static(bytes)))).collect(),
        families: families.map(|(family, font)| (family, with_fallback(font))).into(),
    }
}

/// Whether some letter of a text is in the fallback and not in Inter.
pub fn needs_fallback(text: &str) -> bool {
    let letters_of = |bytes| skrifa::FontRef::new(bytes).ok().map(|font| font.charmap());
    let Some((own, fallback)) = letters_of(REGULAR).zip(fallback().and_then(letters_of)) else { return false };
    text.chars().any(|letter| !letter.is_ascii() && own.map(letter).is_none() && fallback.map(letter).is_some())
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
    fn only_letters_that_inter_lacks_need_the_fallback() {
        assert!(needs_fallback("Title = \"千本桜\"") && needs_fallback("봄"));
        assert!(!needs_fallback("Żółć, Калинка\n\u{feff}"));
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
