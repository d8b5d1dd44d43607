//! What the formats that are text have in common.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::remarks::quoted;
use crate::{Remark, Remarks};

/// The text of a file, with `\n` at the end of each line. A byte-order mark overrides the encoding.
pub(crate) fn decoded<'a>(bytes: &'a [u8], encoding: &'static Encoding, remarks: &mut Remarks) -> Cow<'a, str> {
    let (text, _, is_damaged) = encoding.decode(bytes);
    if is_damaged {
        let line = text.split('\u{fffd}').next().map_or(0, |before| before.matches('\n').count() + 1);
        remarks.add(line, &format!("letters that are not {} are replaced", encoding.name()));
    }
    if text.contains('\n') { text } else { text.replace('\r', "\n").into() }
}

pub(crate) fn utf8<'a>(bytes: &'a [u8], remarks: &mut Remarks) -> Cow<'a, str> {
    decoded(bytes, UTF_8, remarks)
}

/// The lines that are not blank, trimmed, each with its number.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// A finite number.
pub(crate) fn number(line: usize, what: &str, text: &str) -> Result<f64, Remark> {
    let parsed = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    parsed.ok_or_else(|| Remark::at(line, format!("{what} is {}, which is not a number", quoted(text.trim()))))
}

pub(crate) fn cut_short(line: usize, sign: &str) -> Remark {
    Remark::at(line, format!("the file is cut short: {sign}"))
}

/// A name as one line of a file that is being written.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A file's name without its folders, with either kind of slash.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A path without its ending, and that ending in lower case.
pub(crate) fn split_ending(path: &str) -> (&str, String) {
    match file_name(path).rsplit_once('.') {
        Some((_, ending)) => (&path[..path.len() - ending.len() - 1], ending.to_ascii_lowercase()),
        None => (path, String::new()),
    }
}
