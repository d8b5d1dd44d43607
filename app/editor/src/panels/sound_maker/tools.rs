//! The toolbar.

use beatwright_project::stem;
use beatwright_session::panels::sound_maker::TuneChart;
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Button, Icon, MenuItem, colors, dropdown_at, icons, sizes, toolbar_divider};
use eframe::egui::{Align, Frame, Layout, Margin, Popup, Ui, vec2};

use super::WRITE_CHART;
use crate::sink::Sink;

const DICE: Icon = Icon('\u{e1ee}');

/// Room for a control, on the next line if this one is full.
fn slot<R>(ui: &mut Ui, width: f32, control: impl FnOnce(&mut Ui) -> R) -> R {
    ui.allocate_ui_with_layout(vec2(width, sizes::ROW), Layout::left_to_right(Align::Center), control).inner
}

/// In a narrow panel it wraps, so that no control is out of reach.
pub fn toolbar(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let maker = workspace.sound_maker();
    let strip = Frame::new().inner_margin(Margin::symmetric(sizes::INSET as i8, sizes::GAP as i8)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = sizes::GAP;
        ui.horizontal_wrapped(|ui| {
            choosing(ui, sink, workspace);
            toolbar_divider(ui);
            let (icon, label) =
                if maker.is_playing() { (icons::STOP, "Stop the tune") } else { (icons::PLAY, "Play the tune") };
            slot(ui, sizes::ROW, |ui| sink.icon_button(ui, "SoundMaker.Play", icon, label));
            slot(ui, 98.0, |ui| sink.button(ui, "SoundMaker.NewSeed", Button::new("New seed").icon(DICE)));
            slot(ui, sizes::ROW, |ui| sink.icon_button(ui, "SoundMaker.Undo", icons::UNDO, "Undo in this tune"));
            slot(ui, sizes::ROW, |ui| sink.icon_button(ui, "SoundMaker.Redo", icons::REDO, "Redo in this tune"));
            toolbar_divider(ui);
            let write = Button::new("Write chart").icon(icons::LANES);
            let write = if workspace.tune_chart() == TuneChart::Outdated { write.primary() } else { write };
            slot(ui, 108.0, |ui| sink.button(ui, WRITE_CHART, write));
            let export =
                slot(ui, 80.0, |ui| ui.add_enabled(maker.tune.is_some(), Button::new("Export").icon(icons::EXPORT)));
            Popup::menu(&export).show(|ui| crate::menus::items_of(ui, sink, "Audio/Export"));
        });
    });
    ui.painter().hline(ui.max_rect().x_range(), strip.response.rect.bottom() - 0.5, (1.0, colors::DIVIDER));
}

fn choosing(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let paths: Vec<&str> = workspace.tunes().collect();
    let names: Vec<&str> = paths.iter().map(|path| stem(path)).collect();
    let current = paths.iter().position(|path| *path == workspace.sound_maker().path).ok_or("Choose a tune");
    if let Some(index) = slot(ui, 150.0, |ui| dropdown_at(ui, "Tune", current, &names)) {
        sink.send(Call::to("SoundMaker.Open").with("path", paths[index]));
    }
    Popup::menu(&ui.add(Button::icon_only(icons::ADD, "New tune"))).show(|ui| {
        let items = [
            ("SoundMaker.NewMusic", icons::MUSIC, "New music"),
            ("SoundMaker.NewEffect", icons::SOUND, "New sound effect"),
            ("SoundMaker.Open", icons::OPEN, "Open a tune or WAV…"),
        ];
        for (command, icon, label) in items {
            if ui.add(MenuItem::new(label).icon(icon)).clicked() {
                sink.send(Call::to(command));
            }
        }
    });
}
