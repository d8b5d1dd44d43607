//! Puts every note at its sample. Notes that sound alike are synthesised once.

use std::collections::BTreeMap;

use super::patches::{Design, design};
use super::voice::Voice;
use super::{Frame, frames, gain_of, ratio_of};
use crate::{Instrument, Note, Part, RATE, Tune};

/// How far a brightness of 1 opens a filter.
const BRIGHTNESS_SEMITONES: f32 = 24.0;
const DUCK_IN_SECONDS: f32 = 0.005;
const DUCK_OUT_SECONDS: f32 = 0.22;

pub(super) struct Buses {
    pub dry: Vec<Frame>,
    /// What goes to the echo, then to the reverb.
    pub sends: Vec<[f32; 2]>,
}

pub(super) fn buses(tune: &Tune) -> Buses {
    let length = tune.length().frames(RATE) as usize;
    let mut buses = Buses { dry: vec![[0.0; 2]; length], sends: vec![[0.0; 2]; length] };
    let dips = dips_under_kicks(tune, length);
    for ((part, pitch), by_length) in alike(tune) {
        let part = &tune.parts[part];
        let cutoff_scale = ratio_of(part.brightness * BRIGHTNESS_SEMITONES);
        let mut place = |sound: &[Frame], notes: &[&Note]| {
            for note in notes {
                let gain = gain_of(tune.volume_db + part.volume_db) * note.strength;
                buses.add(sound, onset(tune, note), gain, part, &dips);
            }
        };
        match (design(part.instrument), pitch) {
            (Design::Pitched(patch), Some(pitch)) => {
                let voice = Voice::new(patch, pitch, cutoff_scale);
                by_length.iter().for_each(|(&held, notes)| place(&voice.play(held), notes));
            }
            (Design::Pitched(_), None) => {}
            (Design::Struck(drum), _) => {
                let hit = drum.hit(ratio_of(part.transpose.into()), cutoff_scale);
                by_length.values().for_each(|notes| place(&hit, notes));
            }
        }
    }
    buses
}

/// Notes by how many frames they are held.
type ByLength<'a> = BTreeMap<usize, Vec<&'a Note>>;

/// The notes by part and pitch. The order is fixed, since floating-point sums depend on it.
fn alike(tune: &Tune) -> BTreeMap<(usize, Option<u8>), ByLength<'_>> {
    let mut groups: BTreeMap<_, ByLength> = BTreeMap::new();
    for note in &tune.notes {
        let held = note.length.to_f64() * 60.0 / tune.tempo_map.tempo_at(note.beat.to_f64()) * f64::from(RATE);
        groups.entry((note.part, note.pitch)).or_default().entry(held as usize).or_default().push(note);
    }
    groups
}

fn onset(tune: &Tune, note: &Note) -> usize {
    tune.tempo_map.time_of(note.beat).0.frames(RATE) as usize
}

/// For each frame, from 0 to 1, how far a fully ducked part gives way.
fn dips_under_kicks(tune: &Tune, length: usize) -> Vec<f32> {
    let (fall, rise) = (frames(DUCK_IN_SECONDS), frames(DUCK_OUT_SECONDS));
    let falling = (0..fall).map(|frame| frame as f32 / fall as f32);
    let rising = (0..rise).map(|frame| 1.0 - frame as f32 / rise as f32);
    let shape: Vec<f32> = falling.chain(rising).map(|depth| depth * depth).collect();
    let mut dips = vec![0.0_f32; length];
    for kick in tune.notes.iter().filter(|note| tune.parts[note.part].instrument == Instrument::Kick) {
        for (dip, &depth) in dips[onset(tune, kick)..].iter_mut().zip(&shape) {
            *dip = dip.max(depth);
        }
    }
    dips
}

impl Buses {
    fn add(&mut self, sound: &[Frame], start: usize, gain: f32, part: &Part, dips: &[f32]) {
        // Constant power, with both sides at 1 in the centre.
        let (to_left, to_right) = (gain * libm::sqrtf(1.0 - part.pan), gain * libm::sqrtf(1.0 + part.pan));
        let Part { echo, reverb, duck, .. } = *part;
        let count = sound.len().min(dips.len() - start);
        let span = start..start + count;
        let (dry, sends, dips) = (&mut self.dry[span.clone()], &mut self.sends[span.clone()], &dips[span]);
        for index in 0..count {
            let ducked = 1.0 - duck * dips[index];
            let (left, right) = (sound[index][0] * to_left * ducked, sound[index][1] * to_right * ducked);
            let middle = 0.5 * (left + right);
            dry[index] = [dry[index][0] + left, dry[index][1] + right];
            sends[index] = [sends[index][0] + middle * echo, sends[index][1] + middle * reverb];
        }
    }
}
