//! Sound.

use beatwright_plugin::time::{GameTime, Micros, TempoMap};
use beatwright_plugin::{Availability, Behavior, Choice, Component, Context, Cue, EntityId, Severity, Value, Voice};

use crate::pace::Unit;
use crate::reading::switches;

/// A loop's next round is scheduled this long before it is due, so that no hitch leaves a gap.
const LOOP_LEAD: Micros = Micros::from_millis(200);

/// What a sound can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum SoundAction {
    /// Plays it.
    Play,
    /// Silences it.
    Stop,
}

/// Plays a sound effect on a message, on an action, or as it is shown.
#[derive(Component)]
// It runs while hidden so as to end a loop, and while paused so as to answer menus.
#[component(stage = React, actions = SoundAction, always)]
pub struct Sound {
    /// The sound.
    #[setting(kind = Sound)]
    sound: String,
    /// Other sounds that take turns with it, so that one that comes often does not wear thin.
    #[setting(kind = Sound)]
    variations: Vec<String>,
    /// How loud it is, on top of the player's effects volume.
    #[setting(default = 1.0, min = 0, max = 2)]
    volume: f32,
    /// It goes round until it is stopped or hidden, and rests while it is paused.
    #[setting]
    loops: bool,
    /// Played again, it rings on under the new one. Off, it is cut short.
    #[setting(default = true)]
    overlaps: bool,
    /// It waits for the music's next multiple of this, and starts exactly there. 0 plays at once.
    #[setting(min = 0, max = 64, unit = "beats")]
    snap_to: f64,

    /// It plays each time that it is shown.
    #[setting(group = "When")]
    play_on_show: bool,
    /// The messages that play it.
    #[setting(kind = HeardMessage)]
    play_message: Vec<String>,
    /// The messages that silence it.
    #[setting(kind = HeardMessage)]
    stop_message: Vec<String>,
    /// It heeds the messages only of this entity. Empty is any.
    #[setting]
    from: EntityId,

    /// Whether it is sounding, or due to.
    #[output]
    is_sounding: bool,
    /// How often it has been started.
    #[output]
    times_played: u32,

    #[state]
    was_shown: bool,
    /// Whether it is waiting for its file to be read.
    #[state]
    is_due: bool,
    #[state]
    is_looping: bool,
    /// Each voice that is still to end, with its start and its end.
    #[state]
    voices: Vec<(Voice, GameTime, GameTime)>,
    #[cache]
    map: TempoMap,
}

impl Sound {
    fn earliest_start(&self, game: &Context<'_>) -> GameTime {
        let (music, soonest) = (game.music(), game.times().schedulable);
        if self.snap_to <= 0.0 || music.is_paused() {
            return soonest;
        }
        // It reaches the speakers along with the music, so the player's audio offset has no part in this.
        let beat = (self.map.beats_at(music.position_at(soonest)) / self.snap_to).ceil() * self.snap_to;
        music.moment_of(self.map.time_at(beat)).max(soonest)
    }

    fn start(&mut self, at: GameTime, game: &Context<'_>) {
        let turn = self.times_played as usize % (self.variations.len() + 1);
        let path = turn.checked_sub(1).map_or(&self.sound, |variation| &self.variations[variation]);
        let status = game.load_sound("sound", path);
        self.is_due = status.availability == Availability::LOADING;
        // A chord sounds once: the same sound twice on one sample would only be louder.
        if status.availability == Availability::READY && self.voices.iter().all(|(_, start, _)| *start != at) {
            self.voices.push((game.play_sound(path, Cue { at, ..Cue::now(self.volume) }), at, at + status.length));
            self.times_played += 1;
        }
    }

    fn silence(&mut self, game: &Context<'_>) {
        self.voices.drain(..).for_each(|(voice, ..)| game.stop_sound(voice));
    }

    fn switch(&mut self, playing: bool, game: &Context<'_>) {
        if !playing || !self.overlaps || self.loops {
            self.silence(game);
        }
        (self.is_looping, self.is_due) = (playing && self.loops, false);
        if playing {
            self.start(self.earliest_start(game), game);
        }
        self.is_sounding = !self.voices.is_empty();
    }
}

impl Behavior for Sound {
    fn prepare(&mut self, game: &Context<'_>) {
        if self.sound.is_empty() {
            game.report(Severity::NOTE, "sound", "Pick the sound to play");
        }
        game.load_sound("sound", &self.sound);
        for variation in &self.variations {
            game.load_sound("variations", variation);
        }
        self.map = if self.snap_to > 0.0 { Unit::Beats } else { Unit::Seconds }.map(game);
    }

    fn step(&mut self, game: &Context<'_>) {
        let standing = game.standing();
        self.voices.retain(|(.., end)| *end > game.now());
        let has_appeared = !std::mem::replace(&mut self.was_shown, standing.shown) && standing.shown;
        if standing.shown {
            if has_appeared && self.play_on_show || self.is_due {
                self.switch(true, game);
            }
            for (_, playing) in switches(&self.play_message, &self.stop_message, self.from, game) {
                self.switch(playing, game);
            }
        }
        if self.is_looping {
            self.is_looping = self.loops && standing.shown;
            let next = self.voices.last().map_or_else(|| self.earliest_start(game), |(.., end)| *end);
            if !self.is_looping || standing.paused {
                self.silence(game);
            } else if next <= game.times().schedulable + LOOP_LEAD {
                self.start(next.max(game.times().schedulable), game);
            }
        }
        self.is_sounding = !self.voices.is_empty();
    }

    fn act(&mut self, action: SoundAction, _: &Value, game: &Context<'_>) {
        self.switch(matches!(action, SoundAction::Play), game);
    }
}
