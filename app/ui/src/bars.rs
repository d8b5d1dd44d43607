//! The strips along the top and bottom of a window or panel. Show them before what fills the rest.

use egui::{Color32, Frame, Margin, MenuBar, Panel, Response, Role, Sense, Sides, Ui, vec2};

use crate::paint::{self, Line};
use crate::{Icon, colors, sizes, theme};

fn frame(fill: Color32) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(sizes::INSET as i8, 0))
}

/// The window's top strip, for [`menu`](crate::menu)s and whatever stands beside them.
pub fn menu_bar<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let panel = Panel::top("menu bar").frame(frame(colors::WINDOW).inner_margin(Margin::symmetric(8, 6)));
    panel.show(ui, |ui| MenuBar::new().ui(ui, contents).inner).inner
}

/// A strip of buttons along the top of a panel. `name` tells it from other toolbars.
pub fn toolbar<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let panel = Panel::top(("toolbar", name)).frame(frame(colors::PANEL)).exact_size(sizes::BAR + 1.0);
    panel.show(ui, |ui| ui.horizontal_centered(contents).inner).inner
}

/// A short upright line between groups of buttons.
pub fn toolbar_divider(ui: &mut Ui) {
    let (_, rect) = ui.allocate_space(vec2(sizes::INSET + 1.0, sizes::ICON));
    ui.painter().rect_filled(rect.shrink2(vec2(sizes::INSET / 2.0, 0.0)), 0.0, colors::BORDER);
}

/// The window's bottom strip, for [`status_item`]s. The right side is filled from the right, and has first claim.
pub fn status_bar(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    let panel = Panel::bottom("status bar").frame(frame(colors::WINDOW)).exact_size(sizes::ROW + 1.0);
    panel.show(ui, |ui| Sides::new().height(sizes::ROW).shrink_left().show(ui, left, right));
}

/// One fact in the status bar, with an icon in a colour of its own. It can be clicked.
pub fn status_item(ui: &mut Ui, icon: Option<(Icon, Color32)>, text: &str) -> Response {
    let width = paint::text_width(ui, text, theme::SMALL) + icon.map_or(0.0, |_| paint::ICON_SLOT) + 2.0 * sizes::GAP;
    let (rect, response) = ui.allocate_exact_size(vec2(width.min(ui.available_width()), sizes::ROW), Sense::CLICK);
    paint::name(&response, Role::Status, text);
    let mut line = Line::new(ui, rect, sizes::GAP);
    if let Some((icon, color)) = icon {
        paint::icon(ui, line.take_left(paint::ICON_SLOT).center(), icon, 14.0, color);
    }
    line.text(text, theme::SMALL, colors::TEXT_WEAK);
    if line.cut { response.on_hover_text(text) } else { response }
}
