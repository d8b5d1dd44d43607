//! The Game view.

use beatwright_player::Screen;
use beatwright_plugin::{InputKind, STEPS_PER_SECOND};
use beatwright_project::Control;
use beatwright_runtime::{Deed, Progress};
use beatwright_session::panels::PanelKind;
use beatwright_session::{Call, Workspace};
use beatwright_ui::{Button, Edit, Playback, colors, empty_state, icons, sizes, slider, theme, toolbar};
use eframe::egui::{Align, Context, Frame, Layout, Margin, Order, Panel, Popup, Pos2, Rect, RichText, Ui};

use super::{Keys, clock_text};
use crate::sink::Sink;

#[derive(Default)]
pub struct GamePanel {
    pub screen: Screen,
    pub(super) keys: Keys,
    /// The pass in which it was last drawn, and whether it had the keys then.
    shown: Option<(u64, bool)>,
}

impl GamePanel {
    /// Whether something that the user did is meant for the game rather than for the editor. Releases always are, so
    /// that nothing sticks. Leaving the window is not: a designer does that to edit a chart while it plays.
    pub fn takes(&self, deed: &Deed, context: &Context) -> bool {
        let shown = self.shown.filter(|(pass, _)| pass + 1 >= context.cumulative_pass_nr());
        let is_over = |point: Pos2| {
            let is_covered = context.layer_id_at(point).is_some_and(|layer| layer.order != Order::Background);
            shown.is_some()
                && self.screen.view().screen().contains(point)
                && !is_covered
                && !Popup::is_any_open(context)
        };
        match *deed {
            Deed::Button { down: false, .. } | Deed::Button { control: Control::Pad(_), .. } => true,
            Deed::Button { control: Control::Mouse(_), .. } => context.pointer_latest_pos().is_some_and(is_over),
            Deed::Button { .. } => self.has_keys(context),
            Deed::Pointer { kind: InputKind::POINTER_DOWN, position, .. } => {
                is_over(self.screen.view().screen_from_world(position))
            }
            Deed::Pointer { .. } => true,
            _ => false,
        }
    }

    /// Whether the keyboard is the game's.
    pub fn has_keys(&self, context: &Context) -> bool {
        let has_them = |(pass, has_keys): (u64, bool)| has_keys && pass + 1 >= context.cumulative_pass_nr();
        self.shown.is_some_and(has_them) && !Popup::is_any_open(context)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
        let had_keys = self.shown.is_some_and(|(_, has_keys)| has_keys);
        toolbar(ui, "game", |ui| controls(ui, sink, workspace, had_keys));
        if let Some(position) = workspace.play_position() {
            let strip = Panel::bottom("scrubber")
                .exact_size(sizes::BAR)
                .frame(Frame::new().inner_margin(Margin::symmetric(12, 0)));
            strip.show(ui, |ui| scrubber(ui, sink, position));
        }
        let rect: Rect = ui.available_rect_before_wrap();
        if workspace.playback().is_none() && workspace.scene().is_none_or(|scene| scene.entities.is_empty()) {
            self.shown = None;
            let advice = "Add something from the Entity menu, then press Play.";
            empty_state(ui, icons::GAME, "Nothing to play yet", advice, None);
            return;
        }
        // While it runs, the keys are the game's unless something else is using them.
        let is_unused = ui.memory(|memory| memory.focused().is_none());
        let is_clicked = ui.rect_contains_pointer(rect) && ui.input(|input| input.pointer.any_pressed());
        self.keys.wanted |= workspace.is_running() && (is_unused || is_clicked);
        self.shown = Some((ui.ctx().cumulative_pass_nr(), self.keys.hold(ui, rect, PanelKind::Game)));
        self.screen.paint(ui, rect, workspace.shown().drawn(), &workspace.project);
    }
}

/// Play, pause and stop. Gives the state that they show.
pub(super) fn transport(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) -> Playback {
    let state = match workspace.playback().map(|playback| playback.progress()) {
        None => Playback::Stopped,
        Some(Progress::Loading | Progress::Playing) => Playback::Playing,
        Some(Progress::Paused | Progress::Ended) => Playback::Paused,
    };
    match beatwright_ui::transport(ui, state, ["F5", "F6", "F5"]) {
        Some(Playback::Playing) => sink.send(Call::to("Game.Play")),
        Some(Playback::Paused) => sink.send(Call::to("Game.Pause")),
        Some(Playback::Stopped) => sink.send(Call::to("Game.Stop")),
        None => {}
    }
    state
}

fn controls(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, has_keys: bool) {
    sink.button(ui, "Game.Autoplay", Button::new("Autoplay"));
    sink.button(ui, "Game.ShowGuides", Button::new("Guides"));
    transport(ui, sink, workspace);
    let progress = workspace.playback().map(|playback| playback.progress());
    sink.icon_button(ui, "Game.Step", icons::STEP, "Step one frame");
    let (note, color) = match progress {
        None => ("Preview", colors::TEXT_FAINT),
        Some(Progress::Loading) => ("Loading…", colors::TEXT_FAINT),
        Some(_) if workspace.playback().is_some_and(|playback| playback.is_replay()) => ("Replay", colors::ACCENT_TEXT),
        Some(Progress::Playing) if has_keys => ("Playing", colors::ACCENT_TEXT),
        Some(Progress::Playing) => ("Click the game to give it the keys", colors::WARNING),
        Some(_) => ("Paused", colors::TEXT_WEAK),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(sizes::GAP);
        ui.add(eframe::egui::Label::new(RichText::new(note).font(theme::SMALL).color(color)).truncate());
    });
}

fn scrubber(ui: &mut Ui, sink: &Sink<'_>, (time, length): (f64, f64)) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let text = format!("{} / {}", clock_text(time), clock_text(length));
        ui.label(RichText::new(text).font(theme::SMALL).color(colors::TEXT_WEAK));
        ui.add_space(sizes::INSET);
        let step = 1.0 / f64::from(STEPS_PER_SECOND);
        if let Some(Edit::Dragging(seconds) | Edit::Finished(seconds)) =
            slider(ui, "Rewind", time, 0.0..=length.max(step), step)
        {
            sink.send(Call::to("Game.Seek").with("seconds", seconds));
        }
    });
}
