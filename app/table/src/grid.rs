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
        self.column_in(column, 0..self.row_count())
    }

    /// As [`Self::column`], for some of the rows.
    pub fn column_in(&self, column: usize, rows: Range<usize>) -> impl Iterator<Item = Result<&Value, &str>> {
        let count = rows.len();
        let values = self.runs_from(rows.start).iter().flat_map(move |run| {
            let skipped = rows.start.saturating_sub(run.rows.start);
            let values = &run.values[(run.first + skipped) * self.width..][..(run.rows.len() - skipped) * self.width];
            values.chunks_exact(self.width).map(move |row| value_or_cause(&row[column]))
        });
        values.take(count)
    }

    /// The rows whose values it shares with another grid: where each run of them is there, and where it starts here. They
    /// are in order in both.
    pub fn shared_with(&self, other: &Self) -> Vec<(Range<usize>, usize)> {
        let place = |run: &Run, row: usize| (Arc::as_ptr(&run.values), run.first + row);
        let mut theirs: Vec<_> = other.runs.iter().collect();
        theirs.sort_unstable_by_key(|run| place(run, 0));
        let mut shared: Vec<(Range<usize>, usize)> = Vec::new();
        for run in &self.runs {
            let reaching = &theirs[theirs.partition_point(|their| place(their, their.rows.len()) <= place(run, 0))..];
            for their in reaching.iter().take_while(|their| place(their, 0) < place(run, run.rows.len())) {
                let first = run.first.max(their.first);
                let count = (run.first + run.rows.len()).min(their.first + their.rows.len()) - first;
                let there = their.rows.start + first - their.first;
                if count > 0 && shared.last().is_none_or(|(before, _)| before.end <= there) {
                    shared.push((there..there + count, run.rows.start + first - run.first));
                }
            }
        }
        shared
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
