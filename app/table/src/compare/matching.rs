//! Pairs the rows and the comments of a later version with those of an earlier one.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use super::{EMPTY, Item, Listing, Origins, Version, Word};

/// How many rows on either side a row without a name is held against, once nothing else has found its origin.
const REACH: usize = 8;

/// What can tell a row from the others.
struct Traits {
    name: Word,
    content: Vec<(Word, Word)>,
}

impl Traits {
    /// In how many cells two rows differ.
    fn distance(&self, other: &Self) -> usize {
        let differing = self.content.iter().filter(|cell| !other.content.contains(cell)).count();
        differing + other.content.iter().filter(|(field, _)| self.content.iter().all(|(own, _)| own != field)).count()
    }
}

/// Pairs so far, in both directions.
#[derive(Clone)]
struct Pairs {
    origins: Origins,
    is_taken: Vec<bool>,
}

impl Pairs {
    fn join(&mut self, earlier: usize, later: usize) {
        (self.origins[later], self.is_taken[earlier]) = (Some(earlier), true);
    }

    /// Pairs what is left by a key. Those that share one are paired in order.
    fn join_by<K: Hash + Eq>(&mut self, earlier: impl Fn(usize) -> Option<K>, later: impl Fn(usize) -> Option<K>) {
        let (mut first, mut next) = (HashMap::default(), vec![None; self.is_taken.len()]);
        for item in (0..self.is_taken.len()).rev().filter(|item| !self.is_taken[*item]) {
            next[item] = earlier(item).and_then(|key| first.insert(key, Some(item))?);
        }
        for item in 0..self.origins.len() {
            let waiting = self.origins[item].is_none().then(|| first.get_mut(&later(item)?)).flatten();
            if let Some(origin) = waiting.and_then(|waiting| std::mem::replace(waiting, next[(*waiting)?])) {
                self.join(origin, item);
            }
        }
    }
}

/// Comments, and rows that were paired from the start, have no traits.
struct Rows {
    earlier: Vec<Option<Traits>>,
    later: Vec<Option<Traits>>,
}

impl Rows {
    fn join_by<'r, K: Hash + Eq>(&'r self, pairs: &mut Pairs, key: impl Fn(&'r Traits) -> Option<K>) {
        pairs.join_by(|item| key(self.earlier[item].as_ref()?), |item| key(self.later[item].as_ref()?));
    }

    fn by_name(&self, pairs: &mut Pairs) {
        self.join_by(pairs, |row| (row.name != EMPTY).then_some(row.name));
    }

    fn by_content(&self, pairs: &mut Pairs) {
        self.join_by(pairs, |row| (!row.content.is_empty()).then_some(&row.content));
    }

    /// Two rows that are gone and one like them that is new do not say which was renamed.
    fn by_content_beyond_doubt(&self, pairs: &mut Pairs) {
        let mut balance = HashMap::<_, isize>::default();
        let lost = self.earlier.iter().zip(&pairs.is_taken).map(|(row, is_paired)| (row, *is_paired, 1));
        let new = self.later.iter().zip(&pairs.origins).map(|(row, origin)| (row, origin.is_some(), -1));
        for (row, _, count) in lost.chain(new).filter(|(_, is_paired, _)| !is_paired) {
            row.iter().for_each(|row| *balance.entry(&row.content).or_default() += count);
        }
        let is_sure = |row: &Traits| row.name == EMPTY || balance[&row.content] == 0;
        self.join_by(pairs, |row| (!row.content.is_empty() && is_sure(row)).then_some(&row.content));
    }

    /// Once notes have been renumbered, one that is also edited is known by its beat and all its other cells but one.
    fn by_near_content(&self, pairs: &mut Pairs, beat: Word, fields: &HashSet<Word>) {
        let name = |rows: &[Option<Traits>], item: usize| rows[item].as_ref().map(|row| row.name);
        let mut found = pairs.origins.iter().enumerate().filter_map(|(later, earlier)| Some(((*earlier)?, later)));
        if found.any(|(earlier, later)| name(&self.earlier, earlier) != name(&self.later, later)) {
            let mut fields: Vec<_> = fields.iter().filter(|field| **field != beat).collect();
            fields.sort_unstable_by(|one, other| other.cmp(one));
            for edited in fields {
                self.join_by(pairs, |row| {
                    let rest: Vec<_> = row.content.iter().filter(|(field, _)| field != edited).collect();
                    rest.iter().any(|(field, _)| *field == beat).then_some(rest)
                });
            }
        }
    }

    /// How much it saves to say that a row was edited, and not that one was removed and another added.
    fn saving(&self, earlier: usize, later: usize) -> isize {
        let Some((earlier, later)) = self.earlier[earlier].as_ref().zip(self.later[later].as_ref()) else { return 0 };
        let rewritten = earlier.content.len() + later.content.len() + 2;
        rewritten as isize - (earlier.distance(later) + usize::from(earlier.name != later.name)) as isize
    }

