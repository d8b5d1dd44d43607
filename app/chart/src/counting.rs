//! Counting the numbers in a text on, from one copy of a note to the next.

use std::ops::Range;

use crate::is_spelt_like;

/// How the whole numbers in a column go up.
#[derive(Clone, Debug, PartialEq)]
pub struct Counting {
    /// The column's name.
    pub column: String,
    by: i64,
    /// Names, each with all its numbers in order.
    known: Vec<(String, Vec<i64>)>,
}

impl Counting {
    /// Goes up `by` each time. Among `choices` such as `Lamp 1` to `Lamp 4`, it goes from the last round to the first.
    pub fn new(column: &str, by: i64, choices: &[String]) -> Self {
        let mut known: Vec<(String, Vec<i64>)> = Vec::new();
        for (name, number) in choices.iter().filter_map(|choice| choice.rsplit_once(' ')) {
            let Ok(number) = number.parse() else { continue };
            match known.iter_mut().rfind(|(other, _)| other == name) {
                Some((_, numbers)) => numbers.push(number),
                None => known.push((name.into(), vec![number])),
            }
        }
        known.iter_mut().for_each(|(_, numbers)| numbers.sort_unstable());
        Self { column: column.into(), by, known }
    }

    /// A text after so many times.
    pub(crate) fn after(&self, text: &str, times: i64) -> Result<String, String> {
        let by = self.by.saturating_mul(times);
        let plainly = |number: i64| {
            let counted = number.checked_add(by).filter(|number| *number >= 0);
            counted.ok_or_else(|| format!("\"{text}\" cannot count on by {by}"))
        };
        let (mut counted, mut taken, mut known) = (String::new(), 0, &[][..]);
        let mut numbers = numbers_in(text).peekable();
        while let Some((place, first)) = numbers.next() {
            let before = &text[taken..place.start];
            // A number with no name before it, as the 5 in `Lamp 1, 5`, is of the last name.
            if let Some(name) = before.rsplit(',').next().filter(|name| !name.trim().is_empty()) {
                known = self.known.iter().find(|(other, _)| is_spelt_like(other, name)).map_or(&[], |(_, all)| all);
            }
            let dash_before = |next: &Range<usize>| &text[place.end..next.start];
            let end = numbers.next_if(|(next, _)| matches!(dash_before(next).trim(), "-" | "–" | ".." | "to"));
            let (dash, last) = end.as_ref().map_or(("", first), |(next, last)| (dash_before(next), *last));
            taken = end.map_or(place.end, |(next, _)| next.end);
            let run = |from: i64, to: i64| if from == to { from.to_string() } else { format!("{from}{dash}{to}") };
            let round = |number: i64| {
                let (index, count) = (known.binary_search(&number).ok()?, known.len());
                Some(known[(index + by.rem_euclid(count as i64) as usize) % count])
            };
            counted += before;
            counted += &match round(first).zip(round(last)) {
                Some((from, to)) if from > to => {
                    format!("{}, {}", run(from, known[known.len() - 1]), run(known[0], to))
                }
                Some((from, to)) => run(from, to),
                None => run(plainly(first)?, plainly(last)?),
            };
        }
        Ok(counted + &text[taken..])
    }
}

/// Where a text's whole numbers are: runs of digits that are no part of a word, as in `Star 3` and `Star 1-4`.
pub(crate) fn numbers_in(text: &str) -> impl Iterator<Item = (Range<usize>, i64)> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter_map(move |word| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        Some((start..start + word.len(), word.parse().ok()?))
    })
}

#[cfg(test)]
mod tests {
    use super::Counting;

    #[test]
    fn only_numbers_that_stand_alone_count_up() {
        let counting = Counting::new("Target", 1, &[]);
        assert_eq!(counting.after("Ring2 9, Étoile 1-4, 3D *", 3).unwrap(), "Ring2 12, Étoile 4-7, 3D *");
        assert_eq!(counting.after("Star 1", -2).unwrap_err(), "\"Star 1\" cannot count on by -2");
    }

    #[test]
    fn known_numbers_go_round_and_a_range_parts_at_the_last() {
        let choices = ["Lamp *", "Lamp 1", "Lamp 2", "Lamp 3", "Lamp 4", "Big Star 2", "Big Star 7"].map(String::from);
        let after = |text, times| Counting::new("Target", 1, &choices).after(text, times).unwrap();
        assert_eq!([1, 2, 7, -3].map(|times| after("Lamp 3", times)), ["Lamp 4", "Lamp 1", "Lamp 2", "Lamp 4"]);
        assert_eq!([1, 2, 4].map(|times| after("Lamp 1-3", times)), ["Lamp 2-4", "Lamp 3-4, 1", "Lamp 1-3"]);
        assert_eq!(after("lamp 2, 4, Ring 4, big-star 2", 1), "lamp 3, 1, Ring 5, big-star 7");
    }
}
