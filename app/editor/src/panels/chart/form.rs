//! The selection's cells, edited in the strip under the timeline.

use beatwright_plugin::{Color, FieldKind, ItemField, Value};
use beatwright_project::alike;
use beatwright_session::Call;
use beatwright_session::panels::chart::{Form, FormField, Layer};
use beatwright_ui::{
    Button, Entry, MenuItem, NumberField, Picked, Picker, TextField, color_field, colors, dropdown, icons, sizes, theme,
};
use eframe::egui::{Label, Popup, RichText, Sense, Shape, Ui, vec2};

use super::rows::curve_within;
use super::tools::sized;
use crate::panels::fields::Change;
use crate::panels::inspector::controls::MIXED;
use crate::sink::Sink;

const LANE_WIDTH: f32 = 112.0;
const LENGTH_WIDTH: f32 = 96.0;
const FIELD_WIDTH: f32 = 148.0;
/// The room that a field's label and buttons take beside it.
const TRIMMINGS: f32 = 62.0;

fn set_cell(sink: &Sink<'_>, column: &str, Change { value, dragging, .. }: Change) {
    sink.send(Call::to("Chart.SetCell").with("column", column).with("value", value).with("dragging", dragging));
}

/// The fields shrink together to fit the panel.
pub fn show(ui: &mut Ui, sink: &Sink<'_>, layer: Layer<'_>, form: &Form<'_>) {
    let (columns, count) = (layer.view.columns(), form.fields.len() as f32);
    let has_lanes = layer.added.is_some() && layer.lanes.len() > 1;
    let has_length = layer.added.is_some() && !columns.length.is_empty();
    let wanted = f32::from(has_lanes) * LANE_WIDTH + f32::from(has_length) * LENGTH_WIDTH + count * FIELD_WIDTH;
    let fit = ((ui.available_width() - count * TRIMMINGS) / wanted).clamp(0.4, 1.0);
    ui.spacing_mut().item_spacing.x = sizes::GAP;
    if has_lanes {
        let names: Vec<_> = layer.lanes.iter().map(|lane| lane.name.as_str()).collect();
        let (label, shown) =
            (format!("{} of the selection", columns.lane), form.lane.map(|lane| layer.lane_name(lane)));
        let chosen = sized(ui, LANE_WIDTH * fit, &label, |ui| dropdown(ui, &label, shown.unwrap_or(MIXED), &names));
        chosen.into_iter().for_each(|index| set_cell(sink, &columns.lane, Change::to(index as i64 + 1)));
    }
    for FormField { field, value } in &form.fields {
        ui.add_space(sizes::GAP);
        let title = RichText::new(&field.column).font(theme::SMALL).color(colors::TEXT_WEAK);
        ui.add(Label::new(title).selectable(false)).on_hover_text(&field.doc);
        let typed = sized(ui, FIELD_WIDTH * fit, &field.doc, |ui| control(ui, field, value.as_ref()));
        if let Some(change) = typed.or(words(ui, field)) {
            set_cell(sink, &field.column, change);
        }
        show_curve(ui, layer, field, value.as_ref());
        if let Ok(command) = sink.session.commands.find(&field.command) {
            let title = command.menu.rsplit('/').next().filter(|title| !title.is_empty()).unwrap_or(&command.id);
            sink.button(ui, &command.id, Button::new(title).outlined());
        }
    }
    if has_length {
        let (label, text) =
            (format!("{} of the selection", columns.length), form.length.map(|beats| beats.to_string()));
        let length = NumberField::new(&label, form.length.unwrap_or_default().to_f64()).prefix(&columns.length);
        let length = length.text(text.as_deref().unwrap_or(MIXED)).step(0.25).range(0.0..=f64::MAX);
        if let Some(edit) = sized(ui, LENGTH_WIDTH * fit, "How many beats it takes", |ui| length.show(ui)) {
            set_cell(sink, &columns.length, Change::of(edit, Value::Number));
        }
    }
}

