//! The song behind the notes: its waveform, or its spectrogram.

use std::ops::Range;
use std::sync::Arc;

use beatwright_audio::{Analysis, BANDS, Level, Sound};
use beatwright_chart::Snap;
use beatwright_session::panels::chart::{Switch, grid_lines};
use beatwright_time::SongTime;
use beatwright_ui::{colors, theme};
use eframe::egui::{Align2, Color32, ColorImage, Mesh, Rangef, Rect, TextureHandle, TextureOptions, Ui, pos2};

use super::{LINE_GAP, Scene};

/// The picture, with the sound, the times and the width that it was made for.
#[derive(Default)]
pub struct Spectrogram(Option<(TextureHandle, Arc<Sound>, Range<f64>, usize)>);

/// For each column of pixels: its left and right, and its part of the song. Columns lie on a grid fixed to the song, so
/// that the shape does not shimmer as it scrolls.
fn columns<'a>(ui: &Ui, scene: &'a Scene<'_>) -> impl ExactSizeIterator<Item = (Rangef, Range<SongTime>)> + use<'a> {
    let (width, times) = (scene.scale.seconds(1.0 / ui.pixels_per_point().min(1.0)), scene.scale.times());
    let first = (times.start / width).floor();
    (0..((times.end - times.start) / width) as usize + 2).map(move |column| {
        let [from, until] = [0.0, 1.0].map(|edge| (first + column as f64 + edge) * width);
        (
            Rangef::new(scene.scale.x(from), scene.scale.x(until)),
            SongTime::from_seconds(from)..SongTime::from_seconds(until),
        )
    })
}

pub fn show(ui: &Ui, scene: &Scene<'_>, spectrogram: &mut Spectrogram) {
    let (lanes, painter) = (scene.areas.lanes, ui.painter_at(scene.areas.lanes));
    painter.rect_filled(lanes, 0.0, colors::WINDOW);
    match scene.chart.song.analysis() {
        Some((sound, analysis)) if scene.chart.is_on(Switch::Spectrogram) => {
            let edges = columns(ui, scene).map(|(across, _)| across).reduce(|all, next| Rangef::new(all.min, next.max));
            let rect = Rect::from_x_y_ranges(edges.unwrap_or(lanes.x_range()), lanes.y_range());
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(spectrogram.texture(ui, scene, sound, analysis).id(), rect, whole, Color32::WHITE);
        }
        Some((sound, analysis)) => {
            // A quiet song is drawn as tall as a loud one.
            let whole = analysis.waveform(sound, SongTime::ZERO..scene.chart.song.end());
            let reach = lanes.height() * 0.49 / whole.max.max(-whole.min).max(0.01);
            let (mut mesh, middle, mut before) = (Mesh::default(), lanes.center().y, Level::default());
            for (across, times) in columns(ui, scene) {
                if times.end <= SongTime::ZERO || times.start >= scene.chart.song.end() {
                    continue;
                }
                let level = analysis.waveform(sound, times);
                let band = |top: f32, bottom: f32| {
                    Rect::from_x_y_ranges(across, middle - top * reach - 0.5..=middle - bottom * reach + 0.5)
                };
                // Each column reaches the one before it, so that single waves are a line and not dots.
                mesh.add_colored_rect(band(level.max.max(before.min), level.min.min(before.max)), colors::WAVE);
                let body = |sign: f32| (sign * level.rms).min(level.max).max(level.min);
                mesh.add_colored_rect(band(body(1.0), body(-1.0)), colors::WAVE_BODY);
                before = level;
            }
            painter.add(mesh);
        }
        None => {
            let progress = scene.chart.song.progress().unwrap_or_default();
            painter.text(lanes.center(), Align2::CENTER_CENTER, progress, theme::BODY, colors::TEXT_FAINT);
        }
    }
    show_trial(ui, scene);
}

/// The beats of a tempo that is being tried, so that it can be seen on the song as well as heard.
fn show_trial(ui: &Ui, scene: &Scene<'_>) {
    let Some(map) = scene.chart.listening.as_ref().and_then(|listening| listening.trial.as_ref()) else { return };
    let (lanes, beats) = (scene.areas.lanes, Snap::COMMON[0]);
    for line in grid_lines(map, beats, scene.scale.times(), scene.scale.seconds(LINE_GAP)) {
        let width = if map.bar_at(line.beat.to_f64()).beats_in == 0.0 { 2.0 } else { 1.0 };
        let x = scene.scale.x(map.time_of(line.beat).seconds());
        ui.painter_at(lanes).vline(x, lanes.y_range(), (width, colors::ACCENT_TEXT));
    }
}

impl Spectrogram {
    fn texture(&mut self, ui: &Ui, scene: &Scene<'_>, sound: &Arc<Sound>, analysis: &Analysis) -> &TextureHandle {
        let (times, width) = (scene.scale.times(), columns(ui, scene).len());
        let current = self
            .0
            .take()
            .filter(|(_, drawn, at, across)| Arc::ptr_eq(drawn, sound) && (at, *across) == (&times, width));
        let draw = || {
            let shades: Vec<_> = (0..=255_u8).map(|level| shade(f32::from(level) / 255.0)).collect();
            let mut image = ColorImage::filled([width, BANDS], colors::WINDOW);
            for (column, (_, times)) in columns(ui, scene).enumerate() {
                for (row, level) in analysis.spectrum(times).into_iter().rev().enumerate() {
                    image[(column, row)] = shades[usize::from(level)];
                }
            }
            (ui.ctx().load_texture("spectrogram", image, TextureOptions::LINEAR), Arc::clone(sound), times, width)
        };
        &self.0.insert(current.unwrap_or_else(draw)).0
    }
}

/// Dim enough at its loudest that notes still stand out from it.
fn shade(loudness: f32) -> Color32 {
    colors::WINDOW
        .lerp_to_gamma(colors::ACCENT, loudness * loudness * 0.9)
        .lerp_to_gamma(colors::TEXT_WEAK, loudness.powi(8) * 0.7)
}
