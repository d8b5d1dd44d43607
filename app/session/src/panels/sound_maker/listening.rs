//! Playing the open tune. When its sound changes, the new one fades in on the beat that the old one had reached.

use std::sync::Arc;

use beatwright_audio::{Bus, Command as Order, Output, Reading, SoundId, VoiceId};
use beatwright_project::PlayerSetting;
use beatwright_time::{DeviceTime, Micros, SongTime};

use super::rendering::Take;
use super::{State, beats_of, has_tune};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

/// Clear of the sounds and voices of games, charts and auditions.
const SOUND: SoundId = SoundId(0x5000_0000);
const FIRST_VOICE: u64 = 1 << 61;
const CROSSFADE: Micros = Micros::from_millis(20);
/// While a slider is dragged, each version of an effect gets this long before the next cuts it off.
const LEAST_HEARD: Micros = Micros::from_millis(250);

#[derive(Default)]
pub(super) struct Ear {
    is_playing: bool,
    /// Whether the playhead has been moved, so that what sounds is from the wrong place.
    has_jumped: bool,
    sounding: Option<Sounding>,
    voices: u64,
    /// The output's clock in the latest frame, which is as good as chance.
    pub now: Micros,
}

struct Sounding {
    take: Arc<Take>,
    voice: VoiceId,
    epoch: u32,
    /// When it started, and from where in the tune.
    start: DeviceTime,
    from: Micros,
}

impl Sounding {
    fn position_at(&self, time: DeviceTime) -> Micros {
        let (position, length) = (self.from + (time - self.start), self.take.tune.length());
        if self.take.tune.loops() && position > length { Micros(position.0 % length.0) } else { position }
    }

    fn beat_at(&self, time: DeviceTime) -> f64 {
        self.take.tune.tempo_map().beats_at(SongTime(self.position_at(time))).max(0.0)
    }
}

impl State {
    /// Whether it is playing, or will as soon as its sound is ready.
    pub fn is_playing(&self) -> bool {
        self.ear.is_playing
    }

    /// Plays from a beat, or only moves the playhead there.
    pub(super) fn jump(&mut self, beat: f64, plays: bool) {
        (self.playhead, self.ear.is_playing, self.ear.has_jumped) = (beat, plays, true);
    }

    /// What should start now, and on which beat, if anything should.
    fn next_take(&self, at: DeviceTime) -> Option<(Arc<Take>, f64)> {
        let Some(old) = &self.ear.sounding else {
            // From silence it waits for the recipe as it is now.
            let beat = if self.tune.as_ref()?.is_effect() { 0.0 } else { self.playhead };
            return self
                .renderer
                .best_at(beat)
                .filter(|take| self.renderer.is_current(take))
                .map(|take| (take.clone(), beat));
        };
        let is_effect = old.take.tune.is_effect();
        let beat = if is_effect { 0.0 } else { old.beat_at(at) };
        let take = self.renderer.best_at(beat).filter(|take| !Arc::ptr_eq(take, &old.take))?;
        (!is_effect || at - old.start >= LEAST_HEARD).then(|| (Arc::clone(take), beat))
    }

    fn silence(&mut self, reading: Reading, output: &mut dyn Output) {
        if let Some(old) = self.ear.sounding.take() {
            output.send(Order::Stop { voice: old.voice, at: reading.schedulable, fade_out: CROSSFADE });
            output.unload(SOUND);
        }
    }

    fn start(&mut self, take: Arc<Take>, beat: f64, reading: Reading, output: &mut dyn Output) {
        self.silence(reading, output);
        self.ear.voices += 1;
        let (voice, at, position) =
            (VoiceId(FIRST_VOICE + self.ear.voices), reading.schedulable, take.position_of(beat));
        output.load(SOUND, Arc::clone(&take.sound));
        output.send(Order::Play {
            voice,
            sound: SOUND,
            at,
            from: SongTime(position - take.excerpt_from.unwrap_or_default()),
            gain: 1.0,
            bus: if take.tune.is_effect() { Bus::Effects } else { Bus::Music },
            looping: take.tune.loops() && take.excerpt_from.is_none(),
            fade_in: if position > Micros::ZERO { CROSSFADE } else { Micros::ZERO },
        });
        self.ear.sounding = Some(Sounding { take, voice, epoch: reading.epoch, start: at, from: position });
    }
}

impl Workspace {
    /// Stops the Sound Maker, and leaves its playhead where it is.
    pub(crate) fn stop_sound_maker(&mut self) {
        self.sound_maker.ear.is_playing = false;
    }

    fn is_playing_elsewhere(&self) -> bool {
        self.playback().is_some() || self.is_auditioning() || self.chart.listening.is_some()
    }

    /// Lets a change be heard, unless the game or a chart is being played. An effect starts again, and music goes on.
    pub(super) fn hear_change(&mut self) {
        self.sound_maker.ear.is_playing = !self.is_playing_elsewhere();
    }

    pub(crate) fn advance_sound_maker(&mut self, output: &mut dyn Output) {
        if self.is_playing_elsewhere() || self.sound_maker.tune.is_none() {
            self.stop_sound_maker();
        }
        self.follow_rendering();
        let (maker, reading) = (&mut self.sound_maker, output.reading());
        maker.ear.now = reading.heard.0;
        // On another device it goes on from the same beat.
        maker.ear.sounding.take_if(|sounding| sounding.epoch != reading.epoch);
        if std::mem::take(&mut maker.ear.has_jumped) || !maker.ear.is_playing {
            maker.silence(reading, output);
        }
        let next = maker.next_take(reading.schedulable).filter(|_| maker.ear.is_playing && output.is_settled());
        if let Some((take, beat)) = next {
            for (bus, volume) in
                [(Bus::Music, PlayerSetting::MusicVolume), (Bus::Effects, PlayerSetting::EffectsVolume)]
            {
                output.send(Order::SetBusGain { bus, gain: self.saves.setting(volume) as f32 });
            }
            maker.start(take, beat, reading, output);
        }
        if let Some(sounding) = maker.ear.sounding.as_ref().filter(|sounding| reading.heard >= sounding.start) {
            maker.playhead = sounding.beat_at(reading.heard);
            let is_over = sounding.position_at(reading.heard) > sounding.take.tune.length();
            if is_over && maker.renderer.is_current(&sounding.take) {
                maker.jump(0.0, false);
            }
        }
    }
}

fn play(workspace: &mut Workspace, _: &Call) -> Outcome {
    let plays = !workspace.sound_maker.is_playing();
    if plays {
        workspace.stop_listening();
        workspace.stop();
    }
    workspace.sound_maker.ear.is_playing = plays;
    Ok(())
}

fn move_playhead(workspace: &mut Workspace, call: &Call) -> Outcome {
    let maker = &mut workspace.sound_maker;
    maker.jump(call.number("beat")?.clamp(0.0, beats_of(maker.tune()?)), maker.is_playing());
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let play = Command::new("SoundMaker.Play", "Plays the tune from the playhead, or stops it.", play).when(has_tune);
    let play = play.ticked(|workspace| workspace.sound_maker.is_playing());
    commands.add(play.in_menu("Audio/Play the tune").panel_keys(&["Space"]).starting_group());
    let doc = "Moves the playhead to a beat, and whatever is playing with it.";
    commands.add(Command::new("SoundMaker.MovePlayhead", doc, move_playhead).taking(&["beat"]).when(has_tune));
}
