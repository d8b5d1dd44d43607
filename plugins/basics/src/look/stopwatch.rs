//! A component's own time.

use beatwright_plugin::time::GameTime;
use serde::{Deserialize, Serialize};

use crate::pace::STEP_SECONDS;

/// Counts the steps that a component takes, so it stands still while that is hidden or paused.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Stopwatch {
    /// How many steps came before the last, and when that was.
    last_step: Option<(u64, GameTime)>,
}

impl Stopwatch {
    /// Counts a step, and gives its time in seconds. That of the first is 0.
    pub fn tick(&mut self, now: GameTime) -> f64 {
        self.last_step = Some((self.last_step.map_or(0, |(before, _)| before + 1), now));
        self.seconds(now)
    }

    pub fn has_started(&self) -> bool {
        self.last_step.is_some()
    }

    /// Its time at a moment, which may lie between two steps.
    pub fn seconds(&self, now: GameTime) -> f64 {
        self.last_step
            .map_or(0.0, |(before, at)| before as f64 * STEP_SECONDS + (now - at).seconds().clamp(0.0, STEP_SECONDS))
    }
}
