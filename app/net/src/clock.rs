//! What a host knows of a guest's clock.

use std::collections::VecDeque;

use beatwright_time::{Micros, Monotonic};

const KEPT: usize = 16;
/// The first round trips come quickly, so that a song can start well soon after somebody has joined.
const QUICK_INTERVAL: Micros = Micros::from_millis(100);
const INTERVAL: Micros = Micros::from_millis(1000);

struct Trip {
    length: Micros,
    /// The guest's clock less the host's, if both ways took as long.
    ahead: Micros,
}

/// Measured by round trips. The shortest was held up least, so it is the one to go by.
#[derive(Default)]
pub(crate) struct GuestClock {
    trips: VecDeque<Trip>,
    pinged: Option<Monotonic>,
    is_answered: bool,
}

impl GuestClock {
    /// Says whether a ping is due, which then counts as sent.
    pub fn pings(&mut self, now: Monotonic) -> bool {
        let interval = if self.trips.len() < KEPT / 2 { QUICK_INTERVAL } else { INTERVAL };
        let is_due = self.pinged.is_none_or(|pinged| self.is_answered && now - pinged >= interval);
        if is_due {
            (self.pinged, self.is_answered) = (Some(now), false);
        }
        is_due
    }

    /// Takes the answer to the last ping. That reached the guest at `received` on its clock, and was held there a while.
    pub fn answered(&mut self, received: Monotonic, held: Micros, now: Monotonic) {
        let Some(pinged) = self.pinged.filter(|_| !std::mem::replace(&mut self.is_answered, true)) else { return };
        let length = (now - pinged - held).max(Micros::ZERO);
        if self.trips.len() == KEPT {
            self.trips.pop_front();
        }
        self.trips.push_back(Trip { length, ahead: received - pinged - Micros(length.0 / 2) });
    }

    fn best(&self) -> Option<&Trip> {
        self.trips.iter().min_by_key(|trip| trip.length)
    }

    pub fn ping(&self) -> Option<Micros> {
        Some(self.best()?.length)
    }

    /// What the guest's clock shows at a moment of the host's.
    pub fn at(&self, moment: Monotonic) -> Option<Monotonic> {
        Some(moment + self.best()?.ahead)
    }
}
