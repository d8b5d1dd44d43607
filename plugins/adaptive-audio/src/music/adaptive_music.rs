//! Adaptive Music.

use beatwright_plugin::time::{HeardTime, SongTime};
use beatwright_plugin::{Behavior, ByName, Choice, Component, Context, EntityId, Field, Severity, Value};
use serde::{Deserialize, Serialize};

use super::loading::Loaded;
use super::music_box::Claims;
use super::performance::{CUT, News, Performance, Take};
use super::score::among;
use super::voices::Voices;
use super::{Location, Repertoire, Span, Unit};

/// The mixer and the beat clocks are told what is to come for at least so many seconds, and at most half as long again.
const PLANNED_AHEAD: f64 = 4.0;
/// What has passed is kept for so many seconds, since the player hears it later.
const MEMORY: f64 = 1.5;

/// What adaptive music can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum MusicAction {
    /// Goes over to the state or preset, or plays the stinger, whose name it is given.
    Play,
    /// Starts the music.
    Start,
    /// Fades out and stops.
    Stop,
    /// Lets the Music Box that it is given choose the state, until that is left. Boxes do this themselves.
    FollowBox,
}

/// Music that is under way.
#[derive(Serialize, Deserialize)]
struct Playing {
    performance: Performance,
    voices: Voices,
    /// The serial number of the game's music.
    serial: u64,
    /// That of the repertoire that the performance goes by.
    fingerprint: u64,
    /// When the plan is next made, unless something happens first.
    plan_due: f64,
    heard: Take,
}

/// Plays a music file as the scene's music. Messages with the names of its states, presets and stingers move it along, and
/// beat clocks keep time through it all.
#[derive(Component)]
#[component(stage = Clock, actions = MusicAction)]
pub struct AdaptiveMusic {
    /// Its pieces, playlists, switches, presets and stingers.
    #[setting(kind = File, extension = "music")]
    music: String,
    /// How loud it is, on top of the player's music volume.
    #[setting(default = 1.0, min = 0, max = 2)]
    volume: f32,
    /// It starts as soon as it is shown. Off, it waits for its Start action.
    #[setting(default = true)]
    play_on_show: bool,
    /// How long it takes to die away when it is stopped.
    #[setting(default = 0.5, min = 0, max = 60, unit = "s")]
    fade_out: f64,
    /// Each number gives random playlists another order.
    #[setting(min = 0, max = 999999)]
    seed: u32,
    /// The state or preset for when the player has left every Music Box. Empty leaves the music as it is.
    #[setting(kind = Offered)]
    between_boxes: String,
    /// Sent when the tree has played to its end.
    #[setting(kind = SentMessage)]
    finished_message: String,

    /// The state or preset that was last heard to begin.
    #[output]
    state: String,
    /// The preset that the layers go by.
    #[output]
    preset: String,
    /// The piece that is being heard. Empty in silence.
    #[output]
    piece: String,
    /// The nodes from the root down to that piece.
    #[output]
    path: Vec<String>,
    /// How far into the piece it is. Its first beat is 0.
    #[output]
    piece_beat: f64,
    /// The piece that comes next, as things stand.
    #[output]
    next_piece: String,
    /// Each of the piece's layers' level by its envelope.
    #[output]
    level: ByName<f64>,
    /// Whether it is the scene's music now.
    #[output]
    is_playing: bool,

    /// Whether it should be playing. `None` until it is first shown or told.
    #[state]
    wanted: Option<bool>,
    /// The events that it has yet to follow. Before it starts, they choose what it starts with.
    #[state]
    events: Vec<String>,
    #[state]
    claims: Claims,
    #[state]
    playing: Option<Playing>,
    #[cache]
    loaded: Loaded,
    #[cache]
    known_events: Vec<String>,
}

impl AdaptiveMusic {
    fn hear(&mut self, event: &str) {
        self.events.retain(|earlier| earlier != event);
        self.events.push(event.into());
    }

    fn start(&mut self, repertoire: &Repertoire, game: &Context<'_>) -> Playing {
        let performance = Performance::new(repertoire, self.seed.into(), &std::mem::take(&mut self.events));
        game.conduct_music(&performance.count, game.times().schedulable);
        let (heard, serial, fingerprint) = (performance.take().clone(), game.music().serial, self.loaded.fingerprint);
        Playing { performance, voices: Voices::default(), serial, fingerprint, plan_due: 0.0, heard }
    }

    /// Follows the step's events, and tells the host what comes of them. Returns whether the music is over.
    fn go_on(&mut self, playing: &mut Playing, repertoire: &Repertoire, game: &Context<'_>) -> bool {
        let Playing { performance, voices, plan_due, .. } = playing;
        let soonest = game.music().position_at(game.times().schedulable).seconds();
        // A voice that starts now has faded in by then, so that it can take part in a crossfade.
        let mut has_changed = performance.advance(soonest + CUT, repertoire) || !self.events.is_empty();
        if std::mem::replace(&mut playing.fingerprint, self.loaded.fingerprint) != self.loaded.fingerprint {
            performance.follow_edit(repertoire);
            has_changed = true;
        }
        self.events.drain(..).for_each(|event| performance.hear(&event, repertoire));
        if performance.is_stopping() != (self.wanted == Some(false)) {
            let release = Location::after(Span { count: self.fade_out, unit: Unit::Seconds });
            if performance.is_stopping() {
                performance.go_on(repertoire)
            } else {
                performance.stop(release, repertoire)
            }
            has_changed = true;
        }
        voices.set_volume(self.volume, game);
        if has_changed || soonest >= *plan_due {
            performance.forget_before(soonest - MEMORY);
            let mut ahead = performance.clone();
            ahead.advance(performance.now() + 1.5 * PLANNED_AHEAD, repertoire);
            voices.follow(performance, &ahead, soonest, repertoire, game);
            game.retime_music(&ahead.count, performance.laps);
            (*plan_due, self.next_piece) = (soonest + 0.5 * PLANNED_AHEAD, performance.next_piece(repertoire));
        }
        self.tell_what_is_heard(playing, repertoire, game)
    }

