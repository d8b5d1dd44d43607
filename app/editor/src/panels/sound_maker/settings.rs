//! The settings of the tune, or of the part that is selected.

use beatwright_plugin::Value;
use beatwright_project::stem;
use beatwright_session::Call;
use beatwright_session::panels::sound_maker::State;
use beatwright_synth::{Allowed, Setting};
use beatwright_ui::{Button, NumberField, Property, TextField, colors, dropdown, icons, sizes, slider, switch};
use eframe::egui::{ScrollArea, Ui, vec2};

use crate::panels::fields::Change;
use crate::panels::inspector::note;
use crate::sink::Sink;

const READOUT_WIDTH: f32 = 48.0;

/// A recipe's word as the interface writes it.
pub fn title(word: &str) -> String {
    let mut letters = word.chars();
    let title: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    if word == "lo-fi" { title } else { title.replace('-', " ") }
}

pub fn show(ui: &mut Ui, sink: &Sink<'_>, maker: &State) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(sizes::GAP);
        let part = maker.part.as_deref().unwrap_or_default();
        if part.is_empty() {
            name(ui, sink, &maker.path);
        } else {
            ui.horizontal(|ui| {
                ui.add_space(sizes::INSET);
                if ui.add(Button::icon_only(icons::CLOSE, "Back to the tune's settings")).clicked() {
                    sink.send(Call::to("SoundMaker.Select"));
                }
                ui.strong(title(part));
            });
        }
        for (setting, value, is_written) in maker.settings() {
            let set = Call::to("SoundMaker.Set").with("part", part).with("property", setting.key);
            ui.push_id((&maker.path, part), |ui| row(ui, sink, set, setting, &value, is_written));
        }
        if part.is_empty() && maker.tune.as_ref().is_some_and(|tune| !tune.is_composed() && !tune.is_effect()) {
            let text =
                format!("Its notes are written in {}. Click a part to change its instrument and its mix.", maker.path);
            note(ui, &text, colors::TEXT_FAINT);
        }
    });
}

fn name(ui: &mut Ui, sink: &Sink<'_>, path: &str) {
    let refusal = sink.refusal_of("Assets.Rename").filter(|refusal| refusal.call.text("path") == path);
    let row = Property::new("Name").help("Its chart, and whatever plays it, follow a new name.");
    let field = |ui: &mut Ui| ui.push_id(path, |ui| TextField::new("Tune name", stem(path)).show(ui)).inner;
    if let Some(name) = row.error(refusal.map(|refusal| &*refusal.cause)).show(ui, field).inner {
        sink.send(Call::to("Assets.Rename").with("path", path).with("name", name));
    }
}

fn row(ui: &mut Ui, sink: &Sink<'_>, set: Call, setting: Setting, value: &Value, is_written: bool) {
    let is_own = |call: &Call| ["part", "property"].iter().all(|name| call.get(name) == set.get(name));
    let refusal = sink.refusal_of("SoundMaker.Set").filter(|refusal| is_own(&refusal.call));
    let label = title(setting.key);
    // Without these it would be no tune, so they have nothing to go back to.
    let has_default = !matches!(setting.key, "style" | "effect");
    let row = Property::new(&label).help(setting.doc).changed(is_written && has_default);
    let output = row.error(refusal.map(|refusal| &*refusal.cause)).show(ui, |ui| control(ui, &label, setting, value));
    match output.inner {
        Some(Change { value, dragging, .. }) => sink.send(set.with("value", value).with("dragging", dragging)),
        None if output.reset => sink.send(set),
        None => {}
    }
}

fn control(ui: &mut Ui, label: &str, setting: Setting, value: &Value) -> Option<Change> {
    match setting.allowed {
        Allowed::Switch => switch(ui, label, *value == Value::Bool(true)).map(Change::to),
        Allowed::Choice(names) => {
            let titles: Vec<String> = names.iter().map(|name| title(name)).collect();
            dropdown(ui, label, &title(&value.to_string()), &titles).map(|index| Change::to(names[index]))
        }
        Allowed::Number { min, max, whole, unit } => {
            let number = value.number().unwrap_or(min);
            let step = match unit {
                _ if whole || max - min > 40.0 && unit != "dB" => 1.0,
                "dB" => 0.5,
                _ => 0.05,
            };
            let mut slid = None;
            if unit.is_empty() && !whole {
                let room = vec2((ui.available_width() - READOUT_WIDTH - sizes::GAP).max(0.0), sizes::ROW);
                ui.spacing_mut().item_spacing.x = sizes::GAP;
                slid = ui.allocate_ui(room, |ui| slider(ui, &format!("{label} slider"), number, min..=max, step)).inner;
            }
            let typed = NumberField::new(label, number).unit(unit).range(min..=max).step(step).show(ui);
            slid.or(typed).map(|edit| Change::of(edit, Value::Number))
        }
    }
}
