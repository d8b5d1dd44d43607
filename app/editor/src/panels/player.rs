//! Player settings.

use std::time::Duration;

use beatwright_plugin::Value;
use beatwright_project::PlayerSetting;
use beatwright_session::panels::player::BUFFER_SIZES;
use beatwright_session::{Call, Workspace};
use beatwright_ui::{NumberField, Property, colors, dropdown, dropdown_at, sizes};
use eframe::egui::{Popup, ScrollArea, Ui};

use super::fields::Change;
use super::inspector::{fact, group, note};
use crate::sink::Sink;

pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    // Devices come and go by themselves, but a window that nobody is using has to be able to rest.
    if ui.rect_contains_pointer(ui.max_rect()) || Popup::is_any_open(ui.ctx()) {
        ui.ctx().request_repaint_after(Duration::from_secs(1));
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(sizes::GAP);
        note(
            ui,
            "Your own, as a player of this game. They are kept with your save data, not in the project.",
            colors::TEXT_FAINT,
        );
        group(ui, "Sound output");
        output(ui, sink, workspace);
        group(ui, "Offsets for this output");
        setting(
            ui,
            sink,
            workspace,
            PlayerSetting::AudioOffset,
            "Audio offset",
            "How late you hear the sound. Presses are judged that much later.",
        );
        setting(
            ui,
            sink,
            workspace,
            PlayerSetting::VisualOffset,
            "Visual offset",
            "How late you see the screen. Notes are drawn that much ahead.",
        );
        group(ui, "Play");
        setting(
            ui,
            sink,
            workspace,
            PlayerSetting::NoteSpeed,
            "Note speed",
            "Spreads the notes out, without changing when they are hit.",
        );
        setting(ui, sink, workspace, PlayerSetting::MusicVolume, "Music volume", "How loud songs are.");
        setting(ui, sink, workspace, PlayerSetting::EffectsVolume, "Effects volume", "How loud sounds and clicks are.");
        group(ui, "Keys");
        note(ui, &format!("Stamped by: {}", workspace.hardware.key_source), colors::TEXT_WEAK);
    });
}

fn output(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let (hardware, (device, buffer)) = (&workspace.hardware, workspace.saves.sound_choice());
    let names: Vec<_> =
        ["System default"].into_iter().chain(hardware.devices.iter().map(|(_, name)| name.as_str())).collect();
    let current = device.as_deref().map_or(Ok(0), |chosen| {
        hardware.devices.iter().position(|(id, _)| id == chosen).map(|index| index + 1).ok_or(chosen)
    });
    let row = Property::new("Device").help("While the chosen one is away, the system's default plays.");
    if let Some(index) = row.show(ui, |ui| dropdown_at(ui, "Device", current, &names)).inner {
        sink.send(
            Call::to("Player.ChooseDevice")
                .with("device", index.checked_sub(1).map_or("", |index| &hardware.devices[index].0)),
        );
    }
    let size_name = |frames: Option<u32>| frames.map_or("Default".to_owned(), |frames| format!("{frames} frames"));
    let sizes: Vec<_> = [None].into_iter().chain(BUFFER_SIZES.map(Some)).collect();
    let names: Vec<_> = sizes.iter().copied().map(size_name).collect();
    let row = Property::new("Buffer")
        .help("A smaller one makes hit sounds prompter, and gaps likelier. Judging allows for it either way.");
    if let Some(index) = row.show(ui, |ui| dropdown(ui, "Buffer", &size_name(buffer), &names)).inner {
        sink.send(
            Call::to("Player.ChooseBuffer")
                .with("frames", sizes[index].map_or(Value::Empty, |frames| i64::from(frames).into())),
        );
    }
    fact(ui, "Playing on", "", hardware.device.as_deref().unwrap_or("Nothing"));
    if hardware.device.is_some() {
        fact(ui, "Format", "", &format!("{} Hz, {} frames", hardware.rate, hardware.buffer_frames));
    }
}

fn setting(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, setting: PlayerSetting, label: &str, help: &str) {
    let (value, set) = (workspace.saves.setting(setting), Call::to("Player.Set").with("setting", setting.to_string()));
    let refused = sink.refusal_of("Player.Set").filter(|refusal| refusal.call.get("setting") == set.get("setting"));
    let row = Property::new(label)
        .help(help)
        .changed(value != setting.default_value())
        .error(refused.map(|refusal| &*refusal.cause));
    let (unit, step) = if setting.is_offset() { ("ms", 1.0) } else { ("×", 0.05) };
    let output =
        row.show(ui, |ui| NumberField::new(label, value).unit(unit).step(step).range(setting.range()).show(ui));
    match output.inner {
        Some(edit) => sink.send(set.with("value", Change::of(edit, Value::Number).value)),
        None if output.reset => sink.send(set),
        None => {}
    }
}
