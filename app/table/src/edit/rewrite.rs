//! Turns a batch into text. Each part is a splice of the old text that holds whatever the others do, and they are
//! joined in one pass.

use std::collections::BTreeMap;
use std::ops::Range;

use toml_writer::ToTomlKey;

use super::batch::{Anchor, Batch, Cells, Entry};
use super::pair;
use crate::Splice;
use crate::column::NAME_KEY;
use crate::layout::{Container, Layout, Place, inline_record};
use crate::table::{Cell, Role};

const INDENT: &str = "  ";

impl<'t> Batch<'t> {
    pub(super) fn splice(&self) -> Splice {
        let mut parts = self.column_parts();
        for (&row, cells) in &self.changed {
            if self.stays(row) {
                parts.extend(self.cell_parts(row, cells));
            }
        }
        parts.extend(self.removed.iter().map(|&row| self.layout().cut(self.span(row), self.span(row).start)));
        parts.extend(self.moved.iter().map(|&row| self.lifted(row)));
        parts.extend(self.entry_parts());
        parts.retain(|part| !part.is_empty());
        let start = parts.iter().map(|part| part.range.start).min().unwrap_or(0);
        let end = parts.iter().map(|part| part.range.end).max().unwrap_or(0);
        let smallest = Splice::between(&self.table.text[start..end], &joined(&self.table.text, start..end, parts));
        Splice { range: start + smallest.range.start..start + smallest.range.end, ..smallest }
    }

