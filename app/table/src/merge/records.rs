//! The columns or the rows of three versions side by side, and what becomes of each.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashMap;

use super::{Side, changed_and_deleted, order, two_values, winner};
use crate::compare::{Cell, EMPTY, Item, Listing, NAME, Origins, Weight, Word, Words};

/// One column, row or comment in each version that has it.
#[derive(Clone, Default)]
pub(super) struct Entry {
    pub ancestor: Option<usize>,
    pub sides: [Option<usize>; 2],
    /// Why each side's own idea of whether it is there, and of its name, has to be shown.
    pub dispute: Option<String>,
    /// Whether one side's record may be another that has only taken this one's name. Its cells are then not mixed.
    pub is_doubtful: bool,
    /// A name that neither side gave it, or one that stands although they differ.
    pub name: Option<Word>,
}

/// The listings of the ancestor, of ours and of theirs.
pub(super) type Listings<'a, 't> = [&'a Listing<'t>; 3];

/// Every entry, and the order in which each side has them.
pub(super) struct Entries {
    pub all: Vec<Entry>,
    orders: [Vec<usize>; 2],
}

#[derive(PartialEq, Eq, Hash)]
enum Novelty<K> {
    Record(K),
    /// What it says, and the last inherited item above it.
    Comment(Word, Option<usize>),
}

impl Entries {
    /// Records that both sides have added are one entry where `identity` says so.
    pub fn join<K: Hash + Eq>(
        listings: Listings<'_, '_>,
        origins: [&Origins; 2],
        mut identity: impl FnMut(Side, &Item) -> Option<K>,
    ) -> Self {
        let inherited = (0..listings[0].items.len()).map(|item| Entry { ancestor: Some(item), ..Entry::default() });
        let (mut all, mut new_in_ours) = (inherited.collect::<Vec<_>>(), HashMap::<_, VecDeque<_>>::default());
        let orders = Side::BOTH.map(|side| {
            let (mut order, mut above) = (Vec::new(), None);
            for (number, item) in listings[side as usize + 1].items.iter().enumerate() {
                let origin = origins[side as usize][number];
                above = origin.or(above);
                let id = origin.unwrap_or_else(|| {
                    let comment = item.comment.map(|comment| Novelty::Comment(comment, above));
                    let twins = comment.or_else(|| identity(side, item).map(Novelty::Record));
                    let twins = twins.map(|key| new_in_ours.entry(key).or_default());
                    if side == Side::Ours {
                        twins.into_iter().for_each(|twins| twins.push_back(all.len()));
                    } else if let Some(twin) = twins.and_then(VecDeque::pop_front) {
                        return twin;
                    }
                    all.push(Entry::default());
                    all.len() - 1
                });
                all[id].sides[side as usize] = Some(number);
                order.push(id);
            }
            order
        });
        Self { all, orders }
    }
}

/// What a cell of a merged record holds.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// As a side has written it.
    Written(Side, &'a Cell),
    Text(Word),
}

/// What a merge needs to know about the meaning of some records.
pub(super) struct Rules<'a> {
    /// "row" or "column".
    pub noun: &'static str,
    /// Whether a name's number means nothing.
    pub is_renumbered_freely: bool,
    /// Whether a side can have a value in a field. One that has no such column has not emptied its cells.
    pub has_field: &'a dyn Fn(Side, Word) -> bool,
    /// A field as messages name it.
    pub title: &'a dyn Fn(Word) -> String,
}

pub(super) struct Records<'a, 't> {
    pub listings: Listings<'a, 't>,
    pub entries: &'a Entries,
    pub words: &'a Words<'t>,
    pub rules: Rules<'a>,
}

impl<'a, 't> Records<'a, 't> {
    pub fn listing(&self, side: Side) -> &'a Listing<'t> {
        self.listings[side as usize + 1]
    }

