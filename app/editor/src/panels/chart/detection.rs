//! The strip that offers what has been heard in the song: tempos, the chart's timing, or a draft.

use beatwright_chart::counted;
use beatwright_session::panels::chart::ChartPanel;
use beatwright_session::panels::chart::detection::{DENSITIES, Offer, Timing};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Button, colors, icons, sizes, theme, toolbar_divider};
use eframe::egui::{Align, Color32, Frame, Label, Layout, Margin, RichText, Ui, vec2};

use crate::sink::Sink;

/// Room for one tempo's buttons and figures, which wrap together.
const TEMPO_WIDTH: f32 = 236.0;

pub fn show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let chart = workspace.chart();
    let Some(offer) = chart.detection.offer else { return };
    let margin = Margin { left: sizes::PADDING as i8, ..Margin::symmetric(sizes::INSET as i8, sizes::GAP as i8) };
    Frame::new().fill(colors::wash(colors::ACCENT)).inner_margin(margin).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = sizes::GAP;
        ui.allocate_ui_with_layout(vec2(ui.available_width(), sizes::ROW), Layout::right_to_left(Align::Min), |ui| {
            sink.icon_button(ui, "Chart.CloseOffer", icons::CLOSE, "Close the offer");
            let wrapped = Layout::left_to_right(Align::Center).with_main_wrap(true);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), sizes::ROW), wrapped, |ui| {
                ui.set_min_width(ui.available_width());
                match (offer, &chart.detection.timing) {
                    _ if chart.song.rhythm().is_none() => waiting(ui, chart),
                    (Offer::Tempos, _) => tempos(ui, sink, chart),
                    (Offer::Timing, timing) => timing.iter().for_each(|timing| shift(ui, sink, timing)),
                    (Offer::Draft, _) => draft(ui, sink, chart),
                }
            });
        });
    });
}

fn say(ui: &mut Ui, text: impl Into<String>, color: Color32) {
    ui.add(Label::new(RichText::new(text).color(color)).selectable(false));
}

fn waiting(ui: &mut Ui, chart: &ChartPanel) {
    match chart.song.progress() {
        Some(_) => say(ui, "Listening to the song…", colors::TEXT),
        None => say(ui, chart.why_unheard(), colors::WARNING),
    }
}

fn tempos(ui: &mut Ui, sink: &Sink<'_>, chart: &ChartPanel) {
    let tempos = chart.song.tempos().unwrap_or_default();
    let is_steady = tempos.first().is_some_and(|best| best.is_steady());
    say(ui, chart.tempo_verdict(), if is_steady { colors::TEXT } else { colors::WARNING });
    for (index, candidate) in tempos.iter().enumerate() {
        ui.allocate_ui_with_layout(vec2(TEMPO_WIDTH, sizes::ROW), Layout::left_to_right(Align::Center), |ui| {
            toolbar_divider(ui);
            let (bpm, is_trying) = (candidate.bpm, chart.is_trying(candidate));
            let (hear, icon) =
                (format!("Hear {bpm} BPM with a metronome"), if is_trying { icons::STOP } else { icons::PLAY });
            if ui.add(Button::icon_only(icon, &hear).toggled(is_trying)).clicked() {
                sink.send(Call::to("Chart.HearTempo").at("candidate", index));
            }
            let label = format!("Use {bpm} BPM");
            if ui.add(if index == 0 { Button::new(&label).primary() } else { Button::new(&label).outlined() }).clicked()
            {
                sink.send(Call::to("Chart.UseDetectedTempo").at("candidate", index));
            }
            let (percent, seconds) = (candidate.confidence * 100.0, candidate.first_beat.seconds());
            let figures = RichText::new(format!("{percent:.0}% · {seconds:.2} s")).font(theme::SMALL);
            ui.add(Label::new(figures.color(colors::TEXT_WEAK)).selectable(false))
                .on_hover_text(format!("Confidence {percent:.0}%. The first beat is at {seconds} s."));
        });
    }
}

fn shift(ui: &mut Ui, sink: &Sink<'_>, timing: &Timing) {
    say(ui, timing.verdict(), colors::TEXT);
    if let Some(shift) = timing.shift() {
        sink.button(ui, "Chart.ShiftOntoSong", Button::new(&format!("Shift by {:+} ms", shift.millis())).primary());
    }
}

fn draft(ui: &mut Ui, sink: &Sink<'_>, chart: &ChartPanel) {
    say(ui, if chart.range.is_some() { "Draft the range as" } else { "Draft the whole song as" }, colors::TEXT);
    for (name, density) in DENSITIES {
        let choice = ui.add(Button::new(name).toggled(density == chart.density()));
        if choice.on_hover_text(format!("Up to about {density} notes a second")).clicked() {
            sink.send(Call::to("Chart.OfferDraft").with("density", name));
        }
    }
    toolbar_divider(ui);
    let count = chart.notes_under_draft().count();
    if count == 0 {
        return sink.button(ui, "Chart.Draft", Button::new("Draft").primary());
    }
    let replace = format!("Replace {}", counted(count, "note"));
    for (button, existing) in
        [(Button::new("Fill the gaps").primary(), "Keep"), (Button::new(&replace).outlined(), "Replace")]
    {
        if ui.add(button).clicked() {
            sink.send(Call::to("Chart.Draft").with("existing", existing));
        }
    }
}
