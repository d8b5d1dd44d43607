//! Turning the player's presses into the taps of a take.

use std::ops::Range;

use beatwright_chart::{Snap, Tap};
use beatwright_project::Control;
use beatwright_runtime::{Bindings, Deed};
use beatwright_time::{Fraction, SongTime, TempoMap};

use super::OpenChart;

/// A take that is under way.
pub(super) struct Recording {
    pub from: Fraction,
    pub taps: Vec<Tap>,
    /// The furthest that has been heard.
    pub until: SongTime,
    /// Each control that is down, with its device and its tap.
    held: Vec<(Control, u32, usize)>,
    /// Where the song was at the latest press or frame.
    pub latest: SongTime,
}

impl Recording {
    /// It counts from a beat, and its sound starts earlier.
    pub fn new(from: Fraction, start: SongTime) -> Self {
        Self { from, taps: Vec::new(), until: start, held: Vec::new(), latest: start }
    }

    /// Takes in what the player did while hearing a position.
    pub fn note(&mut self, deed: &Deed, heard: SongTime, open: &OpenChart, bindings: &Bindings) {
        let Deed::Button { control, device, down } = *deed else { return };
        self.latest = heard;
        self.release(|held| held == (control, device));
        let presses =
            |action: &str| bindings.iter().any(|(name, controls)| name == action && controls.contains(&control));
        for (_, lane) in open.timeline.lanes.iter().zip(1..).filter(|(lane, _)| down && lane.actions().any(presses)) {
            self.held.push((control, device, self.taps.len()));
            self.taps.push(Tap { lane, down: heard, up: None });
        }
    }

    /// Ends every hold.
    pub fn let_go(&mut self) {
        self.release(|_| true);
    }

    fn release(&mut self, is_up: impl Fn((Control, u32)) -> bool) {
        for (.., tap) in self.held.extract_if(.., |held| is_up((held.0, held.1))) {
            // A hold that runs over the end of a loop ends there.
            self.taps[tap].up = Some(if self.latest >= self.taps[tap].down { self.latest } else { self.until });
        }
    }
}

/// A press just before a loop goes round is an early one for its first line, since that is what is heard next.
pub(super) fn wrapped(heard: SongTime, looped: Option<Range<SongTime>>, map: &TempoMap, snap: Snap) -> SongTime {
    let line = map.time_of(snap.nearest(map.beats_at(heard)));
    looped
        .filter(|looped| heard < looped.end && line >= looped.end)
        .map_or(heard, |looped| looped.start + (heard - looped.end))
}
