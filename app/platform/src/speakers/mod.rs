//! Sound devices.
//!
//! Three threads take part. The device's own mixes (`feed`). A supervisor opens, watches and replaces devices, which
//! can block for seconds. The game's thread only ever picks up what the supervisor has made ready, in `reading`.

mod backend;
mod connection;
mod cpal_backend;
mod feed;
mod priority;
#[cfg(target_os = "linux")]
mod pulse;
mod quiet_alsa;
mod supervisor;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use beatwright_audio::{Command, Losses, Output, Reading, Sound, SoundId};
use beatwright_time::{DeviceTime, Micros, Monotonic};

use self::connection::Connection;
use self::supervisor::{Board, Status};

/// The frame rate of the timeline that is kept while there is no device.
const SILENT_RATE: u32 = 48_000;

/// Where the player wants sound to go.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpeakerChoice {
    /// A [`DeviceInfo::id`]. The system's default device plays without one, and while that device is away.
    pub device: Option<String>,
    /// Frames to mix at a time. Fewer make sounds prompter, and gaps likelier.
    pub buffer_frames: Option<u32>,
}

/// An output device.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeviceInfo {
    /// The same from run to run, so that settings can be kept for it.
    pub id: String,
    /// For people to read.
    pub name: String,
}

/// How the device is doing. Everything is 0 while there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpeakerStats {
    /// Frames a second.
    pub rate: u32,
    /// Frames in the latest buffer.
    pub buffer_frames: u32,
    /// How long after it was mixed that buffer began to be heard.
    pub latency: Micros,
    /// The standard deviation of the device's timing reports, before the clock smooths them.
    pub jitter: Micros,
    /// How often the device has run out of sound since it opened.
    pub underruns: u32,
}

/// The computer's sound output. It keeps time whether or not there is a device.
///
/// It changes device only inside [`Output::reading`], so everything else that it says and does belongs to the epoch of
/// the latest reading.
pub struct Speakers {
    now: fn() -> Monotonic,
    board: Arc<Mutex<Board>>,
    status: Status,
    epoch: u32,
    /// Kept to load into each new device's mixer.
    sounds: HashMap<SoundId, Arc<Sound>>,
}

impl Speakers {
    /// Starts to open a device in the background.
    pub fn open(choice: SpeakerChoice) -> Self {
        let speakers = Self::unsupervised(choice, crate::clock::now);
        supervisor::spawn(&speakers.board);
        speakers
    }

    fn unsupervised(choice: SpeakerChoice, now: fn() -> Monotonic) -> Self {
        let board = Arc::new(Mutex::new(Board::new(choice, now())));
        Self { now, board, status: Status::Opening, epoch: 0, sounds: HashMap::new() }
    }

    /// Closes the device whenever there has been no reading for so long, since even silence wakes several threads hundreds
    /// of times a second. The next reading opens it again.
    pub fn rest_after(&mut self, wait: Micros) {
        lock(&self.board).rests_after = Some(wait);
    }

    /// Changes to another device or buffer size. Choosing the same again does nothing.
    pub fn choose(&mut self, choice: SpeakerChoice) {
        lock(&self.board).choose(choice, (self.now)());
    }

    /// The devices that were last found. Asking has the list brought up to date in the background.
    pub fn devices(&self) -> Vec<DeviceInfo> {
        lock(&self.board).devices()
    }

    /// The device that is playing.
    pub fn device(&self) -> Option<&DeviceInfo> {
        self.connection().map(|connection| &connection.device)
    }

    /// How that device is doing.
    pub fn stats(&self) -> SpeakerStats {
        self.connection().map(Connection::stats).unwrap_or_default()
    }

    fn connection(&self) -> Option<&Connection> {
        self.status.connection()
    }

    fn adopt(&mut self, status: Status) {
        let is_same = self.connection().map(std::ptr::from_ref) == status.connection().map(std::ptr::from_ref);
        self.status = status;
        if is_same {
            return;
        }
        self.epoch += 1;
        if let Some(connection) = self.connection() {
            let mut mixer = connection.mixer();
            self.sounds.iter().for_each(|(id, sound)| mixer.load(*id, sound.clone()));
        }
    }
}

impl Output for Speakers {
    fn reading(&mut self) -> Reading {
        let status = lock(&self.board).status((self.now)());
        self.adopt(status);
        let now = (self.now)();
        let (heard, schedulable) = match self.connection() {
            Some(connection) => {
                connection.mixer().free_unused_sounds();
                connection.with_clock(|clock| (clock.read(now), clock.schedulable(now)))
            }
            None => None,
        }
        .unwrap_or((DeviceTime(now.0), DeviceTime(Micros::from_frames(now.0.frames(SILENT_RATE) + 1, SILENT_RATE))));
        Reading { heard, schedulable, epoch: self.epoch }
    }

    fn is_settled(&self) -> bool {
        !matches!(self.status, Status::Opening)
    }

    fn device_time(&self, moment: Monotonic) -> DeviceTime {
        let heard = self.connection().and_then(|connection| connection.with_clock(|clock| clock.device_time(moment)));
        heard.unwrap_or(DeviceTime(moment.0))
    }

    fn load(&mut self, id: SoundId, sound: Arc<Sound>) {
        if let Some(connection) = self.connection() {
            connection.mixer().load(id, sound.clone());
        }
        self.sounds.insert(id, sound);
    }

    fn unload(&mut self, id: SoundId) {
        if let Some(connection) = self.connection() {
            connection.mixer().unload(id);
        }
        self.sounds.remove(&id);
    }

    fn send(&mut self, command: Command) {
        if let Some(connection) = self.connection() {
            connection.mixer().send(command);
        }
    }

    fn trouble(&self) -> Option<&str> {
        match &self.status {
            Status::Silent(why) => Some(why),
            Status::Opening | Status::Playing(_) => None,
        }
    }

    fn losses(&self) -> Losses {
        self.connection().map(|connection| connection.mixer().losses()).unwrap_or_default()
    }
}

/// A panic on the supervisor's thread must not take the game with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
