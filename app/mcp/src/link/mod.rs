//! The socket between the server and an editor. Each message is a line of JSON, and each has one reply.

mod caller;
mod door;

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use interprocess::local_socket::prelude::*;
use interprocess::local_socket::{Name, Stream};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub use caller::Caller;
pub use door::Door;

use crate::message::{Answer, Order};
use crate::system;

#[derive(Serialize, Deserialize)]
enum ToEditor {
    /// Asks whether it still has the project open.
    Greeting,
    Order(Order),
}

#[derive(Serialize, Deserialize)]
enum FromEditor {
    Open,
    /// It has closed the project, and has not begun the order.
    Closed,
    Answer(Answer),
}

/// The socket of the project in a folder, by whichever path that was reached.
fn name_for(folder: &Path) -> io::Result<Name<'static>> {
    let digest = Sha256::digest(folder.canonicalize()?.as_os_str().as_encoded_bytes());
    system::socket_name(&digest[..16].iter().map(|byte| format!("{byte:02x}")).collect::<String>())
}

struct Connection(BufReader<Stream>);

impl Connection {
    /// Unless another user is at its other end.
    fn over(stream: Stream) -> Option<Self> {
        system::is_same_user(&stream).then(|| Self(BufReader::new(stream)))
    }

    fn to(name: &Name<'static>) -> Option<Self> {
        Self::over(Stream::connect(name.clone()).ok()?)
    }

    fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        self.0.get_mut().write_all(&line)
    }

    fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        let mut line = String::new();
        self.0.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }
}
