//! The tabs of docked panels.

use egui::{Color32, Id, Response, Role, Sense, Ui, vec2};

use crate::paint::{self, Line};
use crate::{Icon, colors, sizes, theme};

/// That of a tab that shows only its icon.
const NARROWEST: f32 = paint::ICON_SLOT + 2.0 * sizes::PADDING;

fn natural_width(ui: &Ui, title: &str) -> f32 {
    NARROWEST + paint::text_width(ui, title, theme::BODY)
}

/// How wide the tabs that are not active can be, for all to fit what is left of a strip. The longest give way first.
pub fn widest_tab(ui: &Ui, active: &str, others: &[String]) -> f32 {
    let mut widths = Vec::from_iter(others.iter().map(|title| natural_width(ui, title)));
    widths.sort_by(f32::total_cmp);
    let mut room = ui.available_width() - natural_width(ui, active) - 1.0;
    for (index, width) in widths.iter().enumerate() {
        let share = room / (widths.len() - index) as f32;
        if *width > share {
            return share.floor().max(NARROWEST);
        }
        room -= width;
    }
    f32::INFINITY
}

/// A tab that can be clicked and dragged, for a strip [`sizes::BAR`] high and filled with [`colors::WINDOW`].
/// `id` is the one by which the dock follows the drag. Unless it is active, it is at most `widest` wide.
pub fn tab(ui: &mut Ui, id: Id, icon: Icon, title: &str, active: bool, widest: f32) -> Response {
    let width = natural_width(ui, title).min(if active { f32::INFINITY } else { widest });
    let (_, rect) = ui.allocate_space(vec2(width, sizes::BAR));
    let response = ui.interact(rect, id, Sense::click_and_drag());
    paint::name_with_state(&response, Role::Tab, title, active);

    paint::surface(ui, &response, rect, 0.0, if active { colors::PANEL } else { Color32::TRANSPARENT });
    let mut line = Line::new(ui, rect, sizes::PADDING);
    line.icon(icon, if active { colors::ACCENT_TEXT } else { colors::TEXT_FAINT });
    line.text(title, theme::BODY, if active { colors::TEXT_STRONG } else { colors::TEXT_WEAK });
    if width < natural_width(ui, title) { response.on_hover_text(title) } else { response }
}
