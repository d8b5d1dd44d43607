//! Choosing from a list.

use egui::{Color32, Popup, Rect, Response, Role, ScrollArea, Sense, Ui};

use super::TextField;
use crate::paint::{self, Line};
use crate::{MenuItem, colors, sizes, theme};

/// It ends in the middle of an item, so that a longer list is seen to go on.
const TALLEST_LIST: f32 = 403.0;

/// Shows `value`, which need not be among the `options`. Returns the index of another one when it is chosen.
pub fn dropdown(ui: &mut Ui, label: &str, value: &str, options: &[impl AsRef<str>]) -> Option<usize> {
    dropdown_at(ui, label, position_of(value, options).ok_or(value), options)
}

/// A [`dropdown`] whose options may read alike. `current` is the index of one, or else the text to show.
pub fn dropdown_at(
    ui: &mut Ui,
    label: &str,
    current: Result<usize, &str>,
    options: &[impl AsRef<str>],
) -> Option<usize> {
    let value = current.map_or_else(|text| text, |index| options[index].as_ref());
    let (rect, response) = paint::allocate_row(ui, sizes::ROW, Sense::click());
    paint::name_with_value(&response, Role::ComboBox, label, value);
    paint::surface(ui, &response, rect, sizes::RADIUS, colors::RAISED);
    let (field, arrow) = rect.split_left_right_at_x(rect.right() - sizes::ROW);
    paint::caret(ui, arrow.center(), true);
    Line::new(ui, field.with_max_x(field.right() + sizes::INSET), sizes::INSET).text(value, theme::BODY, colors::TEXT);
    list(&response, rect, current.ok(), options)
}

/// A [`TextField`] with a list of suggestions behind an arrow, which is named "Choose", followed by the label.
/// Returns the text that was typed or chosen.
pub fn editable_dropdown(ui: &mut Ui, label: &str, value: &str, options: &[impl AsRef<str>]) -> Option<String> {
    let (rect, field) = paint::allocate_row(ui, sizes::ROW, Sense::hover());
    let typed = TextField::new(label, value).show_in(ui, rect, 0.0, sizes::ROW);
    let arrow = ui.interact(rect.with_min_x(rect.right() - sizes::ROW), field.id.with("arrow"), Sense::click());
    paint::name(&arrow, Role::Button, &format!("Choose {label}"));
    paint::surface(ui, &arrow, arrow.rect, sizes::RADIUS, Color32::TRANSPARENT);
    paint::caret(ui, arrow.rect.center(), true);
    list(&arrow, rect, position_of(value, options), options).map(|index| options[index].as_ref().into()).or(typed)
}

fn position_of(value: &str, options: &[impl AsRef<str>]) -> Option<usize> {
    options.iter().position(|option| option.as_ref() == value)
}

fn list(opener: &Response, field: Rect, current: Option<usize>, options: &[impl AsRef<str>]) -> Option<usize> {
    let mut chosen = None;
    Popup::menu(opener).anchor(field).gap(sizes::GAP).show(|ui| {
        ui.set_min_width(field.width() - ui.spacing().menu_margin.sum().x - 2.0);
        ScrollArea::vertical().max_height(TALLEST_LIST).show(ui, |ui| {
            if options.is_empty() {
                ui.add_enabled(false, MenuItem::new("Nothing to choose from"));
            }
            for (index, option) in options.iter().map(AsRef::as_ref).enumerate() {
                if ui.add(MenuItem::new(option).checked(Some(index) == current)).clicked() {
                    chosen = (Some(index) != current).then_some(index);
                    ui.close();
                }
            }
        });
    });
    chosen
}
