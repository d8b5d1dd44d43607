//! Cells as a file has them, before their column has a type.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{Remark, dates, numbers};
use crate::MAX_CELLS;

/// What a spreadsheet shows in place of a value that it could not work out.
const ERRORS: [&str; 12] = [
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!", "#ERROR!", "#WERT!", "#NV",
];
/// How spreadsheets in other languages write true and false.
const TRUTHS: [(&str, &str); 4] = [("WAHR", "FALSCH"), ("VRAI", "FAUX"), ("VERDADERO", "FALSO"), ("ИСТИНА", "ЛОЖЬ")];
/// What people and programs put where there is no number.
const PLACEHOLDERS: [&str; 8] = ["-", "–", "—", "n/a", "na", "nan", "null", "none"];

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only workbooks have typed cells"))]
pub(super) enum Raw<'t> {
    #[default]
    Empty,
    /// Tidied text, which may spell a number, a truth or a date.
    Typed(Cow<'t, str>),
    /// Text that the file marks as text.
    Verbatim(Cow<'t, str>),
    Number(f64),
    Bool(bool),
    /// A workbook's date or time, as ISO 8601 writes it.
    Date(Box<str>),
    /// A formula whose result the workbook does not hold.
    Uncalculated,
}

impl<'t> Raw<'t> {
    /// A field of a file. Only our own exports guard their spaces, so elsewhere `'Til Dawn ` keeps its apostrophe.
    pub fn of(text: Cow<'t, str>, is_export: bool) -> Self {
        let text = if is_export && unguarded(&text).is_some() { text } else { tidied(text) };
        match unguarded(&text).filter(|rest| is_export || !rest.starts_with(' ')) {
            Some(rest) => Self::Verbatim(rest.to_owned().into()),
            None if text.is_empty() => Self::Empty,
            None => Self::Typed(text),
        }
    }

    pub fn is_filled(&self) -> bool {
        *self != Self::Empty
    }

    /// As a column of text holds it.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Empty | Self::Uncalculated => "".into(),
            Self::Typed(text) | Self::Verbatim(text) => text.as_ref().into(),
            Self::Number(number) => numbers::tidied_float(*number).to_string().into(),
            Self::Bool(on) => on.to_string().into(),
            Self::Date(date) => date.as_ref().into(),
        }
    }

    pub fn is_number(&self) -> bool {
        match self {
            Self::Typed(text) => numbers::spelled(text).is_some(),
            other => matches!(other, Self::Number(_)),
        }
    }

    /// Whether it could name a column: it is text that spells no value.
    pub fn is_word(&self) -> bool {
        match self {
            Self::Typed(text) => !self.is_number() && truth(text).is_none() && !dates::is_date(text),
            other => matches!(other, Self::Verbatim(_)),
        }
    }
}

/// A line of a file, or a row of a sheet, that has something in it.
#[derive(Debug, Default)]
pub(super) struct Record<'t> {
    pub line: usize,
    /// Whether an empty line comes before it.
    pub follows_gap: bool,
    pub cells: Vec<Raw<'t>>,
}

impl<'t> Record<'t> {
    pub fn cell(&self, field: usize) -> &Raw<'t> {
        self.cells.get(field).unwrap_or(&Raw::Empty)
    }

    pub fn filled(&self) -> impl Iterator<Item = &Raw<'t>> + Clone {
        self.cells.iter().filter(|cell| cell.is_filled())
    }

    pub fn width(&self) -> usize {
        self.filled().count()
    }
}

/// About as many of the shortest rows as fit in a table's file.
const MAX_RECORDS: usize = 1_000_000;

pub(super) fn check_record_count(count: usize) -> Result<(), Remark> {
    if count > MAX_RECORDS {
        return Err(Remark::new(0, format!("the file is over the limit of {MAX_RECORDS} rows")));
    }
    Ok(())
}

pub(super) fn check_cell_count(count: usize) -> Result<(), Remark> {
    if count > MAX_CELLS {
        return Err(Remark::new(0, format!("the file is over the limit of {MAX_CELLS} cells")));
    }
    Ok(())
}

pub(super) fn truth(text: &str) -> Option<bool> {
    if text.eq_ignore_ascii_case("true") || TRUTHS.iter().any(|(yes, _)| *yes == text) {
        Some(true)
    } else {
        (text.eq_ignore_ascii_case("false") || TRUTHS.iter().any(|(_, no)| *no == text)).then_some(false)
    }
}

/// LibreOffice numbers some of its errors, and a column that is too narrow is saved as `###`.
pub(super) fn is_error(text: &str) -> bool {
    ERRORS.contains(&text) || text == "###" || text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok())
}

pub(super) fn is_placeholder(text: &str) -> bool {
    PLACEHOLDERS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// A value in a message: on one line, and not too long.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let start: String =
        text.chars().take(LONGEST).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    format!("\"{start}{}\"", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}

/// Text with a `'` in front if a spreadsheet or an import would take it for something else.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// The text behind the `'` that [`guarded`] gave it, if it has one.
pub fn unguarded(text: &str) -> Option<&str> {
    text.strip_prefix('\'').filter(|text| needs_guard(text))
}

fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_figure = |letter: char| letter.is_ascii_digit() || " .,:/-%()$€£¥".contains(letter);
    let is_figures = text.contains(|letter: char| letter.is_ascii_digit())
        && text.split(is_figure).all(|word| word.is_empty() || dates::is_date_word(word));
    text.starts_with(['=', '+', '-', '@'])
        || tidied(text.into()) != text
        || is_figures && !dates::is_iso(text)
        || numbers::spelled(text).is_some()
        || truth(text).is_some()
        || is_error(text)
}

/// Without what nobody can see: outer spaces, the kind of a space or of a line break, and how an accent is stored.
fn tidied(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_stray = |letter: char| letter.is_whitespace() || matches!(letter, '\0' | '\u{200b}' | '\u{feff}');
    let is_no_break = |letter| matches!(letter, '\u{a0}' | '\u{2007}' | '\u{202f}');
    // Composing everything would also swap the variant kanji of people's names.
    let is_loose = |letter| matches!(letter, '\u{300}'..='\u{36f}' | '\u{1160}'..='\u{11ff}' | '\u{3099}' | '\u{309a}');
    let mut text = match text {
        Cow::Borrowed(text) => Cow::Borrowed(text.trim_matches(is_stray)),
        Cow::Owned(text) => Cow::Owned(text.trim_matches(is_stray).to_owned()),
    };
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if !text.is_ascii() && text.contains(is_no_break) {
        text = text.replace(is_no_break, " ").into();
    }
    if !text.is_ascii() && text.contains(is_loose) {
        text = text.nfc().collect();
    }
    text
}
