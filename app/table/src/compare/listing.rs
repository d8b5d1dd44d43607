//! A table's rows, or its columns, as pieces of text that can be put together again in any order.

use std::ops::Range;

use toml_parser::lexer::TokenKind;

use super::{EMPTY, NAME, Word, Words};
use crate::layout::{Container, Layout, is_trivia};
use crate::table::Span;

/// One key of a record with its value.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    /// Which key it is, whatever that is called in this version.
    pub field: Word,
    /// What it means, however it is spelt.
    pub value: Word,
    /// Where its key starts.
    pub start: u32,
    /// Where its value is written.
    pub written: Span,
    /// Whether `value` is a formula that has been rewritten since.
    pub is_rewritten: bool,
}

/// A row, a column, or a comment on a line of its own.
pub(crate) struct Item {
    /// With the blank lines and the indent before it, and its comma and remark after it.
    pub whole: Span,
    pub body: Span,
    /// In the order in which they are written.
    pub cells: Vec<Cell>,
    /// What it says, if it is a comment.
    pub comment: Option<Word>,
    /// Its number among the records, unless it is a comment.
    pub record: usize,
}

impl Item {
    pub fn cell(&self, field: Word) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.field == field)
    }

    pub fn value(&self, field: Word) -> Word {
        self.cell(field).map_or(EMPTY, |cell| cell.value)
    }

    pub fn name(&self) -> Word {
        self.value(NAME)
    }

    /// Its filled cells, apart from its name, in an order that does not depend on how they are written.
    pub fn content(&self, is_wanted: impl Fn(Word) -> bool) -> Vec<(Word, Word)> {
        let filled =
            self.cells.iter().filter(|cell| cell.field != NAME && cell.value != EMPTY && is_wanted(cell.field));
        let mut content: Vec<_> = filled.map(|cell| (cell.field, cell.value)).collect();
        content.sort_unstable();
        content
    }
}

pub(crate) struct Listing<'t> {
    pub text: &'t str,
    /// From the start of the first item to the end of the last.
    pub region: Range<usize>,
    /// Whether the records stand under `[[headers]]`, rather than in a list.
    pub has_sections: bool,
    /// Whether other sections stand between them, which could not be kept in place.
    pub is_tangled: bool,
    pub items: Vec<Item>,
    /// Each record's place among the items.
    pub records: Vec<usize>,
}

impl<'t> Listing<'t> {
    pub fn read(
        text: &'t str,
        container: &Container,
        records: Vec<(Range<usize>, Vec<Cell>)>,
        words: &mut Words<'t>,
    ) -> Self {
        let layout = Layout(text);
        let line_or = |at| layout.rest_of_line(at).map_or(at, |_| layout.line_end(at));
        let (start, limit) = match (container, records.first().zip(records.last())) {
            (Container::List(brackets), _) => (line_or(brackets.start + 1), brackets.end - 1),
            (_, Some(((first, _), (last, _)))) => {
                (first.start - layout.indent(first.start).map_or(0, str::len), layout.line_end(last.end))
            }
            (_, None) => (text.len(), text.len()),
        };
        let has_sections = !matches!(container, Container::List(_));
        let (items, places) = (Vec::with_capacity(records.len()), Vec::with_capacity(records.len()));
        let mut listing = Self { text, region: start..start, has_sections, is_tangled: false, items, records: places };
        for (body, cells) in records {
            listing.add_comments(body.start, words);
            let comma_end = match text[body.end..].starts_with(',') {
                true => Some(body.end + 1),
                false => layout.comma_end(body.end).filter(|_| !has_sections),
            };
            let (end, record) = (line_or(comma_end.unwrap_or(body.end)), listing.records.len());
            listing.records.push(listing.items.len());
            listing.add(body, end, cells, None, record);
        }
        let is_last_in_file = has_sections && layout.tokens(limit..text.len()).all(|(kind, _)| is_trivia(kind));
        listing.add_comments(if is_last_in_file { text.len() } else { limit }, words);
        listing
    }

    fn add(&mut self, body: Range<usize>, end: usize, cells: Vec<Cell>, comment: Option<Word>, record: usize) {
        let whole = (std::mem::replace(&mut self.region.end, end)..end).into();
        self.items.push(Item { whole, body: body.into(), cells, comment, record });
    }

    fn add_comments(&mut self, until: usize, words: &mut Words<'t>) {
        let (layout, gap) = (Layout(self.text), self.region.end..until);
        if self.text.as_bytes()[gap.clone()].iter().all(u8::is_ascii_whitespace) {
            return;
        }
        for (kind, range) in layout.tokens(gap) {
            self.is_tangled |= !is_trivia(kind);
            if kind == TokenKind::Comment {
                let comment = words.add(self.text[range.clone()].trim());
                self.add(range.clone(), layout.line_end(range.end), Vec::new(), Some(comment), 0);
            }
        }
    }

    /// The comments within a record and beside it.
    pub fn remarks(&self, item: &Item) -> Vec<&'t str> {
        let (text, range) = (self.text, item.body.range().start..item.whole.range().end);
        if !text[range.clone()].contains('#') {
            return Vec::new();
        }
        let comments = Layout(text).tokens(range).filter(|(kind, _)| *kind == TokenKind::Comment);
        comments.map(|(_, range)| text[range].trim()).collect()
    }
}
