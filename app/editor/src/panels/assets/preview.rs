//! The selected file, beside the others.

use beatwright_project::FileKind;
use beatwright_session::panels::assets::{SoundPreview, name_of};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Button, colors, icons, sizes, theme};
use eframe::egui::{Image, Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2};

use super::pictures::Pictures;
use crate::sink::Sink;

const WAVE_HEIGHT: f32 = 64.0;
const PICTURE_HEIGHT: f32 = 140.0;

pub(super) fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, pictures: &mut Pictures) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = sizes::INSET;
        let Some(path) = workspace.selected_asset() else {
            let advice = "Drag a file into the scene, onto a setting or onto a folder. Double-click it to open it.";
            ui.label(RichText::new(advice).font(theme::SMALL).color(colors::TEXT_FAINT));
            return;
        };
        ui.label(RichText::new(name_of(path)).font(theme::bold(13.0)).color(colors::TEXT_STRONG));
        if let Some(picture) = pictures.of(ui.ctx(), workspace, path) {
            let size = picture.size * (vec2(ui.available_width(), PICTURE_HEIGHT) / picture.size).min_elem();
            ui.add(
                Image::new(picture)
                    .fit_to_exact_size(size)
                    .bg_fill(colors::RAISED)
                    .alt_text(format!("Picture of {path}")),
            );
        }
        if FileKind::of(path).is_sound() {
            waveform(ui, sink, workspace.sound_preview());
            let (icon, label) = if workspace.is_previewing() {
                (icons::STOP, "Stop the sound")
            } else {
                (icons::PLAY, "Play the sound")
            };
            sink.button(ui, "Assets.Play", Button::new(label).icon(icon).outlined());
            if FileKind::of(path) == FileKind::Recording
                && ui.add(Button::new("Chart this song").icon(icons::LANES).outlined()).clicked()
            {
                sink.send(Call::to("Chart.New").with("song", path));
            }
        }
        for line in workspace.summary_of(path) {
            ui.label(RichText::new(line).font(theme::SMALL).color(colors::TEXT_WEAK));
        }
    });
}

/// A click plays from there.
fn waveform(ui: &mut Ui, sink: &Sink<'_>, sound: Option<&SoundPreview>) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), WAVE_HEIGHT), Sense::CLICK);
    ui.painter().rect_filled(rect, sizes::RADIUS, colors::WINDOW);
    let Some((peaks, progress)) = sound.and_then(|sound| Some((sound.peaks()?, sound.progress))) else { return };
    let bars = (rect.width() / 2.0) as usize;
    for bar in 0..bars {
        let (start, end) = (bar * peaks.len() / bars, ((bar + 1) * peaks.len()).div_ceil(bars));
        let peak = peaks[start..end].iter().copied().fold(0.0, f32::max).min(1.0);
        let share = (bar as f32 + 0.5) / bars as f32;
        let middle = pos2(rect.left() + share * rect.width(), rect.center().y);
        let color = if progress.is_some_and(|heard| share <= heard) { colors::ACCENT_TEXT } else { colors::ACCENT };
        ui.painter().rect_filled(
            Rect::from_center_size(middle, vec2(1.0, (peak * (WAVE_HEIGHT - 4.0)).max(1.0))),
            0.0,
            color,
        );
    }
    let response = response.accessible_name("Waveform");
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        sink.send(Call::to("Assets.Play").with("from", f64::from((pointer.x - rect.left()) / rect.width())));
    }
}
