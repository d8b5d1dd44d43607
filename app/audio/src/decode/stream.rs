//! Decoding a recording a page at a time, from anywhere in it.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use beatwright_time::{Micros, TempoMap};
use symphonia::core::formats::{SeekMode, SeekTo};
use symphonia::core::io::MediaSource;

use super::{DecodeError, Decoding, ID3V1_BYTES, Length, guarded};
use crate::Sound;

/// After a seek, codecs need some packets before their samples are right. An MP3's may lean on nine before it.
const RUN_UP_FRAMES: i64 = 16_384;
/// Voices at different places each get a decoder of their own, up to so many, since seeking in an MP3 is slow.
const MOST_DECODERS: usize = 3;
const MOST_HOURS: u64 = 12;

/// The bytes of a file.
pub trait Bytes: Read + Seek + Send + Sync {}
impl<T: Read + Seek + Send + Sync> Bytes for T {}

/// Opens the same file again each time.
pub type Opener = Box<dyn Fn() -> io::Result<Box<dyn Bytes>> + Send + Sync>;

/// A file less any tag at its end.
struct Untagged {
    bytes: io::Take<Box<dyn Bytes>>,
    length: u64,
}

impl Untagged {
    fn of(mut bytes: Box<dyn Bytes>) -> io::Result<Self> {
        let (mut length, mut mark) = (bytes.seek(SeekFrom::End(0))?, [0; 3]);
        if let Some(tag) = length.checked_sub(ID3V1_BYTES as u64) {
            bytes.seek(SeekFrom::Start(tag))?;
            bytes.read_exact(&mut mark)?;
            length = if mark == *b"TAG" { tag } else { length };
        }
        bytes.rewind()?;
        Ok(Self { bytes: bytes.take(length), length })
    }
}

impl Read for Untagged {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

impl Seek for Untagged {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

impl MediaSource for Untagged {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.length)
    }
}

/// A decoder that knows where in the sound its frames belong.
struct Cursor {
    decoding: Decoding,
    /// What turns the file's timestamps into the sound's frames.
    shift: i64,
}

impl Cursor {
    fn open(opener: &Opener) -> Result<Self, DecodeError> {
        let file = opener().and_then(Untagged::of).map_err(|error| DecodeError::Unreadable(error.to_string()))?;
        let mut cursor = Self { decoding: Decoding::start(Box::new(file))?, shift: 0 };
        while cursor.decoding.frames.is_empty() {
            if !cursor.add_packet()? {
                return Err(DecodeError::Empty);
            }
        }
        let Decoding { frames, delay, timestamp, .. } = &cursor.decoding;
        cursor.shift = frames.len() as i64 - *delay as i64 - timestamp;
        Ok(cursor)
    }

    /// The sound's frames that it holds.
    fn held(&self) -> Range<i64> {
        let end = self.decoding.timestamp + self.shift;
        end - self.decoding.frames.len() as i64..end
    }

    fn fault(&self, error: symphonia::core::errors::Error) -> DecodeError {
        DecodeError::from_decoder(error, Micros::from_frames(self.held().end, self.decoding.rate))
    }

    fn add_packet(&mut self) -> Result<bool, DecodeError> {
        self.decoding.add_packet(&mut Vec::new()).map_err(|error| self.fault(error))
    }

