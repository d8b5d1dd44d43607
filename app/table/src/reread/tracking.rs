//! Which row of a table has become which of a later one.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Weak;

use super::Origin;
use crate::Table;

impl Table {
    /// The runs of rows that are as they were in the table with this [text](Self::shared_text), if this one was spliced
    /// from that: their numbers there, and the number of the first of them here.
    pub fn kept_from(&self, text: &Weak<String>) -> impl Iterator<Item = (Range<usize>, usize)> {
        let origin = self.origin.as_ref().filter(|origin| origin.text.ptr_eq(text));
        origin.into_iter().flat_map(|origin| &origin.kept).map(|kept| (kept.before.clone(), kept.now))
    }

    /// Which row each of an earlier state of this table has become. One whose text has changed is known by its name or,
    /// if that has changed, by its place. After a splice, it costs only as much as that has changed.
    pub fn rows_since(&self, earlier: &Self) -> RowsSince {
        let origin = self.origin.as_ref().filter(|origin| origin.is(earlier)).cloned();
        let origin = origin.unwrap_or_else(|| Origin { fresh: vec![0..self.row_count(); 1], ..Origin::default() });
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        origin
            .fresh
            .iter()
            .cloned()
            .flatten()
            .rev()
            .for_each(|row| by_name.entry(self.row_name(row)).or_default().push(row));
        let (mut changed, mut passed) = (Vec::new(), 0);
        let kept = origin.kept.iter().map(|kept| kept.before.clone());
        for rows in kept.chain(std::iter::once(earlier.row_count()..earlier.row_count())) {
            let gap = std::mem::replace(&mut passed, rows.end)..rows.start;
            changed.extend(gap.map(|row| (row, by_name.get_mut(earlier.row_name(row)).and_then(Vec::pop))));
        }
        let mut arrived: BTreeSet<_> = by_name.into_values().flatten().collect();
        for (row, now) in changed.iter_mut().filter(|(_, now)| now.is_none()) {
            *now = arrived.take(row);
        }
        RowsSince { origin, changed, arrived: arrived.into_iter().collect() }
    }
}

/// Which row of a table has become which of a later one.
pub struct RowsSince {
    origin: Origin,
    /// Each row that was not kept, in order, with what it has become.
    changed: Vec<(usize, Option<usize>)>,
    /// The rows that no earlier one has become, in order.
    pub arrived: Vec<usize>,
}

impl RowsSince {
    /// The number that an earlier row has now, unless it is gone.
    pub fn now(&self, row: usize) -> Option<usize> {
        let changed = || self.changed[self.changed.binary_search_by_key(&row, |(before, _)| *before).ok()?].1;
        self.origin.row_now(row).or_else(changed)
    }
}
