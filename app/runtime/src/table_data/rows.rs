//! The names and lines of a table's rows, which its revisions share.

use std::sync::{Arc, OnceLock, Weak};

use beatwright_table::Table;

/// Rows that were read together.
#[derive(Debug, Default)]
struct Block {
    /// End to end.
    names: String,
    name_ends_and_lines: Vec<(u32, u32)>,
    /// Its rows in the order of their names, once one has been looked for.
    by_name: OnceLock<Vec<u32>>,
}

impl Block {
    fn get(&self, row: usize) -> (&str, usize) {
        let rows = &self.name_ends_and_lines;
        let (start, (end, line)) = (rows[..row].last().map_or(0, |(end, _)| *end), rows[row]);
        (&self.names[start as usize..end as usize], line as usize)
    }

    /// The first row with this name, from `first` on.
    fn find(&self, name: &str, first: usize) -> Option<usize> {
        let key = |&row: &u32| (self.get(row as usize).0, row as usize);
        let by_name = self.by_name.get_or_init(|| {
            let mut rows = Vec::from_iter(0..self.name_ends_and_lines.len() as u32);
            rows.sort_by_cached_key(key);
            rows
        });
        let (found, row) = key(by_name.get(by_name.partition_point(|row| key(row) < (name, first)))?);
        (found == name).then_some(row)
    }
}

/// Rows that lie together in a block.
#[derive(Clone, Debug)]
struct Run {
    /// The row after its last.
    end: usize,
    block: Arc<Block>,
    /// Which row of the block that would be.
    end_in_block: usize,
    /// How far they have moved down the file since they were read.
    lines_moved: isize,
}

#[derive(Debug, Default)]
pub(super) struct Rows {
    /// In order, and without gaps.
    runs: Vec<Run>,
    /// Stands for the table that they were read from.
    text: Weak<String>,
}

impl Rows {
    /// From each one's name and line.
    pub fn listed<'a>(rows: impl Iterator<Item = (&'a str, usize)>) -> Self {
        let mut listed = Self::default();
        listed.read(rows);
        listed
    }

    /// Those that an edit has left alone are shared with `before`.
    pub fn of(table: &Table, before: &Self) -> Self {
        let mut rows = Self { text: Arc::downgrade(table.shared_text()), ..Self::default() };
        for (kept, now) in table.kept_from(&before.text).chain([(0..0, table.row_count())]) {
            rows.read((rows.count()..now).map(|row| (table.row_name(row), table.row_line(row))));
            let Some((_, line)) = before.get(kept.start).filter(|_| !kept.is_empty()) else { continue };
            for run in before.runs_from(kept.start) {
                let end = run.end.min(kept.end);
                rows.runs.push(Run {
                    end: now + end - kept.start,
                    block: Arc::clone(&run.block),
                    end_in_block: run.end_in_block - (run.end - end),
                    lines_moved: run.lines_moved + table.row_line(now) as isize - line as isize,
                });
                if end == kept.end {
                    break;
                }
            }
        }
        rows
    }

    fn read<'a>(&mut self, rows: impl Iterator<Item = (&'a str, usize)>) {
        let mut block = Block { name_ends_and_lines: Vec::with_capacity(rows.size_hint().0), ..Block::default() };
        for (name, line) in rows {
            block.names.push_str(name);
            block.name_ends_and_lines.push((block.names.len() as u32, line as u32));
        }
        let count = block.name_ends_and_lines.len();
        if count > 0 {
            self.runs.push(Run { end: self.count() + count, block: block.into(), end_in_block: count, lines_moved: 0 });
        }
    }

    fn runs_from(&self, row: usize) -> &[Run] {
        &self.runs[self.runs.partition_point(|run| run.end <= row)..]
    }

    pub fn count(&self) -> usize {
        self.runs.last().map_or(0, |run| run.end)
    }

    /// A row's name and line.
    pub fn get(&self, row: usize) -> Option<(&str, usize)> {
        let run = self.runs_from(row).first()?;
        let (name, line) = run.block.get(run.end_in_block - (run.end - row));
        Some((name, line.saturating_add_signed(run.lines_moved)))
    }

    /// The first row with exactly this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        let starts = std::iter::once(0).chain(self.runs.iter().map(|run| run.end));
        self.runs.iter().zip(starts).find_map(|(run, start)| {
            let first = run.end_in_block - (run.end - start);
            run.block.find(name, first).filter(|row| *row < run.end_in_block).map(|row| start + row - first)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_that_are_carried_over_edits_have_their_names_and_lines() {
        let text = |rows: &str| {
            let row = |name: &str| if name == "#" { "#\n".into() } else { format!("{{ _name = '{name}' }},\n") };
            format!(
                "columns = [{{ name = 'A', type = 'text' }}]\nrows = [\n{}]\n",
                rows.split(' ').map(row).collect::<String>()
            )
        };
        let mut table = Table::parse(&text("a bb # ccc d ee f h i")).unwrap();
        let mut rows = Rows::of(&table, &Rows::default());
        for later in ["a new # # ccc d f g h i", "top # a new # # ccc d f g h i", "top # new # # ccc i f g h i"] {
            let edited = table.changed_to(&text(later)).unwrap();
            assert!(edited.kept_from(&rows.text).count() > 0);
            (rows, table) = (Rows::of(&edited, &rows), edited);
            let expected = (0..table.row_count()).map(|row| (table.row_name(row), table.row_line(row)));
            assert_eq!(Vec::from_iter((0..).map_while(|row| rows.get(row))), Vec::from_iter(expected));
            for name in ["a", "bb", "ccc", "d", "ee", "g", "i", "new", "top"] {
                assert_eq!(rows.find(name), (0..table.row_count()).position(|row| table.row_name(row) == name));
            }
        }
    }
}
