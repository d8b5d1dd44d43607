//! Numbers as spreadsheets write them: with either decimal mark, in groups of thousands, and rounded.

use std::borrow::Cow;

use beatwright_plugin::Value;
use beatwright_time::Fraction;
use unicode_normalization::UnicodeNormalization;

use crate::number::Number;

/// As many digits as a spreadsheet keeps of a number.
const KEPT_DIGITS: usize = 15;
/// The finest fraction that is recognised in a number that has all its digits.
const LARGEST_DENOMINATOR: i64 = 10_000;
/// The finest grid of a chart.
const FINEST_GRID: i64 = 192;

/// What stands before a number's decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl Mark {
    pub(super) fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }

    fn letter(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    pub(super) fn name(self) -> &'static str {
        if self == Self::Point { "point" } else { "comma" }
    }
}

/// What some text means as a number.
#[derive(Clone, Copy, Debug)]
pub(super) enum Spelled {
    /// The same with either decimal mark.
    Plain(Number),
    /// A number only with this decimal mark.
    Marked(Mark, Number),
    /// Its one mark may stand before decimals or between thousands.
    Either { mark: Mark, decimal: Number, whole: Number },
}

pub(super) fn spelled(text: &str) -> Option<Spelled> {
    if let Ok(whole) = text.parse::<i32>() {
        return Some(Spelled::Plain(Number::whole(whole.into())));
    }
    if text.starts_with(char::is_alphabetic) {
        return None;
    }
    let text = in_ascii(text);
    if !text.contains(['.', ',']) {
        return with_mark(&text, Mark::Point).map(Spelled::Plain);
    }
    match (with_mark(&text, Mark::Point), with_mark(&text, Mark::Comma)) {
        (Some(decimal), Some(whole)) if text.contains('.') => {
            Some(Spelled::Either { mark: Mark::Point, decimal, whole })
        }
        (Some(whole), Some(decimal)) => Some(Spelled::Either { mark: Mark::Comma, decimal, whole }),
        (Some(number), None) => Some(Spelled::Marked(Mark::Point, number)),
        (None, number) => number.map(|number| Spelled::Marked(Mark::Comma, number)),
    }
}

/// Whether a decimal such as `1.125` is also a whole number with a mark between its thousands.
pub(crate) fn could_be_thousands(text: &str) -> bool {
    matches!(spelled(text), Some(Spelled::Either { .. }))
}

/// Whether reading a number would lose something of its text, as with `007`, the metre `4/4` and a long serial number.
pub(super) fn is_code(text: &str) -> bool {
    if let Some((above, below)) = text.split_once('/') {
        let reduced = || text.parse::<Fraction>().ok().map(Fraction::denominator);
        return !above.contains(' ') && (below.trim().parse().ok() != reduced() || below.trim() == "1");
    }
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]) || is_digits && text.parse::<i64>().is_err()
}

/// Whether it is a number with a currency or a short unit, such as `$15` or `120 ms`.
pub(super) fn has_unit(text: &str) -> bool {
    let bare = text.trim_matches(['$', '€', '£', '¥', ' ']);
    let bare = bare.rsplit_once(' ').filter(|(_, unit)| unit.chars().count() <= 3).map_or(bare, |(number, _)| number);
    bare != text && spelled(bare).is_some()
}

/// With the digits and signs of an East Asian keyboard, and with `½`, as ASCII.
fn in_ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::new();
    for letter in text.chars() {
        match letter {
            '\u{ff01}'..='\u{ff5e}' | '\u{2009}' => plain.extend(letter.nfkc()),
            '¼'..='¾' | '⅐'..='⅞' => {
                plain.extend(plain.ends_with(|last: char| last.is_ascii_digit()).then_some(' '));
                plain.extend(letter.nfkc().map(|part| if part == '⁄' { '/' } else { part }));
            }
            '−' => plain.push('-'),
            '’' => plain.push('\''),
            other => plain.push(other),
        }
    }
    plain.into()
}

