//! The comment lines between rows.

use toml_parser::lexer::TokenKind;

use crate::layout::{Container, Layout, is_trivia};
use crate::{Anchor, Table};

/// A comment on a line of its own, under which a row could go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CommentLine<'t> {
    /// What it says, without the `#` and the spaces around it.
    pub text: &'t str,
    /// The first row below it, which is the row count if there is none.
    pub next_row: usize,
    /// Where its `#` is.
    pub(super) start: usize,
}

impl Table {
    /// The place directly above a row, and so under any comment that heads it.
    pub fn above(&self, row: usize) -> Anchor<'_> {
        let heading = self.comment_lines().into_iter().rfind(|line| line.next_row == row);
        heading.map_or(Anchor::before(row), Anchor::Under)
    }

    /// The comment lines above, between and below the rows, in order.
    pub fn comment_lines(&self) -> Vec<CommentLine<'_>> {
        let layout = Layout(&self.text);
        let region = match &self.row_container {
            Container::List(brackets) => brackets.start + 1..brackets.end - 1,
            Container::Sections => 0..self.text.len(),
            Container::Missing => return Vec::new(),
        };
        let spans = self.rows.iter().map(|row| row.span.range()).chain(std::iter::once(region.end..region.end));
        let (mut lines, mut gap_start) = (Vec::new(), region.start);
        for (next_row, span) in spans.enumerate() {
            let gap = std::mem::replace(&mut gap_start, span.end)..span.start;
            if !self.text.as_bytes()[gap.clone()].contains(&b'#') {
                continue;
            }
            let earlier = lines.len();
            for (kind, range) in layout.tokens(gap) {
                if kind == TokenKind::Comment && layout.indent(range.start).is_some() {
                    let text = self.text[range.clone()].trim_start_matches('#').trim();
                    lines.push(CommentLine { text, next_row, start: range.start });
                } else if !is_trivia(kind) {
                    // A row there would come before a comma, or in the middle of another section.
                    lines.truncate(earlier);
                }
            }
        }
        lines
    }
}
