//! The Tables panel.

use beatwright_project::FileKind;
use beatwright_session::panels::PanelKind;
use beatwright_session::panels::tables::Grid;
use beatwright_session::{Call, Workspace};
use beatwright_ui::{
    Cell, Finish, Severity, banner, colors, dropdown, empty_state, header_cell, icons, inline_editor, sizes, theme,
    toolbar, toolbar_divider,
};
use eframe::egui::{Event, Key, Label, Modifiers, RichText, Ui, vec2};
use egui_table::{CellInfo, Column, HeaderCellInfo, HeaderRow, Table, TableDelegate};

use super::Keys;
use crate::sink::Sink;
use crate::status::counted;

/// How far Page Up and Page Down go.
const PAGE: isize = 10;

#[derive(Default)]
pub struct TablesPanel {
    pub(super) keys: Keys,
    draft: Option<Draft>,
    /// The cell that has been scrolled into view.
    revealed: Option<(usize, usize)>,
}

/// What is being typed into a cell.
struct Draft {
    path: String,
    cell: (usize, usize),
    /// The row's name, to find it again if the file changes meanwhile.
    row_name: String,
    text: String,
    select_all: bool,
    /// The pass in which its field was last drawn.
    shown: Option<u64>,
}

impl Draft {
    fn commit(&self) -> Call {
        at("Tables.SetCell", self.cell).with("value", self.text.as_str())
    }
}

fn at(command: &str, (row, column): (usize, usize)) -> Call {
    Call::to(command).at("row", row).at("column", column)
}

/// The call that selects the cell so many rows and columns away.
fn moved(grid: &Grid<'_>, (row, column): (usize, usize), (down, right): (isize, isize)) -> Call {
    let (rows, columns) = grid.size();
    at(
        "Tables.Select",
        (row.saturating_add_signed(down).min(rows - 1), column.saturating_add_signed(right).min(columns - 1)),
    )
}

impl TablesPanel {
    pub fn show(&mut self, ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
        let Some(grid) = workspace.grid() else {
            empty_state(
                ui,
                icons::TABLE,
                "No tables",
                "Put a .table file in the project's folder, and it shows here.",
                None,
            );
            return;
        };
        toolbar(ui, "tables", |ui| tools(ui, sink, workspace, &grid));
        if let Some(fault) = grid.document.fault() {
            let meanwhile = if grid.sheet.is_some() { " The last good version is shown and played." } else { "" };
            banner(ui, Severity::Error, &format!("{fault}.{meanwhile}"), |_| {});
        }
        let Some(cursor) = grid.cursor else {
            if grid.sheet.is_some()
                && empty_state(
                    ui,
                    icons::TABLE,
                    "No rows",
                    "A chart has a row for each note.",
                    Some("Add the first row"),
                )
            {
                sink.send(Call::to("Tables.AddRow"));
            }
            return;
        };
        self.follow_draft(&grid);
        let has_keys = self.keys.hold(ui, ui.available_rect_before_wrap(), PanelKind::Tables);
        if has_keys && self.draft.is_none() {
            self.read_keys(ui, sink, &grid, cursor);
        }
        let (rows, columns) = grid.size();
        let width = ((ui.available_width() - sizes::PADDING) / columns as f32).clamp(90.0, 170.0);
        let widths = vec![Column::new(width).range(48.0..=900.0); columns];
        let mut table = Table::new().id_salt(grid.path).num_rows(rows as u64).columns(widths).num_sticky_cols(1);
        if self.revealed.replace(cursor) != Some(cursor) {
            table = table.scroll_to_row(cursor.0 as u64, None).scroll_to_column(cursor.1, None);
        }
        table
            .headers([HeaderRow::new(sizes::ROW)])
            .show(ui, &mut Cells { panel: self, sink, grid, cursor, has_keys, width });
        // A field that is scrolled out of sight is gone, and can no longer say that it has lost the focus.
        let pass = ui.ctx().cumulative_pass_nr();
        if let Some(draft) = self.draft.take_if(|draft| draft.shown.is_some_and(|shown| shown < pass)) {
            sink.send(draft.commit());
            self.keys.wanted = true;
        }
    }

