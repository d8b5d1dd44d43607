//! One machine's end of a network game, whether it hosts or joins.

use beatwright_plugin::network::NetworkOrder;
use beatwright_time::Monotonic;

use crate::guest::Guest;
use crate::limits::MOST_UNREAD_NEWS;
use crate::room::Room;
use crate::{Link, News, Order, Sockets};

enum Part {
    Host(Box<Room>),
    Guest(Box<Guest>),
}

/// A [`Link`] over some sockets, which it leaves alone until it is told to host or to join.
pub struct Station<S: Sockets> {
    sockets: S,
    part: Option<Part>,
    news: Vec<News>,
}

impl<S: Sockets> Station<S> {
    /// One that is alone.
    pub fn new(sockets: S) -> Self {
        Self { sockets, part: None, news: Vec::new() }
    }

    /// Whether it neither hosts nor joins.
    pub fn is_alone(&self) -> bool {
        self.part.is_none()
    }

    /// What it was made with.
    pub fn sockets(&self) -> &S {
        &self.sockets
    }

    /// Reads, answers and sends whatever is due. Taking the news does it too; do it besides while no frames are drawn.
    pub fn tend(&mut self) {
        let outcome = match &mut self.part {
            Some(_) if self.news.len() > MOST_UNREAD_NEWS => Err("The game stood still for too long".into()),
            Some(Part::Host(room)) => {
                room.tend(&mut self.sockets);
                self.news.append(&mut room.news);
                Ok(())
            }
            Some(Part::Guest(guest)) => guest.tend(&mut self.sockets, &mut self.news),
            // Connections that are closing may have something left to send.
            None => return drop(self.sockets.poll()),
        };
        outcome.unwrap_or_else(|cause| self.end(cause));
    }

    /// Leaves the game, or ends the one that it hosts.
    pub fn leave(&mut self) {
        match self.part.take() {
            Some(Part::Host(mut room)) => {
                room.close(&mut self.sockets);
                self.news.append(&mut room.news);
            }
            Some(Part::Guest(mut guest)) => guest.leave(&mut self.sockets),
            None => {}
        }
    }

    fn end(&mut self, cause: String) {
        self.leave();
        self.news.push(News::Ended(cause));
    }
}

impl<S: Sockets> Link for Station<S> {
    fn order(&mut self, game: &str, order: Order) {
        let sockets = &mut self.sockets;
        match (&order.what, &mut self.part) {
            (NetworkOrder::Leave, _) => self.end(String::new()),
            (_, Some(Part::Host(room))) => room.order(order, sockets),
            (_, Some(Part::Guest(guest))) => guest.order(order, sockets),
            (NetworkOrder::Host { name, address, most_players }, None) => match sockets.listen(address) {
                Ok(address) => {
                    self.part = Some(Part::Host(Box::new(Room::open(address, game, name, *most_players, sockets))));
                }
                Err(cause) => self.end(cause),
            },
            (NetworkOrder::Join { name, code }, None) => match code.parse() {
                Ok(code) => {
                    self.part = Some(Part::Guest(Box::new(Guest::new(code, game, name, sockets))));
                    self.news.push(News::Connecting);
                }
                Err(cause) => self.end(cause),
            },
            (_, None) => {}
        }
    }

    fn take_news(&mut self) -> Vec<News> {
        self.tend();
        std::mem::take(&mut self.news)
    }

    fn now(&self) -> Monotonic {
        self.sockets.now()
    }
}

impl<S: Sockets> Drop for Station<S> {
    fn drop(&mut self) {
        self.leave();
    }
}
