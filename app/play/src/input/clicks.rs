//! Giving the window's clicks the stamps of the raw events that caused them.
//!
//! A raw event knows when a mouse button moved, but not whether that was over this window, where, or which button the
//! user's settings make of it. The window learns all that, up to a frame later, and in the same order.

use std::collections::VecDeque;

use beatwright_time::{Micros, Monotonic};

/// A raw event that the window has not seen after this long was a click on something else.
const CLAIMED_WITHIN: Micros = Micros::from_millis(100);
/// How much later than the window a raw source may stamp the same click.
const SAME_CLICK: Micros = Micros::from_millis(2);

/// The raw stamps of either presses or releases.
#[derive(Default)]
pub(super) struct ClickTimes {
    unclaimed: VecDeque<Monotonic>,
    /// When the window saw a click before its raw event came. That event must not be given to the next click.
    overtaken: Option<Monotonic>,
}

impl ClickTimes {
    /// Notes the stamp of a raw event.
    pub(super) fn offer(&mut self, time: Monotonic) {
        self.expire(time);
        if self.overtaken.take().is_none_or(|seen| time > seen + SAME_CLICK) {
            self.unclaimed.push_back(time);
        }
    }

    /// When the click that the window saw at `seen` was made.
    pub(super) fn claim(&mut self, seen: Monotonic) -> Monotonic {
        self.expire(seen);
        let raw = self.unclaimed.pop_front();
        self.overtaken = raw.is_none().then_some(seen);
        raw.map_or(seen, |raw| raw.min(seen))
    }

    fn expire(&mut self, now: Monotonic) {
        self.unclaimed.retain(|&time| now - time <= CLAIMED_WITHIN);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(millis: i64) -> Monotonic {
        Monotonic(Micros::from_millis(millis))
    }

    #[test]
    fn two_clicks_in_one_frame_keep_their_own_stamps() {
        let mut times = ClickTimes::default();
        times.offer(at(3));
        times.offer(at(11));
        assert_eq!([times.claim(at(16)), times.claim(at(16))], [at(3), at(11)]);
    }

    #[test]
    fn a_click_on_another_window_is_forgotten() {
        let mut times = ClickTimes::default();
        times.offer(at(0));
        times.offer(at(400));
        assert_eq!(times.claim(at(410)), at(400));
    }

    #[test]
    fn a_raw_event_that_comes_after_its_click_is_not_given_to_the_next() {
        let mut times = ClickTimes::default();
        assert_eq!(times.claim(at(10)), at(10));
        times.offer(at(11));
        times.offer(at(60));
        assert_eq!(times.claim(at(70)), at(60));
    }
}
