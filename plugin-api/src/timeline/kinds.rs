//! The kinds of note that a genre has.

use serde::{Deserialize, Serialize};

use crate::Color;

/// A kind of note, such as a big one or a drumroll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NoteKind {
    /// What the chart's kind column says, in any letter case.
    pub name: String,
    /// How the timeline draws it.
    pub shape: NoteShape,
    /// How much of its lane's height it takes there, up to 1.
    pub size: f32,
    /// Its colour there. `None` is its lane's.
    pub color: Option<Color>,
    /// Whether it lasts.
    pub length: NoteLength,
    /// The lanes that it may be in, from 1. Empty is all of them.
    pub lanes: Vec<u32>,
    /// How many of its lane's actions are pressed together to record it, and by autoplay: 2 for both hands.
    pub presses: u32,
    /// Whether it is hit or missed. One that is not, such as a drumroll, only marks a stretch for the genre's own rules.
    pub is_judged: bool,
}

impl Default for NoteKind {
    fn default() -> Self {
        Self::new("")
    }
}

/// The outline of a note on the timeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoteShape {
    /// A disc.
    Circle,
    /// A square on its corner.
    Diamond,
    /// An upright bar, and any shape that is newer than this reader.
    #[default]
    #[serde(other)]
    Bar,
}

/// Whether a kind of note lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NoteLength {
    /// It is a moment.
    Never,
    /// It has a length.
    Always,
    /// It may have one.
    #[default]
    #[serde(other)]
    Optional,
}

impl NoteKind {
    /// A bar in any lane, with or without a length, that one press plays.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            shape: NoteShape::Bar,
            size: 0.68,
            color: None,
            length: NoteLength::Optional,
            lanes: Vec::new(),
            presses: 1,
            is_judged: true,
        }
    }

    /// Whether it may be in a lane, from 1.
    pub fn allows_lane(&self, lane: i64) -> bool {
        self.lanes.is_empty() || self.lanes.iter().any(|allowed| i64::from(*allowed) == lane)
    }

    /// Whether a note in a lane, from 1, can be of this kind.
    pub fn fits(&self, lane: i64, has_length: bool) -> bool {
        self.allows_lane(lane) && self.length != if has_length { NoteLength::Never } else { NoteLength::Always }
    }

    /// As [`Self::fits`], with the cause if it does not.
    pub fn check(&self, lane: i64, has_length: bool) -> Result<(), String> {
        let name = &self.name;
        if self.fits(lane, has_length) {
            Ok(())
        } else if !self.allows_lane(lane) {
            let lanes: Vec<_> = self.lanes.iter().map(ToString::to_string).collect();
            Err(format!("the kind {name} goes in lane {}, and not in lane {lane}", lanes.join(" or ")))
        } else if has_length {
            Err(format!("the kind {name} cannot have a length"))
        } else {
            Err(format!("the kind {name} needs a length"))
        }
    }

    /// The place among `kinds` of the one of this name.
    pub fn named(kinds: &[Self], name: &str) -> Result<usize, String> {
        let letters = |name: &str| name.trim().to_lowercase();
        let exact = kinds.iter().position(|kind| kind.name == name);
        exact.or_else(|| kinds.iter().position(|kind| letters(&kind.name) == letters(name))).ok_or_else(|| {
            let names: Vec<_> = kinds.iter().map(|kind| kind.name.as_str()).collect();
            format!("there is no kind \"{}\"; choose from {}", name.trim(), names.join(", "))
        })
    }

    /// The place among `kinds` of the one that a note's cell means. An empty cell means the first that fits.
    pub fn meant_by(kinds: &[Self], cell: &str, lane: i64, has_length: bool) -> Result<usize, String> {
        match cell.trim() {
            "" => Ok(kinds.iter().position(|kind| kind.fits(lane, has_length)).unwrap_or(0)),
            name => Self::named(kinds, name),
        }
    }
}
