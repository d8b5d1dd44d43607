//! Playing a song in a network game: starting it with the others, and coming back into it.

use beatwright_plugin::network::{Claim, Role, Ruling, Scoring, SharedSong, Target, Terms, Turn};
use beatwright_plugin::time::{GameTime, Micros, SongTime};
use beatwright_plugin::{Availability, Context, Cue, Severity};

use super::Play;
use super::loading::{Loaded, Selection, listed_difficulties};
use crate::Judgment;
use crate::track::Track;

/// Time to see the notes coming, for a player who comes in during the song.
const FINDING_THE_BEAT: Micros = Micros::from_millis(1500);
/// The most that a genre with rules of its own may award at once.
const MOST_BONUS: i64 = 10_000;

/// How a song that is due to start does so.
pub enum Start {
    Alone,
    /// With its position 0 at this moment.
    Together(GameTime),
    /// Once the others are ready.
    Later,
}

impl Play {
    pub(super) fn scoring(&self) -> Scoring {
        let (windows, is_strict) = (self.loaded.genre.windows, self.loaded.genre.has_usual_rules);
        let ruling = |judgment: Judgment, window: Option<Micros>, messages: &[&String]| Ruling {
            name: judgment.name().into(),
            points: judgment.points(),
            window: window.filter(|_| is_strict),
            messages: messages.iter().copied().cloned().collect(),
        };
        Scoring {
            rulings: vec![
                ruling(Judgment::Perfect, Some(windows.perfect), &[&self.hit_message, &self.perfect_message]),
                ruling(Judgment::Great, Some(windows.great), &[&self.hit_message]),
                ruling(Judgment::Good, Some(windows.good), &[&self.hit_message]),
                ruling(Judgment::Miss, None, &[&self.miss_message]),
            ],
            most_bonus: if is_strict { 0 } else { MOST_BONUS },
            judged_message: self.judged_message.clone(),
            bonus_message: self.hit_message.clone(),
            complete_message: self.complete_message.clone(),
        }
    }

    /// `others` are the difficulties that guests may play in place of its own.
    fn terms(&self, others: &[&str]) -> Terms {
        let Loaded { selection, track, chart, genre, tempo, sound, .. } = &self.loaded;
        let others = Vec::from_iter(others.iter().map(|name| (*name, Track::new(chart, name, genre, &tempo.map))));
        let tracks = || others.iter().map(|(_, track)| track).chain([track]);
        let targets = |track: &Track| {
            let notes = track.lanes.iter().flatten();
            notes.map(|note| Target { lane: note.lane as u32, time: note.time, end: note.end }).collect()
        };
        let Selection { song, chart, difficulty } = selection.clone();
        let (title, choice) = (self.title.clone(), vec![song, chart, difficulty]);
        Terms {
            song: SharedSong { title, difficulty: self.playing.clone(), choice, scoring: self.scoring() },
            targets: targets(track),
            alternatives: others.iter().map(|(name, track)| ((*name).into(), targets(track))).collect(),
            reach: genre.windows.miss.max(genre.windows.good),
            lead: Micros::from_seconds(self.lead_in) - tracks().map(Track::start).fold(SongTime::ZERO, Ord::min).0,
            end: tracks().map(|track| track.end).fold(SongTime(sound.length), Ord::max),
        }
    }

    fn call_song(&self, game: &Context<'_>) -> bool {
        let mut others = listed_difficulties(&self.loaded.chart);
        others.retain(|name| !self.same_difficulty && *name != self.playing);
        self.has_music_of_its_own(game) && game.call_song(self.terms(&others))
    }

    /// Does this machine's part in starting a song with the others, if there are any.
    pub(super) fn agree_on_start(&mut self, game: &Context<'_>) -> Start {
        let network = game.network();
        match (network.turn, std::mem::take(&mut self.awaits_others)) {
            (Turn::SET, true) => return Start::Together(network.starts_at),
            (Turn::WAITING, _) => {}
            (Turn::CALLED, _) => game.answer_call(self.terms(&[])),
            _ if network.role == Role::HOST && self.call_song(game) => {}
            _ => return Start::Alone,
        }
        if let Some(run) = self.run.take() {
            self.end(run, game);
        }
        self.reset_score();
        self.awaits_others = true;
        Start::Later
    }

    fn has_music_of_its_own(&self, game: &Context<'_>) -> bool {
        let has = self.loaded.sound.availability == Availability::READY || !self.would_join_other_music(game);
        if !has {
            let text =
                "it keeps time with music that is already playing, so others cannot start with it; give it a Song";
            game.report(Severity::WARNING, "song", text);
        }
        has
    }

    /// Goes on from the host's count, for a player who has come in at a position after the start.
    pub(super) fn come_in_at(&mut self, position: SongTime, game: &Context<'_>) {
        let tally = game.party().player(game.network().player).map(|player| player.tally.clone()).unwrap_or_default();
        let count =
            |judgment: Judgment| tally.counts.get(judgment as usize).copied().unwrap_or(0).clamp(0, i32::MAX.into());
        let passed = || self.loaded.track.lanes.iter().flatten().filter(|note| note.time < position);
        let judgments: i64 = passed().map(|note| 1 + i64::from(note.end.is_some())).sum();
        self.played = passed().count() as i64;
        [self.perfects, self.greats, self.goods] = [Judgment::Perfect, Judgment::Great, Judgment::Good].map(count);
        self.misses = (judgments - self.perfects - self.greats - self.goods).max(count(Judgment::Miss));
        (self.score, self.best_combo) = (tally.score, tally.best_combo.min(judgments));
        self.combo = if self.misses == count(Judgment::Miss) { tally.combo.min(judgments) } else { 0 };
        self.rate();
        game.claim(Claim::CameInAt(position));
    }
}

/// A cue moved so that the song's position 0 is at `start`. If it is too late for that, it comes in further on.
pub fn cue_with_others(cue: Cue, start: GameTime, game: &Context<'_>) -> Cue {
    let at = match start + cue.from.0 {
        at if at >= game.times().schedulable => at,
        _ => game.times().schedulable + FINDING_THE_BEAT,
    };
    Cue { at, from: SongTime(at - start), ..cue }
}
