//! The Hierarchy.

mod dropping;
mod keys;

use std::collections::HashMap;

use beatwright_project::{FileKind, stem};
use beatwright_session::panels::PanelKind;
use beatwright_session::panels::hierarchy::{self, starts_hidden};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{
    Button, Finish, Row, Severity, banner, dropdown, empty_state, icons, inline_editor, search_field, sizes, toolbar,
};
use eframe::egui::{Align, Frame, Layout, Margin, Popup, ScrollArea, Sense, Ui, vec2};

pub use keys::read_entity_keys;

use super::dragging::{Dragged, Placing};
use super::{Keys, look_of};
use crate::sink::Sink;

#[derive(Default)]
pub struct HierarchyPanel {
    pub(super) keys: Keys,
    /// The id of the entity being renamed, and the name so far.
    renaming: Option<(String, String)>,
    /// The selection that has been scrolled into view.
    revealed: String,
    placing: Placing,
}

/// What the rows of one frame are drawn from.
struct Tree<'a> {
    sink: &'a Sink<'a>,
    workspace: &'a Workspace,
    rows: Vec<hierarchy::Row<'a>>,
    selection: std::rc::Rc<[usize]>,
    troubles: HashMap<usize, beatwright_plugin::Severity>,
}

fn about(command: &str, row: &hierarchy::Row<'_>) -> Call {
    Call::to(command).with("entity", row.entity.id.as_str())
}

fn tools(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    if workspace.is_in_prefab() {
        sink.icon_button(ui, "Hierarchy.LeavePrefab", icons::Icon('\u{e058}'), "Back to the scene");
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        Popup::menu(&ui.add(Button::icon_only(icons::ADD, "Add an entity")))
            .show(|ui| crate::menus::items_of(ui, sink, "Entity"));
        let paths: Vec<_> = workspace.project.paths(|kind| kind == FileKind::Scene).collect();
        let names: Vec<_> = paths.iter().map(|path| stem(path)).chain(["New scene…"]).collect();
        let open =
            format!("{}{}", stem(workspace.scene_path()), if workspace.is_in_prefab() { " (prefab)" } else { "" });
        match dropdown(ui, "Open scene", &open, &names).map(|index| paths.get(index)) {
            Some(Some(&path)) => sink.send(Call::to("Hierarchy.OpenScene").with("scene", path)),
            Some(None) => sink.send(Call::to("Scene.New")),
            None => {}
        }
    });
}

impl HierarchyPanel {
    pub fn begin_renaming(&mut self, workspace: &Workspace) {
        self.renaming = workspace.selected().map(|entity| (entity.id.clone(), entity.name.clone()));
        self.revealed.clear();
    }

    pub fn show(&mut self, ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
        toolbar(ui, "hierarchy", |ui| tools(ui, sink, workspace));
        if let Some(fault) = workspace.scene_document().and_then(|document| document.fault()) {
            banner(ui, Severity::Error, &fault.to_string(), |_| {});
        }
        let Some(scene) = workspace.scene() else {
            if empty_state(ui, icons::SCENE, "No scene", "A game is made of scenes.", Some("New scene…")) {
                sink.send(Call::to("Scene.New"));
            }
            return;
        };
        if !scene.entities.is_empty() {
            Frame::new().inner_margin(Margin::symmetric(8, 4)).show(ui, |ui| {
                if let Some(text) = search_field(ui, "Search entities", workspace.hierarchy_search(), false) {
                    sink.send(Call::to("Hierarchy.Search").with("text", text));
                    self.revealed.clear();
                }
            });
        }
        let (rows, selection, troubles) = (workspace.hierarchy(), workspace.selection(), workspace.troubles());
        let (tree, area) = (Tree { sink, workspace, rows, selection, troubles }, ui.available_rect_before_wrap());
        if self.keys.hold(ui, area, PanelKind::Hierarchy) {
            keys::travel(ui, &tree);
            read_entity_keys(ui, sink);
        }
        let background =
            ui.interact(area, ui.make_persistent_id("background"), Sense::CLICK).accessible_name("Below the entities");
        if background.clicked() || background.secondary_clicked() {
            sink.send_if_enabled(Call::to("Hierarchy.Deselect"));
            self.keys.wanted = !workspace.is_running();
        }
        background.context_menu(|ui| crate::menus::items_of(ui, sink, "Entity"));
        if scene.entities.is_empty() {
            let advice = "The Entity menu has ready-made pieces and whole genres.";
            if empty_state(ui, icons::ENTITY, "An empty scene", advice, Some("Create empty entity")) {
                sink.send(Call::to("Hierarchy.Create"));
            }
            dropping::at_the_end(ui, &tree, area, &mut self.placing);
        } else {
            self.rows(ui, &tree);
        }
        self.placing.show(ui, sink, workspace);
    }

