//! What the game is playing, as plain state from which the sound can be rebuilt at any moment.

use beatwright_audio::Bus;
use beatwright_plugin::{ACCENT_CLICK, CLICK, Cue, EntityId, Music, Voice};
use beatwright_time::{GameTime, Micros, SongTime, TempoMap};

mod looping;
mod tracks;

pub(crate) use tracks::{Track, planned_moment};

/// Clicks and laps are scheduled this far ahead, which outlasts any hitch that is not a stall.
pub(crate) const LEAD: Micros = Micros::from_millis(300);
/// A click is over by then.
const CLICK_LENGTH: Micros = Micros::from_millis(200);
const MOST_CLICKS_A_STEP: usize = 16;

/// A sound that is playing or is due to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sounding {
    pub voice: Voice,
    pub path: String,
    pub bus: Bus,
    pub cue: Cue,
    /// Whether the mixer repeats the whole sound until it is stopped.
    pub repeats: bool,
    ends: GameTime,
    is_click: bool,
}

impl Sounding {
    /// What is left of it from a moment on.
    pub fn from(&self, moment: GameTime) -> Option<Self> {
        let at = self.cue.at.max(moment);
        let cue = Cue { at, from: self.cue.from + (at - self.cue.at), ..self.cue };
        (self.repeats || self.ends > moment).then(|| Self { cue, ..self.clone() })
    }
}

/// A change for the mixer to follow.
#[derive(Debug, PartialEq)]
pub(crate) enum Order {
    Play(Sounding),
    Stop(Voice),
    SetVolume(Voice, f32),
}

/// What the music was started with.
#[derive(Clone, Default)]
pub(crate) struct Song {
    /// Empty for the metronome.
    pub path: String,
    pub chart: String,
    pub clock: EntityId,
    pub length: Micros,
    pub volume: f32,
    /// Where it goes back to at its end, if it does.
    pub loop_start: Option<SongTime>,
    /// The beats of a metronome that has a tempo of its own.
    pub clicks: Option<TempoMap>,
    /// The beats of music that its owner makes of tracks.
    pub conducted: Option<std::sync::Arc<TempoMap>>,
}

#[derive(Clone)]
pub(crate) struct Sounds {
    pub music: Music,
    pub song: Song,
    pub sounding: Vec<Sounding>,
    /// In the order of their numbers.
    pub tracks: Vec<Track>,
    /// The metronome's beats are scheduled up to here.
    clicked_until: SongTime,
    /// A loop that starts part of the way in is scheduled up to here.
    looped_until: GameTime,
    /// The loop that the scene before left playing, which the new one may claim.
    unclaimed: Option<(Music, Song)>,
    voices_started: u64,
}

impl Default for Sounds {
    fn default() -> Self {
        let (music, song) = (Music::SILENCE, Song::default());
        Self {
            music,
            song,
            sounding: Vec::new(),
            tracks: Vec::new(),
            clicked_until: SongTime::ZERO,
            looped_until: GameTime::ZERO,
            unclaimed: None,
            voices_started: 0,
        }
    }
}

impl Sounds {
    pub fn play_effect(&mut self, path: &str, length: Micros, cue: Cue, orders: &mut Vec<Order>) -> Voice {
        self.start(path, Bus::Effects, length, cue, orders).voice
    }

    fn start(&mut self, path: &str, bus: Bus, length: Micros, cue: Cue, orders: &mut Vec<Order>) -> &mut Sounding {
        self.voices_started += 1;
        // A position before the sound's start is a wait.
        let wait = (-cue.from.0).max(Micros::ZERO);
        let cue = Cue { at: cue.at + wait, from: cue.from + wait, ..cue };
        let ends = cue.at + (length - cue.from.0);
        let (voice, path) = (Voice(self.voices_started), path.into());
        let repeats = bus == Bus::Music && self.song.loop_start == Some(SongTime::ZERO);
        let sounding = Sounding { voice, path, bus, cue, repeats, ends, is_click: false };
        orders.push(Order::Play(sounding.clone()));
        self.sounding.push_mut(sounding)
    }

    pub fn stop(&mut self, which: impl Fn(&Sounding) -> bool, orders: &mut Vec<Order>) {
        orders
            .extend(self.sounding.extract_if(.., |sounding| which(sounding)).map(|stopped| Order::Stop(stopped.voice)));
    }

    pub fn forget_finished(&mut self, now: GameTime) {
        self.sounding.retain(|sounding| sounding.repeats || sounding.ends > now);
        self.forget_what_tracks_have_played(now);
    }

