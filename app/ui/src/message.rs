//! Messages, as rows of a log and as banners.

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, Rect, Response, Role, Sense, Ui, vec2};

use crate::paint::{self, Line};
use crate::{Icon, colors, icons, sizes, theme};

const LINE_HEIGHT: f32 = 18.0;

/// How much a message matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Nothing is wrong.
    Info,
    /// Something may be wrong.
    Warning,
    /// Something has failed.
    Error,
}

impl Severity {
    /// Its icon, and that icon's colour.
    pub fn mark(self) -> (Icon, Color32) {
        match self {
            Self::Info => (icons::INFO, colors::TEXT_FAINT),
            Self::Warning => (icons::WARNING, colors::WARNING),
            Self::Error => (icons::ERROR, colors::ERROR),
        }
    }
}

/// A row of a log, as high as its wrapped text. `detail` follows faintly: where it comes from, or how often.
pub fn message_row(ui: &mut Ui, severity: Severity, text: &str, detail: &str) -> Response {
    let job = paragraph(text, detail, ui.available_width());
    let galley = ui.painter().layout_job(job);
    let (rect, response) = paint::allocate_row(ui, galley.size().y + 2.0 * sizes::GAP, Sense::click());
    paint::name_with_value(&response, Role::ListItem, text, detail);
    paint::surface(ui, &response, rect, 0.0, Color32::TRANSPARENT);
    write(ui, rect.shrink2(vec2(0.0, sizes::GAP)), severity, galley);
    response
}

/// A strip across a panel, for a problem that lasts. `actions` are filled from its right end.
pub fn banner<R>(ui: &mut Ui, severity: Severity, text: &str, actions: impl FnOnce(&mut Ui) -> R) -> R {
    let first_line = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width() - sizes::GAP, sizes::BAR));
    // The actions decide how much room the text has, and so how high the fill behind them is.
    let background = ui.painter().add(egui::Shape::Noop);
    let mut right = paint::trailing(ui, first_line);
    let inner = actions(&mut right);
    let galley = ui.painter().layout_job(paragraph(text, "", right.min_rect().left() - first_line.left()));

    let margin = (sizes::BAR - LINE_HEIGHT) / 2.0;
    let (rect, response) = paint::allocate_row(ui, galley.size().y + 2.0 * margin, Sense::hover());
    paint::name(&response, Role::Alert, text);
    let wash = colors::wash(severity.mark().1);
    ui.painter().set(background, egui::Shape::rect_filled(rect, 0.0, wash));
    paint::underline(ui, rect, 1.0, wash);
    write(ui, rect.shrink2(vec2(0.0, margin)), severity, galley);
    inner
}

fn paragraph(text: &str, detail: &str, row_width: f32) -> LayoutJob {
    let format = |color| TextFormat { line_height: Some(LINE_HEIGHT), ..TextFormat::simple(theme::BODY, color) };
    let mut job = LayoutJob::single_section(text.into(), format(colors::TEXT));
    if !detail.is_empty() {
        job.append(&format!("  {detail}"), 0.0, format(colors::TEXT_FAINT));
    }
    job.wrap.max_width = (row_width - 2.0 * sizes::PADDING - paint::ICON_SLOT).max(sizes::ROW);
    job
}

fn write(ui: &Ui, rect: Rect, severity: Severity, galley: std::sync::Arc<egui::Galley>) {
    let (icon, color) = severity.mark();
    let mut line = Line::new(ui, rect.with_max_y(rect.top() + LINE_HEIGHT), sizes::PADDING);
    line.icon(icon, color);
    ui.painter().galley(line.free.left_top(), galley, colors::TEXT);
}