    /// Shifting notes keeps their names, and renumbering them keeps their cells, and either can look like the other.
    /// So each group of rows about which the two ways disagree goes the way that takes fewer edits.
    fn cheaper(&self, named: &Origins, alike: &Origins) -> Pairs {
        let mut claims = vec![[None; 2]; self.earlier.len()];
        for (way, origins) in [named, alike].into_iter().enumerate() {
            let pairs = origins.iter().enumerate().filter_map(|(later, earlier)| Some(((*earlier)?, later)));
            pairs.for_each(|(earlier, later)| claims[earlier][way] = Some(later));
        }
        let mut pairs = Pairs { origins: vec![None; named.len()], is_taken: vec![false; self.earlier.len()] };
        let (mut is_seen, mut group) = (vec![false; named.len()], Vec::new());
        for start in 0..named.len() {
            group.clear();
            group.extend((!std::mem::replace(&mut is_seen[start], true)).then_some(start));
            let mut done = 0;
            while let Some(&later) = group.get(done) {
                let rivals = [named[later], alike[later]].into_iter().flatten().flat_map(|earlier| claims[earlier]);
                group.extend(rivals.flatten().filter(|rival| !std::mem::replace(&mut is_seen[*rival], true)));
                done += 1;
            }
            let saving = |origins: &Origins| -> isize {
                group.iter().filter_map(|&later| Some(self.saving(origins[later]?, later))).sum()
            };
            let agree = group.iter().all(|&later| named[later] == alike[later]);
            let better = if agree || saving(alike) >= saving(named) { alike } else { named };
            group.iter().filter_map(|&later| Some((better[later]?, later))).for_each(|(was, is)| pairs.join(was, is));
        }
        pairs
    }

    /// A row without a name is the nameless one that stood about there and had at least half of its cells.
    fn by_place(&self, pairs: &mut Pairs) {
        let mut next = 0;
        for (item, later) in self.later.iter().enumerate() {
            if let Some(later) = later.as_ref().filter(|later| later.name == EMPTY && pairs.origins[item].is_none()) {
                let near = (next..self.earlier.len()).take_while(|item| !pairs.is_taken[*item]);
                let rows = near.filter_map(|item| Some((item, self.earlier[item].as_ref()?))).take(REACH);
                let alike = rows.filter(|(_, earlier)| {
                    earlier.name == EMPTY && earlier.distance(later) * 2 <= earlier.content.len().max(2)
                });
                if let Some((origin, _)) = alike.min_by_key(|(_, earlier)| earlier.distance(later)) {
                    pairs.join(origin, item);
                }
            }
            next = pairs.origins[item].map_or(next, |origin| origin + 1);
        }
    }
}

/// Only the `shared` fields count. Without a `beat` field, a name is a row's identity while it lasts.
pub(super) fn rows(earlier: &Version<'_>, later: &Version<'_>, shared: &HashSet<Word>, beat: Option<Word>) -> Origins {
    let (earlier, known, later) = (&earlier.rows, &later.origins, &later.rows);
    let mut pairs = Pairs { origins: vec![None; later.items.len()], is_taken: vec![false; earlier.items.len()] };
    for (origin, item) in known.iter().zip(&later.records) {
        origin.iter().for_each(|origin| pairs.join(earlier.records[*origin], *item));
    }
    let traits = |item: &Item, is_paired: bool| {
        let content = || item.content(|field| shared.contains(&field));
        (item.comment.is_none() && !is_paired).then(|| Traits { name: item.name(), content: content() })
    };
    let rows = Rows {
        earlier: earlier.items.iter().zip(&pairs.is_taken).map(|(item, is_taken)| traits(item, *is_taken)).collect(),
        later: later.items.iter().zip(&pairs.origins).map(|(item, origin)| traits(item, origin.is_some())).collect(),
    };
    rows.join_by(&mut pairs, |row| Some((row.name, &row.content)));
    let mut alike = pairs.clone();
    rows.by_name(&mut pairs);
    rows.by_content_beyond_doubt(&mut pairs);
    if let Some(beat) = beat {
        rows.by_content(&mut alike);
        rows.by_near_content(&mut alike, beat, shared);
        rows.by_name(&mut alike);
        pairs = rows.cheaper(&pairs.origins, &alike.origins);
    }
    rows.by_place(&mut pairs);
    pairs.origins
}

/// Pairs comments that say the same: first those above one record, and then the rest in order.
pub(super) fn comments(earlier: &Listing<'_>, later: &Listing<'_>, origins: &mut Origins) {
    if earlier.records.len() == earlier.items.len() {
        return;
    }
    let mut pairs = Pairs { origins: std::mem::take(origins), is_taken: vec![false; earlier.items.len()] };
    let below = |listing: &Listing<'_>, item| {
        listing.records.get(listing.records.partition_point(|record| *record < item)).copied()
    };
    let records = pairs.origins.clone();
    pairs.join_by(
        |item| Some((earlier.items[item].comment?, below(earlier, item)?)),
        |item| Some((later.items[item].comment?, records[below(later, item)?]?)),
    );
    pairs.join_by(|item| earlier.items[item].comment, |item| later.items[item].comment);
    *origins = pairs.origins;
}