    /// Keeps a draft on its row when another program adds or removes rows above it.
    fn follow_draft(&mut self, grid: &Grid<'_>) {
        self.draft = self.draft.take().filter(|draft| draft.path == grid.path).and_then(|mut draft| {
            if grid.cell(draft.cell.0, 0).is_none_or(|name| name.text != draft.row_name) {
                draft.cell.0 = grid.sheet?.table().row(&draft.row_name)?;
            }
            grid.cell(draft.cell.0, draft.cell.1).map(|_| draft)
        });
    }

    /// Starts typing into a cell, over what it has if `typed` is given.
    fn edit(&mut self, grid: &Grid<'_>, cell: (usize, usize), typed: Option<String>) {
        let source = |column| grid.cell(cell.0, column).map(|cell| cell.source).unwrap_or_default();
        let select_all = typed.is_none();
        let text = typed.unwrap_or_else(|| source(cell.1));
        self.draft = Some(Draft { path: grid.path.into(), cell, row_name: source(0), text, select_all, shown: None });
        (self.keys.wanted, self.revealed) = (false, None);
    }

    fn read_keys(&mut self, ui: &Ui, sink: &Sink<'_>, grid: &Grid<'_>, cursor: (usize, usize)) {
        let pressed = |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key)) as isize;
        let far = isize::MAX / 64;
        let moves = [
            (Modifiers::SHIFT, Key::Tab, (0, -1)),
            (Modifiers::COMMAND, Key::Home, (-far, 0)),
            (Modifiers::COMMAND, Key::End, (far, 0)),
            (Modifiers::NONE, Key::Tab, (0, 1)),
            (Modifiers::NONE, Key::ArrowLeft, (0, -1)),
            (Modifiers::NONE, Key::ArrowRight, (0, 1)),
            (Modifiers::NONE, Key::ArrowUp, (-1, 0)),
            (Modifiers::NONE, Key::ArrowDown, (1, 0)),
            (Modifiers::NONE, Key::PageUp, (-PAGE, 0)),
            (Modifiers::NONE, Key::PageDown, (PAGE, 0)),
            (Modifiers::NONE, Key::Home, (0, -far)),
            (Modifiers::NONE, Key::End, (0, far)),
        ];
        let by = moves.into_iter().fold((0_isize, 0_isize), |by, (modifiers, key, (down, right))| {
            let times = pressed(modifiers, key);
            (by.0.saturating_add(down.saturating_mul(times)), by.1.saturating_add(right.saturating_mul(times)))
        });
        if by != (0, 0) {
            return sink.send(moved(grid, cursor, by));
        }
        // Taken out of the input, or the field that opens would get the same letters again.
        let typed = ui.input_mut(|input| {
            let texts = input.events.extract_if(.., |event| matches!(event, Event::Text(_) | Event::Paste(_)));
            texts
                .filter_map(|event| if let Event::Text(text) | Event::Paste(text) = event { Some(text) } else { None })
                .collect::<String>()
        });
        if !typed.is_empty() {
            self.edit(grid, cursor, Some(typed.lines().next().unwrap_or_default().into()));
        } else if pressed(Modifiers::NONE, Key::Enter) + pressed(Modifiers::NONE, Key::F2) > 0 {
            self.edit(grid, cursor, None);
        } else if pressed(Modifiers::NONE, Key::Delete) + pressed(Modifiers::NONE, Key::Backspace) > 0 {
            sink.send(at("Tables.SetCell", cursor));
        } else if ui.input(|input| input.events.contains(&Event::Copy)) {
            ui.ctx().copy_text(grid.cell(cursor.0, cursor.1).map(|cell| cell.source).unwrap_or_default());
        }
    }
}

