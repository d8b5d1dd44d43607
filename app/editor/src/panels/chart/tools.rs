//! The toolbar above the timeline.

use beatwright_chart::Snap;
use beatwright_project::{PlayerSetting, stem};
use beatwright_session::panels::chart::{OpenChart, RATES};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{
    Button, MenuItem, NumberField, colors, dropdown, editable_dropdown, icons, menu_divider, sizes, toolbar_divider,
    within_window,
};
use eframe::egui::{Align, Frame, InnerResponse, Layout, Margin, Popup, Ui, vec2};

use super::set;
use crate::panels::fields::Change;
use crate::sink::Sink;

/// Room for a control, on the next line if this one is full.
fn slot<R>(ui: &mut Ui, width: f32, control: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    ui.allocate_ui_with_layout(vec2(width, sizes::ROW), Layout::left_to_right(Align::Center), control)
}

pub fn sized<R>(ui: &mut Ui, width: f32, hint: &str, field: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = slot(ui, width, field);
    shown.response.on_hover_text(hint);
    shown.inner
}

fn snap_name(snap: Snap) -> String {
    match snap.divisions() {
        1 => format!("{snap} (a beat)"),
        divisions => format!("{snap} ({divisions} a beat)"),
    }
}

/// In a narrow panel it wraps, so that no control is out of reach.
pub fn toolbar(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, open: &OpenChart) {
    let strip = Frame::new().inner_margin(Margin::symmetric(sizes::INSET as i8, sizes::GAP as i8)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = sizes::GAP;
        ui.horizontal_wrapped(|ui| {
            choosing(ui, sink, workspace, open);
            kinds(ui, sink, workspace);
            toolbar_divider(ui);
            playing(ui, sink, workspace);
            toolbar_divider(ui);
            let buttons = [
                ("Chart.Metronome", icons::METRONOME, "Metronome"),
                ("Chart.Loop", icons::LOOP, "Loop the range"),
                ("Chart.Undo", icons::UNDO, "Undo in this chart"),
                ("Chart.Redo", icons::REDO, "Redo in this chart"),
                ("Chart.PlayGame", icons::GAME, "Play the game from here"),
            ];
            for (command, icon, label) in buttons {
                slot(ui, sizes::ROW, |ui| sink.icon_button(ui, command, icon, label));
            }
        });
    });
    ui.painter().hline(ui.max_rect().x_range(), strip.response.rect.bottom() - 0.5, (1.0, colors::DIVIDER));
}

fn choosing(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, open: &OpenChart) {
    let (chart, paths) = (workspace.chart(), workspace.charts().collect::<Vec<_>>());
    let names: Vec<_> = paths.iter().map(|path| stem(path)).collect();
    // The end of a chart's name says which genre it is for, so a long one gets more room.
    let width = (stem(&chart.path).chars().count() as f32 * 7.0 + 34.0).clamp(104.0, 144.0);
    if let Some(index) = sized(ui, width, &chart.path, |ui| dropdown(ui, "Chart", stem(&chart.path), &names)) {
        sink.send(Call::to("Chart.Open").with("chart", paths[index]));
    }
    let new = ui.add(Button::icon_only(icons::ADD, "New chart"));
    Popup::menu(&new).show(|ui| within_window(ui, |ui| songs_to_chart(ui, sink, workspace)));
    let hint = "The difficulty to edit. Type a name for a new one.";
    if !open.view.columns().difficulty.is_empty()
        && let Some(name) = sized(ui, 92.0, hint, |ui| {
            editable_dropdown(ui, "Chart difficulty", &chart.difficulty, open.view.difficulties())
        })
    {
        sink.send(set("Difficulty", name));
    }
    let (snaps, hint) =
        (Snap::COMMON.map(snap_name), "The grid that notes land on. 1/4 is a beat. Type any other, such as 5 a beat.");
    if let Some(name) = sized(ui, 140.0, hint, |ui| editable_dropdown(ui, "Snap", &snap_name(chart.snap), &snaps)) {
        sink.send(set("Snap", name.split(" (").next().unwrap_or_default()));
    }
}

fn songs_to_chart(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let genres = workspace.genres();
    for (kind, info) in &genres {
        for song in workspace.songs_without(info) {
            let label = if genres.len() > 1 { format!("{song} for {}", kind.info.name) } else { song.into() };
            if ui.add(MenuItem::new(&label).icon(icons::MUSIC)).clicked() {
                sink.send(Call::to("Chart.New").with("song", song).with("genre", kind.info.name.as_str()));
            }
        }
    }
    if genres.iter().any(|(_, info)| workspace.songs_without(info).next().is_some()) {
        menu_divider(ui);
    }
    if ui.add(MenuItem::new("Bring in a song…").icon(icons::OPEN)).clicked() {
        sink.send(Call::to("Chart.New"));
    }
}

/// The picker of the kind that new notes get, for a layer that has kinds.
fn kinds(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let chart = workspace.chart();
    let Some(layer) = chart.picking() else { return };
    let names: Vec<_> = layer.kinds().iter().map(|kind| kind.name.as_str()).collect();
    let picked = names[chart.picked_kind(layer).unwrap_or(0)];
    let hint = "The kind of new notes. N picks the next, and Alt with a digit any. K gives it to the selection.";
    if let Some(index) = sized(ui, 112.0, hint, |ui| dropdown(ui, "Kind of new notes", picked, &names)) {
        sink.send(set("Kind", names[index]));
    }
}

fn playing(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let chart = workspace.chart();
    let icon = if chart.listening.is_some() { icons::STOP } else { icons::PLAY };
    let label = if chart.listening.is_some() { "Stop the song" } else { "Play the song" };
    slot(ui, sizes::ROW, |ui| sink.icon_button(ui, "Chart.Play", icon, label));
    let record = Button::icon_only(icons::RECORD, "Record").tinted(colors::RECORD);
    slot(ui, sizes::ROW, |ui| sink.button(ui, "Chart.Record", record));
    let (modes, hint) =
        (["Overdub", "Replace"], "Whether a take adds to the notes that it covers, or takes their place");
    if let Some(index) =
        sized(ui, 92.0, hint, |ui| dropdown(ui, "Record mode", modes[usize::from(chart.replaces)], &modes))
    {
        sink.send(set("RecordMode", modes[index]));
    }
    let (rates, current) = (RATES.map(|percent| format!("{percent}%")), format!("{}%", (chart.rate() * 100.0).round()));
    if let Some(rate) = sized(ui, 74.0, "How fast the song plays. Its pitch is kept.", |ui| {
        editable_dropdown(ui, "Speed of the song", &current, &rates)
    }) {
        sink.send(set("Rate", rate));
    }
    let offset = NumberField::new("Offset ms", workspace.saves.setting(PlayerSetting::AudioOffset));
    let offset = offset.prefix("Offset").unit("ms").range(PlayerSetting::AudioOffset.range());
    if let Some(edit) =
        sized(ui, 104.0, "Your audio offset: how late you hear the sound. The game's calibration sets it too.", |ui| {
            offset.show(ui)
        })
    {
        sink.send(set("AudioOffset", Change::of(edit, Into::into).value));
    }
}
