//! The Inspector.

use beatwright_plugin::Value;
use beatwright_project::scene::Entity;
use beatwright_runtime::Remark;
use beatwright_session::panels::inspector::{Field, Section};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{
    Button, MenuItem, Property, TextField, colors, dropdown_at, empty_state, icons, section, sizes, theme,
};
use eframe::egui::{Color32, Frame, Label, Margin, Popup, RichText, ScrollArea, Ui};

use super::{fields, look_of};
use crate::sink::Sink;

/// Small text across the panel, under a row or in place of one.
pub fn note(ui: &mut Ui, text: &str, color: Color32) {
    Frame::new().inner_margin(Margin::symmetric(sizes::PADDING as i8, 3)).show(ui, |ui| {
        ui.label(RichText::new(text).font(theme::SMALL).color(color));
    });
}

/// The heading of some rows.
pub fn group(ui: &mut Ui, title: &str) {
    ui.add_space(sizes::INSET);
    Frame::new().inner_margin(Margin::symmetric(sizes::PADDING as i8, 3)).show(ui, |ui| {
        ui.label(RichText::new(title).font(theme::bold(12.0)).color(colors::TEXT_FAINT));
    });
}

/// A row that only tells.
pub fn fact(ui: &mut Ui, label: &str, help: &str, text: &str) {
    Property::new(label).help(help).show(ui, |ui| {
        ui.add_space(sizes::INSET);
        ui.add(Label::new(RichText::new(text).color(colors::TEXT)).truncate());
    });
}

fn remarks(ui: &mut Ui, remarks: &[&Remark]) {
    const MOST_SHOWN: usize = 3;
    for remark in remarks.iter().take(MOST_SHOWN) {
        let color = match look_of(remark.problem.severity) {
            beatwright_ui::Severity::Info => colors::TEXT_FAINT,
            trouble => trouble.mark().1,
        };
        note(ui, &remark.cause, color);
    }
    if remarks.len() > MOST_SHOWN {
        note(ui, &format!("{} more are in Output.", remarks.len() - MOST_SHOWN), colors::TEXT_FAINT);
    }
}

pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let Some(entity) = workspace.selected() else {
        empty_state(
            ui,
            icons::INSPECTOR,
            "Nothing selected",
            "Select an entity in the Hierarchy to see its settings.",
            None,
        );
        return;
    };
    ScrollArea::vertical().id_salt(&entity.id).auto_shrink(false).show(ui, |ui| {
        ui.push_id(&entity.id, |ui| {
            identity(ui, sink, workspace, entity);
            let mut sections = workspace.inspector();
            // What it does matters more than where it is.
            sections.rotate_left(1);
            for part in &sections {
                component(ui, sink, entity, part);
            }
            add_component(ui, sink, workspace);
        });
    });
}

fn identity(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, entity: &Entity) {
    let about = |command| Call::to(command).with("entity", entity.id.as_str());
    ui.add_space(sizes::GAP);
    if let Some(name) = Property::new("Name").show(ui, |ui| TextField::new("Name", &entity.name).show(ui)).inner {
        sink.send(about("Hierarchy.Rename").with("name", name));
    }
    let entities = workspace.scene().map_or(&[][..], |scene| &scene.entities);
    let names: Vec<_> = ["None"].into_iter().chain(entities.iter().map(|entity| entity.name.as_str())).collect();
    let current = Ok(entity.parent.map_or(0, |parent| parent + 1));
    let row = Property::new("Parent").help("It moves, hides and pauses with the entity above it.");
    if let Some(index) = row.show(ui, |ui| dropdown_at(ui, "Parent", current, &names)).inner {
        sink.send(
            about("Hierarchy.Reparent").with("parent", index.checked_sub(1).map_or("", |parent| &entities[parent].id)),
        );
    }
    ui.add_space(sizes::GAP);
    ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), (1.0, colors::DIVIDER));
}

fn component(ui: &mut Ui, sink: &Sink<'_>, entity: &Entity, part: &Section<'_>) {
    let about = |command| Call::to(command).with("entity", entity.id.as_str()).with("component", part.key);
    let title = part.info.map_or(part.key, |info| &info.name);
    let actions = |ui: &mut Ui| {
        if !part.key.is_empty() && ui.add(Button::icon_only(icons::DELETE, &format!("Remove {title}"))).clicked() {
            sink.send(about("Inspector.RemoveComponent"));
        }
    };
    let body = |ui: &mut Ui| {
        remarks(ui, &part.remarks);
        if !part.outputs.is_empty() {
            outputs(ui, part);
        }
        for field in &part.fields {
            setting(ui, sink, field, about("Inspector.Set").with("setting", field.info.name.as_str()));
        }
        for stored in part.stored.iter().filter(|_| part.info.is_none()) {
            fact(ui, &stored.key, "", &stored.value.to_string());
        }
    };
    let icon = if part.key.is_empty() { icons::ENTITY } else { icons::COMPONENT };
    let header = ui.push_id(part.key, |ui| section(ui, icon, title, actions, body)).inner;
    if let Some(info) = part.info {
        header.on_hover_text(&info.doc);
    }
}

fn outputs(ui: &mut Ui, part: &Section<'_>) {
    let id = ui.make_persistent_id("shows outputs");
    let shown = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let row = Property::new("Live outputs").help("What it tells the rest of the game, as the game plays.");
    if let Some(shown) = row.show(ui, |ui| beatwright_ui::switch(ui, "Live outputs", shown)).inner {
        ui.data_mut(|data| data.insert_temp(id, shown));
    }
    for (info, value) in part.outputs.iter().filter(|_| shown) {
        let text = match value {
            Value::Number(number) => format!("{number:.2} {}", info.unit),
            other => format!("{other} {}", info.unit),
        };
        fact(ui, &info.name, &info.doc, &text);
    }
}

/// `set` is the call that resets it; with a value, it changes it.
fn setting(ui: &mut Ui, sink: &Sink<'_>, field: &Field<'_>, set: Call) {
    let info = field.info;
    if !info.group.is_empty() {
        group(ui, &info.group);
    }
    let is_this = |call: &Call| ["entity", "component", "setting"].iter().all(|name| call.get(name) == set.get(name));
    let refused =
        sink.refusal_of("Inspector.Set").filter(|refusal| is_this(&refusal.call)).map(|refusal| refusal.cause.as_str());
    let row = Property::new(&info.name).help(&info.doc).changed(field.is_set).error(refused);
    let (change, reset) = fields::setting(ui, row, field);
    if let Some(fields::Change { value, dragging }) = change {
        sink.send(set.with("value", value).with("dragging", dragging));
    } else if reset {
        sink.send(set);
    }
    remarks(ui, &field.remarks);
}

fn add_component(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    ui.add_space(sizes::PADDING);
    let button = ui.vertical_centered(|ui| ui.add(Button::new("Add component").icon(icons::ADD).outlined())).inner;
    Popup::menu(&button).show(|ui| {
        ScrollArea::vertical().max_height(ui.ctx().content_rect().height() / 2.0).show(ui, |ui| {
            for (key, info) in workspace.addable_components() {
                if ui.add(MenuItem::new(&info.name)).on_hover_text(&info.doc).clicked() {
                    sink.send(Call::to("Inspector.AddComponent").with("component", key));
                }
            }
        });
    });
    ui.add_space(sizes::PADDING);
}
