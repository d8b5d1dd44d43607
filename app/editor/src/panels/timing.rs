//! The Timing panel.

use beatwright_project::PlayerSetting;
use beatwright_runtime::Timing;
use beatwright_session::Workspace;
use beatwright_session::panels::timing::{BAR_WIDTH, HITS_FOR_A_SUGGESTION, Summary};
use beatwright_ui::{Button, colors, empty_state, icons, sizes, theme, toolbar};
use eframe::egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui, vec2};
use egui_plot::{AxisHints, Bar, BarChart, GridInput, GridMark, HLine, Plot, Points, VLine};

use crate::sink::Sink;

/// The plots show at least this far either side of the note, in milliseconds, so that steady play looks steady.
const LEAST_REACH: f64 = 60.0;
/// The histogram has room for so many hits, so that its first few are not a wall of bars.
const LEAST_HEIGHT: f64 = 4.0;
/// The points on the screen that a plot's base step stands for.
const BASE_STEP: f32 = 8.0;
/// A narrower plot has no room for the words under its axis.
const LABELLED_WIDTH: f32 = 220.0;
/// Room for one of the device's figures, with its label.
const FIGURE_WIDTH: f32 = 120.0;

fn figure(ui: &mut Ui, label: &str, value: &str) {
    ui.add_space(sizes::GAP);
    ui.label(RichText::new(label).font(theme::SMALL).color(colors::TEXT_FAINT));
    ui.add(Label::new(RichText::new(value).font(theme::SMALL).color(colors::TEXT_STRONG)).truncate());
    ui.add_space(sizes::GAP);
}

pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let (timings, hardware) = (workspace.timings(), &workspace.hardware);
    let summary = workspace.timing_summary();
    toolbar(ui, "timing", |ui| {
        figure(ui, "Hits", &summary.hits.to_string());
        if summary.hits > 0 {
            figure(ui, "Mean", &format!("{:+.1} ms", summary.mean));
            figure(ui, "Spread", &format!("{:.1} ms", summary.spread));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| suggestion(ui, sink, workspace, &summary));
    });
    let device = [
        ("Latency", format!("{:.1} ms", hardware.latency.millis())),
        ("Clock jitter", format!("{:.2} ms", hardware.jitter.millis())),
        ("Underruns", hardware.underruns.to_string()),
        ("Stalls", workspace.stalls().to_string()),
    ];
    let rows = device.chunks((ui.available_width() / FIGURE_WIDTH).max(1.0) as usize);
    let strip = Panel::bottom("device").exact_size(sizes::ROW * rows.len() as f32);
    strip.frame(Frame::new().inner_margin(Margin::symmetric(8, 0))).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for row in rows {
            let (size, layout) = (vec2(ui.available_width(), sizes::ROW), Layout::left_to_right(Align::Center));
            ui.allocate_ui_with_layout(size, layout, |ui| {
                row.iter().for_each(|(label, value)| figure(ui, label, value))
            });
        }
    });
    if timings.is_empty() {
        empty_state(ui, icons::METRONOME, "No hits yet", "Play, and see here how early or late each press is.", None);
        return;
    }
    Frame::new().inner_margin(sizes::INSET).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = sizes::PADDING;
        ui.columns_const(|[left, right]| {
            histogram(left, &summary);
            over_the_song(right, timings, &summary);
        });
    });
}

fn suggestion(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, summary: &Summary) {
    let in_use = workspace.saves.setting(PlayerSetting::AudioOffset);
    let advice = match summary.suggested_offset {
        None if summary.hits >= HITS_FOR_A_SUGGESTION => "Play on this sound output for a suggested offset".into(),
        None => format!("An offset is suggested after {HITS_FOR_A_SUGGESTION} hits"),
        Some(offset) if offset == in_use => format!("Your offset, {offset} ms, fits"),
        Some(offset) => {
            sink.button(ui, "Timing.ApplyOffset", Button::new("Apply").primary());
            format!("Suggested offset {offset} ms (now {in_use})")
        }
    };
    ui.add_space(sizes::GAP);
    ui.add(Label::new(RichText::new(advice).font(theme::SMALL).color(colors::TEXT_WEAK)).truncate());
}

/// Ticks at 1, 2 or 5 times a power of ten, at least `gap` points apart. egui_plot's own go by tens, which leaves a small
/// plot with none but 0.
fn ticks(GridInput { bounds: (low, high), base_step_size }: GridInput, gap: f32) -> Vec<GridMark> {
    let least = base_step_size * f64::from(gap / BASE_STEP);
    let mut steps = (0..6).flat_map(|power| [1.0, 2.0, 5.0].map(|first| first * 10_f64.powi(power)));
    let Some(step_size) = steps.find(|step| *step >= least) else { return Vec::new() };
    let multiples = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
    multiples.map(|multiple| GridMark { value: multiple as f64 * step_size, step_size }).collect()
}

fn plot<'a>(ui: &Ui, name: &str, x_label: &str) -> Plot<'a> {
    let axis = |hints: AxisHints<'a>| {
        hints.label_spacing(0.0..=1.0).tick_label_font(theme::SMALL).tick_label_color(colors::TEXT_WEAK)
    };
    let x_label = if ui.available_width() < LABELLED_WIDTH { "" } else { x_label };
    let x_label = RichText::new(x_label).font(theme::SMALL).color(colors::TEXT_FAINT);
    Plot::new(name)
        .min_size(vec2(sizes::ROW, sizes::ROW))
        .custom_x_axes(vec![axis(AxisHints::new_x()).label(x_label)])
        .custom_y_axes(vec![axis(AxisHints::new_y())])
        .grid_spacing(BASE_STEP..=8.0 * BASE_STEP)
        .x_grid_spacer(|input| ticks(input, 32.0))
        .y_grid_spacer(|input| ticks(input, 16.0))
        .allow_axis_zoom_drag(false)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show_background(false)
        .grid_color(colors::BORDER)
}

fn histogram(ui: &mut Ui, summary: &Summary) {
    let reach = summary.histogram.iter().map(|(middle, _)| middle.abs()).fold(LEAST_REACH, f64::max);
    let bars = summary
        .histogram
        .iter()
        .map(|&(middle, count)| Bar::new(middle, count as f64).width(BAR_WIDTH * 0.8).fill(colors::ACCENT));
    plot(ui, "histogram", "Hits, by ms early (−) or late (+)")
        .include_x(-reach)
        .include_x(reach)
        .include_y(LEAST_HEIGHT)
        .show(ui, |plot| {
            plot.bar_chart(BarChart::new("Hits", bars.collect()).color(colors::ACCENT));
            plot.vline(VLine::new("On time", 0.0).color(colors::TEXT_FAINT));
            plot.vline(VLine::new("Mean", summary.mean).color(colors::ACCENT_TEXT));
        });
}

fn over_the_song(ui: &mut Ui, timings: &[Timing], summary: &Summary) {
    let points: Vec<_> = timings.iter().map(|timing| [timing.position.seconds(), timing.error.millis()]).collect();
    plot(ui, "over the song", "ms late, by second of the song")
        .include_x(0.0)
        .include_y(-LEAST_REACH)
        .include_y(LEAST_REACH)
        .show(ui, |plot| {
            plot.hline(HLine::new("On time", 0.0).color(colors::TEXT_FAINT));
            plot.hline(HLine::new("Mean", summary.mean).color(colors::ACCENT));
            plot.points(Points::new("Press", points).radius(2.0).color(colors::ACCENT_TEXT));
        });
}
