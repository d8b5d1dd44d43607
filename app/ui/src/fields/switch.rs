//! On or off.

use egui::emath::lerp;
use egui::{Role, Sense, Ui, pos2, vec2};

use crate::{colors, paint, sizes};

const HEIGHT: f32 = 16.0;

/// Returns the new state when the user flips it.
pub fn switch(ui: &mut Ui, label: &str, on: bool) -> Option<bool> {
    let (rect, response) = ui.allocate_exact_size(vec2(28.0, sizes::ROW), Sense::click());
    paint::name_with_state(&response, Role::Switch, label, on);
    let along = ui.animate_bool_responsive(ui.make_persistent_id(label), on);
    let track = rect.shrink2(vec2(0.0, (sizes::ROW - HEIGHT) / 2.0));
    paint::surface(ui, &response, track, HEIGHT / 2.0, colors::BORDER.lerp_to_gamma(colors::ACCENT, along));
    let knob = pos2(lerp(track.x_range().shrink(HEIGHT / 2.0), along), track.center().y);
    ui.painter().circle_filled(knob, HEIGHT / 2.0 - 2.0, colors::TEXT_WEAK.lerp_to_gamma(colors::TEXT_STRONG, along));
    response.clicked().then_some(!on)
}
