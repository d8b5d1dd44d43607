//! One of a grid of files.

use egui::load::SizedTexture;
use egui::text::LayoutJob;
use egui::{Align, Color32, Image, Rect, Response, Role, Sense, Ui, Vec2, Widget, vec2};

use crate::{Icon, colors, paint, sizes, theme};

const PICTURE: f32 = 44.0;

/// A picture or an icon over a name. Show it with [`Ui::add`].
#[must_use]
pub struct Tile<'a> {
    /// Its name.
    pub label: &'a str,
    /// What it shows without a picture.
    pub icon: Icon,
    /// What it shows.
    pub picture: Option<SizedTexture>,
    /// Whether it is lit.
    pub selected: bool,
}

impl Tile<'_> {
    /// The width and height of every tile.
    pub const SIZE: Vec2 = vec2(92.0, 88.0);
}

impl Widget for Tile<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (whole, response) = ui.allocate_exact_size(Self::SIZE, Sense::click_and_drag());
        paint::name_with_state(&response, Role::ListItem, self.label, self.selected);
        let rect = whole.shrink(2.0);
        paint::surface(
            ui,
            &response,
            rect,
            sizes::RADIUS,
            if self.selected { colors::SELECTION } else { Color32::TRANSPARENT },
        );
        let middle = rect.center_top() + vec2(0.0, sizes::GAP + PICTURE / 2.0);
        match self.picture {
            Some(picture) => {
                let scale = (vec2(rect.width() - 2.0 * sizes::INSET, PICTURE) / picture.size).min_elem();
                Image::new(picture).paint_at(ui, Rect::from_center_size(middle, picture.size * scale));
            }
            None => paint::icon(
                ui,
                middle,
                self.icon,
                30.0,
                if self.selected { colors::ACCENT_TEXT } else { colors::TEXT_WEAK },
            ),
        }
        let color = if self.selected { colors::TEXT_STRONG } else { colors::TEXT };
        let mut job = LayoutJob::simple(self.label.into(), theme::SMALL, color, rect.width() - sizes::GAP);
        (job.halign, job.wrap.max_rows) = (Align::Center, 2);
        let galley = ui.painter().layout_job(job);
        let is_cut = galley.elided;
        ui.painter().galley(middle + vec2(0.0, PICTURE / 2.0 + 2.0), galley, color);
        if is_cut { response.on_hover_text(self.label) } else { response }
    }
}
