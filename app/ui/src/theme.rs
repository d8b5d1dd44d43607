//! Fonts, and the style that egui's own widgets take.

use std::sync::{Arc, LazyLock};

use egui::style::{ScrollStyle, Selection, WidgetVisuals, Widgets};
use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak, Margin, Shadow, Stroke, Style,
    SurrenderFocusOn, TextStyle, Theme, Visuals, vec2,
};

use crate::{colors, sizes};

static ICONS: &[u8] = include_bytes!("../../../assets/fonts/Phosphor.ttf");
static FILLED_ICONS: &[u8] = include_bytes!("../../../assets/fonts/Phosphor-Fill.ttf");
static ICON_FAMILY: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("icons".into()));

/// Ordinary text.
pub const BODY: FontId = FontId::proportional(13.0);
/// Badges, details and the status bar.
pub const SMALL: FontId = FontId::proportional(12.0);

/// The bold weight at any size.
pub fn bold(size: f32) -> FontId {
    FontId::new(size, beatwright_fonts::bold())
}

/// The icon font at any size.
pub fn icon_font(size: f32) -> FontId {
    FontId::new(size, ICON_FAMILY.clone())
}

/// Sets the fonts, which include those that games are drawn with, and the style. egui takes up new fonts when a pass
/// begins, so call it before the first pass that shows a widget.
pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, restyle);
    // A field then commits as the button goes down, before the click selects something else and takes the field away.
    context.options_mut(|options| options.input_options.surrender_focus_on = SurrenderFocusOn::Presses);
}

fn fonts() -> FontDefinitions {
    let mut fonts = beatwright_fonts::definitions();
    for (name, bytes) in [("icons", ICONS), ("filled icons", FILLED_ICONS)] {
        // Hinting is made for letters, and bends icons out of shape.
        let font = FontData::from_static(bytes).tweak(FontTweak { hinting: Some(false), ..Default::default() });
        fonts.font_data.insert(name.into(), Arc::new(font));
        fonts.families.entry(ICON_FAMILY.clone()).or_default().push(name.into());
    }
    fonts
}

fn restyle(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, SMALL),
        (TextStyle::Body, BODY),
        (TextStyle::Button, BODY),
        (TextStyle::Monospace, BODY),
        (TextStyle::Heading, bold(15.0)),
    ]
    .into();
    style.visuals = visuals();
    style.animation_time = 0.1;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.4;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(sizes::GAP, 0.0);
    spacing.button_padding = vec2(sizes::INSET, sizes::GAP);
    spacing.interact_size = vec2(sizes::ROW, sizes::ROW);
    spacing.window_margin = Margin::from(sizes::PADDING);
    spacing.menu_margin = Margin::same(6);
    spacing.tooltip_width = 320.0;
    spacing.scroll = ScrollStyle {
        bar_width: 8.0,
        floating_width: 4.0,
        bar_outer_margin: 2.0,
        handle_min_length: sizes::ROW,
        dormant_handle_opacity: 0.15,
        active_handle_opacity: 0.25,
        interact_handle_opacity: 0.45,
        active_background_opacity: 0.0,
        interact_background_opacity: 0.0,
        ..ScrollStyle::floating()
    };
}

fn visuals() -> Visuals {
    let widget = |fill, outline, text| WidgetVisuals {
        bg_fill: colors::RAISED.blend(fill),
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, outline),
        fg_stroke: Stroke::new(1.0, text),
        corner_radius: sizes::RADIUS.into(),
        expansion: 0.0,
    };
    let clear = Color32::TRANSPARENT;
    let shadow = Shadow { offset: [0, 6], blur: 24, spread: 0, color: colors::SHADOW };
    let mut visuals = Visuals {
        widgets: Widgets {
            // Nothing is painted behind the line between two panels, so it has to be opaque.
            noninteractive: widget(clear, colors::RAISED.blend(colors::HOVER), colors::TEXT),
            inactive: widget(clear, clear, colors::TEXT),
            hovered: widget(colors::HOVER, clear, colors::TEXT_STRONG),
            active: widget(colors::PRESS, clear, colors::TEXT_STRONG),
            open: widget(colors::PRESS, clear, colors::TEXT_STRONG),
        },
        selection: Selection { bg_fill: colors::ACCENT, stroke: Stroke::new(1.0, colors::TEXT_STRONG) },
        weak_text_color: Some(colors::TEXT_FAINT),
        hyperlink_color: colors::ACCENT_TEXT,
        warn_fg_color: colors::WARNING,
        error_fg_color: colors::ERROR,
        panel_fill: colors::PANEL,
        extreme_bg_color: colors::WINDOW,
        text_edit_bg_color: Some(colors::RAISED),
        code_bg_color: colors::RAISED,
        window_fill: colors::RAISED,
        window_stroke: Stroke::new(1.0, colors::BORDER),
        window_corner_radius: sizes::LARGE_RADIUS.into(),
        menu_corner_radius: sizes::LARGE_RADIUS.into(),
        window_shadow: shadow,
        popup_shadow: shadow,
        disabled_alpha: 0.4,
        ..Visuals::dark()
    };
    visuals.text_cursor.stroke = Stroke::new(1.5, colors::ACCENT_TEXT);
    visuals
}
