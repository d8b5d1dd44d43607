//! What is said about a file: why it is refused, or what was made of it.

use std::fmt;

/// One thing to tell the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// The line that it is about, from 1, or 0 for the file as a whole.
    pub line: usize,
    /// In plain words.
    pub text: String,
}

impl Remark {
    /// About one line.
    pub fn at(line: usize, text: impl Into<String>) -> Self {
        Self { line, text: text.into() }
    }

    /// About the whole file.
    pub fn whole(text: impl Into<String>) -> Self {
        Self::at(0, text)
    }

    /// With the name of the file that it is about, as `file:line: text`.
    pub fn in_file(&self, file: &str) -> String {
        match self.line {
            0 => format!("{file}: {}", self.text),
            line => format!("{file}:{line}: {}", self.text),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// What was left out or changed. Each kind is listed once, with its first line and how often it happened.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remarks(Vec<(Remark, usize)>);

impl Remarks {
    /// Notes one more case of a kind.
    pub fn add(&mut self, line: usize, text: &str) {
        self.count(line, text, 1);
    }

    /// Notes several cases of a kind, or none.
    pub fn count(&mut self, line: usize, text: &str, cases: usize) {
        match self.0.iter_mut().find(|(remark, _)| remark.text == text) {
            Some((_, count)) => *count += cases,
            None if cases > 0 => self.0.push((Remark::at(line, text), cases)),
            None => {}
        }
    }

    /// One for each kind.
    pub fn list(&self) -> impl Iterator<Item = Remark> {
        self.0.iter().map(|(remark, count)| match count {
            1 => remark.clone(),
            count => Remark::at(remark.line, format!("{remark} ({count} times)")),
        })
    }
}

/// A user's text in quotes, cut short so that a binary file cannot fill the message.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown = text[..text.floor_char_boundary(LONGEST)].replace(char::is_control, " ");
    format!("\"{shown}{}\"", if text.len() > LONGEST { "…" } else { "" })
}
