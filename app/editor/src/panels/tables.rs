//! The Tables panel.

mod cells;
mod dialogs;
mod draft;
mod filter;
mod find_bar;
mod import_form;
mod keys;
mod marks;
mod menus;
mod picker;
mod pointer;
#[cfg(test)]
mod tests;
mod tools;

use beatwright_session::panels::PanelKind;
use beatwright_session::panels::tables::{Grid, Place, Selection};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Button, Severity, banner, empty_state, icons};
use eframe::egui::containers::menu::menu_style;
use eframe::egui::{Align, Id, Key, Layout, Popup, PopupCloseBehavior, PopupKind, Rect, Ui};

use self::draft::Draft;
use super::Keys;
use crate::sink::Sink;
use crate::status::counted;

#[derive(Default)]
pub struct TablesPanel {
    pub(super) keys: Keys,
    draft: Option<Draft>,
    /// Text that came in one frame with a move, and waits for the cell that the move leads to.
    typed_ahead: String,
    /// The table and the selection that have been scrolled into view.
    revealed: Option<(String, Selection)>,
    /// The first position that is wholly in view.
    top: usize,
    had_keys: bool,
    /// How many rows fit.
    page: usize,
    drag: Option<pointer::Drag>,
    picker: Option<picker::Picker>,
    filter: Option<filter::FilterMenu>,
    find_bar: find_bar::FindBar,
    form: Option<dialogs::Form>,
    summary: tools::Summary,
}

/// What every part of the panel draws from, and sends its calls to.
#[derive(Clone, Copy)]
struct Shown<'a> {
    sink: &'a Sink<'a>,
    workspace: &'a Workspace,
    grid: Grid<'a>,
}

fn at(command: &str, (position, column): Place) -> Call {
    Call::to(command).at("row", position).at("column", column)
}

/// A menu under a rectangle, which stays open through clicks inside it. Says whether it is still open.
fn floating(ui: &Ui, name: &str, under: Rect, contents: impl FnOnce(&mut Ui)) -> bool {
    let mut is_open = true;
    Popup::new(Id::unique(("tables", name)), ui.ctx().clone(), under, ui.layer_id())
        .kind(PopupKind::Menu)
        .layout(Layout::top_down_justified(Align::Min))
        .style(menu_style)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .open_bool(&mut is_open)
        .show(contents);
    is_open
}

impl TablesPanel {
    pub fn show(&mut self, ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
        self.show_dialog(ui, sink, workspace);
        let Some(document) = workspace.project.document(workspace.table_path()) else {
            let advice = "A table holds a chart's notes, or any data that tunes the game.";
            if empty_state(ui, icons::TABLE, "No tables", advice, Some("New table")) {
                sink.send(Call::to("Tables.New"));
            }
            return;
        };
        self.toolbar(ui, sink, workspace);
        if let Some(fault) = document.fault() {
            let meanwhile = if document.sheet().is_some() { " The last good version is shown and played." } else { "" };
            banner(ui, Severity::Error, &format!("{fault}.{meanwhile}"), |ui| {
                let path = workspace.table_path();
                if workspace.is_conflicted(path) && ui.add(Button::new("Resolve…").outlined()).clicked() {
                    sink.send(Call::to("Changes.Open").with("file", path));
                }
            });
        }
        let Some(grid) = workspace.grid() else { return };
        let shown = Shown { sink, workspace, grid };
        self.follow_draft(&grid);
        self.finish_draft_by_keys(ui, shown);
        self.formula_bar(ui, shown);
        self.find_bar.show(ui, shown, &mut self.keys);
        if grid.namesake_count() > 0 {
            let text = format!("{} with the name of an earlier row.", counted(grid.namesake_count(), "row"));
            banner(ui, Severity::Warning, &text, |ui| {
                sink.button(ui, "Tables.Renumber", Button::new("Renumber").outlined())
            });
        }
        // egui takes the focus away on Escape, which in a spreadsheet only calls things off.
        if self.had_keys && self.form.is_none() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.keys.wanted = true;
            if self.drag.take().is_none() && workspace.table_search().is_some() {
                sink.send(Call::to("Tables.Dismiss"));
            }
        }
        let has_keys = self.keys.hold(ui, ui.available_rect_before_wrap(), PanelKind::Tables);
        self.had_keys = has_keys;
        if has_keys && self.form.is_none() {
            self.read_keys(ui, shown);
        }
        let seen = self.show_cells(ui, shown, has_keys);
        let is_busy = self.draft.is_some() || self.picker.is_some() || self.filter.is_some();
        // Also a click beside the cells gives the grid the keys.
        self.keys.wanted |=
            !is_busy && ui.rect_contains_pointer(seen.body) && ui.input(|input| input.pointer.primary_clicked());
        self.follow_drag(ui, shown, &seen);
        self.show_picker(ui, shown, &seen);
        self.show_filter(ui, shown, &seen);
        self.keep_unseen_draft(ui, sink);
    }
}
