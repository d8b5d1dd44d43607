//! Recording what is mixed to a WAV file.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;
use std::sync::Arc;

use beatwright_audio::{Command, Losses, OfflineOutput, Output, Reading, Sound, SoundId};
use beatwright_project::Problem;
use beatwright_time::{DeviceTime, Micros, Monotonic};

const RATE: u32 = 48_000;

/// A mixer without a device, and the file that it records to if there is one.
pub(crate) struct Tape {
    pub mixer: OfflineOutput,
    file: Option<(String, hound::Result<hound::WavWriter<BufWriter<File>>>)>,
    frames: Vec<[f32; 2]>,
    /// For [`Tapped`]: the device's epoch, and how far its time is ahead of the tape's.
    lead: Option<(u32, Micros)>,
}

fn unwritable(path: &str, error: &hound::Error) -> Problem {
    Problem::error("", 0, format!("{path} cannot be written: {error}"))
}

impl Tape {
    pub fn new(path: Option<&Path>) -> Result<Self, Problem> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let create = |path: &Path| {
            path.parent().map(std::fs::create_dir_all).transpose()?;
            hound::WavWriter::create(path, spec)
        };
        match path.map(|path| (path.display().to_string(), create(path))) {
            Some((path, Err(error))) => Err(unwritable(&path, &error)),
            file => Ok(Self { mixer: OfflineOutput::new(RATE), file, frames: Vec::new(), lead: None }),
        }
    }

    pub fn is_recording(&self) -> bool {
        self.file.is_some()
    }

    pub fn advance_to(&mut self, time: DeviceTime) {
        let Some((_, file @ Ok(_))) = &mut self.file else { return self.mixer.advance_to(time, None) };
        self.frames.clear();
        self.mixer.advance_to(time, Some(&mut self.frames));
        let mut samples = self.frames.iter().flatten().map(|sample| (sample * f32::from(i16::MAX)).round() as i16);
        if let Some(error) =
            file.as_mut().ok().and_then(|file| samples.find_map(|sample| file.write_sample(sample).err()))
        {
            *file = Err(error);
        }
    }

    pub fn finish(&mut self) -> Result<(), Problem> {
        let Some((path, file)) = self.file.take() else { return Ok(()) };
        file.and_then(hound::WavWriter::finalize).map_err(|error| unwritable(&path, &error))
    }
}

/// A device whose commands also go to a tape, which starts with the game's first sound.
pub(crate) struct Tapped<'a> {
    pub device: &'a mut dyn Output,
    pub tape: &'a mut Tape,
}

impl Output for Tapped<'_> {
    fn reading(&mut self) -> Reading {
        let reading = self.device.reading();
        match self.tape.lead.filter(|(epoch, _)| *epoch == reading.epoch) {
            Some((_, lead)) => self.tape.advance_to(reading.heard - lead),
            None => self.tape.lead = None,
        }
        reading
    }

    fn is_settled(&self) -> bool {
        self.device.is_settled()
    }

    fn device_time(&self, moment: Monotonic) -> DeviceTime {
        self.device.device_time(moment)
    }

    fn load(&mut self, id: SoundId, sound: Arc<Sound>) {
        self.tape.mixer.load(id, Arc::clone(&sound));
        self.device.load(id, sound);
    }

    fn unload(&mut self, id: SoundId) {
        self.tape.mixer.unload(id);
        self.device.unload(id);
    }

    fn send(&mut self, mut command: Command) {
        self.device.send(command);
        for at in command.times_mut() {
            let (epoch, end) = (self.device.reading().epoch, self.tape.mixer.reading().schedulable);
            *at = *at - self.tape.lead.get_or_insert((epoch, *at - end)).1;
        }
        self.tape.mixer.send(command);
    }

    fn trouble(&self) -> Option<&str> {
        self.device.trouble()
    }

    fn losses(&self) -> Losses {
        self.device.losses()
    }
}
