//! The editor as a whole: its commands, and the project that is open if one is.

mod queue;

use std::collections::VecDeque;
use std::rc::Rc;

use beatwright_audio::Output;
use beatwright_plugin::Value;
use beatwright_project::{Project, SaveData, find_named};
use beatwright_runtime::catalog::Change;
use beatwright_runtime::{PlayerInput, Registry, Replay};

use crate::command::Outcome;
use crate::panels::{self, PanelKind};
use crate::{Call, Commands, FileOffered, FileWanted, Workspace};

/// What a command needs a window or a disk for. Whoever shows the session carries it out.
#[derive(Debug)]
pub enum Request {
    /// Ask where to make a project from this template.
    NewProject(String),
    /// Open the project at this path or, with none, ask for one.
    OpenProject(String),
    /// Ask how to export the game.
    Export,
    /// Ask where to save this replay.
    SaveReplay(Replay),
    /// Ask for a replay to play back.
    OpenReplay,
    /// A play has ended: keep its replay with the save data.
    KeepReplay(Replay),
    /// Ask for a song to bring into the project and chart.
    ImportSong,
    /// Import the chart file that the call's `path` names or, with none, ask for one.
    ImportChart(Call),
    /// Read a file anywhere on the disk, and give it to [`Session::take_file`].
    ReadFile(FileWanted),
    /// Write files anywhere on the disk.
    WriteFile(FileOffered),
    /// Copy a file or a folder into the project, and give their paths there to [`Workspace::note_imported`].
    Import {
        /// Where on the disk it is. If that is empty, ask.
        source: String,
        /// The project's folder to put it in, or else each kind's usual one.
        folder: Option<String>,
    },
    /// Change the plugins. If that [needs consent](Change::needs_consent), only once the user has agreed in a way that no
    /// call can stand in for. An empty path is asked for.
    Plugins(Change),
    /// Ask the user, and make some calls if they agree.
    Ask(Question),
    /// Let the user type the selected entity's name.
    RenameEntity,
    /// Open the command palette.
    Palette,
    /// Put text on the clipboard.
    Copy(String),
    /// Bring a panel to the front and give it the keys.
    Show(PanelKind),
    /// Have the panel that was last used fill the window, or show all the panels again.
    ToggleMaximized,
    /// Put the panels back where they start.
    ResetLayout,
    /// Close the window.
    Quit,
}

/// What to ask before some calls are made.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// What it is about.
    pub title: String,
    /// What the user should know.
    pub text: String,
    /// What agreeing does.
    pub verb: &'static str,
    /// If it asks for a name, the one to offer. The calls get the answer as their `name`. A question that asks for none is
    /// about losing something.
    pub name: Option<String>,
    /// What to do then.
    pub calls: Vec<Call>,
}

/// A call that could not be carried out.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// What was asked.
    pub call: Call,
    /// Why not.
    pub cause: String,
}

/// The editor.
pub struct Session {
    /// The commands. They are made afresh whenever the plugins change.
    pub commands: Commands,
    registry: Rc<Registry>,
    workspace: Option<Workspace>,
    /// A project that was closed, until its sound has been stopped.
    closing: Option<Workspace>,
    refusal: Option<Refusal>,
    pub(crate) requests: Vec<Request>,
    /// The window's calls that have yet to be made. The first is waiting for work in the background.
    queue: VecDeque<Call>,
}

fn commands_with(registry: &Registry) -> Commands {
    let mut commands = Commands::default();
    crate::general::add_commands(&mut commands);
    panels::add_commands(&mut commands, registry);
    crate::upgrading::add_commands(&mut commands);
    commands
}

impl Session {
    /// With no project open.
    pub fn new(registry: Rc<Registry>) -> Self {
        let commands = commands_with(&registry);
        let (requests, queue) = Default::default();
        Self { commands, registry, workspace: None, closing: None, refusal: None, requests, queue }
    }

    /// The plugins.
    pub fn registry(&self) -> &Rc<Registry> {
        &self.registry
    }

    /// Goes on with other plugins, given the paths of those of their assets that have changed. A game keeps playing, and
    /// the undo history and the selection stay.
    pub fn use_plugins(&mut self, registry: Rc<Registry>, assets: Vec<String>) {
        self.commands = commands_with(&registry);
        if let Some(workspace) = &mut self.workspace {
            workspace.use_plugins(&registry, assets);
        }
        self.registry = registry;
    }

    /// The open project.
    pub fn workspace(&self) -> Option<&Workspace> {
        self.workspace.as_ref()
    }

