//! Mixing many short sounds down to one song.

use std::collections::BTreeMap;
use std::io::Cursor;

use beatwright_audio::Sound;
use beatwright_time::{Micros, SongTime};

use crate::Remark;

const RATE: u32 = 44_100;
const LONGEST_MINUTES: i64 = 30;
/// Each key sound's length times how often it is played, added up.
const MOST_SOUNDING_HOURS: u64 = 48;
/// How long a sound takes to give way to itself, so that it does not click.
const FADE_FRAMES: usize = 64;

/// By id, a sound's file and the times at which it starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct KeySounds(pub BTreeMap<u16, (String, Vec<SongTime>)>);

impl KeySounds {
    pub fn add(&mut self, id: u16, file: &str, time: SongTime) {
        self.0.entry(id).or_insert_with(|| (file.into(), Vec::new())).1.push(time);
    }
}

#[derive(Default)]
pub(crate) struct Mixdown {
    frames: Vec<[f32; 2]>,
    sounded_frames: u64,
}

impl Mixdown {
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// As in the games, a sound that starts again cuts itself off.
    pub fn add(&mut self, sound: Sound, times: &[SongTime]) -> Result<(), Remark> {
        let sound = if sound.rate() == RATE { sound } else { sound.resampled(RATE) };
        let mut starts: Vec<_> =
            times.iter().map(|time| time.0.frames(RATE).clamp(0, i32::MAX.into()) as usize).collect();
        starts.sort_unstable();
        starts.dedup();
        for (index, &start) in starts.iter().enumerate() {
            let uncut = starts.get(index + 1).map_or(sound.frames().len(), |next| next - start);
            let heard = &sound.frames()[..sound.frames().len().min(uncut + FADE_FRAMES)];
            self.make_room(start + heard.len(), heard.len())?;
            for (at, (mixed, frame)) in self.frames[start..].iter_mut().zip(heard).enumerate() {
                let gain = 1.0 - at.saturating_sub(uncut) as f32 / FADE_FRAMES as f32;
                *mixed = [mixed[0] + gain * frame[0], mixed[1] + gain * frame[1]];
            }
        }
        Ok(())
    }

    fn make_room(&mut self, end: usize, sounded: usize) -> Result<(), Remark> {
        self.sounded_frames += sounded as u64;
        if end as i64 > Micros::from_millis(LONGEST_MINUTES * 60_000).frames(RATE) {
            return Err(Remark::whole(format!("its sounds last past the limit of {LONGEST_MINUTES} minutes")));
        }
        if self.sounded_frames > MOST_SOUNDING_HOURS * 3600 * u64::from(RATE) {
            return Err(Remark::whole(format!("its sounds add up to over the limit of {MOST_SOUNDING_HOURS} hours")));
        }
        self.frames.resize(self.frames.len().max(end), [0.0; 2]);
        Ok(())
    }

    /// As a 16-bit WAV, turned down as far as it takes not to clip.
    pub fn into_wav(self) -> Vec<u8> {
        const IN_MEMORY: &str = "whole frames, written to memory";
        let samples = self.frames.as_flattened();
        let scale = f32::from(i16::MAX) / samples.iter().fold(1.0, |peak: f32, sample| peak.max(sample.abs()));
        let shape = hound::WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut bytes = Vec::new();
        let mut wav = hound::WavWriter::new(Cursor::new(&mut bytes), shape).expect(IN_MEMORY);
        let mut writer = wav.get_i16_writer(samples.len() as u32);
        samples.iter().for_each(|sample| writer.write_sample((sample * scale).round() as i16));
        writer.flush().and_then(|()| wav.finalize()).expect(IN_MEMORY);
        bytes
    }
}