    fn tell_what_is_heard(&mut self, playing: &mut Playing, repertoire: &Repertoire, game: &Context<'_>) -> bool {
        let Playing { performance, heard: take, .. } = playing;
        let mut news = std::mem::take(&mut performance.news);
        let clock = game.clock(&performance.count);
        let heard = clock.heard(game.now()).position();
        news.sort_by(|first, second| first.0.total_cmp(&second.0));
        // What it starts with is known before it is heard.
        let is_due = |(time, news): &mut (f64, News)| {
            SongTime::from_seconds(*time) <= heard || *time == 0.0 && !matches!(news, News::Message(_))
        };
        for (time, news) in news.extract_if(.., is_due) {
            match news {
                News::Message(name) => {
                    let moment = clock.moment_of(HeardTime::of(SongTime::from_seconds(time)));
                    game.send(&name, take.piece.as_str(), moment);
                }
                News::State(name) => self.state = name,
                News::Preset(name) => (self.state, self.preset) = (name.clone(), name),
                News::Piece { path, take: next } => (self.path, self.piece, *take) = (path, next.piece.clone(), next),
            }
        }
        performance.news = news;
        let time = heard.seconds();
        self.piece_beat = take.beats_at(time).max(0.0) % take.grid.beats as f64;
        let stems = repertoire.pieces.get(&take.piece).into_iter().flat_map(|piece| &piece.stems);
        self.level = stems.map(|stem| (stem.name.clone(), performance.level(&stem.name, time))).collect();
        performance.news.is_empty() && performance.is_over(time)
    }
}

impl Behavior for AdaptiveMusic {
    fn prepare(&mut self, game: &Context<'_>) {
        self.loaded.load(&self.music, game);
        let score = self.loaded.repertoire.as_ref().map(|repertoire| &repertoire.score);
        self.known_events =
            score.map_or_else(Vec::new, |score| score.events().into_iter().map(str::to_owned).collect());
        game.offer("between_boxes", &self.known_events);
        if score.is_some_and(|score| score.nodes.is_empty()) {
            game.report(Severity::WARNING, "music", &format!("{} has no pieces to play", self.music));
        }
        let between = Some(self.between_boxes.as_str()).filter(|name| !name.is_empty() && score.is_some());
        if let Some(cause) = between.and_then(|name| unknown_event(name, &self.known_events)) {
            game.report(Severity::ERROR, "between_boxes", &cause);
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        for message in game.all_messages() {
            if self.known_events.contains(&message.name) {
                self.hear(&message.name);
            }
        }
        if let Some(event) = self.claims.change(&self.between_boxes, game) {
            self.hear(&event);
        }
        let (music, wanted) = (game.music(), *self.wanted.get_or_insert(self.play_on_show));
        let has_lost_its_place = |playing: &mut Playing| playing.serial != music.serial || !music.playing;
        if self.playing.take_if(has_lost_its_place).is_some() {
            self.wanted = Some(false);
        } else if let Some(repertoire) = self.loaded.repertoire.take() {
            let starts = wanted && !self.loaded.is_waiting && !repertoire.pieces.is_empty();
            if let Some(mut playing) = self.playing.take().or_else(|| starts.then(|| self.start(&repertoire, game))) {
                if self.go_on(&mut playing, &repertoire, game) {
                    game.stop_music();
                    game.send(if wanted { &self.finished_message } else { "" }, Value::Empty, game.now());
                    self.wanted = Some(false);
                } else {
                    self.playing = Some(playing);
                }
            }
            self.loaded.repertoire = Some(repertoire);
        } else if self.playing.take().is_some() {
            game.stop_music();
        }
        if std::mem::replace(&mut self.is_playing, self.playing.is_some()) && !self.is_playing {
            (self.piece, self.path, self.next_piece, self.level, self.piece_beat) = Default::default();
            self.claims.forget_state();
        }
    }

    fn act(&mut self, action: MusicAction, argument: &Value, game: &Context<'_>) {
        match action {
            MusicAction::Start => self.wanted = Some(true),
            MusicAction::Stop => self.wanted = Some(false),
            MusicAction::FollowBox => self.claims.add(EntityId::from_value(argument).unwrap_or_default()),
            MusicAction::Play if *argument == Value::Empty => self.wanted = Some(true),
            MusicAction::Play => match unknown_event(argument.to_string().trim(), &self.known_events) {
                Some(cause) => game.report(Severity::ERROR, "", &cause),
                None => self.hear(argument.to_string().trim()),
            },
        }
    }
}

/// Why a name is none of a file's events.
pub(super) fn unknown_event(name: &str, known: &[String]) -> Option<String> {
    among(name, 0, "state, preset or stinger", known.iter().map(String::as_str)).err().map(|fault| fault.cause)
}
