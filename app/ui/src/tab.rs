//! The tabs of docked panels.

use egui::{Color32, Id, Response, Role, Sense, Ui, vec2};

use crate::paint::{self, Line};
use crate::{Icon, colors, sizes, theme};

/// A tab that can be clicked and dragged, for a strip [`sizes::BAR`] high and filled with [`colors::WINDOW`].
/// `id` is the one by which the dock follows the drag.
pub fn tab(ui: &mut Ui, id: Id, icon: Icon, title: &str, active: bool) -> Response {
    let width = paint::ICON_SLOT + paint::text_width(ui, title, theme::BODY) + 2.0 * sizes::PADDING;
    let (_, rect) = ui.allocate_space(vec2(width, sizes::BAR));
    let response = ui.interact(rect, id, Sense::click_and_drag());
    paint::name_with_state(&response, Role::Tab, title, active);

    paint::surface(ui, &response, rect, 0.0, if active { colors::PANEL } else { Color32::TRANSPARENT });
    let mut line = Line::new(ui, rect, sizes::PADDING);
    line.icon(icon, if active { colors::ACCENT_TEXT } else { colors::TEXT_FAINT });
    line.text(title, theme::BODY, if active { colors::TEXT_STRONG } else { colors::TEXT_WEAK });
    response
}
