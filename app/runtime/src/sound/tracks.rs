//! The voices that components steer, as plain state.

use beatwright_audio::Laps;
use beatwright_plugin::{EntityId, Music, Tone, Voice, VoiceStart};
use beatwright_time::{GameTime, Micros, SongTime};

/// What has passed is kept this long, since a pause takes the music back to where the player was.
const MEMORY: Micros = Micros::from_millis(1000);
/// A component that starts more has lost count of them. It leaves the mixer room for those that are fading.
const MOST_TRACKS: usize = beatwright_audio::Mixer::MAX_TRACKS / 2;

/// A straight stretch of an envelope. It holds until the next starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    /// It rises with each that is planned.
    pub number: u64,
    pub from: GameTime,
    pub until: GameTime,
    pub levels: [f32; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub voice: Voice,
    /// An entity and its kind of component.
    pub owner: (EntityId, usize),
    pub path: String,
    pub in_music: bool,
    /// Before this it is silent.
    pub starts: GameTime,
    /// A moment, and how far it has played by then. It is moved up whenever the pitch changes.
    anchor: (GameTime, SongTime),
    length: Micros,
    /// As [`VoiceStart::lap`].
    pub lap: f64,
    pub laps: u32,
    looping: bool,
    /// At least one, in order.
    pub ramps: Vec<Ramp>,
    tone: Tone,
    pub is_muted: bool,
    /// When its last fade starts, and how long that takes.
    pub fade_out: Option<(GameTime, Micros)>,
    /// It rises when the track is moved in time, and so has to be started afresh.
    pub moves: u32,
}

impl Track {
    pub fn tone(&self) -> beatwright_audio::Tone {
        let Tone { volume, pitch, cutoff, low_cut, pan } = self.tone;
        beatwright_audio::Tone { volume: if self.is_muted { 0.0 } else { volume }, pitch, cutoff, low_cut, pan }
            .usable()
    }

    /// How far it has played at a moment, over all its laps.
    pub fn position_at(&self, moment: GameTime) -> SongTime {
        let (anchor, position) = self.anchor;
        position + Micros(((moment - anchor).0 as f64 * f64::from(self.tone().pitch)).round() as i64)
    }

    /// The position of the ramp that holds at a moment.
    pub fn ramp_at(&self, moment: GameTime) -> usize {
        self.ramps.partition_point(|ramp| ramp.from <= moment).saturating_sub(1)
    }

    pub fn level_at(&self, moment: GameTime) -> f32 {
        let Ramp { from, until, levels: [first, last], .. } = self.ramps[self.ramp_at(moment)];
        if moment >= until { last } else { first + (last - first) * share(moment - from, until - from) }
    }

    /// What its last fade leaves of it.
    pub fn remainder_at(&self, moment: GameTime) -> f32 {
        self.fade_out.filter(|(at, _)| *at <= moment).map_or(1.0, |(at, fade)| 1.0 - share(moment - at, fade))
    }

    fn lap_seconds(&self) -> f64 {
        if self.lap > 0.0 { self.lap } else { self.length.seconds() }
    }

    pub fn is_over(&self, moment: GameTime) -> bool {
        let played = (f64::from(self.laps) - 1.0) * self.lap_seconds() + self.length.seconds().max(self.lap);
        self.remainder_at(moment) == 0.0 || self.laps != Laps::ENDLESS && self.position_at(moment).seconds() >= played
    }

    pub fn ramp(&mut self, from: GameTime, until: GameTime, level: f32) {
        let number = self.ramps.last().map_or(0, |last| last.number + 1);
        let levels = [self.level_at(from), if level.is_finite() { level } else { 0.0 }];
        self.ramps.retain(|ramp| ramp.from < from);
        self.ramps.push(Ramp { number, from, until: until.max(from), levels });
    }

    pub fn set_tone(&mut self, soonest: GameTime, tone: Tone) {
        if tone.pitch != self.tone.pitch {
            let moment = soonest.max(self.starts);
            self.anchor = (moment, self.position_at(moment));
        }
        self.tone = tone;
    }

