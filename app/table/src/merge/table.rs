//! Merges tables: their columns, then their rows, then the lines around them.

use std::cell::LazyCell;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::frame::{self, Gap, frame_of};
use super::records::{Entries, Entry, Listings, Records, Rules};
use super::writing::{Fields, Key, Writer};
use super::{Merged, Side, Unmergeable, formulas, names, order, parse};
use crate::compare::{Ancestry, EMPTY, Item, Listing, NAME, Version, Word, Words, is_beat_table};
use crate::edit::quoted;
use crate::number::Number;
use crate::{Sheet, Table, TableError};

/// The ancestor, ours and theirs.
pub(super) type Versions<'t> = [Version<'t>; 3];

/// What a merge of tables works on.
pub(super) struct Tables<'t> {
    pub versions: Versions<'t>,
    pub words: Words<'t>,
    pub columns: Entries,
    pub rows: Entries,
    has_beats: bool,
}

pub(super) fn merge(ancestor: &str, ours: &str, theirs: &str) -> Result<Merged, Unmergeable> {
    let (ours, theirs) = (parse(ours, Some(Side::Ours))?, parse(theirs, Some(Side::Theirs))?);
    let is_new = ancestor.trim().is_empty();
    let ancestor = if is_new { Table::default() } else { parse(ancestor, None)? };
    let mut tables = Tables::join([&ancestor, &ours, &theirs]);
    let frame = |side: Option<Side>| {
        let cause = "other sections stand between its [[rows]] or its [[columns]]; keep each kind together".into();
        let version = &tables.versions[side.map_or(0, |side| side as usize + 1)];
        frame_of(version).ok_or(Unmergeable { side, error: TableError { line: 1, cause } })
    };
    let frames = [frame(None)?, frame(Some(Side::Ours))?, frame(Some(Side::Theirs))?];

    let mut notes = Vec::new();
    tables.settle_names(&mut notes);
    formulas::follow_renames(&mut tables);
    tables.dispute_columns_in_use();
    let marked = tables.with_records(|columns, rows| {
        let (column_order, row_order) = (columns.order(order::in_turn), rows.order(tables.interleaving(rows)));
        for (order, noun) in [(&column_order, "columns"), (&row_order, "rows")] {
            let note =
                |side: Side| format!("both sides moved the same {noun}, and the order is {}", side.other().name());
            notes.extend(order.overruled.map(note));
        }
        let (settings, keys) = (Settings(columns), Keys::new(&tables.versions, columns, rows));
        frame::merge((!is_new).then_some(&frames[0]), [&frames[1], &frames[2]], |gap: Gap, marked| match gap.key {
            "rows" => Writer { records: rows, fields: &keys, gap }.write(&row_order.ids, marked),
            _ => Writer { records: columns, fields: &settings, gap }.write(&column_order.ids, marked),
        })
    });
    Ok(Merged { marked, notes })
}

/// What makes two new rows one. In a song it is where a note or a change of tempo is, and for other events all cells.
fn identity(table: &Table, sheet: &dyn Fn() -> Arc<Sheet>, item: &Item) -> Option<(Vec<String>, Vec<(Word, Word)>)> {
    let value = |name| match table.column(name) {
        Some(column) if table.is_formula(item.record, column) => {
            sheet().value(item.record, column).ok().map(ToString::to_string)
        }
        Some(column) => {
            let (column, source) = (&table.columns[column], table.source(item.record, column));
            column.read(column.significant(&source)).ok().map(|value| value.to_string().to_lowercase())
        }
        None => Some(String::new()),
    };
    let by_name = || (item.name() != EMPTY).then(|| (Vec::new(), vec![(NAME, item.name())]));
    // Bookmarks have nothing but their names to tell them apart.
    let Some(beat) = value("Beat").filter(|beat| !beat.is_empty()) else { return by_name() };
    match (table.column("Lane"), table.column("Tempo")) {
        (Some(_), _) => Some((vec![beat, value("Lane")?, value("Difficulty")?], Vec::new())),
        (None, Some(_)) => Some((vec![beat], Vec::new())),
        (None, None) if table.columns.len() == 1 => Some((vec![beat], vec![(NAME, item.name())])),
        (None, None) => Some((vec![beat], item.content(|_| true))),
    }
}