/// `None` is a value in which the selected items differ.
fn control(ui: &mut Ui, field: &ItemField, value: Option<&Value>) -> Option<Change> {
    let (info, label) = (field.info(), format!("{} of the selection", field.column));
    let (text, hint) = value.map_or((String::new(), MIXED), |value| (value.to_string(), &field.hint));
    let shown = if text.is_empty() { hint } else { &text };
    match (info.kind, value) {
        (FieldKind::Color, _) => {
            let color = if let Some(Value::Color(color)) = value { *color } else { Color::WHITE };
            color_field(ui, &label, color.0, shown).map(|edit| Change::of(edit, |rgba| Color(rgba).into()))
        }
        (FieldKind::Integer | FieldKind::Number, _) => {
            let range = info.min.unwrap_or(f64::MIN)..=info.max.unwrap_or(f64::MAX);
            let step = if info.kind == FieldKind::Integer || info.unit == "°" { 1.0 } else { 0.01 };
            let number = value.and_then(Value::number);
            let control = NumberField::new(&label, number.unwrap_or(0.0)).range(range).step(step);
            let control = if number.is_some() { control.unit(&info.unit) } else { control.text(shown) };
            control.show(ui).map(|edit| Change::of(edit, Value::Number))
        }
        (FieldKind::Vec2, Some(Value::Vec2(point))) => point_control(ui, &label, [point.x, point.y]),
        (FieldKind::Choice, _) => dropdown(ui, &label, shown, &info.options).map(|at| Change::to(&*info.options[at])),
        (FieldKind::Text, _) if !info.options.is_empty() => {
            let picker = Picker::new(&label, &text).hint(hint).typeable();
            let picked = picker.show(ui, || info.options, |option| Entry { label: option, ..Entry::default() });
            picked.map(|(Picked::Listed(text) | Picked::Typed(text))| Change::to(text))
        }
        _ => TextField::new(&label, &text).hint(hint).selects_on_click().show(ui).map(Change::to),
    }
}

fn point_control(ui: &mut Ui, label: &str, parts: [f32; 2]) -> Option<Change> {
    let (half, mut change) = (vec2((ui.available_width() - sizes::GAP) / 2.0, sizes::ROW), None);
    for (index, name) in ["X", "Y"].into_iter().enumerate() {
        let label = format!("{label} {name}");
        let control = NumberField::new(&label, parts[index].into()).prefix(name).step(0.05);
        if let Some(edit) = ui.allocate_ui(half, |ui| control.show(ui)).inner {
            let (part, mut texts) = (Change::of(edit, Value::Number), parts.map(|part| part.to_string()));
            texts[index] = part.value.to_string();
            // A semicolon parts them, since what was typed may have a decimal comma.
            change = Some(Change { value: texts.join("; ").into(), ..part });
        }
    }
    change
}

/// The words that a colour, a number or a point may be instead, behind a button.
fn words(ui: &mut Ui, field: &ItemField) -> Option<Change> {
    if field.options.is_empty() || matches!(field.info().kind, FieldKind::Choice | FieldKind::Text) {
        return None;
    }
    let button = ui.add(Button::icon_only(icons::MORE, &format!("Other choices of {}", field.column)));
    let menu = Popup::menu(&button).show(|ui| field.options.iter().find(|word| ui.add(MenuItem::new(word)).clicked()));
    menu?.inner.map(|word| Change::to(word.as_str()))
}

fn show_curve(ui: &mut Ui, layer: Layer<'_>, field: &ItemField, value: Option<&Value>) {
    let Some(added) = layer.added.filter(|added| alike(&added.curve_column, &field.column)) else { return };
    let (rect, _) = ui.allocate_exact_size(vec2(sizes::ROW, sizes::ROW), Sense::hover());
    let name = value.map(Value::to_string);
    if let Some(curve) = added.curves.iter().find(|curve| name.as_ref().is_some_and(|name| alike(&curve.name, name))) {
        let points = curve_within(&curve.heights, rect.shrink(3.0)).collect();
        ui.painter().add(Shape::line(points, (1.5, colors::ACCENT_TEXT)));
    }
}
