//! Reading a TOML file, with the line of whatever is wrong.

use std::ops::{Range, RangeInclusive};

use toml_edit::{Document, Item};

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// From 1.
    pub line: usize,
    /// In words for the user.
    pub cause: String,
}

/// A parsed file.
pub struct File<'a> {
    document: Document<&'a str>,
    line_starts: Vec<usize>,
}

impl<'a> File<'a> {
    /// Parses a file that must have this number as its `format`.
    pub fn parse(text: &'a str, known_format: i64) -> Result<Self, Fault> {
        let line_starts: Vec<_> = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let document = Document::parse(text)
            .map_err(|error| fault_in(text, line_at(&line_starts, error.span()), error.message()))?;
        let file = Self { document, line_starts };
        let format = file.root().get("format");
        let cause = match format.and_then(|format| format.item.as_integer()) {
            Some(own) if own == known_format => return Ok(file),
            Some(newer) if newer > known_format => {
                format!("this is format {newer}, from a newer version; this one reads format {known_format}")
            }
            None if format.is_some() => {
                format!("format is a whole number without quotes, as in format = {known_format}")
            }
            _ => format!("the file must begin with format = {known_format}"),
        };
        Err(format.unwrap_or(file.root()).fault(cause))
    }

    /// The whole file.
    pub fn root(&self) -> Entry<'_> {
        Entry { key: "", line: 1, item: self.document.as_item(), line_starts: &self.line_starts }
    }
}

/// The parser's own words would not point at a merge conflict, nor at what a word processor has put in.
fn fault_in(text: &str, line: usize, message: &str) -> Fault {
    if let Some(index) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
        return Fault { line: index + 1, cause: "git left a merge conflict here; resolve it first".into() };
    }
    let lookalike = text.lines().nth(line - 1).into_iter().flat_map(str::chars).find_map(|letter| match letter {
        '“' | '”' | '‘' | '’' => Some("; this line has curly quotes, and TOML takes straight ones"),
        _ if letter.is_whitespace() && !letter.is_ascii() => Some("; this line has a space that is not a plain one"),
        _ => None,
    });
    Fault { line, cause: message.trim().replace('\n', "; ") + lookalike.unwrap_or_default() }
}

fn line_at(line_starts: &[usize], span: Option<Range<usize>>) -> usize {
    line_starts.partition_point(|&start| start <= span.as_ref().map_or(0, |span| span.start))
}

/// A key and what it holds.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// Empty for the whole file.
    pub key: &'a str,
    /// From 1.
    pub line: usize,
    /// What it holds.
    pub item: &'a Item,
    line_starts: &'a [usize],
}

impl<'a> Entry<'a> {
    /// A fault at its line.
    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault { line: self.line, cause: cause.into() }
    }

    /// What it has under a key, if it is a table.
    pub fn get(self, key: &str) -> Option<Self> {
        let (key, item) = self.item.as_table_like()?.get_key_value(key)?;
        Some(Self { key: key.get(), line: line_at(self.line_starts, key.span()), item, ..self })
    }

    /// Reads what it has under a key, if anything.
    pub fn read<T>(self, key: &str, read: impl FnOnce(Self) -> Result<T, Fault>) -> Result<Option<T>, Fault> {
        self.get(key).map(read).transpose()
    }

    /// All that a table has, in the file's order.
    pub fn entries(self) -> Result<Vec<Self>, Fault> {
        let wrong = || self.fault(format!("{} must be a table, under a heading in single brackets", self.key));
        Ok(self.item.as_table_like().ok_or_else(wrong)?.iter().filter_map(|(key, _)| self.get(key)).collect())
    }

    /// Reads each entry of the table under a key.
    pub fn each<T>(self, key: &str, read: impl FnMut(Self) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        self.read(key, Self::entries)?.unwrap_or_default().into_iter().map(read).collect()
    }

    /// Refuses a table with any other key, since a misspelt one would silently do nothing.
    pub fn only(self, what: &str, keys: &[&str]) -> Result<Self, Fault> {
        match self.entries()?.into_iter().find(|entry| !keys.contains(&entry.key)) {
            Some(odd) => Err(odd.fault(format!("{what} has no \"{}\"; it takes {}", odd.key, keys.join(", ")))),
            None => Ok(self),
        }
    }

    /// Its text, without spaces around it.
    pub fn text(self) -> Result<String, Fault> {
        let text = self.item.as_str().map(|text| text.trim().to_owned());
        text.ok_or_else(|| self.fault(format!("{} must be text in quotes", self.key)))
    }

    /// Its list of texts. One text alone is a list too.
    pub fn texts(self) -> Result<Vec<String>, Fault> {
        let Some(list) = self.item.as_array() else { return Ok(vec![self.text()?]) };
        let texts: Option<_> = list.iter().map(|value| Some(value.as_str()?.trim().to_owned())).collect();
        texts.ok_or_else(|| self.fault(format!("{} must be a list of names in quotes", self.key)))
    }

    /// Its number.
    pub fn number(self, range: RangeInclusive<f64>) -> Result<f64, Fault> {
        let number = self.item.as_float().or(self.item.as_integer().map(|whole| whole as f64));
        let (key, (least, most)) = (self.key, range.clone().into_inner());
        let quotes = if self.item.is_str() { ", without quotes" } else { "" };
        let wrong = || self.fault(format!("{key} must be a number from {least} to {most}{quotes}"));
        number.filter(|number| range.contains(number)).ok_or_else(wrong)
    }

    /// Whether it is on.
    pub fn truth(self) -> Result<bool, Fault> {
        self.item.as_bool().ok_or_else(|| self.fault(format!("{} must be true or false, without quotes", self.key)))
    }

    /// The meaning of whichever of some words it is.
    pub fn choice<T: Copy>(self, options: &[(&str, T)]) -> Result<T, Fault> {
        let text = self.text()?;
        let words = || Vec::from_iter(options.iter().map(|(word, _)| format!("\"{word}\""))).join(" or ");
        let chosen = options.iter().find(|(word, _)| word.eq_ignore_ascii_case(&text));
        chosen.map(|(_, meaning)| *meaning).ok_or_else(|| self.fault(format!("{} must be {}", self.key, words())))
    }
}
