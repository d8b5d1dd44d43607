//! Making one step of several, or taking them all back.

use std::collections::BTreeMap;

use beatwright_project::Project;

use super::{FileEdit, FileEdits, History, Step, apply_all, text_of};
use crate::command::Outcome;

/// The history from before a group of steps. Meanwhile Undo reaches only the group's own.
#[must_use = "it holds the history until it is joined or rolled back"]
pub(crate) struct Earlier(History);

impl History {
    /// Begins a group of steps, which [`Self::join`] or [`Self::roll_back`] ends. Groups can be inside each other.
    pub fn begin(&mut self) -> Earlier {
        self.drag = None;
        Earlier(std::mem::replace(self, Self { is_group: true, ..Self::default() }))
    }

    /// What reverses the whole group.
    fn end(&mut self, Earlier(earlier): Earlier) -> FileEdits {
        std::mem::replace(self, earlier).done.into_iter().rev().flat_map(|step| step.reverses).collect()
    }

    /// Makes one step of the group, if it has changed anything.
    pub fn join(&mut self, earlier: Earlier, label: &str) {
        self.join_gesture(earlier, label, None);
    }

    /// As [`Self::join`], and if the step before it is of the same gesture, the two become one.
    pub fn join_gesture(&mut self, earlier: Earlier, label: &str, gesture: Option<u64>) {
        let mut reverses = self.end(earlier);
        if !reverses.is_empty() {
            reverses.extend(
                gesture.and_then(|gesture| self.take_gesture(gesture)).into_iter().flat_map(|step| step.reverses),
            );
            self.keep(Step { gesture, ..Step::new(label, reverses) });
            self.undone.clear();
        }
    }

    /// Makes an edit as part of the step that was just done.
    pub fn join_last(&mut self, project: &mut Project, path: &str, edit: &FileEdit) -> Outcome {
        let step = self.done.last_mut().ok_or("there is no such step")?;
        step.reverses.insert(0, edit.apply(project, path)?);
        Ok(())
    }

    /// Takes the group's edits back, and leaves no trace of it.
    pub fn roll_back(&mut self, earlier: Earlier, project: &mut Project) -> Outcome {
        apply_all(&self.end(earlier), project).map(drop)
    }

    fn take_gesture(&mut self, gesture: u64) -> Option<Step> {
        self.done.pop_if(|step| step.gesture == Some(gesture))
    }

    /// Keeps only what a gesture has come to, so one that ends where it began is no step.
    pub fn finish_gesture(&mut self, gesture: u64, project: &Project) {
        let Some(step) = self.take_gesture(gesture) else { return };
        let reverses = shortened(&step.reverses, project).unwrap_or(step.reverses);
        self.done.extend((!reverses.is_empty()).then(|| Step::new(&step.label, reverses)));
    }

    /// Takes back what a gesture has done so far.
    pub fn cancel_gesture(&mut self, gesture: u64, project: &mut Project) -> Outcome {
        self.take_gesture(gesture).map_or(Ok(()), |step| apply_all(&step.reverses, project).map(drop))
    }
}

/// At most one edit a file that does the same, if they are all splices.
fn shortened(edits: &FileEdits, project: &Project) -> Option<FileEdits> {
    let mut texts = BTreeMap::new();
    for (path, edit) in edits {
        let (FileEdit::Splice(splice), Some(text)) = (edit, text_of(project, path)) else { return None };
        splice.apply(texts.entry(path).or_insert_with(|| text.to_owned()));
    }
    let whole =
        |(path, text): (&String, String)| Some((path.clone(), FileEdit::between(text_of(project, path), Some(&text))?));
    Some(texts.into_iter().filter_map(whole).collect())
}
