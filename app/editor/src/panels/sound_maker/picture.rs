//! The whole tune at a glance: its sections, its waveform and a row of notes for each part, under a playhead.

use beatwright_session::Call;
use beatwright_session::panels::sound_maker::{Rendered, State, beats_of};
use beatwright_synth::{Note, Part, Tune};
use beatwright_ui::{Button, Icon, Row, colors, icons, sizes, theme};
use eframe::egui::{
    Align, Align2, Color32, Layout, Mesh, Rangef, Rect, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};

use super::settings::title;
use crate::sink::Sink;

const HEADPHONES: Icon = Icon('\u{e2a6}');
const NAMES_WIDTH: f32 = 180.0;
const WAVE_HEIGHT: f32 = 48.0;
/// Pitched rows share whatever height is over, up to this.
const TALLEST_ROW: f32 = 84.0;

/// Where beats fall across the panel.
#[derive(Clone, Copy)]
struct Scale {
    across: Rangef,
    beats: f64,
}

impl Scale {
    fn x(self, beat: f64) -> f32 {
        self.across.min + self.across.span() * (beat / self.beats).clamp(0.0, 1.0) as f32
    }
}

pub fn show(ui: &mut Ui, sink: &Sink<'_>, maker: &State, tune: &Tune) {
    let area = ui.available_rect_before_wrap();
    let names_width = if tune.is_effect() { 0.0 } else { NAMES_WIDTH.min(area.width() * 0.5) };
    let timeline = area.with_min_x(area.left() + names_width);
    let scale = Scale { across: Rangef::new(timeline.left(), timeline.right() - sizes::INSET), beats: beats_of(tune) };
    ui.painter().rect_filled(timeline, 0.0, colors::WINDOW);
    let head_height = if tune.is_effect() { area.height() } else { sizes::ROW + WAVE_HEIGHT };
    let (_, head) = ui.allocate_space(vec2(area.width(), head_height));
    let (ruler, wave) = head.with_min_x(timeline.left()).split_top_bottom_at_y(head.top() + sizes::ROW);
    sections(ui, tune, scale, ruler, timeline);
    if let Some(rendered) = maker.rendered() {
        waveform(ui, rendered, Rect::from_x_y_ranges(scale.across, wave.y_range()), maker.is_busy());
    }
    let status = if maker.is_busy() { format!("{}\nRendering…", maker.summary()) } else { maker.summary() };
    let corner = head.left_top() + vec2(sizes::PADDING, sizes::INSET);
    ui.painter().text(corner, Align2::LEFT_TOP, status, theme::SMALL, colors::TEXT_WEAK);
    seek(ui, sink, tune, scale, timeline);
    let parts = maker.parts();
    let pitched = parts.iter().filter(|(_, part)| !part.instrument.is_drum()).count();
    let spare = (area.height() - head_height - sizes::ROW * parts.len() as f32).max(0.0) / pitched.max(1) as f32;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, part) in parts {
            let height =
                if part.instrument.is_drum() { sizes::ROW } else { (sizes::ROW + spare.floor()).min(TALLEST_ROW) };
            let (_, row) = ui.allocate_space(vec2(area.width(), height));
            let is_heard = !part.muted && (maker.solo.is_empty() || maker.solo.contains(&part.name));
            heading(ui, sink, maker, part, row.with_max_x(timeline.left()), is_heard);
            let color = match (is_heard, part.instrument.is_drum()) {
                (false, _) => colors::WAVE,
                (true, true) => colors::TEXT_FAINT,
                (true, false) => colors::ACCENT_TEXT,
            };
            let is_struck = part.instrument.is_drum() && !part.instrument.is_held_noise();
            notes(ui, tune.notes().iter().filter(|note| note.part == index), is_struck, scale, row.y_range(), color);
            ui.painter().hline(row.x_range(), row.top(), (1.0, colors::DIVIDER));
        }
    });
    if maker.is_playing() || !tune.is_effect() {
        ui.painter().vline(scale.x(maker.playhead), area.y_range(), (1.5, colors::TEXT_STRONG));
    }
}

fn sections(ui: &Ui, tune: &Tune, scale: Scale, ruler: Rect, timeline: Rect) {
    for section in tune.sections() {
        let start = section.beat.to_f64();
        let rect = Rect::from_x_y_ranges(scale.x(start)..=scale.x(start + section.length.to_f64()), ruler.y_range());
        ui.painter().vline(rect.left(), timeline.y_range(), (1.0, colors::DIVIDER));
        let chip = rect.shrink2(vec2(1.0, 2.0));
        ui.painter().rect_filled(chip, 3.0, colors::RAISED);
        let name = ui.painter().layout_no_wrap(title(&section.name), theme::SMALL, colors::TEXT);
        if name.size().x < chip.width() {
            ui.painter().galley(chip.center() - name.size() / 2.0, name, colors::TEXT);
        }
    }
}

