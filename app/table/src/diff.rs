//! What differs between two versions of a table, by row and cell.

use std::fmt::Write as _;

use crate::Table;
use crate::compare::{Ancestry, Item, Listing, NAME, Origins, Version, Weight, Word, Words, moved};

/// A cell, a name, or a column's setting that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueChange {
    /// The cell's column, or the setting's key. It is empty for a name.
    pub key: String,
    /// What it was, which may be nothing.
    pub old: String,
    /// What it is.
    pub new: String,
}

/// A row or a column that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// Its number in the old table, unless it is new.
    pub old: Option<usize>,
    /// Its number in the new table, unless it is deleted.
    pub new: Option<usize>,
    /// The row or column of the new table that it is or, if it is deleted, that it would be above.
    pub place: usize,
    /// Its latest name.
    pub name: String,
    /// All that is new or lost with it, or else what differs.
    pub values: Vec<ValueChange>,
    /// Whether it is in another place among the rest.
    pub has_moved: bool,
}

/// The changes that make one table of another, in the order of the new one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diff {
    /// Columns.
    pub columns: Vec<Change>,
    /// Rows. The cells that went with a deleted column are not among their changes.
    pub rows: Vec<Change>,
    /// Comments, each with whether it is added rather than deleted.
    pub comments: Vec<(bool, String)>,
}

struct Comparison<'c, 't> {
    old: &'c Listing<'t>,
    new: &'c Listing<'t>,
    words: &'c Words<'t>,
    /// A field's name, unless it is not to be told of.
    key: &'c dyn Fn(Word, bool) -> Option<String>,
}

impl Comparison<'_, '_> {
    fn values(&self, old: Option<&Item>, new: Option<&Item>) -> Vec<ValueChange> {
        let value = |item: Option<&Item>, field| item.map_or("", |item| self.words.text(item.value(field)));
        let lost =
            old.iter().flat_map(|old| &old.cells).filter(|cell| new.is_none_or(|new| new.cell(cell.field).is_none()));
        let fields = new.iter().flat_map(|new| &new.cells).chain(lost).map(|cell| cell.field);
        let changed = fields.filter(|field| value(old, *field) != value(new, *field));
        let change = |field| {
            let key = match field {
                NAME => old.and(new).map(|_| String::new())?,
                field => (self.key)(field, new.is_some())?,
            };
            Some(ValueChange { key, old: value(old, field).into(), new: value(new, field).into() })
        };
        changed.filter_map(change).collect()
    }

    fn changes(&self, origins: &Origins, comments: &mut Vec<(bool, String)>) -> Vec<Change> {
        let pair = |item: usize| (origins[item].map(|origin| &self.old.items[origin]), &self.new.items[item]);
        let values: Vec<_> = (0..origins.len()).map(pair).map(|(old, new)| self.values(old, Some(new))).collect();
        let has_moved = moved(origins, |item| match &self.new.items[item].comment {
            Some(_) => Weight::Comment,
            None if values[item].is_empty() => Weight::Untouched,
            None => Weight::Edited,
        });
        let (mut changes, mut fates, mut place) = (Vec::new(), vec![None; self.old.items.len()], 0);
        for (item, values) in values.into_iter().enumerate() {
            let ((old, new), has_moved) = (pair(item), has_moved[item]);
            place += usize::from(new.comment.is_none());
            origins[item].into_iter().for_each(|origin| fates[origin] = Some((!has_moved).then_some(place)));
            self.add_comments(old.map(|old| (self.old, old)), Some((self.new, new)), comments);
            if new.comment.is_none() && (old.is_none() || has_moved || !values.is_empty()) {
                let (old, name) = (old.map(|old| old.record), self.words.text(new.name()).into());
                changes.push(Change { old, new: Some(new.record), place: new.record, name, values, has_moved });
            }
        }
        place = 0;
        for (old, fate) in self.old.items.iter().zip(fates) {
            place = fate.flatten().unwrap_or(place);
            if fate.is_none() {
                self.add_comments(Some((self.old, old)), None, comments);
                let (name, values) = (self.words.text(old.name()).into(), self.values(Some(old), None));
                let change = Change { old: Some(old.record), new: None, place, name, values, has_moved: false };
                changes.extend(old.comment.is_none().then_some(change));
            }
        }
        changes.sort_by_key(|change| (change.place, change.new.is_some()));
        changes
    }

