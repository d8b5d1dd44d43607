//! The music and its tempo.

use beatwright_plugin::abi::MusicHost;
use beatwright_plugin::time::{Fraction, GameTime, SongTime, TempoMap};
use beatwright_plugin::{Cue, EntityId, Music, Tempo, Value};

use crate::world::World;

impl MusicHost for World {
    fn music(&mut self) -> Music {
        self.music
    }

    fn tempo(&mut self, _: EntityId, _: EntityId, _: &str, _: &str) -> Value {
        let tempo = Tempo { map: self.tempo.clone(), source: "the test".into() };
        serde_json::to_string(&tempo).map_or(Value::Empty, Value::Text)
    }

    fn play_music(&mut self, owner: EntityId, _: &str, _: &str, _: EntityId, cue: Cue) {
        self.start_music(owner, cue, None);
    }

    fn loop_music(&mut self, owner: EntityId, song: &str, _: EntityId, cue: Cue) {
        let lap = self.sounds.get(song).map(|&length| (cue.from, SongTime(length)));
        if lap.is_some() && lap != self.lap {
            self.start_music(owner, cue, lap);
        }
    }

    fn play_metronome(&mut self, owner: EntityId, tempo: f64, beats_per_bar: u32, cue: Cue) {
        let metre = Fraction::from(i64::from(beats_per_bar));
        if let (Ok(map), true) = (TempoMap::steady(SongTime::ZERO, tempo, metre), self.may_change) {
            self.tempo = map;
            self.start_music(owner, cue, None);
        }
    }

    fn conduct_music(&mut self, owner: EntityId, tempo: &str, at: GameTime) {
        self.start_music(owner, Cue { at, ..Cue::now(1.0) }, None);
        self.retime_music(owner, tempo, 0);
    }

    fn retime_music(&mut self, _: EntityId, tempo: &str, laps: u32) {
        if let (Ok(map), true) = (serde_json::from_str(tempo), self.may_change) {
            self.needs_preparing |= self.tempo != map;
            (self.tempo, self.music.laps) = (map, laps);
        }
    }

    fn delay_music(&mut self, until: GameTime) {
        if self.may_change && !self.music.is_paused() {
            self.resume_music(self.settled_before, until.max(self.times.schedulable));
        }
    }

    fn stop_music(&mut self) {
        if self.may_change {
            (self.music.playing, self.music.looping, self.lap, self.needs_preparing) = (false, false, None, true);
        }
    }

    // This reaches only the speakers.
    fn set_music_volume(&mut self, _: f32) {}
}
