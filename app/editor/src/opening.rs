//! Opening and closing projects.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use beatwright_platform::disk::{Threads, Watcher};
use beatwright_platform::plugins::Plugins;
use beatwright_player::{open_project, open_saves, project_folder, save_folder};
use beatwright_plugin::Severity;
use beatwright_project::{Problem, Project, SaveData};
use beatwright_session::Call;
use beatwright_session::panels::PanelKind;
use eframe::egui::Context;

use crate::editor::Editor;
use crate::recovery::Recovery;

/// A project as read from its folder.
pub struct Opened {
    folder: PathBuf,
    project: Project,
    saves: SaveData,
    plugins: Option<Plugins>,
}

impl Opened {
    pub fn read(path: &Path, plugins: Option<&Plugins>) -> Result<Self, Problem> {
        let folder = project_folder(path)?;
        let plugins = plugins.map(|plugins| plugins.for_project(Some(&folder)));
        let project = match &plugins {
            Some(plugins) => plugins.open_project(Arc::new(Threads)),
            None => open_project(&folder, Arc::new(Threads)),
        }?;
        Ok(Self { saves: open_saves(&project, None, Arc::new(Threads)), folder, project, plugins })
    }
}

impl Editor {
    /// Makes a project the open one.
    pub fn adopt(&mut self, context: &Context, Opened { folder, mut project, saves, plugins }: Opened) {
        if let Err(cause) = self.close_project(context) {
            let again = Call::to("File.Open").with("path", folder.display().to_string());
            self.session.ask_to_abandon(&cause, "Open and lose them", Some(again));
            return context.request_repaint();
        }
        plugins.into_iter().for_each(|plugins| self.use_plugins(context, plugins));
        let waker = context.clone();
        let watcher = Watcher::new(&folder, move || waker.request_repaint());
        // Whatever changed between reading the files and watching them.
        project.refresh(project.paths(|_| true).map(str::to_owned).collect());
        let saves_folder = save_folder(&project);
        if self.session.open(project, saves).is_ok() {
            if let (Err(error), Some(workspace)) = (&watcher, self.session.workspace_mut()) {
                workspace
                    .tell(Severity::WARNING, format!("Changes made by other programs will not be noticed: {error}"));
            }
            self.recovery = Recovery::of(&folder);
            if let Some(workspace) = self.session.workspace_mut() {
                self.recovery.iter().for_each(|recovery| recovery.recall(workspace));
                if workspace.charts().next().is_none() && self.dock.shows(PanelKind::Chart) {
                    self.dock.bring_to_front(PanelKind::Assets);
                }
            }
            self.start.remember(&folder);
            self.saves = saves_folder;
            self.panels = Default::default();
            self.folder = Some((folder, watcher.ok()));
        }
    }

    /// Ends any play, keeps its replay, and closes the project unless that would lose edits.
    pub fn close_project(&mut self, context: &Context) -> Result<(), String> {
        self.session.close()?;
        self.carry_out_requests(context);
        Ok(())
    }

    /// Opens the project at a path, or says why not.
    pub fn open(&mut self, context: &Context, path: &Path) {
        // Its files are read afresh, so edits on their way to them must get there first.
        if let Some(workspace) = self.session.workspace() {
            workspace.project.flush();
            workspace.saves.flush();
        }
        match Opened::read(path, self.plugins.loaded.as_ref()) {
            Ok(opened) => self.adopt(context, opened),
            Err(problem) => {
                self.start.recent.retain(|folder| folder != path || path.exists());
                self.session.refuse("File.Open", problem.to_string());
            }
        }
    }
}
