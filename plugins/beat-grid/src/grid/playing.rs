//! One play of a level: starting, passing input to the rules, acting on what they say, and finishing.

use beatwright_plugin::time::{GameTime, Micros, SongTime};
use beatwright_plugin::{Availability, Context, Direction, EntityId, InputEvent, InputKind, Value};
use serde::{Deserialize, Serialize};

use super::BeatGrid;
use super::sparks::Spark;
use crate::level::Spot;
use crate::rules::{Arena, Board, Event, Run};

/// How many beats the Coming Beats output lists.
const BEATS_AHEAD: usize = 16;
/// A click further than this many tiles from the player is meant for something else, such as a button.
const CLICK_REACH: f32 = 3.5;

#[derive(Default, Serialize, Deserialize)]
pub struct Progress {
    pub is_starting: bool,
    was_shown: bool,
    /// Whether other components have had a step in which to start their music.
    has_stepped: bool,
    /// The Level, Song and Loops settings that the play began with.
    began_with: (String, String, bool),
    /// How far input was complete in the last step.
    pub input_until: GameTime,
    moved_at: GameTime,
}

impl BeatGrid {
    pub(super) fn play(&mut self, game: &Context<'_>) {
        let standing = game.standing();
        self.has_focus = game.has_input(self.controllable);
        match (std::mem::replace(&mut self.progress.was_shown, standing.shown), standing.shown) {
            (false, true) => self.progress.is_starting |= self.start_on_show,
            (true, false) => self.stop(game),
            _ => {}
        }
        let (level, song, loops) = &self.progress.began_with;
        self.progress.is_starting |= self.is_playing && (level, song, loops) != (&self.level, &self.song, &self.loops);
        let knows_music = std::mem::replace(&mut self.progress.has_stepped, true) || self.has_own_song();
        let is_loaded = self.loaded.sound.availability != Availability::LOADING && self.loaded.level.start.is_some();
        if self.progress.is_starting && standing.shown && !standing.paused && knows_music && is_loaded {
            self.start(game);
        } else if let Some(run) = self.run.take() {
            self.go_on(run, game);
            self.progress.input_until = game.times().input_until;
        }
        self.sparks.retain(|spark| spark.is_alight(game.now()));
        self.publish_time(game);
        self.place_player(game);
        self.score.send_unless_paused(game);
    }

    fn start(&mut self, game: &Context<'_>) {
        self.counting_in.cancel(game);
        self.start_music(game);
        if !self.progress.began_with.0.is_empty() && game.has_action(self.loaded.player, "Revive") {
            game.call(self.loaded.player, "Revive", &Value::Empty);
        }
        self.progress.began_with = (self.level.clone(), self.song.clone(), self.loops);
        (self.progress.is_starting, self.is_playing, self.board) = (false, true, Board::default());
        let loaded = &mut self.loaded;
        loaded.terrain = self.board.fit(&loaded.level);
        self.board.begin_turn(&mut Arena {
            level: &loaded.level,
            terrain: &mut loaded.terrain,
            can_attack: self.attacks,
        });
        // Music that starts this very moment still has its first beat to come.
        self.progress.input_until = game.times().input_until - Micros(1);
        let heard = self.heard(self.progress.input_until, game);
        self.run = Some(Run::new(heard, game.music().laps > 0, &self.loaded.schedule));
        self.score.reset();
        self.publish_board();
    }

    pub(super) fn stop(&mut self, game: &Context<'_>) {
        if let Some(run) = self.run.take() {
            self.end(&run, game);
        }
        self.stop_music(game);
        self.progress.is_starting = false;
    }

    fn end(&mut self, run: &Run, game: &Context<'_>) {
        self.counting_in.cancel(game);
        self.board.halt(run.beat.is_some_and(|beat| beat <= run.settled));
        self.is_playing = false;
    }

    fn go_on(&mut self, mut run: Run, game: &Context<'_>) {
        // Both are known a step late, once the player's Health has had its say.
        let is_dead = game.output(self.loaded.player, "Is Alive") == false.into();
        if is_dead || self.board.has_arrived {
            self.end(&run, game);
            return match is_dead {
                true => self.score.fail(self.progress.input_until),
                false => self.score.complete(self.progress.moved_at, game),
            };
        }
        self.counting_in.step(self.count_in, &self.loaded.tempo.map, game);
        let (clock, until) = (game.clock(&self.loaded.tempo.map), game.times().input_until);
        let heard = |moment| clock.heard(moment).position();
        let presses = game.inputs().filter(|event| self.has_focus && clock.music.runs_at(event.time));
        let mut events = Vec::new();
        let (terrain, board) = (&mut self.loaded.terrain, &mut self.board);
        let arena = &mut Arena { level: &self.loaded.level, terrain, can_attack: self.attacks };
        let schedule = &self.loaded.schedule;
        run.follow(
            heard(if self.has_focus { self.progress.input_until } else { until }),
            clock.music.laps > 0,
            schedule,
        );
        for event in presses {
            let Some(way) = meaning(event, &self.wait_action, self.clicks.then_some(board.player), game) else {
                continue;
            };
            run.press((heard(event.time), way), schedule, (board, arena), &mut events);
        }
        run.pass(heard(until), schedule, (board, arena), &mut events);
        self.react(&events, game);
        self.sound_beats(game);
        if self.has_own_song() && game.music().owner == game.entity() {
            game.set_music_volume(self.volume);
        }
        if !self.board.has_arrived && self.is_out_of_beats(run.settled, run.beat.is_some(), game) {
            self.end(&run, game);
            self.score.fail(until);
        } else {
            self.run = Some(run);
        }
    }

