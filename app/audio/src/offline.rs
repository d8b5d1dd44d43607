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

#[cfg(test)]
mod tests {
    use beatwright_time::SongTime;

    use super::*;
    use crate::{Bus, VoiceId, click};

    fn playing_a_click() -> OfflineOutput {
        let mut output = OfflineOutput::new(44_100);
        output.load(SoundId(0), Arc::new(click(true)));
        output.send(Command::Play {
            voice: VoiceId(0),
            sound: SoundId(0),
            at: DeviceTime::ZERO,
            from: SongTime::ZERO,
            gain: 1.0,
            bus: Bus::Effects,
            looping: true,
            fade_in: Micros::ZERO,
        });
        output
    }

    #[test]
    fn it_hears_the_time_given_and_schedules_from_the_next_frame() {
        let (mut output, mut recording) = (playing_a_click(), Vec::new());
        for micros in [16_667, 10_000] {
            output.advance_to(DeviceTime(Micros(micros)), Some(&mut recording));
            let reading = output.reading();
            assert_eq!((reading.heard.0, recording.len()), (Micros(16_667), 735));
            assert_eq!(reading.schedulable.0, Micros::from_frames(735, 44_100));
        }
    }

    #[test]
    fn a_stretch_that_is_not_recorded_still_passes() {
        let (mut whole, mut tail, mut skipping) = (Vec::new(), Vec::new(), playing_a_click());
        playing_a_click().advance_to(DeviceTime::from_seconds(1.1), Some(&mut whole));
        skipping.advance_to(DeviceTime::from_seconds(1.0), None);
        skipping.advance_to(DeviceTime::from_seconds(1.1), Some(&mut tail));
        assert!(tail == whole[44_100..] && tail.iter().any(|frame| frame[0] > 0.5));
    }
}
