//! IDs, and the targets that pick objects by them.

use std::fmt;
use std::ops::RangeInclusive;

use super::{folded, with_hyphens};

/// A name and a number, such as `Verse 3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Id {
    /// As it was typed. Names are compared [`folded`].
    pub name: String,
    /// 1, if none was typed.
    pub number: u32,
}

/// One ID, a range such as `Verse 1-40`, or a whole name such as `Verse *`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// As it was typed. Names are compared [`folded`].
    pub name: String,
    /// The numbers that it takes in.
    pub numbers: RangeInclusive<u32>,
}

const EVERY_NUMBER: RangeInclusive<u32> = 0..=u32::MAX;

impl Id {
    /// The IDs of a cell, which has commas between them.
    pub fn list(text: &str) -> Result<Vec<Self>, String> {
        let id = |target: Target| match (*target.numbers.start(), *target.numbers.end()) {
            (number, last) if number == last => Ok(Self { name: target.name, number }),
            _ => Err(format!("an ID has one number, as in \"{} 3\", and \"{target}\" is a target", target.name)),
        };
        read_list(text, 1..=1)?.into_iter().map(id).collect()
    }
}

impl Target {
    /// The targets of a cell, which has commas between them. One without a name has that of the one before.
    pub fn list(text: &str) -> Result<Vec<Self>, String> {
        read_list(text, EVERY_NUMBER)
    }
}

fn read_list(text: &str, unnumbered: RangeInclusive<u32>) -> Result<Vec<Target>, String> {
    let mut targets: Vec<Target> = Vec::new();
    for item in with_hyphens(text).split([',', ';', '、', '，']).map(str::trim).filter(|item| !item.is_empty()) {
        let (name, numbers) = name_and_numbers(item)?;
        let name = name.trim_end_matches(|letter: char| letter.is_whitespace() || matches!(letter, '-' | '_' | '#'));
        let name = match (name, targets.last()) {
            ("", Some(before)) => before.name.clone(),
            ("", None) => return Err(format!("\"{item}\" has no name; write one like Verse 3")),
            _ => name.to_owned(),
        };
        targets.push(Target { name, numbers: numbers.unwrap_or(unnumbered.clone()) });
    }
    Ok(targets)
}

fn name_and_numbers(item: &str) -> Result<(&str, Option<RangeInclusive<u32>>), String> {
    if let Some(name) = item.strip_suffix('*') {
        return Ok((name, Some(EVERY_NUMBER)));
    }
    let Some((before, last)) = number_at_end(item)? else { return Ok((item, None)) };
    for mark in ["-", "..", "…", "~", " to"] {
        let Some((start, again)) = before.rsplit_once(mark) else { continue };
        let Some((name, first)) = number_at_end(start.trim_end())? else { continue };
        // The name may be said twice, as in `Verse 1 - Verse 40`.
        if again.trim().is_empty() || folded(again) == folded(name) {
            return Ok((name, Some(first.min(last)..=first.max(last))));
        }
    }
    if before.strip_suffix('.').is_some_and(|start| start.ends_with(|letter: char| letter.is_ascii_digit())) {
        return Err(format!("the number of \"{item}\" is not whole"));
    }
    Ok((before, Some(last..=last)))
}

/// What stands before the number that a text ends in, and that number.
fn number_at_end(text: &str) -> Result<Option<(&str, u32)>, String> {
    let before = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match &text[before.len()..] {
        "" => Ok(None),
        digits => match digits.parse() {
            Ok(number) => Ok(Some((before, number))),
            Err(_) => Err(format!("an ID's number is at most {}, so it cannot be {digits}", u32::MAX)),
        },
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.name, self.number)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (*self.numbers.start(), *self.numbers.end()) {
            (0, u32::MAX) => write!(formatter, "{} *", self.name),
            (first, last) if first == last => write!(formatter, "{} {first}", self.name),
            (first, last) => write!(formatter, "{} {first}-{last}", self.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tidied<T: ToString>(list: Result<Vec<T>, String>) -> String {
        list.map_or_else(|cause| cause, |items| items.iter().map(T::to_string).collect::<Vec<_>>().join(" | "))
    }

    #[test]
    fn a_range_is_read_however_it_is_typed() {
        let spellings = ["Verse 1-40", " Verse  1 - 40 ", "Verse 1–40", "Verse 1 — 40", "Verse1..40", "Verse 40-1"];
        for text in spellings.into_iter().chain(["Verse 1 to 40", "Verse 1 - verse 40", "Verse\u{a0}01-040"]) {
            assert_eq!(tidied(Target::list(text)), "Verse 1-40", "{text}");
        }
    }

    #[test]
    fn a_cell_lists_several() {
        assert_eq!(tidied(Target::list("Verse 1, 3-5; Sky, 星*,")), "Verse 1 | Verse 3-5 | Sky * | 星 *");
        assert_eq!(tidied(Id::list("Part 2 Verse 3, Hi-Hat-4, Sky")), "Part 2 Verse 3 | Hi-Hat 4 | Sky 1");
    }

    #[test]
    fn what_is_no_id_says_why() {
        assert_eq!(
            tidied(Id::list("Verse 1-4")),
            "an ID has one number, as in \"Verse 3\", and \"Verse 1-4\" is a target"
        );
        assert_eq!(tidied(Id::list("3")), "\"3\" has no name; write one like Verse 3");
        assert_eq!(tidied(Id::list("Verse 1.5")), "the number of \"Verse 1.5\" is not whole");
        assert!(tidied(Target::list("Verse 99999999999")).contains("at most 4294967295"));
    }
}
