//! One play of a song: starting, passing input to the judge, and finishing.

use beatwright_plugin::network::{Claim, Turn};
use beatwright_plugin::time::{GameTime, HeardTime, Micros, SongTime};
use beatwright_plugin::{Availability, Clock, Context, Cue, InputEvent, InputKind};
use serde::{Deserialize, Serialize};

use super::Play;
use super::count_in::CountIn;
use super::loading::Selection;
use super::together::{Start, cue_with_others};
use crate::judge::{Court, Judge};
use crate::track::EARLIEST_NOTE;
use crate::{Press, Referee, Verdict};

/// What a play keeps time with.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Accompaniment {
    OwnSong,
    Metronome,
    OtherMusic,
}

/// A play that is under way.
#[derive(Serialize, Deserialize)]
pub struct Run {
    pub judge: Judge,
    pub count_in: CountIn,
    /// Whether it has yet to judge a step.
    pub is_new: bool,
    selection: Selection,
    accompaniment: Accompaniment,
    /// The serial number of its music.
    music: u64,
    audio_offset: Micros,
    last_verdict: GameTime,
    /// A song that the editor started part of the way through sets no best.
    is_whole: bool,
}

impl Play {
    pub(super) fn run(&mut self, referee: &mut dyn Referee, game: &Context<'_>) -> Vec<Verdict> {
        let standing = game.standing();
        match (std::mem::replace(&mut self.was_shown, standing.shown), standing.shown) {
            (false, true) => self.starting |= self.start_on_show,
            (true, false) => self.stop(game),
            _ => {}
        }
        self.starting |= self.run.as_ref().is_some_and(|run| run.selection != self.loaded.selection);
        let turn = game.network().turn;
        self.starting |= turn == Turn::CALLED;
        let is_held = standing.paused && turn == Turn::NONE;
        let may_start = standing.shown && !is_held && self.loaded.sound.availability != Availability::LOADING;
        let is_new = if self.starting && may_start {
            self.start(game);
            true
        } else if self.run.as_ref().is_some_and(|run| run.music != game.music().serial) {
            game.claim(Claim::GaveUp);
            self.begin(Accompaniment::OtherMusic, game);
            true
        } else {
            false
        };
        // Nothing is judged in the first step: presses for the very first notes may still be on their way.
        match self.run.take_if(|_| !is_new) {
            Some(run) => self.go_on(run, referee, game),
            None => {
                game.inputs().for_each(|event| drop(self.note_hold(event, referee, game)));
                Vec::new()
            }
        }
    }

    pub(super) fn would_join_other_music(&self, game: &Context<'_>) -> bool {
        game.music().playing && game.music().owner != game.entity()
    }

    fn start(&mut self, game: &Context<'_>) {
        let shared_start = match self.agree_on_start(game) {
            Start::Later => return,
            Start::Together(start) => Some(start),
            Start::Alone => {
                game.claim(Claim::GaveUp);
                None
            }
        };
        let Selection { song, chart, .. } = &self.loaded.selection;
        // A note that is due before the song's first sample could never be pressed, so the count starts early enough.
        let first_due = self.loaded.track.start() + game.times().audio_offset.min(Micros::ZERO);
        let from = first_due.clamp(EARLIEST_NOTE, SongTime::ZERO);
        let cue = Cue { at: game.times().schedulable + Micros::from_seconds(self.lead_in), from, volume: self.volume };
        let cue = shared_start.map_or(cue, |start| cue_with_others(cue, start, game));
        let accompaniment = if self.loaded.sound.availability == Availability::READY {
            game.play_music(song, chart, self.clock, cue);
            Accompaniment::OwnSong
        } else if shared_start.is_none() && self.would_join_other_music(game) {
            Accompaniment::OtherMusic
        } else {
            game.play_music("", chart, self.clock, cue);
            Accompaniment::Metronome
        };
        self.starting = false;
        self.begin(accompaniment, game);
        if cue.from > from {
            self.come_in_at(cue.from, game);
        }
    }

    fn begin(&mut self, accompaniment: Accompaniment, game: &Context<'_>) {
        let music = game.music();
        let joined_at = music.position_at(game.times().input_until);
        // Music that has only just started is joined from its top.
        let from = if joined_at - music.position > self.loaded.genre.windows.good { joined_at } else { music.position };
        if let Some(mut old) = self.run.take() {
            old.count_in.cancel(game);
        }
        self.run = Some(Run {
            judge: Judge::new(self.lane_count(), from),
            count_in: CountIn::default(),
            is_new: true,
            selection: self.loaded.selection.clone(),
            accompaniment,
            music: music.serial,
            audio_offset: game.times().audio_offset,
            last_verdict: GameTime::EARLIEST,
            is_whole: accompaniment == Accompaniment::OtherMusic || from <= SongTime::ZERO,
        });
        self.reset_score();
        self.is_playing = true;
    }

    pub(super) fn stop(&mut self, game: &Context<'_>) {
        if let Some(run) = self.run.take() {
            self.end(run, game);
        }
        game.claim(Claim::GaveUp);
        (self.starting, self.awaits_others) = (false, false);
    }

    pub(super) fn end(&mut self, mut run: Run, game: &Context<'_>) {
        run.count_in.cancel(game);
        if game.music().owner == game.entity() {
            game.stop_music();
        }
        self.is_playing = false;
    }

