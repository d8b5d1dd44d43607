//! Plugins' panels and tools, drawn from the widgets that they list.

mod canvas;
mod close_ups;
mod controls;
mod layout;
mod marks;

use std::time::Duration;

use beatwright_plugin::Vec2;
use beatwright_plugin::editor::wire::Widget;
use beatwright_session::panels::PanelKind;
use beatwright_session::{Call, PanelName, PanelView, Workspace};
use beatwright_ui::{Button, Severity, banner};
use eframe::egui::{Context, Ui};

use close_ups::CloseUps;
pub use marks::Projection;

use super::assets::Pictures;
use crate::dock::Dock;
use crate::sink::Sink;

const FRAME_SECONDS: f32 = 1.0 / 60.0;

/// What all the plugins' panels keep between frames.
pub struct ExtensionPanels {
    pictures: Pictures,
    close_ups: CloseUps,
    /// The panel, the canvas and the point that the pointer is over in this frame.
    hover: Option<(PanelName, String, Vec2)>,
    /// The same, as the plugins know it.
    told: Option<(PanelName, String, Vec2)>,
    /// This frame's clicks and strokes. They go last, since one may both end some typing and change what that was about.
    pointings: Vec<Call>,
}

impl Default for ExtensionPanels {
    fn default() -> Self {
        Self {
            pictures: Pictures::whole(),
            close_ups: CloseUps::default(),
            hover: None,
            told: None,
            pointings: Vec::new(),
        }
    }
}

impl ExtensionPanels {
    pub fn prepare(&mut self, dock: &Dock, workspace: &mut Workspace) {
        self.told = self.hover.take();
        workspace.hover_over(self.told.clone());
        let panels = workspace.plugin_panels().iter().filter(|panel| dock.shows(PanelKind::Plugin(panel.name)));
        for panel in panels.chain(workspace.scene_tool().filter(|_| dock.shows(PanelKind::Scene))) {
            workspace.plugin_view(panel.name);
        }
        workspace.fetch_for_plugin_panels();
        self.pictures.follow(&mut workspace.project);
        self.close_ups.begin_frame();
    }

    /// Once every panel has been drawn.
    pub fn finish(&mut self, context: &Context, sink: &Sink<'_>) {
        self.pointings.drain(..).for_each(|call| sink.send(call));
        if self.hover != self.told {
            context.request_repaint();
        }
    }
}

/// Draws one plugin's panel or tool.
pub struct Presenter<'a> {
    pub name: PanelName,
    /// Whether its buttons' keys work.
    pub has_keys: bool,
    pub sink: &'a Sink<'a>,
    pub workspace: &'a Workspace,
    pub shared: &'a mut ExtensionPanels,
}

impl Presenter<'_> {
    fn call(&self, action: &str) -> Call {
        Call::to(&self.name.command(action))
    }

    /// Fills `ui` with some of a view's widgets, under its error if it has one.
    pub fn show(&mut self, ui: &mut Ui, view: &PanelView, widgets: &[Widget]) {
        if let Some(error) = &view.error {
            banner(ui, Severity::Error, error, |ui| {
                self.sink.button(ui, &self.name.command("Reset"), Button::new("Reset"))
            });
        }
        self.pane(ui, widgets);
    }

    /// Asks for the next frame while a view moves.
    pub fn animate(ui: &Ui, view: &PanelView) {
        if view.is_animated {
            // egui takes the time of one frame off any delay.
            ui.request_repaint_after(Duration::from_secs_f32(FRAME_SECONDS + ui.input(|input| input.predicted_dt)));
        }
    }
}
