//! Carrying out one order at a time, in stages, so that a window stays alive while a song is decoded or a game is stepped.

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use beatwright_plugin::Severity;
use beatwright_project::Problem;
use beatwright_session::Workspace;

use crate::bounds::Bounds;
use crate::freshness::Freshness;
use crate::message::{Answer, Order, Reply};
use crate::place::Place;
use crate::turn::{Next, Outcome, Progress, Stage, Turn, then};
use crate::{Host, tools};

/// How long it works before it lets a frame be drawn.
pub const SLICE: Duration = Duration::from_millis(25);
/// How long a stage waits for jobs. They may be the user's, and go on and on.
const PATIENCE: Duration = Duration::from_secs(60);
const MOST_LINES_TOLD: usize = 20;

pub struct Desk {
    bounds: Bounds,
    freshness: Freshness,
    task: Option<(Next, Task)>,
}

struct Task {
    progress: Progress,
    waiting_since: Instant,
    lines_of_log: usize,
    /// What was so before the first stage.
    before: Option<Before>,
    /// The label of the undo step that it has made.
    step: Option<String>,
}

struct Before {
    revision: u64,
    /// By file and text, since an edit moves the lines.
    problems: HashSet<(String, String)>,
}

impl Desk {
    pub fn new(folder: &Path) -> io::Result<Self> {
        Ok(Self { bounds: Bounds::of(folder)?, freshness: Freshness::of(folder), task: None })
    }

    /// For a project that is about to be opened, so that the first call need not read it all again.
    pub fn note_files_as_read(&mut self) {
        self.freshness.note_all();
    }

    pub fn begin(&mut self, Order { tool, arguments, resume }: Order, host: &mut dyn Host) {
        let mut lines_of_log = 0;
        if let Some(workspace) = host.session().workspace_mut() {
            lines_of_log = workspace.notices().len();
            let changed = self.freshness.changed(&workspace.project);
            workspace.take_in(changed);
        }
        let run: Stage = Box::new(move |turn| tools::run(turn, &tool, arguments));
        let first: Stage = match resume {
            Some(place) => Box::new(move |turn| place.resume(turn).and_then(|()| then(run))),
            None => run,
        };
        let task = Task {
            progress: Progress::default(),
            waiting_since: Instant::now(),
            lines_of_log,
            before: None,
            step: None,
        };
        self.task = Some((Next::Stage(first), task));
    }

    /// Goes on with the order that is under way, and gives its answer once there is one.
    pub fn work(&mut self, host: &mut dyn Host) -> Option<Answer> {
        let Some((mut next, mut task)) = self.task.take() else {
            let mut turn = Turn { host, bounds: &self.bounds, progress: &mut Progress::default() };
            // The call that began this export has been given up, and a failure is nobody's to hear of.
            _ = turn.finish_exports();
            return None;
        };
        let start = Instant::now();
        let result = loop {
            let must_wait = !matches!(next, Next::Reply(_)) || task.progress.has_acted;
            let is_ready = !must_wait || task.settle(host);
            if let Err(cause) = (Turn { host, bounds: &self.bounds, progress: &mut task.progress }).finish_exports() {
                break Err(cause);
            }
            next = match next {
                Next::Reply(reply) if is_ready => break Ok(reply),
                Next::Stage(stage) if is_ready && start.elapsed() < SLICE => {
                    match task.run(stage, host, &self.bounds) {
                        Ok(next) => next,
                        Err(cause) => break Err(cause),
                    }
                }
                waiting => {
                    let next = if let Next::Frame(stage) = waiting { Next::Stage(stage) } else { waiting };
                    self.task = Some((next, task));
                    return None;
                }
            };
        };
        let Some(workspace) = host.session().workspace_mut() else { return Some(Answer { result, place: None }) };
        let result = result.and_then(|reply| task.complete(reply, workspace));
        Some(Answer { result, place: Some(Place::of(workspace)) })
    }
}

