//! The browser's WebSockets, for joining a network game.

use std::cell::RefCell;

use beatwright_net::{Link, News, Order, SocketEvent, SocketId, Sockets, Station};
use beatwright_time::Monotonic;

use super::page::{self, Span, fresh_number, text};

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn open_socket(socket: SocketId, url: &Span);
    safe fn send_on_socket(socket: SocketId, message: &Span);
    safe fn close_socket(socket: SocketId);
}

thread_local! {
    static EVENTS: RefCell<Vec<(SocketId, SocketEvent)>> = RefCell::default();
    static STATION: RefCell<Station<PageSockets>> = RefCell::new(Station::new(PageSockets));
}

/// The page's one station, which also answers the host while a hidden page runs no frames.
pub struct PageLink;

impl Link for PageLink {
    fn order(&mut self, game: &str, order: Order) {
        STATION.with_borrow_mut(|station| station.order(game, order));
    }

    fn take_news(&mut self) -> Vec<News> {
        STATION.with_borrow_mut(Link::take_news)
    }

    fn now(&self) -> Monotonic {
        page::now()
    }
}

struct PageSockets;

impl Sockets for PageSockets {
    fn now(&self) -> Monotonic {
        page::now()
    }

    fn connect(&mut self, url: &str) -> SocketId {
        let socket = fresh_number();
        open_socket(socket, &text(url));
        socket
    }

    fn send(&mut self, socket: SocketId, message: &str) {
        send_on_socket(socket, &text(message));
    }

    fn close(&mut self, socket: SocketId) {
        close_socket(socket);
        EVENTS.with_borrow_mut(|events| events.retain(|(other, _)| *other != socket));
    }

    fn poll(&mut self) -> Vec<(SocketId, SocketEvent)> {
        EVENTS.take()
    }
}

fn note(socket: SocketId, event: SocketEvent) {
    EVENTS.with_borrow_mut(|events| events.push((socket, event)));
}

#[unsafe(no_mangle)]
extern "C" fn web_socket_opened(socket: SocketId) {
    note(socket, SocketEvent::Opened);
}

/// Takes the message.
#[unsafe(no_mangle)]
extern "C" fn web_socket_message(socket: SocketId, stamp: f64) {
    note(socket, SocketEvent::Text(page::take_text(), page::moment(stamp)));
    STATION.with_borrow_mut(Station::tend);
}

/// Takes the cause.
#[unsafe(no_mangle)]
extern "C" fn web_socket_closed(socket: SocketId) {
    note(socket, SocketEvent::Closed(page::take_text()));
}
