//! The strip below the timeline: where the playhead is, what has just happened, and what can be done about it.

use beatwright_session::panels::chart::OpenChart;
use beatwright_session::{Call, Workspace};
use beatwright_time::Micros;
use beatwright_ui::{Button, colors, icons, sizes, status_item, theme};
use eframe::egui::{Align, Align2, Area, Color32, Frame, Label, Layout, Margin, Panel, RichText, Ui, vec2};

use super::form;
use super::repeating::Repeating;
use crate::panels::{clock_text, look_of};
use crate::sink::Sink;

/// Narrower than this, the room goes to the message. The take's buttons are in the Chart menu too.
const ROOMY: f32 = 700.0;

pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, open: &OpenChart, repeating: &mut Repeating) {
    let (frame, is_roomy) = (Frame::new().inner_margin(Margin::symmetric(8, 0)), ui.available_width() >= ROOMY);
    Panel::bottom("chart footer").exact_size(sizes::ROW + 3.0).frame(frame).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let chart = workspace.chart();
            let is_taking = chart.is_recording() || chart.message.starts_with("Take");
            if let Some((layer, form)) = chart.edited().zip(chart.form()).filter(|_| !is_taking) {
                repeating.show(ui, sink, chart, layer);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| form::show(ui, sink, layer, &form));
                return show_news_above(ui, sink, workspace);
            }
            sink.icon_button(ui, "Chart.Spectrogram", icons::SPECTRUM, "Spectrogram");
            tempo_buttons(ui, sink, workspace);
            if is_roomy {
                take_buttons(ui, sink, workspace);
                scene_button(ui, sink, workspace);
            }
            problems(ui, sink, workspace);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let place = is_roomy.then(|| (place(workspace, open), colors::TEXT_FAINT));
                for (text, color) in place.into_iter().chain([news(sink, workspace, open)]) {
                    ui.add(
                        Label::new(RichText::new(text).font(theme::SMALL).color(color)).truncate().selectable(false),
                    );
                    ui.add_space(sizes::PADDING);
                }
            });
        });
    });
}

/// The form leaves no room in the strip, so a refusal or a message lies over the foot of the lanes.
fn show_news_above(ui: &Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let chart = workspace.chart();
    let (text, color) = match (sink.refusal_of("Chart."), chart.selected().len()) {
        (Some(refusal), _) => (refusal.cause.clone(), colors::ERROR),
        _ if !chart.message.is_empty() => (chart.message.clone(), colors::TEXT),
        (_, 1) => return,
        (_, count) => (format!("{count} selected"), colors::TEXT_WEAK),
    };
    let area = Area::new(ui.make_persistent_id("news")).pivot(Align2::RIGHT_BOTTOM).interactable(false).fade_in(false);
    area.fixed_pos(ui.max_rect().right_top() - vec2(sizes::INSET, sizes::GAP)).show(ui.ctx(), |over| {
        over.set_max_width(ui.max_rect().width() * 0.8);
        let frame =
            Frame::new().fill(colors::RAISED).corner_radius(sizes::RADIUS).inner_margin(Margin::symmetric(8, 3));
        frame
            .show(over, |ui| ui.add(Label::new(RichText::new(text).font(theme::SMALL).color(color)).selectable(false)));
    });
}

fn place(workspace: &Workspace, open: &OpenChart) -> String {
    let playhead = workspace.chart().playhead;
    let (time, beat) = match workspace.chart_position() {
        Some(time) => (time, open.map().whole_beat_at(time).to_string()),
        None => (open.map().time_of(playhead), playhead.to_string()),
    };
    let selected = match workspace.chart().selected().len() {
        0 => String::new(),
        count => format!("  ·  {count} selected"),
    };
    format!("{}  ·  Beat {beat}{selected}", clock_text(time.seconds()))
}

