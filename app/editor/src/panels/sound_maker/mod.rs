//! The Sound Maker panel: a recipe's settings beside a picture of what they make.

mod picture;
mod settings;
#[cfg(test)]
mod tests;
mod tools;

use beatwright_session::panels::sound_maker::TuneChart;
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Button, Severity, banner, empty_state, icons};
use eframe::egui::{Frame, Panel, Popup, Ui};

use crate::sink::Sink;

const SETTINGS_WIDTH: f32 = 250.0;
const WRITE_CHART: &str = "SoundMaker.WriteChart";

#[derive(Default)]
pub struct SoundMakerPanel {
    /// Whether it has been on show with a project that has no tune open.
    has_asked: bool,
}

impl SoundMakerPanel {
    pub fn show(&mut self, ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
        let maker = workspace.sound_maker();
        // Nothing is rendered until the panel is first looked at, so that projects open quickly.
        let first = workspace.tunes().next().filter(|_| maker.path.is_empty());
        if let (false, Some(path)) = (std::mem::replace(&mut self.has_asked, first.is_some()), first) {
            sink.send(Call::to("SoundMaker.Open").with("path", path));
        }
        tools::toolbar(ui, sink, workspace);
        notices(ui, sink, workspace);
        let Some(tune) = &maker.tune else {
            let advice = "Pick a style and a mood, and the Sound Maker composes a song. It makes sound effects too.";
            if empty_state(ui, icons::MUSIC, "No tune is open", advice, Some("New music")) {
                sink.send(Call::to("SoundMaker.NewMusic"));
            }
            return;
        };
        let is_keyboard_free = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        if is_keyboard_free && !Popup::is_any_open(ui.ctx()) {
            crate::menus::read_panel_shortcuts(ui, sink, "SoundMaker.");
        }
        let width = SETTINGS_WIDTH.min(ui.available_width() * 0.6);
        let side = Panel::left("recipe").frame(Frame::NONE).resizable(false).exact_size(width);
        side.show(ui, |ui| settings::show(ui, sink, maker));
        picture::show(ui, sink, maker, tune);
        if maker.is_playing() || maker.is_busy() {
            ui.ctx().request_repaint();
        }
    }
}

fn notices(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let (maker, chart) = (workspace.sound_maker(), workspace.tune_chart());
    let refusal = sink.refusal_of(WRITE_CHART).filter(|_| chart == TuneChart::Edited);
    if let Some(fault) = workspace.project.document(&maker.path).and_then(|document| document.fault()) {
        banner(ui, Severity::Error, &fault.to_string(), |_| {});
    } else if let Some(refusal) = refusal.filter(|refusal| refusal.call == Call::to(WRITE_CHART)) {
        let replace = |ui: &mut Ui| ui.add(Button::new("Replace the chart").outlined()).clicked();
        if banner(ui, Severity::Warning, &format!("{}.", refusal.cause), replace) {
            sink.send(Call::to(WRITE_CHART).with("replace", true));
        }
    }
    // Along the bottom, so that the controls stay where they are as it comes and goes under a drag.
    let outdated = "The chart no longer follows the tune. Write chart brings it up to date.";
    let (severity, text) =
        if chart == TuneChart::Outdated { (Severity::Warning, outdated) } else { (Severity::Info, &*maker.message) };
    if !text.is_empty() {
        Panel::bottom("sound maker notice")
            .frame(Frame::NONE)
            .resizable(false)
            .show(ui, |ui| banner(ui, severity, text, |_| {}));
    }
}
