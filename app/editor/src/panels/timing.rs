//! The Timing panel.

use beatwright_project::PlayerSetting;
use beatwright_runtime::Timing;
use beatwright_session::Workspace;
use beatwright_session::panels::timing::{BAR_WIDTH, HITS_FOR_A_SUGGESTION, Summary};
use beatwright_ui::{Button, colors, empty_state, icons, sizes, theme, toolbar};
use eframe::egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui};
use egui_plot::{Bar, BarChart, HLine, Plot, Points, VLine};

use crate::sink::Sink;

/// The plots show at least this far either side of the note, in milliseconds, so that steady play looks steady.
const LEAST_REACH: f64 = 60.0;

fn figure(ui: &mut Ui, label: &str, value: &str) {
    ui.add_space(sizes::GAP);
    ui.label(RichText::new(label).font(theme::SMALL).color(colors::TEXT_FAINT));
    ui.add(Label::new(RichText::new(value).font(theme::SMALL).color(colors::TEXT_STRONG)).truncate());
    ui.add_space(sizes::GAP);
}

pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let (timings, hardware) = (workspace.timings(), &workspace.hardware);
    let summary = Summary::of(timings);
    toolbar(ui, "timing", |ui| {
        figure(ui, "Hits", &summary.hits.to_string());
        figure(ui, "Mean", &format!("{:+.1} ms", summary.mean));
        figure(ui, "Spread", &format!("{:.1} ms", summary.spread));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| suggestion(ui, sink, workspace, &summary));
    });
    let strip =
        Panel::bottom("device").exact_size(sizes::ROW).frame(Frame::new().inner_margin(Margin::symmetric(8, 0)));
    strip.show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            figure(ui, "Latency", &format!("{:.1} ms", hardware.latency.millis()));
            figure(ui, "Clock jitter", &format!("{:.2} ms", hardware.jitter.millis()));
            figure(ui, "Underruns", &hardware.underruns.to_string());
            figure(ui, "Stalls", &workspace.playback().map_or(0, |playback| playback.stalls()).to_string());
        });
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

fn plot<'a>(name: &str, x_label: &str) -> Plot<'a> {
    let plot = Plot::new(name).x_axis_label(RichText::new(x_label).font(theme::SMALL).color(colors::TEXT_FAINT));
    plot.allow_drag(false)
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
    plot("histogram", "ms early or late").include_x(-reach).include_x(reach).show(ui, |plot| {
        plot.bar_chart(BarChart::new("Hits", bars.collect()).color(colors::ACCENT));
        plot.vline(VLine::new("On time", 0.0).color(colors::TEXT_FAINT));
        plot.vline(VLine::new("Mean", summary.mean).color(colors::ACCENT_TEXT));
    });
}

fn over_the_song(ui: &mut Ui, timings: &[Timing], summary: &Summary) {
    let points: Vec<_> = timings.iter().map(|timing| [timing.position.seconds(), timing.error.millis()]).collect();
    plot("over the song", "ms late, by second of the song")
        .include_x(0.0)
        .include_y(-LEAST_REACH)
        .include_y(LEAST_REACH)
        .show(ui, |plot| {
            plot.hline(HLine::new("On time", 0.0).color(colors::TEXT_FAINT));
            plot.hline(HLine::new("Mean", summary.mean).color(colors::ACCENT));
            plot.points(Points::new("Press", points).radius(2.0).color(colors::ACCENT_TEXT));
        });
}
