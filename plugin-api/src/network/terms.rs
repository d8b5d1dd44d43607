//! What a genre tells the host about a song, and about its player's play of it.

use beatwright_time::{Micros, SongTime};
use serde::{Deserialize, Serialize};

use crate::Value;

/// All that a host needs to start a song, to tell possible judgments from impossible ones, and to keep the scores.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// What every machine is told.
    pub song: SharedSong,
    /// Everything that is judged, with no two at one moment of a lane. A guest that has others sits the song out.
    pub targets: Vec<Target>,
    /// The song's other difficulties, each with its name and its targets, which a guest may play in place of those.
    pub alternatives: Vec<(String, Vec<Target>)>,
    /// How long before a target a press can be taken for it.
    pub reach: Micros,
    /// How long before the song's position 0 the play begins.
    pub lead: Micros,
    /// Where the play is over.
    pub end: SongTime,
}

/// A song that everybody plays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SharedSong {
    /// For people.
    pub title: String,
    /// For people too, if it has one.
    pub difficulty: String,
    /// Whatever the genre on another machine needs to load the same, such as paths.
    pub choice: Vec<String>,
    /// How it is scored.
    pub scoring: Scoring,
}

/// A note or a beat, which is judged once, and once more at its end if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    /// Its lane, from 0.
    pub lane: u32,
    /// When it is to be hit.
    pub time: SongTime,
    /// Where a hold ends.
    pub end: Option<SongTime>,
}

/// What judgments are worth, and which messages they cause.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scoring {
    /// Best first. The last is also what a target gets that went by while its player was away.
    pub rulings: Vec<Ruling>,
    /// The most points that one bonus can be. With 0 there are none.
    pub most_bonus: i64,
    /// Sent on each judgment, with the ruling's name, the lane from 1, and how many milliseconds late the press was.
    pub judged_message: String,
    /// Sent on each bonus, with its points.
    pub bonus_message: String,
    /// Sent as a player finishes, with their score.
    pub complete_message: String,
}

/// One kind of judgment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Ruling {
    /// Such as `Perfect`.
    pub name: String,
    /// What it scores. One that scores nothing breaks the combo.
    pub points: i64,
    /// How far from its target a press can be and get it, if there is a limit.
    pub window: Option<Micros>,
    /// Sent each time that it is given, with its points if it has any.
    pub messages: Vec<String>,
}

impl Scoring {
    /// The name and the data of each message that a judgment causes.
    pub fn messages(&self, ruling: usize, lane: u32, lateness: Option<Micros>) -> Vec<(String, Value)> {
        let Some(Ruling { name, points, messages, .. }) = self.rulings.get(ruling) else { return Vec::new() };
        // A miss carries no number: whatever adds a message's number up would count 0 for each.
        let points = if *points > 0 { Value::from(*points) } else { Value::Empty };
        let lateness = lateness.map_or(Value::Empty, |lateness| lateness.millis().into());
        let judged = Value::List(vec![name.as_str().into(), (i64::from(lane) + 1).into(), lateness]);
        let own = messages.iter().map(|message| (message.clone(), points.clone()));
        own.chain([(self.judged_message.clone(), judged)]).collect()
    }
}

/// What a machine says that its player has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Claim {
    /// A target was judged.
    Judged {
        /// The target's lane.
        lane: u32,
        /// The target's time.
        time: SongTime,
        /// Whether it is the second of a hold's two judgments.
        is_end: bool,
        /// The ruling's place in the scoring.
        ruling: usize,
        /// How late the press was, if a press caused it.
        lateness: Option<Micros>,
    },
    /// Points beside the judgments.
    Bonus(i64),
    /// The player has come in at this position, and so has lost whatever starts before it.
    CameInAt(SongTime),
    /// The song is over.
    Finished,
    /// The player has stopped before its end.
    GaveUp,
}
