//! WAV files that remember the recipe that they were rendered from, and so their tempo.

use std::io::{Cursor, Read, Seek};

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

/// The recipe in a file, if it is a WAV that [`Tune::wav`] made. The sound is skipped, not read.
pub fn recipe_in_wav(mut file: impl Read + Seek) -> Option<String> {
    let (mut header, mut heading) = ([0; HEADER_BYTES], [[0; 4]; 2]);
    file.read_exact(&mut header).ok().filter(|()| header.starts_with(b"RIFF"))?;
    loop {
        file.read_exact(heading.as_flattened_mut()).ok()?;
        let size = u64::from(u32::from_le_bytes(heading[1]));
        if heading[0] == *RECIPE_CHUNK {
            return std::io::read_to_string(file.take(size)).ok().filter(|recipe| recipe.len() as u64 == size);
        }
        file.seek_relative(size.next_multiple_of(2) as i64).ok()?;
    }
}

/// The tempo of a file, if it is a WAV of music that [`Tune::wav`] made.
pub fn tempo_in_wav(file: impl Read + Seek) -> Option<TempoMap> {
    Tune::parse(&recipe_in_wav(file)?).ok().filter(|tune| !tune.is_effect()).map(|tune| tune.tempo_map)
}
