//! Dates. A table has no type for them, so they become text such as `2024-01-31`, which sorts and has one meaning.

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// How to read 01/02/2024.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// As the first of February.
    DayFirst,
    /// As the second of January.
    MonthFirst,
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(['-', '/', '.', ',', ' ']).filter(|part| !part.is_empty())
}

fn small_number(part: &str) -> Option<usize> {
    part.parse().ok().filter(|_| part.len() <= 2)
}

fn named_month(part: &str) -> Option<usize> {
    let is_it = |month: &&str| month.eq_ignore_ascii_case(part) || month[..3].eq_ignore_ascii_case(part);
    MONTHS.iter().position(is_it).map(|index| index + 1)
}

/// Whether a spreadsheet takes a word for part of a date or a time.
pub(super) fn is_date_word(word: &str) -> bool {
    named_month(word).is_some() || ["am", "pm", "t", "sept"].iter().any(|other| other.eq_ignore_ascii_case(word))
}

/// The date that some text spells with a four-digit year. `order` counts only where nothing else tells.
pub(super) fn in_iso(text: &str, order: DateOrder) -> Option<String> {
    let mut parts = parts(text);
    let ([first, second, third], None) = ([parts.next()?, parts.next()?, parts.next()?], parts.next()) else {
        return None;
    };
    let year = |part: &str| part.parse::<usize>().ok().filter(|year| part.len() == 4 && (1900..2200).contains(year));
    let (year, month, day) = match (named_month(first), named_month(second)) {
        (Some(month), _) => (year(third)?, month, small_number(second)?),
        (_, Some(month)) => (year(third)?, month, small_number(first)?),
        _ if text.contains([',', ' ']) && !text.contains('.') => return None,
        _ if first.len() == 4 => (year(first)?, small_number(second)?, small_number(third)?),
        _ if order == DateOrder::DayFirst || text.contains('.') => {
            (year(third)?, small_number(second)?, small_number(first)?)
        }
        _ => (year(third)?, small_number(first)?, small_number(second)?),
    };
    ((1..=12).contains(&month) && (1..=31).contains(&day)).then(|| format!("{year}-{month:02}-{day:02}"))
}

pub(super) fn is_date(text: &str) -> bool {
    in_iso(text, DateOrder::DayFirst).or_else(|| in_iso(text, DateOrder::MonthFirst)).is_some()
}

pub(super) fn is_iso(text: &str) -> bool {
    in_iso(text, DateOrder::DayFirst).is_some_and(|iso| iso == text)
}

/// Whether it is like `03-Jan` or `01/03/27`, which is what spreadsheets make of a typed 1/3.
pub(super) fn is_day_and_month(text: &str) -> bool {
    match parts(text).take(4).collect::<Vec<_>>()[..] {
        [one, other] => {
            named_month(one).and(small_number(other)).or(named_month(other).and(small_number(one))).is_some()
        }
        [_, _, year] if year.len() == 2 => text.split('/').filter_map(small_number).count() == 3,
        _ => false,
    }
}
