//! The sinks of PulseAudio, or of PipeWire's Pulse server, as devices of their own.
//!
//! The server is only asked what there is, and how much it holds. Sound goes through ALSA, whose timestamps are the steadier.

mod client;
mod gateway;
mod survey;

use std::thread;
use std::time::Duration;

use beatwright_audio::QueueReading;
use pulseaudio::protocol::SinkInfo;

use self::client::Client;
use self::survey::{ID_PREFIX, Outlet, Survey, describe};
use super::DeviceInfo;
use super::backend::{Backend, Routing};
use super::connection::Connection;
use super::cpal_backend::{CpalBackend, NOT_FOUND, start_as};

/// PipeWire shows a new stream a moment after it was opened.
const LOOKS: usize = 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

/// Without a server, it is ALSA as it is.
pub(super) struct PulseBackend {
    alsa: CpalBackend,
    server: Client,
}

impl PulseBackend {
    pub fn new(alsa: CpalBackend) -> Self {
        Self { alsa, server: Client::default() }
    }

    fn survey(&mut self) -> Option<Survey> {
        self.server.survey().filter(|survey| !survey.sinks.is_empty())
    }

    /// Unless the sink was chosen, the server may put the stream on another. The connection names the true one.
    fn open_sink(
        &mut self,
        before: &Survey,
        sink: &SinkInfo,
        is_chosen: bool,
        buffer_frames: Option<u32>,
    ) -> Result<((cpal::Stream, Outlet), Connection), String> {
        let (device, _) =
            self.alsa.outputs().min_by_key(|(_, info)| gateway::rank(&info.id, before.is_pipewire)).ok_or(NOT_FOUND)?;
        // At the sink's own rate, so that the server does not resample.
        let start = || start_as(&device, &describe(sink), Some(sink.sample_spec.sample_rate), buffer_frames);
        let (stream, mut connection) = gateway::aimed_at(is_chosen.then_some(&sink.name), start)?;
        let outlet = self.find_outlet(before);
        let landed = before.destination(&outlet).ok_or(NOT_FOUND)?;
        if is_chosen && landed.name != sink.name {
            return Err(format!("the sound server would not play on {}", connection.device.name));
        }
        connection.device = describe(landed);
        Ok(((stream, outlet), connection))
    }

    fn find_outlet(&mut self, before: &Survey) -> Outlet {
        for _ in 0..LOOKS {
            let Some(survey) = self.survey() else { break };
            if let Some(outlet) = survey.outlet_since(before, std::process::id()) {
                return outlet;
            }
            thread::sleep(BETWEEN_LOOKS);
        }
        Outlet::SystemDefault
    }
}

impl Backend for PulseBackend {
    type Stream = (cpal::Stream, Outlet);

    fn devices(&mut self) -> Vec<DeviceInfo> {
        self.survey().map_or_else(|| self.alsa.devices(), |survey| survey.devices())
    }

    fn open(&mut self, id: Option<&str>, buffer_frames: Option<u32>) -> Result<(Self::Stream, Connection), String> {
        let may_be_a_sink = id.is_none_or(|id| id.starts_with(ID_PREFIX));
        let Some(survey) = may_be_a_sink.then(|| self.survey()).flatten() else {
            let (stream, connection) = gateway::aimed_at(None, || self.alsa.open(id, buffer_frames))?;
            return Ok(((stream, if id.is_some() { Outlet::Alsa } else { Outlet::SystemDefault }), connection));
        };
        let expected = survey.sink(id).ok_or(NOT_FOUND)?;
        let opened = self.open_sink(&survey, expected, id.is_some(), buffer_frames)?;
        match survey.sink(Some(&opened.1.device.id)) {
            // The server remembers that the player moved this program to a sink, and that one has another rate.
            Some(landed) if landed.sample_spec.sample_rate != expected.sample_spec.sample_rate => {
                drop(opened);
                self.open_sink(&survey, landed, false, buffer_frames)
            }
            _ => Ok(opened),
        }
    }

    fn routing(&mut self, (_, outlet): &Self::Stream) -> Option<Routing> {
        let survey = self.survey()?;
        let destination = survey.destination(outlet).map(|sink| describe(sink).id);
        Some(Routing { destination, devices: survey.devices() })
    }

    fn read_queue(&mut self, (_, outlet): &Self::Stream) -> Option<QueueReading> {
        let Outlet::Client { index, .. } = outlet else { return None };
        self.server.read_queue(*index)
    }
}
