//! The Beat Clock. It is the engine's own because every genre keeps time by it, but it is written like any plugin's.

use beatwright_plugin::{Behavior, Component, Context, Severity, Tempo, Value};
use beatwright_time::{Fraction, HeardTime, Micros, SongTime, TempoMap};

pub(crate) const KEY: &str = "core.beat_clock";

/// More beats than this in one step are a jump or a warp rather than beats that anyone hears.
const MOST_BEATS_A_STEP: i64 = 16;

/// Counts the music's beats as the player hears them.
#[derive(Component)]
#[component(stage = Clock)]
pub(crate) struct BeatClock {
    /// Beats a minute, for music that has no tempo map and does not say its own.
    #[setting(default = 120.0, min = 1, max = 1000, unit = "BPM")]
    tempo: f64,
    /// Where the first beat is in such music. It is the same for every player.
    #[setting(min = -3600, max = 3600, unit = "s")]
    offset: f64,
    /// How many beats a bar of such music has.
    #[setting(default = 4, min = 1, max = 64)]
    beats_per_bar: u32,
    /// Clicks on every beat, over the music.
    #[setting]
    metronome: bool,
    /// Sent on each beat, with its number.
    #[setting(default = "Beat", kind = SentMessage)]
    beat_message: String,
    /// Sent as each bar starts, with its number.
    #[setting(default = "Bar", kind = SentMessage)]
    bar_message: String,

    /// The count as heard, with its fraction. The first beat is 0.
    #[output]
    beats: f64,
    /// The count to draw by: ahead by the player's visual offset.
    #[output]
    shown_beats: f64,
    /// The last whole beat heard.
    #[output]
    beat: i64,
    /// The bar being heard. The first is 0.
    #[output]
    bar: i64,
    /// How far the nearest beat is behind: negative while it is still to come.
    #[output(unit = "s")]
    seconds_from_beat: f64,
    /// The tempo being heard.
    #[output(unit = "BPM")]
    current_tempo: f64,
    /// Where the tempo comes from.
    #[output]
    tempo_source: String,

    /// The music whose beats are being announced, and how far that has got.
    #[state]
    announced: Option<(u64, HeardTime)>,
    #[cache]
    timing: Tempo,
}

/// What the engine needs from a Beat Clock's settings.
pub(crate) struct ClockSettings {
    pub map: TempoMap,
    pub metronome: bool,
}

impl ClockSettings {
    /// From values in the order of the declaration.
    pub fn read(values: &[Value]) -> Self {
        let mut clock = BeatClock::create();
        for (position, value) in values.iter().enumerate() {
            clock.set(position, value);
        }
        let metre = Fraction::from(i64::from(clock.beats_per_bar));
        let map = TempoMap::steady(SongTime::from_seconds(clock.offset), clock.tempo, metre).unwrap_or_default();
        Self { map, metronome: clock.metronome }
    }
}

impl Behavior for BeatClock {
    fn prepare(&mut self, game: &Context<'_>) {
        self.timing = game.tempo(game.entity(), "", "");
        self.tempo_source.clone_from(&self.timing.source);
        let tempo = self.timing.map.tempo_at(0.0);
        game.report(Severity::NOTE, "tempo", &format!("In use: {tempo} BPM, from {}", self.timing.source));
    }

    fn step(&mut self, game: &Context<'_>) {
        let (map, now) = (&self.timing.map, game.now());
        let clock = game.clock(map);
        let heard = clock.heard(now);
        self.beats = clock.beats(now);
        self.shown_beats = clock.shown_beats(now);
        self.beat = map.whole_beat_at(heard.position());
        self.bar = map.bar_at(self.beats).bar;
        self.seconds_from_beat = clock.time_from_nearest_beat(now).seconds();
        self.current_tempo = map.tempo_at(self.beats);

        let start = HeardTime::of(clock.music.position) - Micros(1);
        let from = match self.announced {
            // Music that starts later in this same step would otherwise have its first beat announced twice.
            None => return self.announced = Some((clock.music.serial, start.max(heard - Micros(1)))),
            Some((serial, until)) if serial == clock.music.serial => until,
            Some(_) => start,
        };
        self.announced = Some((clock.music.serial, from.max(heard)));
        let first = map.whole_beat_at(from.position()).saturating_add(1);
        for beat in first.max(0).max(self.beat.saturating_sub(MOST_BEATS_A_STEP))..=self.beat {
            let time = clock.moment_of(HeardTime::of(map.time_at(beat as f64)));
            game.send(&self.beat_message, beat, time);
            let bar = map.bar_at(beat as f64).bar;
            if bar != map.bar_at(beat as f64 - 1.0).bar {
                game.send(&self.bar_message, bar, time);
            }
        }
    }
}