    fn layout(&self) -> Layout<'t> {
        Layout(&self.table.text)
    }

    fn span(&self, row: usize) -> Range<usize> {
        self.table.rows[row].span.range()
    }

    fn stays(&self, row: usize) -> bool {
        !self.removed.contains(&row) && !self.moved.contains(&row)
    }

    fn has_sections(&self) -> bool {
        self.table.row_container == Container::Sections
    }

    fn pair(&self, role: Role, value: &str) -> String {
        pair(if let Role::Column(column) = role { &self.columns[usize::from(column)].name } else { NAME_KEY }, value)
    }

    fn cell_parts(&self, row: usize, changes: &Cells) -> Vec<Splice> {
        let (layout, cells) = (self.layout(), self.table.cells_of(row));
        let is_emptied = |cell: &Cell| changes.get(&cell.role) == Some(&None);
        let kept: Vec<_> = cells.iter().filter(|cell| !is_emptied(cell)).collect();
        let mut parts = Vec::new();
        for cell in &kept {
            let Role::Column(column) = cell.role else { continue };
            let [old, new] = [&self.table.columns, &self.columns].map(|all| &all[usize::from(column)].name);
            if old != new {
                let key = layout.tokens(cell.range()).next();
                parts.extend(key.map(|(_, range)| Splice { range, text: new.to_toml_key() }));
            }
        }
        let mut added: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for (&role, value) in changes {
            match (self.table.cell(row, role), value) {
                (Some(cell), Some(text)) => parts.push(Splice { range: cell.value.range(), text: text.clone() }),
                (None, Some(text)) => {
                    let index = kept.iter().rposition(|cell| cell.role < role).map_or(0, |earlier| earlier + 1);
                    added.entry(index).or_default().push(self.pair(role, text));
                }
                (_, None) => {}
            }
        }
        for (index, pairs) in added {
            let place = Place::before(index, kept.len(), |index| kept[index].range());
            let separator = if self.has_sections() { layout.newline() } else { ", " };
            parts.push(layout.add_pair(self.span(row), place, &pairs.join(separator)));
        }
        // Neighbours go as one, or the comma before the first of them would be left over.
        let runs = cells.chunk_by(|one, next| is_emptied(one) == is_emptied(next)).filter(|run| is_emptied(&run[0]));
        parts.extend(runs.map(|run| layout.remove(run[0].range().start..run[run.len() - 1].range().end)));
        parts
    }

    fn remark(&self, row: usize) -> Option<Range<usize>> {
        self.layout().remark(self.span(row))
    }

    /// Takes a row away with its comments.
    fn lifted(&self, row: usize) -> Splice {
        let span = self.span(row);
        let end = self.remark(row).map_or(span.end, |remark| remark.end);
        self.layout().cut(span.start..end, end)
    }

    /// The text of a row with splices made in it. In a list it has no comma, and in sections it ends with its line.
    fn rewritten(&self, row: usize, parts: Vec<Splice>) -> String {
        let mut span = self.span(row);
        if self.has_sections() {
            span.end = self.layout().line_end(span.end);
        }
        joined(&self.table.text, span, parts).trim_end_matches(['\r', '\n']).to_owned()
    }

    /// An entry without its indent and its line ending.
    fn entry_text(&self, entry: &Entry) -> String {
        let comma = if self.has_sections() { "" } else { "," };
        match entry {
            Entry::Comment(text) => format!("# {text}"),
            Entry::New(cells) => {
                let pairs: Vec<_> =
                    cells.iter().filter_map(|(role, value)| Some(self.pair(*role, value.as_ref()?))).collect();
                if self.has_sections() { self.layout().section("rows", &pairs) } else { inline_record(&pairs) + comma }
            }
            Entry::Copy(row, cells) => {
                let mut parts = self.cell_parts(*row, cells);
                let remark = self.remark(*row).filter(|_| self.has_sections());
                parts.extend(remark.map(|range| Splice { range, text: String::new() }));
                self.rewritten(*row, parts) + comma
            }
            Entry::Moved(row) => {
                let remark = self.remark(*row).filter(|_| !self.has_sections()).unwrap_or_default();
                let parts = self.changed.get(row).map_or(Vec::new(), |cells| self.cell_parts(*row, cells));
                self.rewritten(*row, parts) + comma + &self.table.text[remark]
            }
        }
    }

    /// Where an anchor's entries go, and their indent.
    fn position(&self, anchor: Anchor) -> (usize, &'t str) {
        let layout = self.layout();
        let indent = |at| layout.indent(at).unwrap_or(INDENT);
        let below = |at| if layout.rest_of_line(at).is_some() { layout.line_end(at) } else { at };
        let above = |at| layout.indent(at).map(|indent| (at - indent.len(), indent));
        let first_row = || above(self.table.rows.first()?.span.range().start);
        match (anchor, &self.table.row_container) {
            (Anchor::After(row), _) => {
                let span = self.span(row);
                (below(layout.comma_end(span.end).unwrap_or(span.end)), indent(span.start))
            }
            (Anchor::Under(comment), _) => (layout.line_end(comment.start), indent(comment.start)),
            (Anchor::Above(comment), _) => above(comment.start).unwrap_or((comment.start, INDENT)),
            (Anchor::Start, Container::List(brackets)) => first_row().unwrap_or((below(brackets.start + 1), INDENT)),
            (Anchor::Start, Container::Sections) => first_row().unwrap_or((self.table.text.len(), "")),
            (Anchor::Start, Container::Missing) => (self.table.text.len(), INDENT),
        }
    }

    fn entry_parts(&self) -> Vec<Splice> {
        let (text, layout, newline) = (&self.table.text, self.layout(), self.layout().newline());
        let mut groups: BTreeMap<usize, (String, bool)> = BTreeMap::new();
        for (anchor, entry) in &self.entries {
            let (at, indent) = self.position(*anchor);
            let (lines, follows_row) = groups.entry(at).or_insert((String::new(), matches!(anchor, Anchor::After(_))));
            let gap = if self.has_sections() && *follows_row { newline } else { "" };
            lines.extend([gap, indent, &self.entry_text(entry), newline]);
            *follows_row = !matches!(entry, Entry::Comment(_));
        }
        let mut parts = Vec::new();
        if let Some(last) = self.table.row_count().checked_sub(1).filter(|last| self.stays(*last)) {
            let end = self.span(last).end;
            if !self.has_sections() && layout.comma_end(end).is_none() && groups.range(end..).next().is_some() {
                parts.push(Splice::insert(end, ",".into()));
            }
        }
        parts.extend(groups.into_iter().map(|(at, (lines, _))| match self.table.row_container {
            Container::Missing => layout.add_paragraph(&format!("rows = [{newline}{lines}]")),
            _ if matches!(&text[..at], "" | "\u{feff}") || text[..at].ends_with('\n') => Splice::insert(at, lines),
            _ => Splice::insert(at, format!("{newline}{lines}")),
        }));
        parts
    }
}

/// A range of `text` with splices made in it. They may overlap in what they remove.
pub(super) fn joined(text: &str, range: Range<usize>, mut parts: Vec<Splice>) -> String {
    parts.sort_by_key(|part| (part.range.start, !part.range.is_empty()));
    let (mut result, mut done) = (String::with_capacity(range.len()), range.start);
    for part in parts {
        result.extend([&text[done..part.range.start.max(done)], &part.text]);
        done = done.max(part.range.end);
    }
    result + &text[done..range.end.max(done)]
}
