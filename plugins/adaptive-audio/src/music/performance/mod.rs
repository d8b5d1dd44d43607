//! Music being played, as plain data that is stepped through time. Its times are seconds since the music began.
//!
//! The game's copy is stepped only as far as can no longer be changed. What the mixer is given comes from a copy of that
//! which is stepped further, so an event that arrives meanwhile simply leads to another plan.

mod count;
mod crossfade;
mod levels;
mod plan;
mod take;
#[cfg(test)]
mod tests;
mod transitions;

use std::collections::BTreeSet;

use beatwright_plugin::time::TempoMap;
use serde::{Deserialize, Serialize};

use self::crossfade::Crossfade;
use self::levels::Levels;
pub use self::plan::PlannedVoice;
pub use self::take::Take;
use super::tree::Tree;
use super::{Anchor, Grid, INSTANT, Location, Preset, Repertoire, Transition};

/// The shortest fade, in seconds. A level that jumped would click.
pub const CUT: f64 = 0.005;

/// Something for the game to be told when it is heard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    Message(String),
    State(String),
    Preset(String),
    /// A lap or a piece has begun.
    Piece {
        path: Vec<String>,
        take: Take,
    },
}

/// A stinger that has been set off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Sting {
    path: String,
    volume: f64,
    starts: f64,
    ends: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Performance {
    /// All before this is settled.
    now: f64,
    tree: Tree,
    crossfade: Crossfade,
    levels: Levels,
    stings: Vec<Sting>,
    /// The latest that an event has chosen.
    preset: Option<String>,
    /// The state that the music is about to go over to, and when. It is empty for an edit.
    change: Option<(String, f64)>,
    lap_end: f64,
    is_stopping: bool,
    /// The pieces that have been heard to their end.
    played: BTreeSet<String>,
    /// How often one of those has come again.
    pub laps: u32,
    /// The beats so far, and those of the present lap.
    pub count: TempoMap,
    /// Each with its time, for the caller to take.
    pub news: Vec<(f64, News)>,
}

impl Performance {
    /// At its start, as if `events` had come before that.
    pub fn new(repertoire: &Repertoire, seed: u64, events: &[String]) -> Self {
        let (score, mut tree) = (&repertoire.score, Tree::new(seed));
        events.iter().for_each(|event| tree.hear(score, event));
        tree.start(score);
        let piece = repertoire.pieces.get(tree.piece(score));
        let any_piece = || score.pieces().find_map(|(node, _)| repertoire.pieces.get(&node.name));
        let grid = piece.or_else(any_piece).map_or(Grid { map: TempoMap::default(), beats: 4 }, |it| it.grid.clone());
        let take = Take { piece: tree.piece(score).into(), origin: grid.lead_in(), grid };
        let is_preset = |event: &&String| score.presets.iter().any(|preset| preset.name == **event);
        let mut performance = Self {
            now: 0.0,
            crossfade: Crossfade::starting_with(take.clone(), piece.map_or(&[], |piece| &piece.stems)),
            levels: Levels::default(),
            stings: Vec::new(),
            preset: events.iter().rfind(is_preset).cloned(),
            change: None,
            lap_end: take.lap_end(take.origin),
            is_stopping: false,
            played: BTreeSet::new(),
            laps: 0,
            count: count::starting_with(&take),
            news: vec![(0.0, News::Piece { path: tree.path(), take })],
            tree,
        };
        let preset = performance.preset(repertoire);
        performance.levels = Levels::starting_with(preset, performance.take().origin, repertoire);
        let (state, preset) = (performance.tree.state().map(str::to_owned), preset.map(|preset| preset.name.clone()));
        performance
            .news
            .extend(preset.map(News::Preset).into_iter().chain(state.map(News::State)).map(|news| (0.0, news)));
        performance
    }

    /// The take that is playing, or that the music is going over to.
    pub fn take(&self) -> &Take {
        &self.crossfade.front().take
    }

    pub fn is_stopping(&self) -> bool {
        self.is_stopping
    }

    pub fn now(&self) -> f64 {
        self.now
    }

