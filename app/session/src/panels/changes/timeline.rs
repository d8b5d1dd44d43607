//! The open chart's changes as marks on its timeline.

use std::sync::Arc;

use beatwright_chart::{ChartNote, ChartView, Placed};

use super::FileChange;
use crate::Workspace;

/// What has happened to a note since the revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteChange {
    /// It is new in this difficulty.
    Added,
    /// It has been moved, or another of its cells changed.
    Edited,
    /// It was here, and is deleted or somewhere else.
    Gone,
}

/// A change at a place in the chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoteMark {
    /// Where the note is, or was.
    pub placed: Placed,
    /// What has happened to it.
    pub change: NoteChange,
}

#[derive(Default)]
pub(super) struct Marks {
    /// The change and the difficulty that they were made for.
    of: Option<(Arc<FileChange>, String)>,
    /// The chart as the revision has it.
    old: Option<ChartView>,
    all: Vec<NoteMark>,
}

impl Workspace {
    /// The changes to the difficulty that the Chart panel has open, by beat.
    pub fn note_marks(&self) -> &[NoteMark] {
        &self.changes.marks.all
    }

    pub(super) fn follow_marks(&mut self) {
        let (chart, state) = (&self.chart, &mut self.changes);
        let (comparison, marks) = (state.comparisons.get(&chart.path), &mut state.marks);
        let Some((open, (comparison, change))) =
            chart.open.as_ref().zip(comparison.and_then(|it| Some((it, it.change.as_ref()?))))
        else {
            return *marks = Marks::default();
        };
        let is_made =
            marks.of.as_ref().is_some_and(|(made, name)| Arc::ptr_eq(made, change) && *name == chart.difficulty);
        if is_made || !comparison.is_current {
            return;
        }
        let read = |sheet| {
            let kept = marks.old.take().filter(|old| Arc::ptr_eq(old.sheet(), sheet));
            kept.unwrap_or_else(|| ChartView::read(sheet, &open.columns))
        };
        marks.old = comparison.old.as_ref().and_then(|old| old.sheet.as_ref()).map(read);
        let note = |view: Option<&ChartView>, row: Option<usize>| -> Option<ChartNote> {
            view?
                .note(row?)
                .filter(|note| view.is_some_and(|view| view.is_in(note, view.difficulty(&chart.difficulty))))
                .copied()
        };
        marks.all.clear();
        for row in change.diff.iter().flat_map(|diff| &diff.rows) {
            let [was, is] = [note(marks.old.as_ref(), row.old), note(Some(&open.view), row.new)]
                .map(|it| it.map(|note| note.placed));
            // Names mean little in a chart.
            let is_edited = was != is || row.values.iter().any(|value| !value.key.is_empty());
            let change = if was.is_none() { NoteChange::Added } else { NoteChange::Edited };
            marks.all.extend(is.filter(|_| is_edited).map(|placed| NoteMark { placed, change }));
            marks.all.extend(was.filter(|_| was != is).map(|placed| NoteMark { placed, change: NoteChange::Gone }));
        }
        marks.all.sort_by_key(|mark| mark.placed.beat);
        marks.of = Some((Arc::clone(change), chart.difficulty.clone()));
    }
}
