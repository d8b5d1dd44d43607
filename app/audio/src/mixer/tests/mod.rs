mod limits;
mod timing;
mod tracks;

use beatwright_time::{DeviceTime, SongTime};

use super::*;

const RATE: u32 = 48_000;

fn time(frame: i64) -> Micros {
    Micros::from_frames(frame, RATE)
}

fn noise(rate: u32, frames: usize) -> Arc<Sound> {
    let mut random = fastrand::Rng::with_seed(1);
    Arc::new(Sound::new(rate, (0..frames).map(|_| [random.f32() - 0.5, random.f32() - 0.5]).collect()))
}

/// A second at one level, so that what comes out is the gain.
fn level(level: f32) -> Arc<Sound> {
    Arc::new(Sound::new(RATE, vec![[level; 2]; RATE as usize]))
}

/// [`Command::Play`], in frames and with defaults.
#[derive(Clone, Copy)]
struct Play {
    voice: u64,
    sound: u32,
    at: i64,
    from: i64,
    gain: f32,
    bus: Bus,
    looping: bool,
    fade_in: i64,
}

const PLAY: Play =
    Play { voice: 0, sound: 0, at: 0, from: 0, gain: 1.0, bus: Bus::Effects, looping: false, fade_in: 0 };

impl From<Play> for Command {
    fn from(Play { voice, sound, at, from, gain, bus, looping, fade_in }: Play) -> Self {
        let (at, from, fade_in) = (DeviceTime(time(at)), SongTime(time(from)), time(fade_in));
        Self::Play { voice: VoiceId(voice), sound: SoundId(sound), at, from, gain, bus, looping, fade_in }
    }
}

fn stop(voice: u64, at: i64, fade_out: i64) -> Command {
    Command::Stop { voice: VoiceId(voice), at: DeviceTime(time(at)), fade_out: time(fade_out) }
}

struct Rig {
    mixer: Mixer,
    handle: MixerHandle,
}

impl Rig {
    fn with(sound: Arc<Sound>) -> Self {
        let (mixer, mut handle) = Mixer::new(RATE);
        handle.load(SoundId(0), sound);
        Self { mixer, handle }
    }

    fn send(&mut self, command: impl Into<Command>) -> &mut Self {
        self.handle.send(command.into());
        self
    }

    fn mix(&mut self, frames: usize) -> Vec<[f32; 2]> {
        let mut output = vec![[f32::NAN; 2]; frames];
        self.mixer.fill(&mut output);
        output
    }

    fn left(&mut self, frames: usize) -> Vec<f32> {
        self.mix(frames).iter().map(|frame| frame[0]).collect()
    }
}