fn waveform(ui: &Ui, rendered: &Rendered, rect: Rect, is_outdated: bool) {
    let (outline, columns) = (&rendered.outline, rect.width().max(1.0) as usize);
    let body = if is_outdated { colors::WAVE_BODY } else { colors::ACCENT };
    let mut mesh = Mesh::default();
    for column in 0..columns {
        let first = column * outline.len() / columns;
        let stretch = &outline[first..((column + 1) * outline.len() / columns).max(first + 1)];
        let peak = stretch.iter().map(|(peak, _)| *peak).fold(0.0, f32::max);
        let level = stretch.iter().map(|(_, level)| level).sum::<f32>() / stretch.len() as f32;
        for (reach, color) in [(peak, colors::WAVE_BODY), (level, body)] {
            let centre = pos2(rect.left() + column as f32 + 0.5, rect.center().y);
            mesh.add_colored_rect(Rect::from_center_size(centre, vec2(1.0, (reach * rect.height()).max(1.0))), color);
        }
    }
    ui.painter().add(mesh);
}

/// A click puts the playhead on the nearest bar line. On an effect it plays it.
fn seek(ui: &Ui, sink: &Sink<'_>, tune: &Tune, scale: Scale, timeline: Rect) {
    let response = ui.interact(timeline, ui.make_persistent_id("timeline"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tune timeline"));
    let beat_at = |x: f32| f64::from((x - scale.across.min) / scale.across.span()) * scale.beats;
    let metre = tune.tempo_map().bar_at(0.0).metre;
    let Some(beat) = response.hover_pos().map(|pointer| beat_at(pointer.x)) else { return };
    if response.clicked() {
        let bar_line = Call::to("SoundMaker.MovePlayhead").with("beat", (beat / metre).round() * metre);
        sink.send(if tune.is_effect() { Call::to("SoundMaker.Play") } else { bar_line });
    }
    if let Some(section) = tune.sections().iter().rfind(|section| section.beat.to_f64() <= beat) {
        response.on_hover_text_at_pointer(format!("{}, bar {}", title(&section.name), (beat / metre) as i64 + 1));
    }
}

/// A part's name, which selects it, and its mute and solo buttons.
fn heading(ui: &mut Ui, sink: &Sink<'_>, maker: &State, part: &Part, rect: Rect, is_heard: bool) {
    let (name, instrument) = (title(&part.name), part.instrument.to_string());
    let line = Rect::from_center_size(rect.center(), vec2(rect.width(), sizes::ROW));
    let (label, buttons) = line.split_left_right_at_x(line.right() - 2.0 * sizes::ROW - sizes::GAP);
    let place = |rect| UiBuilder::new().id_salt(&part.name).max_rect(rect);
    let is_selected = maker.part.as_ref() == Some(&part.name);
    let detail = if instrument == part.name || part.instrument.is_drum() { String::new() } else { title(&instrument) };
    let row = Row::new(&name).detail(&detail).selected(is_selected).dimmed(!is_heard);
    if row.show(&mut ui.new_child(place(label))).response.clicked() {
        sink.send(Call::to("SoundMaker.Select").with("part", if is_selected { "" } else { &part.name }));
    }
    let ui =
        &mut ui.new_child(place(buttons).id_salt((&part.name, "buttons")).layout(Layout::left_to_right(Align::Center)));
    ui.spacing_mut().item_spacing.x = 0.0;
    let speaker = if part.muted { icons::MUTED } else { icons::SOUND };
    if ui.add(Button::icon_only(speaker, &format!("Mute {}", part.name)).toggled(part.muted)).clicked() {
        let mute = Call::to("SoundMaker.Set").with("part", part.name.as_str()).with("property", "mute");
        sink.send(mute.with("value", !part.muted));
    }
    let is_solo = maker.solo.contains(&part.name);
    if ui.add(Button::icon_only(HEADPHONES, &format!("Solo {}", part.name)).toggled(is_solo)).clicked() {
        sink.send(Call::to("SoundMaker.Solo").with("part", part.name.as_str()));
    }
}

/// Pitches fill the row from its lowest to its highest, and a drum's hits are as tall as they are strong.
fn notes<'a>(
    ui: &Ui,
    notes: impl Iterator<Item = &'a Note> + Clone,
    is_struck: bool,
    scale: Scale,
    row: Rangef,
    color: Color32,
) {
    if !ui.is_rect_visible(Rect::from_x_y_ranges(scale.across, row)) {
        return;
    }
    let pitches = notes.clone().filter_map(|note| note.pitch).map(f32::from);
    let (lowest, highest) = (pitches.clone().fold(f32::MAX, f32::min), pitches.fold(0.0, f32::max));
    let (room, mut mesh) = (row.shrink(sizes::GAP), Mesh::default());
    for note in notes {
        let (start, end) = (scale.x(note.beat.to_f64()), scale.x(note.beat.to_f64() + note.length.to_f64()));
        let (middle, height) = match note.pitch {
            Some(pitch) => {
                let semitone = room.span() / (highest - lowest + 1.0);
                (room.max - (f32::from(pitch) - lowest + 0.5) * semitone, semitone.clamp(1.5, 4.0))
            }
            None => (room.center(), room.span() * 0.7 * note.strength.min(1.4)),
        };
        let (left, width) = (start.round(), if is_struck { 1.0 } else { (end - start - 0.5).max(1.0) });
        mesh.add_colored_rect(Rect::from_min_size(pos2(left, middle - height / 2.0), vec2(width, height)), color);
    }
    ui.painter().add(mesh);
}
