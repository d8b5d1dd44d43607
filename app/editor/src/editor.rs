//! Each frame of the window.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use beatwright_audio::Output;
use beatwright_platform::disk::{Folder, Watcher};
use beatwright_platform::input::Inputs;
use beatwright_player::{Devices, Pacer};
use beatwright_project::SaveData;
use beatwright_runtime::{Deed, Registry};
use beatwright_session::panels::PanelKind;
use beatwright_session::panels::player::Hardware;
use beatwright_session::{Call, Request, Session, Workspace};
use beatwright_time::Micros;
use beatwright_ui::{colors, theme};
use eframe::egui::{CentralPanel, Context, Event, Frame, Ui, ViewportCommand, Visuals};

use crate::agents::Agents;
use crate::dock::Dock;
use crate::exporting::Exporting;
use crate::file_dialog::FileDialog;
use crate::importing::Arrival;
use crate::new_project::NewProject;
use crate::panels::Panels;
use crate::plugins::PluginKeeper;
use crate::preferences::Preferences;
use crate::prompts::Prompt;
use crate::recovery::Recovery;
use crate::sink::Sink;
use crate::start::Start;

/// How often a job or a device that is being waited for is looked at.
const POLL: Duration = Duration::from_millis(30);
/// Whatever makes a sound asks for frames, so after so long without one the output can be closed.
const SOUND_RESTS_AFTER: Micros = Micros::from_millis(10_000);

pub struct Editor {
    pub session: Session,
    /// The open project's folder, and what watches it.
    pub folder: Option<(PathBuf, Option<Watcher>)>,
    /// Where its save data is.
    pub saves: Option<PathBuf>,
    pub agents: Agents,
    pub dock: Dock,
    pub panels: Panels,
    pub start: Start,
    pub new_project: Option<NewProject>,
    pub exporting: Exporting,
    pub file_dialog: FileDialog,
    pub arrivals: Vec<Arrival>,
    pub prompt: Option<Prompt>,
    pub plugins: PluginKeeper,
    pub recovery: Option<Recovery>,
    /// Whether the game has taken the Scene view's place for a play, and so gives it back afterwards.
    pub returns_to_scene: bool,
    devices: Devices,
    pacer: Pacer,
    title: String,
    preferences: Preferences,
}

impl Editor {
    pub fn new(context: &Context, user_folder: Option<Folder>, inputs: Inputs, registry: Rc<Registry>) -> Self {
        theme::install(context);
        context.add_plugin(beatwright_ui::Typeahead::default());
        let mut devices = Devices::open(inputs, &SaveData::default());
        devices.speakers.rest_after(SOUND_RESTS_AFTER);
        let preferences = Preferences::read(user_folder);
        Self {
            session: Session::new(registry),
            folder: None,
            saves: None,
            agents: Agents::default(),
            dock: Dock::restored(preferences.layout.clone()),
            panels: Panels::default(),
            start: Start::new(preferences.recent.clone()),
            new_project: None,
            exporting: Exporting::default(),
            file_dialog: FileDialog::default(),
            arrivals: Vec::new(),
            prompt: None,
            plugins: PluginKeeper::default(),
            recovery: None,
            returns_to_scene: false,
            devices,
            pacer: Pacer::default(),
            title: String::new(),
            preferences,
        }
    }