    fn add_comments(
        &self,
        old: Option<(&Listing<'_>, &Item)>,
        new: Option<(&Listing<'_>, &Item)>,
        comments: &mut Vec<(bool, String)>,
    ) {
        let old = old.map_or(Vec::new(), |(listing, item)| listing.remarks(item));
        let new = new.map_or(Vec::new(), |(listing, item)| listing.remarks(item));
        comments.extend(old.iter().filter(|it| !new.contains(it)).map(|it| (false, (*it).to_owned())));
        comments.extend(new.iter().filter(|it| !old.contains(it)).map(|it| (true, (*it).to_owned())));
    }
}

impl Diff {
    /// Rows and columns are told apart as in a merge.
    pub fn between(old: &Table, new: &Table) -> Self {
        let (mut words, mut comments) = (Words::for_rows(old.row_count()), Vec::new());
        let old = Version::of(old, None, &mut words);
        let mut new = Version::of(new, Some(&old), &mut words);
        let (ancestry, words) = (Ancestry::trace(&old, &mut new), &words);
        let setting = |field, _| Some(words.text(field).to_owned());
        let columns = Comparison { old: &old.columns, new: &new.columns, words, key: &setting };
        let columns = columns.changes(&ancestry.columns, &mut comments);
        let column = |field, is_row_kept: bool| match (new.column_name(field), old.column_name(field)) {
            (None, Some(_)) if is_row_kept && !new.has(field) => None,
            (new, old) => Some(new.or(old).unwrap_or(words.text(field)).to_owned()),
        };
        let rows =
            Comparison { old: &old.rows, new: &new.rows, words, key: &column }.changes(&ancestry.rows, &mut comments);
        Self { columns, rows, comments }
    }

    /// Whether the tables say the same, however they are laid out.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// How a row of the new table differs, if it does.
    pub fn of_row(&self, row: usize) -> Option<&Change> {
        self.rows[self.rows.partition_point(|change| (change.place, change.new.is_some()) < (row, true))..]
            .first()
            .filter(|change| change.new == Some(row))
    }

    /// The deleted rows that were directly above a row of the new table, or below its last.
    pub fn deleted_above(&self, row: usize) -> &[Change] {
        let rest = &self.rows[self.rows.partition_point(|change| change.place < row)..];
        &rest[..rest.partition_point(|change| change.place == row && change.new.is_none())]
    }

    /// A line for each change. Rows that have only moved are counted, unless they are few.
    pub fn to_text(&self) -> String {
        const MOST_MOVES_LISTED: usize = 5;
        let mut text = String::new();
        let only_moved = self.rows.iter().filter(|row| row.has_moved && row.values.is_empty()).count();
        let rows =
            self.rows.iter().filter(|row| only_moved <= MOST_MOVES_LISTED || !(row.has_moved && row.values.is_empty()));
        for (noun, change) in self.columns.iter().map(|it| ("column", it)).chain(rows.map(|it| ("row", it))) {
            let (title, details) = (change.title(), change.details());
            let _ = writeln!(
                text,
                "{} {noun} {title}{}{details}",
                change.sign(),
                if details.is_empty() { "" } else { ": " }
            );
        }
        if only_moved > MOST_MOVES_LISTED {
            let _ = writeln!(text, "~ {only_moved} rows are in another order");
        }
        for (is_added, comment) in &self.comments {
            let _ = writeln!(text, "{} {}", if *is_added { '+' } else { '-' }, printable(comment));
        }
        text
    }
}

/// A unified diff, for texts that are no tables or that differ only in how they are laid out.
pub fn line_diff(old: &str, new: &str) -> String {
    similar::TextDiff::from_lines(old, new).unified_diff().to_string()
}

/// A cell can hold a line break, or codes that a terminal would obey.
fn printable(text: &str) -> String {
    text.chars().map(|it| if it.is_control() { it.escape_default().to_string() } else { it.to_string() }).collect()
}

impl Change {
    /// `+` if it is new, `-` if it is deleted, and otherwise `~`.
    pub fn sign(&self) -> char {
        match (self.old, self.new) {
            (None, _) => '+',
            (_, None) => '-',
            _ => '~',
        }
    }

    /// Its name in quotes or, without one, its number.
    pub fn title(&self) -> String {
        match self.name.as_str() {
            "" => (self.new.or(self.old).unwrap_or(0) + 1).to_string(),
            name => format!("\"{}\"", printable(name)),
        }
    }

    /// What differs, in one line.
    pub fn details(&self) -> String {
        let shown = |value: &str| if value.is_empty() { "(empty)".to_owned() } else { printable(value) };
        let tell = |ValueChange { key, old, new }: &ValueChange| match self.sign() {
            '+' => format!("{} = {}", printable(key), shown(new)),
            '-' => format!("{} = {}", printable(key), shown(old)),
            _ if key.is_empty() => format!("renamed from \"{}\"", printable(old)),
            _ => format!("{} {} → {}", printable(key), shown(old), shown(new)),
        };
        let moved = self.has_moved.then(|| "moved".to_owned());
        self.values.iter().map(tell).chain(moved).collect::<Vec<_>>().join(", ")
    }
}
