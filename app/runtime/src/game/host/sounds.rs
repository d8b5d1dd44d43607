//! Sounds and voices.

use beatwright_plugin::abi::{ComponentHost, SoundHost};
use beatwright_plugin::{Availability, Cue, EntityId, Severity, SoundStatus, Tone, Voice, VoiceStart};
use beatwright_time::{GameTime, Micros};

use super::Call;
use crate::facts::{Fact, Question};
use crate::game::shared::{Shared, State};
use crate::sound::Track;

impl SoundHost for Call<'_, '_> {
    fn has_sound(&mut self, path: &str) -> bool {
        self.ask_value(Question::HasSound(path.into())) == true.into()
    }

    fn load_sound(&mut self, path: &str) -> SoundStatus {
        let question = if self.shared.is_silent { Question::SilentSound } else { Question::Sound };
        let Fact::Sound(status) = self.ask(question(path.into())) else { return SoundStatus::default() };
        self.note_use(path, status);
        status
    }

    fn play_sound(&mut self, path: &str, cue: Cue) -> Voice {
        let (status, cue) = (self.load_sound(path), self.in_time(cue));
        if !self.may_change() || status.availability != Availability::READY {
            return Voice(0);
        }
        self.shared.state.sounds.play_effect(path, status.length, cue, &mut self.shared.orders)
    }

    fn stop_sound(&mut self, voice: Voice) {
        if self.may_change() {
            self.shared.state.sounds.stop(|sounding| sounding.voice == voice, &mut self.shared.orders);
        }
        self.steer(voice, |track, soonest| track.end(soonest, Micros::ZERO));
    }

    fn load_voice(&mut self, path: &str) -> SoundStatus {
        let question = Question::Source { path: path.into(), is_silent: self.shared.is_silent };
        let Fact::Sound(status) = self.ask(question) else { return SoundStatus::default() };
        self.note_use(path, status);
        status
    }

    fn start_voice(&mut self, owner: EntityId, path: &str, start: VoiceStart) -> Voice {
        let SoundStatus { availability, length } = self.load_voice(path);
        if !self.may_change() || availability != Availability::READY {
            return Voice(0);
        }
        let State { sounds, times, .. } = &mut self.shared.state;
        let started = sounds.start_track((owner, self.kind), path, length, start, times.schedulable);
        started.inspect_err(|cause| self.report(owner, Severity::WARNING, "", cause)).unwrap_or(Voice(0))
    }

    fn ramp_voice(&mut self, voice: Voice, from: GameTime, until: GameTime, level: f32) {
        self.steer(voice, |track, soonest| track.ramp(from.max(soonest), from.max(soonest) + (until - from), level));
    }

    fn set_tone(&mut self, voice: Voice, tone: Tone) {
        self.steer(voice, |track, soonest| track.set_tone(soonest, tone));
    }

    fn finish_voice(&mut self, voice: Voice, at: GameTime) {
        self.steer(voice, |track, soonest| track.finish(at.max(soonest)));
    }

    fn end_voice(&mut self, voice: Voice, at: GameTime, fade: Micros) {
        self.steer(voice, |track, soonest| track.end(at.max(soonest), fade));
    }
}

impl Call<'_, '_> {
    /// Keeps a sound decoded, or has it decoded again if it has been set aside.
    fn note_use(&mut self, path: &str, status: SoundStatus) {
        self.note_loading(status.availability == Availability::LOADING);
        if !self.shared.sounds_in_use.contains_key(path) {
            self.shared
                .sounds_in_use
                .extend(self.outside.project.sound_to_keep(path).map(|sound| (path.into(), sound)));
        }
    }

    /// `change` gets the earliest moment of the track that can still be changed.
    fn steer(&mut self, voice: Voice, change: impl FnOnce(&mut Track, GameTime)) {
        let may_change = self.may_change();
        let State { sounds, times, .. } = &mut self.shared.state;
        if let Some((track, soonest)) = sounds.track(voice, times.schedulable).filter(|_| may_change) {
            change(track, soonest);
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