fn tools(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, grid: &Grid<'_>) {
    let paths: Vec<_> = workspace.project.paths(FileKind::is_table).collect();
    if let Some(index) = ui.allocate_ui(vec2(190.0, sizes::ROW), |ui| dropdown(ui, "Table", grid.path, &paths)).inner {
        sink.send(Call::to("Tables.Open").with("table", paths[index]));
    }
    toolbar_divider(ui);
    sink.icon_button(ui, "Tables.AddRow", icons::ADD, "Add a row");
    sink.icon_button(ui, "Tables.RemoveRow", icons::DELETE, "Delete the row");
    toolbar_divider(ui);
    sink.icon_button(ui, "Tables.Undo", icons::UNDO, "Undo in this table");
    sink.icon_button(ui, "Tables.Redo", icons::REDO, "Redo in this table");
    toolbar_divider(ui);
    let cell = grid.cursor.and_then(|(row, column)| grid.cell(row, column));
    let (note, color) = match cell.map(|cell| (cell.error, cell.formula)) {
        // Not a banner, which would move the cells from under the pointer.
        _ if let Some(refusal) = sink.refusal_of("Tables.") => {
            (format!("Not changed: {}", refusal.cause), colors::ERROR)
        }
        Some((Some(error), _)) => (error.into(), colors::ERROR),
        Some((_, Some(formula))) => (formula, colors::ACCENT_TEXT),
        _ => (counted(grid.size().0, "row"), colors::TEXT_FAINT),
    };
    ui.add(Label::new(RichText::new(note).font(theme::SMALL).color(color)).truncate());
}

struct Cells<'a> {
    panel: &'a mut TablesPanel,
    sink: &'a Sink<'a>,
    grid: Grid<'a>,
    cursor: (usize, usize),
    has_keys: bool,
    /// What each column starts at.
    width: f32,
}

impl Cells<'_> {
    fn editor(&mut self, ui: &mut Ui, place: (usize, usize)) {
        let Some(draft) = self.panel.draft.as_mut().filter(|draft| draft.cell == place) else { return };
        draft.shown = Some(ui.ctx().cumulative_pass_nr());
        let Some(finish) = inline_editor(ui, ui.max_rect(), "Cell", &mut draft.text, draft.select_all) else { return };
        let (enter, tab, back) =
            ui.input(|input| (input.key_pressed(Key::Enter), input.key_pressed(Key::Tab), input.modifiers.shift));
        if finish == Finish::Commit {
            let along = if back { -1 } else { 1 };
            // The move comes first, so that a refusal of the value is what stands afterwards.
            if enter || tab {
                self.sink.send(moved(&self.grid, place, if enter { (along, 0) } else { (0, along) }));
            }
            self.sink.send(draft.commit());
        }
        (self.panel.draft, self.panel.keys.wanted) = (None, enter || tab || finish == Finish::Cancel);
    }
}

impl TableDelegate for Cells<'_> {
    fn header_cell_ui(&mut self, ui: &mut Ui, header: &HeaderCellInfo) {
        if ui.is_sizing_pass() {
            return ui.set_min_width(self.width);
        }
        let (name, kind) = self.grid.heading(header.col_range.start);
        header_cell(ui, name, kind, header.col_range.contains(&self.cursor.1));
    }

    fn cell_ui(&mut self, ui: &mut Ui, info: &CellInfo) {
        let place = (info.row_nr as usize, info.col_nr);
        let Some(cell) = self.grid.cell(place.0, place.1) else { return };
        let label = format!("Row {} {}", place.0 + 1, self.grid.heading(place.1).0);
        let widget =
            Cell::new(&label, &cell.text).numeric(cell.is_numeric).formula(cell.formula.as_deref()).error(cell.error);
        let response = ui.add(widget.selected(place == self.cursor).current(place == self.cursor && self.has_keys));
        if response.double_clicked() {
            self.panel.edit(&self.grid, place, None);
        } else if response.clicked() || response.secondary_clicked() {
            self.sink.send(at("Tables.Select", place));
            self.panel.keys.wanted = true;
        }
        response.context_menu(|ui| crate::menus::items_of(ui, self.sink, "Data"));
        self.editor(ui, place);
    }

    fn default_row_height(&self) -> f32 {
        sizes::ROW
    }
}
