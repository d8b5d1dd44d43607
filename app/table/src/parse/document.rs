//! TOML's events gathered into values that know where they stand in the text.
//!
//! Rows are handed over one at a time as they close, so a tree of the whole file is never built.

use std::borrow::Cow;
use std::ops::Range;

use beatwright_time::Fraction;
use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind};
use toml_parser::{ErrorSink, ParseError, Raw};

use super::Fault;
use super::pieces::for_each_event;

/// A value with its key, if it has one. The parts of a dotted key are joined by dots.
pub(super) struct Entry<'t> {
    pub key: Cow<'t, str>,
    /// Where the key starts.
    pub start: usize,
    /// Where the value is. A section runs from its header to its last value.
    pub span: Range<usize>,
    pub node: Node<'t>,
}

pub(super) enum Node<'t> {
    /// Decoded, with integers in decimal.
    Scalar(Cow<'t, str>),
    List(Vec<Entry<'t>>),
    Record(Vec<Entry<'t>>),
    /// A record under a `[header]` or, when it repeats, a `[[header]]`.
    Section {
        entries: Vec<Entry<'t>>,
        repeats: bool,
    },
}

/// Gives every row to `on_row`, and returns the rest of the top level with the first fault of syntax.
pub(super) fn read<'t>(text: &'t str, on_row: &mut dyn FnMut(&Entry<'t>)) -> (Vec<Entry<'t>>, Option<Fault>) {
    let mut reader = Reader { text, on_row, open: Vec::new(), current: Frame::default(), section: None, error: None };
    let syntax_fault = for_each_event(text, |event| reader.receive(event)).err();
    while let Some(outer) = reader.open.pop() {
        reader.current = outer;
    }
    reader.close_section();
    let fault = [syntax_fault, reader.error.map(Fault::from)].into_iter().flatten().min_by_key(|fault| fault.at);
    (reader.current.entries, fault)
}

/// A list or record that is still being read.
#[derive(Default)]
struct Frame<'t> {
    start: usize,
    entries: Vec<Entry<'t>>,
    /// The key that is waiting for its value, and where it starts.
    key: Option<(Cow<'t, str>, usize)>,
    holds_rows: bool,
}

/// The header that the current entries stand under.
struct Header<'t> {
    key: Cow<'t, str>,
    span: Range<usize>,
    repeats: bool,
    /// How many entries of the top level come before it.
    outside: usize,
}

struct Reader<'t, 'r> {
    text: &'t str,
    on_row: &'r mut dyn FnMut(&Entry<'t>),
    open: Vec<Frame<'t>>,
    current: Frame<'t>,
    section: Option<Header<'t>>,
    error: Option<ParseError>,
}

impl<'t> Reader<'t, '_> {
    fn receive(&mut self, event: Event) {
        let span = event.span().start()..event.span().end();
        match event.kind() {
            EventKind::SimpleKey => {
                let mut part = Cow::Borrowed("");
                self.raw(event).decode_key(&mut part, &mut self.error);
                match &mut self.current.key {
                    Some((key, _)) => key.to_mut().extend([".", &part]),
                    empty => *empty = Some((part, span.start)),
                }
            }
            EventKind::Scalar => {
                let scalar = self.scalar(event);
                self.add(span, Node::Scalar(scalar));
            }
            EventKind::InlineTableOpen | EventKind::ArrayOpen => {
                let at_top = self.open.is_empty() && self.section.is_none();
                let holds_rows = at_top
                    && event.kind() == EventKind::ArrayOpen
                    && self.current.key.as_ref().is_some_and(|(key, _)| key == "rows");
                let inner = Frame { start: span.start, entries: Vec::with_capacity(8), key: None, holds_rows };
                self.open.push(std::mem::replace(&mut self.current, inner));
            }
            EventKind::InlineTableClose | EventKind::ArrayClose => {
                let Some(outer) = self.open.pop() else { return };
                let Frame { start, entries, .. } = std::mem::replace(&mut self.current, outer);
                let is_list = event.kind() == EventKind::ArrayClose;
                self.add(start..span.end, if is_list { Node::List(entries) } else { Node::Record(entries) });
            }
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => {
                self.close_section();
                self.current.start = span.start;
            }
            EventKind::StdTableClose | EventKind::ArrayTableClose if self.open.is_empty() => {
                self.section = Some(Header {
                    key: self.current.key.take().unwrap_or_default().0,
                    span: self.current.start..span.end,
                    repeats: event.kind() == EventKind::ArrayTableClose,
                    outside: self.current.entries.len(),
                });
            }
            _ => {}
        }
    }

    fn raw(&self, event: Event) -> Raw<'t> {
        let span = event.span();
        Raw::new_unchecked(self.text.get(span.start()..span.end()).unwrap_or_default(), event.encoding(), span)
    }

    fn scalar(&mut self, event: Event) -> Cow<'t, str> {
        let mut decoded = Cow::Borrowed("");
        let raw = self.raw(event).as_str();
        if event.encoding().is_none() && raw.bytes().any(|byte| byte == b'/') && raw.parse::<Fraction>().is_ok() {
            let error = ParseError::new("a fraction goes in quotes, as in \"1/3\"");
            self.error.report_error(error.with_unexpected(event.span()));
        }
        let ScalarKind::Integer(radix) = self.raw(event).decode_scalar(&mut decoded, &mut self.error) else {
            return decoded;
        };
        match i64::from_str_radix(&decoded, radix.value()) {
            Ok(whole) if radix.value() != 10 => decoded = whole.to_string().into(),
            Ok(_) => {}
            Err(_) => self.error.report_error(ParseError::new("not a 64-bit integer").with_unexpected(event.span())),
        }
        decoded
    }

    fn add(&mut self, span: Range<usize>, node: Node<'t>) {
        let (key, start) = self.current.key.take().unwrap_or((Cow::Borrowed(""), span.start));
        let entry = Entry { key, start, span, node };
        if self.current.holds_rows { (self.on_row)(&entry) } else { self.current.entries.push(entry) }
    }

    fn close_section(&mut self) {
        if !self.open.is_empty() {
            return;
        }
        let Some(Header { key, span, repeats, outside }) = self.section.take() else { return };
        let entries = self.current.entries.split_off(outside);
        let span = span.start..entries.last().map_or(span.end, |entry| entry.span.end);
        let section = Entry { key, start: span.start, span, node: Node::Section { entries, repeats } };
        if repeats && section.key == "rows" { (self.on_row)(&section) } else { self.current.entries.push(section) }
    }
}
