//! The server's end of the socket.

use std::path::Path;

use super::{Connection, FromEditor, ToEditor, name_for};
use crate::message::{Answer, Order};

/// A connection to the editor that has a project open.
pub struct Caller(Connection);

impl Caller {
    /// If there is such an editor. A socket that a crash has left has nobody behind it.
    pub fn join(folder: &Path) -> Option<Self> {
        let mut caller = Self(Connection::to(&name_for(folder).ok()?)?);
        caller.is_open().then_some(caller)
    }

    /// Whether the editor still has the project open. Asking does not wake its window.
    pub fn is_open(&mut self) -> bool {
        matches!(self.0.send(&ToEditor::Greeting).and_then(|()| self.0.receive()), Ok(FromEditor::Open))
    }

    /// Has the editor carry out an order. `None` if it has gone without beginning it.
    pub fn give(&mut self, order: Order) -> Option<Answer> {
        self.0.send(&ToEditor::Order(order)).ok()?;
        match self.0.receive() {
            Ok(FromEditor::Answer(answer)) => Some(answer),
            Ok(FromEditor::Open | FromEditor::Closed) => None,
            Err(_) => Some(Answer::failure(
                "the editor closed before it answered; look whether the change was made before you try again",
            )),
        }
    }
}
