//! The list of what differs in one file.

use beatwright_session::Call;
use beatwright_session::panels::changes::FileChange;
use beatwright_table::{Change, Diff};
use beatwright_ui::{Row, colors, sizes, theme};
use eframe::egui::{Label, RichText, ScrollArea, Ui};

use super::color_of;
use crate::sink::Sink;

pub fn show(ui: &mut Ui, sink: &Sink<'_>, path: &str, change: &FileChange) {
    Row::new(path).detail(&change.summary()).show(ui);
    let count =
        change.diff.as_ref().map_or(change.text.len(), |it| it.columns.len() + it.rows.len() + it.comments.len());
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, sizes::ROW, count, |ui, visible| {
        for number in visible {
            ui.push_id(number, |ui| match &change.diff {
                Some(diff) => entry(ui, sink, diff, number),
                None => line(ui, &change.text[number]),
            });
        }
    });
}

fn word(sign: char) -> &'static str {
    match sign {
        '+' => "new",
        '-' => "deleted",
        _ => "changed",
    }
}

fn entry(ui: &mut Ui, sink: &Sink<'_>, diff: &Diff, number: usize) {
    let mut row =
        |label: &str, detail: &str, sign| Row::new(label).detail(detail).badge(word(sign), color_of(sign)).show(ui);
    let name =
        |change: &Change| if change.name.is_empty() { format!("Row {}", change.title()) } else { change.name.clone() };
    if let Some(column) = diff.columns.get(number) {
        row(&format!("Column {}", column.name), &column.details(), column.sign());
    } else if let Some(change) = diff.rows.get(number - diff.columns.len()) {
        if row(&name(change), &change.details(), change.sign()).response.clicked() {
            sink.send(Call::to("Changes.Reveal").at("row", change.place));
        }
    } else {
        let (is_added, comment) = &diff.comments[number - diff.columns.len() - diff.rows.len()];
        row(comment, "", if *is_added { '+' } else { '-' });
    }
}

fn line(ui: &mut Ui, text: &str) {
    let color = text.chars().next().filter(|sign| matches!(sign, '+' | '-')).map_or(colors::TEXT_FAINT, color_of);
    ui.horizontal(|ui| {
        ui.set_height(sizes::ROW);
        ui.add_space(sizes::PADDING);
        ui.add(Label::new(RichText::new(text).font(theme::SMALL).color(color)).truncate());
    });
}
