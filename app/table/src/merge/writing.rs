//! Writes merged records. Each starts from one side's own text, so what neither side changed stays byte for byte.

use std::borrow::Cow;

use toml_writer::ToTomlKey;

use super::frame::Gap;
use super::records::{Entry, Records, Source};
use super::{Marked, Side, winner};
use crate::compare::{Cell, Item, Word};
use crate::edit::quoted;
use crate::layout::{Layout, Place, inline_record};
use crate::names;

/// What becomes of a field's key.
pub(super) enum Key<'k> {
    /// It stays as each record has it.
    AsWritten,
    Named(&'k str),
    Dropped,
}

/// How the fields of some records are written.
pub(super) trait Fields {
    /// A field's key, with conflicts settled one side's way.
    fn key(&self, field: Word, way: Side) -> Key<'_>;

    /// Whether a side's keys are all as they will be.
    fn are_unchanged(&self, side: Side) -> bool;

    /// The TOML for a field that the sides have changed differently, if both changes can stand.
    fn blend(&self, entry: &Entry, field: Word) -> Option<String>;

    /// Why a record comes out differently the two ways, if that is not for a conflict of its own.
    fn cause(&self, entry: &Entry) -> Option<String>;
}

pub(super) struct Writer<'w, 'a, 't> {
    pub records: &'w Records<'a, 't>,
    pub fields: &'w dyn Fields,
    pub gap: Gap,
}

/// A key and its value as they are to be written.
struct Pair<'t> {
    field: Word,
    key: Cow<'t, str>,
    value: Cow<'t, str>,
}

impl<'t> Writer<'_, '_, 't> {
    pub fn write(&self, order: &[usize], marked: &mut Marked) {
        let records = self.records;
        let entries = order.iter().map(|id| &records.entries.all[*id]);
        let kept: Vec<_> = entries.filter(|entry| Side::BOTH.iter().any(|way| records.is_kept(entry, *way))).collect();
        let last = kept.iter().rposition(|entry| records.any_item(entry).comment.is_none());
        for (place, entry) in kept.into_iter().enumerate() {
            let is_last = Some(place) == last;
            let (ours, theirs) = match self.untouched(entry) {
                Some(side) => (self.as_it_is(entry, side, is_last), None),
                None => {
                    let text = |way| records.is_kept(entry, way).then(|| self.text(entry, way, is_last));
                    let [ours, theirs] = Side::BOTH.map(|way| text(way).unwrap_or_default());
                    let theirs = Some(theirs).filter(|theirs| *theirs != ours);
                    (ours.into(), theirs)
                }
            };
            let agreed = marked.agreed();
            let is_mid_line = !agreed.is_empty() && !agreed.ends_with(['\n', '\u{feff}']);
            if is_mid_line && self.gap.has_sections {
                agreed.push_str(self.newline());
            }
            match theirs {
                None => agreed.push_str(&ours),
                Some(theirs) => {
                    let cause = records.cause(entry).or_else(|| self.fields.cause(entry)).unwrap_or_default();
                    marked.add_conflict(&cause, [ours.into_owned(), theirs]);
                }
            }
        }
    }

