//! An output whose time is whatever its owner says: for headless runs and tests.

use std::sync::Arc;

use beatwright_time::{DeviceTime, Micros, Monotonic};

use crate::{Command, Losses, Mixer, MixerHandle, Output, Reading, Sound, SoundId};

/// A mixer without a device or latency. Its device time is the monotonic time.
pub struct OfflineOutput {
    rate: u32,
    heard: DeviceTime,
    mixer: Mixer,
    handle: MixerHandle,
}

impl OfflineOutput {
    /// At time 0, with `rate` frames a second.
    pub fn new(rate: u32) -> Self {
        let (mixer, handle) = Mixer::new(rate);
        Self { rate, heard: DeviceTime::ZERO, mixer, handle }
    }

    /// Mixes up to the frame nearest `time`, onto the end of `recording` if there is one. Time does not go back.
    pub fn advance_to(&mut self, time: DeviceTime, recording: Option<&mut Vec<[f32; 2]>>) {
        self.heard = self.heard.max(time);
        let frames = (self.heard.0.frames(self.rate) - self.mixer.position()) as u64;
        match recording {
            Some(recording) => {
                let recorded = recording.len();
                recording.resize(recorded + frames as usize, [0.0; 2]);
                self.mixer.fill(&mut recording[recorded..]);
            }
            None => self.mixer.skip(frames),
        }
    }
}

impl Output for OfflineOutput {
    fn reading(&mut self) -> Reading {
        self.handle.free_unused_sounds();
        let schedulable = DeviceTime(Micros::from_frames(self.mixer.position(), self.rate));
        Reading { heard: self.heard, schedulable, epoch: 0 }
    }

    fn device_time(&self, moment: Monotonic) -> DeviceTime {
        DeviceTime(moment.0)
    }

    fn load(&mut self, id: SoundId, sound: Arc<Sound>) {
        self.handle.load(id, sound);
    }

    fn unload(&mut self, id: SoundId) {
        self.handle.unload(id);
    }

    fn send(&mut self, command: Command) {
        self.handle.send(command);
    }

    fn trouble(&self) -> Option<&str> {
        None
    }

    fn losses(&self) -> Losses {
        self.handle.losses()
    }
}
