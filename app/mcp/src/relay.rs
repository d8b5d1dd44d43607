//! Passing each call to whoever has the project open now: an editor, or else a session of the server's own.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use beatwright_platform::plugins::Search;
use beatwright_project::Problem;
use tokio::sync::oneshot;

use crate::alone::Alone;
use crate::link::Caller;
use crate::message::{Answer, Order, Reply};
use crate::place::Place;

/// How often it looks whether an editor has come or gone, between calls.
const LOOK_AROUND: Duration = Duration::from_millis(500);
/// How often a game or a song that plays without a window is moved on.
const FRAME: Duration = Duration::from_millis(16);

/// An order, and who waits for its result.
pub struct Errand {
    pub order: Order,
    pub result: oneshot::Sender<Result<Reply, String>>,
}

pub struct Relay {
    folder: PathBuf,
    search: Search,
    editor: Option<Caller>,
    alone: Option<Alone>,
    place: Option<Place>,
    /// Whether the next call goes to another host than the last did.
    has_moved: bool,
}

impl Relay {
    pub fn new(folder: &Path, search: Search) -> Self {
        Self { folder: folder.into(), search, editor: None, alone: None, place: None, has_moved: false }
    }

    /// Runs until nobody is left to send errands.
    pub fn run(mut self, inbox: &Receiver<Errand>) {
        self.look_for_editor();
        if self.editor.is_none() {
            // Songs are then decoded while the client introduces itself. A failure is met again by the first call.
            _ = self.alone();
        }
        loop {
            let is_live = self.alone.as_ref().is_some_and(Alone::is_live);
            match inbox.recv_timeout(if is_live { FRAME } else { LOOK_AROUND }) {
                Ok(Errand { result, .. }) if result.is_closed() => {}
                Ok(Errand { order, result }) => {
                    let answer = self.pass_on(order, &|| result.is_closed());
                    self.place = answer.place.or(self.place.take());
                    _ = result.send(answer.result);
                }
                Err(RecvTimeoutError::Timeout) => {
                    self.look_for_editor();
                    self.alone.iter_mut().filter(|_| is_live).for_each(Alone::idle);
                }
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn look_for_editor(&mut self) {
        self.has_moved |= self.editor.take_if(|editor| !editor.is_open()).is_some();
        if self.editor.is_none() {
            self.editor = Caller::join(&self.folder);
            if self.editor.is_some() {
                (self.alone, self.has_moved) = (None, true);
            }
        }
    }

    fn alone(&mut self) -> Result<&mut Alone, Problem> {
        let alone = self.alone.take().map_or_else(|| Alone::open(&self.folder, self.search.clone()), Ok)?;
        Ok(self.alone.insert(alone))
    }

    fn pass_on(&mut self, mut order: Order, is_given_up: &dyn Fn() -> bool) -> Answer {
        self.look_for_editor();
        order.resume = self.place.clone().filter(|_| self.has_moved);
        let answer = self.editor.as_mut().and_then(|editor| editor.give(order.clone())).unwrap_or_else(|| {
            self.has_moved |= self.editor.take().is_some();
            order.resume = self.place.clone().filter(|_| self.has_moved);
            self.alone().map_or_else(Answer::failure, |alone| alone.carry_out(order, is_given_up))
        });
        self.has_moved &= answer.place.is_none();
        answer
    }
}
