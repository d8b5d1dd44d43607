//! Running a command for an agent: with no dialog, and with no file from outside the project.

use beatwright_project::{Access, MANIFEST};
use beatwright_session::panels::assets::joined;
use beatwright_session::{Call, FileOffered, FileWanted, Question, Request};

use crate::names::kind_of;
use crate::turn::Turn;

/// The commands that an agent may not run, by how their ids begin, each with the reason.
const USERS_OWN: [(&str, &str); 8] = [
    ("File.New", "the server works on one project"),
    ("File.Open", "the server works on one project"),
    ("File.Close", "the server works on one project"),
    ("File.Quit", "the window is the user's"),
    ("Palette.", "it opens a dialog; the tool `commands` searches the same list"),
    ("Controls.Listen", "it waits for a key; use Bind"),
    ("Changes.SetUpGit", "it writes into .git"),
    ("Plugins.", "plugins are native code, which only the user may install, trust or switch"),
];

/// The properties that name the file of a panel. That of a plugin's panel is `OpenedFile`.
const FILES_ON_SHOW: [(&str, &str); 3] = [("SoundMaker", "Tune"), ("Changes", "File"), ("Assets", "Selected")];

/// Why an agent may not run a command, if it may not.
pub fn why_users_own(id: &str) -> Option<&'static str> {
    let is_named = |name: &str| id == name || name.ends_with('.') && id.starts_with(name);
    USERS_OWN.iter().find(|(name, _)| is_named(name)).map(|(_, reason)| *reason)
}

fn unanswered(call: &Call, parameters: &[&str]) -> String {
    let missing: Vec<_> = parameters.iter().copied().filter(|name| call.text(name).is_empty()).collect();
    match missing.is_empty() {
        true => format!("{} opens a dialog, so only the user can run it", call.command),
        false => format!("{} would ask the user; give the answer as arguments: {}", call.command, missing.join(", ")),
    }
}

