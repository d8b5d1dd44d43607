//! What a Pulse server had at one moment: its sinks, and the streams that play on them.

use std::ffi::CString;

use pulseaudio::protocol::{ClientInfo, Prop, SinkInfo, SinkInputInfo};

use crate::speakers::DeviceInfo;

pub(super) struct Survey {
    pub is_pipewire: bool,
    pub default_sink: Option<CString>,
    pub sinks: Vec<SinkInfo>,
    pub streams: Vec<SinkInputInfo>,
    pub clients: Vec<ClientInfo>,
}

/// Where an open device's sound goes.
#[derive(Debug, PartialEq)]
pub(in crate::speakers) enum Outlet {
    /// To an ALSA device that was chosen by name.
    Alsa,
    /// Wherever the system sends sound. If there is a server, that is taken to be its default sink.
    SystemDefault,
    /// Through this client of the server, which outlasts its streams.
    Client { index: u32, first_sink: String },
}

pub(super) const ID_PREFIX: &str = "pulse:";

pub(super) fn describe(sink: &SinkInfo) -> DeviceInfo {
    let name = sink.description.as_ref().unwrap_or(&sink.name).to_string_lossy().into_owned();
    DeviceInfo { id: format!("{ID_PREFIX}{}", sink.name.to_string_lossy()), name }
}

impl Survey {
    /// The default comes first.
    pub fn devices(&self) -> Vec<DeviceInfo> {
        let (default, others): (Vec<_>, Vec<_>) = self.sinks.iter().partition(|sink| self.is_default(sink));
        default.into_iter().chain(others).map(describe).collect()
    }

    /// The sink with this id, or without an id the default one.
    pub fn sink(&self, id: Option<&str>) -> Option<&SinkInfo> {
        self.sinks.iter().find(|sink| id.map_or(self.is_default(sink), |id| describe(sink).id == id))
    }

    /// The sink that an outlet's sound is going to, if it goes to one.
    pub fn destination(&self, outlet: &Outlet) -> Option<&SinkInfo> {
        match outlet {
            Outlet::Alsa => None,
            Outlet::SystemDefault => self.sink(None),
            // A client has no stream for a moment after an underrun, and none at all once its sink is gone.
            Outlet::Client { index, first_sink } => {
                self.sink_of(*index).or_else(|| self.sink(Some(first_sink))).or_else(|| self.sink(None))
            }
        }
    }

    /// The outlet that a process has opened since an earlier survey. ALSA does not say which client it made.
    pub fn outlet_since(&self, earlier: &Self, process: u32) -> Option<Outlet> {
        let process = format!("{process}\0");
        self.clients
            .iter()
            .filter(|client| client.props.get(Prop::ApplicationProcessId) == Some(process.as_bytes()))
            .map(|client| client.index)
            .filter(|index| earlier.clients.iter().all(|client| client.index != *index))
            .find_map(|index| Some(Outlet::Client { index, first_sink: describe(self.sink_of(index)?).id }))
    }

    fn is_default(&self, sink: &SinkInfo) -> bool {
        self.default_sink.as_ref() == Some(&sink.name)
    }

    fn sink_of(&self, client: u32) -> Option<&SinkInfo> {
        let stream = self.streams.iter().find(|stream| stream.client_index == Some(client))?;
        self.sinks.iter().find(|sink| sink.index == stream.sink_index)
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    fn desktop() -> Survey {
        let sink = |index, name: &CStr, description: Option<&CStr>| SinkInfo {
            name: name.into(),
            description: description.map(Into::into),
            ..SinkInfo::new_dummy(index)
        };
        Survey {
            is_pipewire: false,
            default_sink: Some(c"bluez.1".into()),
            sinks: vec![sink(3, c"card", None), sink(8, c"bluez.1", Some(c"Headphones"))],
            streams: vec![stream(20, 1, 8)],
            clients: vec![client(1, c"42")],
        }
    }

    fn client(index: u32, process: &CStr) -> ClientInfo {
        let mut client = ClientInfo { index, ..Default::default() };
        client.props.set(Prop::ApplicationProcessId, process);
        client
    }

    fn stream(index: u32, client: u32, sink_index: u32) -> SinkInputInfo {
        SinkInputInfo { index, client_index: Some(client), sink_index, ..Default::default() }
    }

    #[test]
    fn sinks_are_known_by_name_and_shown_by_description_with_the_default_first() {
        let survey = desktop();
        let devices: Vec<_> = survey.devices().into_iter().map(|device| [device.id, device.name]).collect();
        assert_eq!(devices, [["pulse:bluez.1", "Headphones"], ["pulse:card", "card"]]);
        let found = [None, Some("pulse:card"), Some("pulse:gone")].map(|id| survey.sink(id).map(|sink| sink.index));
        assert_eq!(found, [Some(8), Some(3), None]);
    }

    #[test]
    fn a_new_outlet_is_told_from_our_old_one_and_from_those_of_other_programs() {
        let (earlier, mut later) = (desktop(), desktop());
        later.clients.extend([client(2, c"421"), client(3, c"42")]);
        later.streams.push(stream(21, 2, 8));
        assert_eq!(later.outlet_since(&earlier, 42), None);
        later.streams.push(stream(22, 3, 3));
        assert_eq!(
            later.outlet_since(&earlier, 42),
            Some(Outlet::Client { index: 3, first_sink: "pulse:card".into() })
        );
    }

    #[test]
    fn an_outlet_is_followed_through_new_streams_and_to_the_default_when_its_sink_is_gone() {
        let outlet = Outlet::Client { index: 1, first_sink: "pulse:card".into() };
        let destination = |survey: &Survey, outlet| survey.destination(outlet).map(|sink| sink.index);
        let mut survey = Survey { streams: vec![stream(30, 1, 8)], ..desktop() };
        assert_eq!(destination(&survey, &outlet), Some(8));
        survey.streams.clear();
        assert_eq!(destination(&survey, &outlet), Some(3));
        survey.sinks.remove(0);
        assert_eq!(destination(&survey, &outlet), Some(8));
        assert_eq!([&Outlet::SystemDefault, &Outlet::Alsa].map(|outlet| destination(&survey, outlet)), [Some(8), None]);
    }
}
