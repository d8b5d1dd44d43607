//! The way in for every source, from any thread.

use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use beatwright_time::{Micros, Monotonic};

use super::{Presses, Report};

/// A source that calls an event older than this has a clock of its own, or one that has just been set.
const OLDEST_BELIEVED: Micros = Micros::from_millis(1000);

/// Where sources send their reports.
#[derive(Clone)]
pub(super) struct Feed {
    presses: Weak<Mutex<Presses>>,
    wake: SyncSender<()>,
}

impl Feed {
    /// `wake` is called when there is something new to drain. It gets a thread of its own because it may wait for the
    /// frame being drawn, and a source that waited with it would stamp its next event late.
    pub(super) fn new(presses: &Arc<Mutex<Presses>>, wake: impl Fn() + Send + 'static) -> Self {
        let (sender, wakes) = mpsc::sync_channel(1);
        std::thread::spawn(move || wakes.iter().for_each(|()| wake()));
        Self { presses: Arc::downgrade(presses), wake: sender }
    }

    pub(super) fn report(&self, time: Monotonic, report: Report) {
        let Some(presses) = self.presses.upgrade() else { return };
        let is_news = presses.lock().unwrap_or_else(PoisonError::into_inner).report(time, report);
        if is_news {
            _ = self.wake.try_send(());
        }
    }

    /// False once the [`Inputs`](super::Inputs) are gone, when a source's thread should end.
    pub(super) fn is_wanted(&self) -> bool {
        self.presses.strong_count() > 0
    }
}

/// The moment of an event that is `age` old by its source's clock, or `now` if that age cannot be right.
pub(super) fn backdated(now: Monotonic, age: Micros) -> Monotonic {
    if (Micros::ZERO..=OLDEST_BELIEVED).contains(&age) { now - age } else { now }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_news_wakes_the_window() {
        let (presses, (wake, wakes)) = (Arc::default(), mpsc::channel());
        let feed = Feed::new(&presses, move || wake.send(()).unwrap());
        let press = Report::Button { control: "Pad A".parse().unwrap(), device: 1, down: true };
        feed.report(Monotonic::ZERO, Report::Focus(true));
        feed.report(Monotonic::ZERO, press);
        wakes.recv_timeout(Duration::from_secs(30)).unwrap();
        feed.report(Monotonic::ZERO, press);
        drop(feed);
        assert_eq!(wakes.iter().count(), 0);
    }
}