fn news(sink: &Sink<'_>, workspace: &Workspace, open: &OpenChart) -> (String, Color32) {
    let chart = workspace.chart();
    let progress = chart.is_awaiting_song().then(|| "Decoding the new song…".into()).or(chart.song.progress());
    let take = chart.listening.as_ref().and_then(|listening| Some((listening.shown, listening.records_from()?)));
    match (sink.refusal_of("Chart."), take, progress) {
        (Some(refusal), ..) => (refusal.cause.clone(), colors::ERROR),
        (_, Some((shown, from)), _) if shown < open.map().time_of(from) => {
            (format!("Get ready: {}", (from.to_f64() - open.map().beats_at(shown)).ceil()), colors::WARNING)
        }
        (_, Some(_), _) => (format!("Recording: play along on {}", keys_to_play(workspace)), colors::ERROR),
        (.., Some(progress)) => (progress, colors::ACCENT_TEXT),
        _ if !chart.message.is_empty() => (chart.message.clone(), colors::TEXT),
        _ if open.strips.counts.0 == 0 => {
            ("No notes yet. Click in a lane, or press R and play along.".into(), colors::TEXT_WEAK)
        }
        _ => (chart.summary(), colors::TEXT_WEAK),
    }
}

fn keys_to_play(workspace: &Workspace) -> String {
    let lanes = workspace.lane_keys();
    let spoken = |key: &str| match key {
        "Left" | "Down" | "Up" | "Right" => format!("{key} arrow"),
        _ => key.into(),
    };
    Vec::from_iter(lanes.iter().flat_map(|keys| keys.split_whitespace()).map(spoken)).join(", ")
}

fn take_buttons(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let chart = workspace.chart();
    let is_fresh = chart.message.starts_with("Take") && !chart.is_recording();
    let Some(lateness) = workspace.take_lateness().filter(|_| is_fresh) else { return };
    let way = if lateness < Micros::ZERO { "early" } else { "late" };
    let correct = format!("Correct {:.0} ms {way}", lateness.abs().millis());
    sink.button(ui, "Chart.CorrectTake", Button::new(&correct).outlined());
    sink.button(ui, "Chart.ResnapTake", Button::new("Re-snap").outlined());
}

/// Without it, Play and Export would go on with the scene's old song, and nothing would say why.
fn scene_button(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let command = "Chart.UseInScene";
    let is_offered = sink.session.commands.find(command).is_ok_and(|command| command.is_enabled(sink.session));
    if is_offered && !workspace.chart().is_recording() {
        sink.button(ui, command, Button::new("Use in the scene").outlined());
    }
}

fn tempo_buttons(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    sink.button(ui, "Chart.DetectTempo", Button::new("Detect tempo"));
    let tap = ui.add(Button::new("Tap tempo").shortcut("T"));
    // A tap is when the button goes down; how long it stays down varies.
    if tap.hovered() && ui.input(|input| input.pointer.primary_pressed()) {
        sink.send(Call::to("Chart.TapTempo").with("seconds", ui.input(|input| input.time)));
    }
    let Some(tempo) = workspace.tapped_tempo() else { return };
    for (tempo, whole) in [(tempo, false), (tempo.round(), true)].into_iter().skip(usize::from(tempo.fract() == 0.0)) {
        if ui.add(Button::new(&format!("Use {tempo}")).outlined()).clicked() {
            sink.send(Call::to("Chart.UseTappedTempo").with("whole", whole));
        }
    }
}

fn problems(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let is_shown = |file: &str| workspace.chart().layers().any(|layer| layer.path == file);
    let own: Vec<_> = workspace.problems().iter().filter(|problem| is_shown(&problem.file)).collect();
    let Some(worst) = own.first() else { return };
    let text = if own.len() == 1 { "1 problem".into() } else { format!("{} problems", own.len()) };
    if status_item(ui, Some(look_of(worst.severity).mark()), &text).on_hover_text("Go to the next").clicked() {
        sink.send(Call::to("Chart.NextProblem"));
    }
}
