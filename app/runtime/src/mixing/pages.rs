//! Keeping the mixer supplied with the pages of a stream that are about to be heard.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use beatwright_audio::{Output, Sound, SoundId, Stream};
use beatwright_project::Project;

type Slot = OnceLock<Arc<Sound>>;

pub(super) struct Pages {
    pub stream: Arc<Stream>,
    id: SoundId,
    /// Those that the mixer has.
    loaded: BTreeMap<u32, Arc<Sound>>,
    /// Those that a job is reading. There is one job at a time, so that the file is read in order.
    coming: Vec<(u32, Arc<Slot>)>,
    /// Those that tracks have asked for since the last supply, the most urgent first.
    pub wanted: Vec<u32>,
}

impl Pages {
    pub fn new(stream: Arc<Stream>, id: SoundId, output: &mut dyn Output) -> Self {
        output.load(id, Arc::new(Sound::new(stream.rate(), Vec::new())));
        let loaded = BTreeMap::from_iter((0..).zip(stream.head().iter().cloned()));
        loaded.iter().for_each(|(&page, sound)| output.load(id.page(page), Arc::clone(sound)));
        Self { stream, id, loaded, coming: Vec::new(), wanted: Vec::new() }
    }

    pub fn get(&self, page: u32) -> Option<&Sound> {
        self.loaded.get(&page).map(|sound| &**sound)
    }

    /// Passes on what has been read, has what is wanted read, and lets go of the rest.
    pub fn supply(&mut self, project: &Project, output: &mut dyn Output) {
        self.take_finished(output);
        let mut wanted = BTreeSet::new();
        let lacking: Vec<_> =
            self.wanted.drain(..).filter(|page| wanted.insert(*page) && !self.loaded.contains_key(page)).collect();
        if self.coming.is_empty() && !lacking.is_empty() {
            self.coming = lacking.into_iter().map(|page| (page, Arc::default())).collect();
            let (stream, slots) = (Arc::clone(&self.stream), self.coming.clone());
            project.spawn(move || slots.into_iter().for_each(|(page, slot)| drop(slot.set(stream.page(page)))));
            self.take_finished(output);
        }
        for (page, _) in self.loaded.extract_if(Stream::HEAD_PAGES.., |page, _| !wanted.contains(page)) {
            output.unload(self.id.page(page));
        }
    }

    fn take_finished(&mut self, output: &mut dyn Output) {
        self.coming.retain(|(page, slot)| {
            let Some(sound) = slot.get() else { return true };
            output.load(self.id.page(*page), Arc::clone(sound));
            self.loaded.insert(*page, Arc::clone(sound));
            false
        });
    }

    pub fn unload(self, output: &mut dyn Output) {
        self.loaded.keys().for_each(|&page| output.unload(self.id.page(page)));
        output.unload(self.id);
    }
}
