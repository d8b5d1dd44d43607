//! Music that goes round, and what becomes of music when the scene changes.

use beatwright_audio::Bus;
use beatwright_plugin::{Cue, EntityId, Music};
use beatwright_time::{GameTime, Micros, SongTime};

use super::{LEAD, Order, Song, Sounds};

/// A loop that would be shorter than this is of the whole sound.
const SHORTEST_LAP: Micros = Micros::from_millis(100);

impl Sounds {
    /// Starts a song that goes back to the cue's position, unless that is what is playing.
    pub fn loop_music(&mut self, owner: EntityId, song: Song, cue: Cue, orders: &mut Vec<Order>) {
        let from = if song.length - cue.from.0 < SHORTEST_LAP { SongTime::ZERO } else { cue.from.max(SongTime::ZERO) };
        let song = Song { loop_start: Some(from), ..song };
        let (music, playing) = self.unclaimed.as_ref().map_or((&self.music, &self.song), |(music, song)| (music, song));
        if music.looping && (&playing.path, playing.loop_start) == (&song.path, song.loop_start) {
            (self.music, self.song) = (Music { owner, ..*music }, song);
            self.unclaimed = None;
            self.set_music_volume(cue.volume, orders);
        } else {
            self.play_music(owner, song, Cue { from, ..cue }, orders);
        }
    }

    /// Takes the count back to the loop's start once the player has heard its end. `moment` allows for their offset.
    pub fn count_laps(&mut self, moment: GameTime) {
        let Some(start) = self.song.loop_start.filter(|_| self.music.looping && !self.music.is_paused()) else {
            return;
        };
        let lap = (self.song.length - start.0).0.max(1);
        let laps = (moment - self.music.moment_of(start)).0 / lap;
        if laps > 0 {
            let (music, counted) = (&mut self.music, Micros(laps * lap));
            (music.anchor, music.position) = (music.moment_of(start + counted), start);
            (music.serial, music.laps) = (music.serial + 1, music.laps.saturating_add(1));
            self.clicked_until = self.clicked_until - counted;
        }
    }

    /// Schedules the coming laps of a loop that starts part of the way in. The mixer repeats a whole sound by itself,
    /// which keeps even its shortest laps exact to the sample.
    pub fn schedule_laps(&mut self, schedulable: GameTime, orders: &mut Vec<Order>) {
        let Song { length, volume, loop_start, .. } = self.song;
        let Some(from) = loop_start.filter(|start| *start > SongTime::ZERO && length - start.0 >= SHORTEST_LAP) else {
            return;
        };
        while self.music.looping && !self.music.is_paused() && self.looped_until < schedulable + LEAD {
            let (path, cue) = (self.song.path.clone(), Cue { at: self.looped_until, from, volume });
            self.looped_until = self.start(&path, Bus::Music, length, cue, orders).ends;
        }
    }

    /// Gives the next scene a count of its own, from `start`. A loop goes on sounding, unseen, in case that asks for it.
    pub fn leave_scene(&mut self, start: GameTime, orders: &mut Vec<Order>) {
        let music = std::mem::replace(&mut self.music, Music { anchor: start, ..Music::SILENCE });
        let song = std::mem::take(&mut self.song);
        self.tracks.clear();
        if music.looping && !music.is_paused() {
            self.unclaimed = Some((music, song));
            self.stop(|sounding| sounding.is_click, orders);
        } else {
            self.silence_music(orders);
        }
        self.clicked_until = SongTime::ZERO - Micros(1);
    }

    pub fn end_unclaimed_loop(&mut self, orders: &mut Vec<Order>) {
        if self.unclaimed.is_some() {
            self.silence_music(orders);
        }
    }
}
