//! A table that is a chart: where its rows go, and its selection in both panels.

use std::borrow::Cow;
use std::sync::Arc;

use beatwright_chart::{ChartView, Columns, Filed};
use beatwright_table::Sheet;

use super::writing::{Cells, Writing};
use super::{Grid, Selection};
use crate::Workspace;
use crate::panels::chart::{OpenChart, columns_of};

impl Workspace {
    fn chart_columns(&self, path: &str) -> Option<Columns> {
        self.registry.player_of(&self.project, path).map(|(_, info)| columns_of(info))
    }

    /// The Chart panel's chart, if it is this table as it is now.
    fn on_timeline(&self, grid: &Grid<'_>) -> Option<&OpenChart> {
        self.chart.open.as_ref().filter(|open| Arc::ptr_eq(open.view.sheet(), grid.sheet))
    }

    pub(super) fn chart_of(&self, grid: &Grid<'_>) -> Option<Cow<'_, ChartView>> {
        let read = || Some(Cow::Owned(ChartView::read(grid.sheet, &self.chart_columns(grid.path)?)));
        self.on_timeline(grid).map(|open| Cow::Borrowed(&open.view)).or_else(read)
    }

    /// A new note that is given no difficulty takes its neighbour's or, in an empty chart, the one being edited.
    pub(super) fn inherit_difficulty(&self, grid: &Grid<'_>, writing: &mut Writing) {
        let Some(column) = self.chart_columns(grid.path).and_then(|all| grid.table().column(&all.difficulty)) else {
            return;
        };
        let position = writing.position(grid);
        let is_above = matches!(writing.beside, super::writing::Beside::Above(_));
        let inherited = match grid.row_at(if is_above { position } else { position.saturating_sub(1) }) {
            Some(row) => grid.sheet.value(row, column).is_ok().then(|| grid.source(row, column + 1)),
            None => {
                let options = &grid.table().columns()[column].options;
                self.on_timeline(grid).and(options.iter().find(|option| **option == self.chart.difficulty)).cloned()
            }
        };
        for new in writing.added.iter_mut().filter(|new| new.like.is_none()) {
            if let Some(inherited) = inherited.as_ref().filter(|inherited| !inherited.is_empty()) {
                new.cells.entry(column + 1).or_insert_with(|| inherited.clone());
            }
        }
    }

    /// The places of those rows of a writing, the changed ones and then the new, that belong under another comment line.
    pub(super) fn filed<'c>(&self, chart: &'c ChartView, grid: &Grid<'_>, writing: &Writing) -> Vec<Filed<'c>> {
        let sources = |like: Option<usize>, cells: &Cells| {
            let source = |column| cells.get(&column).cloned().or_else(|| Some(grid.source(like?, column)));
            (1..grid.size().1).map(|column| source(column).unwrap_or_default()).collect()
        };
        let changed = writing.changed.iter().map(|(row, cells)| sources(Some(*row), cells));
        let added = writing.added.iter().map(|new| sources(new.like, &new.cells));
        let Ok(trial) = grid.table().trial(changed.chain(added)) else { return Vec::new() };
        let rows = writing.changed.keys().copied().map(Some).chain(writing.added.iter().map(|_| None));
        let map = self.on_timeline(grid).map(|open| open.map().clone()).unwrap_or_else(|| {
            let song =
                beatwright_runtime::OtherChart::of(&self.project, &self.registry, grid.path).unwrap_or_default().song;
            self.project.tempo(&song, grid.path).unwrap_or_default().map
        });
        chart.file(&map, &Sheet::evaluate(Arc::new(trial), &mut |_| None), &rows.collect::<Vec<_>>())
    }

    /// Has the panel whose selection did not change follow the one whose did.
    pub(crate) fn match_selections(&mut self) {
        if std::mem::take(&mut self.tables.leads_chart) {
            let grid = self.grid().filter(|grid| self.on_timeline(grid).is_some());
            let rows = grid.map(|grid| match grid.selection() {
                // A column is selected for its own sake, and not for every note's.
                Selection { whole_columns: true, whole_rows: false, .. } => Vec::new(),
                _ => grid.selected_positions().filter_map(|position| grid.row_at(position)).collect(),
            });
            rows.inspect(|rows| self.select_notes_of(rows));
        } else if self.chart.selection == self.tables.notes {
            return;
        } else if let Some(open) = &self.chart.open {
            // Notes that are gone leave the selection by themselves.
            let still_there = self.tables.notes.iter().filter(|slot| open.note_at(**slot).is_some());
            if !self.chart.selection.is_empty() && !still_there.eq(&self.chart.selection) {
                self.select_rows_of_notes();
            }
        }
        self.tables.notes.clone_from(&self.chart.selection);
    }

    fn select_rows_of_notes(&mut self) {
        // Someone who has game data open is tuning it, and wants to keep it in view.
        if self.chart_columns(&self.tables.path).is_some() {
            self.open_table(&self.chart.path.clone());
            let (notes, view) = (self.selected_notes(), &mut self.tables.view);
            let positions = notes.iter().filter_map(|note| view.position_of(note.row)).collect();
            if let Some(selection) = Selection::of_rows(positions, view.selection.active.1) {
                view.selection = selection;
            }
        }
    }
}
