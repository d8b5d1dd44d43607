//! The messages between a host and its guests, each one JSON value in one text frame.

use beatwright_plugin::network::{Claim, Player, Terms};
use beatwright_time::{Micros, Monotonic};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::limits::{
    CHANGES_A_MESSAGE, CLAIMS_A_MESSAGE, LARGEST_FROM_GUEST, LARGEST_FROM_HOST, LARGEST_SHARED, LONGEST_NAME,
    MOST_PLAYERS,
};
use crate::{Change, Ledger};

pub const PROTOCOL: u32 = 1;
/// Over a century. No sum of a few times within it can overflow.
const FURTHEST: i64 = 1 << 52;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hello {
    pub protocol: u32,
    pub game: String,
    pub secret: u32,
    pub name: String,
    /// From the welcome of a connection that was lost.
    pub ticket: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToHost {
    Hello(Hello),
    /// When the ping arrived, on the guest's clock, and how long ago that was.
    Pong(Monotonic, Micros),
    Ready(bool),
    Loaded {
        round: u32,
        fingerprint: u32,
    },
    Claims(u32, Vec<Claim>),
    Goodbye,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToGuest {
    Welcome {
        player: u32,
        ticket: u32,
        ledger: Box<Ledger>,
        /// How many of this player's claims in the round have arrived.
        claims: usize,
    },
    Ping,
    Changes(Vec<Change>),
    /// On the guest's own clock.
    Start {
        round: u32,
        at: Monotonic,
    },
    Notice(String),
    /// The last message, with its reason.
    Goodbye(String),
}

pub fn write(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message is plain data")
}

fn read<T: DeserializeOwned>(text: &str, largest: usize, is_sound: fn(&T) -> bool) -> Result<T, String> {
    if text.len() > largest {
        return Err(format!("a message of {} bytes, where {largest} is the most", text.len()));
    }
    let message = serde_json::from_str(text).map_err(|_| "a message that is no part of this game")?;
    if is_sound(&message) { Ok(message) } else { Err("a message that is past the limits".into()) }
}

fn is_near(time: Micros) -> bool {
    (-FURTHEST..=FURTHEST).contains(&time.0)
}

fn has_near_times(claim: &Claim) -> bool {
    match *claim {
        Claim::Judged { time, lateness, .. } => is_near(time.0) && lateness.is_none_or(is_near),
        Claim::CameInAt(time) => is_near(time.0),
        _ => true,
    }
}

fn fits_everybody(data: &impl Serialize) -> bool {
    write(data).len() <= LARGEST_SHARED
}

impl ToHost {
    /// The message, or what was sent in its place.
    pub fn read(text: &str) -> Result<Self, String> {
        read(text, LARGEST_FROM_GUEST, |message| match message {
            Self::Pong(received, held) => is_near(received.0) && is_near(*held),
            Self::Claims(_, claims) => claims.len() <= CLAIMS_A_MESSAGE && claims.iter().all(has_near_times),
            _ => true,
        })
    }
}

impl ToGuest {
    /// The message, or what was sent in its place.
    pub fn read(text: &str) -> Result<Self, String> {
        read(text, LARGEST_FROM_HOST, |message| match message {
            Self::Welcome { ledger, .. } => {
                let Ledger { players, round } = &**ledger;
                let is_sound = |Player { name, difficulty, tally, .. }: &Player| {
                    *name == clean_name(name) && fits_everybody(difficulty) && fits_everybody(tally)
                };
                players.len() <= MOST_PLAYERS && players.iter().all(is_sound) && fits_everybody(round)
            }
            Self::Changes(changes) => changes.len() <= CHANGES_A_MESSAGE && changes.iter().all(Change::is_sound),
            Self::Start { at, .. } => is_near(at.0),
            Self::Notice(text) | Self::Goodbye(text) => fits_everybody(text),
            Self::Ping => true,
        })
    }
}

impl Change {
    /// Whether a guest takes it.
    pub(crate) fn is_sound(&self) -> bool {
        match self {
            Self::Came(_, name) => *name == clean_name(name),
            Self::Called(_) | Self::Difficulty(..) | Self::Shared(..) => fits_everybody(self),
            _ => true,
        }
    }
}

/// A name on one line, without the marks that would hide it or turn the text around it.
pub fn clean_name(name: &str) -> String {
    let is_unseen = |letter: char| {
        letter.is_control() && !letter.is_whitespace()
            || matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    let seen = name.replace(is_unseen, "");
    let name: String = seen.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_NAME).collect();
    name.trim_end().into()
}

/// Differs between machines whose notes or judging differ. It is FNV-1a, which is the same on all of them.
pub fn fingerprint(terms: &Terms) -> u32 {
    let scoring = &terms.song.scoring;
    let rulings: Vec<_> = scoring.rulings.iter().map(|ruling| (ruling.points, ruling.window)).collect();
    let text = write(&(&terms.targets, rulings, scoring.most_bonus));
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
