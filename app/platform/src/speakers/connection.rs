//! One opening of one device: its mixer, its clock and its health.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard};

use beatwright_audio::{Callback, HeardClock, Mixer, MixerHandle};
use beatwright_time::{Micros, Monotonic};

use super::feed::Feed;
use super::{DeviceInfo, SpeakerStats, lock};

/// Room for the callbacks that come while the supervisor is held up and the game is idle.
const WAITING_CALLBACKS: usize = 8192;
/// How long a device may take to start. Bluetooth ones wake slowly.
const STARTING_TIME: Micros = Micros::from_millis(3_000);
/// How long a device may be silent after its sound has run out.
const PATIENCE: Micros = Micros::from_millis(500);
/// A device that has taken this much more sound than time has passed is not playing it.
const RUNAWAY: Micros = Micros::from_millis(5_000);

/// What the sound system reports beside its callbacks.
#[derive(Default)]
pub(super) struct Alarms {
    pub underruns: AtomicU32,
    pub gone: AtomicBool,
}

pub(super) enum Health {
    Starting,
    Playing,
    /// What the device did, to follow its name.
    Failed(&'static str),
}

pub(super) struct Connection {
    pub device: DeviceInfo,
    pub alarms: Arc<Alarms>,
    rate: u32,
    mixer: Mutex<MixerHandle>,
    timing: Mutex<Timing>,
}

struct Timing {
    callbacks: Receiver<Callback>,
    /// From the first callback on, with the latest.
    running: Option<(HeardClock, Callback)>,
    first_checked: Option<Monotonic>,
    has_started: bool,
}

impl Connection {
    pub fn new(device: DeviceInfo, rate: u32) -> (Self, Feed) {
        let (mixer, handle) = Mixer::new(rate);
        let (sender, callbacks) = mpsc::sync_channel(WAITING_CALLBACKS);
        let timing = Mutex::new(Timing { callbacks, running: None, first_checked: None, has_started: false });
        (
            Self { device, alarms: Arc::default(), rate, mixer: Mutex::new(handle), timing },
            Feed { mixer, callbacks: sender },
        )
    }

    pub fn mixer(&self) -> MutexGuard<'_, MixerHandle> {
        lock(&self.mixer)
    }

    /// Uses the clock, which exists once the device has called back.
    pub fn with_clock<T>(&self, read: impl FnOnce(&mut HeardClock) -> T) -> Option<T> {
        self.timing().running.as_mut().map(|(clock, _)| read(clock))
    }

    pub fn stats(&self) -> SpeakerStats {
        let Some((clock, latest)) = &self.timing().running else { return SpeakerStats::default() };
        SpeakerStats {
            rate: self.rate,
            buffer_frames: latest.frames,
            latency: latest.latency,
            jitter: clock.jitter(),
            underruns: self.alarms.underruns.load(Relaxed),
        }
    }

    pub fn check(&self, now: Monotonic) -> Health {
        if self.alarms.gone.load(Relaxed) {
            return Health::Failed("was disconnected");
        }
        let timing = &mut *self.timing();
        let age = now - *timing.first_checked.get_or_insert(now);
        let is_young = !timing.has_started && age < STARTING_TIME;
        let Some((clock, latest)) = &timing.running else {
            return if is_young { Health::Starting } else { Health::Failed("did not start") };
        };
        let ran_out = latest.at + latest.latency + Micros::from_frames(latest.frames.into(), self.rate);
        if !timing.has_started && Micros::from_frames(latest.position, self.rate) - age > RUNAWAY {
            Health::Failed("takes sound faster than it could play it")
        } else if is_young && !clock.is_steady() {
            Health::Starting
        } else if now - ran_out > PATIENCE {
            Health::Failed("stopped taking sound")
        } else {
            timing.has_started = true;
            Health::Playing
        }
    }

    /// Up to date with every callback so far.
    fn timing(&self) -> MutexGuard<'_, Timing> {
        let mut timing = lock(&self.timing);
        for _ in 0..WAITING_CALLBACKS {
            let Ok(callback) = timing.callbacks.try_recv() else { break };
            match &mut timing.running {
                Some((clock, latest)) => {
                    clock.observe(callback);
                    *latest = callback;
                }
                None => timing.running = Some((HeardClock::new(self.rate, callback), callback)),
            }
        }
        timing
    }
}
