//! Adds and removes items of TOML lists, records and sections in the style of the text around them.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::Splice;

/// How the rows or the columns are written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Container {
    #[default]
    Missing,
    /// In a list, which runs from bracket to bracket.
    List(Range<usize>),
    /// Each under a `[[header]]`.
    Sections,
}

/// Where a new item goes among those that are there.
pub(crate) enum Place {
    After(Range<usize>),
    /// Before the item that starts here, which is the first.
    First(usize),
    Alone,
}

impl Place {
    /// The place before item number `index` of `count`, which `range` finds.
    pub fn before(index: usize, count: usize, range: impl Fn(usize) -> Range<usize>) -> Self {
        match (index, count) {
            (_, 0) => Self::Alone,
            (0, _) => Self::First(range(0).start),
            _ => Self::After(range(index - 1)),
        }
    }
}

pub(crate) fn count_lines(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| **byte == b'\n').count()
}

pub(crate) fn inline_record(pairs: &[String]) -> String {
    format!("{{ {} }}", pairs.join(", "))
}

pub(crate) fn is_trivia(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment)
}

const SPACES: [char; 2] = [' ', '\t'];

/// The text of a valid TOML document.
#[derive(Clone, Copy)]
pub(crate) struct Layout<'t>(pub &'t str);

impl<'t> Layout<'t> {
    /// Adds rows or columns, each with its `key = value` pairs, to the container called `key`.
    pub fn add_records(self, key: &str, container: &Container, place: Place, records: &[Vec<String>]) -> Splice {
        let newline = self.newline();
        let sections =
            || records.iter().map(|pairs| self.section(key, pairs)).collect::<Vec<_>>().join(&newline.repeat(2));
        let items = |indent: &str| {
            records.iter().map(|pairs| inline_record(pairs)).collect::<Vec<_>>().join(&format!(",{newline}{indent}"))
        };
        match (container, place) {
            (Container::List(brackets), place) => {
                let indent = if let Place::After(last) = &place { self.indent(last.start) } else { None };
                self.add_item(brackets, place, &items(indent.unwrap_or("  ")))
            }
            (Container::Sections, Place::After(last)) => self.add_line(last.end, &format!("{newline}{}", sections())),
            (Container::Sections, Place::First(start)) => {
                Splice::insert(start, format!("{}{newline}{newline}", sections()))
            }
            (Container::Sections, Place::Alone) => self.add_paragraph(&sections()),
            (Container::Missing, _) => self.add_paragraph(&format!("{key} = [{newline}  {},{newline}]", items("  "))),
        }
    }

    /// A `[[key]]` header and its pairs, without the last line ending.
    pub fn section(self, key: &str, pairs: &[String]) -> String {
        format!("[[{key}]]{}{}", self.newline(), pairs.join(self.newline()))
    }

    /// Adds a `key = value` pair to the inline record or the section at `record`.
    pub fn add_pair(self, record: Range<usize>, place: Place, pair: &str) -> Splice {
        match place {
            place if self.0[record.clone()].starts_with('{') => self.add_item(&record, place, pair),
            Place::After(last) => self.add_line(last.end, &format!("{}{pair}", self.indent(last.start).unwrap_or(""))),
            Place::First(start) => {
                Splice::insert(start, format!("{pair}{}{}", self.newline(), self.indent(start).unwrap_or("")))
            }
            Place::Alone => self.add_line(record.end, pair),
        }
    }

    /// Removes an item with its comma, and its line if nothing else is on it. Comments inside it stay.
    pub fn remove(self, item: Range<usize>) -> Splice {
        let (start, splice) = (item.start, self.cut(item.clone(), item.start));
        if self.indent(start).is_none() && self.comma_end(item.end).is_none() && splice.text.is_empty() {
            let before = self.0[..start].trim_end_matches(SPACES);
            return Splice { range: before.strip_suffix(',').unwrap_or(before).len()..item.end, ..splice };
        }
        splice
    }

    /// Like [`Self::remove`], but it never takes the comma of the item before, so cuts do not depend on each other.
    /// Only the comments from `kept_from` on stay.
    pub fn cut(self, item: Range<usize>, kept_from: usize) -> Splice {
        let comma_end = self.comma_end(item.end);
        let (mut start, mut end) = (item.start, comma_end.unwrap_or(item.end));
        let indent = self.indent(start);
        let before = self.0[..start].trim_end_matches(SPACES);
        let mut comments = String::new();
        for (_, comment) in self.tokens(kept_from..end).filter(|(kind, _)| *kind == TokenKind::Comment) {
            comments.extend([&self.0[comment], self.newline(), indent.unwrap_or("")]);
        }
        end = self.0.len() - self.0[end..].trim_start_matches(SPACES).len();
        let ends_line = end == self.0.len() || self.0[end..].starts_with(['\r', '\n']);
        if let Some(indent) = indent.filter(|_| ends_line) {
            (start, end) = (start - indent.len(), self.line_end(end));
            if !comments.is_empty() {
                comments = format!("{indent}{}", comments.trim_end_matches(SPACES));
            } else if self.0[item].starts_with("[[") {
                start = self.start_of_blank_line_before(start);
            }
        } else if ends_line && comments.is_empty() {
            start = before.len();
        }
        Splice { range: start..end, text: comments }
    }

