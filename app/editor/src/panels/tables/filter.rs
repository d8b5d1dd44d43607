//! The menu under a column's heading, to sort and filter by it.

use beatwright_plugin::Value;
use beatwright_session::Call;
use beatwright_session::panels::tables::Grid;
use beatwright_ui::{Button, MenuItem, TextField, colors, menu_divider, sizes, theme};
use eframe::egui::{Frame, Rect, RichText, ScrollArea, Ui};

use super::cells::Seen;
use super::{Shown, TablesPanel, floating, menus};

const MOST_LISTED: usize = 300;

pub struct FilterMenu {
    column: usize,
    /// The column's values, unless they are too many to list.
    values: Option<Vec<String>>,
}

impl TablesPanel {
    pub(super) fn open_filter(&mut self, grid: &Grid<'_>, column: usize) {
        let was_open = self.filter.take().is_some_and(|menu| menu.column == column);
        self.filter = (!was_open).then(|| FilterMenu { column, values: grid.values_of(column, MOST_LISTED) });
    }

    pub(super) fn show_filter(&mut self, ui: &Ui, shown: Shown<'_>, seen: &Seen) {
        let Some(menu) = &self.filter else { return };
        let heading = |span| Rect::from_x_y_ranges(span, seen.body.top() - sizes::ROW..=seen.body.top());
        let under = seen.columns.get(&menu.column).copied().map(heading);
        if !under
            .is_some_and(|under| floating(ui, &format!("filter {}", menu.column), under, |ui| menu.show(ui, shown)))
        {
            (self.filter, self.keys.wanted) = (None, true);
        }
    }
}

impl FilterMenu {
    fn show(&self, ui: &mut Ui, Shown { sink, grid, .. }: Shown<'_>) {
        ui.set_width(230.0);
        let on_column = |command| Call::to(command).at("column", self.column);
        for (title, command) in
            [("Sort ascending", "Tables.SortAscending"), ("Sort descending", "Tables.SortDescending")]
        {
            if menus::item(ui, sink, title, on_column(command)) {
                ui.close();
            }
        }
        menu_divider(ui);
        let before = grid
            .filters()
            .iter()
            .find(|filter| filter.column == grid.heading(self.column))
            .cloned()
            .unwrap_or_default();
        let mut filter = before.clone();
        let field = TextField::new("Condition", &before.condition).hint("Text to look for, or >=4, or <>0");
        let edged = Frame::new().stroke((1.0, colors::BORDER)).corner_radius(sizes::RADIUS);
        filter.condition = edged.show(ui, |ui| field.show(ui)).inner.unwrap_or(filter.condition);
        ui.add_space(sizes::GAP);
        ui.horizontal(|ui| {
            if ui.add(Button::new("Show all")).clicked() {
                (filter.condition, filter.hidden) = Default::default();
            }
            if let Some(values) = self
                .values
                .as_ref()
                .filter(|_| ui.add_enabled(self.values.is_some(), Button::new("Untick all")).clicked())
            {
                filter.hidden = values.iter().cloned().collect();
            }
        });
        if self.values.is_none() {
            ui.label(RichText::new("It has too many values to list.").font(theme::SMALL).color(colors::TEXT_FAINT));
        }
        ScrollArea::vertical().max_height(180.0).show(ui, |ui| {
            for value in self.values.iter().flatten() {
                let item = MenuItem::new(if value.is_empty() { "(Empty)" } else { value })
                    .checked(!filter.hidden.contains(value));
                if ui.add(item).clicked() && !filter.hidden.remove(value) {
                    filter.hidden.insert(value.clone());
                }
            }
        });
        if filter != before {
            let hidden = Value::List(filter.hidden.into_iter().map(Value::Text).collect());
            sink.send(on_column("Tables.Filter").with("condition", filter.condition).with("hide", hidden));
        }
    }
}