/// Waits for saves, and fails if a file that has been edited since a revision is not on disk.
fn save(workspace: &Workspace, since: u64) -> Result<(), String> {
    let project = &workspace.project;
    if project.revision() == since {
        return Ok(());
    }
    let is_lost = |failure: &Problem| match project.document(&failure.file) {
        Some(document) => document.revision() > since,
        None => true,
    };
    project.flush().into_iter().find(is_lost).map_or(Ok(()), |failure| Err(failure.to_string()))
}

impl Task {
    /// Says whether every job has ended and its result has been taken in, without that starting another.
    fn settle(&mut self, host: &mut dyn Host) -> bool {
        let jobs_done = |host: &mut dyn Host| host.session().workspace().and_then(|open| open.project.jobs_done());
        let is_overdue = self.waiting_since.elapsed() > PATIENCE;
        loop {
            let playback = host.session().workspace_mut().and_then(Workspace::playback_mut);
            if let Some((playback, _)) = playback.filter(|_| self.progress.holds_game) {
                playback.pause();
            }
            let Some(before) = jobs_done(host) else { return is_overdue };
            host.advance();
            let is_behind = host.session().workspace().is_some_and(Workspace::is_preview_behind);
            if jobs_done(host) == Some(before) && !is_behind {
                return true;
            }
        }
    }

    /// Runs a stage behind the fence. Its changes are one step and on disk or, if it fails, are taken back.
    fn run(&mut self, stage: Stage, host: &mut dyn Host, bounds: &Bounds) -> Outcome {
        let mut turn = Turn { host, bounds, progress: &mut self.progress };
        let workspace = turn.workspace()?;
        let revision = workspace.project.revision();
        self.before
            .get_or_insert_with(|| Before { revision, problems: workspace.problems().iter().map(key).collect() });
        workspace.project.set_fence(Some(bounds.fence()));
        let outcome = stage(&mut turn);
        let (label, group) = (turn.progress.label.take(), turn.progress.group.take());
        let workspace = turn.workspace()?;
        workspace.project.set_fence(None);
        self.waiting_since = Instant::now();
        match (outcome.and_then(|next| save(workspace, revision).map(|()| next)), group) {
            (Ok(next), Some(group)) => {
                self.step = workspace.join_group(group, label).or(self.step.take());
                Ok(next)
            }
            (Err(cause), Some(group)) => {
                let undone = workspace.roll_back(group);
                workspace.project.flush();
                undone.map_err(|other| format!("{cause}; and it cannot be taken back: {other}")).and(Err(cause))
            }
            (outcome, None) => outcome,
        }
    }

    /// Adds to a reply what the call has brought about.
    fn complete(self, mut reply: Reply, workspace: &mut Workspace) -> Result<Reply, String> {
        let Self { progress, lines_of_log, before, step, .. } = self;
        let mut add = |name: &str, lines: Vec<String>| {
            reply.facts.extend((!lines.is_empty()).then(|| (name.to_owned(), lines.into())));
        };
        let logged = workspace.notices().iter().skip(lines_of_log).map(|notice| notice.text.clone());
        add("notes", progress.notes.into_iter().chain(logged.take(MOST_LINES_TOLD)).collect());
        let Some(before) = before.filter(|_| progress.has_acted) else { return Ok(reply) };
        let new = workspace.problems().iter().filter(|problem| !before.problems.contains(&key(problem)));
        add("new_problems", new.take(MOST_LINES_TOLD).map(Problem::to_string).collect());
        save(workspace, before.revision)?;
        workspace.saves.flush();
        if let Some(label) = step {
            workspace.tell(Severity::NOTE, format!("Agent: {label}"));
            reply.facts.insert("undo".into(), label.into());
        }
        Ok(reply)
    }
}

fn key(problem: &Problem) -> (String, String) {
    (problem.file.clone(), problem.text.clone())
}
