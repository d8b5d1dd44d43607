//! The computer's real devices, through cpal.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use beatwright_audio::Sound;
use beatwright_time::Micros;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, Error, ErrorKind, FromSample, OutputCallbackInfo, SampleFormat, SizedSample};
use cpal::{Stream, StreamConfig, SupportedBufferSize};

use super::backend::Backend;
use super::connection::Connection;
use super::{DeviceInfo, priority, quiet_alsa};

/// Half of this runs dry when the computer is busy.
const DEFAULT_BUFFER_FRAMES: u32 = 1024;
const FEWEST_BUFFER_FRAMES: u32 = 32;
const MOST_BUFFER_FRAMES: u32 = 8192;
const OPENING_TIMEOUT: Duration = Duration::from_secs(2);
/// ALSA lists this among its devices, but it only throws sound away.
const ALSA_NULL: &str = "alsa:null";
pub(super) const NOT_FOUND: &str = "no output device was found";

pub(super) struct CpalBackend(());

impl CpalBackend {
    /// For use on the calling thread.
    pub fn new() -> Self {
        quiet_alsa::on_this_thread();
        Self(())
    }

    /// The default comes first. Not every system lists it.
    pub fn outputs(&self) -> impl Iterator<Item = (Device, DeviceInfo)> {
        // A new host each time: ALSA decides what its default is only while none is alive, and would never notice a
        // sound server that started after us.
        let host = cpal::default_host();
        let default = host.default_output_device();
        let devices =
            default.into_iter().chain(std::iter::once_with(move || host.output_devices()).flatten().flatten());
        devices
            .filter_map(|device| describe(&device).ok().filter(|info| info.id != ALSA_NULL).map(|info| (device, info)))
    }
}

impl Backend for CpalBackend {
    type Stream = Stream;

    fn devices(&mut self) -> Vec<DeviceInfo> {
        let mut seen = std::collections::HashSet::new();
        self.outputs().map(|(_, info)| info).filter(|info| seen.insert(info.id.clone())).collect()
    }

    fn open(&mut self, id: Option<&str>, buffer_frames: Option<u32>) -> Result<(Stream, Connection), String> {
        let found = self.outputs().find(|(_, info)| id.is_none_or(|id| id == info.id));
        let (device, info) = found.ok_or(NOT_FOUND)?;
        start_as(&device, &info, None, buffer_frames)
    }
}

/// Starts a device under the name `info`, at `rate` or else at its own. An error is a cause in words for the user.
pub(super) fn start_as(
    device: &Device,
    info: &DeviceInfo,
    rate: Option<u32>,
    buffer_frames: Option<u32>,
) -> Result<(Stream, Connection), String> {
    start(device, info, rate, buffer_frames).map_err(|error| match error.kind() {
        ErrorKind::DeviceNotAvailable => format!("{} is not available", info.name),
        ErrorKind::DeviceBusy => format!("{} is in use by another program", info.name),
        _ => format!("{} could not be opened ({})", info.name, error.to_string().trim_end_matches('.')),
    })
}

fn describe(device: &Device) -> Result<DeviceInfo, Error> {
    Ok(DeviceInfo { id: device.id()?.to_string(), name: device.description()?.name().to_owned() })
}

fn start(
    device: &Device,
    info: &DeviceInfo,
    rate: Option<u32>,
    buffer_frames: Option<u32>,
) -> Result<(Stream, Connection), Error> {
    let supported = device.default_output_config()?;
    let config = StreamConfig { sample_rate: rate.unwrap_or(supported.sample_rate()), ..supported.config() };
    if config.channels == 0 || !Sound::RATES.contains(&config.sample_rate) {
        return Err(ErrorKind::UnsupportedConfig.into());
    }
    let build = match supported.sample_format() {
        SampleFormat::I8 => build::<i8>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::I64 => build::<i64>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::U24 => build::<cpal::U24>,
        SampleFormat::U32 => build::<u32>,
        SampleFormat::U64 => build::<u64>,
        SampleFormat::F64 => build::<f64>,
        _ => build::<f32>,
    };
    let wanted = buffer_frames.unwrap_or(DEFAULT_BUFFER_FRAMES).clamp(FEWEST_BUFFER_FRAMES, MOST_BUFFER_FRAMES);
    let frames = match *supported.buffer_size() {
        SupportedBufferSize::Range { min, max } => wanted.max(min).min(max),
        SupportedBufferSize::Unknown => wanted,
    };
    // Some devices take no size but their own.
    build(device, info, StreamConfig { buffer_size: BufferSize::Fixed(frames), ..config })
        .or_else(|_| build(device, info, config))
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    info: &DeviceInfo,
    config: StreamConfig,
) -> Result<(Stream, Connection), Error> {
    let (connection, mut feed) = Connection::new(info.clone(), config.sample_rate);
    let mut is_first = true;
    let fill = move |buffer: &mut [T], callback: &OutputCallbackInfo| {
        let at = crate::clock::now();
        if std::mem::take(&mut is_first) {
            priority::raise_this_thread();
        }
        let latency = callback.timestamp().playback.saturating_duration_since(callback.timestamp().callback);
        feed.fill(buffer, config.channels.into(), at, Micros(latency.as_micros() as i64));
    };
    let alarms = connection.alarms.clone();
    let report = move |error: Error| {
        // cpal is about to try to recover, on this thread.
        quiet_alsa::on_this_thread();
        match error.kind() {
            ErrorKind::Xrun => _ = alarms.underruns.fetch_add(1, Relaxed),
            // A stream that was moved to another device is reopened too, since that one has its own id and offsets.
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated | ErrorKind::DeviceChanged => {
                alarms.gone.store(true, Relaxed);
            }
            // Others come in harmless bursts. If one is fatal, the callbacks stop, and that is noticed.
            _ => {}
        }
    };
    let stream = device.build_output_stream(config, fill, report, Some(OPENING_TIMEOUT))?;
    stream.play()?;
    Ok((stream, connection))
}
