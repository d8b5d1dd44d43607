//! Background Music.

use beatwright_plugin::time::SongTime;
use beatwright_plugin::{
    Availability, Behavior, Choice, Component, Context, Cue, EntityId, Severity, SoundStatus, Value,
};

use crate::pace::STEP_SECONDS;
use crate::reading::switches;

/// What background music can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum MusicAction {
    /// Plays its song, or the one whose path it is given.
    Play,
    /// Fades out and stops.
    Stop,
}

/// Plays a song as the scene's music, which beat clocks then keep time with.
#[derive(Component)]
#[component(actions = MusicAction)]
pub struct BackgroundMusic {
    /// The music. If the scene before was looping the same song, it carries on without a break.
    #[setting(kind = Sound)]
    song: String,
    /// How loud it is, on top of the player's music volume.
    #[setting(default = 1.0, min = 0, max = 2)]
    volume: f32,
    /// It starts over as it ends.
    #[setting(default = true)]
    loops: bool,
    /// Where in the song it starts, and starts over.
    #[setting(min = 0, max = 36000, unit = "s")]
    start_at: f64,
    /// How long it takes to come up to its volume.
    #[setting(min = 0, max = 60, unit = "s")]
    fade_in: f64,
    /// How long it takes to die away when it is stopped.
    #[setting(default = 0.5, min = 0, max = 60, unit = "s")]
    fade_out: f64,
    /// It starts as soon as it is shown. Off, it waits for its Play action or a Play Message.
    #[setting(default = true)]
    play_on_show: bool,
    /// If other music takes its place, it starts again once that is over.
    #[setting]
    comes_back: bool,

    /// The messages that start it.
    #[setting(kind = HeardMessage, group = "Messages")]
    play_message: Vec<String>,
    /// The messages that stop it.
    #[setting(kind = HeardMessage)]
    stop_message: Vec<String>,
    /// Sent when a song that does not loop has been heard to its end.
    #[setting(kind = SentMessage)]
    finished_message: String,

    /// Whether its song is the music now.
    #[output]
    is_playing: bool,
    /// Where in the song the music is.
    #[output(unit = "s")]
    song_time: f64,

    /// Whether it should be playing. `None` until it is first shown or told.
    #[state]
    wanted: Option<bool>,
    /// What the Play action was given.
    #[state]
    given_song: Option<String>,
    /// The song that it last started, whether it loops, and from where.
    #[state]
    started: Option<(String, bool, f64)>,
    /// The share of its volume that fading leaves.
    #[state]
    level: f64,
    #[cache]
    status: SoundStatus,
}

impl BackgroundMusic {
    fn song(&self) -> &str {
        self.given_song.as_deref().unwrap_or(&self.song)
    }

    fn want(&mut self, playing: bool) {
        self.wanted = Some(playing);
        if playing && !self.is_playing {
            self.started = None;
        }
    }

    fn start(&mut self, game: &Context<'_>) {
        let before = game.music().serial;
        self.level = if self.fade_in > 0.0 { 0.0 } else { 1.0 };
        let cue = Cue { from: SongTime::from_seconds(self.start_at), ..Cue::now(self.volume * self.level as f32) };
        if self.loops {
            game.loop_music(self.song(), EntityId::NONE, cue);
        } else {
            game.play_music(self.song(), "", EntityId::NONE, cue);
        }
        // It has taken over a song that was playing already.
        if game.music().serial == before {
            self.level = 1.0;
        }
    }

    fn go_on(&mut self, wanted: bool, game: &Context<'_>) {
        let change = if wanted { STEP_SECONDS / self.fade_in } else { -STEP_SECONDS / self.fade_out };
        self.level = (self.level + change).clamp(0.0, 1.0);
        game.set_music_volume(self.volume * self.level as f32);
        let position = game.music().position_at(game.now());
        self.song_time = position.seconds().max(0.0);
        let is_finished = !self.loops && position - game.times().audio_offset >= SongTime(self.status.length);
        if is_finished {
            game.send(&self.finished_message, Value::Empty, game.now());
        }
        if is_finished || self.level == 0.0 {
            game.stop_music();
            (self.wanted, self.is_playing) = (Some(false), false);
        }
    }
}

impl Behavior for BackgroundMusic {
    fn prepare(&mut self, game: &Context<'_>) {
        self.status = game.load_sound("song", self.song());
        if self.play_on_show && !self.song().is_empty() {
            // Asking tells the Beat Clock which song it is going to time.
            game.tempo(EntityId::NONE, self.song(), "");
        }
        let length = self.status.length.seconds();
        if self.song().is_empty() {
            game.report(Severity::NOTE, "song", "Pick the music to play");
        } else if self.status.availability == Availability::READY && self.start_at >= length {
            game.report(Severity::ERROR, "start_at", &format!("the song is only {length:.1} s long"));
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        for (_, playing) in switches(&self.play_message, &self.stop_message, EntityId::NONE, game) {
            self.want(playing);
        }
        let wanted = *self.wanted.get_or_insert(self.play_on_show);
        let can_play = self.status.availability == Availability::READY && self.start_at < self.status.length.seconds();
        let request = Some((self.song().to_owned(), self.loops, self.start_at));
        if wanted && can_play && (self.started != request || self.comes_back && !game.music().playing) {
            self.started = request;
            self.start(game);
        }
        self.is_playing = self.started.is_some() && game.music().playing && game.music().owner == game.entity();
        if self.is_playing && self.song().is_empty() {
            game.stop_music();
            (self.started, self.is_playing) = (None, false);
        } else if self.is_playing {
            self.go_on(wanted, game);
        }
    }

    fn act(&mut self, action: MusicAction, argument: &Value, game: &Context<'_>) {
        if let MusicAction::Play = action {
            self.given_song = argument.text().map(str::to_owned);
            self.status = game.load_sound("song", self.song());
        }
        self.want(matches!(action, MusicAction::Play));
    }
}
