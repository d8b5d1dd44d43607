//! One go at tapping along: its beats, its clicks and its taps.

use beatwright_plugin::time::{GameTime, Micros};
use beatwright_plugin::{ACCENT_CLICK, CLICK, Context, Cue, Voice};
use serde::{Deserialize, Serialize};

use super::measure::{Beats, EARLIEST, LATEST, Measurement, measure};

/// Quiet before the first beat, for the music to die away and the hand to get ready.
const LEAD_IN: Micros = Micros::from_millis(800);
/// Clicks are scheduled this far ahead, which outlasts any hitch that is not a stall.
const CLICK_LEAD: Micros = Micros::from_millis(500);
/// So many beats at the end sound like the count-in, so that the player knows which is the last.
const CLOSING_BEATS: i64 = 4;
/// It waits at most this many beats more for a player who taps on.
const MOST_EXTRA_BEATS: f64 = 4.0;

/// It keeps the settings that it started with, so an edit cannot move the beats under the taps.
#[derive(Serialize, Deserialize)]
pub struct Run {
    /// The first beat to tap, which is beat 0.
    origin: GameTime,
    beat_millis: f64,
    count_in: u32,
    count: u32,
    next_click: i64,
    clicks: Vec<Voice>,
    taps: Vec<GameTime>,
    /// The taps that fill a dot: not those of the count-in, nor the second of a double.
    pub landed: u32,
}

impl Run {
    pub fn new(tempo: f64, count_in: u32, count: u32, game: &Context<'_>) -> Self {
        let beat_millis = 60_000.0 / tempo;
        let origin = game.times().schedulable + LEAD_IN + Micros::from_millis_f64(beat_millis * f64::from(count_in));
        let next_click = -i64::from(count_in);
        Self { origin, beat_millis, count_in, count, next_click, clicks: Vec::new(), taps: Vec::new(), landed: 0 }
    }

    fn moment_of(&self, beat: f64) -> GameTime {
        self.origin + Micros::from_millis_f64(beat * self.beat_millis)
    }

    fn count_at(&self, moment: GameTime) -> f64 {
        (moment - self.origin).millis() / self.beat_millis
    }

    pub fn is_counting_in(&self, moment: GameTime) -> bool {
        self.count_at(moment) < -0.5
    }

    fn is_marked(&self, beat: i64) -> bool {
        beat < 0 || beat >= i64::from(self.count) - CLOSING_BEATS
    }

    /// The last beat before a moment, and whether it is of the count-in or the close.
    pub fn last_beat(&self, moment: GameTime) -> Option<(GameTime, bool)> {
        let beat = (self.count_at(moment).floor() as i64).min(i64::from(self.count) - 1);
        (beat >= -i64::from(self.count_in)).then(|| (self.moment_of(beat as f64), self.is_marked(beat)))
    }

    pub fn last_tap(&self) -> Option<GameTime> {
        self.taps.last().copied()
    }

    pub fn schedule_clicks(&mut self, volume: f32, game: &Context<'_>) {
        let due = self.count_at(game.times().schedulable + CLICK_LEAD).floor() as i64;
        for beat in self.next_click..=due.min(i64::from(self.count) - 1) {
            let cue = Cue { at: self.moment_of(beat as f64), ..Cue::now(volume) };
            self.clicks.push(game.play_sound(if self.is_marked(beat) { ACCENT_CLICK } else { CLICK }, cue));
            self.next_click = beat + 1;
        }
    }

    pub fn silence(&self, game: &Context<'_>) {
        self.clicks.iter().for_each(|&click| game.stop_sound(click));
    }

    pub fn tap(&mut self, time: GameTime) {
        // The press that started it is no tap, and a mouse button that is also the Tap Action is one.
        let opens = self.moment_of(-f64::from(self.count_in)) + Micros::from_millis_f64(EARLIEST);
        if time >= opens && self.last_tap() != Some(time) {
            let is_double = self.last_tap().is_some_and(|last| (time - last).millis() < self.beat_millis / 3.0);
            self.landed = (self.landed + u32::from(!is_double && !self.is_counting_in(time))).min(self.count);
            self.taps.push(time);
        }
    }

    /// Whether the latest tap that can be measured is past, and the player has stopped: one more tap would otherwise
    /// press a button that has just come back.
    pub fn is_over(&self, until: GameTime) -> bool {
        let beats_since = |moment: GameTime| (until - moment).millis() / self.beat_millis;
        let waited = beats_since(self.moment_of(f64::from(self.count) - 0.75) + Micros::from_millis_f64(LATEST));
        waited >= 0.0 && (waited >= MOST_EXTRA_BEATS || self.last_tap().is_none_or(|last| beats_since(last) >= 1.5))
    }

    pub fn measure(&self) -> Option<Measurement> {
        let taps: Vec<_> = self.taps.iter().map(|&tap| (tap - self.origin).millis()).collect();
        measure(&taps, Beats { length: self.beat_millis, count_in: self.count_in, count: self.count })
    }
}
