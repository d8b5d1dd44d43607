//! Voices that are steered while they play, and music that is made of them.

use beatwright_time::{GameTime, Micros, TempoMap};

use crate::{Availability, Context, Severity, SoundStatus, Tone, Voice, VoiceStart};

impl Context<'_> {
    /// As [`Self::load_sound`], for [`Self::start_voice`]. A long recording is streamed.
    pub fn load_voice(&self, setting: &str, path: &str) -> SoundStatus {
        let status = self.voice_status(path);
        if status.availability == Availability::MISSING && !path.is_empty() {
            self.report(Severity::ERROR, setting, &format!("{path} is not in the project"));
        }
        status
    }

    /// As [`Self::load_voice`], without a report.
    pub fn voice_status(&self, path: &str) -> SoundStatus {
        if path.is_empty() { SoundStatus::default() } else { self.host.load_voice(path) }
    }

    /// Starts a loaded sound. It ends with this component or its scene, if not before.
    pub fn start_voice(&self, path: &str, start: VoiceStart) -> Voice {
        self.host.start_voice(self.entity(), path, start)
    }

    /// Takes a voice's envelope in a straight line to `level`, from wherever it is at `from`. That replaces whatever was
    /// planned from then on.
    pub fn ramp_voice(&self, voice: Voice, from: GameTime, until: GameTime, level: f32) {
        self.host.ramp_voice(voice, from, until, level);
    }

    /// Changes how a voice sounds, over the next 20 ms.
    pub fn set_tone(&self, voice: Voice, tone: Tone) {
        self.host.set_tone(voice, tone);
    }

    /// Has a looping voice start no lap from a moment on. [`crate::Music::NEVER`] takes that back.
    pub fn finish_voice(&self, voice: Voice, at: GameTime) {
        self.host.finish_voice(voice, at);
    }

    /// Fades a voice out from a moment on, and ends it.
    pub fn end_voice(&self, voice: Voice, at: GameTime, fade: Micros) {
        self.host.end_voice(voice, at, fade);
    }

    /// Replaces the music with a silent count from `at`, for this component's voices to fill.
    pub fn conduct_music(&self, tempo: &TempoMap, at: GameTime) {
        if let Ok(json) = serde_json::to_string(tempo) {
            self.host.conduct_music(self.entity(), &json, at);
        }
    }

    /// Gives that count another tempo map, which should differ only in what is to come, and sets [`crate::Music::laps`].
    pub fn retime_music(&self, tempo: &TempoMap, laps: u32) {
        if let Ok(json) = serde_json::to_string(tempo) {
            self.host.retime_music(self.entity(), &json, laps);
        }
    }
}
