//! Sounds and voices.

use beatwright_plugin::abi::SoundHost;
use beatwright_plugin::time::{GameTime, Micros};
use beatwright_plugin::{ACCENT_CLICK, Availability, CLICK, Cue, EntityId, SoundStatus, Tone, Voice, VoiceStart};

use crate::SteeredVoice;
use crate::world::World;

impl SoundHost for World {
    fn has_sound(&mut self, path: &str) -> bool {
        [CLICK, ACCENT_CLICK].contains(&path) || self.sounds.contains_key(path)
    }

    fn load_sound(&mut self, path: &str) -> SoundStatus {
        let availability = if self.has_sound(path) { Availability::READY } else { Availability::MISSING };
        SoundStatus { availability, length: self.sounds.get(path).copied().unwrap_or_default() }
    }

    fn play_sound(&mut self, path: &str, cue: Cue) -> Voice {
        if !self.may_change || !self.has_sound(path) {
            return Voice(0);
        }
        self.effects.played.push((path.into(), Cue { at: cue.at.max(self.times.schedulable), ..cue }));
        Voice(self.effects.played.len() as u64)
    }

    fn stop_sound(&mut self, voice: Voice) {
        self.end_voice(voice, GameTime::EARLIEST, Micros::ZERO);
    }

    fn load_voice(&mut self, path: &str) -> SoundStatus {
        self.load_sound(path)
    }

    fn start_voice(&mut self, _: EntityId, path: &str, start: VoiceStart) -> Voice {
        if !self.may_change || !self.has_sound(path) {
            return Voice(0);
        }
        let (start, path) = (VoiceStart { at: start.at.max(self.times.schedulable), ..start }, path.into());
        self.effects.voices.push(SteeredVoice { path, start, tone: start.tone, ramps: Vec::new(), ends: None });
        Voice(u64::MAX - self.effects.voices.len() as u64 + 1)
    }

    fn ramp_voice(&mut self, voice: Voice, from: GameTime, until: GameTime, level: f32) {
        self.steer(voice, |voice| {
            voice.ramps.retain(|(earlier, ..)| *earlier < from);
            voice.ramps.push((from, until, level));
        });
    }

    fn set_tone(&mut self, voice: Voice, tone: Tone) {
        self.steer(voice, |voice| voice.tone = tone);
    }

    fn end_voice(&mut self, voice: Voice, at: GameTime, fade: Micros) {
        let ends = at.max(self.times.schedulable) + fade;
        self.steer(voice, |voice| voice.ends = Some(ends));
    }

    // This reaches only the speakers.
    fn finish_voice(&mut self, _: Voice, _: GameTime) {}
}
