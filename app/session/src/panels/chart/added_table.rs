//! One table under the notes: its rows and its strips, of which only what has changed is worked out again.

use std::sync::Arc;

use beatwright_chart::{ChartView, Columns, new_chart};
use beatwright_plugin::TableLanes;
use beatwright_project::{FileKind, LONG_TABLE_ROWS, Project, Promise};
use beatwright_table::{Sheet, Table};
use beatwright_time::TempoMap;

use super::opening::LEAST_BARS;
use super::waiting::Ready;
use super::{Layer, Showing, Strips};

/// All that an added table's layer is made from, but for its rows.
#[derive(Clone, PartialEq)]
pub(super) struct Recipe {
    pub described: Arc<TableLanes>,
    pub showing: Showing,
    pub map: TempoMap,
}

impl Recipe {
    fn layer<'a>(&'a self, name: &'a str, path: &'a str, view: &'a ChartView, strips: &'a Strips) -> Layer<'a> {
        let Self { described, showing, .. } = self;
        let (lanes, fields, added) = (&described.lanes, &described.fields, Some(&**described));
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
    pub name: String,
    pub path: String,
    /// Whether the project has it. Until then it is an empty one.
    exists: bool,
    pub view: Arc<ChartView>,
    pub strips: Strips,
    /// Whether the strips are of an earlier search, unfolding or tempo.
    is_stale: bool,
    /// Strips that are being laid out in the background.
    coming: Option<Promise<Strips>>,
    /// Whether the selection has yet to be brought in line with it.
    pub is_fresh: bool,
}

impl AddedTable {
    pub fn layer(&self) -> Layer<'_> {
        self.recipe.layer(&self.name, &self.path, &self.view, &self.strips)
    }

    pub fn is_laying_out(&self) -> bool {
        self.is_stale || self.coming.is_some()
    }

    pub fn is_long(&self) -> bool {
        self.view.notes().len() >= LONG_TABLE_ROWS
    }

    /// A long table goes on showing its old strips until the new ones are there, unless its lanes have changed.
    fn lay_out(&mut self, recipe: Recipe, project: &Project) {
        if !self.recipe.lays_out_like(&recipe) {
            self.is_fresh = true;
            self.is_stale = self.is_long() && self.recipe.described.lanes.len() == recipe.described.lanes.len();
            if !self.is_stale {
                (self.strips, self.coming) = (recipe.strips(&self.view), None);
            }
        }
        self.recipe = recipe;
        if self.coming.is_none() && std::mem::take(&mut self.is_stale) {
            let (recipe, view) = (self.recipe.clone(), Arc::clone(&self.view));
            self.coming = Some(project.promise_aside(move || recipe.strips(&view)));
        }
        if let Some(strips) = Promise::finish(&mut self.coming) {
            let outdated = std::mem::replace(&mut self.strips, strips);
            project.in_background(move || drop(outdated));
        }
    }

    /// `None` for a table that has never been readable.
    pub fn follow(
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
        let columns = Columns::from(&*recipe.described);
        let has_these_rows = |before: &mut Self| match document {
            _ if *before.view.columns() != columns => false,
            Some(document) => document.sheet().is_some_and(|sheet| Arc::ptr_eq(sheet, before.view.sheet())),
            None => !before.exists,
        };
        if let Some(mut kept) = before.take_if(has_these_rows) {
            kept.lay_out(recipe, project);
            return Some(Self { name, ..kept });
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
        let Ready { strips, view, .. } = ready.take_if(is_this).unwrap_or_else(|| {
            Ready::of(&sheet, &columns, recipe.clone(), before.as_ref().map(|outdated| &*outdated.view))
        });
        // Giving so much memory back takes longer than a frame.
        if let Some(outdated) = before.filter(Self::is_long) {
            project.in_background(move || drop(outdated));
        }
        let (exists, view) = (document.is_some(), Arc::new(view));
        Some(Self { recipe, name, path, exists, view, strips, is_stale: false, coming: None, is_fresh: true })
    }
}
