//! Which row of a table has become which of a later one.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Weak;

use crate::Table;

impl Table {
    /// The runs of rows that are as they were in the table with this [text](Self::shared_text), if this one was spliced
    /// from that: their numbers there, and the number of the first of them here.
    pub fn kept_from(&self, text: &Weak<String>) -> impl Iterator<Item = (Range<usize>, usize)> {
        let origin = self.origin.as_ref().filter(|origin| origin.text.ptr_eq(text));
        origin.into_iter().flat_map(|origin| &origin.kept).map(|kept| (kept.before.clone(), kept.now))
    }

    /// For each row of an earlier state of this table, its number now. A row whose text has changed is known by its
    /// name or, if that has changed, by its place.
    pub fn rows_since(&self, earlier: &Self) -> Vec<Option<usize>> {
        let mut now = vec![None; earlier.row_count()];
        let mut unclaimed: Vec<_> = match self.origin.as_ref().filter(|origin| origin.is(earlier)) {
            Some(origin) => {
                for kept in &origin.kept {
                    now[kept.before.clone()].iter_mut().zip(kept.now..).for_each(|(slot, row)| *slot = Some(row));
                }
                origin.fresh_rows().collect()
            }
            None => (0..self.row_count()).collect(),
        };
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        unclaimed.iter().rev().for_each(|row| by_name.entry(self.row_name(*row)).or_default().push(*row));
        let mut lost = Vec::new();
        for (row, slot) in now.iter_mut().enumerate().filter(|(_, slot)| slot.is_none()) {
            *slot = by_name.get_mut(earlier.row_name(row)).and_then(Vec::pop);
            lost.extend(slot.is_none().then_some(row));
        }
        unclaimed = by_name.into_values().flatten().collect();
        unclaimed.sort_unstable();
        for row in lost.into_iter().filter(|row| unclaimed.binary_search(row).is_ok()) {
            now[row] = Some(row);
        }
        now
    }
}
