//! Names that a merge would give to two records.

use foldhash::HashMap;

use super::Side;
use super::records::{Entry, Records};
use crate::compare::{EMPTY, NAME, Word};

/// A name without its number.
pub(super) fn stem(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end()
}

/// Each entry that their side alone has given a name, with the one that has that name here but not there.
pub(super) fn collisions(records: &Records<'_, '_>) -> Vec<(usize, usize)> {
    let name_in = |entry, side| records.item(entry, side).map(|item| item.name());
    let named_by_only = |side: Side| {
        records.entries.all.iter().enumerate().filter_map(move |(id, entry)| {
            let name =
                name_in(entry, side).filter(|name| *name != EMPTY && name_in(entry, side.other()) != Some(*name))?;
            (records.is_kept(entry, side) && records.name(entry, side) == name).then_some((name, id))
        })
    };
    let ours: HashMap<Word, usize> = named_by_only(Side::Ours).collect();
    named_by_only(Side::Theirs).filter_map(|(name, id)| Some((id, *ours.get(&name)?))).collect()
}

/// Has a collision shown as a conflict, for records whose names are their identity.
pub(super) fn dispute(records: &Records<'_, '_>) -> Vec<(usize, String)> {
    let both = |(theirs, ours): (usize, usize)| {
        let name = records.words.text(records.name(&records.entries.all[ours], Side::Ours));
        let cause = format!("the two sides give the name \"{name}\" to different {}s", records.rules.noun);
        [(theirs, cause.clone()), (ours, cause)]
    };
    collisions(records).into_iter().flat_map(both).collect()
}

/// Our name for each row on whose name the sides differ for no reason that matters: it is one new note, or both have
/// renumbered it. A word that is lost so is noted.
pub(super) fn settled_our_way(records: &Records<'_, '_>, notes: &mut Vec<String>) -> Vec<(usize, Word)> {
    let settle = |(id, entry): (usize, &Entry)| {
        let [ours, theirs] = Side::BOTH.map(|side| records.item(entry, side).map(|item| item.name()));
        let (ours, theirs) = ours.zip(theirs).filter(|(ours, theirs)| ours != theirs)?;
        let (our_text, their_text) = (records.words.text(ours), records.words.text(theirs));
        let is_alike = stem(our_text) == stem(their_text);
        if entry.ancestor.is_none() && !is_alike && ours != EMPTY && theirs != EMPTY {
            notes.push(format!("their new row \"{their_text}\" is the same as our \"{our_text}\", and is kept once"));
        }
        let is_settled = records.decider(entry, NAME).is_none() && (is_alike || entry.ancestor.is_none());
        is_settled.then_some((id, if ours == EMPTY { theirs } else { ours }))
    };
    records.entries.all.iter().enumerate().filter_map(settle).collect()
}

/// A new name for their row of each collision. They count on from the highest number that any version has used.
pub(super) fn renumbered(records: &Records<'_, '_>) -> Vec<(usize, String)> {
    let collisions = collisions(records);
    let name_of = |id: usize| records.words.text(records.name(&records.entries.all[id], Side::Theirs));
    let mut highest: HashMap<&str, u128> = collisions.iter().map(|(id, _)| (stem(name_of(*id)), 1)).collect();
    for item in records.listings.iter().filter(|_| !collisions.is_empty()).flat_map(|listing| &listing.items) {
        let name = records.words.text(item.name());
        if let Some(highest) = highest.get_mut(stem(name)) {
            *highest = name[stem(name).len()..].trim().parse::<u64>().map_or(0, u128::from).max(*highest);
        }
    }
    let rename = |(id, _)| {
        let name = name_of(id);
        let number = highest.entry(stem(name)).or_default();
        *number += 1;
        let before_number = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        (id, format!("{before_number}{}{number}", if before_number == name { " " } else { "" }))
    };
    collisions.into_iter().map(rename).collect()
}
