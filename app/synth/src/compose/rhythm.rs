//! Patterns of sixteenth notes, and the rhythms that melodies are made from.

use super::PHRASE;

/// A note of a pattern.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Strike {
    pub step: i32,
    pub length: i32,
    pub symbol: char,
}

/// A pattern, repeated to fill a phrase. Each letter but a space is a step: `-` holds, `.` rests, and any other strikes.
pub(super) fn strikes(pattern: &str) -> Vec<Strike> {
    let mut strikes: Vec<Strike> = Vec::new();
    for (step, symbol) in (0..PHRASE).zip(pattern.chars().filter(|&letter| letter != ' ').cycle()) {
        match (symbol, strikes.last_mut()) {
            ('-', Some(held)) if held.step + held.length == step => held.length += 1,
            ('-' | '.', _) => {}
            _ => strikes.push(Strike { step, length: 1, symbol }),
        }
    }
    strikes
}

/// Bars of a melody's rhythm, for each place in a phrase.
pub(super) struct Cells {
    /// State a motif, from the first beat.
    pub calls: &'static [&'static str],
    /// Reply to it and pause. One that starts with `-` ties the call's last note over the bar line.
    pub responses: &'static [&'static str],
    /// End a phrase on a long note, and leave time to breathe.
    pub cadences: &'static [&'static str],
}

/// From calm to busy.
pub(super) const PACES: [Cells; 3] = [
    Cells {
        calls: &[
            "x--- x-x- x--- x---",
            "x--- --x- x--- x-x-",
            "x-x- x--- --x- x---",
            "x--- x--- x-x- --x-",
            "x--- --x- --x- x---",
            "x-x- --x- x--- --x-",
        ],
        responses: &[
            "x--- x-x- ---- ....",
            "x--- --x- x--- --..",
            "x-x- x--- ---- ..x-",
            "---- x-x- x--- --..",
            "x--- ---- ..x- x-x-",
            "x--x x--- x--- --..",
        ],
        cadences: &["x--- ---- ---- ....", "x--- x--- ---- ....", "x-x- x--- ---- ...."],
    },
    Cells {
        calls: &[
            "x--x --x- x--- x-x-",
            "x-x- x-x- --x- x---",
            "x-.. x-x- x--x --x-",
            "x--- x-x- x-x- --x-",
            "x-x- --x- x-xx x---",
            "x--x --x- --x- x-x-",
            "x-xx x--- x-x- x---",
        ],
        responses: &[
            "x-x- x--- ---- ..x-",
            "x--x --x- ---- ....",
            "--x- x-x- x--- --..",
            "x--- x-xx x--- --..",
            "x--- --.. x-x- x-x-",
            "x-x- x-x- x--- ..xx",
        ],
        cadences: &["x-x- x--- ---- ....", "x--x --x- ---- --..", "x--- ---- ---- ....", "x-xx x--- ---- ...."],
    },
    Cells {
        calls: &[
            "x-xx x-x- x--x --x-",
            "x-x- xxx- x-x- x-x-",
            "x--x --x- xxx- x-x-",
            "xxx- x-.x x-x- x---",
            "x-x- x-xx -xx- x-x-",
            "x-.x x-x- x-xx x-x-",
        ],
        responses: &[
            "x-xx x-x- x--- ..xx",
            "x--x --x- ---- x-xx",
            "--x- xxx- x--- --..",
            "x-x- x--- ..xx x-x-",
            "xxx- x-x- x--- --..",
        ],
        cadences: &["x-xx x--- ---- ....", "x-x- x-x- ---- --..", "xxx- x--- ---- ....", "x--x --x- ---- --.."],
    },
];
