//! Puts every note at its sample, and adds the room.

use super::filter::{FLAT, Filter};
use super::{Frame, balance, fade_out, frames, gain_of, player, room};
use crate::score::Level;
use crate::{Note, Part, RATE, Tune};

const DUCK_IN_SECONDS: f32 = 0.005;
const DUCK_OUT_SECONDS: f32 = 0.22;
const RUMBLE_HZ: f32 = 22.0;
/// What rings on past a loop's end is heard at its start. The reverb needs the seconds, and the echo the beats.
const TAIL_SECONDS: f32 = 2.5;
const TAIL_BEATS: f64 = 4.0;

struct Buses {
    dry: Vec<Frame>,
    /// What goes to the echo, then to the reverb.
    sends: Vec<[f32; 2]>,
    /// For each frame, from 0 to 1, how far a fully ducked part gives way.
    dips: Vec<f32>,
}

/// Some of the parts, before the limiter. Every step is linear, so the mixes of parts add up to the mix of all.
pub(super) fn of(tune: &Tune, plays: impl Fn(usize) -> bool) -> Vec<Frame> {
    let length = tune.length().frames(RATE) as usize;
    let tail = frames(TAIL_SECONDS) + tune.tempo_map.time_at(TAIL_BEATS).0.frames(RATE) as usize;
    let span = if tune.loops { length + tail } else { length };
    let mut buses = Buses { dry: vec![[0.0; 2]; span], sends: vec![[0.0; 2]; span], dips: dips(tune, length, span) };
    for (index, part) in tune.parts.iter().enumerate().filter(|(index, part)| !part.muted && plays(*index)) {
        let mut place = |sound: &[Frame], notes: &[&Note], gain: f32| {
            let gain = gain * gain_of(tune.volume_db + part.volume_db);
            notes.iter().for_each(|note| buses.add(sound, onset(tune, note), gain * note.strength, part));
        };
        match part.level {
            Level::Trimmed(decibels) => {
                player::play(tune, index, |sound, notes| place(&sound, &notes, gain_of(decibels)))
            }
            Level::Balanced(loudness_db) => {
                let mut sounds = Vec::new();
                player::play(tune, index, |sound, notes| sounds.push((sound, notes)));
                let gain = balance::gain(tune, &sounds, loudness_db);
                sounds.iter().for_each(|(sound, notes)| place(sound, notes, gain));
            }
        }
    }
    let Buses { dry: mut mix, sends, .. } = buses;
    room::add(&mut mix, &sends, &tune.tempo_map);
    remove_rumble(&mut mix);
    if tune.loops {
        let mut ringing = mix.split_off(length);
        fade_out(&mut ringing, tail / 4);
        for lap in ringing.chunks(length) {
            mix.iter_mut().zip(lap).for_each(|(frame, late)| *frame = [frame[0] + late[0], frame[1] + late[1]]);
        }
    }
    mix
}

pub(super) fn remove_rumble(sound: &mut [Frame]) {
    let mut rumble = Filter::new(RUMBLE_HZ, FLAT);
    sound.iter_mut().for_each(|frame| *frame = rumble.high_pass(*frame));
}

fn onset(tune: &Tune, note: &Note) -> usize {
    tune.tempo_map.time_of(note.beat).0.frames(RATE) as usize
}

fn dips(tune: &Tune, length: usize, span: usize) -> Vec<f32> {
    let (fall, rise) = (frames(DUCK_IN_SECONDS), frames(DUCK_OUT_SECONDS));
    let falling = (0..fall).map(|frame| frame as f32 / fall as f32);
    let rising = (0..rise).map(|frame| 1.0 - frame as f32 / rise as f32);
    let shape: Vec<f32> = falling.chain(rising).map(|depth| depth * depth).collect();
    let mut dips = vec![0.0_f32; span];
    for kick in tune.heard_notes().filter(|note| tune.parts[note.part].instrument.is_kick()) {
        // A loop's tail meets the kicks of its next time round.
        for start in (onset(tune, kick)..span).step_by(length) {
            dips[start..].iter_mut().zip(&shape).for_each(|(dip, &depth)| *dip = dip.max(depth));
        }
    }
    dips
}

impl Buses {
    fn add(&mut self, sound: &[Frame], start: usize, gain: f32, part: &Part) {
        // Constant power, with both sides at 1 in the centre.
        let (to_left, to_right) = (gain * libm::sqrtf(1.0 - part.pan), gain * libm::sqrtf(1.0 + part.pan));
        let Part { echo, reverb, duck, .. } = *part;
        let count = sound.len().min(self.dips.len() - start);
        let span = start..start + count;
        let (dry, sends, dips) = (&mut self.dry[span.clone()], &mut self.sends[span.clone()], &self.dips[span]);
        for index in 0..count {
            let ducked = 1.0 - duck * dips[index];
            let (left, right) = (sound[index][0] * to_left * ducked, sound[index][1] * to_right * ducked);
            let middle = 0.5 * (left + right);
            dry[index] = [dry[index][0] + left, dry[index][1] + right];
            sends[index] = [sends[index][0] + middle * echo, sends[index][1] + middle * reverb];
        }
    }
}
