//! Giving back the memory of songs that nothing uses any more, such as those that a song select has previewed.

use std::collections::BTreeMap;
use std::sync::Arc;

use beatwright_audio::Sound;
use beatwright_time::TempoMap;

use super::Project;
use crate::Media;

/// Unused songs are kept up to this, so that going back to a recent one needs no decoding.
const MOST_SPARE_BYTES: usize = 192 << 20;

#[derive(Default)]
pub(super) struct SpareSongs {
    /// Every sound in the cache, in the order in which they came.
    order: Vec<String>,
    /// Each with the tempo that its file gave.
    set_aside: BTreeMap<String, Option<TempoMap>>,
}

impl SpareSongs {
    pub fn tempo(&self, path: &str) -> Option<TempoMap> {
        self.set_aside.get(path)?.clone()
    }

    /// For a file that has changed or gone.
    pub fn forget(&mut self, path: &str) {
        self.set_aside.remove(path);
    }
}

impl Project {
    /// Whether a song was decoded once, and will have to be again. Holding on to a sound keeps it from that.
    pub fn has_set_aside(&self, path: &str) -> bool {
        self.spare_songs.set_aside.contains_key(path)
    }

    /// A sound that has been decoded. One that has been set aside is started on again, and no other.
    pub fn sound_to_keep(&mut self, path: &str) -> Option<Arc<Sound>> {
        let media = if self.has_set_aside(path) { self.sound(path) } else { self.sounds.get(path)? };
        if let Media::Ready(sound) = media { Some(sound) } else { None }
    }

    /// Before a sound that is not in the cache is decoded.
    pub(super) fn make_room_for(&mut self, path: &str) {
        let (SpareSongs { order, set_aside }, mut spare) = (&mut self.spare_songs, 0);
        self.revision += u64::from(set_aside.remove(path).is_some());
        order.retain(|other| self.sounds.get(other).is_some());
        for other in order.iter().rev() {
            let Some(Media::Ready(sound)) = self.sounds.get(other) else { continue };
            // The cache has one count, and this look at it the other.
            if sound.is_long() && Arc::strong_count(&sound) == 2 {
                spare += size_of_val(sound.frames());
                if spare > MOST_SPARE_BYTES {
                    set_aside.insert(other.clone(), sound.tempo().cloned());
                    self.sounds.forget(other);
                    self.revision += 1;
                }
            }
        }
        order.push(path.into());
    }
}
