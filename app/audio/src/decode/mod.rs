//! Sound files to [`Sound`]s.

mod downmix;
mod error;

use std::io::Cursor;

use beatwright_time::Micros;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP3, CODEC_ID_OPUS};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

pub use self::error::DecodeError;
use crate::Sound;

/// An hour. Above 48 kHz the limit falls in proportion, since a sound is held whole in memory.
const MAX_SECONDS: u64 = 3600;
const FULL_LENGTH_RATE: u32 = 48_000;
/// What LAME and most other encoders put before the sound (576), with what any decoder does (529).
const USUAL_MP3_DELAY: usize = 1105;

/// Decodes a whole WAV, FLAC, Ogg Vorbis or MP3 file, less the silence that its encoder added.
pub fn decode(bytes: Vec<u8>) -> Result<Sound, DecodeError> {
    if bytes.is_empty() {
        return Err(DecodeError::Empty);
    }
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let reader = symphonia::default::get_probe()
        .probe(&Default::default(), stream, Default::default(), Default::default())
        .map_err(|error| DecodeError::from_decoder(error, Micros::ZERO))?;
    Decoding::start(reader)?.finish()
}

struct Decoding {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    is_mp3: bool,
    /// How many frames the file says that it has.
    promised: Option<u64>,
    /// Frames to drop from the start, beyond those that the decoder drops.
    delay: usize,
    frames: Vec<[f32; 2]>,
}

impl Decoding {
    fn start(reader: Box<dyn FormatReader>) -> Result<Self, DecodeError> {
        let track = reader.default_track(TrackType::Audio).ok_or(DecodeError::Unrecognised)?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(DecodeError::Unrecognised)?;
        if codec.codec == CODEC_ID_OPUS {
            return Err(DecodeError::Unsupported("Opus"));
        }
        let rate = codec.sample_rate.unwrap_or(0);
        if !Sound::RATES.contains(&rate) {
            return Err(DecodeError::Rate(rate));
        }
        let is_mp3 = codec.codec == CODEC_ID_MP3;
        // Its length is then a guess from the bit rate, by which gapless decoding would cut off the end.
        let is_untagged_mp3 = is_mp3 && track.delay.unwrap_or(0) == 0;
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &AudioDecoderOptions::default().gapless(!is_untagged_mp3))
            .map_err(|error| DecodeError::from_decoder(error, Micros::ZERO))?;
        let (promised, delay) = if is_untagged_mp3 { (None, USUAL_MP3_DELAY) } else { (track.num_frames, 0) };
        Ok(Self { track: track.id, reader, decoder, rate, is_mp3, promised, delay, frames: Vec::new() })
    }

    fn finish(mut self) -> Result<Sound, DecodeError> {
        self.check_length(self.promised.unwrap_or(0))?;
        let mut samples = Vec::new();
        while self.add_packet(&mut samples).map_err(|error| DecodeError::from_decoder(error, self.length()))? {
            self.check_length(self.frames.len() as u64)?;
        }
        if self.promised.is_some_and(|promised| (self.frames.len() as u64) < promised) {
            return Err(DecodeError::Truncated(self.length()));
        }
        if self.frames.len() <= self.delay {
            return Err(DecodeError::Empty);
        }
        self.frames.drain(..self.delay);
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
                self.frames.resize(self.frames.len() + packet.dur.get() as usize, [0.0; 2]);
            }
            Err(error) => return Err(error),
        }
        Ok(true)
    }

    fn check_length(&self, frames: u64) -> Result<(), DecodeError> {
        let limit = MAX_SECONDS * u64::from(self.rate.min(FULL_LENGTH_RATE));
        if frames > limit { Err(DecodeError::TooLong(limit / u64::from(self.rate) / 60)) } else { Ok(()) }
    }

    fn length(&self) -> Micros {
        Micros::from_frames(self.frames.len() as i64, self.rate)
    }
}
