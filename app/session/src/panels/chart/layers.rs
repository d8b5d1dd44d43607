//! What can be edited on the timeline: the chart's notes, and the tables that components add under them.

use std::collections::BTreeSet;
use std::sync::Arc;

use beatwright_chart::{ChartNote, ChartView, Edit, Placed, Slot, is_spelt_like};
use beatwright_plugin::{Color, ItemField, NoteKind, TableLanes, TimelineLane, Value};
use beatwright_project::find_named;
use beatwright_time::Fraction;

use super::{ChartPanel, Showing, Strips, Work};
use crate::command::Outcome;
use crate::history::FileEdit;
use crate::{Call, Workspace};

/// The name of the layer that is the chart itself.
pub const NOTES: &str = "Notes";

/// One table on the timeline. Its rows are notes to every command and gesture.
#[derive(Clone, Copy)]
pub struct Layer<'a> {
    /// What commands call it.
    pub name: &'a str,
    /// The table's path.
    pub path: &'a str,
    /// Its rows.
    pub view: &'a ChartView,
    /// Its rows by lane and time.
    pub strips: &'a Strips,
    /// Its lanes.
    pub lanes: &'a [TimelineLane],
    /// What its component says of it, unless it is the chart.
    pub added: Option<&'a TableLanes>,
    /// The cells that are edited under the timeline.
    pub fields: &'a [ItemField],
    /// Which of its rows are on the timeline, unless it is the chart.
    pub showing: Option<&'a Showing>,
    pub(super) difficulty: &'a str,
}

