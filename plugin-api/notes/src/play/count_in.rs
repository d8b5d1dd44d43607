//! Counting the player back in after a pause.

use beatwright_plugin::time::{GameTime, Micros, TempoMap};
use beatwright_plugin::{CLICK, Context, Cue, Voice};
use serde::{Deserialize, Serialize};

/// A counted beat stays between these lengths, whatever a gimmick in the tempo map says.
const BEAT_SECONDS: (f64, f64) = (0.2, 1.5);

/// Holds the music for a few clicks each time that it goes on. Keep it as state, and step it also while paused.
#[derive(Default, Serialize, Deserialize)]
pub struct CountIn {
    was_paused: bool,
    /// When the song goes on, and how long each counted beat is.
    count: Option<(GameTime, Micros)>,
    clicks: Vec<Voice>,
}

impl CountIn {
    /// Starts a count of so many beats if the music has just been let go on.
    pub fn step(&mut self, beats: u32, map: &TempoMap, game: &Context<'_>) {
        let (music, times) = (game.music(), game.times());
        let goes_on = std::mem::replace(&mut self.was_paused, music.is_paused()) || times.resumed;
        if music.is_paused() || goes_on {
            self.cancel(game);
        }
        if music.is_paused() || !goes_on || beats == 0 {
            return;
        }
        let tempo = map.tempo_at(map.beats_at(music.position_at(times.input_until)));
        let seconds = (60.0 / tempo).clamp(BEAT_SECONDS.0, BEAT_SECONDS.1);
        let ends = times.schedulable + Micros::from_seconds(seconds * f64::from(beats));
        game.delay_music(ends);
        // The clicks lie on the song's own grid, so that it comes in on the beat that they set up.
        let count = map.beats_at(game.music().position_at(ends));
        let into_beat = count - (count.ceil() - 1.0);
        for earlier in 0..beats {
            let at = ends - Micros::from_seconds(seconds * (into_beat + f64::from(earlier)));
            self.clicks.push(game.play_sound(CLICK, Cue { at, ..Cue::now(1.0) }));
        }
        self.count = Some((ends, Micros::from_seconds(seconds)));
    }

    /// Ends the count and its clicks.
    pub fn cancel(&mut self, game: &Context<'_>) {
        self.count = None;
        self.clicks.drain(..).for_each(|click| game.stop_sound(click));
    }

    /// How many beats are left, with their fraction, while it counts.
    pub fn beats_left(&self, now: GameTime) -> Option<f32> {
        let (ends, beat) = self.count.filter(|(ends, _)| now < *ends)?;
        Some(((ends - now).seconds() / beat.seconds()) as f32)
    }
}
