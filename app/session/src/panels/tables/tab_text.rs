//! Cells as spreadsheets put them on the clipboard: tabs between them, and a line for each row.
//!
//! It is not CSV. An empty line is a row, and a cell that starts with a quotation mark need not be quoted.

use beatwright_plugin::Value;
use beatwright_table::import::{guarded, tidied_decimal, tidied_float};

pub(super) fn join(rows: impl Iterator<Item = Vec<String>>) -> String {
    let field = |text: &String| match text.contains(['\t', '\n', '\r']) || text.starts_with('"') {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text.clone(),
    };
    let lines: Vec<_> = rows.map(|cells| cells.iter().map(field).collect::<Vec<_>>().join("\t")).collect();
    // An empty last line has to be ended to count.
    lines.join("\n") + if lines.last().is_some_and(String::is_empty) { "\n" } else { "" }
}

pub(super) fn split(text: &str) -> Vec<Vec<String>> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let (mut rest, mut rows, mut cells) = (text.strip_suffix('\n').unwrap_or(&text), Vec::new(), Vec::new());
    loop {
        let (field, length) = quoted(rest).unwrap_or_else(|| {
            let length = rest.find(['\t', '\n']).unwrap_or(rest.len());
            (rest[..length].to_owned(), length)
        });
        cells.push(field);
        if !rest[length..].starts_with('\t') {
            rows.push(std::mem::take(&mut cells));
        }
        let Some(after) = rest.get(length + 1..) else { return rows };
        rest = after;
    }
}

/// The field at the start and its length, if it is quoted because it had to be.
fn quoted(text: &str) -> Option<(String, usize)> {
    let (mut rest, mut field) = (text.strip_prefix('"')?, String::new());
    loop {
        let (part, after) = rest.split_once('"')?;
        field.push_str(part);
        let Some(more) = after.strip_prefix('"') else {
            let ends_here = after.is_empty() || after.starts_with(['\t', '\n']);
            return (ends_here && field.contains(['\t', '\n', '"'])).then(|| (field, text.len() - after.len()));
        };
        field.push('"');
        rest = more;
    }
}

/// A value written so that a spreadsheet reads the same.
pub(super) fn for_spreadsheet(value: &Value) -> String {
    match value {
        Value::Bool(on) => if *on { "TRUE" } else { "FALSE" }.into(),
        // A spreadsheet shows fractions to one digit, and copies what it shows, so 1/12 would come back as 0.
        Value::Exact(number) if number.to_decimal().is_none() && number.denominator() > 9 => {
            number.to_f64().to_string()
        }
        // A spreadsheet takes `1/3` for a date, but `0 1/3` for a third.
        Value::Exact(number) if number.to_decimal().is_none() && number.numerator().abs() < number.denominator() => {
            let sign = if number.numerator() < 0 { "-" } else { "" };
            format!("{sign}0 {}/{}", number.numerator().abs(), number.denominator())
        }
        Value::Text(text) => guarded(text).into(),
        other => other.to_string(),
    }
}

/// Text without the apostrophe that kept it text in a spreadsheet.
pub(super) fn unguarded(text: &str) -> &str {
    beatwright_table::import::unguarded(text).unwrap_or(text)
}

/// A number without the grouping and the percent sign that a spreadsheet shows it with. Where one comma or point could
/// be either kind of mark, it is left for the cell to read or refuse.
pub(super) fn plain_number(text: &str) -> String {
    let mut text = text.trim().replace(['\u{a0}', '\u{202f}', '\u{2019}'], "");
    let repeats = |mark: &char| text.matches(*mark).count() > 1;
    let first_of_both =
        text.chars().find(|mark| matches!(mark, ',' | '.')).filter(|_| text.contains(',') && text.contains('.'));
    if let Some(grouping) = first_of_both.or_else(|| [',', '.'].into_iter().find(repeats)) {
        let is_group = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count() == 3;
        if text.split(grouping).skip(1).all(is_group) {
            text = text.replace(grouping, "").replace(',', ".");
        }
    }
    // As many digits as a spreadsheet shows or keeps stand for the fraction that they come from.
    let decimal = text.replace(',', ".");
    match (decimal.split_once('.').map_or(0, |(_, places)| places.len()), decimal.parse(), decimal.parse()) {
        (12.., Ok(float), _) => return tidied_float(float).to_string(),
        (7.., _, Ok(shown)) => return tidied_decimal(shown).to_string(),
        _ => {}
    }
    let share = text.strip_suffix('%').and_then(|percent| percent.parse::<beatwright_time::Fraction>().ok());
    share.and_then(|percent| percent.checked_div(100.into())).map_or(text, |share| share.to_string())
}