impl Turn<'_> {
    /// Refuses a panel whose file is a link to one outside the project.
    pub fn check_file_of(&mut self, panel: &str) -> Result<(), String> {
        let (bounds, workspace) = (self.bounds, self.workspace()?);
        let path = match panel {
            "Chart" => workspace.chart().path.clone(),
            "Tables" => workspace.table_path().into(),
            "Hierarchy" | "Inspector" | "Scene" => workspace.scene_path().into(),
            "Project" | "Controls" => MANIFEST.into(),
            _ => {
                let session = self.session();
                let properties = kind_of(session, panel).map(|kind| session.inspect(kind)).unwrap_or_default();
                let file = properties
                    .into_iter()
                    .find(|(name, _)| FILES_ON_SHOW.contains(&(panel, name)) || name == "OpenedFile");
                file.map(|(_, path)| path.to_string()).unwrap_or_default()
            }
        };
        bounds.check(&path, Access::Read).map_err(|cause| format!("the {panel} panel's file is out of reach: {cause}"))
    }

    pub fn run(&mut self, mut call: Call) -> Result<(), String> {
        if let Some(reason) = why_users_own(&call.command) {
            return Err(format!("an agent cannot run {}: {reason}", call.command));
        }
        let (panel, action) = call.command.split_once('.').unwrap_or_default();
        let leaves_the_file = action.starts_with("Open") || action.starts_with("New");
        if !leaves_the_file && (panel != "Assets" || action == "Duplicate" && call.text("path").is_empty()) {
            self.check_file_of(panel)?;
        }
        self.finish_exports()?;
        // These work on the whole history, of which a group would hide all but its own steps.
        let needs_history = ["Undo", "Redo"].contains(&action) || call.command == "Changes.Save";
        if !needs_history && self.progress.group.is_none() {
            self.progress.group = Some(self.workspace()?.begin_group());
        }
        (call.is_from_agent, self.progress.has_acted) = (true, true);
        let asked_before = self.workspace()?.table_question().cloned();
        let users_refusal = self.session().take_refusal();
        let mut outcome = self.session().run(call.clone()).map_err(|cause| self.explained(&call, cause));
        let parameters = self.session().commands.find(&call.command).map_or(&[][..], |command| command.parameters);
        while let Some(requests) = Some(self.session().take_requests()).filter(|requests| !requests.is_empty()) {
            for request in requests {
                outcome = outcome.and_then(|()| self.answer(request, &call, parameters));
            }
        }
        if self.workspace()?.table_question().is_some_and(|asked| Some(asked) != asked_before.as_ref()) {
            outcome = outcome.and(Err(unanswered(&call, parameters)));
            _ = self.session().run(Call::to("Tables.Dismiss"));
        }
        // The status bar is for the user's own mistakes.
        self.session().take_refusal();
        users_refusal.into_iter().for_each(|refusal| self.session().refuse(&refusal.call.command, refusal.cause));
        outcome
    }

    /// A user sees why a command is greyed out.
    fn explained(&mut self, call: &Call, cause: String) -> String {
        let Some(workspace) = self.session().workspace().filter(|_| cause.ends_with("is not available just now"))
        else {
            return cause;
        };
        let chart = workspace.chart().open.as_ref();
        let reason = match call.command.split_once('.').unwrap_or_default() {
            (_, "Undo") => "there is nothing to undo",
            (_, "Redo") => "there is nothing to redo",
            ("Chart", _) if chart.is_none() => "no chart is open; Chart.New makes one for a song",
            ("Chart", _) => {
                chart.and_then(|open| open.view.locked()).unwrap_or("it needs a selection, a take or a song")
            }
            ("Game", _) if workspace.playback().is_none() => "no game is playing",
            ("Tables", _) if workspace.grid().is_none() => "no table that can be read is open",
            _ => "it works on something that is not open or not selected; ui_inspect shows what is",
        };
        format!("{cause}: {reason}")
    }

    fn answer(&mut self, request: Request, call: &Call, parameters: &[&str]) -> Result<(), String> {
        match request {
            Request::Show(_) | Request::ToggleMaximized | Request::ResetLayout => self.host.carry_out(request),
            // The last play that is kept is the user's, and so is the clipboard.
            Request::KeepReplay(_) => {}
            Request::Copy(text) => self.note(format!("Copied: {}", &text[..text.floor_char_boundary(20_000)])),
            Request::ReadFile(wanted) if !wanted.call.text("path").is_empty() => self.read_for(wanted)?,
            Request::WriteFile(offered) => self.write_for(offered)?,
            // A chart that is in the project is imported without a request.
            Request::ImportChart(import) if !import.text("path").is_empty() => {
                let found = self.file("file", &import.text("path"), |_| true)?;
                return Err(format!("give the file's whole path in the project, {found}"));
            }
            Request::Ask(Question { title, text, name: None, calls, .. }) => {
                let described = |call: &Call| format!("{} with path \"{}\"", call.command, call.text("path"));
                let instead = calls.iter().filter(|call| !call.text("path").is_empty()).map(described);
                let instead: String = instead.map(|call| format!(" To go ahead, run {call}.")).collect();
                return Err(format!("{} would ask the user: {title} {text}{instead}", call.command));
            }
            Request::Import { .. } | Request::ImportSong => {
                return Err(format!(
                    "{} would bring in a file from outside the project, which only the user can do. A file that is put in \
                     the project's folder is part of it at once, and Chart.New takes such a song by name.",
                    call.command
                ));
            }
            _ => return Err(unanswered(call, parameters)),
        }
        Ok(())
    }

    fn read_for(&mut self, wanted: FileWanted) -> Result<(), String> {
        let path = self.file("file", &wanted.call.text("path"), |_| true)?;
        let bytes = self.workspace()?.project.read(&path).map_err(|fault| fault.to_string())?;
        self.session().take_file(wanted, &path, bytes);
        self.session().take_refusal().map_or(Ok(()), |refusal| Err(refusal.cause))
    }

    fn write_for(&mut self, FileOffered { call, files, .. }: FileOffered) -> Result<(), String> {
        let (path, is_one) = (self.bounds.relative(&call.text("path"))?, files.len() == 1);
        if path.is_empty() {
            return Err(format!("{} needs a path in the project to write to", call.command));
        }
        let place = |name: &str| if is_one { path.clone() } else { joined(&path, name) };
        let files: Vec<_> = files.into_iter().map(|(name, bytes)| (place(&name), bytes)).collect();
        for (path, _) in &files {
            self.bounds.check(path, Access::Write)?;
            if self.workspace()?.project.has(path) && call.text("replace") != "true" {
                return Err(format!("{path} exists already; give another path, or delete it with Assets.Delete"));
            }
        }
        let written = files.iter().map(|(path, _)| format!("Wrote {path}.")).collect::<Vec<_>>();
        self.workspace()?.write_files(&format!("Export to {path}"), files)?;
        self.progress.notes.extend(written);
        Ok(())
    }

    /// Writes the files that an agent's command has made in the background. All other requests are the window's.
    pub fn finish_exports(&mut self) -> Result<(), String> {
        let mut outcome = Ok(());
        for request in self.session().take_requests() {
            match request {
                Request::WriteFile(offered) if offered.call.is_from_agent => {
                    outcome = outcome.and(self.write_for(offered))
                }
                other => self.host.carry_out(other),
            }
        }
        outcome
    }
}
