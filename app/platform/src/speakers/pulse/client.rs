//! Asks a Pulse server questions. No sound passes through here, and no call waits for long.

use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use beatwright_audio::QueueReading;
use beatwright_time::Micros;
use pulseaudio::protocol::{self, Command, CommandReply, Prop, Props, ProtocolError};

use super::survey::Survey;
use crate::clock::now;

/// How long a server may take over one answer.
const PATIENCE: Duration = Duration::from_millis(500);
/// Only one question is ever open, so they need not be told apart.
const SEQUENCE: u32 = 0;

/// Connects when it is first needed, and again after any failure. `None` means that no server answered.
#[derive(Default)]
pub(super) struct Client(Option<Link>);

impl Client {
    pub fn survey(&mut self) -> Option<Survey> {
        self.through_link(Link::survey)
    }

    /// That of a client's stream. PipeWire says 0 for every one, which is no reading.
    pub fn read_queue(&mut self, client: u32) -> Option<QueueReading> {
        let (asked, streams, answered) = self.through_link(|link| {
            Ok((now(), link.ask::<protocol::SinkInputInfoList>(&Command::GetSinkInputInfoList)?, now()))
        })?;
        let stream = streams.iter().find(|stream| stream.client_index == Some(client) && stream.buffer_latency > 0)?;
        let queued = Micros(stream.buffer_latency.checked_add(stream.sink_latency)?.try_into().ok()?);
        Some(QueueReading { asked, answered, queued })
    }

    fn through_link<T>(&mut self, ask: impl FnOnce(&mut Link) -> Result<T, ProtocolError>) -> Option<T> {
        let mut link = self.0.take().or_else(|| Link::connect(&pulseaudio::socket_path_from_env()?).ok())?;
        // A link that has failed is dropped, since its answer may still come and be taken for the next.
        let answer = ask(&mut link).ok()?;
        self.0 = Some(link);
        Some(answer)
    }
}

struct Link {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Link {
    fn connect(path: &std::path::Path) -> Result<Self, ProtocolError> {
        // The standard library's `connect` waits without end once a frozen server's queue is full.
        let socket = UnixStream::from(mio::net::UnixStream::connect(path)?);
        socket.set_nonblocking(false)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut link = Self { socket: BufReader::new(socket), version: protocol::MAX_VERSION };

        // A server that needs no cookie still wants one of the right length.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let greeting =
            protocol::AuthParams { version: link.version, supports_shm: false, supports_memfd: false, cookie };
        link.version = link.version.min(link.ask::<protocol::AuthReply>(&Command::Auth(greeting))?.version);
        let mut name = Props::new();
        name.set(Prop::ApplicationName, c"Beatwright");
        link.ask::<protocol::SetClientNameReply>(&Command::SetClientName(name))?;
        Ok(link)
    }

    fn survey(&mut self) -> Result<Survey, ProtocolError> {
        let server = self.ask::<protocol::ServerInfo>(&Command::GetServerInfo)?;
        Ok(Survey {
            is_pipewire: server.server_name.is_some_and(|name| name.to_string_lossy().contains("PipeWire")),
            default_sink: server.default_sink_name,
            sinks: self.ask(&Command::GetSinkInfoList)?,
            streams: self.ask(&Command::GetSinkInputInfoList)?,
            clients: self.ask(&Command::GetClientInfoList)?,
        })
    }

    fn ask<T: CommandReply>(&mut self, question: &Command) -> Result<T, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), SEQUENCE, question, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }
}