    /// Keeps track of what is down. Gives the lanes that an event presses, or lets go of altogether.
    fn note_hold(&mut self, event: &InputEvent, referee: &dyn Referee, game: &Context<'_>) -> Vec<usize> {
        if event.is_release() {
            let lanes: Vec<_> = self.held.extract_if(.., |(source, _)| *source == event.source).collect();
            return lanes.into_iter().map(|(_, lane)| lane).filter(|&lane| !self.is_held(lane)).collect();
        }
        let pointed = (event.kind == InputKind::POINTER_DOWN).then(|| game.local_from_world(event.position));
        let (pointed, described) = (pointed.and_then(|point| referee.lane_at(point)), &self.loaded.genre.lanes);
        let is_pressed =
            |&lane: &usize| pointed == Some(lane) || described[lane].actions().any(|action| event.presses(action));
        let lanes: Vec<_> = (0..self.lane_count()).filter(|_| self.has_focus).filter(is_pressed).collect();
        self.held.extend(lanes.iter().map(|&lane| (event.source, lane)));
        lanes
    }

    fn go_on(&mut self, mut run: Run, referee: &mut dyn Referee, game: &Context<'_>) -> Vec<Verdict> {
        // They are put back below; meanwhile the rest of the play can change while the judge reads these.
        let (track, map) = (std::mem::take(&mut self.loaded.track), std::mem::take(&mut self.loaded.tempo.map));
        run.is_new = false;
        run.count_in.step(self.count_in, &map, game);
        let (clock, until) = (game.clock(&map), game.times().input_until);
        let mut court = Court { track: &track, windows: self.loaded.genre.windows, verdicts: Vec::new() };
        if std::mem::replace(&mut run.audio_offset, game.times().audio_offset) > run.audio_offset {
            // A smaller offset moves the player's ear forwards, past notes that they never had a chance at.
            run.judge.leave_out(clock.heard(until));
        }
        // A shared song goes on behind a menu, and what goes by meanwhile is missed.
        let is_judged = self.has_focus || !game.standing().listening && game.network().turn == Turn::SET;
        let (settled, mut bonuses) = (run.judge.settled().position().max(run.judge.start()), Vec::new());
        for event in game.inputs() {
            let heard = clock.heard(event.time);
            self.pass_time(&mut run.judge, heard, is_judged, &mut court);
            for lane in self.note_hold(event, referee, game).into_iter().filter(|_| clock.music.runs_at(event.time)) {
                let (judge, court, bonuses) = (&mut run.judge, &mut court, &mut bonuses);
                match event.is_release() {
                    true => judge.release(lane, heard, court),
                    false => referee.press(&mut Press { lane, time: heard, event, judge, court, bonuses }),
                }
            }
        }
        self.pass_time(&mut run.judge, clock.heard(until), is_judged, &mut court);
        for verdict in &court.verdicts {
            run.last_verdict = clock.moment_of(verdict.time);
            self.count(verdict, run.last_verdict, game);
        }
        bonuses.into_iter().for_each(|(points, time)| self.award(points, time, game));
        let passed = settled..run.judge.settled().position();
        let ended = track.unjudged_within(passed.clone()).filter(|note| passed.contains(&note.last_moment()));
        self.played += ended.count() as i64;
        let heard = clock.heard(game.now()).position();
        self.song_time = heard.seconds();
        self.progress =
            if track.end > SongTime::ZERO { (heard.seconds() / track.end.seconds()).clamp(0.0, 1.0) } else { 0.0 };
        self.feedback.forget_before(heard);
        let over = self.over_at(&run, track.end, &clock).max(run.last_verdict);
        if run.judge.is_finished(&track) && clock.music.runs_at(until) && over <= until {
            self.complete(over, run.is_whole, game);
            self.end(run, game);
        } else {
            if run.accompaniment == Accompaniment::OwnSong {
                game.set_music_volume(self.volume);
            }
            self.run = Some(run);
        }
        let verdicts = court.verdicts;
        (self.loaded.track, self.loaded.tempo.map) = (track, map);
        verdicts
    }

    /// Lets the song move on to `heard`, if it has.
    fn pass_time(&self, judge: &mut Judge, heard: HeardTime, is_judged: bool, court: &mut Court<'_>) {
        if heard <= judge.settled() {
            return;
        }
        if is_judged {
            // A hold that was let go during a pause, and not taken again, is let go as the song goes on.
            for lane in (0..self.lane_count()).filter(|&lane| !self.is_held(lane)) {
                if !judge.holding(lane).is_empty() {
                    judge.release(lane, judge.settled(), court);
                }
            }
            judge.settle(heard, court);
        } else {
            judge.drop_holds();
            judge.leave_out(heard);
        }
    }

    /// When the music is over: its own song at its end, and any other a bar after the last note.
    fn over_at(&self, run: &Run, last_note: SongTime, clock: &Clock<'_>) -> GameTime {
        let last_beat = clock.map.beats_at(last_note);
        let end = match run.accompaniment {
            Accompaniment::OwnSong => SongTime(self.loaded.sound.length),
            _ => clock.map.time_at(last_beat + clock.map.bar_at(last_beat).metre),
        };
        clock.moment_of(HeardTime::of(end)).max(clock.music.moment_of(end))
    }
}
