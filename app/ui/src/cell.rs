//! The cells of a grid. Each fills the `Ui` that the grid gives it.

use egui::{Color32, Rect, Response, Role, Sense, Ui, Widget};

use crate::paint::{self, Line};
use crate::{colors, icons, sizes, theme};

fn allocate(ui: &mut Ui, fill: Color32) -> (Rect, Response) {
    // Cells take no keyboard focus, since their grid moves its selection with the arrow keys itself.
    let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
    let rect = response.rect;
    paint::surface(ui, &response, rect, 0.0, fill);
    paint::underline(ui, rect, 1.0, colors::DIVIDER);
    ui.painter().rect_filled(rect.with_min_x(rect.right() - 1.0), 0.0, colors::DIVIDER);
    (rect, response)
}

/// The head of a column or row, with a faint `detail` such as its type. It is `lit` while the selection crosses it.
pub fn header_cell(ui: &mut Ui, title: &str, detail: &str, lit: bool) -> Response {
    let (rect, response) = allocate(ui, colors::RAISED);
    paint::name(&response, Role::ColumnHeader, title);
    let mut line = Line::new(ui, rect, sizes::INSET);
    line.text(title, theme::bold(12.0), if lit { colors::ACCENT_TEXT } else { colors::TEXT_WEAK });
    line.text(detail, theme::SMALL, colors::TEXT_FAINT);
    response
}

/// A value in a grid. Show it with [`Ui::add`], and edit it with an [`inline_editor`](crate::inline_editor).
#[must_use]
pub struct Cell<'a> {
    label: &'a str,
    text: &'a str,
    numeric: bool,
    selected: bool,
    current: bool,
    formula: Option<&'a str>,
    error: Option<&'a str>,
}

impl<'a> Cell<'a> {
    /// `label` says where it is, and `text` what it shows.
    pub fn new(label: &'a str, text: &'a str) -> Self {
        Self { label, text, numeric: false, selected: false, current: false, formula: None, error: None }
    }

    /// Set to the right while `numeric`, so that digits line up.
    pub fn numeric(self, numeric: bool) -> Self {
        Self { numeric, ..self }
    }

    /// Lit while it is part of the selection.
    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    /// Framed while it is the one that typing goes to.
    pub fn current(self, current: bool) -> Self {
        Self { current, ..self }
    }

    /// Marked as worked out, with the formula as its tooltip.
    pub fn formula(self, formula: Option<&'a str>) -> Self {
        Self { formula, ..self }
    }

    /// Marked as wrong, with the cause as its tooltip.
    pub fn error(self, error: Option<&'a str>) -> Self {
        Self { error, ..self }
    }
}

impl Widget for Cell<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (mark, color) = match (self.error, self.formula) {
            (Some(_), _) => (Some(icons::ERROR), colors::ERROR),
            (None, Some(_)) => (Some(icons::FORMULA), colors::ACCENT_TEXT),
            (None, None) => (None, colors::TEXT),
        };
        let unselected = self.error.map_or(Color32::TRANSPARENT, |_| colors::wash(colors::ERROR));
        let (rect, response) = allocate(ui, if self.selected { colors::SELECTION } else { unselected });
        paint::name_with_value(&response, Role::GridCell, self.label, self.text);
        if self.current {
            paint::outline(ui, rect, 0.0, colors::ACCENT_TEXT);
        }
        let mut line = Line::new(ui, rect, sizes::INSET);
        if let Some(mark) = mark {
            // The mark stands opposite the text, which so keeps in line with the rest of its column.
            let slot = if self.numeric { line.take_left(sizes::ICON) } else { line.take_right(sizes::ICON) };
            paint::icon(ui, slot.center(), mark, 13.0, color);
        }
        let write = if self.numeric { Line::text_at_right } else { Line::text };
        write(&mut line, self.text, theme::BODY, color);
        match self.error.or(self.formula).or(line.cut.then_some(self.text)) {
            Some(tooltip) => response.on_hover_text(tooltip),
            None => response,
        }
    }
}
