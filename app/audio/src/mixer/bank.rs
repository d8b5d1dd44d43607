//! The sounds that the mixer holds, and their way back to a thread that may free them.

use std::sync::Arc;

use rtrb::Producer;

use super::{Mixer, Playable};
use crate::SoundId;

pub(super) struct Bank {
    /// Sorted by id. A hash map may grow even while its length stays the same.
    sounds: Vec<(SoundId, Arc<Playable>)>,
    freed: Producer<Arc<Playable>>,
}

impl Bank {
    pub fn new(freed: Producer<Arc<Playable>>) -> Self {
        Self { sounds: Vec::with_capacity(Mixer::MAX_SOUNDS), freed }
    }

    pub fn get(&self, id: SoundId) -> Option<&Arc<Playable>> {
        self.search(id).ok().map(|index| &self.sounds[index].1)
    }

    /// Returns whether there was room.
    pub fn insert(&mut self, id: SoundId, playable: Arc<Playable>) -> bool {
        self.remove(id);
        let has_room = self.sounds.len() < Mixer::MAX_SOUNDS;
        match self.search(id) {
            Err(index) if has_room => self.sounds.insert(index, (id, playable)),
            _ => self.release(playable),
        }
        has_room
    }

    pub fn remove(&mut self, id: SoundId) {
        if let Ok(index) = self.search(id) {
            let (_, playable) = self.sounds.remove(index);
            self.release(playable);
        }
    }

    /// Gives up one hold on a sound. Only the mixer has holds, so the count cannot change under it.
    pub fn release(&mut self, playable: Arc<Playable>) {
        if Arc::strong_count(&playable) == 1 {
            let sent_back = self.freed.push(playable);
            debug_assert!(sent_back.is_ok(), "the queue has room for every sound that can be alive");
        }
    }

    fn search(&self, id: SoundId) -> Result<usize, usize> {
        self.sounds.binary_search_by_key(&id.0, |(id, _)| id.0)
    }
}