    fn newline(&self) -> &'static str {
        Layout(self.records.listing(Side::Ours).text).newline()
    }

    /// The text of an entry in the ancestor, in ours and in theirs.
    fn texts(&self, entry: &Entry, part: fn(&Item) -> std::ops::Range<usize>) -> [Option<&'t str>; 3] {
        let items = [entry.ancestor, entry.sides[0], entry.sides[1]];
        std::array::from_fn(|version| {
            let listing = self.records.listings[version];
            Some(&listing.text[part(&listing.items[items[version]?])])
        })
    }

    /// The side whose text can be taken whole, as it nearly always can.
    fn untouched(&self, entry: &Entry) -> Option<Side> {
        let side = match self.texts(entry, |item| item.whole.range()) {
            [ancestor, Some(ours), Some(theirs)] => winner(ancestor, ours, theirs)?,
            [None, Some(_), None] => Side::Ours,
            [None, None, Some(_)] => Side::Theirs,
            _ => return None,
        };
        let is_plain = entry.name.is_none() && entry.dispute.is_none() && self.fields.are_unchanged(side);
        let is_rewritten = self.records.item(entry, side)?.cells.iter().any(|cell| cell.is_rewritten);
        (is_plain && !is_rewritten && self.records.listing(side).has_sections == self.gap.has_sections).then_some(side)
    }

    fn as_it_is(&self, entry: &Entry, side: Side, is_last: bool) -> Cow<'t, str> {
        let (text, item) = (self.records.listing(side).text, self.records.item(entry, side).expect("its side has it"));
        let (whole, end) = (item.whole.range(), item.body.range().end);
        match self.comma(item, &text[end..whole.end], is_last) {
            "" => text[whole].into(),
            comma => [&text[whole.start..end], comma, &text[end..whole.end]].concat().into(),
        }
    }

    /// What a record needs before `tail`, the text after it. The last of a list may go without.
    fn comma(&self, item: &Item, tail: &str, is_last: bool) -> &'static str {
        let is_needless = self.gap.has_sections || is_last || item.comment.is_some() || tail.starts_with(',');
        if is_needless || Layout(tail).comma_end(0).is_some() { "" } else { "," }
    }

    fn pairs(&self, entry: &Entry, way: Side) -> Vec<Pair<'t>> {
        let records = self.records;
        let pair = |field| {
            let value: Cow<'t, str> = match (self.fields.blend(entry, field), records.source(entry, field, way)) {
                (Some(blend), _) => blend.into(),
                (None, Some(Source::Written(side, cell))) => records.listing(side).text[cell.written.range()].into(),
                (None, Some(Source::Text(text))) => quoted(records.words.text(text)).into(),
                (None, None) => return None,
            };
            let written = |side| Some(key_of(records.listing(side).text, records.item(entry, side)?.cell(field)?));
            let key = match self.fields.key(field, way) {
                Key::AsWritten => written(Side::Ours).or_else(|| written(Side::Theirs))?.into(),
                Key::Named(name) => name.to_toml_key().into(),
                Key::Dropped => return None,
            };
            Some(Pair { field, key, value })
        };
        records.fields(entry).into_iter().filter_map(pair).collect()
    }

    /// An entry with what goes before and after it, with its conflicts settled one side's way.
    fn text(&self, entry: &Entry, way: Side, is_last: bool) -> String {
        let records = self.records;
        let pick = |part| match self.texts(entry, part) {
            [ancestor, Some(ours), Some(theirs)] => winner(ancestor, ours, theirs).unwrap_or(Side::Ours),
            [_, ours, _] => {
                if ours.is_some() {
                    Side::Ours
                } else {
                    Side::Theirs
                }
            }
        };
        let fits = |side| records.listing(side).has_sections == self.gap.has_sections;
        let part = |part: fn(&Item) -> std::ops::Range<usize>| {
            let (side, texts) = (pick(part), self.texts(entry, part));
            [side, side.other()]
                .into_iter()
                .filter(|side| fits(*side))
                .find_map(|side| Some((side, texts[side as usize + 1]?)))
        };
        let (newline, any) = (self.newline(), records.any_item(entry));
        let usual_lead = if self.gap.has_sections { newline } else { "  " };
        let lead = part(|item| item.whole.range().start..item.body.range().start).map_or(usual_lead, |(_, lead)| lead);
        let tail = part(|item| item.body.range().end..item.whole.range().end).map_or(newline, |(_, tail)| tail);
        if let Some(comment) = any.comment {
            return [lead, records.words.text(comment), tail].concat();
        }
        let pairs = self.pairs(entry, way);
        let body = match part(|item| item.body.range()).and_then(|(side, _)| Some((side, records.item(entry, side)?))) {
            Some((side, item)) => patched(records.listing(side).text, item, &pairs),
            None => {
                let pairs: Vec<_> = pairs.iter().map(|pair| format!("{} = {}", pair.key, pair.value)).collect();
                let layout = Layout(records.listing(Side::Ours).text);
                if self.gap.has_sections { layout.section(self.gap.key, &pairs) } else { inline_record(&pairs) }
            }
        };
        // A side's remark that has lost its place goes on a line above.
        let remarks = |side| records.item(entry, side).map_or(Vec::new(), |item| records.listing(side).remarks(item));
        let inherited = records.ancestor(entry).map_or(Vec::new(), |item| records.listings[0].remarks(item));
        let ([ours, theirs], mut text) = (Side::BOTH.map(remarks), lead.to_owned());
        for remark in ours.iter().chain(&theirs) {
            let is_wanted = !inherited.contains(remark) || ours.contains(remark) && theirs.contains(remark);
            if is_wanted && !(body.contains(remark) || tail.contains(remark) || text.contains(remark)) {
                text.extend([remark, newline, lead.rsplit('\n').next().unwrap_or_default()]);
            }
        }
        // Between markers, what is last one way may not be last when both sides are kept.
        text + &body + self.comma(any, tail, is_last && records.cause(entry).is_none()) + tail
    }
}

fn key_of<'t>(text: &'t str, cell: &Cell) -> &'t str {
    text[cell.start as usize..cell.written.range().start].trim_end().trim_end_matches('=').trim_end()
}

/// A record's own text, changed only where it differs from `pairs`.
fn patched(text: &str, item: &Item, pairs: &[Pair<'_>]) -> String {
    let (range, newline) = (item.body.range(), Layout(text).newline());
    // Between line endings of the file's own kind, it is laid out as it would be in its place.
    let (mut body, shift) = ([newline, &text[range.clone()], newline].concat(), |at| at + newline.len() - range.start);
    // From the end backwards, so that what is still to be done stays where it is.
    for cell in item.cells.iter().rev() {
        let (start, value, key) = (shift(cell.start as usize), cell.written.range(), key_of(text, cell));
        let value = shift(value.start)..shift(value.end);
        let Some(pair) = pairs.iter().find(|pair| pair.field == cell.field) else {
            Layout(&body).remove(start..value.end).apply(&mut body);
            continue;
        };
        body.replace_range(value, &pair.value);
        if !names::alike(key.trim_matches(['"', '\'']), pair.key.trim_matches(['"', '\''])) {
            body.replace_range(start..start + key.len(), &pair.key);
        }
    }
    for (place, pair) in pairs.iter().enumerate().filter(|(_, pair)| item.cell(pair.field).is_none()) {
        let record = newline.len()..body.trim_end().len();
        let written = crate::parse::pairs_in(&body, record.clone());
        let place =
            Place::before(place.min(written.len()), written.len(), |at| written[at].start..written[at].value.end);
        Layout(&body).add_pair(record, place, &format!("{} = {}", pair.key, pair.value)).apply(&mut body);
    }
    body.trim().to_owned()
}
