//! What the session asks of the window and the disk.

use std::path::{Path, PathBuf};

use beatwright_player::{read_text, write_file};
use beatwright_plugin::Severity;
use beatwright_runtime::Replay;
use beatwright_runtime::catalog::Change;
use beatwright_session::panels::PanelKind;
use beatwright_session::{FileOffered, Request};
use eframe::egui::{Context, ViewportCommand};

use crate::dock::Dock;
use crate::editor::Editor;
use crate::file_dialog::Purpose;
use crate::new_project::{Choice, NewProject};
use crate::prompts::Prompt;
use crate::recovery::Recovery;

impl Editor {
    pub fn carry_out_requests(&mut self, context: &Context) {
        for request in self.session.take_requests() {
            self.carry_out(context, request);
        }
        if self.session.workspace().is_none() {
            self.folder = None;
            self.recovery.take().inspect(Recovery::forget_edits);
        }
    }

    pub fn carry_out(&mut self, context: &Context, request: Request) {
        match request {
            Request::NewProject(template) => {
                self.new_project = Some(NewProject::new(&template, &self.start.recent, self.session.registry()))
            }
            Request::OpenProject(path) if path.is_empty() => self.file_dialog.open(context, Purpose::Project, None),
            Request::OpenProject(path) => self.open(context, Path::new(&path)),
            Request::Export => self.open_export(),
            Request::SaveReplay(replay) => {
                self.file_dialog.open(context, Purpose::SaveReplay(replay), self.saves.as_deref())
            }
            Request::OpenReplay => self.file_dialog.open(context, Purpose::OpenReplay, self.saves.as_deref()),
            Request::KeepReplay(replay) => {
                if let Some(folder) = self.saves.clone() {
                    self.write_replay(&folder.join("last").with_extension(Replay::EXTENSION), &replay);
                }
            }
            Request::ImportSong => self.file_dialog.open(context, Purpose::Song, None),
            Request::ImportChart(call) => {
                let endings = self.session.workspace().map(|open| open.chart_endings(&call)).unwrap_or_default();
                self.use_or_pick(context, call.text("path"), Purpose::Chart(call, endings))
            }
            Request::ReadFile(wanted) => self.use_or_pick(context, wanted.call.text("path"), Purpose::Read(wanted)),
            Request::WriteFile(offered) => {
                self.use_or_pick(context, offered.call.text("path"), Purpose::Write(offered))
            }
            Request::Import { source, folder } => self.use_or_pick(context, source, Purpose::Import(folder)),
            Request::Plugins(change) => self.change_plugins(context, change),
            Request::Ask(question) => self.prompt = Some(Prompt::Question { question, failure: None }),
            Request::Palette => self.prompt = Some(Prompt::palette(&self.session)),
            Request::RenameEntity => {
                self.dock.bring_to_front(PanelKind::Hierarchy);
                self.session
                    .workspace()
                    .into_iter()
                    .for_each(|workspace| self.panels.hierarchy.begin_renaming(workspace));
            }
            Request::Copy(text) => context.copy_text(text),
            Request::Show(panel) => {
                let (was_editing, is_playing) = (
                    self.dock.shows(PanelKind::Scene),
                    self.session.workspace().is_some_and(|open| open.playback().is_some()),
                );
                self.dock.bring_to_front(panel);
                self.returns_to_scene |= is_playing && was_editing && !self.dock.shows(PanelKind::Scene);
                self.panels.give_keys_to(panel);
            }
            Request::ToggleMaximized => {
                let panel = self.panels.last_used.unwrap_or(PanelKind::Chart);
                self.dock.toggle_maximized(panel);
                self.panels.give_keys_to(panel);
            }
            Request::ResetLayout => self.dock = Dock::restored(None),
            Request::Quit => context.send_viewport_cmd(ViewportCommand::Close),
        }
        context.request_repaint();
    }

    fn write_replay(&mut self, path: &Path, replay: &Replay) -> bool {
        let written = write_file(path, replay.to_text().as_bytes());
        written.map_err(|problem| self.session.refuse("Game.SaveReplay", problem.to_string())).is_ok()
    }

    /// Acts on the path that the user has picked, if they just have.
    pub fn finish_file_dialog(&mut self, context: &Context) {
        match self.file_dialog.take_picked() {
            Some((Purpose::Import(folder), paths)) => self.import(context, paths, folder, false),
            Some((purpose, paths)) => paths
                .into_iter()
                .take(1)
                .zip([purpose])
                .for_each(|(path, purpose)| self.use_path(context, purpose, path)),
            None => {}
        }
    }