    fn preset<'a>(&self, repertoire: &'a Repertoire) -> Option<&'a Preset> {
        let named = |name: &String| repertoire.score.presets.iter().find(|preset| preset.name == *name);
        self.preset.as_ref().and_then(named).or_else(|| named(&repertoire.score.preset.as_ref()?.name))
    }

    /// A layer's level by its envelopes.
    pub fn level(&self, layer: &str, time: f64) -> f64 {
        self.levels.curve(layer).map_or(1.0, |curve| curve.at(time))
    }

    /// The piece that comes after this lap, or with the change that is due. Empty is silence.
    pub fn next_piece(&self, repertoire: &Repertoire) -> String {
        let (score, mut tree) = (&repertoire.score, self.tree.clone());
        match tree.change_due(score) {
            Some((depth, state)) => tree.go_over(score, depth, state),
            None => tree.next(score),
        }
        tree.piece(score).into()
    }

    /// Whether the tree has ended, and all has died away by a time.
    pub fn is_over(&self, time: f64) -> bool {
        self.tree.is_over() && self.voices(time).iter().all(|voice| voice.gain.is_silent_from(time))
    }

    /// Gives an event to every switch, and to the preset and the stinger of its name.
    pub fn hear(&mut self, event: &str, repertoire: &Repertoire) {
        let (score, take) = (&repertoire.score, self.take().clone());
        self.tree.hear(score, event);
        self.schedule_change(self.now, repertoire);
        if let Some(preset) = score.presets.iter().find(|preset| preset.name == event) {
            // A preset that is told again only starts over if it has anything that runs out.
            let runs_out = preset.layers.iter().any(|layer| layer.envelope.sustain.is_some());
            if runs_out || self.preset(repertoire) != Some(preset) {
                self.levels.apply(preset, self.now, &take, repertoire);
                self.news.retain(|(time, news)| *time < self.now || !matches!(news, News::Preset(_)));
                self.news.push((take.locate(&preset.delay, self.now, repertoire), News::Preset(event.into())));
            }
            self.preset = Some(event.into());
        }
        let stinger = score.stingers.iter().find(|stinger| stinger.name == event);
        if let Some((stinger, length)) = stinger.zip(repertoire.stingers.get(event)) {
            let starts = take.locate(&stinger.delay, self.now, repertoire);
            if !self.stings.iter().any(|sting| sting.path == stinger.sound && (sting.starts - starts).abs() < INSTANT) {
                self.stings.push(Sting {
                    path: stinger.sound.clone(),
                    volume: stinger.volume,
                    starts,
                    ends: starts + length,
                });
            }
        }
    }

    /// Fades out until a location, and ends.
    pub fn stop(&mut self, release: Location, repertoire: &Repertoire) {
        let mut tree = self.tree.clone();
        tree.stop();
        (self.is_stopping, self.change) = (true, None);
        let transition = Transition { delay: Location::NOW, attack: Location::NOW, release, sync: false };
        let _ = self.go_over(tree, &transition, self.now, repertoire);
    }

    /// Takes back a stop that is still fading out, or starts the tree again.
    pub fn go_on(&mut self, repertoire: &Repertoire) {
        if self.tree.is_over() {
            self.tree.start(&repertoire.score);
            (self.is_stopping, self.change) = (false, Some((String::new(), self.now)));
        }
    }

    /// Does all that is due before a time. Returns whether a lap or a piece has begun.
    pub fn advance(&mut self, until: f64, repertoire: &Repertoire) -> bool {
        let mut has_moved_on = false;
        loop {
            let (change, level) =
                (self.change.as_ref().map_or(f64::MAX, |it| it.1), self.levels.due().unwrap_or(f64::MAX));
            let next = change.min(self.lap_end).min(level);
            self.send_messages(next.min(until), repertoire);
            if next >= until {
                return has_moved_on;
            }
            // At the same moment, a change of state goes before the lap's end, and both before what layers do.
            if change <= next + INSTANT {
                self.change_state(change, repertoire);
            } else if self.lap_end <= next + INSTANT {
                self.end_lap(repertoire);
            } else {
                self.levels.move_on(next, &self.crossfade.front().take, repertoire);
                continue;
            }
            has_moved_on = true;
        }
    }

    fn send_messages(&mut self, until: f64, repertoire: &Repertoire) {
        let take = &self.crossfade.front().take;
        for message in repertoire.pieces.get(&take.piece).iter().flat_map(|piece| &piece.messages) {
            let after = |time: &f64| take.find(&message.at, time + 4.0 * INSTANT, repertoire);
            let times = std::iter::successors(take.find(&message.at, self.now, repertoire), after);
            let due = times.take_while(|&time| time < until - INSTANT);
            self.news.extend(due.map(|time| (time, News::Message(message.name.clone()))));
        }
        self.now = self.now.max(until);
    }

    /// Sends what a take that is left at `time` has at its very end, if that is now.
    fn send_last_messages(&mut self, take: &Take, time: f64, repertoire: &Repertoire) {
        let messages = repertoire.pieces.get(&take.piece).into_iter().flat_map(|piece| &piece.messages);
        let is_now =
            |at: &Location| at.anchor == Anchor::End && take.find(at, time, repertoire) <= Some(time + INSTANT);
        self.news
            .extend(messages.filter(|message| is_now(&message.at)).map(|it| (time, News::Message(it.name.clone()))));
    }

    /// Drops what has been over since a time.
    pub fn forget_before(&mut self, time: f64) {
        self.crossfade.forget_before(time);
        self.levels.forget_before(time);
        self.stings.retain(|sting| sting.ends > time);
    }
}
