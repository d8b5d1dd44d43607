//! Passes a game's sound on to an output.

mod pages;
mod sources;
mod tracks;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use beatwright_audio::{Bus, Command, Output, Sound, SoundId, VoiceId};
use beatwright_project::{Media, PlayerSetting};
use beatwright_time::{DeviceTime, GameTime, Micros, SongTime};

use self::tracks::{Timing, Tracks};
use crate::sound::{Order, Sounding};
use crate::{Game, Outside};

/// Long enough that a sound cut or joined part of the way through does not click.
const EDGE: Micros = Micros::from_millis(4);

#[derive(Default)]
pub(crate) struct Mixing {
    /// The device's time at the game's time 0.
    pub origin: DeviceTime,
    loaded: HashMap<String, (SoundId, Arc<Sound>)>,
    tracks: Tracks,
    volumes: Option<[f64; 2]>,
    /// The revision of the project when the loaded sounds were last compared with its own.
    seen: u64,
    may_sound: bool,
}

impl Mixing {
    /// Has the game's streams read from a moment on, and says whether they are ready to start there.
    pub fn cue_up(&mut self, game: &Game, from: GameTime, outside: &mut Outside<'_>, output: &mut dyn Output) -> bool {
        let mut load = || self.tracks.load(game.sounds(), from, outside.project, output);
        // Where jobs run at once, the first call has done the reading.
        load() || load()
    }

    /// The peak of each sound that the game's tracks are playing.
    pub fn levels(&self, game: &Game, now: GameTime) -> BTreeMap<String, f32> {
        self.tracks.levels(game.sounds(), now)
    }

    /// Starts the sound afresh, so that the game's moment `from` is heard as soon as it can be. Gives the output's epoch.
    pub fn restart(
        &mut self,
        game: &mut Game,
        from: GameTime,
        outside: &mut Outside<'_>,
        output: &mut dyn Output,
    ) -> u32 {
        // Loading can take a while, and has to be over before the clock is read.
        for sounding in game.sounding() {
            self.load(&sounding.path, outside, output);
        }
        self.cue_up(game, from, outside, output);
        let reading = output.reading();
        self.origin = reading.schedulable - from.0;
        (self.volumes, self.may_sound) = (None, true);
        self.play_all(game, from, outside, output);
        reading.epoch
    }

    fn play_all(&mut self, game: &mut Game, from: GameTime, outside: &mut Outside<'_>, output: &mut dyn Output) {
        game.take_orders();
        output.send(Command::StopAll);
        self.follow_volumes(outside, output);
        for sounding in game.sounding().iter().filter_map(|sounding| sounding.from(from)) {
            self.play(&sounding, outside, output);
        }
        self.tracks.forget();
        let timing = Timing { origin: self.origin, heard: game.times().now.min(from), soonest: from };
        self.tracks.follow(game.sounds(), timing, outside.project, output);
    }

    /// Passes on what the game has asked for since the last call. `soonest` is what those steps took for schedulable.
    pub fn follow(&mut self, game: &mut Game, soonest: GameTime, outside: &mut Outside<'_>, output: &mut dyn Output) {
        self.follow_volumes(outside, output);
        if std::mem::replace(&mut self.seen, outside.project.revision()) != self.seen {
            let mut is_outdated =
                |sounding: &Sounding| match (outside.sound(&sounding.path), self.loaded.get(&sounding.path)) {
                    (Media::Ready(sound), Some((_, loaded))) => !Arc::ptr_eq(&sound, loaded),
                    (Media::Ready(_), None) => sounding.cue.at < game.times().now,
                    _ => false,
                };
            if game.sounding().iter().any(&mut is_outdated) {
                let from = GameTime(output.reading().schedulable - self.origin);
                return self.play_all(game, from, outside, output);
            }
        }
        let were_loaded = self.loaded.len();
        for order in game.take_orders() {
            match order {
                Order::Play(sounding) => self.play(&sounding, outside, output),
                Order::Stop(voice) => {
                    let at = output.reading().schedulable;
                    output.send(Command::Stop { voice: VoiceId(voice.0), at, fade_out: EDGE });
                }
                Order::SetVolume(voice, gain) => output.send(Command::SetGain { voice: VoiceId(voice.0), gain }),
            }
        }
        if self.loaded.len() > were_loaded {
            self.unload_other_songs(game, output);
        }
        let timing = Timing { origin: self.origin, heard: game.times().now, soonest };
        self.tracks.follow(game.sounds(), timing, outside.project, output);
    }

    /// Ends all sound, until the next restart.
    pub fn silence(&mut self, output: &mut dyn Output) {
        if std::mem::take(&mut self.may_sound) {
            output.send(Command::StopAll);
            self.tracks.forget();
        }
    }

    /// Ends all sound and frees what was loaded.
    pub fn finish(&mut self, output: &mut dyn Output) {
        self.silence(output);
        self.tracks.sources.unload(output);
        for (_, (id, _)) in self.loaded.drain() {
            output.unload(id);
        }
    }

    /// So that the project can set them aside.
    fn unload_other_songs(&mut self, game: &Game, output: &mut dyn Output) {
        let is_playing = |path: &String| game.sounding().iter().any(|sounding| sounding.path == *path);
        let spare = self.loaded.extract_if(|path, (_, sound)| sound.is_long() && !is_playing(path));
        spare.for_each(|(_, (id, _))| output.unload(id));
    }

    fn follow_volumes(&mut self, outside: &Outside<'_>, output: &mut dyn Output) {
        let volumes =
            [PlayerSetting::MusicVolume, PlayerSetting::EffectsVolume].map(|setting| outside.saves.setting(setting));
        if self.volumes.replace(volumes) != Some(volumes) {
            for (bus, volume) in [Bus::Music, Bus::Effects].into_iter().zip(volumes) {
                output.send(Command::SetBusGain { bus, gain: volume as f32 });
            }
        }
    }

    fn load(&mut self, path: &str, outside: &mut Outside<'_>, output: &mut dyn Output) -> Option<SoundId> {
        let Media::Ready(sound) = outside.sound(path) else { return None };
        let id = match self.loaded.get(path) {
            Some((id, loaded)) if Arc::ptr_eq(loaded, &sound) => return Some(*id),
            Some((id, _)) => *id,
            None => (0..).map(SoundId).find(|id| self.loaded.values().all(|(taken, _)| taken != id))?,
        };
        output.load(id, Arc::clone(&sound));
        self.loaded.insert(path.into(), (id, sound));
        Some(id)
    }

    fn play(&mut self, sounding: &Sounding, outside: &mut Outside<'_>, output: &mut dyn Output) {
        let Some(sound) = self.load(&sounding.path, outside, output) else { return };
        let Sounding { voice, bus, cue, repeats: looping, .. } = *sounding;
        let fade_in = if cue.from > SongTime::ZERO { EDGE } else { Micros::ZERO };
        let (voice, at) = (VoiceId(voice.0), self.origin + cue.at.0);
        output.send(Command::Play { voice, sound, at, from: cue.from, gain: cue.volume, bus, looping, fade_in });
    }
}