    fn use_or_pick(&mut self, context: &Context, path: String, purpose: Purpose) {
        match path.is_empty() {
            true => self.file_dialog.open(context, purpose, None),
            false => self.use_path(context, purpose, path.into()),
        }
    }

    fn write_offered(&mut self, offered: &FileOffered, path: &Path) {
        let place = |name: &str| if offered.files.len() == 1 { path.to_owned() } else { path.join(name) };
        // A dialog asks before it replaces one file, but not before files are put into a folder.
        let taken = offered.files.iter().map(|(name, _)| place(name)).find(|file| file != path && file.exists());
        if let Some(taken) = taken {
            let cause = format!("{} exists already; move it away or pick another folder", taken.display());
            return self.session.refuse(&offered.call.command, cause);
        }
        // No dialog has asked about a path that the call names.
        let command = &offered.call.command;
        let can_be_told = self.session.commands.find(command).is_ok_and(|found| found.parameters.contains(&"replace"));
        let is_told = offered.call.text("path").is_empty() || offered.call.text("replace") == "true";
        if can_be_told && !is_told && path.exists() {
            let cause = format!("{} exists already; give another path, or set replace to true", path.display());
            return self.session.refuse(command, cause);
        }
        match offered.files.iter().try_for_each(|(name, bytes)| write_file(&place(name), bytes)) {
            Ok(()) => self.session.workspace_mut().into_iter().for_each(|workspace| {
                workspace.tell(Severity::NOTE, format!("Exported to {}.", path.display()));
            }),
            Err(problem) => self.session.refuse(&offered.call.command, problem.to_string()),
        }
    }

    fn use_path(&mut self, context: &Context, purpose: Purpose, path: PathBuf) {
        match purpose {
            Purpose::Read(wanted) => match beatwright_platform::disk::read_file(&path) {
                Ok(bytes) => self.session.take_file(wanted, &path.display().to_string(), bytes),
                Err(error) => {
                    self.session.refuse(&wanted.call.command, format!("{} cannot be read: {error}", path.display()))
                }
            },
            Purpose::Write(offered) => self.write_offered(&offered, &path),
            Purpose::Chart(call, _) => self.import_song(context, &call, &[path]),
            Purpose::Song => self.import(context, vec![path], None, true),
            Purpose::Import(folder) => self.import(context, vec![path], folder, false),
            Purpose::Project => self.open(context, &path),
            Purpose::Bundle => self.offer_bundle(context, &path),
            Purpose::PluginFolder => self.change_plugins(context, Change::Link(path.display().to_string())),
            Purpose::Location => {
                self.new_project.iter_mut().for_each(|dialog| dialog.location = path.display().to_string())
            }
            Purpose::Export(field) => {
                self.exporting.form.iter_mut().for_each(|form| form.fill(field, path.display().to_string()))
            }
            Purpose::SaveReplay(replay) => {
                if let (true, Some(workspace)) = (self.write_replay(&path, &replay), self.session.workspace_mut()) {
                    workspace.tell(Severity::NOTE, format!("The replay is saved as {}.", path.display()));
                }
            }
            Purpose::OpenReplay => {
                match read_text(&path).and_then(|text| Replay::parse(&path.display().to_string(), &text)) {
                    Ok(replay) => {
                        if let Some(workspace) = self.session.workspace_mut() {
                            workspace.watch(replay);
                        }
                    }
                    Err(problem) => self.session.refuse("Game.OpenReplay", problem.to_string()),
                }
            }
        }
    }

    pub fn show_new_project(&mut self, context: &Context) {
        let Some(dialog) = &mut self.new_project else { return };
        match dialog.show(context) {
            None => {}
            Some(Choice::Browse) => {
                self.file_dialog.open(context, Purpose::Location, Some(Path::new(&dialog.location)))
            }
            Some(Choice::Cancel) => self.new_project = None,
            Some(Choice::Made(folder)) => {
                self.new_project = None;
                // The tabs that the last project left in front may have nothing to show of this one.
                self.dock.bring_to_front(PanelKind::Chart);
                self.dock.bring_to_front(PanelKind::Scene);
                self.open(context, &folder);
            }
        }
    }
}
