//! What a panel shows when it has nothing to show.

use egui::{Align, Layout, RichText, Ui, UiBuilder, vec2};

use crate::{Button, Icon, colors, paint, sizes, theme};

const WIDEST: f32 = 280.0;
const ICON_SIZE: f32 = 28.0;

/// Fills a panel with a title and `advice` on what to do next. Returns whether the `button`, if any, was clicked.
pub fn empty_state(ui: &mut Ui, icon: Icon, title: &str, advice: &str, button: Option<&str>) -> bool {
    let area = ui.available_rect_before_wrap();
    let width = (area.width() - 2.0 * sizes::PADDING).clamp(0.0, WIDEST);
    let advice = RichText::new(advice).color(colors::TEXT_WEAK).line_height(Some(18.0));
    let usual_height = 100.0 + button.map_or(0.0, |_| sizes::ROW + sizes::PADDING);
    let has_icon = area.height() >= usual_height + 3.0 * sizes::PADDING;
    let height = if has_icon { usual_height } else { usual_height - ICON_SIZE - sizes::INSET };
    let above = ((area.height() - height) / 2.0).max(sizes::GAP);
    let column = area.shrink2(vec2((area.width() - width) / 2.0, 0.0));
    let place = UiBuilder::new().max_rect(column).layout(Layout::top_down(Align::Center));
    let scope = ui.scope_builder(place, |ui| {
        ui.add_space(above);
        if has_icon {
            let (_, slot) = ui.allocate_space(vec2(ICON_SIZE, ICON_SIZE));
            paint::icon(ui, slot.center(), icon, ICON_SIZE, colors::TEXT_FAINT);
            ui.add_space(sizes::INSET);
        }
        ui.label(RichText::new(title).font(theme::bold(13.0)).strong());
        ui.add_space(sizes::GAP);
        ui.label(advice);
        ui.add_space(sizes::PADDING);
        button.is_some_and(|label| ui.add(Button::new(label).outlined()).clicked())
    });
    scope.inner
}
