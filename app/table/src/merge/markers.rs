//! Git's conflict markers, written and read.

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::Side;

/// Git makes its markers longer than this where they nest.
const MARKER_LENGTH: usize = 7;
const CAUSE_LABEL: &str = "ours: ";

/// A place where the sides differ.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conflict {
    /// The line of its first marker, from 1.
    pub line: usize,
    /// What they differ about. Git does not say. Conflicts of one cause should be settled the same way.
    pub cause: String,
    /// The lines of our side, and of theirs.
    pub sides: [String; 2],
    /// The lines between the conflict before and this one.
    above: String,
}

/// How a conflict is settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// With one side's lines.
    Only(Side),
    /// With ours and then theirs.
    Both,
}

/// A text with any number of conflicts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marked {
    conflicts: Vec<Conflict>,
    /// What follows the last conflict.
    rest: String,
    /// The lines up to the end of the last conflict.
    line_count: usize,
}

/// What follows the marker, if a line begins with one of this sign.
fn label(line: &str, sign: char) -> Option<&str> {
    let line = line.trim_start_matches('\u{feff}');
    let rest = line.trim_start_matches(sign);
    let is_marker = line.len() - rest.len() >= MARKER_LENGTH && rest.chars().next().is_none_or(char::is_whitespace);
    is_marker.then(|| rest.trim())
}

impl Marked {
    /// Reads markers in any of git's styles. The error is the line of one that is out of place.
    pub fn read(text: &str) -> Result<Self, usize> {
        enum Part {
            Side(Side),
            Ancestor,
        }
        let (mut marked, mut part) = (Self::default(), None);
        for (line, number) in text.split_inclusive('\n').zip(1..) {
            let (opening, is_closing) = (label(line, '<'), label(line, '>').is_some());
            match (&part, marked.conflicts.last_mut()) {
                (None, _) if let Some(label) = opening => {
                    let cause = label.strip_prefix(CAUSE_LABEL).unwrap_or_default().to_owned();
                    let above = std::mem::take(&mut marked.rest);
                    marked.conflicts.push(Conflict { line: number, cause, above, ..Conflict::default() });
                    part = Some(Part::Side(Side::Ours));
                }
                (Some(Part::Side(Side::Theirs)), _) if is_closing => (part, marked.line_count) = (None, number),
                _ if opening.is_some() || is_closing => return Err(number),
                (Some(Part::Side(Side::Ours)), _) if label(line, '|').is_some() => part = Some(Part::Ancestor),
                (Some(Part::Side(Side::Ours) | Part::Ancestor), _) if label(line, '=') == Some("") => {
                    part = Some(Part::Side(Side::Theirs))
                }
                (Some(Part::Side(side)), Some(conflict)) => conflict.sides[*side as usize] += line,
                (Some(_), _) => {}
                (None, _) => marked.rest += line,
            }
        }
        marked.conflicts.last().filter(|_| part.is_some()).map(|open| open.line).map_or(Ok(marked), Err)
    }

    /// Two whole texts, with a conflict wherever they differ.
    pub(super) fn between(texts: [&str; 2], cause: impl Fn(&[String; 2]) -> String) -> Self {
        let [ours, theirs] = texts.map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
        let mut marked = Self::default();
        for part in capture_diff_slices(Algorithm::Patience, &ours, &theirs) {
            let sides = [ours[part.old_range()].concat(), theirs[part.new_range()].concat()];
            match part.tag() {
                DiffTag::Equal => marked.rest += &sides[0],
                _ => marked.add_conflict(&cause(&sides), sides),
            }
        }
        marked
    }

    /// The conflicts, in order.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// The text without markers, with each conflict settled as is chosen for its number.
    pub fn settled(&self, choice: impl Fn(usize) -> Choice) -> String {
        let parts = self.conflicts.iter().enumerate().flat_map(|(number, Conflict { above, sides, .. })| {
            let is_kept = |side| choice(number) != Choice::Only(Side::other(side));
            let [ours, theirs] = Side::BOTH.map(|side| if is_kept(side) { &*sides[side as usize] } else { "" });
            [above, ours, theirs]
        });
        parts.chain([&*self.rest]).collect()
    }

    /// The text of one side alone.
    pub fn side(&self, side: Side) -> String {
        self.settled(|_| Choice::Only(side))
    }

    /// For each conflict, the lines that a side of it has in that side's text, counting from 1.
    pub fn lines_of(&self, side: Side) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.conflicts.iter().scan(1, move |line, conflict| {
            let first = *line + conflict.above.lines().count();
            *line = first + conflict.sides[side as usize].lines().count();
            Some(first..*line)
        })
    }

    /// Where a line of our side's text is in the text with its markers.
    pub fn line_with_markers(&self, line: usize) -> usize {
        let above = self.conflicts.iter().zip(self.lines_of(Side::Ours)).take_while(|(_, lines)| lines.start <= line);
        above.last().map_or(line, |(conflict, lines)| {
            let theirs = if lines.contains(&line) { 0 } else { conflict.sides[1].lines().count() + 2 };
            conflict.line + 1 + line - lines.start + theirs
        })
    }

    /// The text with its markers.
    pub fn text(&self) -> String {
        let (mut text, newline) = (String::new(), self.newline());
        let [opening, middle, closing] = ["<", "=", ">"].map(|sign| sign.repeat(MARKER_LENGTH));
        for Conflict { cause, sides: [ours, theirs], above, .. } in &self.conflicts {
            text.extend([above, &opening, " ", CAUSE_LABEL, cause, newline, ours, &middle, newline]);
            text.extend([theirs, &closing, " theirs", newline]);
        }
        text + &self.rest
    }

    fn newline(&self) -> &'static str {
        let mut parts =
            self.conflicts.iter().flat_map(|it| [&it.above, &it.sides[0], &it.sides[1]]).chain([&self.rest]);
        crate::layout::Layout(parts.find(|part| part.contains('\n')).map_or("", String::as_str)).newline()
    }

    /// The end of the text, to add what the sides agree on.
    pub(super) fn agreed(&mut self) -> &mut String {
        &mut self.rest
    }

    /// It joins the conflict before if that is of the same cause and directly above.
    pub(super) fn add_conflict(&mut self, cause: &str, mut sides: [String; 2]) {
        let cause = cause.replace(char::is_control, " ");
        let is_open = |text: &String| !text.is_empty() && !text.ends_with('\n');
        if is_open(&self.rest) || sides.iter().any(is_open) {
            let newline = self.newline();
            sides.iter_mut().chain([&mut self.rest]).filter(|text| is_open(text)).for_each(|text| *text += newline);
        }
        let added: usize = sides.iter().map(|side| side.lines().count()).sum();
        match self.conflicts.last_mut().filter(|last| self.rest.is_empty() && last.cause == cause) {
            Some(last) => last.sides.iter_mut().zip(sides).for_each(|(side, more)| *side += &more),
            None => {
                let (line, above) = (self.line_count + self.rest.lines().count() + 1, std::mem::take(&mut self.rest));
                self.conflicts.push(Conflict { line, cause, sides, above });
                self.line_count = line + 2;
            }
        }
        self.line_count += added;
    }
}
