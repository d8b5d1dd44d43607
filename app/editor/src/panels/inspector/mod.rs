//! The Inspector.

pub(super) mod controls;
mod influences;
mod setting;

use beatwright_plugin::{FieldKind, Value};
use beatwright_project::scene::Entity;
use beatwright_project::stem;
use beatwright_runtime::Remark;
use beatwright_session::panels::inspector::Section;
use beatwright_session::{Call, Workspace};
use beatwright_ui::{
    Button, Entry, Picker, Property, TextField, colors, empty_state, icons, pick_list, section, sizes, theme,
};
use eframe::egui::{Color32, Frame, Key, Label, Margin, Popup, PopupCloseBehavior, RichText, ScrollArea, Ui};

use super::dragging::as_list;
use super::look_of;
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
    let Some((scene, entity)) = workspace.scene().zip(workspace.selected()) else {
        let advice = "Select an entity in the Scene view or the Hierarchy to see its settings.";
        empty_state(ui, icons::INSPECTOR, "Nothing selected", advice, None);
        return;
    };
    // A field commits as a click elsewhere begins, and its call must be for the entities that it showed. A great many are
    // left to the selection, which that click has not changed yet either.
    const MOST_NAMED: usize = 16;
    let selection = workspace.selection();
    let ids: Vec<_> = selection.iter().take(MOST_NAMED).map(|&position| scene.entities[position].id.clone()).collect();
    let entities = if selection.len() < MOST_NAMED { as_list(&ids) } else { Value::Empty };
    let about = |command: &str| Call::to(command).with("entity", entities.clone());
    ScrollArea::vertical().id_salt(&entity.id).auto_shrink(false).show(ui, |ui| {
        ui.push_id(&entity.id, |ui| {
            identity(ui, sink, workspace, entity, &about);
            ui.push_id("influences", |ui| influences::show(ui, sink, workspace));
            let mut sections = workspace.inspector();
            // What it does matters more than where it is.
            sections.rotate_left(1);
            for part in &sections {
                component(ui, sink, workspace, part, &about);
            }
            add_component(ui, sink, workspace, about("Inspector.AddComponent"));
        });
    });
}

/// Begins a call that is about the selected entities.
type About<'a> = &'a dyn Fn(&str) -> Call;

fn identity(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, entity: &Entity, about: About<'_>) {
    let (entities, selection) = (workspace.scene().map_or(&[][..], |scene| &scene.entities), workspace.selection());
    ui.add_space(sizes::GAP);
    if selection.len() > 1 {
        fact(
            ui,
            "Selected",
            "The settings that they share are changed for them all.",
            &format!("{} entities", selection.len()),
        );
    } else if let Some(name) = Property::new("Name").show(ui, |ui| TextField::new("Name", &entity.name).show(ui)).inner
    {
        sink.send(Call::to("Hierarchy.Rename").with("entity", entity.id.as_str()).with("name", name));
    }
    let is_shared = selection.iter().all(|&position| entities[position].parent == entity.parent);
    let (id, name) =
        entity.parent.filter(|_| is_shared).map_or(("", ""), |parent| (&entities[parent].id, &entities[parent].name));
    let row = Property::new("Parent").help("It moves, hides and pauses with the entity above it.").show(ui, |ui| {
        let (rect, picker) = (
            ui.available_rect_before_wrap(),
            Picker::new("Parent", name).hint(if is_shared { "None" } else { controls::MIXED }),
        );
        controls::pick(ui, picker, id, || workspace.entity_options())
            .or_else(|| controls::dropped(ui, rect, workspace, FieldKind::Entity))
    });
    if let Some(parent) = row.inner.filter(|parent| parent != id || !is_shared) {
        sink.send(about("Hierarchy.Reparent").with("parent", parent));
    }
    if let Some(origin) = entity.origin.as_ref().filter(|_| selection.len() == 1) {
        let help = format!(
            "It follows {}. A setting that is changed here is this instance's own until it is reset.",
            origin.prefab
        );
        Property::new("Prefab").help(&help).show(ui, |ui| {
            sink.icon_button(ui, "Hierarchy.OpenPrefab", icons::RENAME, "Open the prefab");
            sink.icon_button(ui, "Hierarchy.Unpack", icons::Icon('\u{e2e4}'), "Unpack this instance");
            ui.add(Label::new(stem(&origin.prefab)).truncate());
        });
    }
    ui.add_space(sizes::GAP);
    ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), (1.0, colors::DIVIDER));
}

fn component(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, part: &Section<'_>, about: About<'_>) {
    let about = |command| about(command).with("component", part.key);
    let title = part.info.map_or(part.key, |info| &info.name);
    let actions = |ui: &mut Ui| {
        let is_own = !part.key.is_empty() && !part.is_inherited;
        if is_own && ui.add(Button::icon_only(icons::DELETE, &format!("Remove {title}"))).clicked() {
            sink.send(about("Inspector.RemoveComponent"));
        }
    };
    let body = |ui: &mut Ui| {
        remarks(ui, &part.remarks);
        if !part.outputs.is_empty() {
            ui.push_id("outputs", |ui| outputs(ui, part));
        }
        for field in &part.fields {
            setting::show(ui, sink, workspace, field, about("Inspector.Set").with("setting", field.info.name.as_str()));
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
    let id = ui.make_persistent_id("shown");
    let shown = ui.data(|data| data.get_temp(id)).unwrap_or(true);
    let row = Property::new("Live outputs").help("What it tells the rest of the game, as the game plays.");
    if let Some(shown) = row.show(ui, |ui| beatwright_ui::switch(ui, "Live outputs", shown)).inner {
        ui.data_mut(|data| data.insert_temp(id, shown));
    }
    for (info, name, value) in part.outputs.iter().filter(|_| shown) {
        fact(ui, name, &info.doc, format!("{} {}", steady_text(value), info.unit).trim_end());
    }
    ui.add_space(sizes::GAP);
    ui.painter().hline(ui.max_rect().x_range().shrink(sizes::PADDING), ui.cursor().top(), (1.0, colors::DIVIDER));
    ui.add_space(sizes::GAP);
}

/// With two decimals, so that a value that changes in every frame can be read.
fn steady_text(value: &Value) -> String {
    match value {
        Value::Number(number) => format!("{number:.2}"),
        Value::Vec2(point) => format!("{:.2}, {:.2}", point.x, point.y),
        Value::List(items) => Vec::from_iter(items.iter().map(steady_text)).join("; "),
        other => other.to_string(),
    }
}

fn add_component(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, add: Call) {
    ui.add_space(sizes::PADDING);
    let button = ui.vertical_centered(|ui| ui.add(Button::new("Add component").icon(icons::ADD).outlined())).inner;
    let id = button.id.with("search");
    let mut search: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(380.0);
        let (mut kinds, is_escaped) =
            (workspace.addable_components(), ui.input(|input| input.key_pressed(Key::Escape)));
        let closeness = |name: &str| beatwright_session::fit(&search, name);
        kinds.retain(|(_, info)| closeness(&info.name).is_some());
        kinds.sort_by_key(|(_, info)| std::cmp::Reverse(closeness(&info.name)));
        let entries = kinds.iter().map(|(_, info)| Entry { label: &info.name, detail: &info.doc, ..Entry::default() });
        let picked = pick_list(ui, "Search components", &mut search, &Vec::from_iter(entries));
        ui.data_mut(|data| data.insert_temp(id, search));
        if let Some(index) = picked {
            sink.send(add.with("component", kinds[index].0));
        }
        if picked.is_some() || is_escaped {
            ui.close();
        }
    });
    ui.add_space(sizes::PADDING);
}
