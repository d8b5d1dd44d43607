//! WAV files that remember the recipe that they were rendered from, and so their tempo.

use std::io::Cursor;

use beatwright_time::TempoMap;

use crate::{RATE, Tune};

/// Holds the recipe's text. Other programs skip a chunk that they do not know.
const RECIPE_CHUNK: &[u8; 4] = b"tune";
/// `RIFF`, the size of the rest, and `WAVE`.
const HEADER_BYTES: usize = 12;

impl Tune {
    /// A 16-bit stereo file of `sound`, which is its mix or a stem. `recipe` is the text that it was read from.
    pub fn wav(&self, sound: &[[f32; 2]], recipe: &str) -> Vec<u8> {
        let mut bytes = plain_wav(sound).expect("writing to memory cannot fail");
        if !self.is_effect() {
            add_chunk(&mut bytes, b"acid", &self.acid_chunk());
        }
        add_chunk(&mut bytes, RECIPE_CHUNK, recipe.as_bytes());
        let size = bytes.len() as u32 - 8;
        bytes[4..8].copy_from_slice(&size.to_le_bytes());
        bytes
    }

    /// The tempo as audio workstations read it: flags, a root note, two unused fields, beats, the metre and the tempo.
    fn acid_chunk(&self) -> Vec<u8> {
        const STRETCHES: u32 = 4;
        let fields: [&[u8]; 8] = [
            &STRETCHES.to_le_bytes(),
            &60_u16.to_le_bytes(),
            &0x8000_u16.to_le_bytes(),
            &0_f32.to_le_bytes(),
            &(self.beats.floor() as u32).to_le_bytes(),
            &4_u16.to_le_bytes(),
            &(self.metre() as u16).to_le_bytes(),
            &(self.tempo_map.tempo_at(0.0) as f32).to_le_bytes(),
        ];
        fields.concat()
    }
}

fn plain_wav(sound: &[[f32; 2]]) -> hound::Result<Vec<u8>> {
    let sample_format = hound::SampleFormat::Int;
    let mut file = Cursor::new(Vec::with_capacity(4 * sound.len()));
    let spec = hound::WavSpec { channels: 2, sample_rate: RATE, bits_per_sample: 16, sample_format };
    let mut writer = hound::WavWriter::new(&mut file, spec)?;
    let mut samples = writer.get_i16_writer(2 * sound.len() as u32);
    sound.as_flattened().iter().for_each(|sample| samples.write_sample((sample * 32_768.0).round() as i16));
    samples.flush()?;
    writer.finalize()?;
    Ok(file.into_inner())
}

fn add_chunk(bytes: &mut Vec<u8>, name: &[u8; 4], content: &[u8]) {
    bytes.extend([name, &(content.len() as u32).to_le_bytes()[..], content].concat());
    bytes.resize(bytes.len().next_multiple_of(2), 0);
}

/// The recipe in a file, if it is a WAV that [`Tune::wav`] made.
pub fn recipe_in_wav(bytes: &[u8]) -> Option<&str> {
    let mut rest = bytes.get(HEADER_BYTES..).filter(|_| bytes.starts_with(b"RIFF"))?;
    loop {
        let (name, after_name) = rest.split_first_chunk::<4>()?;
        let (size, after_size) = after_name.split_first_chunk::<4>()?;
        let (content, after) = after_size.split_at_checked(u32::from_le_bytes(*size) as usize)?;
        if name == RECIPE_CHUNK {
            return str::from_utf8(content).ok();
        }
        rest = after.get(content.len() % 2..)?;
    }
}

/// The tempo of a file, if it is a WAV of music that [`Tune::wav`] made.
pub fn tempo_in_wav(bytes: &[u8]) -> Option<TempoMap> {
    Tune::parse(recipe_in_wav(bytes)?).ok().filter(|tune| !tune.is_effect()).map(|tune| tune.tempo_map)
}
