//! One setting's row or, for a list, its rows.

use beatwright_plugin::{Color, FieldInfo, FieldKind, Value, vec2};
use beatwright_runtime::has_formula;
use beatwright_session::panels::inspector::Field;
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Button, MenuItem, Property, colors, icons, sizes};
use eframe::egui::{Align, Layout, RichText, Ui};

use super::controls::{self, Control, MIXED};
use super::{group, note, remarks};
use crate::panels::fields::Change;
use crate::sink::Sink;

/// `set` is the call that resets it; with a value, it changes it.
pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, field: &Field<'_>, set: Call) {
    let (info, component) = (field.info, set.text("component"));
    if !info.group.is_empty() {
        group(ui, &info.group);
    }
    let is_this = |call: &Call| ["entity", "component", "setting"].iter().all(|name| call.get(name) == set.get(name));
    let refused =
        sink.refusal_of("Inspector.Set").filter(|refusal| is_this(&refusal.call)).map(|refusal| refusal.cause.as_str());
    let control = Control {
        workspace,
        component: &component,
        info,
        label: &info.name,
        value: &field.value,
        is_mixed: field.is_mixed,
    };
    let items = if let (true, Value::List(items)) = (info.list, &field.value) { Some(items) } else { None };
    let id = ui.make_persistent_id(("wants a formula", &info.key));
    let mut wants_formula = ui.data_mut(|data| data.remove_temp::<()>(id)).is_some();
    let row = Property::new(&info.name).help(&info.doc).changed(field.is_set || wants_formula).error(refused);
    let row = row.show(ui, |ui| match items {
        _ if wants_formula => controls::formula(ui, workspace, &info.name, ""),
        Some(items) => heading_of_list(ui, &control, items),
        None => control.show(ui),
    });
    let (mut change, mut value) = (row.inner, None);
    row.label.context_menu(|ui| {
        if ui.add_enabled(field.is_set, MenuItem::new("Reset").icon(icons::RESET)).clicked() {
            sink.send(set.clone());
        }
        match field.result.filter(|_| has_formula(&field.value) && info.kind != FieldKind::Entity) {
            Some(result) => {
                value = ui.add(MenuItem::new("Keep the value, not the formula")).clicked().then(|| result.clone())
            }
            None => wants_formula |= ui.add(MenuItem::new("Read from a table").icon(icons::FORMULA)).clicked(),
        }
    });
    if let Some(result) = field.result.filter(|_| field.remarks.is_empty() && info.kind != FieldKind::Entity) {
        note(ui, format!("= {result} {}", info.unit).trim_end(), colors::ACCENT_TEXT);
    }
    let items = items.filter(|_| !field.is_mixed).map_or(&[][..], Vec::as_slice);
    let has_remark_a_row = !items.is_empty() && field.remarks.len() == items.len();
    for index in 0..items.len() {
        change = ui.push_id((&info.key, index), |ui| row_of_list(ui, &control, items, index)).inner.or(change);
        remarks(ui, if has_remark_a_row { &field.remarks[index..=index] } else { &[] });
    }
    remarks(ui, if has_remark_a_row { &[] } else { &field.remarks });
    match change.or(value.map(Change::to)) {
        Some(Change { value, dragging, part }) => {
            sink.send(set.with("value", value).with("part", part).with("dragging", dragging))
        }
        None if row.reset && !wants_formula => sink.send(set),
        None if wants_formula && !row.reset => ui.data_mut(|data| _ = data.insert_temp(id, ())),
        None => {}
    }
}

/// What a new row of a list begins as.
fn new_item(info: &FieldInfo, items: &[Value]) -> Value {
    let first: Value = match info.kind {
        FieldKind::Bool => false.into(),
        FieldKind::Integer | FieldKind::Number => 0_f64.max(info.min.unwrap_or(0.0)).into(),
        FieldKind::Color => Color::WHITE.into(),
        FieldKind::Vec2 => vec2(0.0, 0.0).into(),
        FieldKind::Choice => info.options.first().map_or("", String::as_str).into(),
        _ => return "".into(),
    };
    items.last().cloned().unwrap_or(first)
}

fn heading_of_list(ui: &mut Ui, control: &Control<'_>, items: &[Value]) -> Option<Change> {
    let dropped = controls::dropped_on(ui, ui.available_rect_before_wrap(), control.workspace, control.info);
    let is_added = ui.add(Button::icon_only(icons::ADD, &format!("Add to {}", control.label))).clicked();
    let count = if control.is_mixed { MIXED.to_owned() } else { crate::status::counted(items.len(), "row") };
    ui.label(RichText::new(count).color(colors::TEXT_FAINT));
    let item = dropped.map(Value::from).or_else(|| is_added.then(|| new_item(control.info, items)))?;
    Some(Change::to(Value::List(items.iter().cloned().chain([item]).collect())))
}

fn row_of_list(ui: &mut Ui, list: &Control<'_>, items: &[Value], index: usize) -> Option<Change> {
    let label = format!("{} {}", list.label, index + 1);
    let (mut items, mut changed) = (items.to_vec(), None);
    ui.allocate_ui_with_layout(
        [ui.available_width(), sizes::ROW + sizes::GAP].into(),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.add_space(sizes::GAP);
            let is_removed = ui.add(Button::icon_only(icons::CLOSE, &format!("Remove {label}"))).clicked();
            let is_raised =
                ui.add_enabled(index > 0, Button::icon_only(icons::UP, &format!("Move {label} up"))).clicked();
            ui.add_space(sizes::GAP);
            let edited = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(sizes::PADDING);
                ui.add_sized(
                    [sizes::ROW, sizes::ROW],
                    eframe::egui::Label::new(RichText::new((index + 1).to_string()).color(colors::TEXT_FAINT)),
                );
                Control { label: &label, value: &items[index], ..*list }.show(ui)
            });
            changed = match edited.inner {
                Some(Change { value, dragging, part }) => {
                    // Typed text goes in beside the other part as it is, so that the session reads it as it would any number.
                    items[index] = match (&items[index], part) {
                        (Value::Vec2(point), "X") => format!("{value}; {}", point.y).into(),
                        (Value::Vec2(point), "Y") => format!("{}; {value}", point.x).into(),
                        _ => value,
                    };
                    Some(dragging)
                }
                None if is_removed => Some(false).inspect(|_| drop(items.remove(index))),
                None => is_raised.then_some(false).inspect(|_| items.swap(index - 1, index)),
            };
        },
    );
    changed.map(|dragging| Change { dragging, ..Change::to(Value::List(items)) })
}
