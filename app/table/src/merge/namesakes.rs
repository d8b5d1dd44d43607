//! Rows that have an old row's name but may not be that row. The other side's edit of it is then a conflict, since on
//! the wrong row it would be lost without a word.

use foldhash::{HashMap, HashSet};

use super::Side;
use super::names::stem;
use super::records::{Entry, Records};
use crate::compare::{Item, Word};

/// The entries that both sides have edited, and that one of them may have replaced. `spot` is a chart's Beat and Lane.
pub(super) fn doubtful(rows: &Records<'_, '_>, spot: Option<[Word; 2]>) -> Vec<usize> {
    let entries = || rows.entries.all.iter().enumerate();
    let is_on_both = |entry: &Entry| entry.ancestor.is_some() && entry.sides.iter().all(Option::is_some);
    let edited: Vec<_> =
        entries().filter(|(_, it)| is_on_both(it) && Side::BOTH.iter().all(|side| rows.is_edited(it, *side))).collect();
    let number = |item: &Item| {
        let name = rows.words.text(item.name());
        Some((stem(name), name[stem(name).len()..].trim().parse::<u64>().ok()?))
    };
    let mut doubtful = Vec::new();
    for side in Side::BOTH.into_iter().filter(|_| !edited.is_empty()) {
        let (mut highest_kept, mut new) = (HashMap::<_, u64>::default(), HashSet::default());
        for (entry, item) in rows.entries.all.iter().filter_map(|entry| Some((entry, rows.item(entry, side)?))) {
            if entry.ancestor.is_none() {
                new.insert(item.content(|_| true));
            } else if let Some((stem, number)) = number(item).filter(|_| !rows.is_edited(entry, side)) {
                highest_kept.entry(stem).and_modify(|highest| *highest = number.max(*highest)).or_insert(number);
            }
        }
        let may_be_replaced = |entry: &Entry| {
            let (before, item) = rows.ancestor(entry).zip(rows.item(entry, side))?;
            let (content, differs) = (before.content(|_| true), |field| before.value(field) != item.value(field));
            Some(match spot {
                // New notes count on from the highest name, which is free again once its note is deleted.
                Some(spot) => {
                    spot.into_iter().all(differs)
                        && number(item).is_some_and(|(stem, own)| highest_kept.get(stem) < Some(&own))
                }
                // The old row lives on under a new name.
                None => content.len() > 1 && content.iter().all(|(field, _)| differs(*field)) && new.contains(&content),
            })
        };
        doubtful.extend(edited.iter().filter(|(_, entry)| may_be_replaced(entry) == Some(true)).map(|(id, _)| *id));
    }
    doubtful
}