    pub fn ancestor(&self, entry: &Entry) -> Option<&'a Item> {
        Some(&self.listings[0].items[entry.ancestor?])
    }

    pub fn item(&self, entry: &Entry, side: Side) -> Option<&'a Item> {
        Some(&self.listing(side).items[entry.sides[side as usize]?])
    }

    pub fn any_item(&self, entry: &Entry) -> &'a Item {
        let item = Side::BOTH.into_iter().find_map(|side| self.item(entry, side)).or_else(|| self.ancestor(entry));
        item.expect("an entry is made for an item")
    }

    /// A side's value, which is the ancestor's where it can have none.
    fn value(&self, entry: &Entry, side: Side, item: &Item, field: Word) -> Word {
        let inherited = self.ancestor(entry).filter(|_| field != NAME && !(self.rules.has_field)(side, field));
        inherited.unwrap_or(item).value(field)
    }

    /// Whether a side has changed what an inherited record says.
    pub fn is_edited(&self, entry: &Entry, side: Side) -> bool {
        let Some((before, item)) = self.ancestor(entry).zip(self.item(entry, side)) else { return false };
        let stem = |item: &Item| super::names::stem(self.words.text(item.name()));
        let differs = |cell: &Cell| match cell.field {
            NAME if self.rules.is_renumbered_freely => stem(before) != stem(item),
            field => self.value(entry, side, item, field) != before.value(field),
        };
        let remarks = self.listings[0].remarks(before);
        before.cells.iter().chain(&item.cells).any(differs)
            || item.comment.is_none() && self.listing(side).remarks(item).iter().any(|it| !remarks.contains(it))
    }

    /// Whether an entry is in the result that has its conflicts settled one side's way.
    pub fn is_kept(&self, entry: &Entry, way: Side) -> bool {
        match entry.sides {
            [Some(_), Some(_)] => true,
            _ if entry.dispute.is_some() => entry.sides[way as usize].is_some(),
            _ if entry.ancestor.is_none() => true,
            _ => self.is_edited(entry, way),
        }
    }

    /// The side whose value of a field stands. `None` is a conflict.
    pub fn decider(&self, entry: &Entry, field: Word) -> Option<Side> {
        let [ours, theirs] = Side::BOTH.map(|side| Some(self.value(entry, side, self.item(entry, side)?, field)));
        match (ours, theirs) {
            (Some(ours), Some(theirs)) if entry.is_doubtful || field == NAME && entry.dispute.is_some() => {
                winner(None, ours, theirs)
            }
            (Some(ours), Some(theirs)) => {
                let side = winner(self.ancestor(entry).map(|before| before.value(field)), ours, theirs)?;
                Some(if (self.rules.has_field)(side, field) || field == NAME { side } else { side.other() })
            }
            (Some(_), None) => Some(Side::Ours),
            (None, _) => Some(Side::Theirs),
        }
    }

    /// Every field that a side has written in a record: ours in their order, and theirs after their neighbours.
    pub fn fields(&self, entry: &Entry) -> Vec<Word> {
        let mut fields = Vec::new();
        for item in Side::BOTH.into_iter().filter_map(|side| self.item(entry, side)) {
            let mut next = 0;
            for cell in &item.cells {
                let known = fields.iter().position(|field| *field == cell.field);
                next += fields[next..].iter().take_while(|field| item.cell(**field).is_none()).count();
                fields.splice(next..next, known.is_none().then_some(cell.field));
                next = known.unwrap_or(next) + 1;
            }
        }
        fields
    }

    /// What a record has in a field, with its conflicts settled one side's way.
    pub fn source(&self, entry: &Entry, field: Word, way: Side) -> Option<Source<'a>> {
        if let Some(name) = entry.name.filter(|_| field == NAME) {
            return Some(Source::Text(name));
        }
        let side = self.decider(entry, field).unwrap_or(way);
        let cell = self.item(entry, side)?.cell(field)?;
        Some(if cell.is_rewritten { Source::Text(cell.value) } else { Source::Written(side, cell) })
    }

    pub fn name(&self, entry: &Entry, way: Side) -> Word {
        match self.source(entry, NAME, way) {
            Some(Source::Written(_, cell)) => cell.value,
            Some(Source::Text(name)) => name,
            None => EMPTY,
        }
    }

    /// A record as messages name it.
    pub fn label(&self, entry: &Entry) -> String {
        let (noun, item) = (self.rules.noun, self.any_item(entry));
        match self.words.text(item.name()) {
            "" => format!("{noun} {}", item.record + 1),
            name => format!("{noun} \"{name}\""),
        }
    }

    /// What the sides disagree on about an entry, if they do.
    pub fn cause(&self, entry: &Entry) -> Option<String> {
        if let Some(deleter) = Side::BOTH.into_iter().find(|side| self.item(entry, *side).is_none()) {
            let edit = || changed_and_deleted(&self.label(entry), deleter);
            return entry.dispute.clone().or_else(|| self.is_edited(entry, deleter.other()).then(edit));
        }
        let value = |side, field| self.item(entry, side).map_or("", |item| self.words.text(item.value(field)));
        let is_open = |field: &Word| self.decider(entry, *field).is_none() && !(*field == NAME && entry.name.is_some());
        let tell = |field| two_values(&(self.rules.title)(field), value(Side::Ours, field), value(Side::Theirs, field));
        let open: Vec<_> = self.fields(entry).into_iter().filter(is_open).map(tell).collect();
        let how = if entry.ancestor.is_none() { " is new on both sides" } else { "" };
        entry
            .dispute
            .clone()
            .or_else(|| (!open.is_empty()).then(|| format!("{}{how}: {}", self.label(entry), open.join("; "))))
    }

    pub fn order(&self, combine: impl Fn(&[usize], &[usize], &mut Vec<usize>)) -> order::Order {
        let weight = |side, id: usize| match &self.entries.all[id] {
            entry if self.any_item(entry).comment.is_some() => Weight::Comment,
            entry if self.is_edited(entry, side) => Weight::Edited,
            _ => Weight::Untouched,
        };
        order::merge(self.entries.orders.each_ref().map(Vec::as_slice), self.listings[0].items.len(), weight, combine)
    }
}
