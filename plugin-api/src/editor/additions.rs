//! All that one plugin adds to the editor, and its reply to each request.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::ui::Showing;
use super::wire::{EditorInfo, Event, Finding, PanelInfo, Question, Reply, Request, WORLD};
use super::{
    Area, Arguments, AssetKind, Check, Checked, Command, Editor, Icon, ImportError, Importer, Outcome, Panel, Place,
    Project, ProjectTemplate, Tool, Ui,
};

/// Takes a panel's state, and gives what that becomes.
type Show = fn(&Json, &mut Ui<'_>) -> (Json, Outcome);

#[derive(Default)]
pub(crate) struct Additions {
    pub info: EditorInfo,
    pub attachments: Vec<&'static [u8]>,
    commands: Vec<Command>,
    checks: Vec<Check>,
    panels: Vec<Show>,
    importers: Vec<Importer>,
}

/// A state that another build may have saved. Fields that no longer fit have their defaults, and the others are kept.
pub(super) fn restored<T: Default + Serialize + DeserializeOwned>(saved: &Json) -> T {
    T::deserialize(saved).unwrap_or_else(|_| {
        let mut fitting = serde_json::to_value(T::default()).unwrap_or_default();
        for (key, value) in saved.as_object().into_iter().flatten() {
            let mut tried = fitting.clone();
            tried.as_object_mut().into_iter().for_each(|fields| drop(fields.insert(key.clone(), value.clone())));
            if T::deserialize(&tried).is_ok() {
                fitting = tried;
            }
        }
        T::deserialize(&fitting).unwrap_or_default()
    })
}

fn with_state<T: Default + Serialize + DeserializeOwned>(
    saved: &Json,
    work: impl FnOnce(&mut T) -> Outcome,
) -> (Json, Outcome) {
    let mut state = restored(saved);
    let outcome = work(&mut state);
    match serde_json::to_value(state) {
        Ok(state) => (state, outcome),
        Err(error) => (Json::Null, Err(format!("its state cannot be kept: {error}").into())),
    }
}

fn error_of(outcome: Outcome) -> Option<String> {
    outcome.err().map(|error| error.to_string())
}

impl Additions {
    pub fn add_command(&mut self, command: Command) {
        self.info.commands.push(command.info.clone());
        self.commands.push(command);
    }

    pub fn add_check(&mut self, check: Check) {
        self.info.checks.push(check.info.clone());
        self.checks.push(check);
    }

    pub fn add_panel<T: Panel>(&mut self, title: &str, icon: Icon, place: Place) {
        self.info.panels.push(PanelInfo { title: title.into(), icon, place });
        self.panels.push(|saved, ui| with_state(saved, |panel: &mut T| panel.show(ui)));
    }

    pub fn add_tool<T: Tool>(&mut self, title: &str, icon: Icon) {
        self.info.panels.push(PanelInfo { title: title.into(), icon, place: Place::SceneTool });
        self.panels.push(|saved, ui| {
            with_state(saved, |tool: &mut T| {
                tool.options(ui)?;
                ui.canvas(WORLD, 0.0, Area::default(), |world| tool.work(world))
            })
        });
    }

    pub fn add_asset_kind(&mut self, kind: AssetKind) {
        self.info.asset_kinds.push(kind.info);
        kind.check.into_iter().for_each(|check| self.add_check(check));
    }

    pub fn add_importer(&mut self, importer: Importer) {
        self.info.importers.push(importer.info.clone());
        self.importers.push(importer);
    }

    pub fn add_project_template(&mut self, ProjectTemplate { mut info, files }: ProjectTemplate) {
        for (path, bytes) in files {
            info.files.push((path, self.attachments.len()));
            self.attachments.push(bytes);
        }
        self.info.project_templates.push(info);
    }

    /// `host` gives the answer to a question as JSON.
    pub fn reply(&self, request: Request, bytes: &[u8], host: &dyn Fn(&Question) -> String) -> Reply {
        let editor = Editor::new(Project { host });
        match request {
            Request::Show { panel, state, event } => show(self.panels[panel], &state, event.as_ref(), editor),
            Request::Run { command, arguments } => {
                let error = error_of((self.commands[command].run)(&editor, &Arguments(arguments)));
                Reply { error, ..editor.into_reply() }
            }
            Request::IsAvailable { command } => {
                Reply { available: (self.commands[command].is_available)(&editor), ..Reply::default() }
            }
            Request::Check { check, path } => {
                let checked = Checked { path: &path, project: Project { host }, findings: Default::default() };
                let error = error_of((self.checks[check].run)(&checked));
                Reply { error, findings: checked.findings.into_inner(), ..Reply::default() }
            }
            Request::Import { importer, name } => match (self.importers[importer].read)(&name, bytes) {
                Ok(song) => Reply { song: Some(song), ..Reply::default() },
                Err(ImportError { line, cause }) => Reply {
                    findings: vec![Finding { file: name, line, warning: false, text: cause }],
                    ..Reply::default()
                },
            },
            Request::Unknown => Reply::default(),
        }
    }
}

fn show(panel: Show, state: &Json, event: Option<&Event>, editor: Editor<'_>) -> Reply {
    let showing = Showing { editor: &editor, event, ids: Default::default() };
    let mut ui = Ui::new(&showing);
    let (state, outcome) = panel(state, &mut ui);
    // After an event the host asks again, once the edits are made.
    let widgets = if event.is_some() { Vec::new() } else { ui.widgets };
    Reply { error: error_of(outcome), state, widgets, ..editor.into_reply() }
}