    fn add_item(self, brackets: &Range<usize>, place: Place, item: &str) -> Splice {
        let newline = self.newline();
        match place {
            Place::First(start) => match self.indent(start) {
                Some(indent) => Splice::insert(start - indent.len(), format!("{indent}{item},{newline}")),
                None => Splice::insert(start, format!("{item}, ")),
            },
            Place::After(last) => {
                let comma_end = self.comma_end(last.end);
                let end = comma_end.unwrap_or(last.end);
                let rest = &self.0[end..self.line_end(end)];
                let ends_line = rest.trim_start_matches(SPACES).starts_with(['#', '\r', '\n']);
                match (self.indent(last.start).filter(|_| ends_line), comma_end) {
                    (Some(indent), Some(_)) => self.add_line(end, &format!("{indent}{item},")),
                    (Some(indent), None) => {
                        Splice { range: end..end + rest.len(), text: format!(",{rest}{indent}{item}{newline}") }
                    }
                    (None, _) => Splice::insert(last.end, format!(", {item}")),
                }
            }
            Place::Alone => {
                let close = brackets.end - 1;
                let gap = self.0[..close].trim_end_matches(SPACES).len()..close;
                match self.indent(close) {
                    Some(indent) => Splice::insert(gap.start, format!("{indent}  {item},{newline}")),
                    None if self.0[close..].starts_with('}') => Splice { range: gap, text: format!(" {item} ") },
                    None => Splice { range: gap, text: format!("{newline}  {item},{newline}") },
                }
            }
        }
    }

    /// Adds a line below the one that holds `at`.
    fn add_line(self, at: usize, line: &str) -> Splice {
        let (end, newline) = (self.line_end(at), self.newline());
        let is_ended = self.0[..end].ends_with('\n');
        Splice::insert(end, if is_ended { format!("{line}{newline}") } else { format!("{newline}{line}") })
    }

    pub fn add_paragraph(self, lines: &str) -> Splice {
        self.add_line(self.0.len(), &format!("{}{lines}", self.newline()))
    }

    pub fn newline(self) -> &'static str {
        if self.0[..self.line_end(0)].ends_with("\r\n") { "\r\n" } else { "\n" }
    }

    /// Just past the line ending that follows `at`.
    pub fn line_end(self, at: usize) -> usize {
        self.0[at..].find('\n').map_or(self.0.len(), |offset| at + offset + 1)
    }

    /// The spaces before `at`, if nothing else is before it on its line.
    pub fn indent(self, at: usize) -> Option<&'t str> {
        let before = self.0[..at].trim_end_matches(SPACES);
        (matches!(before, "" | "\u{feff}") || before.ends_with('\n')).then(|| &self.0[before.len()..at])
    }

    fn start_of_blank_line_before(self, line_start: usize) -> usize {
        let blank = ["\n\n", "\n\r\n"].into_iter().find(|blank| self.0[..line_start].ends_with(blank));
        line_start - blank.map_or(0, |blank| blank.len() - 1)
    }

    /// Just past the comma that follows the item ending at `at`, if one does.
    pub fn comma_end(self, at: usize) -> Option<usize> {
        let (kind, next) = self.tokens(at..self.0.len()).find(|(kind, _)| !is_trivia(*kind))?;
        (kind == TokenKind::Comma).then_some(next.end)
    }

    /// The spaces and the comment between `at` and the line ending, if nothing else is there.
    pub fn rest_of_line(self, at: usize) -> Option<&'t str> {
        let rest = self.0[at..].trim_start_matches(SPACES);
        (rest.is_empty() || rest.starts_with(['#', '\r', '\n']))
            .then(|| self.0[at..self.line_end(at)].trim_end_matches(['\r', '\n']))
    }

    /// The tokens of a range that starts between two tokens.
    pub fn tokens(self, range: Range<usize>) -> impl Iterator<Item = (TokenKind, Range<usize>)> {
        let start = range.start;
        let tokens = Source::new(&self.0[range]).lex().filter(|token| token.kind() != TokenKind::Eof);
        tokens.map(move |token| (token.kind(), start + token.span().start()..start + token.span().end()))
    }

    /// What follows an item on a line that it has to itself: spaces and perhaps a comment.
    pub fn remark(self, item: Range<usize>) -> Option<Range<usize>> {
        self.indent(item.start)?;
        let start = item.end + usize::from(self.0[item.end..].starts_with(','));
        let has_comma_later = start == item.end && self.comma_end(start).is_some();
        self.rest_of_line(start).filter(|_| !has_comma_later).map(|rest| start..start + rest.len())
    }

    /// Where each key and its value are, in a text that is one record or one section.
    pub fn pairs(self) -> Vec<(Range<usize>, Range<usize>)> {
        let (mut pairs, mut depth, mut key) = (Vec::<(Range<usize>, Range<usize>)>::new(), 0, None);
        let (own_depth, mut is_in_value) = (i32::from(self.0.starts_with('{')), false);
        for (kind, range) in self.tokens(0..self.0.len()) {
            depth -= i32::from(matches!(kind, TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket));
            if depth < own_depth || depth == own_depth && matches!(kind, TokenKind::Comma | TokenKind::Newline) {
                (is_in_value, key) = (false, None);
            } else if let Some((_, value)) = pairs.last_mut().filter(|_| is_in_value && !is_trivia(kind)) {
                *value = if value.start == value.end { range } else { value.start..range.end };
            } else if kind == TokenKind::Equals {
                pairs.extend(key.take().map(|key| (key, range.end..range.end)));
                is_in_value = true;
            } else if !is_trivia(kind) {
                key = Some(key.map_or(range.start, |key: Range<usize>| key.start)..range.end);
            }
            depth += i32::from(matches!(kind, TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket));
        }
        pairs
    }
}
