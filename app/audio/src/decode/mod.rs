//! Sound files to [`Sound`]s.

mod downmix;
mod error;
mod stream;
#[cfg(test)]
mod stream_tests;
#[cfg(test)]
mod tests;

use std::io::Cursor;

use beatwright_time::Micros;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP3, CODEC_ID_OPUS};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::well_known::FORMAT_ID_WAVE;
use symphonia::core::formats::{FormatReader, Track, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::packet::Packet;

pub use self::error::DecodeError;
pub use self::stream::{Bytes, Stream};
use crate::Sound;

/// An hour. Above 48 kHz the limit falls in proportion, since a sound is held whole in memory.
const MAX_SECONDS: u64 = 3600;
const FULL_LENGTH_RATE: u32 = 48_000;
/// What LAME and most other encoders put before the sound (576), with what any decoder does (529).
const USUAL_MP3_DELAY: u32 = 1105;
/// The most that a LAME tag can state.
const MOST_MP3_PADDING: usize = 4095;
/// Programs that cannot go back to write a WAV's length state about 2 GiB or more.
const PLACEHOLDER_WAV_BYTES: u64 = 0x7fff_0000;
const ID3V1_BYTES: usize = 128;
/// Some six minutes, since a header may claim anything.
const MOST_FRAMES_RESERVED: u64 = 16 << 20;

/// Decodes a whole WAV, FLAC, Ogg Vorbis or MP3 file, less the silence that its encoder added.
pub fn decode(mut bytes: Vec<u8>) -> Result<Sound, DecodeError> {
    if bytes.is_empty() {
        return Err(DecodeError::Empty);
    }
    // Some taggers put this MP3 tag on any file, and the FLAC reader then loses the last frame.
    if bytes.last_chunk::<ID3V1_BYTES>().is_some_and(|tail| tail.starts_with(b"TAG")) {
        bytes.truncate(bytes.len() - ID3V1_BYTES);
    }
    guarded(|| Decoding::start(Box::new(Cursor::new(bytes)))?.finish())
}

/// With overflow checks on, symphonia panics on some absurd headers, such as a WAV's with 65,000 channels.
fn guarded<T>(decode: impl FnOnce() -> Result<T, DecodeError>) -> Result<T, DecodeError> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(DecodeError::Damaged { at: Micros::ZERO, cause: "the decoder gave up".into() }))
}

struct Decoding {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    is_mp3: bool,
    length: Length,
    /// Frames to drop from the start, beyond those that the decoder drops.
    delay: usize,
    frames: Vec<[f32; 2]>,
    /// Where the last of those ends, by the file's own count.
    timestamp: i64,
}

/// What a file says of its own length.
#[derive(Clone, Copy, PartialEq)]
enum Length {
    Frames(u64),
    /// Nothing, but its format shows where it should end.
    Unstated,
    /// A WAV that was written to a pipe: it ends where its bytes do.
    Open,
}

impl Length {
    fn of(track: &Track, codec: &AudioCodecParameters, is_wav: bool) -> Self {
        let channels = codec.channels.as_ref().map_or(0, |channels| channels.count() as u64);
        let bytes = |frames: u64| frames * channels * u64::from(codec.bits_per_coded_sample.unwrap_or(0)) / 8;
        match track.num_frames {
            frames if is_wav && frames.is_none_or(|frames| bytes(frames) >= PLACEHOLDER_WAV_BYTES) => Self::Open,
            // Without a tag it is only a guess from the bit rate.
            Some(_) if codec.codec == CODEC_ID_MP3 && track.delay.unwrap_or(0) == 0 => Self::Unstated,
            frames => frames.map_or(Self::Unstated, Self::Frames),
        }
    }
}

