//! The Chart panel: the timeline that every genre's charts share.

mod areas;
mod changes;
mod detection;
mod footer;
mod form;
mod ghosts;
mod heads;
mod keys;
mod marks;
mod notes;
mod overview;
mod played;
mod pointer;
mod repeating;
mod rows;
mod ruler;
mod scale;
mod scrolling;
mod scrubbing;
mod shapes;
mod song;
mod tempo_lane;
#[cfg(test)]
mod tests;
mod tools;

use beatwright_session::panels::PanelKind;
use beatwright_session::panels::chart::{ChartPanel, GridLine, Layer, OpenChart, grid_lines};
use beatwright_session::{Call, Workspace};
use beatwright_time::Fraction;
use beatwright_ui::{Button, Severity, banner, colors, empty_state, icons};
use eframe::egui::{Frame, Key, Modifiers, Popup, Rect, Response, Role, Sense, Ui, WidgetInfo};

use super::Keys;
use crate::sink::Sink;
use areas::Areas;
use ghosts::Ghost;
use scale::Scale;

/// Lines of the grid are at least this many points apart.
const LINE_GAP: f32 = 7.0;
/// In a lane that is thinner than this, small text would run into its neighbours.
const LINE_OF_TEXT: f32 = 12.0;

#[derive(Default)]
pub struct ChartView {
    pub(super) keys: Keys,
    scale: Scale,
    /// What the left button is doing, and in which layer.
    drag: Option<(usize, pointer::Drag)>,
    range_drag: Option<Fraction>,
    /// Whether a field had the keys in the last frame. The Enter or Escape that ends that is not for the timeline.
    was_typing: bool,
    scrolling: scrolling::Scrolling,
    repeating: repeating::Repeating,
    tempo: tempo_lane::TempoLane,
    spectrogram: song::Spectrogram,
}

/// What every part of the timeline is drawn from.
struct Scene<'a> {
    sink: &'a Sink<'a>,
    workspace: &'a Workspace,
    chart: &'a ChartPanel,
    open: &'a OpenChart,
    /// The layer that the lanes are of: the notes, unless this is one layer's own scene.
    layer: Layer<'a>,
    areas: Areas,
    scale: Scale,
    lines: &'a [GridLine],
    /// Whether a menu, a dialog or the tempo editor is open. A click or a key is then meant for that, if only to close it.
    has_popup: bool,
}

impl Scene<'_> {
    fn x_of(&self, beat: Fraction) -> f32 {
        self.scale.x(self.open.map().time_of(beat).seconds())
    }

    fn is_selected(&self, note: &beatwright_chart::ChartNote) -> bool {
        self.is_edited() && self.chart.selected().contains(&note.slot())
    }

    fn is_edited(&self) -> bool {
        self.chart.edited().is_some_and(|edited| edited.name == self.layer.name)
    }

    /// The beat of the line that is drawn nearest a place.
    fn snapped(&self, x: f32) -> Fraction {
        let line = beatwright_session::panels::chart::nearest_line(self.lines, self.scale.time(x));
        line.map_or(Fraction::ZERO, |line| line.beat)
    }
}

fn set(property: &str, value: impl Into<beatwright_plugin::Value>) -> Call {
    Call::to("Chart.Set").with("property", property).with("value", value)
}

/// A part of the timeline that answers to the pointer. It never takes the focus, which the panel as a whole holds.
fn part(ui: &Ui, rect: Rect, name: &str, sense: Sense) -> Response {
    let response = ui.interact(rect, ui.make_persistent_id(name), sense);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    response
}

/// For a pop-up with fields in it, which have the colour of an ordinary pop-up.
fn form_frame(ui: &Ui) -> Frame {
    Frame::popup(ui.style()).fill(colors::PANEL)
}

