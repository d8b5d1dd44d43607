//! A sheet's values, which the sheets before and after an edit share.

use std::ops::Range;
use std::sync::Arc;

use beatwright_plugin::Value;

use crate::evaluate::Outcome;

/// Rows that lie together in the values of one evaluation.
#[derive(Clone, Debug)]
struct Run {
    rows: Range<usize>,
    /// Row after row.
    values: Arc<Vec<Outcome>>,
    /// Which row of `values` is the first of `rows`.
    first: usize,
}

/// Values by row and column. A clone copies none of them, and does not keep the table alive.
#[derive(Clone, Debug)]
pub struct Grid {
    width: usize,
    /// In order, and without gaps.
    runs: Vec<Run>,
}

impl Grid {
    pub(crate) fn empty(width: usize) -> Self {
        Self { width, runs: Vec::new() }
    }

    pub(crate) fn new(width: usize, row_count: usize, values: Vec<Outcome>) -> Self {
        Self { width, runs: vec![Run { rows: 0..row_count, values: Arc::new(values), first: 0 }] }
    }

    pub(crate) fn row_count(&self) -> usize {
        self.runs.last().map_or(0, |run| run.rows.end)
    }

    pub(crate) fn row(&self, row: usize) -> &[Outcome] {
        let run = &self.runs_from(row)[0];
        &run.values[(run.first + row - run.rows.start) * self.width..][..self.width]
    }

    /// Each row's value in a column, or why it has none.
    pub fn column(&self, column: usize) -> impl Iterator<Item = Result<&Value, &str>> {
        self.runs.iter().flat_map(move |run| {
            let rows = run.values[run.first * self.width..][..run.rows.len() * self.width].chunks_exact(self.width);
            rows.map(move |row| value_or_cause(&row[column]))
        })
    }

    /// Adds rows of another grid without copying them.
    pub(crate) fn append(&mut self, from: &Self, rows: Range<usize>) {
        for run in from.runs_from(rows.start).iter().take_while(|run| run.rows.start < rows.end) {
            let taken = run.rows.start.max(rows.start)..run.rows.end.min(rows.end);
            if taken.is_empty() {
                return;
            }
            let (start, first) = (self.row_count(), run.first + taken.start - run.rows.start);
            self.runs.push(Run { rows: start..start + taken.len(), values: Arc::clone(&run.values), first });
        }
    }

    fn runs_from(&self, row: usize) -> &[Run] {
        &self.runs[self.runs.partition_point(|run| run.rows.end <= row)..]
    }
}

pub(crate) fn value_or_cause(outcome: &Outcome) -> Result<&Value, &str> {
    outcome.as_ref().map_err(|failure| failure.cause.as_str())
}
