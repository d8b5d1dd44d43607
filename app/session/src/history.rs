//! Undo and redo. Every change is one of a few edits to a file, and making an edit gives the one that reverses it, so
//! this is all the undo code there is.

mod grouping;
mod journal;

use std::sync::Arc;

use beatwright_project::{Problem, Project};
use beatwright_table::Splice;

use crate::command::Outcome;

pub(crate) use grouping::Earlier;

/// The oldest steps are dropped beyond so many, or once they hold so many bytes.
const MOST_STEPS: usize = 10_000;
const MOST_BYTES: usize = 256 << 20;

/// A change to one file.
#[derive(Clone)]
pub(crate) enum FileEdit {
    /// Shared, since one that spans much of a long table takes longer than a frame to copy.
    Splice(Arc<Splice>),
    Create(String),
    /// Makes a file that is no document, or one that cannot be read as one.
    CreateMedia(Arc<[u8]>),
    /// Gives such a file other bytes.
    ReplaceMedia(Arc<[u8]>),
    Delete,
    /// Moves it to this path.
    Rename(String),
}

impl FileEdit {
    /// What turns one state of a file into another, unless they are the same. `None` is no file.
    pub fn between(old: Option<&str>, new: Option<&str>) -> Option<Self> {
        match (old, new) {
            _ if old == new => None,
            (Some(old), Some(new)) => Some(Self::Splice(Splice::between(old, new).into())),
            (_, Some(new)) => Some(Self::Create(new.into())),
            (_, None) => Some(Self::Delete),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Splice(splice) => splice.text.len(),
            Self::Create(text) | Self::Rename(text) => text.len(),
            Self::CreateMedia(bytes) | Self::ReplaceMedia(bytes) => bytes.len(),
            Self::Delete => 0,
        }
    }

    /// Gives the edit that reverses it, with the path that the file has by then.
    fn apply(&self, project: &mut Project, path: &str) -> Result<(String, Self), String> {
        let is_readable = project.document(path).is_some_and(|document| document.fault().is_none());
        let reverse: Result<_, Problem> = match self {
            Self::Splice(splice) => project.edit(path, splice).map(Arc::new).map(Self::Splice),
            Self::Create(text) => project.create(path, text.clone()).map(|()| Self::Delete),
            Self::CreateMedia(bytes) => project.create_media(path, bytes).map(|()| Self::Delete),
            Self::ReplaceMedia(bytes) if !project.has(path) => project.create_media(path, bytes).map(|()| Self::Delete),
            Self::ReplaceMedia(bytes) => project.replace_media(path, bytes).map(|old| Self::ReplaceMedia(old.into())),
            // Another program has taken it away, which must not bar the way to the steps beyond this one.
            Self::Delete | Self::Rename(_) if !project.has(path) => Ok(Self::Rename(path.into())),
            Self::Delete if is_readable => project.delete(path).map(Self::Create),
            Self::Delete => project.delete_media(path).map(|bytes| Self::CreateMedia(bytes.into())),
            Self::Rename(to) if to == path => Ok(self.clone()),
            Self::Rename(to) => {
                project.rename(path, to).map_err(|problem| problem.to_string())?;
                return Ok((to.clone(), Self::Rename(path.into())));
            }
        };
        reverse.map(|reverse| (path.into(), reverse)).map_err(|problem| problem.to_string())
    }
}

/// Edits, each with its file's path, in the order in which they are made.
pub(crate) type FileEdits = Vec<(String, FileEdit)>;

/// Makes all of the edits or none, and gives those that reverse them.
fn apply_all(edits: &FileEdits, project: &mut Project) -> Result<FileEdits, String> {
    let is_of_several = edits.iter().any(|(path, _)| *path != edits[0].0);
    let is_noted = is_of_several && project.begin_journal(|| journal::note_of(edits, project));
    let reverses = apply_in_turn(edits, project);
    if is_noted {
        project.end_journal();
    }
    reverses
}

fn apply_in_turn(edits: &FileEdits, project: &mut Project) -> Result<FileEdits, String> {
    let mut reverses = FileEdits::new();
    for (path, edit) in edits {
        match edit.apply(project, path) {
            Ok(reverse) => reverses.insert(0, reverse),
            Err(cause) => return apply_in_turn(&reverses, project).and(Err(cause)),
        }
    }
    Ok(reverses)
}

/// One change, as the edits that reverse it.
struct Step {
    label: String,
    reverses: FileEdits,
    /// The number of the drag or stroke that may still add to it.
    gesture: Option<u64>,
}

impl Step {
    fn new(label: &str, reverses: FileEdits) -> Self {
        Self { label: label.into(), reverses, gesture: None }
    }

    fn of_one(label: &str, path: &str, reverse: FileEdit) -> Self {
        Self::new(label, vec![(path.into(), reverse)])
    }

    fn paths(&self) -> impl Iterator<Item = &str> {
        let targets =
            self.reverses.iter().filter_map(|(_, edit)| if let FileEdit::Rename(to) = edit { Some(to) } else { None });
        self.reverses.iter().map(|(path, _)| path).chain(targets).map(String::as_str)
    }

    fn touches(&self, path: &str) -> bool {
        self.paths().any(|own| own == path)
    }
}

/// Drops a file's steps, and those of other files that could be reached only through them.
fn forget(steps: &mut Vec<Step>, path: &str) {
    let mut lost = vec![path.to_owned()];
    for position in (0..steps.len()).rev() {
        if lost.iter().any(|path| steps[position].touches(path)) {
            lost.extend(steps.remove(position).paths().map(str::to_owned));
            lost.sort_unstable();
            lost.dedup();
        }
    }
}

