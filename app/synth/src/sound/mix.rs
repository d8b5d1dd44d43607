//! Puts every note at its sample, and adds the room.

use std::ops::Range;

use super::filter::{FLAT, Filter};
use super::{Frame, balance, fade_out, frames, gain_of, player, room};
use crate::{Note, Part, RATE, Tune};

const DUCK_IN_SECONDS: f32 = 0.005;
const DUCK_OUT_SECONDS: f32 = 0.22;
const RUMBLE_HZ: f32 = 22.0;
/// The longest that any instrument sounds after its note.
const RINGING_SECONDS: f32 = 2.5;
/// What rings on past a loop's end is heard at its start. The echo needs these beats more.
const ECHOING_BEATS: f64 = 4.0;

struct Buses {
    /// The tune's frames that they hold.
    span: Range<usize>,
    dry: Vec<Frame>,
    /// What goes to the echo, then to the reverb.
    sends: Vec<[f32; 2]>,
    /// For each frame, from 0 to 1, how far a fully ducked part gives way.
    dips: Vec<f32>,
}

/// Some of the parts, before the limiter. Every step is linear, so the mixes of parts add up to the mix of all.
pub(super) fn whole(tune: &Tune, plays: &dyn Fn(usize) -> bool) -> Vec<Frame> {
    let length = tune.length().frames(RATE) as usize;
    if !tune.loops {
        return span(tune, plays, 0..length);
    }
    let tail = frames(RINGING_SECONDS) + tune.tempo_map.time_at(ECHOING_BEATS).0.frames(RATE) as usize;
    let mut mix = span(tune, plays, 0..length + tail);
    let mut ringing = mix.split_off(length);
    fade_out(&mut ringing, tail / 4);
    for lap in ringing.chunks(length) {
        mix.iter_mut().zip(lap).for_each(|(frame, late)| *frame = [frame[0] + late[0], frame[1] + late[1]]);
    }
    mix
}

/// Some of their frames. The room is silent at the first.
pub(super) fn span(tune: &Tune, plays: &dyn Fn(usize) -> bool, span: Range<usize>) -> Vec<Frame> {
    let silence = || vec![[0.0; 2]; span.len()];
    let mut buses = Buses { dry: silence(), sends: silence(), dips: dips(tune, &span), span: span.clone() };
    for (index, part) in tune.parts.iter().enumerate().filter(|(index, part)| !part.muted && plays(*index)) {
        let is_heard = |note: &&Note| {
            let silent_from = || onset(tune, note) + player::held_frames(tune, note) + frames(RINGING_SECONDS);
            note.part == index && onset(tune, note) < span.end && silent_from() > span.start
        };
        let gain = balance::gain(tune, index) * gain_of(tune.volume_db + part.volume_db);
        player::play(tune, part, tune.notes.iter().filter(is_heard), |sound, notes| {
            notes.iter().for_each(|note| buses.add(sound, onset(tune, note), gain * note.strength, part));
        });
    }
    let Buses { dry: mut mix, sends, .. } = buses;
    room::add(&mut mix, &sends, &tune.tempo_map);
    remove_rumble(&mut mix);
    mix
}

pub(super) fn remove_rumble(sound: &mut [Frame]) {
    let mut rumble = Filter::new(RUMBLE_HZ, FLAT);
    sound.iter_mut().for_each(|frame| *frame = rumble.high_pass(*frame));
}

fn onset(tune: &Tune, note: &Note) -> usize {
    tune.tempo_map.time_of(note.beat).0.frames(RATE) as usize
}

/// Of something that starts on a frame of the tune: what of it lies within a span, and where in the span that goes.
fn within<'a, T>(span: &Range<usize>, start: usize, whole: &'a [T]) -> (&'a [T], Range<usize>) {
    let [first, end] = [start, start + whole.len()].map(|frame| frame.clamp(span.start, span.end));
    let part = if first < end { &whole[first - start..end - start] } else { &[] };
    (part, first - span.start..end - span.start)
}

fn dips(tune: &Tune, span: &Range<usize>) -> Vec<f32> {
    let (fall, rise) = (frames(DUCK_IN_SECONDS), frames(DUCK_OUT_SECONDS));
    let falling = (0..fall).map(|frame| frame as f32 / fall as f32);
    let rising = (0..rise).map(|frame| 1.0 - frame as f32 / rise as f32);
    let shape: Vec<f32> = falling.chain(rising).map(|depth| depth * depth).collect();
    let (mut dips, length) = (vec![0.0_f32; span.len()], tune.length().frames(RATE) as usize);
    for kick in tune.heard_notes().filter(|note| tune.parts[note.part].instrument.is_kick()) {
        // A loop's tail meets the kicks of its next time round.
        for start in (onset(tune, kick)..span.end).step_by(length) {
            let (depths, place) = within(span, start, &shape);
            dips[place].iter_mut().zip(depths).for_each(|(dip, &depth)| *dip = dip.max(depth));
        }
    }
    dips
}

impl Buses {
    fn add(&mut self, sound: &[Frame], start: usize, gain: f32, part: &Part) {
        // Constant power, with both sides at 1 in the centre.
        let (to_left, to_right) = (gain * libm::sqrtf(1.0 - part.pan), gain * libm::sqrtf(1.0 + part.pan));
        let Part { echo, reverb, duck, .. } = *part;
        let (sound, place) = within(&self.span, start, sound);
        let buses = self.dry[place.clone()].iter_mut().zip(&mut self.sends[place.clone()]);
        for ((dry, send), (frame, dip)) in buses.zip(sound.iter().zip(&self.dips[place])) {
            let ducked = 1.0 - duck * dip;
            let (left, right) = (frame[0] * to_left * ducked, frame[1] * to_right * ducked);
            let middle = 0.5 * (left + right);
            *dry = [dry[0] + left, dry[1] + right];
            *send = [send[0] + middle * echo, send[1] + middle * reverb];
        }
    }
}
