//! The lanes that the scene's components add under the notes, kept up to date with them and with their tables.

use std::sync::Arc;

use beatwright_chart::{ChartView, Columns, new_chart};
use beatwright_plugin::{MarkLane, TableLanes, Timeline};
use beatwright_project::{FileKind, Project, alike};
use beatwright_table::{Sheet, Table};
use beatwright_time::TempoMap;

use super::layers::{Layer, NOTES};
use super::opening::LEAST_BARS;
use super::{Strip, Strips};
use crate::Workspace;

/// A table under the notes.
pub(super) struct AddedTable {
    described: TableLanes,
    /// Its component's name for it, unless another layer has that.
    name: String,
    path: String,
    /// Whether the project has it. Until then it is an empty one.
    exists: bool,
    view: ChartView,
    strips: Strips,
}

impl AddedTable {
    pub fn layer(&self) -> Layer<'_> {
        let Self { described, name, path, view, strips, .. } = self;
        Layer { name, path, view, strips, lanes: &described.lanes, added: Some(described), difficulty: "" }
    }

    /// `None` for a table that has never been readable. Only what has changed since `before` is worked out again.
    fn follow(before: Option<Self>, described: &TableLanes, project: &Project, map: &TempoMap) -> Option<Self> {
        let path = match project.find(FileKind::Table, &described.table) {
            Ok(path) => path.to_owned(),
            Err(_) if described.table.contains('/') && described.table.ends_with(".table") => described.table.clone(),
            Err(_) => format!("Tables/{}.table", described.table.trim_end_matches(".table")),
        };
        let (document, mut before) = (project.document(&path), before.filter(|before| before.path == path));
        let is_current = |before: &mut Self| match document {
            _ if before.described != *described => false,
            Some(document) => document.sheet().is_some_and(|sheet| Arc::ptr_eq(sheet, before.view.sheet())),
            None => !before.exists,
        };
        if let Some(current) = before.take_if(is_current) {
            return Some(current);
        }
        let columns = Columns::from(described);
        let sheet = match document {
            Some(document) => Arc::clone(document.sheet()?),
            None => {
                let empty = Table::parse(&new_chart(&columns, &[], LEAST_BARS)).ok()?;
                Arc::new(Sheet::evaluate(Arc::new(empty), &mut |_| None))
            }
        };
        let mut view = ChartView::read(&sheet, &columns);
        before.iter().for_each(|outdated| view.retire_names_of(&outdated.view));
        let (strips, name) = (Strips::new(&view, "", described.lanes.len(), map), described.name.clone());
        Some(Self { described: described.clone(), name, path, exists: document.is_some(), view, strips })
    }
}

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
    /// The tempo map that the tables' strips were made for.
    map: TempoMap,
}

impl Added {
    /// Where the last row or mark ends, in seconds.
    pub fn end(&self) -> f64 {
        let ends = self.tables.iter().map(|table| table.strips.end);
        ends.chain(self.marks.iter().map(|marks| marks.strip.end())).fold(0.0, f64::max)
    }
}

impl Workspace {
    pub(super) fn follow_added_lanes(&mut self) {
        let (mut before, chart) = (std::mem::take(&mut self.chart.added), &self.chart);
        let mut added = Added::default();
        if let Some(open) = &chart.open {
            let is_for_this_chart = |timeline: &&Timeline| {
                timeline.chart.is_empty() || self.project.find(FileKind::Table, &timeline.chart) == Ok(&chart.path)
            };
            added.map = open.map().clone();
            if added.map != before.map {
                before.tables.clear();
            }
            for timeline in chart.stand_in.as_ref().unwrap_or(&self.preview).added_lanes().filter(is_for_this_chart) {
                for described in
                    timeline.table_lanes.iter().filter(|lanes| !lanes.table.is_empty() && !lanes.lanes.is_empty())
                {
                    let known = before.tables.extract_if(.., |table| table.described.name == described.name).next();
                    let Some(mut table) = AddedTable::follow(known, described, &self.project, &added.map) else {
                        continue;
                    };
                    let is_taken = |name: &String| {
                        name.is_empty()
                            || alike(name, NOTES)
                            || added.tables.iter().any(|other| alike(&other.name, name))
                    };
                    let mut names = std::iter::once(described.name.clone())
                        .chain((2..).map(|number| format!("{} {number}", described.name)));
                    table.name = names.find(|name| !is_taken(name)).unwrap_or_default();
                    added.tables.push(table);
                }
                for described in &timeline.mark_lanes {
                    let known = before.marks.extract_if(.., |marks| marks.described == *described).next();
                    added.marks.push(known.unwrap_or_else(|| Marks::new(described)));
                }
            }
        }
        let chart = &mut self.chart;
        let edited = added.tables.iter().find(|table| Some(&table.name) == chart.edited_table.as_ref());
        chart.row_selection.retain(|slot| edited.is_some_and(|table| table.layer().note_at(*slot).is_some()));
        chart.edited_table.take_if(|_| edited.is_none());
        chart.added = added;
    }
}