    /// The open project, to tell it of the world outside. Changes to it are made by commands.
    pub fn workspace_mut(&mut self) -> Option<&mut Workspace> {
        self.workspace.as_mut()
    }

    /// Opens a project in place of the one that is open, unless that one has edits that cannot be saved.
    pub fn open(&mut self, project: Project, saves: SaveData) -> Result<(), String> {
        self.close()?;
        self.workspace = Some(Workspace::new(project, saves, Rc::clone(&self.registry)));
        self.refusal = None;
        Ok(())
    }

    /// Closes the project, unless it has edits that cannot be saved.
    pub fn close(&mut self) -> Result<(), String> {
        self.empty_queue();
        if let Some(workspace) = &mut self.workspace {
            workspace.stop_listening();
            workspace.save_all()?;
        }
        self.abandon();
        Ok(())
    }

    /// Closes the project, and loses any edits that cannot be saved.
    pub fn abandon(&mut self) {
        if let Some(workspace) = &mut self.workspace {
            workspace.stop_listening();
            workspace.stop_asset_preview();
            workspace.stop();
            workspace.stop_sound_maker();
            self.requests.append(&mut workspace.requests);
            self.closing = self.workspace.take();
        }
    }

    /// Asks whether to close the project although that loses edits, and to go on with `then`.
    pub fn ask_to_abandon(&mut self, cause: &str, verb: &'static str, then: Option<Call>) {
        self.requests.push(Request::Ask(Question {
            title: "Some edits are not saved".into(),
            text: format!("{cause}\n\nTo keep them, cancel, fix the cause, and choose File > Save."),
            verb,
            name: None,
            calls: [Call::to("File.Close").with("lose_edits", true)].into_iter().chain(then).collect(),
        }));
    }

    /// Runs a command. A refusal also stands in [`Self::refusal`] until the next call that succeeds.
    pub fn run(&mut self, call: Call) -> Result<(), String> {
        self.empty_queue();
        let outcome = self.try_run(&call);
        self.conclude(call, outcome)
    }

    fn conclude(&mut self, call: Call, outcome: Outcome) -> Outcome {
        self.refusal = outcome.clone().err().map(|cause| Refusal { call, cause });
        if let Some(workspace) = &mut self.workspace {
            workspace.follow();
            workspace.chart.waiting.forget();
        }
        outcome
    }

    fn try_run(&mut self, call: &Call) -> Outcome {
        let command = self.commands.find(&call.command)?;
        if let Some(name) = call.names().find(|name| !command.parameters.contains(name)) {
            let near = find_named(command.parameters.iter(), |parameter| parameter, "argument", name)?;
            return Err(format!("there is no argument \"{name}\"; write \"{near}\""));
        }
        if !command.can_run(self, call) {
            return Err(format!("{} is not available just now", command.id));
        }
        Rc::clone(&command.run)(self, call)
    }

    /// Hands over a file that was wanted, by its path and its bytes. A failure stands as a refusal of the call that asked.
    pub fn take_file(&mut self, wanted: FileWanted, name: &str, bytes: Vec<u8>) {
        let Some(workspace) = &mut self.workspace else { return };
        let outcome = (wanted.then)(workspace, &wanted.call, name, bytes);
        workspace.follow();
        self.refusal = outcome.err().map(|cause| Refusal { call: wanted.call, cause });
    }

    /// The last call, if it was refused.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.refusal.as_ref()
    }

    /// The same, for whoever tells of it in another way. It then stands no longer.
    pub fn take_refusal(&mut self) -> Option<Refusal> {
        self.refusal.take()
    }

    /// Notes that a request could not be carried out, as if its command had been refused.
    pub fn refuse(&mut self, command: &str, cause: String) {
        self.refusal = Some(Refusal { call: Call::to(command), cause });
    }

    /// A panel's properties, by name.
    pub fn inspect(&self, panel: PanelKind) -> Vec<(std::borrow::Cow<'static, str>, Value)> {
        self.workspace().map(|workspace| panel.inspect(workspace)).unwrap_or_default()
    }

    /// Takes in the files that have changed and what the player has done, and runs the game. Call it once a frame.
    pub fn advance(&mut self, changed: Vec<String>, output: &mut dyn Output, input: &PlayerInput) {
        if let Some(mut closed) = self.closing.take() {
            closed.advance(Vec::new(), output, &PlayerInput::default());
        }
        if let Some(workspace) = &mut self.workspace {
            workspace.advance(changed, output, input);
        }
        self.go_on_with_queue();
    }

    /// What commands have asked of the window since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        self.requests.extend(self.workspace.iter_mut().flat_map(|workspace| workspace.requests.drain(..)));
        std::mem::take(&mut self.requests)
    }
}