    pub fn play_music(&mut self, owner: EntityId, song: Song, cue: Cue, orders: &mut Vec<Order>) {
        let looping = song.loop_start.is_some();
        self.song = song;
        self.tracks.retain(|track| !track.in_music);
        self.music = Music { serial: self.music.serial + 1, owner, playing: true, looping, ..Music::SILENCE };
        self.run_music(cue.at, cue.from, orders);
    }

    /// Starts the music at `start`, after a run-up in which it is heard but counts as not yet begun.
    pub fn play_music_from(&mut self, start: SongTime, owner: EntityId, song: Song, cue: Cue, orders: &mut Vec<Order>) {
        const RUN_UP: Micros = Micros::from_millis(2000);
        self.play_music(owner, song, Cue { from: start - RUN_UP, ..cue }, orders);
        (self.music.anchor, self.music.position) = (cue.at + RUN_UP, start);
    }

    pub fn stop_music(&mut self, orders: &mut Vec<Order>) {
        (self.music.playing, self.music.looping) = (false, false);
        self.tracks.retain(|track| !track.in_music);
        self.silence_music(orders);
    }

    pub fn pause_music(&mut self, at: GameTime, orders: &mut Vec<Order>) {
        self.music.runs_until = at;
        self.silence_music(orders);
    }

    /// Has the music stand where it was at `stood`, and go on from there at `goes_on`.
    pub fn resume_music(&mut self, stood: GameTime, goes_on: GameTime, orders: &mut Vec<Order>) {
        let position = self.music.position_at(stood);
        self.delay_music_tracks(goes_on - self.music.moment_of(position));
        (self.music.runs_from, self.music.runs_until) = (goes_on, Music::NEVER);
        self.run_music(goes_on, position, orders);
    }

    /// Follows a song whose file has changed.
    pub fn set_song_length(&mut self, length: Micros, schedulable: GameTime, orders: &mut Vec<Order>) {
        let longer = length - std::mem::replace(&mut self.song.length, length);
        if longer != Micros::ZERO && self.music.looping && !self.music.is_paused() {
            return self.run_music(schedulable, self.music.position_at(schedulable), orders);
        }
        for sounding in self.sounding.iter_mut().filter(|sounding| sounding.bus == Bus::Music) {
            sounding.ends = sounding.ends + longer;
        }
    }

    pub fn set_music_volume(&mut self, volume: f32, orders: &mut Vec<Order>) {
        self.song.volume = volume;
        for sounding in self.sounding.iter_mut().filter(|sounding| sounding.bus == Bus::Music) {
            if std::mem::replace(&mut sounding.cue.volume, volume) != volume {
                orders.push(Order::SetVolume(sounding.voice, volume));
            }
        }
    }

    fn run_music(&mut self, at: GameTime, from: SongTime, orders: &mut Vec<Order>) {
        self.silence_music(orders);
        (self.music.anchor, self.music.position, self.clicked_until) = (at, from, from - Micros(1));
        if self.music.playing && !self.song.path.is_empty() {
            let Song { path, length, volume, .. } = self.song.clone();
            self.looped_until = self.start(&path, Bus::Music, length, Cue { at, from, volume }, orders).ends;
        }
    }

    fn silence_music(&mut self, orders: &mut Vec<Order>) {
        self.unclaimed = None;
        self.stop(|sounding| sounding.bus == Bus::Music || sounding.is_click, orders);
    }

    /// Schedules the metronome's coming clicks. With no map it is off.
    pub fn click(&mut self, map: Option<&TempoMap>, schedulable: GameTime, orders: &mut Vec<Order>) {
        let from = self.clicked_until.max(self.music.position_at(schedulable) - Micros(1));
        let Some(map) = map.filter(|_| !self.music.is_paused()) else { return };
        let until = self.music.position_at(schedulable + LEAD);
        let beats = map.whole_beat_at(from).saturating_add(1).max(0)..=map.whole_beat_at(until);
        let volume = if self.song.clicks.is_some() { self.song.volume } else { 1.0 };
        for beat in beats.take(MOST_CLICKS_A_STEP).map(|beat| beat as f64) {
            let path = if map.bar_at(beat).bar == map.bar_at(beat - 1.0).bar { CLICK } else { ACCENT_CLICK };
            let cue = Cue { at: self.music.moment_of(map.time_at(beat)), ..Cue::now(volume) };
            self.start(path, Bus::Effects, CLICK_LENGTH, cue, orders).is_click = true;
        }
        self.clicked_until = from.max(until);
    }
}
