//! The status bar.

use beatwright_session::{Call, Workspace};
use beatwright_ui::{Icon, Severity, colors, icons, status_bar, status_item};
use eframe::egui::Ui;

use crate::sink::Sink;

const AGENT: Icon = Icon('\u{e762}');

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, agents: usize) {
    let left = |ui: &mut Ui| {
        let (mark, text) = match (sink.session.refusal(), workspace.project.unsaved().first()) {
            (Some(refusal), _) => (Severity::Error.mark(), refusal.cause.clone()),
            (_, Some(failure)) => (Severity::Error.mark(), format!("{failure}. File > Save tries again.")),
            _ if workspace.project.is_loading() => ((icons::MUSIC, colors::TEXT_FAINT), "Loading…".into()),
            _ => ((icons::CHECK, colors::TEXT_FAINT), "Edits are saved as you make them".into()),
        };
        status_item(ui, Some(mark), &text);
    };
    let right = |ui: &mut Ui| {
        let hardware = &workspace.hardware;
        let (mark, text) = match &hardware.device {
            Some(device) => {
                ((icons::SOUND, colors::TEXT_FAINT), format!("{device}, {:.0} ms", hardware.latency.millis()))
            }
            None => ((icons::MUTED, colors::WARNING), "No sound output".into()),
        };
        if status_item(ui, Some(mark), &text).clicked() {
            sink.send(Call::to("View.Player"));
        }
        if agents > 0 {
            let text = if agents == 1 { "Agent connected".into() } else { format!("{agents} agents connected") };
            if status_item(ui, Some((AGENT, colors::ACCENT_TEXT)), &text).clicked() {
                sink.send(Call::to("View.Output"));
            }
        }
        let errors = workspace.problems().iter().filter(|problem| problem.is_error()).count();
        let warnings = workspace.problems().len() - errors;
        for (count, noun, severity) in [(warnings, "warning", Severity::Warning), (errors, "error", Severity::Error)] {
            if count > 0 && status_item(ui, Some(severity.mark()), &counted(count, noun)).clicked() {
                sink.send(Call::to("View.Output"));
            }
        }
        crate::panels::changes::show_status(ui, sink, workspace);
    };
    status_bar(ui, left, right);
}
