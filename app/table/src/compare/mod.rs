//! Which columns, rows and comments of two versions of a table are the same ones. Diffs and merges both start here.

mod listing;
mod matching;
mod order;
mod version;
mod words;

use foldhash::{HashMap, HashSet};

pub(crate) use self::listing::{Cell, Item, Listing};
pub(crate) use self::order::{Weight, moved};
pub(crate) use self::version::Version;
pub(crate) use self::words::{EMPTY, NAME, Word, Words};

/// For each item of a later listing, the item of the earlier one that it was.
pub(crate) type Origins = Vec<Option<usize>>;

/// What a version's columns and rows were in an earlier one.
pub(crate) struct Ancestry {
    pub columns: Origins,
    pub rows: Origins,
}

impl Ancestry {
    /// Also gives the cells of `later`'s renamed columns the fields that they have in `earlier`.
    pub fn trace(earlier: &Version<'_>, later: &mut Version<'_>) -> Self {
        let beat = earlier.beat_field().or_else(|| later.beat_field());
        let rows = |later: &Version<'_>| {
            let shared: HashSet<_> = earlier.fields.iter().copied().filter(|field| later.has(*field)).collect();
            matching::rows(earlier, later, &shared, beat)
        };
        let mut origins = rows(later);
        let renamed = renamed_columns(earlier, later, &origins);
        if !renamed.is_empty() {
            later.replace_fields(&renamed);
            origins = rows(later);
        }
        let mut columns: Origins = vec![None; later.columns.items.len()];
        for (column, field) in later.fields.iter().enumerate() {
            let before = earlier.fields.iter().position(|other| other == field);
            columns[later.columns.records[column]] = before.map(|before| earlier.columns.records[before]);
        }
        matching::comments(&earlier.columns, &later.columns, &mut columns);
        matching::comments(&earlier.rows, &later.rows, &mut origins);
        Self { columns, rows: origins }
    }
}

/// From a new column's field to that of the lost column whose values it mostly has. Two that have no values at all are
/// one column if they are of one type and in one place.
fn renamed_columns(earlier: &Version<'_>, later: &Version<'_>, rows: &Origins) -> HashMap<Word, Word> {
    let only_in = |one: &Version<'_>, other: &Version<'_>| -> Vec<_> {
        one.fields.iter().copied().enumerate().filter(|(_, field)| !other.has(*field)).collect()
    };
    let (lost, new) = (only_in(earlier, later), only_in(later, earlier));
    if lost.is_empty() || new.is_empty() {
        return HashMap::default();
    }
    let pairs: Vec<_> = rows.iter().enumerate().filter_map(|(now, before)| Some(((*before)?, now))).collect();
    let values = |version: &Version<'_>, field, item: fn(&(usize, usize)) -> usize| -> Vec<_> {
        pairs.iter().map(|pair| version.rows.items[item(pair)].value(field)).collect()
    };
    let lost: Vec<_> = lost.into_iter().map(|(at, field)| (at, field, values(earlier, field, |pair| pair.0))).collect();
    let mut candidates = Vec::new();
    for (now, field) in new {
        let after = values(later, field, |pair| pair.1);
        for (before, old_field, old) in &lost {
            let filled = old.iter().zip(&after).filter(|(old, after)| **old != EMPTY || **after != EMPTY);
            let (same, all) =
                filled.fold((0, 0), |(same, all), (old, after)| (same + usize::from(old == after), all + 1));
            let stands_in = *before == now && earlier.table.columns[*before].kind == later.table.columns[now].kind;
            if same * 2 > all || stands_in && same * 2 == all {
                candidates.push((std::cmp::Reverse((same, stands_in)), field, *old_field));
            }
        }
    }
    candidates.sort_by_key(|(likeness, ..)| *likeness);
    let mut renamed = HashMap::default();
    for (_, field, old_field) in candidates {
        if !renamed.values().any(|taken| *taken == old_field) {
            renamed.entry(field).or_insert(old_field);
        }
    }
    renamed
}
