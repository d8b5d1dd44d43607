//! The lanes that the scene's components add under the notes, kept up to date with them and with their tables.

use std::sync::Arc;

use beatwright_plugin::{ItemField, MarkLane, Timeline};
use beatwright_project::{FileKind, alike};

use super::added_table::{AddedTable, Recipe};
use super::layers::NOTES;
use super::waiting::Ready;
use super::{Showing, Strip};
use crate::Workspace;

/// A lane that only shows something.
pub struct Marks {
    /// What its component says.
    pub described: MarkLane,
    /// The places of its marks among those, by time.
    pub strip: Strip<usize>,
}

impl Marks {
    fn new(described: &MarkLane) -> Self {
        let (mut strip, mut marks) = (Strip::new(1), described.marks.iter().enumerate().collect::<Vec<_>>());
        marks.sort_by_key(|(_, mark)| mark.from);
        for (index, mark) in marks {
            strip.push(mark.from.seconds(), mark.until.unwrap_or(mark.from).max(mark.from).seconds(), index);
        }
        Self { described: described.clone(), strip }
    }
}

/// Everything under the notes.
#[derive(Default)]
pub struct Added {
    pub(super) tables: Vec<AddedTable>,
    /// The lanes under those.
    pub marks: Vec<Marks>,
    /// The columns of the chart that are edited under the timeline.
    pub(super) note_fields: Vec<ItemField>,
}

impl Added {
    /// Whether a long table's strips are being laid out, and so a later frame will differ.
    pub fn is_laying_out(&self) -> bool {
        self.tables.iter().any(AddedTable::is_laying_out)
    }

    /// Where the last row or mark ends, in seconds.
    pub fn end(&self) -> f64 {
        let ends = self.tables.iter().map(|table| table.strips.end);
        ends.chain(self.marks.iter().map(|marks| marks.strip.end())).fold(0.0, f64::max)
    }
}

impl Workspace {
    pub(super) fn follow_added_lanes(&mut self) {
        let is_due = |ready: &mut Ready| ready.is_in(&self.project) || !self.project.is_reading();
        let mut ready = self.chart.waiting.ready().take_if(is_due);
        let (mut before, chart) = (std::mem::take(&mut self.chart.added), &self.chart);
        let mut added = Added::default();
        if let Some(open) = &chart.open {
            let is_for_this_chart = |timeline: &&Timeline| {
                timeline.chart.is_empty() || self.project.find(FileKind::Table, &timeline.chart) == Ok(&chart.path)
            };
            for timeline in chart.stand_in.as_ref().unwrap_or(&self.preview).added_lanes().filter(is_for_this_chart) {
                for described in
                    timeline.table_lanes.iter().filter(|lanes| !lanes.table.is_empty() && !lanes.lanes.is_empty())
                {
                    let is_taken = |name: &String| {
                        name.is_empty()
                            || alike(name, NOTES)
                            || added.tables.iter().any(|other| alike(&other.name, name))
                    };
                    let mut names = std::iter::once(described.name.clone())
                        .chain((2..).map(|number| format!("{} {number}", described.name)));
                    let name = names.find(|name| !is_taken(name)).unwrap_or_default();
                    let known = before.tables.extract_if(.., |table| table.name == name).next();
                    let unfolded = chart.unfolded.get(&name).cloned().unwrap_or_default();
                    let search = if described.label_columns.is_empty() { "" } else { &chart.search }.to_owned();
                    let showing = Showing { search, unfolded };
                    // It can hold thousands of suggestions, which are too many to copy in every frame.
                    let same = known.as_ref().map(|known| &known.recipe.described).filter(|own| ***own == *described);
                    let described = same.cloned().unwrap_or_else(|| Arc::new(described.clone()));
                    let recipe = Recipe { described, showing, map: open.map().clone() };
                    added.tables.extend(AddedTable::follow(known, name, recipe, &self.project, &mut ready));
                }
                let is_new = |field: &&ItemField| added.note_fields.iter().all(|own| own.column != field.column);
                added.note_fields.extend(Vec::from_iter(timeline.note_fields.iter().filter(is_new).cloned()));
                for described in &timeline.mark_lanes {
                    let known = before.marks.extract_if(.., |marks| marks.described == *described).next();
                    added.marks.push(known.unwrap_or_else(|| Marks::new(described)));
                }
            }
        }
        let chart = &mut self.chart;
        let edited = added.tables.iter().find(|table| Some(&table.name) == chart.edited_table.as_ref());
        let (must_show_selection, is_searching) =
            (std::mem::take(&mut chart.must_show_selection), !chart.search.is_empty());
        let hides_any = |table: &AddedTable| {
            let (layer, is_shown) = (table.layer(), table.layer().is_shown());
            chart.row_selection.iter().any(|slot| layer.note_at(*slot).is_some_and(|row| !is_shown(row)))
        };
        if must_show_selection && is_searching && edited.is_some_and(hides_any) {
            (chart.search, chart.added) = (String::new(), added);
            return self.follow_added_lanes();
        }
        match edited {
            Some(table) if table.is_fresh => {
                let (layer, is_shown) = (table.layer(), table.layer().is_shown());
                chart.row_selection.retain(|slot| layer.note_at(*slot).is_some_and(&is_shown));
            }
            Some(_) => {}
            None => (chart.edited_table, chart.row_selection) = Default::default(),
        }
        added.tables.iter_mut().for_each(|table| table.is_fresh = false);
        chart.added = added;
    }
}