/// A step that the next change may join.
struct Drag {
    label: String,
    path: String,
    text_before: Option<Arc<String>>,
    /// Whether it has changed anything so far, and so is the last step done.
    has_step: bool,
}

/// Which way to go through the history.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Way {
    Undo,
    Redo,
}

/// One log for all files. Steps that share no file do not depend on each other, so it can be filtered by file.
#[derive(Default)]
pub(crate) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    drag: Option<Drag>,
    /// Whether it holds the steps of a group, all of which may have to be taken back.
    is_group: bool,
}

fn text_of<'a>(project: &'a Project, path: &str) -> Option<&'a str> {
    project.document(path).map(|document| document.text())
}

impl History {
    /// Adds a step, and drops the oldest beyond the limits. The newest stays, whatever its size.
    fn keep(&mut self, step: Step) {
        self.done.push(step);
        let mut bytes = 0;
        let kept = self.done.iter().rev().take(MOST_STEPS).take_while(|step| {
            bytes += step.reverses.iter().map(|(_, edit)| edit.bytes()).sum::<usize>();
            bytes <= MOST_BYTES
        });
        let dropped = if self.is_group { 0 } else { self.done.len() - kept.count().max(1) };
        self.done.drain(..dropped);
    }

    /// Makes an edit, or none, as one step. While `dragging`, the next one with the same label joins it.
    pub fn make(
        &mut self,
        project: &mut Project,
        label: &str,
        path: &str,
        edit: Option<FileEdit>,
        dragging: bool,
    ) -> Outcome {
        let begin = || {
            let text_before = project.document(path).map(|document| document.shared_text());
            Drag { label: label.into(), path: path.into(), text_before, has_step: false }
        };
        let mut drag =
            self.drag.take().filter(|drag| drag.label == label && drag.path == path).or_else(|| dragging.then(begin));
        if let Some(edit) = edit {
            let mut reverse = match edit.apply(project, path) {
                Ok((_, reverse)) => Some(reverse),
                Err(cause) => {
                    self.drag = drag.filter(|_| dragging);
                    return Err(cause);
                }
            };
            if let Some(drag) = &mut drag {
                reverse = FileEdit::between(text_of(project, path), drag.text_before.as_deref().map(String::as_str));
                self.done
                    .truncate(self.done.len() - usize::from(std::mem::replace(&mut drag.has_step, reverse.is_some())));
            }
            self.undone.clear();
            reverse.into_iter().for_each(|reverse| self.keep(Step::of_one(label, path, reverse)));
        }
        self.drag = drag.filter(|_| dragging);
        Ok(())
    }

    /// Makes edits of several files as one step, or none of them.
    pub fn make_all(&mut self, project: &mut Project, label: &str, edits: &FileEdits) -> Outcome {
        self.drag = None;
        if !edits.is_empty() {
            self.keep(Step::new(label, apply_all(edits, project)?));
            self.undone.clear();
        }
        Ok(())
    }

    /// Notes that files have been added, as one step.
    pub fn note_created(&mut self, label: &str, paths: &[String]) {
        self.drag = None;
        self.undone.clear();
        self.keep(Step::new(label, paths.iter().map(|path| (path.clone(), FileEdit::Delete)).collect()));
    }

    /// Notes what another program did to a file. With nothing to reverse it by, the file's steps no longer apply.
    pub fn note_outside_change(&mut self, path: &str, reverse: Option<Splice>) {
        self.drag = None;
        forget(&mut self.undone, path);
        match reverse.map(Arc::new).map(FileEdit::Splice) {
            Some(reverse) => self.keep(Step::of_one(&format!("the outside change to {path}"), path, reverse)),
            None => forget(&mut self.done, path),
        }
    }

    /// The label of the step that would be taken, in one file or in any.
    pub fn next(&self, way: Way, path: Option<&str>) -> Option<&str> {
        self.next_among(way, |other| path.is_none_or(|path| other == path)).map(|(label, _)| label)
    }

    /// The label and the file of the step that would be taken among some files.
    pub fn next_among(&self, way: Way, is_wanted: impl Fn(&str) -> bool) -> Option<(&str, &str)> {
        let steps = if way == Way::Undo { &self.done } else { &self.undone };
        steps.iter().rev().find_map(|step| Some((step.label.as_str(), step.paths().find(|path| is_wanted(path))?)))
    }

    /// The file and the splice of the step that would be taken, if it is just that.
    pub fn next_splice(&self, way: Way, path: Option<&str>) -> Option<(&str, &Arc<Splice>)> {
        let steps = if way == Way::Undo { &self.done } else { &self.undone };
        match &steps.iter().rfind(|step| path.is_none_or(|path| step.touches(path)))?.reverses[..] {
            [(path, FileEdit::Splice(splice))] => Some((path, splice)),
            _ => None,
        }
    }

    pub fn go(&mut self, way: Way, path: Option<&str>, project: &mut Project) -> Outcome {
        self.drag = None;
        let (from, to) =
            if way == Way::Undo { (&mut self.done, &mut self.undone) } else { (&mut self.undone, &mut self.done) };
        let position =
            from.iter().rposition(|step| path.is_none_or(|path| step.touches(path))).ok_or("there is no such step")?;
        let step = &from[position];
        if let Some(nearer) = from[position + 1..].iter().rfind(|other| step.paths().any(|path| other.touches(path))) {
            let verb = if way == Way::Undo { "undo" } else { "redo" };
            return Err(format!("\"{}\" changes other files too, so {verb} \"{}\" first", step.label, nearer.label));
        }
        let reverses = apply_all(&step.reverses, project)?;
        to.push(Step::new(&from.remove(position).label, reverses));
        Ok(())
    }
}