fn with_mark(text: &str, mark: Mark) -> Option<Number> {
    if let Some(hundredths) = text.strip_suffix('%').filter(|rest| !rest.contains('%')) {
        return with_mark(hundredths.trim_end(), mark)?.over(Number::whole(100)).ok();
    }
    if text.contains('/') {
        return text.parse().ok().map(Number::Exact);
    }
    let (sign, size) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    let (units, rest) = size.split_at(size.find([mark.letter(), 'e', 'E']).unwrap_or(size.len()));
    let decimals = rest.strip_prefix(mark.letter());
    // "1." numbers an item of a list.
    if decimals.is_some_and(|decimals| !decimals.starts_with(|first: char| first.is_ascii_digit())) {
        return None;
    }
    let units = ungrouped(units, mark)?;
    let plain = match decimals {
        Some(decimals) => format!("{sign}{units}.{decimals}"),
        None => format!("{sign}{units}{rest}"),
    };
    let number = Number::read(&plain).ok()?;
    let digits = plain.trim_start_matches(['-', '+', '0', '.']).bytes().take_while(|byte| !byte.is_ascii_alphabetic());
    let is_rounded = decimals.is_some() && digits.filter(u8::is_ascii_digit).count() >= KEPT_DIGITS;
    Some(if is_rounded { plain.parse().ok().and_then(intended).unwrap_or(number) } else { number })
}

/// The digits of a whole number that may have marks between its thousands, or between its lakhs.
fn ungrouped(units: &str, decimal: Mark) -> Option<Cow<'_, str>> {
    let Some(between) = units.chars().find(|letter| !letter.is_ascii_digit()) else { return Some(units.into()) };
    let groups: Vec<_> = units.split(between).collect();
    let [first, middle @ .., last] = &groups[..] else { return None };
    let is_grouped = [decimal.other().letter(), ' ', '\''].contains(&between)
        && groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && middle.iter().all(|group| group.len() == 3 || group.len() == 2 && between == ',')
        && last.len() == 3;
    is_grouped.then(|| groups.concat().into())
}

/// What a workbook's floating-point number stands for.
pub(super) fn from_float(float: f64) -> Option<Number> {
    let shortest = float.to_string();
    let is_short = shortest.len() < KEPT_DIGITS || float.fract() == 0.0;
    if is_short { None } else { intended(float) }.or_else(|| Number::read(&shortest).ok())
}

/// The number that a spreadsheet's stands for: 1/3 for 0.333333333333333, and 0.3 for 0.30000000000000004.
pub fn tidied_float(float: f64) -> Value {
    from_float(float).map_or(Value::Number(float), Value::from)
}

/// The fraction of a beat that a spreadsheet shows as this decimal, if there is one: 1/12 for 0.083333333.
pub fn tidied_decimal(shown: Fraction) -> Value {
    on_grid(Number::Exact(shown)).into()
}

/// The fraction or the short decimal that differs from `float` only by rounding: 1/3, or 0.3 for 0.30000000000000004.
fn intended(float: f64) -> Option<Number> {
    let tolerance = float.abs() * 10.0 / 10_u64.pow(KEPT_DIGITS as u32) as f64;
    let short = || {
        let rounded: f64 = format!("{float:.11e}").parse().ok()?;
        Number::read(&rounded.to_string()).ok().filter(|_| (rounded - float).abs() <= tolerance / 10.0)
    };
    // Few digits are left for the decimals of a large number, and nearly any of those are close to some fraction.
    let largest = LARGEST_DENOMINATOR.min((0.01 / tolerance.sqrt()) as i64);
    nearby_fraction(float, tolerance, largest).map(Number::Exact).or_else(short)
}

/// A spreadsheet saves a CSV file as it shows the sheet, so a beat of 1 1/3 comes as 1.333333333.
pub(super) fn on_grid(number: Number) -> Number {
    const FEWEST_PLACES: u32 = 6;
    let Number::Exact(fraction) = number else { return number };
    let places = (0..=18).find(|places| 10_i64.pow(*places) % fraction.denominator() == 0);
    let last_digit = places.filter(|places| *places >= FEWEST_PLACES).map(|places| 1.0 / 10_i64.pow(places) as f64);
    let nearby = last_digit.and_then(|unit| nearby_fraction(fraction.to_f64(), unit / 2.0, FINEST_GRID));
    nearby
        .filter(|nearby| nearby.denominator() < 10 || FINEST_GRID % nearby.denominator() == 0)
        .map_or(number, Number::Exact)
}

/// The first convergent of the continued fraction that is near enough.
fn nearby_fraction(float: f64, tolerance: f64, largest_denominator: i64) -> Option<Fraction> {
    let (mut before, mut latest, mut rest) = ((0_i64, 1_i64), (1_i64, 0_i64), float);
    loop {
        let whole = rest.floor();
        let next = |latest: i64, before: i64| latest.checked_mul(whole as i64)?.checked_add(before);
        (before, latest) = (latest, (next(latest.0, before.0)?, next(latest.1, before.1)?));
        if latest.1 > largest_denominator || !whole.is_finite() {
            return None;
        }
        if (latest.0 as f64 / latest.1 as f64 - float).abs() <= tolerance {
            return Fraction::new(latest.0, latest.1);
        }
        rest = 1.0 / (rest - whole);
    }
}
