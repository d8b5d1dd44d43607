//! Starting and stopping the song, and sounding the beats.

use beatwright_plugin::time::{GameTime, HeardTime, Micros, SongTime};
use beatwright_plugin::{Availability, Context, Cue, Scope};

use super::BeatGrid;

/// A beat's sound is scheduled this long before it could last be, so that a late step does not make it late.
const SOUND_LEAD: Micros = Micros::from_millis(50);

impl BeatGrid {
    pub(super) fn has_own_song(&self) -> bool {
        self.loaded.sound.availability == Availability::READY
    }

    /// Plays its song from the top. Without one it plays a metronome, unless there is other music.
    pub(super) fn start_music(&mut self, game: &Context<'_>) {
        // With an offset below 0, the first beat would be due before the level had started.
        let at = game.times().schedulable - game.times().audio_offset.min(Micros::ZERO);
        let (music, cue) = (game.music(), Cue { at, ..Cue::now(self.volume) });
        if self.has_own_song() && self.loops {
            // A loop that is playing already would otherwise carry on from where it is.
            game.stop_music();
            game.loop_music(&self.song, self.clock, cue);
        } else if self.has_own_song() {
            game.play_music(&self.song, &self.loaded.chart, self.clock, cue);
        } else if !music.playing || music.owner == game.entity() {
            game.play_music("", &self.loaded.chart, self.clock, cue);
        }
        self.sounded_until = game.times().schedulable - Micros(1);
        self.sound_beats(game);
    }

    pub(super) fn stop_music(&mut self, game: &Context<'_>) {
        self.counting_in.cancel(game);
        if game.music().owner == game.entity() {
            game.stop_music();
        }
    }

    pub(super) fn sound_beats(&mut self, game: &Context<'_>) {
        let (music, until) = (game.music(), game.times().schedulable + SOUND_LEAD);
        let from = std::mem::replace(&mut self.sounded_until, until).max(game.times().schedulable - SOUND_LEAD);
        let [from, until] = [from, until].map(|moment| music.position_at(moment));
        if !self.beat_sound.is_empty() {
            let beats = self.loaded.schedule.turns_from(from, music.laps > 0).map(|turn| turn.beat);
            for beat in beats.skip_while(|beat| *beat <= from).take_while(|beat| *beat <= until) {
                game.play_sound(&self.beat_sound, Cue { at: music.moment_of(beat), ..Cue::now(1.0) });
            }
        }
    }

    /// What the player hears at a moment.
    pub(super) fn heard(&self, moment: GameTime, scope: &Scope<'_>) -> SongTime {
        scope.clock(&self.loaded.tempo.map).heard(moment).position()
    }

    /// The moment at which the player hears a position.
    pub(super) fn moment_of(&self, position: SongTime, scope: &Scope<'_>) -> GameTime {
        scope.clock(&self.loaded.tempo.map).moment_of(HeardTime::of(position))
    }

    /// Whether no beat will come again, now that the song has got to a position.
    pub(super) fn is_out_of_beats(&self, position: SongTime, has_turn: bool, game: &Context<'_>) -> bool {
        match self.has_own_song() {
            true => !self.loops && position >= SongTime(self.loaded.sound.length),
            false => !has_turn && !game.music().looping,
        }
    }
}
