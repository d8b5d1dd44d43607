//! What a table's rows have made of the selected entity, each with the way to its row.

use beatwright_runtime::Influence;
use beatwright_session::panels::inspector::{shown_value, source_of};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Button, Property, colors, sizes, theme};
use eframe::egui::{Align, Label, Layout, RichText, Ui};

use super::group;
use crate::sink::Sink;

/// They stand at the top, where scrubbing shows them change without any scrolling.
pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let influences = workspace.influences();
    if influences.is_empty() {
        return;
    }
    group(ui, if workspace.playback().is_some() { "Now" } else { "At the playhead" });
    for (index, influence) in influences.iter().enumerate() {
        let (source, label) = (source_of(influence), format!("{} {}", influence.component, influence.setting));
        let help = format!("It is set by {source}, on line {} of {}.", influence.line, influence.table);
        ui.push_id(index, |ui| Property::new(label.trim()).help(&help).show(ui, |ui| row(ui, sink, influence)));
    }
    ui.add_space(sizes::GAP);
    ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), (1.0, colors::DIVIDER));
}

fn row(ui: &mut Ui, sink: &Sink<'_>, influence: &Influence) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let source = source_of(influence);
        if ui.add(Button::new(&source).tinted(colors::ACCENT_TEXT)).on_hover_text("Go to it").clicked() {
            sink.send(Call::to("Chart.GoToRow").with("table", influence.table.as_str()).at("row", influence.row));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(shown_value(influence)).font(theme::SMALL).color(colors::TEXT)).truncate());
        });
    });
}
