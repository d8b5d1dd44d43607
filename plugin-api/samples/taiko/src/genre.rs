//! The lanes, the kinds of note and the input actions.

use beatwright_notes::Genre;
use beatwright_plugin::{Color, NoteKind, NoteLength, NoteShape};

pub const CHART_SUFFIX: &str = "Taiko";

pub const LEFT_KA: &str = "Left Ka";
pub const LEFT_DON: &str = "Left Don";
pub const RIGHT_DON: &str = "Right Don";
pub const RIGHT_KA: &str = "Right Ka";

/// The lanes, from 0.
pub const DON: usize = 0;
pub const KA: usize = 1;

/// By lane, the left hand's action and the right's.
pub const ACTIONS: [[&str; 2]; 2] = [[LEFT_DON, RIGHT_DON], [LEFT_KA, RIGHT_KA]];
pub const LANE_COLORS: [Color; 2] = [Color::hex(0xf4512c), Color::hex(0x4cc3d9)];
pub const ROLL_COLOR: Color = Color::hex(0xfbbf24);

/// A kind of note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Small,
    Big,
    Roll,
    BigRoll,
}

impl Kind {
    /// In the order in which the genre declares them, so a note's `kind` is its place here.
    pub const ALL: [Self; 4] = [Self::Small, Self::Big, Self::Roll, Self::BigRoll];

    pub fn name(self) -> &'static str {
        match self {
            Self::Small => "Small",
            Self::Big => "Big",
            Self::Roll => "Drumroll",
            Self::BigRoll => "Big Drumroll",
        }
    }

    pub fn is_big(self) -> bool {
        matches!(self, Self::Big | Self::BigRoll)
    }

    pub fn is_roll(self) -> bool {
        matches!(self, Self::Roll | Self::BigRoll)
    }

    fn declared(self) -> NoteKind {
        let (size, presses) = if self.is_big() { (1.0, 2) } else { (0.62, 1) };
        let note = NoteKind { shape: NoteShape::Circle, size, presses, ..NoteKind::new(self.name()) };
        match self.is_roll() {
            false => NoteKind { length: NoteLength::Never, ..note },
            // Either part of the drum plays a roll, so it needs only one lane to be written in.
            true => NoteKind {
                length: NoteLength::Always,
                lanes: vec![1],
                color: Some(ROLL_COLOR),
                is_judged: false,
                ..note
            },
        }
    }
}

pub fn genre() -> Genre {
    Genre { kinds: Kind::ALL.map(Kind::declared).into(), ..Genre::new(CHART_SUFFIX) }
        .lane("Don", LANE_COLORS[DON], &ACTIONS[DON])
        .lane("Ka", LANE_COLORS[KA], &ACTIONS[KA])
}
