//! Draws the cells that are in view, with the rows' numbers and the columns' headings.

use std::collections::BTreeMap;

use beatwright_plugin::Value;
use beatwright_session::Call;
use beatwright_session::panels::tables::Place;
use beatwright_table::ColumnKind;
use beatwright_ui::{Button, Cell, Icon, colors, header_cell, icons, sizes, theme};
use eframe::egui::style::ScrollAnimation;
use eframe::egui::{Color32, Id, Rangef, Rect, Response, Ui, UiBuilder};
use egui_table::{CellInfo, Column, HeaderCellInfo, HeaderRow, Table, TableDelegate};

use super::draft::Start;
use super::pointer::Part;
use super::{Shown, TablesPanel, marks, menus, picker};

const FILTER: Icon = Icon('\u{e266}');
const NARROWEST_AT_FIRST: f32 = 120.0;
const WIDEST_AT_FIRST: f32 = 170.0;

/// Where the rows and columns that were drawn are on the screen.
pub struct Seen {
    /// All of the grid under the headings.
    pub body: Rect,
    pub rows: BTreeMap<usize, Rangef>,
    pub columns: BTreeMap<usize, Rangef>,
}

impl Seen {
    pub fn rect_of(&self, (position, column): Place) -> Option<Rect> {
        Some(Rect::from_x_y_ranges(*self.columns.get(&column)?, *self.rows.get(&position)?))
    }
}

struct Cells<'a> {
    panel: &'a mut TablesPanel,
    shown: Shown<'a>,
    has_keys: bool,
    /// What each column starts at.
    width: f32,
    seen: Seen,
}

impl TablesPanel {
    pub(super) fn show_cells(&mut self, ui: &mut Ui, shown: Shown<'_>, has_keys: bool) -> Seen {
        let (grid, area) = (shown.grid, ui.available_rect_before_wrap());
        let ((rows, columns), selection) = (grid.size(), grid.selection());
        let body = area.with_min_y(area.top() + sizes::ROW);
        self.page = (body.height() / sizes::ROW) as usize;
        let fixed =
            |name: &str, width: f32| Column::new(width).range(width..=width).resizable(false).id(Id::unique(name));
        let numbers = fixed("row numbers", 20.0 + 8.5 * grid.table().row_count().max(10).to_string().len() as f32);
        let room = area.width() - numbers.current - sizes::ROW - sizes::PADDING;
        let width = (room / columns as f32).clamp(NARROWEST_AT_FIRST, WIDEST_AT_FIRST).floor();
        let own = (0..columns)
            .map(|column| Column::new(width).range(48.0..=900.0).id(Id::unique(("column", grid.heading(column)))));
        let all: Vec<_> = [numbers].into_iter().chain(own).chain([fixed("new column", sizes::ROW)]).collect();
        let mut table = Table::new().id_salt(grid.path).num_rows(rows as u64 + 1).columns(all).num_sticky_cols(2);

        let before = self.revealed.replace((grid.path.to_owned(), selection.clone()));
        let before = before.filter(|(path, _)| path == grid.path).map(|(_, selection)| selection);
        if before.as_ref() != Some(selection) {
            let is_extended = before.as_ref().is_some_and(|before| before.active == selection.active);
            // Selecting whole rows or columns does not scroll along them, but Tab and Enter within them do.
            let is_within = !is_extended && before.is_none_or(|before| before.anchor == selection.anchor);
            let (position, column) = if is_extended { selection.far } else { selection.active };
            if is_within || !selection.whole_columns {
                table = table.scroll_to_row(position as u64, None);
            }
            if (is_within || !selection.whole_rows) && column > 0 {
                table = table.scroll_to_column(column + 1, None);
            }
        }
        // Typing goes on at once in a cell that is scrolled to.
        ui.style_mut().scroll_animation = ScrollAnimation::none();
        let seen = Seen { body, rows: BTreeMap::new(), columns: BTreeMap::new() };
        let mut cells = Cells { panel: self, shown, has_keys, width, seen };
        table.headers([HeaderRow::new(sizes::ROW)]).show(ui, &mut cells);
        let top = cells.seen.rows.iter().find(|(_, span)| span.min >= body.top() - 1.0);
        cells.panel.top = top.map_or(0, |(position, _)| *position);
        cells.seen
    }
}

/// A button in the square at the right end of a cell.
fn end_button(ui: &mut Ui, button: Button<'_>) -> Response {
    let rect = ui.max_rect();
    ui.new_child(UiBuilder::new().max_rect(rect.with_min_x(rect.right() - sizes::ROW))).add(button)
}

