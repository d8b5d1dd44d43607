//! One WebSocket connection, which never blocks.

use std::io::{self, ErrorKind};
use std::net::{TcpStream, ToSocketAddrs};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use beatwright_net::{LARGEST_FROM_GUEST, LARGEST_FROM_HOST, SocketEvent};
use tungstenite::client::IntoClientRequest;
use tungstenite::handshake::server::{NoCallback, ServerHandshake};
use tungstenite::handshake::{HandshakeError, MidHandshake};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, WebSocket};

use crate::clock;

/// So that one busy connection cannot keep the others waiting.
const MOST_READ_AT_ONCE: usize = 64;
/// A peer that leaves so many bytes unread is cut off.
const MOST_UNSENT: usize = 2 << 20;
const DIALLING: Duration = Duration::from_secs(8);

pub(super) enum Connection {
    /// Looking a name up blocks, so a thread of its own does the connecting.
    Dialling(JoinHandle<Result<WebSocket<TcpStream>, String>>),
    Greeting(Box<MidHandshake<ServerHandshake<TcpStream, NoCallback>>>),
    Open(Box<WebSocket<TcpStream>>),
    Failed(String),
}

fn limits(largest: usize) -> Option<WebSocketConfig> {
    let sized = WebSocketConfig::default().max_message_size(Some(largest)).max_frame_size(Some(largest));
    Some(sized.read_buffer_size(4096).write_buffer_size(0).max_write_buffer_size(MOST_UNSENT))
}

fn must_wait(error: &Error) -> bool {
    matches!(error, Error::Io(error) if error.kind() == ErrorKind::WouldBlock)
}

fn in_words(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::ConnectionRefused => "nobody is hosting there".into(),
        ErrorKind::TimedOut => "it does not answer".into(),
        _ => error.to_string(),
    }
}

fn dial(url: &str) -> Result<WebSocket<TcpStream>, String> {
    let request = url.into_client_request().map_err(|_| "that is no address")?;
    if request.uri().scheme_str() != Some("ws") {
        return Err("only a browser can join over wss://".into());
    }
    let host = request.uri().host().unwrap_or_default().trim_matches(['[', ']']);
    let found = (host, request.uri().port_u16().unwrap_or(80)).to_socket_addrs().ok();
    // Hosts listen on IPv4.
    let address =
        found.and_then(|found| found.min_by_key(|address| address.is_ipv6())).ok_or("that name is unknown")?;
    let stream = TcpStream::connect_timeout(&address, DIALLING).map_err(|error| in_words(&error))?;
    stream.set_read_timeout(Some(DIALLING)).and(stream.set_nodelay(true)).map_err(|error| in_words(&error))?;
    let greeted = tungstenite::client::client_with_config(request, stream, limits(LARGEST_FROM_HOST));
    let (socket, _) = greeted.map_err(|_| "what is there does not answer as a host does")?;
    socket.get_ref().set_nonblocking(true).map_err(|error| in_words(&error))?;
    Ok(socket)
}

impl Connection {
    pub fn to(url: &str) -> Self {
        let url = url.to_owned();
        Self::Dialling(thread::spawn(move || dial(&url)))
    }

    pub fn accepted(stream: TcpStream) -> Self {
        match stream.set_nonblocking(true).and(stream.set_nodelay(true)) {
            Ok(()) => Self::greeted(tungstenite::accept_with_config(stream, limits(LARGEST_FROM_GUEST))),
            Err(error) => Self::Failed(in_words(&error)),
        }
    }

    fn greeted(outcome: Result<WebSocket<TcpStream>, HandshakeError<ServerHandshake<TcpStream, NoCallback>>>) -> Self {
        match outcome {
            Ok(socket) => Self::Open(Box::new(socket)),
            Err(HandshakeError::Interrupted(rest)) => Self::Greeting(Box::new(rest)),
            Err(HandshakeError::Failure(error)) => Self::Failed(error.to_string()),
        }
    }

    pub fn send(&mut self, text: &str) {
        if let Self::Open(socket) = self
            && let Err(error) = socket.send(Message::text(text))
            && !must_wait(&error)
        {
            *self = Self::Failed("it has stopped reading".into());
        }
    }

    /// Starts the closing handshake, and says whether there is one to wait for.
    pub fn close(&mut self) -> bool {
        let Self::Open(socket) = self else { return false };
        socket.close(None).map_or_else(|error| must_wait(&error), |()| true)
    }

    /// Goes on as far as it can, and tells what happens. Gives itself back unless it is over.
    pub fn advance(self, tell: &mut dyn FnMut(SocketEvent)) -> Option<Self> {
        Some(match self {
            Self::Dialling(thread) if thread.is_finished() => match thread.join() {
                Ok(Ok(socket)) => {
                    tell(SocketEvent::Opened);
                    Self::Open(Box::new(socket))
                }
                Ok(Err(cause)) => Self::Failed(cause),
                Err(_) => Self::Failed("connecting broke down".into()),
            },
            Self::Dialling(_) => self,
            Self::Greeting(rest) => Self::greeted(rest.handshake()),
            Self::Open(mut socket) => match exchange(&mut socket, tell) {
                Err(error) if !must_wait(&error) => Self::Failed("it closed the connection".into()),
                _ => Self::Open(socket),
            },
            Self::Failed(cause) => {
                tell(SocketEvent::Closed(cause));
                return None;
            }
        })
    }
}

fn exchange(socket: &mut WebSocket<TcpStream>, tell: &mut dyn FnMut(SocketEvent)) -> Result<(), Error> {
    // Reading finds any fault too, and first gives what had arrived before it.
    _ = socket.flush();
    for _ in 0..MOST_READ_AT_ONCE {
        match socket.read()? {
            Message::Text(text) => tell(SocketEvent::Text(text.as_str().into(), clock::now())),
            // No message is empty, so it is refused as any other nonsense is.
            Message::Binary(_) => tell(SocketEvent::Text(String::new(), clock::now())),
            _ => {}
        }
    }
    Ok(())
}
