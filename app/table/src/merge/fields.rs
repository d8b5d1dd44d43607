//! The keys of merged columns and of merged rows.

use foldhash::HashMap;

use super::Side;
use super::records::{Entry, Records};
use super::table::{Versions, field_of};
use super::writing::{Fields, Key};
use crate::compare::{Item, Listing, Word};
use crate::edit::quoted;

/// The keys of columns' own records.
pub(super) struct Settings<'r, 'a, 't>(pub &'r Records<'a, 't>);

impl Fields for Settings<'_, '_, '_> {
    fn key(&self, _: Word, _: Side) -> Key<'_> {
        Key::AsWritten
    }

    fn are_unchanged(&self, _: Side) -> bool {
        true
    }

    /// Options are a set, so two people can each add a difficulty.
    fn blend(&self, entry: &Entry, field: Word) -> Option<String> {
        let columns = self.0;
        if columns.words.text(field) != "options" || columns.decider(entry, field).is_some() {
            return None;
        }
        let options = |listing: &Listing<'_>, item: Option<&Item>| {
            item.and_then(|item| item.cell(field))
                .map_or(Vec::new(), |cell| crate::parse::list_in(listing.text, cell.written.range()))
        };
        let inherited = options(columns.listings[0], columns.ancestor(entry));
        let [ours, theirs] = Side::BOTH.map(|side| options(columns.listing(side), columns.item(entry, side)));
        let kept = ours.iter().filter(|option| theirs.contains(option) || !inherited.contains(option));
        let added = theirs.iter().filter(|option| !ours.contains(option) && !inherited.contains(option));
        let all: Vec<_> = kept.chain(added).map(|option| quoted(option)).collect();
        // A column without options takes anything, which is no set to add to.
        (!ours.is_empty() && !theirs.is_empty() && !all.is_empty()).then(|| format!("[{}]", all.join(", ")))
    }

    fn cause(&self, _: &Entry) -> Option<String> {
        None
    }
}

/// The keys of rows: the names of the columns as they will be.
pub(super) struct Keys<'r, 'a, 't> {
    rows: &'r Records<'a, 't>,
    /// Each column's name with conflicts settled each way, and the cause if that differs.
    names: HashMap<Word, ([Option<&'a str>; 2], Option<String>)>,
    are_unchanged: [bool; 2],
}

impl<'r, 'a, 't> Keys<'r, 'a, 't> {
    pub fn new(versions: &Versions<'t>, columns: &Records<'a, 't>, rows: &'r Records<'a, 't>) -> Self {
        let column = |entry: &Entry| {
            let field = field_of(versions, entry)?;
            let name = |way| columns.is_kept(entry, way).then(|| columns.words.text(columns.name(entry, way)));
            // Cells that somebody left behind when taking away their column stay as they are.
            let is_left_behind =
                |side: &Side| entry.sides[*side as usize].is_none() && versions[*side as usize + 1].has(field);
            (entry.ancestor.is_none() || !Side::BOTH.iter().any(is_left_behind))
                .then(|| (field, (Side::BOTH.map(name), columns.cause(entry))))
        };
        let names: HashMap<_, _> = columns.entries.all.iter().filter_map(column).collect();
        let are_unchanged = [&versions[1], &versions[2]].map(|version| {
            let is_news = |field: Word| !version.has(field) && !versions[0].has(field);
            names.iter().all(|(field, (names, _))| *names == [version.column_name(*field); 2] || is_news(*field))
        });
        Self { rows, names, are_unchanged }
    }
}

impl Fields for Keys<'_, '_, '_> {
    fn key(&self, field: Word, way: Side) -> Key<'_> {
        self.names.get(&field).map_or(Key::AsWritten, |(names, _)| names[way as usize].map_or(Key::Dropped, Key::Named))
    }

    fn are_unchanged(&self, side: Side) -> bool {
        self.are_unchanged[side as usize]
    }

    fn blend(&self, _: &Entry, _: Word) -> Option<String> {
        None
    }

    fn cause(&self, entry: &Entry) -> Option<String> {
        let disputed = |field| self.names.get(&field).filter(|([ours, theirs], _)| ours != theirs)?.1.clone();
        self.rows.fields(entry).into_iter().find_map(disputed)
    }
}
