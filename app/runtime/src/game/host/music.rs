//! The music and its tempo.

use beatwright_plugin::abi::{MusicHost, SoundHost};
use beatwright_plugin::{Availability, Cue, EntityId, Music, SoundStatus, Value};
use beatwright_time::{GameTime, SongTime, TempoMap};

use super::Call;
use crate::facts::Question;
use crate::game::networking::json;
use crate::game::shared::Shared;
use crate::sound::Song;

impl MusicHost for Call<'_, '_> {
    fn music(&mut self) -> Music {
        self.shared.scrubbed_music().unwrap_or(self.shared.state.sounds.music)
    }

    fn tempo(&mut self, asker: EntityId, clock: EntityId, song: &str, chart: &str) -> Value {
        let tempo = self.shared.tempo(asker, clock, song, chart, self.outside);
        json(&tempo)
    }

    fn play_music(&mut self, owner: EntityId, song: &str, chart: &str, clock: EntityId, cue: Cue) {
        if self.may_change() {
            let (length, cue) = (self.load_sound(song).length, self.in_time(cue));
            let (path, chart) = (song.into(), chart.into());
            let song = Song { path, chart, clock, length, volume: cue.volume, ..Song::default() };
            let start = self.ask_value(Question::MusicStart).number().map(SongTime::from_seconds);
            let Shared { state, orders, .. } = &mut *self.shared;
            match start.filter(|_| state.scene.is_empty()) {
                Some(start) => state.sounds.play_music_from(start, owner, song, cue, orders),
                None => state.sounds.play_music(owner, song, cue, orders),
            }
            self.shared.needs_preparing = true;
        }
    }

    fn loop_music(&mut self, owner: EntityId, song: &str, clock: EntityId, cue: Cue) {
        let (SoundStatus { availability, length }, cue) = (self.load_sound(song), self.in_time(cue));
        if self.may_change() && availability == Availability::READY {
            let song = Song { path: song.into(), clock, length, volume: cue.volume, ..Song::default() };
            let start = self.ask_value(Question::MusicStart).number().map(SongTime::from_seconds);
            let Shared { state, orders, .. } = &mut *self.shared;
            match start.filter(|_| state.scene.is_empty() && cue.from == SongTime::ZERO) {
                Some(start) => {
                    state.sounds.play_music_from(start, owner, Song { loop_start: Some(cue.from), ..song }, cue, orders)
                }
                None => state.sounds.loop_music(owner, song, cue, orders),
            }
            self.shared.needs_preparing = true;
        }
    }

    fn play_metronome(&mut self, owner: EntityId, tempo: f64, beats_per_bar: u32, cue: Cue) {
        let clicks = TempoMap::steady(SongTime::ZERO, tempo, i64::from(beats_per_bar).into()).ok();
        if self.may_change() && clicks.is_some() {
            let (song, cue) = (Song { volume: cue.volume, clicks, ..Song::default() }, self.in_time(cue));
            self.shared.state.sounds.play_music(owner, song, cue, &mut self.shared.orders);
            self.shared.needs_preparing = true;
        }
    }

    fn conduct_music(&mut self, owner: EntityId, tempo: &str, at: GameTime) {
        if let (Ok(map), true) = (serde_json::from_str::<TempoMap>(tempo), self.may_change()) {
            let (song, cue) = (Song { conducted: Some(map.into()), ..Song::default() }, Cue { at, ..Cue::now(1.0) });
            let cue = self.in_time(cue);
            self.shared.state.sounds.play_music(owner, song, cue, &mut self.shared.orders);
            self.shared.needs_preparing = true;
        }
    }

    fn retime_music(&mut self, owner: EntityId, tempo: &str, laps: u32) {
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

    fn set_music_volume(&mut self, volume: f32) {
        if self.may_change() {
            self.shared.state.sounds.set_music_volume(volume, &mut self.shared.orders);
        }
    }

    fn delay_music(&mut self, until: GameTime) {
        if self.may_change() && !self.music().is_paused() && !self.shared.state.network.is_in_song() {
            let Shared { state, orders, .. } = &mut *self.shared;
            state.sounds.resume_music(state.settled_before, until.max(state.times.schedulable), orders);
        }
    }

    fn stop_music(&mut self) {
        if self.may_change() {
            self.shared.state.sounds.stop_music(&mut self.shared.orders);
            self.shared.needs_preparing = true;
        }
    }
}