    /// How long the sound is, by reading through its packets without decoding them.
    fn count_frames(mut self) -> Result<u64, DecodeError> {
        loop {
            match self.decoding.reader.next_packet().map_err(|error| self.fault(error)) {
                Ok(Some(packet)) if packet.track_id == self.decoding.track => self.decoding.note_end_of(&packet),
                Ok(Some(_)) => {}
                Err(DecodeError::Truncated(_)) if self.decoding.length == Length::Open => break,
                Ok(None) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(self.held().end.max(0) as u64)
    }

    fn read(&mut self, wanted: Range<i64>) -> Result<Vec<[f32; 2]>, DecodeError> {
        if !(self.held().start..self.held().end + 2 * RUN_UP_FRAMES).contains(&wanted.start) {
            let to = SeekTo::Timestamp {
                ts: (wanted.start - RUN_UP_FRAMES - self.shift).into(),
                track_id: self.decoding.track,
            };
            let reached = self.decoding.reader.seek(SeekMode::Accurate, to).map_err(|error| self.fault(error))?;
            self.decoding.decoder.reset();
            (self.decoding.frames, self.decoding.timestamp) = (Vec::new(), reached.actual_ts.get());
        }
        while self.held().end < wanted.end && self.add_packet()? {}
        let held = self.held();
        if held.start > wanted.start || held.end < wanted.end {
            return Err(DecodeError::Truncated(Micros::from_frames(held.end, self.decoding.rate)));
        }
        let frames = self.decoding.frames.drain(..(wanted.end - held.start) as usize);
        Ok(frames.skip((wanted.start - held.start) as usize).collect())
    }
}

/// A recording that stays in its file. Its pages hold the samples that decoding all of it would give.
pub struct Stream {
    opener: Opener,
    rate: u32,
    frames: u64,
    tempo: Option<TempoMap>,
    /// Its first pages, so that it can start or go round at any moment.
    head: Vec<Arc<Sound>>,
    cursors: Mutex<Vec<Cursor>>,
    fault: OnceLock<DecodeError>,
}

impl Stream {
    /// Frames in each page but the last.
    pub const PAGE_FRAMES: usize = 32_768;
    /// How many pages are always in memory.
    pub const HEAD_PAGES: u32 = 3;

    /// Reads a file's start, and makes sure that its end is there.
    pub fn open(opener: Opener, tempo: Option<TempoMap>) -> Result<Self, DecodeError> {
        guarded(|| {
            let cursor = Cursor::open(&opener)?;
            let rate = cursor.decoding.rate;
            let frames = match cursor.decoding.length {
                Length::Frames(frames) => frames,
                Length::Unstated | Length::Open => Cursor::open(&opener)?.count_frames()?,
            };
            if frames > MOST_HOURS * 3600 * u64::from(rate) {
                return Err(DecodeError::TooLong(MOST_HOURS * 60));
            }
            let (head, cursors, fault) = (Vec::new(), Mutex::new(vec![cursor]), OnceLock::new());
            let mut stream = Self { opener, rate, frames, tempo, head, cursors, fault };
            let pages = frames.div_ceil(Self::PAGE_FRAMES as u64) as u32;
            stream.head = (0..pages.min(Self::HEAD_PAGES)).map(|page| stream.decode(page)).collect::<Result<_, _>>()?;
            if pages > Self::HEAD_PAGES {
                stream.decode(pages - 1)?;
            }
            stream.cursors = Mutex::default();
            Ok(stream)
        })
    }

    /// The pages that some frames are in, each with its part of them.
    pub fn pages_of(frames: Range<usize>) -> impl Iterator<Item = (u32, Range<usize>)> {
        (frames.start / Self::PAGE_FRAMES..frames.end.div_ceil(Self::PAGE_FRAMES)).map(move |page| {
            let start = page * Self::PAGE_FRAMES;
            (page as u32, frames.start.saturating_sub(start)..(frames.end - start).min(Self::PAGE_FRAMES))
        })
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// How many frames it has.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// How long it plays.
    pub fn length(&self) -> Micros {
        Micros::from_frames(self.frames as i64, self.rate)
    }

    /// Where its beats fall, if its file says.
    pub fn tempo(&self) -> Option<&TempoMap> {
        self.tempo.as_ref()
    }

    /// The pages that are always in memory.
    pub fn head(&self) -> &[Arc<Sound>] {
        &self.head
    }

    /// Why the first page that could not be read could not.
    pub fn fault(&self) -> Option<&DecodeError> {
        self.fault.get()
    }

    /// Reads a page from the file, which takes a while. One that is damaged is silent, so the rest stay on the beat.
    pub fn page(&self, page: u32) -> Arc<Sound> {
        self.head.get(page as usize).cloned().unwrap_or_else(|| {
            guarded(|| self.decode(page)).unwrap_or_else(|fault| {
                self.fault.get_or_init(|| fault);
                Arc::new(Sound::new(self.rate, vec![[0.0; 2]; Self::PAGE_FRAMES]))
            })
        })
    }

    fn decode(&self, page: u32) -> Result<Arc<Sound>, DecodeError> {
        let start = i64::from(page) * Self::PAGE_FRAMES as i64;
        let wanted = start..(start + Self::PAGE_FRAMES as i64).min(self.frames as i64).max(start);
        let cursors = || self.cursors.lock().unwrap_or_else(PoisonError::into_inner);
        let idle = {
            let mut cursors = cursors();
            let behind = (0..cursors.len()).filter(|&index| cursors[index].held().start <= start);
            let nearest = behind.max_by_key(|&index| cursors[index].held().start);
            let is_next = |index: &usize| cursors[*index].held().start >= start - Self::PAGE_FRAMES as i64;
            let chosen = nearest.filter(is_next).or((cursors.len() >= MOST_DECODERS).then_some(0));
            chosen.map(|index| cursors.remove(index))
        };
        let mut cursor = idle.map_or_else(|| Cursor::open(&self.opener), Ok)?;
        let frames = cursor.read(wanted)?;
        cursors().push(cursor);
        Ok(Arc::new(Sound::new(self.rate, frames)))
    }
}
