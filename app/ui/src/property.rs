//! A label beside its field.

use egui::{Align, Frame, Layout, Margin, Rect, Response, RichText, Sense, Ui, UiBuilder, vec2};

use crate::paint::{self, Line};
use crate::{Button, colors, icons, sizes, theme};

/// The label's part of the row. It depends only on the panel's width, so all fields start at one line.
const LABEL_SHARE: f32 = 0.42;
const WIDEST_LABEL: f32 = 180.0;

/// A row of an inspector. The label is only painted: the field inside carries the accessible name.
#[must_use]
pub struct Property<'a> {
    label: &'a str,
    help: &'a str,
    changed: bool,
    error: Option<&'a str>,
}

/// What the user did to a [`Property`].
pub struct PropertyOutput<R> {
    /// What its field returned.
    pub inner: R,
    /// Whether its reset button was clicked.
    pub reset: bool,
    /// Its label, for a context menu.
    pub label: Response,
    /// Where its field is.
    pub field_rect: Rect,
}

impl<'a> Property<'a> {
    /// A row with a label.
    pub fn new(label: &'a str) -> Self {
        Self { label, help: "", changed: false, error: None }
    }

    /// With a tooltip on its label.
    pub fn help(self, help: &'a str) -> Self {
        Self { help, ..self }
    }

    /// While `changed` from its default, it has a button named "Reset", followed by the label.
    pub fn changed(self, changed: bool) -> Self {
        Self { changed, ..self }
    }

    /// With what is wrong with the value written under it.
    pub fn error(self, error: Option<&'a str>) -> Self {
        Self { error, ..self }
    }

    /// Adds it to a panel. `field` is laid out from left to right.
    pub fn show<R>(self, ui: &mut Ui, field: impl FnOnce(&mut Ui) -> R) -> PropertyOutput<R> {
        let (rect, _) = paint::allocate_row(ui, sizes::ROW + sizes::GAP, Sense::hover());
        let mut columns = Line::new(ui, rect.shrink2(vec2(0.0, sizes::GAP / 2.0)), 0.0);
        let label_rect = columns.take_left((rect.width() * LABEL_SHARE).min(WIDEST_LABEL).round());
        let reset_rect = columns.take_right(sizes::ROW + 2.0 * sizes::GAP).shrink2(vec2(sizes::GAP, 0.0));
        let field_rect = columns.free.with_max_x(columns.free.right().max(columns.free.left()));

        let mut line = Line::new(ui, label_rect, sizes::GAP);
        line.take_left(sizes::PADDING - sizes::GAP);
        line.text(self.label, theme::BODY, if self.changed { colors::TEXT_STRONG } else { colors::TEXT_WEAK });
        let label = ui.interact(label_rect, ui.auto_id_with("label"), Sense::CLICK);
        paint::name(&label, egui::Role::Label, &format!("About {}", self.label));
        if line.cut || !self.help.is_empty() {
            label.clone().on_hover_ui(|ui| {
                ui.label(RichText::new(self.label).font(theme::bold(13.0)).strong());
                if !self.help.is_empty() {
                    ui.add_space(sizes::GAP);
                    ui.label(self.help);
                }
            });
        }

        let place = UiBuilder::new().id_salt(self.label).layout(Layout::left_to_right(Align::Center));
        let inner = field(&mut ui.new_child(place.max_rect(field_rect)));
        let mut right = paint::trailing(ui, reset_rect);
        let reset =
            self.changed && right.add(Button::icon_only(icons::RESET, &format!("Reset {}", self.label))).clicked();
        if let Some(error) = self.error {
            Frame::new().inner_margin(Margin::symmetric(sizes::PADDING as i8, 2)).show(ui, |ui| {
                ui.label(RichText::new(error).font(theme::SMALL).color(colors::ERROR));
            });
        }
        PropertyOutput { inner, reset, label, field_rect }
    }
}