    pub fn advance(&mut self, context: &Context) {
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
            let is_typing = workspace.is_running() && workspace.playback().is_some_and(|play| play.game.is_typing());
            if is_typing && self.panels.game.has_keys(context) {
                beatwright_player::add_typing(context, &mut input);
            }
            workspace.take_copied_by_game().into_iter().for_each(|text| context.copy_text(text));
            workspace.open_link = Some(beatwright_platform::network::link);
            // An output that is being opened again after a rest is still the one in use.
            if self.devices.speakers.is_settled() {
                workspace.hardware = hardware(&self.devices, std::mem::take(&mut self.panels.shows_devices));
            }
        }
        let changed = self.folder.as_mut().and_then(|(_, watcher)| Some(watcher.as_mut()?.changed()));
        self.session.advance(changed.unwrap_or_default(), &mut self.devices.speakers, &input);
    }

    /// Lays out the menus, the panels and any prompt, and makes their calls. It reaches nothing outside the session.
    pub fn show_work(&mut self, ui: &mut Ui) {
        let context = &ui.ctx().clone();
        if let Some(workspace) = self.session.workspace_mut() {
            self.panels.prepare(context, &self.dock, workspace);
            if workspace.project.is_loading() {
                context.request_repaint_after(POLL);
            }
        }
        let sink = Sink::new(&self.session);
        let has_dialog =
            self.new_project.is_some() || self.exporting.is_open || self.prompt.is_some() || self.plugins.is_asking();
        if !has_dialog {
            crate::menus::read_shortcuts(ui, &sink);
        }
        crate::menus::show(ui, &sink);
        match self.session.workspace() {
            Some(workspace) => {
                crate::status::show(ui, &sink, workspace, self.agents.count());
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
        calls.into_iter().for_each(|call| self.session.submit(call));
        if self.session.is_waiting() {
            context.request_repaint();
        }
        if self.prompt.as_mut().is_some_and(|prompt| !prompt.show(context, &mut self.session)) {
            self.prompt = None;
            self.panels.last_used.into_iter().for_each(|panel| self.panels.give_keys_to(panel));
            context.request_repaint();
        }
        if self.session.workspace().is_none_or(|open| open.playback().is_none())
            && std::mem::take(&mut self.returns_to_scene)
        {
            self.carry_out(context, Request::Show(PanelKind::Scene));
        }
    }

    /// Keeps the window open if closing it would lose edits.
    fn guard_closing(&mut self, context: &Context) {
        if context.input(|input| input.viewport().close_requested())
            && let Err(cause) = self.close_project(context)
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.session.ask_to_abandon(&cause, "Quit and lose them", Some(Call::to("File.Quit")));
        }
    }

    fn follow_title(&mut self, context: &Context) {
        let named = self.session.workspace().map(|workspace| workspace.project.manifest().title.clone());
        let by_folder = || Some(self.folder.as_ref()?.0.file_name()?.to_string_lossy().into_owned());
        let name = named.filter(|title| !title.is_empty()).or_else(by_folder);
        let title = name.map_or("Beatwright".into(), |name| format!("{name} - Beatwright"));
        if self.title != title {
            self.title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }

    /// Stores what a crash would lose, as soon as it has changed.
    fn keep_work(&mut self, context: &Context) {
        if let Some((recovery, workspace)) = self.recovery.as_mut().zip(self.session.workspace()) {
            recovery.follow(workspace);
        }
        if !context.input(|input| input.pointer.any_down()) {
            self.preferences.keep(self.dock.layout(), &self.start.recent);
        }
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
            workspace.is_running()
                || workspace.is_previewing()
                || workspace.is_auditioning()
                || workspace.is_listening_for_control()
                || workspace.chart().listening.is_some()
        };
        if self.session.workspace().is_some_and(is_live) {
            self.pacer.request_frame(context, frame);
        }
        self.follow_plugins(context);
        self.advance(context);
        self.serve_agents(context);
        self.finish_file_dialog(context);
        let dropped = context.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
        let others = self.take_dropped_bundles(context, dropped.iter().map(|file| file.path().to_owned()).collect());
        self.take_dropped(context, others);
        self.take_arrivals(context);
        self.guard_closing(context);
        if self.session.workspace().is_some_and(|workspace| {
            workspace.project.is_busy()
                || workspace.is_preview_behind()
                || workspace.chart().added.is_laying_out()
                || workspace.sound_maker().is_busy()
                || workspace.sound_maker().is_playing()
                || workspace.chart().song.progress().is_some()
                || workspace.sound_preview().is_some_and(|sound| sound.peaks().is_none())
                || !self.devices.speakers.is_settled()
        }) {
            context.request_repaint_after(POLL);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show_work(ui);
        let context = &ui.ctx().clone();
        // An export that an agent began may have ended in one of those calls, and its file is not the window's to write.
        self.serve_agents(context);
        self.carry_out_requests(context);
        self.show_new_project(context);
        self.show_export(context);
        self.show_consent(context);
        self.follow_title(context);
        self.keep_work(context);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }

    /// Panels then need no fill of their own, which matters where there is no graphics card.
    fn clear_color(&self, _: &Visuals) -> [f32; 4] {
        colors::PANEL.to_normalized_gamma_f32()
    }
}
