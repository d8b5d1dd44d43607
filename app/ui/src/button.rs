//! Buttons and toggles.

use egui::{Color32, Response, Role, Sense, Ui, Widget, vec2};

use crate::paint::{self, Line};
use crate::{Icon, colors, sizes, theme};

#[derive(Clone, Copy, PartialEq)]
enum Emphasis {
    Quiet,
    Outlined,
    Primary,
}

/// A button that has no fill until it is hovered. Show it with [`Ui::add`].
#[must_use]
pub struct Button<'a> {
    label: &'a str,
    icon: Option<Icon>,
    shows_label: bool,
    emphasis: Emphasis,
    on: Option<bool>,
    shortcut: &'a str,
    tint: Option<Color32>,
}

impl<'a> Button<'a> {
    /// A button that shows its label.
    pub fn new(label: &'a str) -> Self {
        Self { label, icon: None, shows_label: true, emphasis: Emphasis::Quiet, on: None, shortcut: "", tint: None }
    }

    /// A square button whose label is its tooltip.
    pub fn icon_only(icon: Icon, label: &'a str) -> Self {
        Self { shows_label: false, ..Self::new(label).icon(icon) }
    }

    /// With an icon before its label.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Filled with the accent: the one thing most worth doing here.
    pub fn primary(self) -> Self {
        Self { emphasis: Emphasis::Primary, ..self }
    }

    /// With an edge, for where it stands alone or beside a primary button.
    pub fn outlined(self) -> Self {
        Self { emphasis: Emphasis::Outlined, ..self }
    }

    /// Makes it a toggle, lit while `on`.
    pub fn toggled(self, on: bool) -> Self {
        Self { on: Some(on), ..self }
    }

    /// In a colour that carries a meaning, such as red for recording. It is filled with that while it is on.
    pub fn tinted(self, color: Color32) -> Self {
        Self { tint: Some(color), ..self }
    }

    /// Names its keys in its tooltip.
    pub fn shortcut(self, shortcut: &'a str) -> Self {
        Self { shortcut, ..self }
    }

    fn tooltip(&self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            ui.label(self.label);
            if !self.shortcut.is_empty() {
                ui.add_space(sizes::GAP);
                ui.weak(self.shortcut);
            }
        });
    }
}

impl Widget for Button<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let margin = if self.emphasis == Emphasis::Quiet { sizes::INSET } else { sizes::PADDING };
        let icon_width = self.icon.map_or(0.0, |_| paint::ICON_SLOT);
        let labelled_width = || paint::text_width(ui, self.label, theme::BODY) + icon_width + 2.0 * margin;
        let width = if self.shows_label { labelled_width() } else { sizes::ROW };
        let (rect, response) = ui.allocate_exact_size(vec2(width, sizes::ROW), Sense::click());
        match self.on {
            Some(on) => paint::name_with_state(&response, Role::Button, self.label, on),
            None => paint::name(&response, Role::Button, self.label),
        }

        let (fill, color) = match self.emphasis {
            Emphasis::Primary => (colors::ACCENT, colors::TEXT_STRONG),
            _ if self.on == Some(true) => (colors::SELECTION, colors::TEXT_STRONG),
            _ if response.hovered() => (Color32::TRANSPARENT, colors::TEXT_STRONG),
            _ => (Color32::TRANSPARENT, if self.shows_label { colors::TEXT } else { colors::TEXT_WEAK }),
        };
        let (fill, color) = match self.tint {
            Some(tint) if self.on == Some(true) => (tint, colors::WINDOW),
            tint => (fill, tint.unwrap_or(color)),
        };
        if self.emphasis == Emphasis::Outlined {
            paint::outline(ui, rect, sizes::RADIUS, colors::BORDER);
        }
        paint::surface(ui, &response, rect, sizes::RADIUS, fill);
        let mut line = Line::new(ui, rect, if self.shows_label { margin } else { (width - sizes::ICON) / 2.0 });
        if let Some(icon) = self.icon {
            line.icon(icon, color);
        }
        if self.shows_label {
            line.text(self.label, theme::BODY, color);
        }
        if self.shows_label && self.shortcut.is_empty() {
            return response;
        }
        response.on_hover_ui(|ui| self.tooltip(ui)).on_disabled_hover_ui(|ui| self.tooltip(ui))
    }
}
