//! A group of properties that folds away.

use egui::collapsing_header::CollapsingState;
use egui::{Color32, Response, Role, Sense, Ui, vec2};

use crate::paint::{self, Line};
use crate::{Icon, colors, sizes, theme};

/// A header with `actions` filled from its right end, over a `body` that starts open. Returns the header's response.
pub fn section(
    ui: &mut Ui,
    icon: Icon,
    title: &str,
    actions: impl FnOnce(&mut Ui),
    body: impl FnOnce(&mut Ui),
) -> Response {
    let scope = ui.push_id(title, |ui| {
        let mut state = CollapsingState::load_with_default_open(ui, ui.make_persistent_id("open"), true);
        let (rect, header) = paint::allocate_row(ui, sizes::BAR, Sense::click());
        if header.clicked() {
            state.toggle(ui);
        }
        paint::name_with_state(&header, Role::DisclosureTriangle, title, state.is_open());
        paint::surface(ui, &header, rect, 0.0, Color32::TRANSPARENT);

        let mut right = paint::trailing(ui, rect.shrink2(vec2(sizes::GAP, 0.0)));
        actions(&mut right);
        let mut line = Line::new(ui, rect.with_max_x(right.min_rect().left()), sizes::INSET);
        paint::caret(ui, line.take_left(sizes::ICON + 2.0).center(), state.is_open());
        line.icon(icon, colors::TEXT_WEAK);
        line.text(title, theme::bold(13.0), colors::TEXT_STRONG);

        state.show_body_unindented(ui, |ui| {
            body(ui);
            ui.add_space(sizes::INSET);
        });
        header
    });
    paint::underline(ui, scope.response.rect, 1.0, colors::DIVIDER);
    scope.inner
}
