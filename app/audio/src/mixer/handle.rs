//! The game's end of a mixer: it does the allocating and freeing.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rtrb::{Consumer, Producer};

use super::{Order, Playable};
use crate::resample::Resampler;
use crate::{Command, Losses, Sound, SoundId};

/// [`Losses`], as both threads count them.
#[derive(Default)]
pub(super) struct LossCounters {
    pub voices: AtomicU32,
    pub unknown_sounds: AtomicU32,
    pub sounds: AtomicU32,
    pub orders: AtomicU32,
    pub gaps: AtomicU32,
}

pub(super) fn count(counter: &AtomicU32) {
    counter.fetch_add(1, Relaxed);
}

/// Gives orders to a [`Mixer`](super::Mixer), which may be on another thread.
pub struct MixerHandle {
    pub(super) rate: u32,
    pub(super) orders: Producer<Order>,
    pub(super) freed: Consumer<Arc<Playable>>,
    pub(super) losses: Arc<LossCounters>,
    /// By the rate of the sounds that they read.
    pub(super) resamplers: HashMap<u32, Arc<Resampler>>,
}

impl MixerHandle {
    /// Makes a sound playable. Voices that play an earlier sound with that id play it to its end.
    pub fn load(&mut self, id: SoundId, sound: Arc<Sound>) {
        self.free_unused_sounds();
        let resampler = self.resamplers.entry(sound.rate());
        let resampler = resampler.or_insert_with(|| Arc::new(Resampler::new(sound.rate(), self.rate))).clone();
        self.push(Order::Load(id, Arc::new(Playable { sound, resampler })));
    }

    /// Lets go of a sound once no voice plays it.
    pub fn unload(&mut self, id: SoundId) {
        self.push(Order::Unload(id));
    }

    /// Passes a command on. The mixer obeys it before its next buffer.
    pub fn send(&mut self, command: Command) {
        self.push(Order::Command(command));
    }

    /// Frees the sounds that the mixer has finished with.
    pub fn free_unused_sounds(&mut self) {
        while self.freed.pop().is_ok() {}
    }

    /// What the mixer has refused so far.
    pub fn losses(&self) -> Losses {
        Losses {
            voices: self.losses.voices.load(Relaxed),
            unknown_sounds: self.losses.unknown_sounds.load(Relaxed),
            sounds: self.losses.sounds.load(Relaxed),
            orders: self.losses.orders.load(Relaxed),
            gaps: self.losses.gaps.load(Relaxed),
        }
    }

    fn push(&mut self, order: Order) {
        if self.orders.push(order).is_err() {
            count(&self.losses.orders);
        }
    }
}
