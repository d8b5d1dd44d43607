//! The Hierarchy.

use beatwright_project::{FileKind, stem};
use beatwright_session::panels::{PanelKind, hierarchy};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Finish, Row, Severity, banner, dropdown, empty_state, icons, inline_editor, sizes, toolbar};
use eframe::egui::{Align, Key, Layout, Modifiers, ScrollArea, Ui};

use super::{Keys, look_of};
use crate::sink::Sink;

#[derive(Default)]
pub struct HierarchyPanel {
    keys: Keys,
    /// The id of the entity being renamed, and the name so far.
    renaming: Option<(String, String)>,
    /// The selection that has been scrolled into view.
    revealed: String,
}

fn about(command: &str, row: &hierarchy::Row<'_>) -> Call {
    Call::to(command).with("entity", row.entity.id.as_str())
}

impl HierarchyPanel {
    pub fn show(&mut self, ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
        toolbar(ui, "hierarchy", |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                sink.icon_button(ui, "Hierarchy.Create", icons::ADD, "Create an entity");
                let paths: Vec<_> = workspace.project.paths(|kind| kind == FileKind::Scene).collect();
                let names: Vec<_> = paths.iter().map(|path| stem(path)).collect();
                if let Some(index) = dropdown(ui, "Scene", workspace.scene().map_or("", |scene| scene.name()), &names) {
                    sink.send(Call::to("Hierarchy.OpenScene").with("scene", paths[index]));
                }
            });
        });
        if let Some(fault) = workspace.scene_document().and_then(|document| document.fault()) {
            banner(ui, Severity::Error, &fault.to_string(), |_| {});
        }
        let rows = workspace.hierarchy();
        if workspace.scene().is_none() {
            empty_state(ui, icons::SCENE, "No scene", "Put a .scene file in the project's Scenes folder.", None);
        } else if rows.is_empty() {
            if empty_state(
                ui,
                icons::ENTITY,
                "An empty scene",
                "The Entity menu has ready-made pieces.",
                Some("Create empty entity"),
            ) {
                sink.send(Call::to("Hierarchy.Create"));
            }
        } else {
            self.tree(ui, sink, workspace, &rows);
        }
    }

    fn tree(&mut self, ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, rows: &[hierarchy::Row<'_>]) {
        let selected_id = workspace.selected().map_or("", |entity| &entity.id);
        let selected = rows.iter().position(|row| row.entity.id == selected_id);
        if let (true, Some(selected)) =
            (self.keys.hold(ui, ui.available_rect_before_wrap(), PanelKind::Hierarchy), selected)
        {
            self.read_keys(ui, sink, rows, selected);
        }
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, sizes::ROW, rows.len(), |ui, visible| {
            if let Some(selected) = selected.filter(|_| self.revealed != selected_id) {
                let top = ui.cursor().top() + (selected as f32 - visible.start as f32) * sizes::ROW;
                ui.scroll_to_rect(ui.cursor().with_min_y(top).with_max_y(top + sizes::ROW), None);
                selected_id.clone_into(&mut self.revealed);
            }
            for row in &rows[visible] {
                ui.push_id(&row.entity.id, |ui| {
                    self.row(ui, sink, row, row.entity.id == selected_id, workspace.is_running())
                });
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, sink: &Sink<'_>, row: &hierarchy::Row<'_>, selected: bool, is_running: bool) {
        let widget =
            Row::new(&row.entity.name).in_tree(row.depth, row.expanded).selected(selected).dimmed(row.is_hidden);
        let widget = widget.icon(if row.entity.components.is_empty() { icons::FOLDER } else { icons::ENTITY });
        let output = row
            .trouble
            .into_iter()
            .fold(widget, |widget, trouble| widget.badge("!", look_of(trouble).mark().1))
            .show(ui);
        if output.toggled {
            sink.send(about("Hierarchy.Expand", row).with("open", row.expanded == Some(false)));
        }
        if output.response.clicked() || output.response.secondary_clicked() {
            sink.send(about("Hierarchy.Select", row));
            // Looking at an entity's outputs must not take the keys from a game that is being played.
            self.keys.wanted = !is_running;
        }
        if output.response.double_clicked() {
            self.renaming = Some((row.entity.id.clone(), row.entity.name.clone()));
        }
        output.response.context_menu(|ui| crate::menus::items_of(ui, sink, "Entity"));
        if let Some((_, name)) = self.renaming.as_mut().filter(|(id, _)| *id == row.entity.id) {
            self.keys.wanted = false;
            if let Some(finish) = inline_editor(ui, output.label_rect, "Entity name", name, true) {
                if finish == Finish::Commit {
                    sink.send(about("Hierarchy.Rename", row).with("name", name.as_str()));
                }
                (self.renaming, self.keys.wanted) = (None, ui.input(|input| !input.pointer.any_down()));
            }
        }
    }

    fn read_keys(&mut self, ui: &Ui, sink: &Sink<'_>, rows: &[hierarchy::Row<'_>], selected: usize) {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let row = &rows[selected];
        for (key, neighbour) in [(Key::ArrowUp, selected.saturating_sub(1)), (Key::ArrowDown, selected + 1)] {
            if let (true, Some(neighbour)) = (pressed(key), rows.get(neighbour)) {
                sink.send(about("Hierarchy.Select", neighbour));
            }
        }
        for (key, open) in [(Key::ArrowLeft, false), (Key::ArrowRight, true)] {
            if pressed(key) {
                sink.send(about("Hierarchy.Expand", row).with("open", open));
            }
        }
        if pressed(Key::Delete) {
            sink.send(about("Hierarchy.Delete", row));
        }
        if pressed(Key::F2) {
            self.renaming = Some((row.entity.id.clone(), row.entity.name.clone()));
        }
    }
}
