//! What a plugin's panel is known by.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Deserializer, Serialize};

/// The title of a plugin's panel or tool. It stays good while the plugin is reloaded or missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct PanelName(&'static str);

/// A copy that lasts as long as the process, as the library that it comes from does. Each text is kept once.
pub(super) fn lasting(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let lasting = kept.get(text).copied().unwrap_or_else(|| text.to_owned().leak());
    kept.insert(lasting);
    lasting
}

/// Words as one part of a command's id: `beat_grid` and `Beat grid` are `BeatGrid`.
pub(super) fn in_ids(words: &str) -> String {
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    words.split(|letter: char| !letter.is_alphanumeric()).map(capitalized).collect()
}

impl PanelName {
    /// That of the panel with this title.
    pub fn of(title: &str) -> Self {
        Self(lasting(title))
    }

    /// What its tab says.
    pub fn title(self) -> &'static str {
        self.0
    }

    /// What its commands' ids begin with.
    pub fn in_ids(self) -> String {
        in_ids(self.0)
    }

    /// The id of one of its commands.
    pub fn command(self, action: &str) -> String {
        format!("{}.{action}", self.in_ids())
    }
}

impl<'de> Deserialize<'de> for PanelName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|title| Self::of(&title))
    }
}
