//! How an enemy moves: a step for each beat, round and round.

use std::str::FromStr;

use beatwright_plugin::Direction;

const MOST_STEPS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Wait,
    Go(Direction),
    /// That way until something is in the way, and then back.
    Pace(Direction),
    Chase,
}

/// Written as `right 3, wait, left 3`. An empty one stands still.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route(Vec<Step>);

impl Route {
    /// The step that comes after so many.
    pub fn step(&self, taken: u32) -> Step {
        (taken as usize).checked_rem(self.0.len()).map_or(Step::Wait, |index| self.0[index])
    }

    pub fn stands_still(&self) -> bool {
        self.0.iter().all(|step| *step == Step::Wait)
    }
}

fn direction(word: &str) -> Option<Direction> {
    match word {
        "left" | "l" => Some(Direction::Left),
        "right" | "r" => Some(Direction::Right),
        "up" | "u" => Some(Direction::Up),
        "down" | "d" => Some(Direction::Down),
        _ => None,
    }
}

impl FromStr for Route {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let words = text.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | ';'));
        let (mut words, mut steps) = (words.filter(|word| !word.is_empty()).peekable(), Vec::new());
        while let Some(word) = words.next() {
            let step = match word {
                "wait" => Step::Wait,
                "chase" => Step::Chase,
                "pace" => Step::Pace(words.next().and_then(direction).ok_or("after pace, say which way it starts")?),
                _ => Step::Go(direction(word).ok_or_else(|| {
                    format!("\"{word}\" is no step; write left, right, up, down, wait, chase or pace right, as in \"right 3, wait\"")
                })?),
            };
            let count = words.next_if(|word| word.bytes().all(|letter| letter.is_ascii_digit()));
            match count.map_or(Ok(1), str::parse::<usize>) {
                Ok(count) if count <= MOST_STEPS - steps.len() => steps.extend(std::iter::repeat_n(step, count)),
                _ => return Err(format!("it has over {MOST_STEPS} steps")),
            }
        }
        Ok(Self(steps))
    }
}