    pub fn finish(&mut self, at: GameTime) {
        // A lap that starts at that very moment, give or take the rounding of times, is not played.
        const ROUNDING_SECONDS: f64 = 1e-5;
        if self.looping {
            let begun = ((self.position_at(at).seconds() - ROUNDING_SECONDS) / self.lap_seconds()).ceil();
            self.laps = if at == Music::NEVER { Laps::ENDLESS } else { begun as u32 };
        }
    }

    pub fn end(&mut self, at: GameTime, fade: Micros) {
        let fade = fade.max(Micros::ZERO);
        if self.fade_out.is_none_or(|(earlier, length)| at + fade < earlier + length) {
            self.fade_out = Some((at, fade));
        }
    }

    fn delay(&mut self, by: Micros) {
        let ramps = self.ramps.iter_mut().flat_map(|ramp| [&mut ramp.from, &mut ramp.until]);
        let others = [&mut self.starts, &mut self.anchor.0].into_iter().chain(self.fade_out.as_mut().map(|(at, _)| at));
        ramps.chain(others).for_each(|moment| *moment = *moment + by);
        self.moves += 1;
    }
}

fn share(part: Micros, whole: Micros) -> f32 {
    if part >= whole { 1.0 } else { (part.0 as f64 / whole.0 as f64).max(0.0) as f32 }
}

/// The moment of a track's own plan that goes with one of the game's. They differ while its music stands still.
pub(crate) fn planned_moment(in_music: bool, music: &Music, moment: GameTime) -> GameTime {
    if in_music { music.moment_of(music.position_at(moment)) } else { moment }
}

impl super::Sounds {
    pub fn start_track(
        &mut self,
        owner: (EntityId, usize),
        path: &str,
        length: Micros,
        start: VoiceStart,
        schedulable: GameTime,
    ) -> Result<Voice, String> {
        let VoiceStart { lap, level, tone, looping, in_music, .. } = start;
        self.tracks.retain(|track| track.in_music || !track.is_over(schedulable - super::LEAD));
        if self.tracks.len() >= MOST_TRACKS - if in_music { 0 } else { MOST_TRACKS / 4 } {
            return Err(format!("{path} is not played, as the game is playing too many voices already"));
        }
        // A position before the sound's start is a wait.
        let wait = (-start.from.0).max(Micros::ZERO);
        let starts = start.at.max(planned_moment(in_music, &self.music, schedulable)) + wait;
        self.voices_started += 1;
        self.tracks.push(Track {
            voice: Voice(self.voices_started),
            owner,
            path: path.into(),
            in_music,
            starts,
            anchor: (starts, start.from + wait),
            length,
            lap: if looping && lap.is_finite() { lap.max(0.0) } else { 0.0 },
            laps: if looping { Laps::ENDLESS } else { 1 },
            looping,
            ramps: vec![Ramp { number: 0, from: starts, until: starts, levels: [level; 2] }],
            tone,
            is_muted: false,
            fade_out: None,
            moves: 0,
        });
        Ok(Voice(self.voices_started))
    }

    /// A track, with the earliest moment of its plan that can still be changed.
    pub fn track(&mut self, voice: Voice, schedulable: GameTime) -> Option<(&mut Track, GameTime)> {
        let index = self.tracks.binary_search_by_key(&voice.0, |track| track.voice.0).ok()?;
        let soonest = planned_moment(self.tracks[index].in_music, &self.music, schedulable);
        Some((&mut self.tracks[index], soonest))
    }

    pub(super) fn delay_music_tracks(&mut self, by: Micros) {
        self.tracks.iter_mut().filter(|track| track.in_music).for_each(|track| track.delay(by));
    }

    pub(super) fn forget_what_tracks_have_played(&mut self, now: GameTime) {
        self.tracks.retain_mut(|track| {
            let long_ago = planned_moment(track.in_music, &self.music, now) - MEMORY;
            track.ramps.drain(..track.ramp_at(long_ago));
            !track.is_over(long_ago)
        });
    }
}
