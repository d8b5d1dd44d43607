//! The strips above and below the timeline.

use beatwright_chart::Snap;
use beatwright_project::{PlayerSetting, stem};
use beatwright_session::panels::chart::{OpenChart, RATES};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{
    Button, MenuItem, NumberField, colors, dropdown, editable_dropdown, icons, menu_divider, sizes, status_item, theme,
    toolbar_divider,
};
use eframe::egui::scroll_area::ScrollBarVisibility;
use eframe::egui::{Align, Frame, Label, Layout, Margin, Panel, Popup, RichText, ScrollArea, Ui, vec2};

use super::set;
use crate::panels::fields::Change;
use crate::panels::look_of;
use crate::sink::Sink;

fn sized<R>(ui: &mut Ui, width: f32, hint: &str, field: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = ui.allocate_ui(vec2(width, sizes::ROW), field);
    shown.response.on_hover_text(hint);
    shown.inner
}

fn snap_name(snap: Snap) -> String {
    match snap.divisions() {
        1 => format!("{snap} (a beat)"),
        divisions => format!("{snap} ({divisions} a beat)"),
    }
}

pub fn toolbar(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, open: &OpenChart) {
    beatwright_ui::toolbar(ui, "chart", |ui| {
        ScrollArea::horizontal().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(ui, |ui| {
            choosing(ui, sink, workspace, open);
            toolbar_divider(ui);
            playing(ui, sink, workspace);
            toolbar_divider(ui);
            sink.icon_button(ui, "Chart.Metronome", icons::METRONOME, "Metronome");
            sink.icon_button(ui, "Chart.Loop", icons::LOOP, "Loop the range");
            sink.icon_button(ui, "Chart.Spectrogram", icons::SPECTRUM, "Spectrogram");
            let more = ui.add(Button::icon_only(icons::MORE, "Everything else for charts"));
            Popup::menu(&more).show(|ui| crate::menus::items_of(ui, sink, "Chart"));
            toolbar_divider(ui);
            sink.icon_button(ui, "Chart.Undo", icons::UNDO, "Undo in this chart");
            sink.icon_button(ui, "Chart.Redo", icons::REDO, "Redo in this chart");
            sink.icon_button(ui, "Chart.PlayGame", icons::GAME, "Play the game from here");
        });
    });
}

fn choosing(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, open: &OpenChart) {
    let (chart, paths) = (workspace.chart(), workspace.charts().collect::<Vec<_>>());
    let names: Vec<_> = paths.iter().map(|path| stem(path)).collect();
    if let Some(index) = sized(ui, 104.0, "The chart", |ui| dropdown(ui, "Chart", stem(&chart.path), &names)) {
        sink.send(Call::to("Chart.Open").with("chart", paths[index]));
    }
    Popup::menu(&ui.add(Button::icon_only(icons::ADD, "New chart"))).show(|ui| {
        for song in workspace.songs_without_charts() {
            if ui.add(MenuItem::new(song).icon(icons::MUSIC)).clicked() {
                sink.send(Call::to("Chart.New").with("song", song));
            }
        }
        if workspace.songs_without_charts().next().is_some() {
            menu_divider(ui);
        }
        if ui.add(MenuItem::new("Bring in a song…").icon(icons::OPEN)).clicked() {
            sink.send(Call::to("Chart.New"));
        }
    });
    let hint = "The difficulty to edit. Type a name for a new one.";
    if let Some(name) = sized(ui, 92.0, hint, |ui| {
        editable_dropdown(ui, "Chart difficulty", &chart.difficulty, open.view.difficulties())
    }) {
        sink.send(set("Difficulty", name));
    }
    let (snaps, hint) =
        (Snap::COMMON.map(snap_name), "The grid that notes land on. 1/4 is a beat. Type any other, such as 5 a beat.");
    if let Some(name) = sized(ui, 112.0, hint, |ui| editable_dropdown(ui, "Snap", &chart.snap.to_string(), &snaps)) {
        sink.send(set("Snap", name.split(" (").next().unwrap_or_default()));
    }
}

fn playing(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let chart = workspace.chart();
    let icon = if chart.listening.is_some() { icons::STOP } else { icons::PLAY };
    sink.icon_button(ui, "Chart.Play", icon, if chart.listening.is_some() { "Stop the song" } else { "Play the song" });
    sink.icon_button(ui, "Chart.Record", icons::RECORD, "Record");
    let (modes, hint) =
        (["Overdub", "Replace"], "Whether a take adds to the notes that it covers, or takes their place");
    if let Some(index) =
        sized(ui, 92.0, hint, |ui| dropdown(ui, "Record mode", modes[usize::from(chart.replaces)], &modes))
    {
        sink.send(set("RecordMode", modes[index]));
    }
    let (rates, current) = (RATES.map(|percent| format!("{percent}%")), format!("{}%", (chart.rate() * 100.0).round()));
    if let Some(rate) = sized(ui, 76.0, "How fast the song plays. Its pitch is kept.", |ui| {
        editable_dropdown(ui, "Speed of the song", &current, &rates)
    }) {
        sink.send(set("Rate", rate));
    }
    let offset = NumberField::new("Offset ms", workspace.saves.setting(PlayerSetting::AudioOffset));
    let offset = offset.prefix("Offset").unit("ms").range(PlayerSetting::AudioOffset.range());
    if let Some(edit) =
        sized(ui, 112.0, "Your audio offset: how late you hear the sound. The game's calibration sets it too.", |ui| {
            offset.show(ui)
        })
    {
        sink.send(set("AudioOffset", Change::of(edit, Into::into).value));
    }
}

pub fn footer(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let chart = workspace.chart();
    let strip = Panel::bottom("chart footer")
        .exact_size(sizes::ROW + 3.0)
        .frame(Frame::new().inner_margin(Margin::symmetric(8, 0)));
    strip.show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            tempo_buttons(ui, sink, workspace);
            if let Some(lateness) = workspace.take_lateness().filter(|_| chart.message.starts_with("Take")) {
                sink.button(
                    ui,
                    "Chart.CorrectTake",
                    Button::new(&format!("Correct {:+.0} ms", lateness.millis())).outlined(),
                );
                sink.button(ui, "Chart.ResnapTake", Button::new("Re-snap").outlined());
            }
            problems(ui, sink, workspace);
            let (text, color) = match (sink.refusal_of("Chart."), chart.song.progress(), chart.message.as_str()) {
                (Some(refusal), ..) => (refusal.cause.clone(), colors::ERROR),
                _ if chart.is_recording() => ("Recording: tap the lanes' keys. Space stops.".into(), colors::ERROR),
                (_, Some(progress), _) => (progress, colors::ACCENT_TEXT),
                (.., "") if chart.selection.is_empty() => {
                    (format!("Beat {}  ·  {}", chart.playhead, chart.summary()), colors::TEXT_WEAK)
                }
                (.., "") => (format!("{} selected  ·  {}", chart.selection.len(), chart.summary()), colors::TEXT_WEAK),
                (.., message) => (message.into(), colors::TEXT),
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(text).font(theme::SMALL).color(color)).truncate());
            });
        });
    });
}

fn tempo_buttons(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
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
    let own: Vec<_> = workspace.problems().iter().filter(|problem| problem.file == workspace.chart().path).collect();
    let Some(worst) = own.first() else { return };
    let text = if own.len() == 1 { "1 problem".into() } else { format!("{} problems", own.len()) };
    if status_item(ui, Some(look_of(worst.severity).mark()), &text).on_hover_text("Go to the next").clicked() {
        sink.send(Call::to("Chart.NextProblem"));
    }
}
