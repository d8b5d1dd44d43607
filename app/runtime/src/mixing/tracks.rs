//! Bringing the mixer's tracks into line with the game's.

use std::collections::BTreeMap;

use beatwright_audio::{Bus, Command, Mixer, Output, SoundId, Tone, TrackStart, VoiceId};
use beatwright_project::Project;
use beatwright_time::{DeviceTime, GameTime, Micros, SongTime};

use super::EDGE;
use super::sources::Sources;
use crate::sound::{LEAD, Sounds, Track, planned_moment};

/// Streams are read this far ahead.
const READ_AHEAD: Micros = Micros::from_millis(3000);
/// And kept this far behind, as a pause goes back a little.
const KEPT_BEHIND: Micros = Micros::from_millis(300);
/// A meter shows the peak of so long.
const METERED: Micros = Micros::from_millis(40);
/// Clear of the game's plain voices, and of the editor's.
const FIRST_VOICE: u64 = 1 << 60;

/// What the mixer has been told of a track.
struct Told {
    voice: VoiceId,
    sound: SoundId,
    moves: u32,
    laps: u32,
    tone: Tone,
    next_ramp: u64,
    fade_out: Option<(GameTime, Micros)>,
}

/// Where the game stands against the device.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    /// The device's time at the game's time 0.
    pub origin: DeviceTime,
    pub heard: GameTime,
    /// Where a track that should be sounding already joins in.
    pub soonest: GameTime,
}

#[derive(Default)]
pub(super) struct Tracks {
    /// By the game's own numbers for them.
    told: BTreeMap<u64, Told>,
    pub sources: Sources,
    voices_started: u64,
}

impl Tracks {
    /// For when the mixer has been silenced.
    pub fn forget(&mut self) {
        self.told.clear();
    }

    /// Loads what is to be played from a moment on, and says whether enough of it is there to start.
    pub fn load(&mut self, sounds: &Sounds, now: GameTime, project: &mut Project, output: &mut dyn Output) -> bool {
        let mut is_ready = true;
        for track in &sounds.tracks {
            let moment = planned_moment(track.in_music, &sounds.music, now);
            if let Some(held) = self.sources.hold(&track.path, now, project, output) {
                is_ready &= held.want(track, moment..moment + LEAD);
                held.want(track, moment - KEPT_BEHIND..moment + READ_AHEAD);
            }
        }
        self.sources.supply(now, project, output);
        is_ready
    }

    pub fn follow(&mut self, sounds: &Sounds, timing: Timing, project: &mut Project, output: &mut dyn Output) {
        self.load(sounds, timing.heard, project, output);
        let mut before = std::mem::take(&mut self.told);
        for track in sounds.tracks.iter().filter(|track| !(track.in_music && sounds.music.is_paused())) {
            let Some(held) = self.sources.get(&track.path) else { continue };
            let is_current = |told: &Told| (told.sound, told.moves) == (held.id, track.moves);
            let told = before.extract_if(track.voice.0..=track.voice.0, |_, told| is_current(told)).next();
            let from = planned_moment(track.in_music, &sounds.music, timing.soonest).max(track.starts);
            let mut told = match told {
                Some((_, told)) => told,
                None if track.is_over(from) => continue,
                None => {
                    self.voices_started += 1;
                    let voice = VoiceId(FIRST_VOICE + self.voices_started);
                    start(track, voice, (held.id, held.streamed_frames()), from, timing.origin, output)
                }
            };
            steer(track, &mut told, timing, output);
            self.told.insert(track.voice.0, told);
        }
        for Told { voice, .. } in before.into_values() {
            output.send(Command::Stop { voice, at: timing.origin + timing.soonest.0, fade_out: EDGE });
        }
    }

    /// The peak of each sound that is being heard, over all its tracks and before the player's volumes.
    pub fn levels(&self, sounds: &Sounds, now: GameTime) -> BTreeMap<String, f32> {
        let mut levels = BTreeMap::new();
        for track in sounds.tracks.iter().filter(|track| self.told.contains_key(&track.voice.0)) {
            let gain = track.level_at(now) * track.remainder_at(now) * track.tone().volume;
            let runs = gain > 0.0 && (!track.in_music || sounds.music.runs_at(now));
            if let Some(held) = self.sources.get(&track.path).filter(|_| runs) {
                *levels.entry(track.path.clone()).or_default() += gain * held.peak(track, now - METERED..now);
            }
        }
        levels
    }
}

fn start(
    track: &Track,
    voice: VoiceId,
    (sound, streamed_frames): (SoundId, Option<u64>),
    moment: GameTime,
    origin: DeviceTime,
    output: &mut dyn Output,
) -> Told {
    let Track { lap, laps, moves, .. } = *track;
    let (at, from, tone) = (origin + moment.0, track.position_at(moment), track.tone());
    let fade_in = if from > SongTime::ZERO { EDGE } else { Micros::ZERO };
    // A fade that has begun is joined at its present height.
    let (level, gain) = (track.level_at(moment), track.remainder_at(moment));
    let bus = if track.in_music { Bus::Music } else { Bus::Effects };
    let start = TrackStart { voice, sound, streamed_frames, at, from, lap, laps, level, gain, tone, bus, fade_in };
    output.send(Command::Start(start));
    let ramp = track.ramps[track.ramp_at(moment)];
    if ramp.until > moment {
        output.send(Command::Ramp { voice, from: at, until: origin + ramp.until.0, to: ramp.levels[1] });
    }
    let fade_out = track.fade_out.filter(|(begun, _)| *begun <= moment);
    if let Some((begun, fade)) = fade_out {
        output.send(Command::Stop { voice, at: at + EDGE, fade_out: begun + fade - moment });
    }
    Told { voice, sound, moves, laps, tone, next_ramp: ramp.number + 1, fade_out }
}

fn steer(track: &Track, told: &mut Told, Timing { origin, heard, soonest }: Timing, output: &mut dyn Output) {
    let voice = told.voice;
    let coming = track.ramps[track.ramp_at(heard)..].iter().take(Mixer::MAX_RAMPS - 2);
    for ramp in coming.take_while(|ramp| ramp.from < soonest + LEAD + LEAD) {
        if ramp.number >= told.next_ramp {
            let (from, until) = (origin + ramp.from.0, origin + ramp.until.0);
            output.send(Command::Ramp { voice, from, until, to: ramp.levels[1] });
            told.next_ramp = ramp.number + 1;
        }
    }
    if std::mem::replace(&mut told.laps, track.laps) != track.laps {
        output.send(Command::SetLaps { voice, laps: track.laps });
    }
    if std::mem::replace(&mut told.tone, track.tone()) != told.tone {
        output.send(Command::SetTone { voice, tone: told.tone });
    }
    if let Some((at, fade_out)) = track.fade_out.filter(|_| told.fade_out != track.fade_out) {
        output.send(Command::Stop { voice, at: origin + at.0, fade_out });
        told.fade_out = track.fade_out;
    }
}