impl<'a> Layer<'a> {
    /// Its notes, by beat and lane. Of a chart, they are those of the difficulty being edited.
    pub fn notes(self) -> impl Iterator<Item = &'a ChartNote> {
        self.starting(None, None)
    }

    /// Those that start between two beats, both included.
    pub fn starting(self, from: Option<Fraction>, until: Option<Fraction>) -> impl Iterator<Item = &'a ChartNote> {
        let (difficulty, is_shown) = (self.view.difficulty(self.difficulty), self.is_shown());
        self.view.starting(from, until).iter().filter(move |note| self.view.is_in(note, difficulty) && is_shown(note))
    }

    /// One of those.
    pub fn note_at(self, slot: Slot) -> Option<&'a ChartNote> {
        self.view.in_slot(self.view.difficulty(self.difficulty), slot)
    }

    /// Its kinds of note.
    pub fn kinds(self) -> &'a [NoteKind] {
        &self.view.columns().kinds
    }

    /// The kind that a note is, if that is known.
    pub fn kind_of(self, note: &ChartNote) -> Option<&'a NoteKind> {
        self.kinds().get(note.kind?)
    }

    /// Where a note ends up that is sent somewhere: it keeps its lane, or its length, if its kind does not allow the new.
    pub fn allowed(self, note: &ChartNote, wanted: Placed) -> Placed {
        let Placed { lane, length, .. } = note.placed;
        let wanted = if self.keeps_lanes() { Placed { lane, ..wanted } } else { wanted };
        let mut places = [wanted, Placed { lane, ..wanted }, Placed { length, ..wanted }].into_iter();
        places.find(|placed| self.view.columns().check_kind(note.kind, *placed).is_ok()).unwrap_or(wanted)
    }

    /// Whether drags and keys leave its rows in their lanes.
    pub fn keeps_lanes(self) -> bool {
        self.added.is_some_and(|added| added.keeps_lanes)
    }

    /// What heads a lane, from 1.
    pub fn lane_name(self, lane: i64) -> &'a str {
        usize::try_from(lane - 1).ok().and_then(|index| self.lanes.get(index)).map_or("", |lane| &lane.name)
    }

    /// The line of the file that a row is on.
    pub fn line_of(self, row: usize) -> usize {
        self.view.sheet().table().row_line(row)
    }

    /// What one of its rows is called in messages.
    pub fn noun(self) -> &'a str {
        self.added.map_or("note", |added| if added.noun.is_empty() { "row" } else { &added.noun })
    }

    fn cell(self, row: usize, column: &str) -> Option<&'a Value> {
        self.view.sheet().value(row, self.view.sheet().table().column(column)?).ok()
    }

    pub(super) fn label_columns(self) -> impl Iterator<Item = &'a String> {
        let of_notes = self.fields.iter().filter(move |_| self.added.is_none()).map(|field| &field.column);
        self.added.into_iter().flat_map(|added| &added.label_columns).chain(of_notes)
    }

    /// What is written on a row's item.
    pub fn label_of(self, row: usize) -> String {
        let cells = self.label_columns().filter_map(|name| self.cell(row, name));
        cells.map(Value::to_string).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" · ")
    }

    /// A note's own colour, or else its kind's or its lane's.
    pub fn color_of(self, row: Option<usize>, kind: Option<usize>, lane: i64) -> Color {
        let own = match row.zip(self.added).and_then(|(row, added)| self.cell(row, &added.color_column)) {
            Some(Value::Color(color)) => Some(*color),
            Some(Value::Text(text)) if text.starts_with('#') => text.parse().ok(),
            _ => None,
        };
        let of_lane = || Some(self.lanes.get(usize::try_from(lane - 1).ok()?)?.color);
        own.or_else(|| self.kinds().get(kind?)?.color).or_else(of_lane).unwrap_or_default()
    }

    /// The heights of the curve along a row's item, if it has one.
    pub fn curve_of(self, row: usize) -> Option<&'a [f32]> {
        let added = self.added?;
        let name = self.cell(row, &added.curve_column).map(Value::to_string).unwrap_or_default();
        let exact = added.curves.iter().find(|curve| curve.name == name);
        exact
            .or_else(|| added.curves.iter().find(|curve| is_spelt_like(&curve.name, &name)))
            .map(|curve| curve.heights.as_slice())
    }

    /// The lane that a call gives by its number or its name.
    pub(super) fn lane_in(self, call: &Call, parameter: &str) -> Result<i64, String> {
        let name = call.text(parameter);
        match call.integer(parameter) {
            Err(_) if name.is_empty() && self.lanes.len() == 1 => Ok(1),
            Err(_) if name.starts_with(char::is_alphabetic) => {
                let lanes = self.lanes.iter().zip(1..);
                find_named(lanes, |(lane, _)| &lane.name, "lane", &name).map(|(_, number)| number)
            }
            number => number,
        }
    }

    pub(super) fn check_lane(self, lane: i64) -> Outcome {
        let count = self.lanes.len() as i64;
        let is_there = (1..=count).contains(&lane);
        is_there.then_some(()).ok_or_else(|| format!("there is no lane {lane}; the lanes go from 1 to {count}"))
    }
}