/// The field of a column's entry.
fn field_of(versions: &Versions<'_>, entry: &Entry) -> Option<Word> {
    let (version, item) = versions
        .iter()
        .zip([entry.ancestor, entry.sides[0], entry.sides[1]])
        .find_map(|(version, item)| Some((version, &version.columns.items[item?])))?;
    item.comment.is_none().then(|| version.fields[item.record])
}

fn listings<'a, 't>(versions: &'a Versions<'t>, of: fn(&'a Version<'t>) -> &'a Listing<'t>) -> Listings<'a, 't> {
    versions.each_ref().map(of)
}

impl<'t> Tables<'t> {
    fn join(tables: [&'t Table; 3]) -> Self {
        let (mut words, has_beats) = (Words::new(), tables.into_iter().any(is_beat_table));
        let mut versions = tables.map(|table| Version::of(table, &mut words));
        let [ancestor, ours, theirs] = &mut versions;
        let [ours, theirs] = [ours, theirs].map(|side| Ancestry::trace(ancestor, side, has_beats));
        let field = |side: Side, column: &Item| Some(versions[side as usize + 1].fields[column.record]);
        let columns = Entries::join(listings(&versions, |it| &it.columns), [&ours.columns, &theirs.columns], field);
        let sheets = [tables[1], tables[2]]
            .map(|table| LazyCell::new(|| Arc::new(Sheet::evaluate(Arc::new(table.clone()), &mut |_| None))));
        let row = |side: Side, row: &Item| {
            let identity = identity(tables[side as usize + 1], &|| Arc::clone(&sheets[side as usize]), row);
            identity.or_else(|| Some((Vec::new(), row.content(|_| true))).filter(|(_, content)| !content.is_empty()))
        };
        let rows = Entries::join(listings(&versions, |it| &it.rows), [&ours.rows, &theirs.rows], row);
        Self { versions, words, columns, rows, has_beats }
    }

    /// Gives `work` the columns and the rows.
    pub fn with_records<T>(&self, work: impl FnOnce(&Records<'_, 't>, &Records<'_, 't>) -> T) -> T {
        let (versions, words) = (&self.versions, &self.words);
        let title = |field| if field == NAME { "its name".into() } else { words.text(field).to_owned() };
        let rules = Rules { noun: "column", is_renumbered_freely: false, has_field: &|_, _| true, title: &title };
        let columns = Records { listings: listings(versions, |it| &it.columns), entries: &self.columns, words, rules };
        let lost = Side::BOTH.map(|side| -> HashSet<_> {
            let fields = versions.iter().flat_map(|version| &version.fields).copied();
            fields.filter(|field| !versions[side as usize + 1].has(*field)).collect()
        });
        let has_field = |side: Side, field| !lost[side as usize].contains(&field);
        let column_title = |field| {
            let named = versions[1..].iter().find_map(|version| version.column_name(field));
            named.map_or_else(|| title(field), str::to_owned)
        };
        let rules =
            Rules { noun: "row", is_renumbered_freely: self.has_beats, has_field: &has_field, title: &column_title };
        work(&columns, &Records { listings: listings(versions, |it| &it.rows), entries: &self.rows, words, rules })
    }

    fn settle_names(&mut self, notes: &mut Vec<String>) {
        for (id, cause) in self.with_records(|columns, _| names::dispute(columns)) {
            self.columns.all[id].dispute = Some(cause);
        }
        if !self.has_beats {
            let disputes = self.with_records(|_, rows| names::dispute(rows));
            return disputes.into_iter().for_each(|(id, cause)| self.rows.all[id].dispute = Some(cause));
        }
        for (id, name) in self.with_records(|_, rows| names::settled_our_way(rows, notes)) {
            self.rows.all[id].name = Some(name);
        }
        for (id, name) in self.with_records(|_, rows| names::renumbered(rows)) {
            self.rows.all[id].name = Some(self.words.add(name));
        }
    }

    /// A column that one side has deleted is a conflict if the other has put anything new in it.
    fn dispute_columns_in_use(&mut self) {
        let disputes: Vec<_> = self.with_records(|columns, rows| {
            let dispute = |(id, column): (usize, &Entry)| {
                let deleter = Side::BOTH.into_iter().find(|side| column.sides[*side as usize].is_none())?;
                let field = field_of(&self.versions, column).filter(|_| column.ancestor.is_some())?;
                let is_filled = |row: &Entry| {
                    let before = rows.ancestor(row).map_or(EMPTY, |before| before.value(field));
                    rows.item(row, deleter.other()).is_some_and(|item| ![EMPTY, before].contains(&item.value(field)))
                };
                let cause = || super::changed_and_deleted(&columns.label(column), deleter);
                (column.sides != [None; 2] && self.rows.all.iter().any(is_filled)).then(|| (id, cause()))
            };
            self.columns.all.iter().enumerate().filter_map(dispute).collect()
        });
        for (id, cause) in disputes {
            self.columns.all[id].dispute.get_or_insert(cause);
        }
    }

    /// Puts the notes that both sides have added in one place in the order of their beats. A comment keeps the rows
    /// under it, and a formula may read the row above, so only rows with plain beats are parted.
    fn interleaving<'r>(&'r self, rows: &'r Records<'_, 't>) -> impl Fn(&[usize], &[usize], &mut Vec<usize>) + 'r {
        let beat_field = self.versions.iter().find_map(|version| Some(version.fields[version.table.column("Beat")?]));
        let item = |id: &usize| rows.any_item(&self.rows.all[*id]);
        let beat = move |id: &usize| {
            let is_formula = |cell: &crate::compare::Cell| self.words.text(cell.value).starts_with('=');
            let plain = Some(item(id)).filter(|item| !item.cells.iter().any(is_formula))?;
            Some(Number::read(self.words.text(plain.value(beat_field?))).ok()?.to_f64())
        };
        move |ours, theirs, ids| {
            let mut blocks = [ours, theirs].map(|run| {
                let headless = run.iter().position(|id| item(id).comment.is_some()).unwrap_or(run.len());
                let loose = run[..headless].chunk_by(|_, next| beat(next).is_none()).map(|block| (false, block));
                let headed =
                    run[headless..].chunk_by(|_, next| item(next).comment.is_none()).map(|block| (true, block));
                let placed = |(is_headed, block): (bool, &[usize])| (is_headed, block.iter().find_map(&beat));
                loose.chain(headed).map(|block| (placed(block), block.1)).collect::<Vec<_>>().into_iter().peekable()
            });
            loop {
                let [ours, theirs] = &mut blocks;
                let is_theirs_first = theirs
                    .peek()
                    .is_some_and(|(their_place, _)| ours.peek().is_none_or(|(our_place, _)| their_place < our_place));
                let Some((_, block)) = blocks[usize::from(is_theirs_first)].next() else { return };
                ids.extend(block);
            }
        }
    }
}

/// The keys of columns' own records.
struct Settings<'r, 'a, 't>(&'r Records<'a, 't>);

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
struct Keys<'r, 'a, 't> {
    rows: &'r Records<'a, 't>,
    /// Each column's name with conflicts settled each way, and the cause if that differs.
    names: HashMap<Word, ([Option<&'a str>; 2], Option<String>)>,
    are_unchanged: [bool; 2],
}

impl<'r, 'a, 't> Keys<'r, 'a, 't> {
    fn new(versions: &Versions<'t>, columns: &Records<'a, 't>, rows: &'r Records<'a, 't>) -> Self {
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
