//! Where the players write their notes, in steps of the phrase at hand.

use std::ops::Range;

use beatwright_time::Fraction;

use super::form::{Kind, Phrase};
use super::lineup::Role;
use super::rhythm::Strike;
use super::{BAR, BEAT, PHRASE};
use crate::Note;
use crate::score::{ACCENT, SOFT};

/// Where each of a beat's steps falls, in twelfths of it.
const STRAIGHT: [i64; 4] = [0, 3, 6, 9];
const SWUNG: [i64; 4] = [0, 4, 6, 10];

/// How a note is played.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub strength: f32,
    pub tone: i8,
}

impl Touch {
    pub fn of(strength: f32) -> Self {
        Self { strength, tone: 0 }
    }

    /// Louder for an `X` and softer for an `o`.
    pub fn marked(self, strike: &Strike) -> Self {
        let mark = match strike.symbol {
            'X' => ACCENT,
            'o' => SOFT,
            _ => 1.0,
        };
        Self { strength: self.strength * mark, ..self }
    }
}

pub(super) struct Sheet {
    pub notes: Vec<Note>,
    twelfths: [i64; 4],
    /// The tune's step on which the phrase would start if it were whole.
    origin: i32,
    played: Range<i32>,
    /// The step from which the accompaniment is silent, so that the drop after it lands harder.
    pub hush: i32,
}

impl Sheet {
    pub fn new(swings: bool) -> Self {
        Self { notes: Vec::new(), twelfths: if swings { SWUNG } else { STRAIGHT }, origin: 0, played: 0..0, hush: 0 }
    }

    pub fn turn_to(&mut self, phrase: &Phrase, next: &Phrase) {
        let first = phrase.first_step();
        self.origin = phrase.first_bar * BAR - first;
        self.played = first..first + phrase.bars * BAR;
        let drops = next.kind == Kind::Chorus && matches!(phrase.kind, Kind::Build | Kind::Bridge);
        self.hush = if drops { PHRASE - BEAT } else { PHRASE };
    }

    /// Adds a note, as far as the phrase and the hush leave room for it.
    pub fn add(&mut self, role: Role, step: i32, length: i32, pitch: Option<i32>, touch: Touch) {
        let plays_on = matches!(role, Role::Melody | Role::Snare | Role::HighTom | Role::LowTom | Role::Riser);
        let end = (step + length).min(if plays_on { PHRASE } else { self.hush }).min(self.played.end);
        if self.played.contains(&step) && end > step {
            let twelfths =
                |step: i32| i64::from((self.origin + step) / BEAT) * 12 + self.twelfths[(step % BEAT) as usize];
            let beats = |twelfths| Fraction::new(twelfths, 12).expect("twelve is not zero");
            self.notes.push(Note {
                part: role as usize,
                beat: beats(twelfths(step)),
                length: beats(twelfths(end) - twelfths(step)),
                pitch: pitch.map(|pitch| pitch as u8),
                strength: touch.strength,
                tone: touch.tone,
            });
        }
    }
}
