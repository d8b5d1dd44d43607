//! Every colour of the interface, by purpose.

use egui::Color32;

/// The deepest surface: the window's own bars, tab strips and the gaps between panels.
pub const WINDOW: Color32 = rgb(0x0d_0e_11);
/// The surface of a panel.
pub const PANEL: Color32 = rgb(0x15_16_1a);
/// What stands above a panel: fields, cards, menus and dialogs.
pub const RAISED: Color32 = rgb(0x1f_21_27);

/// Laid over any surface under the pointer.
pub const HOVER: Color32 = white(12);
/// Laid over any surface that is being pressed.
pub const PRESS: Color32 = white(22);
/// A line between two areas.
pub const DIVIDER: Color32 = white(15);
/// The edge of something raised, and the empty part of a switch or slider.
pub const BORDER: Color32 = white(30);
/// Under pop-ups, and over everything behind a dialog.
pub const SHADOW: Color32 = Color32::from_black_alpha(140);

/// Titles, and whatever is selected.
pub const TEXT_STRONG: Color32 = rgb(0xf4_f5_f8);
/// Values and ordinary text.
pub const TEXT: Color32 = rgb(0xd2_d5_dc);
/// Labels and icons.
pub const TEXT_WEAK: Color32 = rgb(0xa0_a5_b1);
/// Hints, units and shortcuts.
pub const TEXT_FAINT: Color32 = rgb(0x83_88_95);

/// Fills the main button and whatever is switched on.
pub const ACCENT: Color32 = rgb(0x66_59_ea);
/// The accent, light enough for text and thin lines.
pub const ACCENT_TEXT: Color32 = rgb(0xa6_9e_ff);
/// Behind what is selected.
pub const SELECTION: Color32 = Color32::from_rgba_unmultiplied_const(ACCENT.r(), ACCENT.g(), ACCENT.b(), 72);

/// The peaks of a waveform.
pub const WAVE: Color32 = rgb(0x32_34_48);
/// Its average level.
pub const WAVE_BODY: Color32 = rgb(0x3f_41_5a);
/// A press that came early. A late one has the warning colour.
pub const EARLY: Color32 = rgb(0x7c_c4_ff);
/// The record button.
pub const RECORD: Color32 = rgb(0xff_45_4f);
/// Something has failed.
pub const ERROR: Color32 = rgb(0xf4_7a_7a);
/// Something may be wrong.
pub const WARNING: Color32 = rgb(0xe8_b4_58);

/// A colour made faint enough to lie behind text.
pub fn wash(color: Color32) -> Color32 {
    color.gamma_multiply(0.11)
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const fn white(alpha: u8) -> Color32 {
    Color32::from_rgba_premultiplied(alpha, alpha, alpha, alpha)
}

#[cfg(test)]
mod tests {
    use egui::Rgba;

    use super::*;

    fn contrast(light: Color32, dark: Color32) -> f32 {
        let luminance = |color: Rgba| 0.2126 * color.r() + 0.7152 * color.g() + 0.0722 * color.b();
        (luminance(light.into()) + 0.05) / (luminance(dark.into()) + 0.05)
    }

    #[test]
    fn all_text_has_the_contrast_that_wcag_asks_for() {
        for surface in [WINDOW, PANEL, RAISED] {
            for text in [TEXT_STRONG, TEXT, TEXT_WEAK, TEXT_FAINT, ACCENT_TEXT, ERROR, WARNING] {
                assert!(contrast(text, surface) >= 4.5, "{text:?} on {surface:?}");
            }
        }
        assert!(contrast(TEXT_STRONG, ACCENT) >= 4.5);
    }
}