    pub(super) fn unlock(&mut self, name: &str, game: &Context<'_>) {
        let (mut events, heard, loaded) = (Vec::new(), self.heard(game.now(), game), &mut self.loaded);
        let arena = &mut Arena { level: &loaded.level, terrain: &mut loaded.terrain, can_attack: self.attacks };
        self.board.unlock(name, arena, &mut |event| events.push((heard, event)));
        self.react(&events, game);
    }

    fn react(&mut self, events: &[(SongTime, Event)], game: &Context<'_>) {
        for &(position, event) in events {
            let time = self.moment_of(position, game);
            let (harm, healing) = match event {
                Event::Skipped(turn) if turn < self.free_beats => continue,
                Event::Skipped(_) => {
                    self.score.skip(self.skip_cost > 0.0, self.skip_ends_combo, time);
                    (self.skip_cost, 0.0)
                }
                Event::OffBeat(_) => (self.off_beat_cost, 0.0),
                Event::Hurt(harm) => (harm, 0.0),
                Event::Met(_, kind) => (0.0, self.loaded.level.kinds[kind].heals),
                _ => (0.0, 0.0),
            };
            self.score.count(event, &self.loaded.level, self.loaded.schedule.window, time, game);
            self.affect_player("Damage", harm, game);
            self.affect_player("Heal", healing, game);
            self.sparks.extend(Spark::of(event, &self.loaded.level, game.now()));
            match event {
                Event::OnBeat(_, way) => {
                    self.heading = way.map(|way| Spot::default().beside(way)).unwrap_or_default().center()
                }
                Event::Moved => self.progress.moved_at = time,
                _ => {}
            }
        }
        if events.iter().any(|(_, event)| matches!(event, Event::Moved | Event::Defeated(..))) {
            self.publish_board();
        }
    }

    fn affect_player(&self, action: &str, amount: f64, game: &Context<'_>) {
        if amount > 0.0 && game.has_action(self.loaded.player, action) {
            game.call(self.loaded.player, action, &amount.into());
        }
    }

    pub(super) fn publish_board(&mut self) {
        self.player_tile = self.board.player.center();
        self.keys = self.board.keys.values().map(|count| i64::from(*count)).sum();
        let held = |key: &str| self.board.keys.get(&key.to_lowercase()).map_or(0, |count| i64::from(*count));
        let keys = self.loaded.level.kinds.iter().map(|kind| &kind.key).filter(|key| !key.is_empty());
        self.keys_of.0 = keys.map(|key| (key.clone(), held(key))).collect();
        self.enemies_left = self.board.living(&self.loaded.level).filter(|(_, kind)| kind.health > 0).count() as i64;
    }

    fn publish_time(&mut self, game: &Context<'_>) {
        self.coming_beats.clear();
        self.is_beat_used = self.run.as_ref().is_some_and(|run| run.is_beat_used);
        if let Some(run) = &self.run {
            self.coming_beats
                .extend(run.turns(&self.loaded.schedule).take(BEATS_AHEAD).map(|turn| turn.beat.seconds()));
            self.song_time = self.heard(game.now(), game).seconds();
        }
    }

    fn place_player(&self, game: &Context<'_>) {
        let (player, place) = (self.loaded.player, game.standing().transform.apply(self.player_tile));
        let is_elsewhere = |at| glam::Vec2::from(at).distance(place.into()) > 1e-4;
        if player != EntityId::NONE && game.standing().shown && game.world_position(player).is_some_and(is_elsewhere) {
            game.set_world_position(player, place);
        }
    }
}

/// The direction that an event presses, or none for a wait, if it is either. Clicks count if they are near `clicked`.
fn meaning(event: &InputEvent, wait: &str, clicked: Option<Spot>, game: &Context<'_>) -> Option<Option<Direction>> {
    if event.kind != InputKind::POINTER_DOWN {
        return Direction::pressed_by(event).map(Some).or(event.presses(wait).then_some(None));
    }
    let offset = glam::Vec2::from(game.local_from_world(event.position)) - glam::Vec2::from(clicked?.center());
    let way = match (offset.x.abs() >= offset.y.abs(), offset.x < 0.0, offset.y < 0.0) {
        (true, true, _) => Direction::Left,
        (true, false, _) => Direction::Right,
        (false, _, true) => Direction::Down,
        (false, _, false) => Direction::Up,
    };
    let distance = offset.abs().max_element();
    (distance <= CLICK_REACH).then_some((distance > 0.5).then_some(way))
}
