//! The cells of a grid. Each fills the `Ui` that the grid gives it.

use egui::{Color32, Rect, Response, Role, Sense, Ui, Widget, vec2};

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

/// The head of a column, with a faint `detail` such as its type, and room for a button at its right end. It is `lit`
/// while the selection crosses it.
pub fn header_cell(ui: &mut Ui, title: &str, detail: &str, lit: bool) -> Response {
    let (rect, response) = allocate(ui, colors::RAISED);
    paint::name(&response, Role::ColumnHeader, title);
    let mut line = Line::new(ui, rect, sizes::INSET);
    line.take_right(sizes::ICON);
    line.text(title, theme::bold(12.0), if lit { colors::ACCENT_TEXT } else { colors::TEXT_WEAK });
    line.text(detail, theme::SMALL, colors::TEXT_FAINT);
    response
}

/// A value in a grid. Show it with [`Ui::add`], and edit it with an [`inline_editor`](crate::inline_editor).
#[derive(Default)]
#[must_use]
pub struct Cell<'a> {
    label: &'a str,
    text: &'a str,
    numeric: bool,
    selected: bool,
    current: bool,
    formula: Option<&'a str>,
    error: Option<&'a str>,
    heads_row: bool,
    tick: Option<bool>,
    swatch: Option<Color32>,
    tint: Option<Color32>,
    edge: Option<Color32>,
}

impl<'a> Cell<'a> {
    /// `label` says where it is, and `text` what it shows.
    pub fn new(label: &'a str, text: &'a str) -> Self {
        Self { label, text, ..Self::default() }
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

    /// In the look of a heading, for a row's number.
    pub fn heading_row(self) -> Self {
        Self { heads_row: true, numeric: true, ..self }
    }

    /// With a tick box in place of its text, in a square at its left end.
    pub fn tick(self, tick: Option<bool>) -> Self {
        Self { tick, ..self }
    }

    /// With a colour before its text, in a square at its left end.
    pub fn swatch(self, swatch: Option<Color32>) -> Self {
        Self { swatch, ..self }
    }

    /// Washed with a colour that carries a meaning.
    pub fn tint(self, tint: Option<Color32>) -> Self {
        Self { tint, ..self }
    }

    /// With a bar of such a colour along its left edge.
    pub fn edge(self, edge: Option<Color32>) -> Self {
        Self { edge, ..self }
    }
}

impl Widget for Cell<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let (mark, color) = match (self.error, self.formula) {
            (Some(_), _) => (Some(icons::ERROR), colors::ERROR),
            (None, Some(_)) => (Some(icons::FORMULA), colors::ACCENT_TEXT),
            _ if self.heads_row => (None, if self.selected { colors::ACCENT_TEXT } else { colors::TEXT_FAINT }),
            (None, None) => (None, colors::TEXT),
        };
        let wash = self.error.map(|_| colors::ERROR).or(self.tint).map_or(Color32::TRANSPARENT, colors::wash);
        let fill = match (self.heads_row, self.selected) {
            (true, _) => colors::RAISED,
            (false, true) => colors::SELECTION,
            (false, false) => Color32::TRANSPARENT,
        };
        let (rect, response) = allocate(ui, fill.blend(wash));
        if let Some(edge) = self.edge {
            ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 0.0, edge);
        }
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
        if let Some(fill) = self.swatch.or(self.tick.map(|on| if on { colors::ACCENT } else { colors::RAISED })) {
            let square = Rect::from_center_size(
                line.take_left(paint::ICON_SLOT).left_center() + vec2(7.0, 0.0),
                vec2(14.0, 14.0),
            );
            ui.painter().rect_filled(square, 3.0, fill);
            paint::outline(ui, square, 3.0, colors::BORDER);
            if self.tick == Some(true) {
                paint::icon(ui, square.center(), icons::CHECK, 11.0, colors::TEXT_STRONG);
            }
        }
        let write = if self.numeric { Line::text_at_right } else { Line::text };
        let one_line = self.text.replace("\r\n", "¶").replace('\n', "¶").replace(char::is_control, " ");
        write(&mut line, if self.tick.is_some() { "" } else { &one_line }, theme::BODY, color);
        match self.error.or(self.formula).or(line.cut.then_some(self.text)) {
            Some(tooltip) => response.on_hover_text(tooltip),
            None => response,
        }
    }
}
