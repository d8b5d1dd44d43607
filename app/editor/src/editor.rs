//! Each frame of the window.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use beatwright_audio::Output;
use beatwright_platform::disk::Watcher;
use beatwright_platform::input::Inputs;
use beatwright_player::{Devices, Pacer};
use beatwright_project::SaveData;
use beatwright_runtime::{Deed, Registry};
use beatwright_session::panels::player::Hardware;
use beatwright_session::{Session, Workspace};
use beatwright_ui::{Answer, Dialog, colors, theme};
use eframe::egui::{CentralPanel, Context, Event, Frame, Ui, ViewportCommand, Visuals};

use crate::dock::Dock;
use crate::file_dialog::FileDialog;
use crate::new_project::NewProject;
use crate::panels::Panels;
use crate::sink::Sink;
use crate::start::Start;

/// How often a job or a device that is being waited for is looked at.
const POLL: Duration = Duration::from_millis(30);
const LAYOUT_KEY: &str = "layout";
const RECENT_KEY: &str = "recent";

pub struct Editor {
    pub session: Session,
    /// The open project's folder, and what watches it.
    pub folder: Option<(PathBuf, Option<Watcher>)>,
    /// Where its save data is.
    pub saves: Option<PathBuf>,
    pub dock: Dock,
    pub panels: Panels,
    pub start: Start,
    pub new_project: Option<NewProject>,
    pub file_dialog: FileDialog,
    pub arriving_songs: Vec<crate::songs::ArrivingSong>,
    devices: Devices,
    pacer: Pacer,
    /// Why the window was not let close, until the user has answered.
    unsaved: Option<String>,
    closing_anyway: bool,
}

impl Editor {
    pub fn new(
        context: &Context,
        storage: Option<&dyn eframe::Storage>,
        inputs: Inputs,
        registry: Rc<Registry>,
    ) -> Self {
        theme::install(context);
        context.add_plugin(beatwright_ui::Typeahead::default());
        Self {
            session: Session::new(registry),
            folder: None,
            saves: None,
            dock: Dock::restored(storage.and_then(|storage| eframe::get_value(storage, LAYOUT_KEY))),
            panels: Panels::default(),
            start: Start::new(storage.and_then(|storage| eframe::get_value(storage, RECENT_KEY)).unwrap_or_default()),
            new_project: None,
            file_dialog: FileDialog::default(),
            arriving_songs: Vec::new(),
            devices: Devices::open(inputs, &SaveData::default()),
            pacer: Pacer::default(),
            unsaved: None,
            closing_anyway: false,
        }
    }

    fn advance(&mut self, context: &Context) {
        let mut input = self.devices.gather(self.panels.game.screen.view(), context.pixels_per_point());
        self.devices.speakers.reading();
        if let Some(workspace) = self.session.workspace_mut() {
            self.devices.follow(&mut workspace.saves);
            let wants_every_press = workspace.is_listening_for_control();
            if wants_every_press {
                context.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Key { .. })));
            }
            input.deeds.retain(|(_, deed)| {
                let is_taken = wants_every_press || workspace.chart().is_recording() && !context.text_edit_focused();
                is_taken && matches!(deed, Deed::Button { .. }) || self.panels.game.takes(deed, context)
            });
            workspace.hardware = hardware(&self.devices, std::mem::take(&mut self.panels.shows_devices));
        }
        let changed = self.folder.as_mut().and_then(|(_, watcher)| Some(watcher.as_mut()?.changed()));
        self.session.advance(changed.unwrap_or_default(), &mut self.devices.speakers, &input);
    }

    /// Keeps the window open if closing it would lose edits.
    fn guard_closing(&mut self, context: &Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.closing_anyway {
            self.unsaved = self.close_project(context).err();
            if self.unsaved.is_some() {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
    }

    fn ask_about_unsaved(&mut self, context: &Context) {
        let Some(cause) = &self.unsaved else { return };
        let answer = Dialog::new("Some edits are not saved", "Quit and lose them").destructive().show(context, |ui| {
            ui.label(cause);
            ui.label("Cancel, fix the cause, and choose File > Save to keep them.");
        });
        if answer == Some(Answer::Confirm) {
            self.closing_anyway = true;
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        self.unsaved = self.unsaved.take().filter(|_| answer.is_none());
    }
}

/// Listing devices makes the system look for them, so it is done only while the list is on show.
fn hardware(devices: &Devices, with_list: bool) -> Hardware {
    let list = if with_list { devices.speakers.devices() } else { Vec::new() };
    let stats = devices.speakers.stats();
    Hardware {
        devices: list.into_iter().map(|device| (device.id, device.name)).collect(),
        device: devices.speakers.device().map(|device| device.name.clone()),
        device_id: devices.speakers.device().map(|device| device.id.clone()).unwrap_or_default(),
        rate: stats.rate,
        buffer_frames: stats.buffer_frames,
        latency: stats.latency,
        jitter: stats.jitter,
        underruns: stats.underruns,
        key_source: devices.inputs.source(),
    }
}

impl eframe::App for Editor {
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        let is_live = |workspace: &Workspace| {
            workspace.is_running() || workspace.is_listening_for_control() || workspace.chart().listening.is_some()
        };
        if self.session.workspace().is_some_and(is_live) {
            self.pacer.request_frame(context, frame);
        }
        self.advance(context);
        self.finish_file_dialog(context);
        for file in context.input_mut(|input| std::mem::take(&mut input.raw.dropped_files)) {
            self.chart_song(context, file.path());
        }
        self.chart_arrived_songs();
        self.guard_closing(context);
        if self.session.workspace().is_some_and(|workspace| {
            workspace.project.is_busy()
                || workspace.chart().song.progress().is_some()
                || !self.devices.speakers.is_settled()
        }) {
            context.request_repaint_after(POLL);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        if let Some(workspace) = self.session.workspace_mut() {
            workspace.draw();
        }
        let sink = Sink::new(&self.session);
        let has_dialog = self.new_project.is_some() || self.unsaved.is_some();
        if !has_dialog {
            crate::menus::read_shortcuts(ui, &sink);
        }
        crate::menus::show(ui, &sink);
        match self.session.workspace() {
            Some(workspace) => {
                crate::status::show(ui, &sink, workspace);
                CentralPanel::default()
                    .frame(Frame::NONE)
                    .show(ui, |ui| self.dock.show(ui, &mut self.panels, &sink, workspace));
            }
            None => self.start.show(ui, &sink),
        }
        let calls = sink.into_calls();
        if !calls.is_empty() {
            context.request_repaint();
        }
        for call in calls {
            // A refusal stands in the session, where the panels and the status bar show it.
            let _ = self.session.run(call);
        }
        self.carry_out_requests(context);
        self.show_new_project(context);
        self.ask_about_unsaved(context);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, LAYOUT_KEY, self.dock.layout());
        eframe::set_value(storage, RECENT_KEY, &self.start.recent);
    }

    fn auto_save_interval(&self) -> Duration {
        Duration::from_secs(5)
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }

    /// Panels then need no fill of their own, which matters where there is no graphics card.
    fn clear_color(&self, _: &Visuals) -> [f32; 4] {
        colors::PANEL.to_normalized_gamma_f32()
    }
}
