//! A plugin's fields, which are the Inspector's own.

use beatwright_plugin::editor::wire::{Widget, WidgetKind};
use beatwright_plugin::{FieldInfo, FieldKind, Value};
use beatwright_session::Call;
use beatwright_ui::{NumberField, Property, TextField, colors, meter, sizes, slider, text_area};
use eframe::egui::{Align, Layout, RichText, Ui, UiBuilder, vec2};

use super::Presenter;
use super::layout::{Flow, height_to_fill};
use crate::panels::fields::Change;
use crate::panels::inspector::controls::Control;

const NUMBER_WIDTH: f32 = 64.0;
const FIELD_WIDTH: f32 = 128.0;

fn slide(ui: &mut Ui, widget: &Widget, field: &FieldInfo) -> Option<Change> {
    let (number, least) = (widget.value.number().unwrap_or(0.0), field.min.unwrap_or(0.0));
    let range = least..=field.max.unwrap_or(1.0).max(least);
    let step = if widget.step > 0.0 { widget.step } else { 0.01 };
    let room = vec2((ui.available_width() - NUMBER_WIDTH - sizes::INSET).max(sizes::ROW), sizes::ROW);
    ui.spacing_mut().item_spacing.x = sizes::INSET;
    let ends = widget.ends.map_or(range.clone(), |[start, end]| start..=end.max(start));
    let slid = ui.allocate_ui(room, |ui| slider(ui, &widget.label, number, ends, step)).inner;
    let label = format!("{} value", widget.label);
    let typed = NumberField::new(&label, number).unit(&field.unit).range(range).step(step).show(ui);
    slid.or(typed).map(|edit| Change::of(edit, Value::Number))
}

impl Presenter<'_> {
    pub(super) fn setting(&self, widget: &Widget, Change { value, dragging, part }: Change) -> Call {
        // Typed text goes in beside the other part as it is, so that the session reads it as it would any number.
        let value = match (&widget.value, part) {
            (Value::Vec2(point), "X") => format!("{value}; {}", point.y).into(),
            (Value::Vec2(point), "Y") => format!("{}; {value}", point.x).into(),
            _ => value,
        };
        self.call("Set").with("property", widget.id.as_str()).with("value", value).with("dragging", dragging)
    }

    fn control(&self, ui: &mut Ui, widget: &Widget) {
        let (Widget { label, value, .. }, plain) = (widget, FieldInfo::default());
        let info = widget.field.as_deref().unwrap_or(&plain);
        let change = match widget.kind {
            WidgetKind::Meter => return drop(meter(ui, label, value.number().unwrap_or(0.0) as f32)),
            WidgetKind::Slider => slide(ui, widget, info),
            // The Inspector would take text that begins with = for a formula.
            _ if info.kind == FieldKind::Text => TextField::new(label, &value.to_string()).show(ui).map(Change::to),
            _ => Control { workspace: self.workspace, component: "", info, label, value, is_mixed: false }.show(ui),
        };
        change.into_iter().for_each(|change| self.sink.send(self.setting(widget, change)));
    }

    /// A label beside its control.
    pub(super) fn property(&self, ui: &mut Ui, widget: &Widget, flow: Flow) {
        if matches!(flow, Flow::Down(_)) {
            let refusal = self.sink.refusal_of(&self.name.command("Set"));
            let refused = refusal.filter(|refusal| refusal.call.text("property") == widget.id);
            let row = Property::new(&widget.label).help(&widget.help).error(refused.map(|refusal| &*refusal.cause));
            return drop(ui.push_id(&widget.id, |ui| row.show(ui, |ui| self.control(ui, widget)).inner));
        }
        let label = ui.label(RichText::new(&widget.label).color(colors::TEXT_WEAK));
        if !widget.help.is_empty() {
            label.on_hover_text(&widget.help);
        }
        let width = match (widget.kind, widget.field.as_ref().map(|field| field.kind)) {
            (WidgetKind::Slider, _) => FIELD_WIDTH + NUMBER_WIDTH,
            (_, Some(FieldKind::Bool)) => sizes::BAR,
            (_, Some(FieldKind::Integer | FieldKind::Number)) => NUMBER_WIDTH,
            _ => FIELD_WIDTH,
        };
        let (_, rect) = ui.allocate_space(vec2(width, sizes::ROW));
        let place = UiBuilder::new().id_salt(&widget.id).max_rect(rect).layout(Layout::left_to_right(Align::Center));
        self.control(&mut ui.new_child(place), widget);
    }

    pub(super) fn text_area(&self, ui: &mut Ui, widget: &Widget) {
        let (text, height) = (widget.value.text().unwrap_or(""), height_to_fill(ui));
        let edit = ui.push_id(&widget.id, |ui| text_area(ui, &widget.label, text, height)).inner;
        edit.into_iter().for_each(|edit| self.sink.send(self.setting(widget, Change::of(edit, Value::Text))));
    }
}
