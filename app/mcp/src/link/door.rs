//! The editor's end of the socket. Threads wait for servers and their orders, and the window carries the orders out.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use beatwright_plugin::Severity;
use interprocess::local_socket::Name;
use interprocess::local_socket::prelude::*;

use super::{Connection, FromEditor, ToEditor, name_for};
use crate::desk::Desk;
use crate::message::{Answer, Order};
use crate::{Host, system};

/// How often an editor looks whether another one, which had the project open first, has gone.
const LOOK_AGAIN: Duration = Duration::from_millis(500);

/// What the window and the threads share.
struct Hall {
    name: Name<'static>,
    orders: Sender<(Order, Sender<Answer>)>,
    troubles: Sender<io::Error>,
    wake: Box<dyn Fn() + Send + Sync>,
    guests: AtomicUsize,
    is_closed: AtomicBool,
}

/// Lets agents into the project that an editor has open, until it is dropped.
pub struct Door {
    hall: Arc<Hall>,
    orders: Receiver<(Order, Sender<Answer>)>,
    troubles: Receiver<io::Error>,
    keeper: Option<JoinHandle<()>>,
    desk: Desk,
    /// Who waits for the order that is under way.
    waiting: Option<Sender<Answer>>,
}

impl Door {
    /// `wake` is called, on another thread, when there is an order or an agent has come or gone.
    pub fn open(folder: &Path, wake: impl Fn() + Send + Sync + 'static) -> io::Result<Self> {
        let ((send_order, orders), (send_trouble, troubles), desk) = (channel(), channel(), Desk::new(folder)?);
        let hall = Arc::new(Hall {
            name: name_for(folder)?,
            orders: send_order,
            troubles: send_trouble,
            wake: Box::new(wake),
            guests: AtomicUsize::new(0),
            is_closed: AtomicBool::new(false),
        });
        let kept = Arc::clone(&hall);
        let keeper = std::thread::Builder::new().name("agents".into()).spawn(move || kept.keep())?;
        Ok(Self { hall, orders, troubles, keeper: Some(keeper), desk, waiting: None })
    }

    /// How many agents are connected.
    pub fn guests(&self) -> usize {
        self.hall.guests.load(Ordering::Relaxed)
    }

    /// Works on the agents' orders for a part of a frame. Says whether it did, and so needs another frame.
    pub fn serve(&mut self, host: &mut dyn Host) -> bool {
        if let Some((error, workspace)) = self.troubles.try_recv().ok().zip(host.session().workspace_mut()) {
            workspace.tell(Severity::WARNING, format!("Agents cannot join this window: {error}"));
        }
        if self.waiting.is_none()
            && let Ok((order, waiting)) = self.orders.try_recv()
        {
            self.desk.begin(order, host);
            self.waiting = Some(waiting);
        }
        let is_working = self.waiting.is_some();
        if let Some(answer) = self.desk.work(host) {
            self.answer(answer);
        }
        is_working
    }

    fn answer(&mut self, answer: Answer) {
        if let Some(waiting) = self.waiting.take() {
            // The server may have gone meanwhile.
            _ = waiting.send(answer);
        }
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        self.hall.is_closed.store(true, Ordering::SeqCst);
        let cause = "the user closed the project during the call; look whether the change was made";
        self.answer(Answer::failure(cause));
        let Some(keeper) = self.keeper.take() else { return };
        keeper.thread().unpark();
        // Only a connection ends its wait for one. It then takes the socket away, which must happen before the program ends.
        if Connection::to(&self.hall.name).is_some() {
            _ = keeper.join();
        }
    }
}

impl Hall {
    fn is_open(&self) -> bool {
        !self.is_closed.load(Ordering::SeqCst)
    }

    fn keep(self: Arc<Self>) {
        while self.is_open() && Connection::to(&self.name).is_some() {
            std::thread::park_timeout(LOOK_AGAIN);
        }
        if let Err(error) = self.let_in() {
            _ = self.troubles.send(error);
            (self.wake)();
        }
    }

    fn let_in(self: &Arc<Self>) -> io::Result<()> {
        let Some(listener) = self.is_open().then(|| system::listen(self.name.clone())).transpose()? else {
            return Ok(());
        };
        while self.is_open() {
            let (stream, hall) = (listener.accept()?, Arc::clone(self));
            if let Some(connection) = Connection::over(stream) {
                std::thread::Builder::new().name("agent".into()).spawn(move || hall.attend(connection))?;
            }
        }
        Ok(())
    }

    fn attend(&self, mut connection: Connection) {
        // Another editor connects only to see whether the socket is in use, and says nothing.
        let Ok(mut message) = connection.receive() else { return };
        self.guests.fetch_add(1, Ordering::Relaxed);
        (self.wake)();
        while let Ok(next) = connection.send(&self.reply_to(message)).and_then(|()| connection.receive()) {
            message = next;
        }
        self.guests.fetch_sub(1, Ordering::Relaxed);
        (self.wake)();
    }

    fn reply_to(&self, message: ToEditor) -> FromEditor {
        match message {
            _ if !self.is_open() => FromEditor::Closed,
            ToEditor::Greeting => FromEditor::Open,
            ToEditor::Order(order) => {
                let (waiting, answer) = channel();
                _ = self.orders.send((order, waiting));
                (self.wake)();
                answer.recv().map_or(FromEditor::Closed, FromEditor::Answer)
            }
        }
    }
}
