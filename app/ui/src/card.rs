//! A large choice, such as a template to start from.

use egui::text::LayoutJob;
use egui::{Rect, Response, Role, Sense, Ui, Vec2, vec2};

use crate::paint::{self, Line};
use crate::{Icon, colors, sizes, theme};

/// The size of every [`card`].
pub const CARD: Vec2 = vec2(216.0, 136.0);
const MARGIN: f32 = 16.0;
const TILE: f32 = 36.0;

/// A button with an icon, a title and two lines of description. All have one size, to wrap into a grid.
pub fn card(ui: &mut Ui, icon: Icon, title: &str, description: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
    paint::name(&response, Role::Button, title);
    paint::surface(ui, &response, rect, sizes::LARGE_RADIUS, colors::RAISED);
    paint::outline(ui, rect, sizes::LARGE_RADIUS, if response.hovered() { colors::ACCENT } else { colors::DIVIDER });

    let inside = rect.shrink(MARGIN);
    let tile = Rect::from_min_size(inside.min, Vec2::splat(TILE));
    ui.painter().rect_filled(tile, sizes::LARGE_RADIUS, colors::SELECTION);
    paint::icon(ui, tile.center(), icon, 20.0, colors::ACCENT_TEXT);

    let title_rect =
        Rect::from_min_size(tile.left_bottom() + vec2(0.0, sizes::INSET), vec2(inside.width(), sizes::ROW));
    Line::new(ui, title_rect, 0.0).text(title, theme::bold(14.0), colors::TEXT_STRONG);
    let mut job = LayoutJob::simple(description.into(), theme::SMALL, colors::TEXT_WEAK, inside.width());
    job.sections[0].format.line_height = Some(17.0);
    job.wrap.max_rows = 2;
    let galley = ui.painter().layout_job(job);
    let cut = galley.elided;
    ui.painter().galley(title_rect.left_bottom() + vec2(0.0, 2.0), galley, colors::TEXT_WEAK);
    if cut { response.on_hover_text(description) } else { response }
}
