//! Changes that leave a text well formed more often than changing its bytes would.

use std::ops::Range;

use fastrand::Rng;

use super::versions::MARKS;

const NUMBERS: &str = "0 -1 1 2 7 33 255 1000 65536 999999 2147483647 4294967295 4294967296 9007199254740993 \
                       9223372036854775807 -9223372036854775808 18446744073709551615 0.5 -0.0 0.000001 1e-300 1e18 \
                       1e38 1e308 -1e308 nan inf";
const TEXTS: [&str; 12] = [
    "",
    " ",
    "é曲😀",
    "=1/0",
    "1/3",
    "-5 1/3",
    "*",
    "1-99999999",
    "..",
    "a, a",
    "1e38, -1e38",
    "1/9223372036854775807",
];

fn numbers_in(text: &str) -> Vec<Range<usize>> {
    let mut numbers = Vec::<Range<usize>>::new();
    for (at, letter) in text.char_indices() {
        match numbers.last_mut().filter(|last| last.end == at) {
            Some(last) if letter.is_ascii_digit() || letter == '.' => last.end += 1,
            None if letter.is_ascii_digit() => numbers.push(at..at + 1),
            _ => {}
        }
    }
    numbers
}

fn strings_in(text: &str) -> Vec<Range<usize>> {
    let quotes = Vec::from_iter(text.match_indices('"').map(|(at, _)| at));
    quotes.as_chunks().0.iter().map(|&[start, end]| start + 1..end).collect()
}

fn lines_in(text: &str) -> Vec<Range<usize>> {
    text.split_inclusive('\n').scan(0, |end, line| Some(std::mem::replace(end, *end + line.len())..*end)).collect()
}

/// The text with one number, string or line changed.
pub fn mutated(text: &str, random: &mut Rng) -> String {
    let kind = random.u8(..10);
    let places = match kind {
        ..3 => numbers_in(text),
        3..6 => strings_in(text),
        _ => lines_in(text),
    };
    let Some((place, other)) = random.choice(&places).cloned().zip(random.choice(&places).cloned()) else {
        return text.into();
    };
    let (own, other) = (&text[place.clone()], &text[other]);
    let new = match kind {
        0 | 1 => random.choice(Vec::from_iter(NUMBERS.split(' '))).unwrap_or_default().into(),
        3 => random.choice(TEXTS).unwrap_or_default().into(),
        6 => String::new(),
        7 => format!("{other}{own}"),
        8 => format!("{}{own}", random.choice(MARKS).map_or(' ', |(mark, _)| mark)),
        _ => other.into(),
    };
    [&text[..place.start], &new, &text[place.end..]].concat()
}
