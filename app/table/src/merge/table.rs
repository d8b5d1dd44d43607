//! Merges tables: their columns, then their rows, then the lines around them.

use std::cell::LazyCell;
use std::sync::Arc;

use foldhash::HashSet;

use super::fields::{Keys, Settings};
use super::frame::{self, Gap, frame_of};
use super::interleaving::notes_in_order;
use super::records::{Entries, Entry, Listings, Records, Rules};
use super::writing::Writer;
use super::{Merged, Side, Unmergeable, formulas, names, namesakes, order};
use crate::compare::{Ancestry, EMPTY, Item, Listing, NAME, Version, Word, Words};
use crate::{Sheet, Table, TableError};

/// The ancestor, ours and theirs.
pub(super) type Versions<'t> = [Version<'t>; 3];

/// What a merge of tables works on.
pub(super) struct Tables<'t> {
    pub versions: Versions<'t>,
    pub words: Words<'t>,
    pub columns: Entries,
    pub rows: Entries,
    /// The field of the Beat column, if there is one.
    pub beat: Option<Word>,
}

pub(super) fn merge(ancestor: &str, ours: &str, theirs: &str) -> Result<Merged, Unmergeable> {
    let is_new = ancestor.trim().is_empty();
    let ancestor = if is_new { Ok(Table::default()) } else { Table::parse(ancestor) };
    let ancestor = ancestor.map_err(|error| Unmergeable { side: None, error })?;
    let read = |text, side| ancestor.changed_to(text).map_err(|error| Unmergeable { side: Some(side), error });
    let (ours, theirs) = (read(ours, Side::Ours)?, read(theirs, Side::Theirs)?);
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
        let (column_order, row_order) = (columns.order(order::in_turn), rows.order(notes_in_order(rows, tables.beat)));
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
    let table = Some(ours.changed_to(&marked.side(Side::Ours)));
    Ok(Merged { marked, notes, table })
}

/// Values by their meaning, and cells as they are.
type Identity = (Vec<String>, Vec<(Word, Word)>);

/// What makes two new rows one. In a song it is where a note or a change of tempo is, and for other events all cells.
fn identity(table: &Table, sheet: &dyn Fn() -> Arc<Sheet>, item: &Item) -> Option<Identity> {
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
pub(super) fn field_of(versions: &Versions<'_>, entry: &Entry) -> Option<Word> {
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
        let mut words = Words::for_rows(tables[0].row_count());
        let ancestor = Version::of(tables[0], None, &mut words);
        let [ours, theirs] = [tables[1], tables[2]].map(|side| Version::of(side, Some(&ancestor), &mut words));
        let mut versions = [ancestor, ours, theirs];
        let [ancestor, ours, theirs] = &mut versions;
        let [ours, theirs] = [ours, theirs].map(|side| Ancestry::trace(ancestor, side));
        let field = |side: Side, column: &Item| Some(versions[side as usize + 1].fields[column.record]);
        let columns = Entries::join(listings(&versions, |it| &it.columns), [&ours.columns, &theirs.columns], field);
        let sheets = [tables[1], tables[2]]
            .map(|table| LazyCell::new(|| Arc::new(Sheet::evaluate(Arc::new(table.clone()), &mut |_| None))));
        let row = |side: Side, row: &Item| {
            let identity = identity(tables[side as usize + 1], &|| Arc::clone(&sheets[side as usize]), row);
            identity.or_else(|| Some((Vec::new(), row.content(|_| true))).filter(|(_, content)| !content.is_empty()))
        };
        let rows = Entries::join(listings(&versions, |it| &it.rows), [&ours.rows, &theirs.rows], row);
        let beat = versions.iter().find_map(Version::beat_field);
        Self { versions, words, columns, rows, beat }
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
        let rules = Rules {
            noun: "row",
            is_renumbered_freely: self.beat.is_some(),
            has_field: &has_field,
            title: &column_title,
        };
        work(&columns, &Records { listings: listings(versions, |it| &it.rows), entries: &self.rows, words, rules })
    }

    fn settle_names(&mut self, notes: &mut Vec<String>) {
        for (id, cause) in self.with_records(|columns, _| names::dispute(columns)) {
            self.columns.all[id].dispute = Some(cause);
        }
        let lane = self.versions.iter().find_map(|version| Some(version.fields[version.table.column("Lane")?]));
        for id in self.with_records(|_, rows| namesakes::doubtful(rows, self.beat.zip(lane).map(Into::into))) {
            self.rows.all[id].is_doubtful = true;
        }
        if self.beat.is_none() {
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
}
