//! Finds rows by their names.

use std::hash::{DefaultHasher, Hasher};

use crate::reread::Origin;
use crate::{Table, names};

/// Each row after the hash of its folded name, sorted. Holding no text makes it cheap to carry over to an edited table.
#[derive(Clone, Debug)]
pub(crate) struct NameIndex(Vec<(u32, u32)>);

fn hash(name: &str) -> u32 {
    let mut hasher = DefaultHasher::new();
    hasher.write(names::folded(name).as_bytes());
    hasher.finish() as u32
}

fn entries(table: &Table, rows: impl Iterator<Item = usize>) -> impl Iterator<Item = (u32, u32)> {
    rows.map(|row| (hash(table.row_name(row)), row as u32))
}

impl NameIndex {
    pub fn of(table: &Table) -> Self {
        let mut entries: Vec<_> = entries(table, 0..table.row_count()).collect();
        entries.sort_unstable();
        Self(entries)
    }

    /// The index of a table that was spliced from this one's.
    pub fn following(&self, origin: &Origin, table: &Table) -> Self {
        let mut all = Vec::with_capacity(table.row_count());
        all.extend(self.0.iter().filter_map(|&(hash, row)| Some((hash, origin.row_now(row as usize)? as u32))));
        all.extend(entries(table, origin.fresh_rows()));
        // The stable sort finds that the kept rows are in order already.
        all.sort();
        Self(all)
    }

    /// The rows whose name is alike, in order, and now and then another.
    pub fn candidates(&self, name: &str) -> impl Iterator<Item = usize> + Clone + use<'_> {
        let wanted = hash(name);
        let from = &self.0[self.0.partition_point(|(hash, _)| *hash < wanted)..];
        from.iter().take_while(move |(hash, _)| *hash == wanted).map(|(_, row)| *row as usize)
    }

    /// Every row that may share its name with another. Those that do come in the order of the table.
    pub fn possible_namesakes(&self) -> impl Iterator<Item = usize> {
        let groups = self.0.chunk_by(|(one, _), (other, _)| one == other);
        groups.filter(|group| group.len() > 1).flatten().map(|(_, row)| *row as usize)
    }
}
