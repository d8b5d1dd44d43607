//! CSV and TSV.
//!
//! The fields are split here since the `csv` crate takes the rest of a file for one field when a quote is never closed,
//! and splits a quoted field that has a space before it. Both would be silent misreads.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::Remark;
use super::cell::{Raw, Record, check_cell_count, check_record_count};
use super::header::is_known_header;
use crate::column::NAME_KEY;

/// In rising order of preference: text and numbers have commas far more often than semicolons or tabs.
const SEPARATORS: [char; 4] = ['|', ',', ';', '\t'];
/// How many records the separator is told from.
const SAMPLE: usize = 100;
/// As many as a spreadsheet has.
const MAX_FIELDS: usize = 16_384;

pub(super) fn decode<'b>(bytes: &'b [u8], label: Option<&str>) -> Result<Cow<'b, str>, Remark> {
    let encoding = label.map_or(Ok(UTF_8), |label| {
        Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            Remark::new(0, format!("there is no encoding \"{label}\"; some are windows-1252, shift_jis and utf-16le"))
        })
    })?;
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    let has_zeros = || text.lines().next().is_some_and(|line| line.contains('\0'));
    if is_malformed || has_zeros() {
        let line = 1 + line_breaks(&text[..text.find(['\u{fffd}', '\0']).unwrap_or(0)]);
        let cause = format!(
            "this is not {} text; save it as \"CSV UTF-8\", or name its encoding with --encoding, such as \
             windows-1252, shift_jis or utf-16le",
            encoding.name()
        );
        return Err(Remark::new(line, cause));
    }
    Ok(text)
}

/// The records that have something in them, and the separator.
pub(super) fn records(text: &str, separator: Option<char>) -> Result<(Vec<Record<'_>>, char), Remark> {
    let declared = declared_separator(text);
    let rest = if declared.is_some() { &text[text.find(['\r', '\n']).unwrap_or(text.len())..] } else { text };
    let separator = separator.or(declared).unwrap_or_else(|| likeliest_separator(rest));
    let (mut records, mut cell_count) = (Vec::new(), 0);
    for record in Splitter::new(rest, separator) {
        let record = record?;
        cell_count += record.cells.len();
        check_cell_count(cell_count)?;
        records.push(record);
        check_record_count(records.len())?;
    }
    Ok((records, separator))
}

/// Excel's `sep=;` line.
fn declared_separator(text: &str) -> Option<char> {
    let (key, rest) = text.trim_start_matches('"').split_at_checked(4)?;
    rest.chars().next().filter(|letter| key.eq_ignore_ascii_case("sep=") && !matches!(letter, '\r' | '\n' | '"'))
}

/// The one that splits the most records, and those the most evenly.
fn likeliest_separator(text: &str) -> char {
    let score = |separator: char| {
        let sample: Vec<_> = Splitter::new(text, separator).take(SAMPLE).map_while(Result::ok).collect();
        let mut counts: Vec<_> = sample.iter().map(|record| record.cells.len()).filter(|count| *count > 1).collect();
        counts.sort_unstable();
        let even = counts.chunk_by(PartialEq::eq).map(|same| (same.len(), same[0])).max();
        (sample.iter().any(is_known_header), counts.len(), even, separator != '|')
    };
    SEPARATORS.into_iter().max_by_key(|separator| score(*separator)).unwrap_or(',')
}

fn line_breaks(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

struct Splitter<'t> {
    rest: &'t str,
    separator: char,
    line: usize,
    is_export: bool,
}

impl<'t> Splitter<'t> {
    fn new(text: &'t str, separator: char) -> Self {
        Self { rest: text, separator, line: 1, is_export: text.trim_start_matches('"').starts_with(NAME_KEY) }
    }

    fn record(&mut self) -> Result<Vec<Raw<'t>>, Remark> {
        let mut cells = Vec::new();
        loop {
            cells.push(Raw::of(self.field()?, self.is_export));
            let Some(rest) = self.rest.strip_prefix(self.separator) else { break };
            self.rest = rest;
            if cells.len() == MAX_FIELDS {
                return Err(Remark::new(self.line, format!("this line is over the limit of {MAX_FIELDS} fields")));
            }
        }
        self.rest = self.rest.strip_prefix('\r').unwrap_or(self.rest);
        self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
        self.line += 1;
        Ok(cells)
    }

    fn field(&mut self) -> Result<Cow<'t, str>, Remark> {
        let (ends, separator) = ([self.separator, '\r', '\n'], self.separator);
        let is_space = |letter: char| matches!(letter, ' ' | '\u{a0}') && letter != separator;
        if let Some(inside) = self.rest.trim_start_matches(is_space).strip_prefix('"') {
            let unpaired =
                || Remark::new(self.line, "a quote opens a field here, and none closes it; add or remove one");
            let close = closing_quote(inside).ok_or_else(unpaired)?;
            let (field, after) = (&inside[..close], inside[close + 1..].trim_start_matches(is_space));
            if after.is_empty() || after.starts_with(ends) {
                self.rest = after;
                self.line += line_breaks(field);
                return Ok(if field.contains('"') { field.replace("\"\"", "\"").into() } else { field.into() });
            }
            // Otherwise the quotes are part of the text, as in `"Big" Bob`.
            if field.contains(ends) {
                return Err(unpaired());
            }
        }
        let field;
        (field, self.rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        Ok(field.into())
    }
}

/// The first quote that is not doubled.
fn closing_quote(inside: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let quote = from + inside[from..].find('"')?;
        if !inside[quote + 1..].starts_with('"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}

impl<'t> Iterator for Splitter<'t> {
    type Item = Result<Record<'t>, Remark>;

    fn next(&mut self) -> Option<Self::Item> {
        let first_line = self.line;
        while !self.rest.is_empty() {
            let line = self.line;
            match self.record() {
                Ok(cells) if !cells.iter().any(Raw::is_filled) => {}
                cells => return Some(cells.map(|cells| Record { line, follows_gap: line > first_line, cells })),
            }
        }
        None
    }
}
