//! The toolbar and the formula bar.

use beatwright_project::FileKind;
use beatwright_session::panels::tables::{Grid, Selection};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Button, Cell, colors, dropdown_at, icons, sizes, theme, toolbar, toolbar_divider};
use eframe::egui::{CursorIcon, Label, Rect, RichText, Ui, UiBuilder, vec2};

use super::draft::Start;
use super::{Shown, TablesPanel};
use crate::sink::Sink;
use crate::status::counted;

/// The selection's sum, kept because a selection can be as large as the table.
#[derive(Default)]
pub struct Summary {
    of: (u64, Selection, usize),
    text: String,
}

impl Summary {
    fn of(&mut self, workspace: &Workspace, grid: &Grid<'_>) -> &str {
        let (revision, rows) = (workspace.project.revision(), grid.size().0);
        if (self.of.0, &self.of.1, self.of.2) != (revision, grid.selection(), rows) {
            *self = Self { of: (revision, grid.selection().clone(), rows), text: grid.summary() };
        }
        &self.text
    }
}

impl TablesPanel {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
        toolbar(ui, "tables", |ui| {
            let paths: Vec<_> = workspace.project.paths(FileKind::is_table).collect();
            let names = Vec::from_iter(paths.iter().map(|path| path.strip_prefix("Tables/").unwrap_or(path)));
            let open = paths.iter().position(|path| *path == workspace.table_path()).ok_or(workspace.table_path());
            let chosen = ui.allocate_ui(vec2(190.0, sizes::ROW), |ui| dropdown_at(ui, "Table", open, &names));
            if let Some(index) = chosen.inner {
                sink.send(Call::to("Tables.Open").with("table", paths[index]));
                self.keys.wanted = true;
            }
            sink.icon_button(ui, "Tables.New", icons::NEW, "New table");
            toolbar_divider(ui);
            let buttons = ui.scope(|ui| {
                sink.icon_button(ui, "Tables.AddRow", icons::ADD, "Add a row");
                sink.icon_button(ui, "Tables.RemoveRow", icons::DELETE, "Delete the selected rows");
                sink.icon_button(ui, "Tables.Undo", icons::UNDO, "Undo in this table");
                sink.icon_button(ui, "Tables.Redo", icons::REDO, "Redo in this table");
            });
            self.keys.wanted |=
                ui.rect_contains_pointer(buttons.response.rect) && ui.input(|input| input.pointer.primary_released());
            sink.icon_button(ui, "Tables.Find", icons::SEARCH, "Find and replace");
            toolbar_divider(ui);
            let Some(grid) = workspace.grid() else { return };
            if !grid.sorts().is_empty() || !grid.filters().is_empty() {
                sink.button(
                    ui,
                    "Tables.ShowAll",
                    Button::new(if grid.filters().is_empty() { "Unsort" } else { "Show all" }).outlined(),
                );
            }
            let ((position, column), (shown, all)) =
                (grid.selection().active, (grid.size().0, grid.table().row_count()));
            let error = grid.cell(position, column).and_then(|cell| cell.error);
            let (note, color) = match (sink.refusal_of("Tables.").filter(|_| self.form.is_none()), error) {
                // Not a banner, which would move the cells from under the pointer.
                (Some(refusal), _) => (format!("Not changed: {}", refusal.cause), colors::ERROR),
                _ if !workspace.table_message().is_empty() => (workspace.table_message().into(), colors::TEXT_WEAK),
                (_, Some(error)) => (error.into(), colors::ERROR),
                _ => match self.summary.of(workspace, &grid) {
                    "" if shown < all => (format!("{shown} of {}", counted(all, "row")), colors::TEXT_FAINT),
                    "" => (counted(all, "row"), colors::TEXT_FAINT),
                    summary => (summary.into(), colors::TEXT_WEAK),
                },
            };
            ui.add(Label::new(RichText::new(note).font(theme::SMALL).color(color)).truncate());
        });
    }

    /// Shows the active cell's name as a formula would have it, and what was typed there.
    pub(super) fn formula_bar(&mut self, ui: &mut Ui, Shown { sink, grid, .. }: Shown<'_>) {
        let (_, bar) = ui.allocate_space(vec2(ui.available_width(), sizes::ROW));
        let (left, right) = bar.split_left_right_at_x(bar.left() + (190.0 + sizes::INSET).min(bar.width() / 2.0));
        let part = |ui: &mut Ui, rect: Rect, cell: Cell<'_>| ui.new_child(UiBuilder::new().max_rect(rect)).add(cell);
        let place @ (position, column) = grid.selection().active;
        let name = grid.row_at(position).map(|row| grid.table().reference(Some(row), column.checked_sub(1)));
        part(ui, left, Cell::new("Active cell", name.as_deref().unwrap_or("New row")));
        if self.draft.as_ref().is_some_and(|draft| draft.start == Start::InBar && !draft.is_pointing) {
            return self.draft_field(ui, sink, right);
        }
        let (source, formula) = grid.cell(position, column).map(|cell| (cell.source, cell.formula)).unwrap_or_default();
        let filled = formula.filter(|_| source.is_empty()).map(|formula| format!("{formula}   (the column's formula)"));
        let text = self.draft.as_ref().map(|draft| &draft.text).or(filled.as_ref()).unwrap_or(&source);
        let response = part(ui, right, Cell::new("Formula bar", text)).on_hover_cursor(CursorIcon::Text);
        if response.clicked() || response.is_pointer_button_down_on() && self.draft.is_some() {
            let typed = self.draft.take().map(|draft| draft.text);
            self.edit(&grid, place, Start::InBar, typed);
        }
    }
}
