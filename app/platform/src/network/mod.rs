//! Network play over real sockets, tended by a thread so that a slow or paused game holds nobody else up.

mod addresses;
mod connection;
mod sockets;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use beatwright_net::{Link, News, Order, Station};
use beatwright_time::Monotonic;

use sockets::WebSockets;

/// How long the thread rests between two looks at the sockets. Half of it is the error that this adds to a clock.
const REST: Duration = Duration::from_millis(2);

struct Shared {
    station: Station<WebSockets>,
    /// Whether a thread is at work. It ends itself once nothing is connected.
    is_tended: bool,
}

struct ThreadedLink {
    shared: Arc<Mutex<Shared>>,
    thread: Option<JoinHandle<()>>,
}

/// A link that has neither a socket nor a thread until its game hosts or joins.
pub fn link() -> Box<dyn Link> {
    let shared = Shared { station: Station::new(WebSockets::default()), is_tended: false };
    Box::new(ThreadedLink { shared: Arc::new(Mutex::new(shared)), thread: None })
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    /// Says whether there is more to do.
    fn tend(&mut self) -> bool {
        self.station.tend();
        self.is_tended = !self.station.is_alone() || self.station.sockets().has_connections();
        self.is_tended
    }
}

impl Link for ThreadedLink {
    fn order(&mut self, game: &str, order: Order) {
        let mut shared = lock(&self.shared);
        shared.station.order(game, order);
        if !shared.station.is_alone() && !std::mem::replace(&mut shared.is_tended, true) {
            let shared = Arc::clone(&self.shared);
            self.thread = Some(thread::spawn(move || {
                while lock(&shared).tend() {
                    thread::sleep(REST);
                }
            }));
        }
    }

    fn take_news(&mut self) -> Vec<News> {
        lock(&self.shared).station.take_news()
    }

    fn now(&self) -> Monotonic {
        crate::clock::now()
    }
}

impl Drop for ThreadedLink {
    /// Waits for the goodbyes to go out, so that the others need not wonder.
    fn drop(&mut self) {
        lock(&self.shared).station.leave();
        _ = self.thread.take().map(JoinHandle::join);
    }
}