    fn rows(&mut self, ui: &mut Ui, tree: &Tree<'_>) {
        let lead = tree.workspace.selected().map_or("", |entity| &entity.id);
        let area = ui.available_rect_before_wrap();
        self.renaming.take_if(|(id, _)| id != lead);
        // One row more than there are, so that there is always somewhere to drop at the top level.
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, sizes::ROW, tree.rows.len() + 1, |ui, visible| {
            if self.revealed != lead {
                if let Some(index) = tree.rows.iter().position(|row| row.entity.id == lead) {
                    let top = ui.cursor().top() + (index as f32 - visible.start as f32) * sizes::ROW;
                    ui.scroll_to_rect(ui.cursor().with_min_y(top).with_max_y(top + sizes::ROW), None);
                }
                lead.clone_into(&mut self.revealed);
            }
            for index in visible.start..visible.end.min(tree.rows.len()) {
                ui.push_id(&tree.rows[index].entity.id, |ui| self.row(ui, tree, index));
            }
            dropping::at_the_end(ui, tree, area.with_min_y(ui.cursor().top()), &mut self.placing);
            ui.allocate_space(vec2(1.0, sizes::ROW));
            dropping::scroll_near_the_edges(ui, area);
        });
    }

    fn row(&mut self, ui: &mut Ui, tree: &Tree<'_>, index: usize) {
        let (Tree { sink, workspace, .. }, row) = (tree, &tree.rows[index]);
        let (entity, is_selected) = (row.entity, tree.selection.binary_search(&row.position).is_ok());
        let icon = match (&entity.origin, entity.components.is_empty()) {
            _ if starts_hidden(entity) => icons::HIDDEN,
            (Some(_), _) => icons::PREFAB,
            (None, true) => icons::FOLDER,
            (None, false) => icons::ENTITY,
        };
        let widget = Row::new(&entity.name).in_tree(row.depth, row.expanded).selected(is_selected).icon(icon);
        let widget = widget.dimmed(starts_hidden(entity) || row.is_on_the_way);
        let trouble = tree.troubles.get(&row.position).into_iter();
        let output = trouble.fold(widget, |widget, &trouble| widget.badge("!", look_of(trouble).mark().1)).show(ui);
        let (response, held) = (output.response, ui.input(|input| input.modifiers));
        if output.toggled {
            sink.send(about("Hierarchy.Expand", row).with("open", row.expanded == Some(false)).with("all", held.alt));
        }
        if response.clicked() || response.secondary_clicked() && !is_selected {
            let mode = if held.command {
                "toggle"
            } else if held.shift {
                "range"
            } else {
                ""
            };
            sink.send(about("Hierarchy.Select", row).with("mode", mode));
        }
        if response.clicked() || response.secondary_clicked() || response.drag_stopped() {
            // Looking at an entity's outputs must not take the keys from a game that is being played.
            self.keys.wanted = !workspace.is_running();
        }
        if response.double_clicked() && held.is_none() {
            sink.send(about("Hierarchy.Rename", row));
        }
        // A drag selects nothing, so that the Inspector stays on the setting that it may be meant for.
        if response.drag_started() {
            let dragged = match workspace.scene().filter(|_| is_selected && tree.selection.len() > 1) {
                Some(scene) => {
                    let ids = tree.selection.iter().map(|&position| scene.entities[position].id.clone());
                    Dragged::Entities(ids.collect(), format!("{} entities", tree.selection.len()))
                }
                None => Dragged::Entities(vec![entity.id.clone()], entity.name.clone()),
            };
            response.dnd_set_drag_payload(dragged);
        }
        dropping::on_row(ui, tree, index, response.rect, output.label_rect.left(), &mut self.placing);
        response.context_menu(|ui| crate::menus::items_of(ui, sink, "Entity"));
        if let Some((_, name)) = self.renaming.as_mut().filter(|(id, _)| *id == entity.id) {
            self.keys.wanted = false;
            if let Some(finish) = inline_editor(ui, output.label_rect, "Entity name", name, true) {
                if finish == Finish::Commit {
                    sink.send(about("Hierarchy.Rename", row).with("name", name.as_str()));
                }
                (self.renaming, self.keys.wanted) = (None, ui.input(|input| !input.pointer.any_down()));
            }
        }
    }
}
