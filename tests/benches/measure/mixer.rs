//! Mixes 64 looping 44.1 kHz voices at 48 kHz, with Beatwright's mixer and with kira, and compares speed and quality.

use std::convert::Infallible;
use std::f64::consts::TAU;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use beatwright_audio::{Bus, Command, Mixer, Sound, SoundId, VoiceId};
use beatwright_time::{DeviceTime, Micros, SongTime};
use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::{AudioManager, AudioManagerSettings, Frame};

use crate::figures::{heading, median, row};

const SOURCE_RATE: u32 = 44_100;
const DEVICE_RATE: u32 = 48_000;
const VOICES: u32 = 64;
/// About a second of sound. The mixers take turns, so that both meet the same load on the machine.
const FRAMES_A_ROUND: usize = 49_152;

type Frames = Vec<[f32; 2]>;
type Fill = Box<dyn FnMut(&mut [[f32; 2]])>;

fn beatwright(sounds: &[Frames]) -> Fill {
    let (mut mixer, mut handle) = Mixer::new(DEVICE_RATE);
    for (frames, index) in sounds.iter().zip(0..) {
        handle.load(SoundId(index), Arc::new(Sound::new(SOURCE_RATE, frames.clone())));
        handle.send(Command::Play {
            voice: VoiceId(index.into()),
            sound: SoundId(index),
            at: DeviceTime::ZERO,
            from: SongTime::ZERO,
            gain: 1.0,
            bus: Bus::Effects,
            looping: true,
            fade_in: Micros::ZERO,
        });
    }
    Box::new(move |buffer| mixer.fill(buffer))
}

/// Hands kira's renderer over, so that it can be called as a device would call it.
struct NoDevice(Option<Renderer>);

impl Backend for NoDevice {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), DEVICE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

fn kira(sounds: &[Frames]) -> Fill {
    let Ok(mut manager) = AudioManager::<NoDevice>::new(AudioManagerSettings::default());
    for frames in sounds {
        let frames = frames.iter().map(|&[left, right]| Frame::new(left, right)).collect();
        let settings = StaticSoundSettings::new().loop_region(..);
        let sound = StaticSoundData { sample_rate: SOURCE_RATE, frames, settings, slice: None };
        manager.play(sound).expect("kira has room for 128 sounds");
    }
    Box::new(move |buffer| {
        let renderer = manager.backend_mut().0.as_mut().expect("the manager started its backend");
        renderer.on_start_processing();
        renderer.process(buffer.as_flattened_mut(), 2);
    })
}

/// Two seconds, which at a whole number of hertz loop without a seam.
fn tone(hertz: u32, level: f64) -> Frames {
    let sample = |frame| level * (TAU * f64::from(hertz) * f64::from(frame) / f64::from(SOURCE_RATE)).sin();
    (0..2 * SOURCE_RATE).map(|frame| [sample(frame) as f32; 2]).collect()
}

fn nanoseconds_per_voice_frame(fill: &mut Fill, buffer_frames: usize) -> f64 {
    let mut buffer = vec![[0.0; 2]; buffer_frames];
    let start = Instant::now();
    for _ in 0..FRAMES_A_ROUND / buffer_frames {
        fill(black_box(&mut buffer));
    }
    start.elapsed().as_nanos() as f64 / (FRAMES_A_ROUND * VOICES as usize) as f64
}

/// How far a tone stands above everything else that comes out with it, in decibels, whatever its delay and level.
fn purity(mixer: fn(&[Frames]) -> Fill, hertz: u32) -> f64 {
    let mut fill = mixer(&[tone(hertz, 0.5)]);
    let mut output = vec![[0.0; 2]; DEVICE_RATE as usize * 3 / 2];
    output.chunks_mut(512).for_each(&mut fill);
    let second = &output[DEVICE_RATE as usize / 2..];
    let samples = || {
        let angle = |frame: u32| TAU * f64::from(hertz) * f64::from(frame) / f64::from(DEVICE_RATE);
        second.iter().zip(0..).map(move |(sample, frame)| (f64::from(sample[0]), angle(frame)))
    };
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        samples().map(|(sample, angle)| of(sample, angle)).sum::<f64>() / f64::from(DEVICE_RATE)
    };
    let sine = 2.0 * mean(&|sample, angle| sample * angle.sin());
    let cosine = 2.0 * mean(&|sample, angle| sample * angle.cos());
    let rest = mean(&|sample, angle| (sample - sine * angle.sin() - cosine * angle.cos()).powi(2));
    10.0 * ((sine * sine + cosine * cosine) / 2.0 / rest).log10()
}

pub fn run(rounds: usize) {
    let sounds: Vec<Frames> = (0..VOICES).map(|voice| tone(110 + 37 * voice, 1.0 / f64::from(VOICES))).collect();
    let mut mixers = [beatwright(&sounds), kira(&sounds)];
    let caption = "Mixing 64 voices from 44.1 to 48 kHz, in nanoseconds a voice a frame (median):";
    heading(caption, &["Buffer, frames", "Beatwright", "kira", "Times as fast"]);
    for buffer_frames in [128, 256, 512, 1024] {
        let round = |_| mixers.each_mut().map(|fill| nanoseconds_per_voice_frame(fill, buffer_frames));
        let (ours, theirs): (Vec<_>, Vec<_>) = (0..rounds).map(round).map(<(f64, f64)>::from).unzip();
        let (ours, theirs) = (median(&ours), median(&theirs));
        row(&buffer_frames.to_string(), [ours, theirs, theirs / ours].map(|figure| format!("{figure:.2}")));
    }
    heading("A resampled tone over noise and distortion, in dB:", &["Tone, Hz", "Beatwright", "kira"]);
    for hertz in [100, 1_000, 5_000, 10_000, 15_000, 18_000, 20_000] {
        row(&hertz.to_string(), [beatwright, kira].map(|mixer| format!("{:.0}", purity(mixer, hertz))));
    }
}
