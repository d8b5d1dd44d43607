//! Output.

use beatwright_session::{Call, Workspace};
use beatwright_ui::{colors, empty_state, icons, message_row, sizes, theme, toolbar};
use eframe::egui::{Align, Layout, RichText, ScrollArea, Ui};

use super::inspector::note;
use super::look_of;
use crate::sink::Sink;

/// Rows wrap, so each has to be laid out. Nobody reads further than this before fixing some.
const MOST_ROWS: usize = 100;

pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let (problems, notices) = (workspace.problems(), workspace.notices());
    toolbar(ui, "output", |ui| {
        let summary = match problems.len() {
            0 => "No problems".to_owned(),
            count => crate::status::counted(count, "problem"),
        };
        ui.add_space(sizes::GAP);
        ui.label(RichText::new(summary).font(theme::SMALL).color(colors::TEXT_WEAK));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            sink.icon_button(ui, "Output.Clear", icons::DELETE, "Clear the log")
        });
    });
    if problems.is_empty() && notices.is_empty() {
        empty_state(
            ui,
            icons::CHECK,
            "All clear",
            "Problems in scenes, charts and sounds show here, with their file and line.",
            None,
        );
        return;
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for problem in problems.iter().take(MOST_ROWS) {
            let is_clicked = message_row(ui, look_of(problem.severity), &problem.text, &problem.place()).clicked();
            if is_clicked && workspace.project.document(&problem.file).is_some() {
                sink.send(
                    Call::to("Output.Reveal").with("file", problem.file.as_str()).with("line", problem.line as i64),
                );
            }
        }
        if problems.len() > MOST_ROWS {
            note(
                ui,
                &format!("{} more. beatwright check lists them all.", problems.len() - MOST_ROWS),
                colors::TEXT_FAINT,
            );
        }
        for notice in notices.iter().rev().take(MOST_ROWS) {
            let times = if notice.count > 1 { format!("{} times", notice.count) } else { String::new() };
            message_row(ui, look_of(notice.severity), &notice.text, &times);
        }
    });
}