impl ChartPanel {
    /// The chart's notes, and then each table that is added under them.
    pub fn layers(&self) -> impl Iterator<Item = Layer<'_>> + Clone {
        self.open.iter().flat_map(|open| {
            let (view, strips, lanes, difficulty) = (&open.view, &open.strips, &open.timeline.lanes, &self.difficulty);
            let (name, path, fields) = (NOTES, &self.path, &self.added.note_fields);
            let notes = Layer { name, path, view, strips, lanes, added: None, fields, showing: None, difficulty };
            std::iter::once(notes).chain(self.added.tables.iter().map(super::added_table::AddedTable::layer))
        })
    }

    /// The layer that the selection is in, and that pasting goes to.
    pub fn edited(&self) -> Option<Layer<'_>> {
        self.layers().find(|layer| Some(layer.name) == self.edited_table.as_deref()).or_else(|| self.layers().next())
    }

    /// What is selected in that layer.
    pub fn selected(&self) -> &BTreeSet<Slot> {
        if self.edited_table.is_some() { &self.row_selection } else { &self.selection }
    }

    /// The same, by beat and lane.
    pub fn selected_items(&self) -> Vec<ChartNote> {
        let layer = self.edited();
        self.selected().iter().filter_map(|&slot| layer?.note_at(slot).copied()).collect()
    }

    /// Those to draw in every frame: all or, of very many, the first from a beat on.
    pub fn selected_from(&self, beat: Fraction) -> impl Iterator<Item = &ChartNote> {
        const MOST: usize = 4000;
        let (layer, first) = (self.edited(), self.selected().first().filter(|_| self.selected().len() <= MOST));
        let slots = self.selected().range(first.copied().unwrap_or((beat, i64::MIN, 0))..);
        slots.take(MOST).filter_map(move |&slot| layer?.note_at(slot))
    }

    pub(super) fn layer(&self, name: &str) -> Result<Layer<'_>, String> {
        let notes = self.layers().next().ok_or("no chart is open")?;
        if name.is_empty() { Ok(notes) } else { find_named(self.layers(), |layer| layer.name, "layer", name) }
    }

    pub(super) fn edited_layer(&self) -> Result<Layer<'_>, String> {
        self.edited().ok_or_else(|| "no chart is open".into())
    }

    /// Selects what an edit has made. If the search would hide any of that, the search ends.
    pub(super) fn select_edited(&mut self, layer: &str, slots: BTreeSet<Slot>) {
        self.select_in(layer, slots);
        self.must_show_selection = true;
    }

    /// Makes a layer, by its exact name, the one that is edited, with these selected and nothing in any other.
    pub(super) fn select_in(&mut self, layer: &str, slots: BTreeSet<Slot>) {
        self.edited_table = (layer != NOTES).then(|| layer.into());
        let none = BTreeSet::new();
        (self.selection, self.row_selection) = if layer == NOTES { (slots, none) } else { (none, slots) };
    }
}

impl Workspace {
    /// Edits the difficulty that is open, as one step.
    pub(super) fn edit_notes(&mut self, label: &str, edit: &Edit) -> Outcome {
        self.edit_layer(NOTES, label, edit)
    }

    /// Edits a layer as one step, which makes its table if there is none yet.
    pub(super) fn edit_layer(&mut self, name: &str, label: &str, edit: &Edit) -> Outcome {
        self.drag_in_layer(name, label, edit, false)
    }

    /// The same, as a step that the next of its label joins while `dragging`.
    pub(super) fn drag_in_layer(&mut self, name: &str, label: &str, edit: &Edit, dragging: bool) -> Outcome {
        let layer = self.chart.layer(name)?;
        if let Some(cause) = layer.view.locked() {
            return Err(cause.into());
        }
        let mut placed = edit.change.iter().map(|(_, placed)| placed).chain(edit.add.iter().map(|note| &note.placed));
        placed.try_for_each(|placed| layer.check_lane(placed.lane))?;
        let path = layer.path.to_owned();
        // The last play's results guide the mending of notes, and are only in the way of other work.
        if layer.added.is_some() {
            self.chart.results.clear();
        }
        let awaited = self.await_work(&path, || Work::Edit(edit.clone()))?;
        let (layer, map) = (self.chart.layer(name)?, self.open_chart()?.map());
        let splice = awaited.map_or_else(|| layer.view.edit(layer.difficulty, map, edit).map(Arc::new), Ok)?;
        let article = if layer.noun().starts_with(['a', 'e', 'i', 'o', 'u']) { " an note" } else { " a note" };
        let label = label.replace(" a note", article).replace(" note", &format!(" {}", layer.noun()));
        if self.project.document(&path).is_some() {
            self.change_by(&label, &path, splice, dragging)?;
        } else {
            let text = splice.applied_to(layer.view.sheet().table().text());
            self.change_files(&label, &vec![(path, FileEdit::Create(text))])?;
        }
        self.chart.message.clear();
        Ok(())
    }

    /// As [`Self::edit_layer`], and selects the notes that it places.
    pub(super) fn edit_and_select(&mut self, name: &str, label: &str, edit: &Edit) -> Outcome {
        let layer = self.chart.layer(name)?;
        let (name, slots) = (layer.name.to_owned(), layer.view.slots_after(edit));
        self.edit_layer(&name, label, edit)?;
        self.chart.select_edited(&name, slots);
        Ok(())
    }
}
