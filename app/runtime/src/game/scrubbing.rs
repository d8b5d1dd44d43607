//! Showing a preview as it is at some position of its song.

use beatwright_plugin::Music;
use beatwright_plugin::abi::{Frame, Phase};
use beatwright_time::{GameTime, SongTime};

use super::Game;
use super::shared::Shared;
use crate::Outside;
use crate::world::World;

impl Shared {
    /// Music that stands still where the player would be shown the scrubbed position.
    pub fn scrubbed_music(&self) -> Option<Music> {
        let position = self.scrubbed? + self.state.times.audio_offset - self.state.times.visual_offset;
        Some(Music { position, runs_from: GameTime::ZERO, runs_until: GameTime::ZERO, playing: true, ..Music::SILENCE })
    }
}

impl Game {
    /// For a preview: shows it as it is at a position of its song until the next call or, with `None`, as the scene has it.
    pub fn scrub(&mut self, position: Option<SongTime>, outside: &mut Outside<'_>) {
        if !self.times().previewing || std::mem::replace(&mut self.shared.scrubbed, position) == position {
            return;
        }
        if position.is_some() { self.pose(outside) } else { self.pose_afresh(outside) }
    }

    /// As [`Self::pose`], after undoing all that components have done, also those that are gone.
    pub(super) fn pose_afresh(&mut self, outside: &mut Outside<'_>) {
        let Shared { state, world, .. } = &mut self.shared;
        let revealed = std::mem::take(&mut state.flags.revealed);
        (state.flags, state.population, *world) = (Default::default(), Default::default(), World::default());
        state.flags.revealed = revealed;
        self.instances.clear();
        self.shared.needs_preparing = true;
        self.follow(outside);
    }

    /// What [`Self::scrub`] was last given.
    pub fn scrubbed(&self) -> Option<SongTime> {
        self.shared.scrubbed
    }

    /// Has components follow the scrubbed position, if there is one.
    pub(super) fn pose(&mut self, outside: &mut Outside<'_>) {
        if self.shared.scrubbed.is_some() {
            let frame = Frame { times: self.shared.state.times, ..Frame::default() };
            for kind in 0..self.shared.registry.kinds().len() {
                self.run(kind, Phase::SCRUB, &frame, outside);
                self.settle(outside);
            }
        }
    }
}
