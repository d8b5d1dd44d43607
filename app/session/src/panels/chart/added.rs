//! The lanes that the scene's components add under the notes, kept up to date with them and with their tables.

use std::sync::Arc;

use beatwright_chart::{ChartView, Columns, new_chart};
use beatwright_plugin::{ItemField, MarkLane, TableLanes, Timeline};
use beatwright_project::{FileKind, Project, alike};
use beatwright_table::{Sheet, Table};
use beatwright_time::TempoMap;

use super::lag::LONG_CHART_ROWS;
use super::layers::{Layer, NOTES};
use super::opening::LEAST_BARS;
use super::waiting::Ready;
use super::{Showing, Strip, Strips};
use crate::Workspace;

/// All that an added table's layer is made from, but for its rows.
#[derive(Clone, PartialEq)]
pub(super) struct Recipe {
    described: TableLanes,
    showing: Showing,
    pub map: TempoMap,
}

impl Recipe {
    fn layer<'a>(&'a self, name: &'a str, path: &'a str, view: &'a ChartView, strips: &'a Strips) -> Layer<'a> {
        let Self { described, showing, .. } = self;
        let (lanes, fields, added) = (&described.lanes, &described.fields, Some(described));
        Layer { name, path, view, strips, lanes, added, fields, showing: Some(showing), difficulty: "" }
    }

    /// Whether it puts rows where another does. Suggestions and colours can change without a new layout.
    fn lays_out_like(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.described, &other.described);
        (&self.showing, &self.map, own.lanes.len(), &own.label_columns)
            == (&other.showing, &other.map, theirs.lanes.len(), &theirs.label_columns)
    }

    pub fn strips(&self, view: &ChartView) -> Strips {
        let (none, lane_count) = (Strips::default(), self.described.lanes.len());
        Strips::of(view, self.layer("", "", view, &none).notes(), "", lane_count, &self.showing.unfolded, &self.map)
    }
}

/// A table under the notes.
pub(super) struct AddedTable {
    pub recipe: Recipe,
    /// Its component's name for it, unless another layer has that.
    name: String,
    pub path: String,
    /// Whether the project has it. Until then it is an empty one.
    exists: bool,
    pub view: Arc<ChartView>,
    strips: Strips,
    /// Whether the selection has yet to be brought in line with it.
    is_fresh: bool,
}

impl AddedTable {
    pub fn layer(&self) -> Layer<'_> {
        self.recipe.layer(&self.name, &self.path, &self.view, &self.strips)
    }

    /// `None` for a table that has never been readable. Only what has changed since `before` is worked out again.
    fn follow(
        before: Option<Self>,
        name: String,
        recipe: Recipe,
        project: &Project,
        ready: &mut Option<Ready>,
    ) -> Option<Self> {
        let table = &recipe.described.table;
        let path = match project.find(FileKind::Table, table) {
            Ok(path) => path.to_owned(),
            Err(_) if table.contains('/') && table.ends_with(".table") => table.clone(),
            Err(_) => format!("Tables/{}.table", table.trim_end_matches(".table")),
        };
        let (document, mut before) = (project.document(&path), before.filter(|before| before.path == path));
        let columns = Columns::from(&recipe.described);
        let has_these_rows = |before: &mut Self| match document {
            _ if *before.view.columns() != columns => false,
            Some(document) => document.sheet().is_some_and(|sheet| Arc::ptr_eq(sheet, before.view.sheet())),
            None => !before.exists,
        };
        if let Some(kept) = before.take_if(has_these_rows) {
            return Some(match kept.recipe.lays_out_like(&recipe) {
                true => Self { recipe, name, ..kept },
                false => Self { strips: recipe.strips(&kept.view), recipe, name, is_fresh: true, ..kept },
            });
        }
        let sheet = match document {
            Some(document) => Arc::clone(document.sheet()?),
            None => {
                let empty = Table::parse(&new_chart(&columns, &[], LEAST_BARS)).ok()?;
                Arc::new(Sheet::evaluate(Arc::new(empty), &mut |_| None))
            }
        };
        let is_this = |ready: &mut Ready| {
            Arc::ptr_eq(ready.view.sheet(), &sheet)
                && *ready.view.columns() == columns
                && ready.recipe.lays_out_like(&recipe)
        };
        let (strips, view) = ready.take_if(is_this).map(|ready| (ready.strips, ready.view)).unwrap_or_else(|| {
            let mut view = ChartView::read(&sheet, &columns);
            before.iter().for_each(|outdated| view.retire_names_of(&outdated.view));
            (recipe.strips(&view), view)
        });
        // Giving so much memory back takes longer than a frame.
        if let Some(outdated) = before.filter(|outdated| outdated.view.notes().len() >= LONG_CHART_ROWS) {
            project.in_background(move || drop(outdated));
        }
        Some(Self { recipe, name, path, exists: document.is_some(), view: Arc::new(view), strips, is_fresh: true })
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
    /// The columns of the chart that are edited under the timeline.
    pub(super) note_fields: Vec<ItemField>,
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
        let mut ready = self.chart.waiting.ready.take();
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
                    let recipe = Recipe { described: described.clone(), showing, map: open.map().clone() };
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
