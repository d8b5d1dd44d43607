//! Undo and redo. Every change is a splice of one file's text, so this is all the undo code there is.

use beatwright_project::Project;
use beatwright_table::Splice;

use crate::command::Outcome;

/// One change, as the splice that reverses it.
struct Step {
    label: String,
    path: String,
    reverse: Splice,
}

/// Which way to go through the history.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Way {
    Undo,
    Redo,
}

/// One log for all files. Steps of different files do not depend on each other, so it can be filtered by file.
#[derive(Default)]
pub(crate) struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// While a drag goes on: its label, its file, and that file's text before it.
    drag: Option<(String, String, String)>,
}

impl History {
    /// Makes a change as one step. While `dragging`, the next change with the same label joins it.
    pub fn change(
        &mut self,
        project: &mut Project,
        label: &str,
        path: &str,
        splice: &Splice,
        dragging: bool,
    ) -> Outcome {
        let text = |project: &Project| project.document(path).map_or("", |document| document.text()).to_owned();
        let drag = self.drag.take().filter(|(drag_label, drag_path, _)| drag_label == label && drag_path == path);
        let (before, now) = (drag.map(|(.., before)| before), text(project));
        if !splice.is_empty() {
            project.edit(path, splice).map_err(|problem| problem.to_string())?;
            if before.as_ref().is_some_and(|before| *before != now) {
                self.done.pop();
            }
            self.undone.clear();
            let reverse = Splice::between(&text(project), before.as_ref().unwrap_or(&now));
            self.done.extend((!reverse.is_empty()).then(|| Step { label: label.into(), path: path.into(), reverse }));
        }
        self.drag = dragging.then(|| (label.into(), path.into(), before.unwrap_or(now)));
        Ok(())
    }

    /// Notes what another program did to a file. With nothing to reverse it by, the file's steps no longer apply.
    pub fn note_outside_change(&mut self, path: &str, reverse: Option<Splice>) {
        self.drag = None;
        self.undone.retain(|step| step.path != path);
        match reverse {
            Some(reverse) => {
                self.done.push(Step { label: format!("the outside change to {path}"), path: path.into(), reverse })
            }
            None => self.done.retain(|step| step.path != path),
        }
    }

    /// The label of the step that would be taken, in one file or in any.
    pub fn next(&self, way: Way, path: Option<&str>) -> Option<&str> {
        let steps = if way == Way::Undo { &self.done } else { &self.undone };
        last_of(steps, path).map(|position| steps[position].label.as_str())
    }

    pub fn go(&mut self, way: Way, path: Option<&str>, project: &mut Project) -> Outcome {
        self.drag = None;
        let (from, to) =
            if way == Way::Undo { (&mut self.done, &mut self.undone) } else { (&mut self.undone, &mut self.done) };
        let position = last_of(from, path).ok_or("there is no such step")?;
        let reverse =
            project.edit(&from[position].path, &from[position].reverse).map_err(|problem| problem.to_string())?;
        to.push(Step { reverse, ..from.remove(position) });
        Ok(())
    }
}

fn last_of(steps: &[Step], path: Option<&str>) -> Option<usize> {
    steps.iter().rposition(|step| path.is_none_or(|path| step.path == path))
}
