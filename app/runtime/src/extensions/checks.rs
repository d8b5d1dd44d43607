//! Running the plugins' checks.

use std::cell::Cell;
use std::collections::HashMap;

use beatwright_plugin::editor::wire::{Finding, Question, Request};
use beatwright_project::{Problem, Project};

use super::reading::files_with;
use super::{Extension, Reading, extension_of, extensions, json_of};
use crate::Registry;

/// Where jobs are done on the spot, what one run asked for is there for the next, which may then ask for more.
const MOST_RUNS: usize = 4;

/// A plugin's position, that of one of its checks, and the file that it is of.
type Subject = (usize, usize, String);

/// What the plugins' checks find. Each is run again only when something that it has read has changed.
#[derive(Default)]
pub struct Checks {
    extensions: Vec<Extension>,
    /// Why some plugins have none.
    faults: Vec<Problem>,
    results: HashMap<Subject, (Reading, Vec<Problem>)>,
    /// The project's, when the results were brought up to date.
    revision: Option<u64>,
}

fn problem_of(Finding { file, line, warning, text }: Finding) -> Problem {
    if warning { Problem::warning(&file, line, text) } else { Problem::error(&file, line, text) }
}

impl Checks {
    /// Those of some plugins, not yet run.
    pub fn of(registry: &Registry) -> Self {
        let faults = registry.plugins().iter().filter_map(|plugin| extension_of(plugin)?.err()).collect();
        Self { extensions: extensions(registry), faults, ..Self::default() }
    }

    /// Makes documents of the plugins' assets, and runs the checks that are due.
    pub fn follow(&mut self, project: &mut Project, registry: &Registry) {
        if self.revision == Some(project.revision()) {
            return;
        }
        for kind in self.extensions.iter().flat_map(|extension| &extension.editor.info.asset_kinds) {
            let paths = Vec::from_iter(files_with(project, &kind.extension).map(str::to_owned));
            paths.iter().filter(|_| !kind.extension.is_empty()).for_each(|path| project.follow_text(path));
        }
        self.revision = Some(project.revision());
        let mut earlier = std::mem::take(&mut self.results);
        for subject in self.subjects(project) {
            let mut result = earlier.remove(&subject);
            for _ in 0..MOST_RUNS {
                if result.as_ref().is_none_or(|(reading, _)| !reading.is_current(project)) {
                    result.insert(self.run(&subject, project, registry)).0.fetch(project);
                }
            }
            self.results.extend(result.map(|result| (subject, result)));
        }
    }

    /// A file that cannot be read at all has its problem already.
    fn subjects(&self, project: &Project) -> Vec<Subject> {
        let is_readable = |path: &&str| project.document(path).is_none_or(|document| document.fault().is_none());
        let mut subjects = Vec::new();
        for (plugin, extension) in self.extensions.iter().enumerate() {
            for (check, info) in extension.editor.info.checks.iter().enumerate() {
                let paths = match info.extension.as_str() {
                    "" => vec![""],
                    extension => files_with(project, extension).filter(is_readable).collect(),
                };
                subjects.extend(paths.into_iter().map(|path| (plugin, check, path.to_owned())));
            }
        }
        subjects
    }

    fn run(&self, (plugin, check, path): &Subject, project: &Project, registry: &Registry) -> (Reading, Vec<Problem>) {
        let (Extension { name, editor, .. }, reading) = (&self.extensions[*plugin], Reading::default());
        let request = Request::Check { check: *check, path: path.clone() };
        let reply = editor.request(&request, &[], &|question| reading.answer(project, registry, question));
        let failure = reply.error.map(|cause| Problem::error(path, 1, format!("{name}: {cause}")));
        (reading, reply.findings.into_iter().map(problem_of).chain(failure).collect())
    }

    /// Whether a file's checks would read a table by some name, if the file had some text.
    pub fn would_read(&self, project: &Project, registry: &Registry, path: &str, text: &str, table: &str) -> bool {
        let is_read = Cell::new(false);
        for (plugin, check, path) in self.subjects(project).into_iter().filter(|(.., own)| own == path) {
            let request = Request::Check { check, path: path.clone() };
            self.extensions[plugin].editor.request(&request, &[], &|question| {
                is_read.set(is_read.get() || matches!(question, Question::Table { name } if name == table));
                match question {
                    Question::Text { path: asked } if *asked == path => json_of(text),
                    _ => Reading::default().answer(project, registry, question),
                }
            });
        }
        is_read.get()
    }

    /// What they found when they last ran, in no order.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.results.values().flat_map(|(_, problems)| problems).chain(&self.faults)
    }
}
