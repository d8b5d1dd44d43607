//! One side of a conflict as rows and cells, or else as the lines of its file.

use beatwright_session::panels::changes::{Dispute, Resolution};
use beatwright_table::Table;
use beatwright_table::merge::Side;
use beatwright_ui::{colors, sizes, theme};
use eframe::egui::{Color32, Grid, Label, RichText, ScrollArea, Ui};

const MOST_ROWS: usize = 8;

fn text(ui: &mut Ui, text: &str, color: Color32) {
    ui.add(Label::new(RichText::new(text).font(theme::SMALL).color(color)).extend());
}

pub fn show(ui: &mut Ui, resolution: &Resolution, dispute: &Dispute, side: Side) {
    let table = |side: Side| Some(&**resolution.sheets[side as usize].as_ref()?.table());
    let (own, other) = (&dispute.sides[side as usize], &dispute.sides[side.other() as usize]);
    ScrollArea::horizontal().id_salt(side.name()).auto_shrink([false, true]).show(ui, |ui| {
        let count = match table(side).filter(|_| !own.rows.is_empty()) {
            Some(own_table) => {
                cells(ui, side, (own_table, &own.rows), table(side.other()).map(|it| (it, &other.rows[..])))
            }
            None => lines(ui, &own.text, &other.text),
        };
        match count {
            0 => text(ui, "Not there", colors::TEXT_FAINT),
            1..=MOST_ROWS => {}
            _ => text(ui, &format!("and {} more", count - MOST_ROWS), colors::TEXT_FAINT),
        }
    });
}

fn lines(ui: &mut Ui, own: &str, other: &str) -> usize {
    let mut lines = own.lines().map(str::trim).filter(|line| !line.is_empty());
    let shown = lines.by_ref().take(MOST_ROWS);
    let shown =
        shown.map(|line| text(ui, line, if other.contains(line) { colors::TEXT } else { colors::WARNING })).count();
    shown + lines.count()
}

/// A cell stands out if the row beside it, on the other side, has another value.
fn cells(ui: &mut Ui, side: Side, (table, rows): (&Table, &[usize]), other: Option<(&Table, &[usize])>) -> usize {
    Grid::new(("rows", side.name())).spacing([sizes::PADDING, 0.0]).min_col_width(0.0).min_row_height(18.0).show(
        ui,
        |ui| {
            let names = table.columns().iter().map(|column| column.name.as_str());
            ["Name"].into_iter().chain(names.clone()).for_each(|name| text(ui, name, colors::TEXT_FAINT));
            ui.end_row();
            for (place, &row) in rows.iter().take(MOST_ROWS).enumerate() {
                let beside = other.and_then(|(other, rows)| Some((other, *rows.get(place)?)));
                let mut cell = |own: &str, others: Option<String>| match others.as_deref() == Some(own) {
                    true => text(ui, own, colors::TEXT),
                    false => text(ui, if own.is_empty() && beside.is_some() { "–" } else { own }, colors::WARNING),
                };
                cell(table.row_name(row), beside.map(|(other, row)| other.row_name(row).to_owned()));
                for (column, name) in names.clone().enumerate() {
                    cell(
                        &table.source(row, column),
                        beside.and_then(|(it, row)| Some(it.source(row, it.column(name)?))),
                    );
                }
                ui.end_row();
            }
        },
    );
    rows.len()
}
