//! The one row of every list and tree.

use egui::{Color32, Rect, Response, Role, Sense, Ui, vec2};

use crate::paint::{self, Line};
use crate::{Icon, colors, sizes, theme};

const INDENT: f32 = 16.0;

/// A row as wide as its panel and [`sizes::ROW`] high.
#[must_use]
pub struct Row<'a> {
    label: &'a str,
    icon: Option<Icon>,
    depth: Option<usize>,
    open: Option<bool>,
    selected: bool,
    dimmed: bool,
    detail: &'a str,
    badge: Option<(&'a str, Color32)>,
}

/// What the user did to a [`Row`].
pub struct RowOutput {
    /// Clicks and drags anywhere but on its arrow.
    pub response: Response,
    /// Whether its arrow was clicked.
    pub toggled: bool,
    /// Where an [`inline_editor`](crate::inline_editor) would cover its label.
    pub label_rect: Rect,
}

impl<'a> Row<'a> {
    /// A row of a flat list.
    pub fn new(label: &'a str) -> Self {
        Self { label, icon: None, depth: None, open: None, selected: false, dimmed: false, detail: "", badge: None }
    }

    /// With an icon before its label.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Makes it a row of a tree, whose roots have depth 0. `open` is `None` for a row without children. The arrow is
    /// named "Expand" or "Collapse", followed by the label.
    pub fn in_tree(self, depth: usize, open: Option<bool>) -> Self {
        Self { depth: Some(depth), open, ..self }
    }

    /// Lit while `selected`.
    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    /// Faint while `dimmed`, for something that is switched off or missing.
    pub fn dimmed(self, dimmed: bool) -> Self {
        Self { dimmed, ..self }
    }

    /// With faint text after its label, such as a path.
    pub fn detail(self, detail: &'a str) -> Self {
        Self { detail, ..self }
    }

    /// With a count or a word at its right end.
    pub fn badge(self, text: &'a str, color: Color32) -> Self {
        Self { badge: Some((text, color)), ..self }
    }

    /// Adds it to a panel.
    pub fn show(self, ui: &mut Ui) -> RowOutput {
        let (rect, response) = paint::allocate_row(ui, sizes::ROW, Sense::click_and_drag());
        let role = if self.depth.is_some() { Role::TreeItem } else { Role::ListItem };
        paint::name_with_state(&response, role, self.label, self.selected);
        let fill = if self.selected { colors::SELECTION } else { Color32::TRANSPARENT };
        paint::surface(ui, &response, rect.shrink2(vec2(sizes::GAP, 0.0)), sizes::RADIUS, fill);

        let mut line = Line::new(ui, rect, sizes::PADDING);
        let mut toggled = false;
        if let Some(depth) = self.depth {
            line.take_left(depth as f32 * INDENT - sizes::GAP);
            let slot = line.take_left(INDENT + 2.0);
            if let Some(open) = self.open {
                let arrow = ui.interact(slot, response.id.with("arrow"), Sense::click());
                let action = if open { "Collapse" } else { "Expand" };
                paint::name(&arrow, Role::Button, &format!("{action} {}", self.label));
                paint::surface(ui, &arrow, slot.shrink2(vec2(0.0, 3.0)), sizes::RADIUS, Color32::TRANSPARENT);
                paint::caret(ui, slot.center(), open);
                toggled = arrow.clicked();
            }
        }
        let (icon_color, text_color) = match (self.dimmed, self.selected) {
            (true, _) => (colors::TEXT_FAINT, colors::TEXT_FAINT),
            (false, true) => (colors::ACCENT_TEXT, colors::TEXT_STRONG),
            (false, false) => (colors::TEXT_WEAK, colors::TEXT),
        };
        if let Some(icon) = self.icon {
            line.icon(icon, icon_color);
        }
        let label_rect = line.free.expand2(vec2(sizes::INSET, 0.0));
        if let Some((text, color)) = self.badge {
            let margin = 6.0;
            let pill = line.take_right(paint::text_width(ui, text, theme::SMALL) + 2.0 * margin);
            ui.painter().rect_filled(pill.shrink2(vec2(0.0, sizes::GAP)), sizes::ROW, colors::wash(color));
            Line::new(ui, pill, margin).text(text, theme::SMALL, color);
            line.take_right(sizes::GAP);
        }
        line.text(self.label, theme::BODY, text_color);
        line.text(self.detail, theme::SMALL, colors::TEXT_FAINT);
        let whole = || format!("{}\n{}", self.label, self.detail).trim_end().to_owned();
        RowOutput { response: if line.cut { response.on_hover_text(whole()) } else { response }, toggled, label_rect }
    }
}
