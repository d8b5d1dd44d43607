//! The host's side of voices that components steer, and of music that is made of them.

use beatwright_plugin::{Availability, Cue, EntityId, Host, Severity, SoundStatus, Voice, VoiceStart};
use beatwright_time::{GameTime, TempoMap};

use super::Call;
use crate::facts::{Fact, Question};
use crate::game::shared::{Shared, State};
use crate::sound::{Song, Track};

impl Call<'_, '_> {
    pub(super) fn source_status(&mut self, path: &str) -> SoundStatus {
        let question = Question::Source { path: path.into(), is_silent: self.shared.is_silent };
        let Fact::Sound(status) = self.ask(question) else { return SoundStatus::default() };
        self.note_loading(status.availability == Availability::LOADING);
        status
    }

    pub(super) fn start_track(&mut self, owner: EntityId, path: &str, start: VoiceStart) -> Voice {
        let SoundStatus { availability, length } = self.source_status(path);
        if !self.may_change() || availability != Availability::READY {
            return Voice(0);
        }
        let State { sounds, times, .. } = &mut self.shared.state;
        let started = sounds.start_track((owner, self.kind), path, length, start, times.schedulable);
        started.inspect_err(|cause| self.report(owner, Severity::WARNING, "", cause)).unwrap_or(Voice(0))
    }

    /// `change` gets the earliest moment of the track that can still be changed.
    pub(super) fn steer(&mut self, voice: Voice, change: impl FnOnce(&mut Track, GameTime)) {
        let may_change = self.may_change();
        let State { sounds, times, .. } = &mut self.shared.state;
        if let Some((track, soonest)) = sounds.track(voice, times.schedulable).filter(|_| may_change) {
            change(track, soonest);
        }
    }

    pub(super) fn conduct(&mut self, owner: EntityId, tempo: &str, at: GameTime) {
        if let (Ok(map), true) = (serde_json::from_str::<TempoMap>(tempo), self.may_change()) {
            let (song, cue) = (Song { conducted: Some(map.into()), ..Song::default() }, Cue { at, ..Cue::now(1.0) });
            let cue = self.in_time(cue);
            self.shared.state.sounds.play_music(owner, song, cue, &mut self.shared.orders);
            self.shared.needs_preparing = true;
        }
    }

    pub(super) fn retime(&mut self, owner: EntityId, tempo: &str, laps: u32) {
        let is_its_own = self.may_change() && self.music().owner == owner;
        let sounds = &mut self.shared.state.sounds;
        if let (Some(conducted), Ok(map), true) = (&mut sounds.song.conducted, serde_json::from_str(tempo), is_its_own)
        {
            sounds.music.laps = laps;
            if **conducted != map {
                (*conducted, self.shared.needs_preparing) = (map.into(), true);
            }
        }
    }
}

impl Shared {
    /// Ends the tracks of components that are gone, and silences those of entities that are hidden or paused.
    pub fn follow_track_owners(&mut self) {
        let Self { state, world, .. } = self;
        state.sounds.tracks.retain_mut(|track| {
            let part = world.part(track.owner.0, track.owner.1).map(|part| &world.parts[part]);
            let Some(part) = part.filter(|part| !part.failed) else { return false };
            let standing = world.nodes[part.node].standing;
            track.is_muted = !track.in_music && (!standing.shown || standing.paused);
            true
        });
    }
}
