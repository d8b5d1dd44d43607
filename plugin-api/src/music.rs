//! The music's timeline, and the beat as the player hears and sees it.

use beatwright_time::{GameTime, HeardTime, Micros, ShownTime, SongTime, TempoMap};
use serde::{Deserialize, Serialize};

use crate::{EntityId, Times};

/// Where the game's music is at any moment. There is always one: without a song it counts in silence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Music {
    /// Rises each time that music starts or goes round, and is 0 until the scene's first does.
    pub serial: u64,
    /// Who started it.
    pub owner: EntityId,
    /// A moment at which `position` reaches the speakers.
    pub anchor: GameTime,
    /// The position at `anchor`.
    pub position: SongTime,
    /// Before this it stands still, waiting to go on after a pause.
    pub runs_from: GameTime,
    /// From this on it stands still, paused.
    pub runs_until: GameTime,
    /// Whether a song or the metronome has been started and not stopped. The count goes on past a song's end.
    pub playing: bool,
    /// Whether it goes back, at the song's end, to where it started.
    pub looping: bool,
    /// How often it has done that.
    pub laps: u32,
}

impl Music {
    /// A `runs_until` that never comes.
    pub const NEVER: GameTime = GameTime(Micros(i64::MAX));

    /// The count of a game that has started no music.
    pub const SILENCE: Self = Self {
        serial: 0,
        owner: EntityId::NONE,
        anchor: GameTime::ZERO,
        position: SongTime::ZERO,
        runs_from: GameTime::EARLIEST,
        runs_until: Self::NEVER,
        playing: false,
        looping: false,
        laps: 0,
    };

    /// The position reaching the speakers at a moment. It is negative before a song that is due to start.
    #[inline]
    pub fn position_at(&self, moment: GameTime) -> SongTime {
        self.position + (moment.min(self.runs_until).max(self.runs_from) - self.anchor)
    }

    /// The moment at which a position reaches the speakers, unless a pause comes first.
    pub fn moment_of(&self, position: SongTime) -> GameTime {
        self.anchor + (position - self.position)
    }

    /// Whether it is moving at a moment.
    pub fn runs_at(&self, moment: GameTime) -> bool {
        (self.runs_from..self.runs_until).contains(&moment)
    }

    /// Whether it is paused, with no moment set for going on.
    pub fn is_paused(&self) -> bool {
        self.runs_until != Self::NEVER
    }
}

/// A tempo map, and where it was found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tempo {
    /// The map.
    pub map: TempoMap,
    /// For people: a file's path, or the Beat Clock's settings.
    pub source: String,
}

/// The music as this player hears and sees it.
#[derive(Clone, Copy, Debug)]
pub struct Clock<'a> {
    /// The music's timeline.
    pub music: Music,
    /// Its beats.
    pub map: &'a TempoMap,
    audio_offset: Micros,
    visual_offset: Micros,
}

impl<'a> Clock<'a> {
    /// For the player whose offsets are in `times`.
    #[inline]
    pub fn new(music: Music, map: &'a TempoMap, times: &Times) -> Self {
        Self { music, map, audio_offset: times.audio_offset, visual_offset: times.visual_offset }
    }

    /// What the player hears at a moment.
    #[inline]
    pub fn heard(&self, moment: GameTime) -> HeardTime {
        HeardTime::of(self.music.position_at(moment) - self.audio_offset)
    }

    /// What to draw at a moment, so that it is seen as it is heard.
    #[inline]
    pub fn shown(&self, moment: GameTime) -> ShownTime {
        ShownTime(self.heard(moment).0 + self.visual_offset)
    }

    /// The moment at which the player hears a position, unless a pause comes first.
    pub fn moment_of(&self, heard: HeardTime) -> GameTime {
        self.music.moment_of(heard.position() + self.audio_offset)
    }

    /// The count, with its fraction, as heard.
    #[inline]
    pub fn beats(&self, moment: GameTime) -> f64 {
        self.map.beats_at(self.heard(moment).position())
    }

    /// The count, with its fraction, to draw by.
    #[inline]
    pub fn shown_beats(&self, moment: GameTime) -> f64 {
        self.map.beats_at(self.shown(moment).position())
    }

    /// How far past `beat` the player hears the music: negative before it.
    pub fn time_from(&self, beat: f64, moment: GameTime) -> Micros {
        self.heard(moment) - HeardTime::of(self.map.time_at(beat))
    }

    /// How far past the nearest whole beat the player hears the music: negative before it.
    pub fn time_from_nearest_beat(&self, moment: GameTime) -> Micros {
        let before = self.map.whole_beat_at(self.heard(moment).position()) as f64;
        let (late, early) = (self.time_from(before, moment), self.time_from(before + 1.0, moment));
        if late <= -early { late } else { early }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_audio_offset_delays_the_count_and_the_visual_offset_only_the_picture() {
        let times = Times { audio_offset: Micros(200_000), visual_offset: Micros(50_000), ..Times::default() };
        let map = TempoMap::default();
        let clock = Clock::new(Music::SILENCE, &map, &times);
        let moment = GameTime::from_seconds(2.2);
        assert_eq!((clock.beats(moment), clock.shown_beats(moment)), (4.0, 4.1));
        assert_eq!(clock.time_from(5.0, moment), Micros(-500_000));
        assert_eq!(clock.time_from_nearest_beat(moment - Micros(7)), Micros(-7));
        assert_eq!(clock.moment_of(clock.heard(moment)), moment);
    }
}