impl Decoding {
    fn start(file: Box<dyn MediaSource>) -> Result<Self, DecodeError> {
        let stream = MediaSourceStream::new(file, Default::default());
        let reader = symphonia::default::get_probe()
            .probe(&Default::default(), stream, Default::default(), Default::default())
            .map_err(|error| DecodeError::from_decoder(error, Micros::ZERO))?;
        let track = reader.default_track(TrackType::Audio).ok_or(DecodeError::Unrecognised)?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(DecodeError::Unrecognised)?;
        if codec.codec == CODEC_ID_OPUS {
            return Err(DecodeError::Unsupported("Opus"));
        }
        let rate = codec.sample_rate.unwrap_or(0);
        if !Sound::RATES.contains(&rate) {
            return Err(DecodeError::Rate(rate));
        }
        // MP3s are trimmed here. The decoder would cut them at the length that they claim, however wrong that is.
        let is_mp3 = codec.codec == CODEC_ID_MP3;
        let delay = if is_mp3 { track.delay.filter(|&delay| delay > 0).unwrap_or(USUAL_MP3_DELAY) as usize } else { 0 };
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &AudioDecoderOptions::default().gapless(!is_mp3))
            .map_err(|error| match error {
                Error::Unsupported(_) => DecodeError::Unsupported("the compression that this file uses"),
                error => DecodeError::from_decoder(error, Micros::ZERO),
            })?;
        let length = Length::of(track, codec, reader.format_info().format == FORMAT_ID_WAVE);
        Ok(Self { track: track.id, reader, decoder, rate, is_mp3, length, delay, frames: Vec::new(), timestamp: 0 })
    }

    fn finish(mut self) -> Result<Sound, DecodeError> {
        if let Length::Frames(stated) = self.length {
            self.check_length(stated)?;
        }
        // Growing step by step leaves tens of megabytes with the allocator, for each thread that has decoded a song.
        let expected = self.reader.default_track(TrackType::Audio).and_then(|track| track.num_frames).unwrap_or(0);
        self.frames.reserve(expected.min(MOST_FRAMES_RESERVED) as usize + self.delay + MOST_MP3_PADDING);
        let mut samples = Vec::new();
        loop {
            match self.add_packet(&mut samples).map_err(|error| DecodeError::from_decoder(error, self.so_far())) {
                Ok(true) => self.check_length(self.frames.len().saturating_sub(MOST_MP3_PADDING) as u64)?,
                Ok(false) => break,
                Err(DecodeError::Truncated(_)) if self.length == Length::Open => break,
                Err(error) => return Err(error),
            }
        }
        self.frames.drain(..self.delay.min(self.frames.len()));
        if let Length::Frames(stated) = self.length {
            let excess = self.frames.len().checked_sub(stated as usize).ok_or(DecodeError::Truncated(self.so_far()))?;
            // More than padding is more music, as when two files were joined.
            if self.is_mp3 && excess <= MOST_MP3_PADDING {
                self.frames.truncate(stated as usize);
            }
        }
        if self.frames.is_empty() {
            return Err(DecodeError::Empty);
        }
        self.frames.shrink_to_fit();
        Ok(Sound::new(self.rate, self.frames))
    }

    /// Returns whether there was one.
    fn add_packet(&mut self, samples: &mut Vec<f32>) -> Result<bool, Error> {
        let Some(packet) = self.reader.next_packet()? else { return Ok(false) };
        if packet.track_id != self.track {
            return Ok(true);
        }
        match self.decoder.decode(&packet) {
            Ok(decoded) if decoded.spec().rate() != self.rate => {
                return Err(Error::DecodeError("the sample rate changes"));
            }
            Ok(decoded) => {
                let weights = downmix::weights(decoded.spec().channels());
                decoded.copy_to_vec_interleaved(samples);
                self.frames.extend(samples.chunks(weights.len().max(1)).map(|frame| downmix::frame(frame, &weights)));
            }
            // MP3s that play everywhere often have a bad frame. Silence in its place keeps the rest on the beat.
            Err(Error::DecodeError(_) | Error::IoError(_)) if self.is_mp3 => {
                self.frames.resize(self.frames.len() + self.frames_in(&packet) as usize, [0.0; 2]);
            }
            Err(error) => return Err(error),
        }
        self.note_end_of(&packet);
        Ok(true)
    }

    fn note_end_of(&mut self, packet: &Packet) {
        self.timestamp = packet.pts.get() + self.frames_in(packet) as i64;
    }

    /// An MP3's packets are all as long. Symphonia counts the trimmed part of its first and last twice.
    fn frames_in(&self, packet: &Packet) -> u64 {
        match (self.is_mp3, self.rate) {
            (true, 32_000..) => 1152,
            (true, _) => 576,
            (false, _) => packet.block_dur().get() - packet.trim_end.get(),
        }
    }

    fn check_length(&self, frames: u64) -> Result<(), DecodeError> {
        let limit = MAX_SECONDS * u64::from(self.rate.min(FULL_LENGTH_RATE));
        if frames > limit { Err(DecodeError::TooLong(limit / u64::from(self.rate) / 60)) } else { Ok(()) }
    }

    fn so_far(&self) -> Micros {
        Micros::from_frames(self.frames.len() as i64, self.rate)
    }
}
