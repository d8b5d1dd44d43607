//! Output: the problems that stand now, and a log of what has happened.

use beatwright_plugin::Severity;
use beatwright_project::{Document, FileKind, Problem, Project};

use super::{PanelKind, Properties, lines};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Request, Workspace};

const LONGEST_LOG: usize = 500;

/// A line of the log.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    /// How much it matters.
    pub severity: Severity,
    /// What happened.
    pub text: String,
    /// How many times in a row.
    pub count: usize,
}

#[derive(Default)]
pub(crate) struct State {
    problems: Vec<Problem>,
    log: Vec<Notice>,
    pub sound_trouble: Option<String>,
    portability: Portability,
}

/// What would go wrong on another system. Finding it reads every file, so it is done only when the list of files changes,
/// or a file in which some was found.
#[derive(Default)]
struct Portability {
    problems: Vec<Problem>,
    paths: Vec<String>,
    revisions: Vec<Option<u64>>,
}

impl Portability {
    fn follow(&mut self, project: &Project) {
        let revisions = |problems: &[Problem]| -> Vec<_> {
            problems.iter().map(|problem| project.document(&problem.file).map(Document::revision)).collect()
        };
        if !project.paths(|_| true).eq(&self.paths) || revisions(&self.problems) != self.revisions {
            (self.problems, self.paths) =
                (project.portability_problems(), project.paths(|_| true).map(Into::into).collect());
            self.revisions = revisions(&self.problems);
        }
    }
}

impl State {
    pub fn tell(&mut self, text: String) {
        self.log(Severity::NOTE, text);
    }

    pub fn warn(&mut self, text: String) {
        self.log(Severity::WARNING, text);
    }

    pub fn log(&mut self, severity: Severity, text: String) {
        match self.log.last_mut().filter(|last| last.text == text) {
            Some(last) => last.count += 1,
            None => self.log.push(Notice { severity, text, count: 1 }),
        }
        self.log.drain(..self.log.len().saturating_sub(LONGEST_LOG));
    }
}

impl Workspace {
    /// What is wrong now, errors first. A problem goes from here once it is fixed.
    pub fn problems(&self) -> &[Problem] {
        &self.output.problems
    }

    /// What has happened, oldest first.
    pub fn notices(&self) -> &[Notice] {
        &self.output.log
    }

    /// Adds a line to the log.
    pub fn tell(&mut self, severity: Severity, text: String) {
        self.output.log(severity, text);
    }

    pub(crate) fn follow_problems(&mut self) {
        self.output.portability.follow(&self.project);
        let sound = self.output.sound_trouble.iter().map(|trouble| Problem::warning("", 0, trouble));
        let mut problems: Vec<_> = self.shown().all_problems(&self.project, &self.saves).chain(sound).collect();
        problems.extend(self.project.scene("").err().into_iter().chain(self.chart_problems()));
        problems.extend(self.extension_problems().chain(&self.output.portability.problems).cloned());
        problems.sort_by(|first, second| second.severity.cmp(&first.severity).then_with(|| first.cmp(second)));
        problems.dedup();
        self.output.problems = problems;
    }
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let (problems, notices) = (workspace.problems().iter(), workspace.notices().iter());
    vec![("Problems", lines(problems.map(Problem::to_string))), ("Log", lines(notices.map(|notice| &notice.text)))]
}

fn reveal(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (file, line) = (call.text("file"), call.number("line")? as usize);
    workspace.project.document(&file).ok_or_else(|| format!("{file} is no scene or table of the project"))?;
    if FileKind::of(&file).is_table() {
        workspace.open_table_at(&file, line);
        workspace.requests.push(Request::Show(PanelKind::Tables));
    } else if FileKind::of(&file).is_scene() {
        if workspace.preview.setup().scene != file {
            workspace.open_scene(file);
        }
        let entities = workspace.scene().into_iter().flat_map(|scene| &scene.entities);
        let headings = entities.flat_map(|entity| {
            entity
                .components
                .iter()
                .map(|component| component.line)
                .chain([entity.line])
                .map(|heading| (heading, &entity.id))
        });
        if let Some((_, id)) = headings.filter(|(heading, _)| *heading <= line).max() {
            workspace.select(&id.clone());
        }
        workspace.requests.push(Request::Show(PanelKind::Inspector));
    } else {
        workspace.open_plugin_asset(&file);
    }
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Selects the row or the entity at a line of a file, or opens a plugin's asset.";
    commands.add(Command::new("Output.Reveal", doc, reveal).taking(&["file", "line"]));
    let clear = Command::new("Output.Clear", "Empties the log. Problems stay until they are fixed.", |workspace, _| {
        workspace.output.log.clear();
        Ok(())
    });
    commands.add(clear.when(|workspace| !workspace.notices().is_empty()));
}