impl ChartView {
    pub fn show(&mut self, ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, is_last_used: bool) {
        let chart = workspace.chart();
        let Some((open, layer)) = chart.open.as_ref().zip(chart.layers().next()) else {
            return nothing_to_show(ui, sink, workspace);
        };
        let has_dialog = ui.memory(|memory| memory.top_modal_layer().is_some());
        let has_popup = has_dialog || Popup::is_any_open(ui.ctx()) || self.tempo.is_editing();
        let is_typing = self.was_typing || ui.ctx().text_edit_focused();
        tools::toolbar(ui, sink, workspace, open);
        self.repeating.ghosts.clear();
        footer::show(ui, sink, workspace, open, &mut self.repeating);
        detection::show(ui, sink, workspace);
        let fault = workspace.project.document(&chart.path).and_then(|document| document.fault());
        if let Some(cause) = fault.map(ToString::to_string).or(open.view.locked().map(str::to_owned)) {
            banner(ui, if fault.is_some() { Severity::Error } else { Severity::Info }, &cause, |ui| {
                if workspace.is_conflicted(&chart.path) && ui.add(Button::new("Resolve…").outlined()).clicked() {
                    sink.send(Call::to("Changes.Open").with("file", chart.path.as_str()));
                }
            });
        }
        // Space and R must work after a click anywhere in the panel, after a menu, and after typing in a field.
        self.keys.wanted |= is_last_used && !has_popup && ui.memory(|memory| memory.focused().is_none());
        let rect = ui.available_rect_before_wrap();
        let has_keys = self.keys.hold(ui, rect, PanelKind::Chart);
        let areas = Areas::within(rect, chart, self.scrolling.offset);
        self.scale.follow(ui, &areas, workspace, open, self.drag.is_some() || self.range_drag.is_some());
        self.scrolling.reveal(chart, open, &areas, &mut self.scale);
        self.scrolling.follow(ui, &areas);
        let areas = Areas::within(rect, chart, self.scrolling.offset);
        self.drag.take_if(|_| ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)));
        if has_keys && !has_popup && !is_typing {
            keys::read(ui, sink, workspace, open, &mut self.scale);
        }
        let lines = grid_lines(open.map(), chart.snap, self.scale.times(), self.scale.seconds(LINE_GAP));
        let (scale, lines) = (self.scale.clone(), lines.as_slice());
        let scene = Scene { sink, workspace, chart, open, layer, areas, scale, lines, has_popup };
        let scene_of = |(index, layer)| Scene {
            layer,
            areas: scene.areas.of_layer(index, layer),
            scale: scene.scale.clone(),
            ..scene
        };
        let layers: Vec<_> = chart.layers().enumerate().map(scene_of).collect();

        ui.painter().rect_filled(scene.areas.lanes, 0.0, colors::WINDOW);
        song::show(ui, &layers[0], &mut self.spectrogram);
        ruler::show_grid(ui, &scene);
        self.drag.take_if(|(layer, _)| *layer >= layers.len());
        for (index, layer) in layers.iter().enumerate() {
            heads::show(ui, layer);
            if layer.layer.added.is_some() {
                rows::show(ui, layer)
            } else {
                notes::show(ui, layer)
            }
            if let Some((_, edit)) = chart.awaited_edit().filter(|(path, _)| *path == layer.layer.path) {
                let places = edit.change.iter().map(|(_, placed)| *placed).chain(edit.add.iter().map(|new| new.placed));
                ghosts::show(ui, layer, places.map(|placed| Ghost::new((placed, None))), Some(colors::TEXT_STRONG));
            }
            if layer.is_edited() {
                ghosts::show(ui, layer, self.repeating.ghosts.iter().copied(), Some(colors::ACCENT_TEXT));
            }
            let mut drag = self.drag.take_if(|(layer, _)| *layer == index).map(|(_, drag)| drag);
            pointer::handle(ui, layer, &mut drag);
            self.drag = drag.map(|drag| (index, drag)).or(self.drag);
        }
        changes::show(ui, &layers[0]);
        for (marks, part) in chart.added.marks.iter().zip(layers.len()..) {
            marks::show(ui, &scene, marks, part);
        }
        self.scrolling.show_bar(ui, &scene.areas);
        self.tempo.show(ui, &scene);
        ruler::show_corner(ui, &scene);
        ruler::show(ui, &scene, &mut self.range_drag);
        if let Some(time) = overview::show(ui, &scene) {
            self.scale.centre_on(time);
            ui.ctx().request_repaint();
        }
        self.was_typing = ui.ctx().text_edit_focused();
    }
}

fn nothing_to_show(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let chart = workspace.chart();
    let advice = match (chart.is_awaiting_song(), chart.message.as_str()) {
        (true, _) => "Reading the song…",
        (_, "") => "Pick a song, or drop one on the window: WAV, FLAC, Ogg or MP3.",
        (_, message) => message,
    };
    if empty_state(ui, icons::LANES, "No chart yet", advice, Some("New chart from a song…")) {
        sink.send(Call::to("Chart.New"));
    }
}
