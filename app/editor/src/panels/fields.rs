//! The control for each kind of setting.

use beatwright_plugin::{Color, FieldKind, Value, Vec2, vec2};
use beatwright_session::panels::inspector::Field;
use beatwright_ui::{
    Button, Edit, NumberField, Property, TextField, color_field, dropdown_at, editable_dropdown, icons, sizes, switch,
};
use eframe::egui::{Align, Layout, Ui};

/// A new value. Text is for the session to read.
pub struct Change {
    pub value: Value,
    pub dragging: bool,
}

impl Change {
    fn to(value: impl Into<Value>) -> Self {
        Self { value: value.into(), dragging: false }
    }

    pub fn of<T>(edit: Edit<T>, value: impl Fn(T) -> Value) -> Self {
        match edit {
            Edit::Dragging(dragged) => Self { value: value(dragged), dragging: true },
            Edit::Finished(dragged) => Self::to(value(dragged)),
            Edit::Typed(text) => Self::to(text),
        }
    }
}

/// Shows a setting's row or, for a list, its rows. Gives its change, and whether it was reset.
pub fn setting(ui: &mut Ui, row: Property<'_>, field: &Field<'_>) -> (Option<Change>, bool) {
    let (true, Value::List(items)) = (field.info.list, &field.value) else {
        let output = row.show(ui, |ui| control(ui, &field.info.name, field, &field.value));
        return (output.inner, output.reset);
    };
    let mut items = items.clone();
    let output =
        row.show(ui, |ui| ui.add(Button::icon_only(icons::ADD, &format!("Add to {}", field.info.name))).clicked());
    let mut dragging = None;
    for index in 0..items.len() {
        let (number, label) = (format!("    {}", index + 1), format!("{} {}", field.info.name, index + 1));
        let Some(item) = items.get(index) else { break };
        let shown = ui.push_id((&field.info.key, index), |ui| {
            Property::new(&number).show(ui, |ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let removed = ui.add(Button::icon_only(icons::CLOSE, &format!("Remove {label}"))).clicked();
                    (
                        removed,
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| control(ui, &label, field, item))
                            .inner,
                    )
                })
            })
        });
        match shown.inner.inner.inner {
            (true, _) => (_, dragging) = (items.remove(index), Some(false)),
            (_, Some(change)) => (items[index], dragging) = (change.value, Some(change.dragging)),
            _ => {}
        }
    }
    if output.inner {
        let is_text = items.last().is_none_or(|item| item.text().is_some()) && field.info.kind != FieldKind::Color;
        items.push(if is_text { "".into() } else { items.last().cloned().unwrap_or(Color::WHITE.into()) });
        dragging = Some(false);
    }
    (dragging.map(|dragging| Change { value: Value::List(items), dragging }), output.reset)
}

fn control(ui: &mut Ui, label: &str, field: &Field<'_>, value: &Value) -> Option<Change> {
    let (info, text) = (field.info, value.to_string());
    let labels: Vec<_> = field.options.iter().map(|(label, _)| label).collect();
    match (info.kind, value, value.number()) {
        (FieldKind::Bool, Value::Bool(on), _) => switch(ui, label, *on).map(Change::to),
        (FieldKind::Integer | FieldKind::Number, _, Some(number)) => {
            let is_coarse = info.kind == FieldKind::Integer || info.default.number() >= Some(20.0) || info.unit == "°";
            let range = info.min.unwrap_or(f64::MIN)..=info.max.unwrap_or(f64::MAX);
            let control = NumberField::new(label, number).unit(&info.unit).range(range);
            control.step(if is_coarse { 1.0 } else { 0.01 }).show(ui).map(|edit| Change::of(edit, Value::Number))
        }
        (FieldKind::Color, Value::Color(color), _) => {
            color_field(ui, label, color.0, &text).map(|edit| Change::of(edit, |rgba| Color(rgba).into()))
        }
        (FieldKind::Vec2, Value::Vec2(point), _) => point_control(ui, label, *point),
        (FieldKind::Choice | FieldKind::Entity, ..) => {
            let current = field.options.iter().position(|(_, option)| *option == text).ok_or(&*text);
            dropdown_at(ui, label, current, &labels).map(|index| Change::to(field.options[index].1.as_str()))
        }
        _ if labels.is_empty() => TextField::new(label, &text).show(ui).map(Change::to),
        _ => editable_dropdown(ui, label, &text, &labels).map(Change::to),
    }
}

fn point_control(ui: &mut Ui, label: &str, Vec2 { x, y }: Vec2) -> Option<Change> {
    let half = eframe::egui::vec2((ui.available_width() - sizes::GAP) / 2.0, sizes::ROW);
    ui.spacing_mut().item_spacing.x = sizes::GAP;
    let mut part = |axis: &str, number: f32| {
        let label = format!("{label} {axis}");
        ui.allocate_ui(half, |ui| NumberField::new(&label, number.into()).prefix(axis).step(0.05).show(ui)).inner
    };
    // Typed text goes in beside the other part as it is, so that the session reads it as it would any number.
    match (part("X", x), part("Y", y)) {
        (Some(Edit::Typed(text)), _) => Some(Change::to(format!("{text}; {y}"))),
        (_, Some(Edit::Typed(text))) => Some(Change::to(format!("{x}; {text}"))),
        (Some(edit), _) => Some(Change::of(edit, |x| vec2(x as f32, y).into())),
        (_, edit) => edit.map(|edit| Change::of(edit, |y| vec2(x, y as f32).into())),
    }
}
