//! The mixer: a function that fills a buffer, and never allocates, frees or locks.

mod bank;
mod handle;
mod ramp;
#[cfg(test)]
mod tests;
mod track;
mod voice;

use std::sync::Arc;

use beatwright_time::Micros;
use rtrb::{Consumer, RingBuffer};

use self::bank::Bank;
pub use self::handle::MixerHandle;
use self::handle::{LossCounters, count};
use self::ramp::Ramp;
use self::track::{Room, Track, WINDOW_FRAMES};
use self::voice::Voice;
use crate::resample::Resampler;
use crate::{Bus, Command, Sound, SoundId, TrackStart, VoiceId};

/// Frames mixed at a time: enough for several to share each row of a resampler's weights.
const BLOCK_FRAMES: usize = 1024;
/// How long a change of gain takes, so that it does not click.
const GLIDE: Micros = Micros::from_millis(5);
/// How long a change of tone takes: a little over a step of the game, so that a run of them is one movement.
const TONE_GLIDE: Micros = Micros::from_millis(20);
const MAX_GAIN: f32 = 100.0;

/// A sound with the filter that brings it to the mixer's rate.
struct Playable {
    sound: Arc<Sound>,
    resampler: Arc<Resampler>,
}

enum Order {
    Load(SoundId, Arc<Playable>),
    Unload(SoundId),
    Command(Command),
}

/// The audio thread's end of a mixer. Its frame 0 is device time 0.
pub struct Mixer {
    rate: u32,
    position: i64,
    orders: Consumer<Order>,
    bank: Bank,
    /// In the order that they were sent, which keeps the rounding of their sum the same from run to run.
    voices: Vec<Voice>,
    tracks: Vec<Track>,
    /// Where a track gathers the frames that it resamples.
    window: Vec<[f32; 2]>,
    bus_gains: [Ramp; 2],
    losses: Arc<LossCounters>,
}

impl Mixer {
    /// Voices that can be playing or scheduled at once.
    pub const MAX_VOICES: usize = 1024;
    /// Those of them that effects may take. The rest are kept so that no flood of effects can keep a song out.
    pub const MAX_EFFECTS: usize = Self::MAX_VOICES - 64;
    /// Tracks that can be playing or scheduled at once.
    pub const MAX_TRACKS: usize = 1024;
    /// Ramps that one track can have to come.
    pub const MAX_RAMPS: usize = 64;
    /// Sounds that can be loaded at once.
    pub const MAX_SOUNDS: usize = 4096;
    /// Commands, loads and unloads that can wait for the next buffer.
    pub const MAX_ORDERS: usize = 8192;

    /// A mixer at `rate` frames a second, which must not be 0, and the handle that drives it.
    pub fn new(rate: u32) -> (Self, MixerHandle) {
        let (order_sender, orders) = RingBuffer::new(Self::MAX_ORDERS);
        // The handle empties this before each load, so it has room for every sound that can be alive until the next.
        let (freed_sender, freed) =
            RingBuffer::new(Self::MAX_SOUNDS + Self::MAX_VOICES + Self::MAX_TRACKS + Self::MAX_ORDERS + 2);
        let losses = Arc::<LossCounters>::default();
        let handle =
            MixerHandle { rate, orders: order_sender, freed, losses: losses.clone(), resamplers: Default::default() };
        let (bank, voices) = (Bank::new(freed_sender), Vec::with_capacity(Self::MAX_VOICES));
        let (tracks, window) = (Vec::with_capacity(Self::MAX_TRACKS), vec![[0.0; 2]; WINDOW_FRAMES]);
        (
            Self { rate, position: 0, orders, bank, voices, tracks, window, bus_gains: [Ramp::steady(1.0); 2], losses },
            handle,
        )
    }

    /// The first frame that has not been mixed.
    pub fn position(&self) -> i64 {
        self.position
    }

    /// Obeys the orders that are waiting, then mixes the next frames. No sample exceeds ±1.
    pub fn fill(&mut self, output: &mut [[f32; 2]]) {
        self.take_orders();
        let mut scratch = [[0.0; 2]; BLOCK_FRAMES];
        for block in output.chunks_mut(BLOCK_FRAMES) {
            block.fill([0.0; 2]);
            for voice in &self.voices {
                voice.add_to(block, self.position, &self.bus_gains[voice.bus as usize], &mut scratch);
            }
            let room = &mut Room { bank: &self.bank, samples: &mut scratch, window: &mut self.window };
            for track in &mut self.tracks {
                if !track.add_to(block, self.position, &self.bus_gains[track.voice.bus as usize], room) {
                    count(&self.losses.gaps);
                }
            }
            block.as_flattened_mut().iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
            self.position += block.len() as i64;
        }
        self.retire_voices();
    }

    /// Has the effect of [`Self::fill`] without working out any samples.
    pub fn skip(&mut self, frames: u64) {
        self.take_orders();
        for track in &mut self.tracks {
            if let Some(frames) = track.voice.frames_within(self.position..self.position + frames as i64) {
                track.pass(&frames);
            }
        }
        self.position += frames as i64;
        self.retire_voices();
    }