impl Cells<'_> {
    fn heading(&mut self, ui: &mut Ui, column: usize) {
        let Shown { grid, sink, .. } = self.shown;
        let (name, declared) = (grid.heading(column), grid.declared(column));
        let kind = declared.map_or("", |column| if column.formula.is_some() { "formula" } else { column.kind.name() });
        let mut response = header_cell(ui, name, kind, grid.selected_columns().contains(&column));
        if let Some(formula) = declared.and_then(|column| column.formula.as_ref()) {
            response = response.on_hover_text(formula);
        }
        marks::column(ui, self.shown, &response, column);
        self.seen.columns.insert(column, response.rect.x_range());
        self.panel.point(ui, self.shown, &response, Part::Column(column));
        if response.double_clicked() && column > 0 {
            sink.send(Call::to("Tables.ChangeColumn").at("column", column));
        }
        self.panel.keys.wanted |= menus::show(&response, |ui| menus::of_columns(ui, self.shown));
        let is_filtered = grid.filters().iter().any(|filter| filter.column == name);
        let sort = grid.sorts().first().filter(|sort| sort.column == name);
        let icon = sort.map_or(icons::EXPANDED, |sort| if sort.descending { icons::DOWN } else { icons::UP });
        let label = format!("Sort and filter {name}");
        let button =
            Button::icon_only(if is_filtered { FILTER } else { icon }, &label).toggled(is_filtered || sort.is_some());
        if end_button(ui, button).clicked() {
            self.panel.open_filter(&grid, column);
        }
    }

    /// The number is the row's in the file, as `ROW()` gives it.
    fn row_number(&mut self, ui: &mut Ui, position: usize) {
        let grid = self.shown.grid;
        let number = grid.row_at(position).map_or("+".into(), |row| (row + 1).to_string());
        let (label, is_lit) = (format!("Row {}", position + 1), grid.selection().has_position(position, grid.size().0));
        let response =
            ui.add(Cell::new(&label, &number).heading_row().selected(is_lit).edge(marks::of_row(self.shown, position)));
        marks::gap(ui, self.shown, &response, position);
        marks::explain_row(self.shown, &response, position);
        self.seen.rows.insert(position, response.rect.y_range());
        self.panel.point(ui, self.shown, &response, Part::Row(position));
        self.panel.keys.wanted |= menus::show(&response, |ui| menus::of_rows(ui, self.shown));
    }

    fn cell(&mut self, ui: &mut Ui, place @ (position, column): Place) {
        let Shown { grid, sink, workspace } = self.shown;
        let (cell, kind, selection) = (grid.cell(position, column), grid.kind(column), grid.selection());
        let (cell, is_active) = (cell.as_ref(), place == selection.active);
        let draft = self.panel.draft.as_ref().filter(|draft| draft.place == place);
        let text = draft.map(|draft| &draft.text).or(cell.map(|cell| &cell.text)).map_or("", String::as_str);
        if ui.is_sizing_pass() {
            let galley = ui.painter().layout_no_wrap(text.into(), theme::BODY, colors::TEXT);
            return ui.set_min_width(galley.size().x + 2.0 * sizes::ROW);
        }
        let value = cell.and_then(|cell| cell.value).filter(|_| draft.is_none());
        let tick = value.filter(|_| kind == ColumnKind::Bool).map(|value| *value == Value::Bool(true));
        let swatch = value.and_then(picker::color_of).map(|[r, g, b, a]| Color32::from_rgba_unmultiplied(r, g, b, a));
        let is_found = workspace.table_search().zip(cell).is_some_and(|(search, cell)| search.is_in(cell));
        let (changed, was) = marks::of_cell(self.shown, position, column).unzip();
        let label = format!("Row {} {}", position + 1, grid.heading(column));
        let widget = Cell::new(&label, text)
            .numeric(matches!(kind, ColumnKind::Number | ColumnKind::Integer) && draft.is_none())
            .formula(cell.and_then(|cell| cell.formula.as_deref()))
            .error(cell.and_then(|cell| cell.error))
            .tick(tick)
            .swatch(swatch)
            .tint(is_found.then_some(colors::EARLY).or(changed))
            .selected(selection.has_position(position, grid.size().0) && grid.selected_columns().contains(&column))
            .current(is_active && (self.has_keys || !selection.is_one_cell()));
        let (is_typed_here, response) = (draft.is_some_and(|draft| draft.start != Start::InBar), ui.add(widget));
        marks::gap(ui, self.shown, &response, position);
        if let Some(was) = was.flatten().filter(|_| response.hovered()) {
            response.clone().on_hover_text(if was.is_empty() { "Was empty".into() } else { format!("Was {was}") });
        }
        if is_typed_here {
            return self.panel.draft_field(ui, sink, response.rect);
        }
        self.panel.point(ui, self.shown, &response, Part::Cell(place));
        let is_on_square =
            response.interact_pointer_pos().is_some_and(|at| at.x < response.rect.left() + sizes::ROW + sizes::GAP);
        if self.panel.draft.is_none() && response.clicked() && ui.input(|input| input.modifiers.is_none()) {
            if is_on_square && tick.is_some() {
                sink.send(super::at("Tables.SetCell", place).with("value", tick != Some(true)));
            } else if is_on_square && swatch.is_some() {
                self.panel.open_picker(&grid);
            } else if response.double_clicked() {
                self.panel.edit(&grid, place, Start::InCell, None);
            }
        }
        self.panel.keys.wanted |= menus::show(&response, |ui| menus::of_cells(ui, self.shown));
        if is_active
            && picker::has_one(kind)
            && end_button(ui, Button::icon_only(icons::EXPANDED, "Choose").shortcut("Alt+Down")).clicked()
        {
            self.panel.open_picker(&grid);
        }
    }
}

impl TableDelegate for Cells<'_> {
    fn header_cell_ui(&mut self, ui: &mut Ui, header: &HeaderCellInfo) {
        let Shown { grid, sink, .. } = self.shown;
        match header.col_range.start.checked_sub(1) {
            Some(column) if column == grid.size().1 => {
                sink.icon_button(ui, "Tables.AddColumn", icons::ADD, "Add a column")
            }
            Some(_) if ui.is_sizing_pass() => ui.set_min_width(self.width),
            Some(column) => self.heading(ui, column),
            None => {
                if ui.add(Cell::new("Select all", "").heading_row()).clicked() {
                    sink.send(Call::to("Tables.SelectAll"));
                    self.panel.keys.wanted = true;
                }
            }
        }
    }

    fn cell_ui(&mut self, ui: &mut Ui, info: &CellInfo) {
        match info.col_nr.checked_sub(1) {
            Some(column) if column == self.shown.grid.size().1 => {}
            Some(column) => self.cell(ui, (info.row_nr as usize, column)),
            None => self.row_number(ui, info.row_nr as usize),
        }
    }

    fn default_row_height(&self) -> f32 {
        sizes::ROW
    }
}