    fn take_orders(&mut self) {
        // Only those that were waiting at the start, so that a busy sender cannot hold the buffer up.
        for _ in 0..self.orders.slots() {
            match self.orders.pop() {
                Ok(Order::Load(id, playable)) => {
                    if !self.bank.insert(id, playable) {
                        count(&self.losses.sounds);
                    }
                }
                Ok(Order::Unload(id)) => self.bank.remove(id),
                Ok(Order::Command(command)) => self.obey(command),
                Err(_) => break,
            }
        }
    }

    fn obey(&mut self, command: Command) {
        let (now, rate) = (self.position, self.rate);
        // Held to centuries, so that absurd times add up without overflow.
        let frames = |time: Micros| time.frames(rate).clamp(-1 << 50, 1 << 50);
        match command {
            Command::Play { voice: id, sound, at, from, gain, bus, looping, fade_in } => {
                let Some(playable) = self.bank.get(sound).cloned() else { return count(&self.losses.unknown_sounds) };
                if !self.has_room_on(bus) {
                    return count(&self.losses.voices);
                }
                let (start, origin) = (frames(at.0), frames(at.0) - frames(from.0));
                let length = playable.resampler.output_length(playable.sound.frames().len());
                let end = if looping && length > 0 { i64::MAX } else { origin + length };
                self.voices.push(Voice {
                    id,
                    bus,
                    playable,
                    looping,
                    origin,
                    span: start.max(origin).max(now)..end,
                    gain: Ramp::steady(usable(gain)),
                    fade_in: Ramp::new(0.0, 1.0, start, frames(fade_in)),
                    fade_outs: [Ramp::steady(1.0); 2],
                });
            }
            Command::Start(start) => {
                let TrackStart { voice: id, sound, at, from, gain, bus, fade_in, .. } = start;
                let Some(playable) = self.bank.get(sound).cloned() else { return count(&self.losses.unknown_sounds) };
                if self.tracks.len() == Self::MAX_TRACKS {
                    return count(&self.losses.voices);
                }
                let voice = Voice {
                    id,
                    bus,
                    playable,
                    looping: true,
                    origin: frames(at.0 - from.0),
                    span: frames(at.0).max(now)..i64::MAX,
                    gain: Ramp::steady(usable(gain)),
                    fade_in: Ramp::new(0.0, 1.0, frames(at.0).max(now), frames(fade_in)),
                    fade_outs: [Ramp::steady(1.0); 2],
                };
                self.tracks.push(Track::new(voice, &start, rate));
            }
            Command::Ramp { voice, from, until, to } => {
                let (from, until) = (frames(from.0), frames(until.0));
                // One that is ordered too late still takes long enough not to click.
                let ramp = from.max(now)..until.max(now + (until - from).min(frames(GLIDE)));
                if self.track_named(voice).is_some_and(|track| !track.envelope.plan(now, ramp, usable(to))) {
                    count(&self.losses.orders);
                }
            }
            Command::SetTone { voice, tone } => {
                self.track_named(voice).into_iter().for_each(|track| track.set_tone(now, tone, frames(TONE_GLIDE)));
            }
            Command::SetLaps { voice, laps } => {
                self.track_named(voice).into_iter().for_each(|track| track.laps.count = laps);
            }
            Command::Stop { voice, at, fade_out } => {
                self.voices_named(voice).for_each(|voice| voice.stop(now, frames(at.0), frames(fade_out)));
                self.retire_voices();
            }
            Command::StopAll => {
                self.all_voices().for_each(|voice| voice.stop(now, now, frames(GLIDE)));
                self.retire_voices();
            }
            Command::SetGain { voice, gain } => {
                for voice in self.voices_named(voice) {
                    voice.gain.turn(now, usable(gain), if voice.has_started(now) { frames(GLIDE) } else { 0 });
                }
            }
            Command::SetBusGain { bus, gain } => {
                let sounds = self.all_voices().any(|voice| voice.bus == bus && voice.has_started(now));
                self.bus_gains[bus as usize].turn(now, usable(gain), if sounds { frames(GLIDE) } else { 0 });
            }
        }
    }

    fn has_room_on(&self, bus: Bus) -> bool {
        self.voices.len() < if bus == Bus::Music { Self::MAX_VOICES } else { Self::MAX_EFFECTS }
    }

    fn voices_named(&mut self, id: VoiceId) -> impl Iterator<Item = &mut Voice> {
        self.all_voices().filter(move |voice| voice.id == id)
    }

    fn all_voices(&mut self) -> impl Iterator<Item = &mut Voice> {
        self.voices.iter_mut().chain(self.tracks.iter_mut().map(|track| &mut track.voice))
    }

    fn track_named(&mut self, id: VoiceId) -> Option<&mut Track> {
        self.tracks.iter_mut().find(|track| track.voice.id == id)
    }

    fn retire_voices(&mut self) {
        for voice in self.voices.extract_if(.., |voice| voice.is_over(self.position)) {
            self.bank.release(voice.playable);
        }
        for track in self.tracks.extract_if(.., |track| track.voice.is_over(self.position)) {
            self.bank.release(track.voice.playable);
        }
    }
}

fn usable(gain: f32) -> f32 {
    if gain.is_nan() { 0.0 } else { gain.clamp(0.0, MAX_GAIN) }
}
