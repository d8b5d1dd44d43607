//! Going from one piece to another.

use super::take::Take;
use super::{News, Performance, count};
use crate::music::tree::Tree;
use crate::music::{Anchor, INSTANT, Location, Repertoire, Stem, Transition};

/// How the music takes up an edit of the piece that is playing.
static AFTER_AN_EDIT: Transition =
    Transition { delay: Location::NOW, attack: Location::NOW, release: Location::NOW, sync: true };

impl Performance {
    /// Finds when the change that is due takes place, if there is one.
    pub(super) fn schedule_change(&mut self, time: f64, repertoire: &Repertoire) {
        let due = self.tree.change_due(&repertoire.score);
        let is_scheduled = self.change.as_ref().map(|(state, _)| state) == due.map(|(_, state)| &state.name);
        if !is_scheduled {
            let locate = |location| self.take().locate(location, time, repertoire);
            self.change = due.map(|(_, state)| (state.name.clone(), locate(&state.transition.delay)));
        }
    }

    /// The take with which a tree's piece joins the one that is playing, if it does so in step.
    pub(super) fn take_in_step<'a>(
        &self,
        tree: &Tree,
        transition: &Transition,
        repertoire: &'a Repertoire,
    ) -> Option<(Take, &'a [Stem])> {
        let (name, playing) = (tree.piece(&repertoire.score), self.take());
        let piece = repertoire.pieces.get(name)?;
        // A piece that is only played through is heard from its top, unless a layer runs on into it.
        let joins = tree.piece_plays_for_ever() || name == playing.piece || self.crossfade.shares_any(&piece.stems);
        let is_wanted = transition.sync && transition.delay.anchor != Anchor::End && !playing.piece.is_empty();
        let take = || Take { piece: name.into(), grid: piece.grid.clone(), origin: playing.origin };
        (is_wanted && joins && playing.grid.fits(&piece.grid)).then(|| (take(), &piece.stems[..]))
    }

    /// Makes the change that is due, or puts it off to the next beat.
    pub(super) fn change_state(&mut self, time: f64, repertoire: &Repertoire) {
        let (score, mut tree) = (&repertoire.score, self.tree.clone());
        let Some((state_name, _)) = self.change.take() else { return };
        let transition = tree.change_due(score).map_or(&AFTER_AN_EDIT, |(depth, state)| {
            tree.go_over(score, depth, state);
            &state.transition
        });
        match self.go_over(tree, transition, time, repertoire) {
            Ok(()) if !state_name.is_empty() => self.news.push((time, News::State(state_name))),
            Ok(()) => {}
            Err(later) => self.change = Some((state_name, later)),
        }
    }

    /// Crossfades to a tree's piece. One that starts from its top needs a beat to start on, or else gives the next.
    pub(super) fn go_over(
        &mut self,
        tree: Tree,
        transition: &Transition,
        time: f64,
        repertoire: &Repertoire,
    ) -> Result<(), f64> {
        let (name, before) = (tree.piece(&repertoire.score), self.take().clone());
        let end_of = |take: &Take| take.stage_end(&transition.attack, time, repertoire);
        let Some(piece) = repertoire.pieces.get(name) else {
            let until = before.stage_end(&transition.release, time, repertoire);
            self.crossfade.fade_to(Take { piece: String::new(), ..before.clone() }, &[], time, until);
            self.arrive(tree, &before, time, repertoire);
            return Ok(());
        };
        let still_sounding = self.crossfade.faders().iter().rposition(|fader| {
            let is_same = fader.take.piece == name && fader.take.grid == piece.grid && fader.plays(&piece.stems);
            is_same && fader.share.at(time) > 0.0
        });
        if let Some(index) = still_sounding {
            self.crossfade.bring_back(index, time, end_of(&self.crossfade.faders()[index].take));
        } else if let Some((take, stems)) = self.take_in_step(&tree, transition, repertoire) {
            let until = end_of(&take);
            self.crossfade.fade_to(take, stems, time, until);
        } else {
            let origin = before.locate(&Location::BEAT, time, repertoire);
            if origin > time + INSTANT {
                return Err(origin);
            }
            let take = Take { piece: name.into(), grid: piece.grid.clone(), origin };
            let until = end_of(&take);
            self.crossfade.fade_to(take, &piece.stems, time, until);
        }
        self.arrive(tree, &before, time, repertoire);
        Ok(())
    }

    /// Goes round, or on to whatever the tree has next.
    pub(super) fn end_lap(&mut self, repertoire: &Repertoire) {
        let (time, before, mut tree) = (self.lap_end, self.take().clone(), self.tree.clone());
        tree.next(&repertoire.score);
        let name = tree.piece(&repertoire.score);
        self.played.insert(before.piece.clone());
        self.laps += u32::from(self.played.contains(name));
        match repertoire.pieces.get(name) {
            _ if name == before.piece => {}
            Some(piece) => {
                let take = Take { piece: name.into(), grid: piece.grid.clone(), origin: time };
                self.crossfade.follow_with(take, &piece.stems, time);
            }
            None => self.crossfade.follow_with(Take { piece: String::new(), ..before.clone() }, &[], time),
        }
        count::follow(&mut self.count, time, &self.crossfade.front().take);
        if tree.state() != self.tree.state() {
            self.news.extend(tree.state().map(|state| (time, News::State(state.into()))));
        }
        self.arrive(tree, &before, time, repertoire);
    }

    /// Brings all else into line with the take at the front.
    fn arrive(&mut self, tree: Tree, before: &Take, time: f64, repertoire: &Repertoire) {
        let take = self.take().clone();
        if take.piece != before.piece {
            self.send_last_messages(before, time, repertoire);
        }
        let is_lap_end = time >= self.lap_end - INSTANT;
        if take != *before && (is_lap_end || (&take.grid.map, take.origin) != (&before.grid.map, before.origin)) {
            count::follow(&mut self.count, time, &take);
        }
        if take != *before {
            self.levels.follow_take(time, &take, repertoire);
            self.change = self.change.take().filter(|(state, _)| state.is_empty());
        }
        (self.tree, self.lap_end) = (tree, take.lap_end(time));
        self.news.push((time, News::Piece { path: self.tree.path(), take }));
        self.schedule_change(time, repertoire);
    }

    /// Goes on with an edited file from where it is.
    pub fn follow_edit(&mut self, repertoire: &Repertoire) {
        let score = &repertoire.score;
        if !self.is_stopping {
            self.tree.follow_edit(score);
        }
        if self.tree.is_over() && self.take().piece.is_empty() && !self.is_stopping {
            self.tree.start(score);
        }
        self.levels.follow_edit(self.preset(repertoire), self.now, repertoire);
        self.change = None;
        self.schedule_change(self.now, repertoire);
        let (name, front) = (self.tree.piece(score), self.crossfade.front());
        let piece = repertoire.pieces.get(name);
        if name != front.take.piece || piece.is_some_and(|it| it.grid != front.take.grid || !front.plays(&it.stems)) {
            let state = self.change.take().map(|(state, _)| state).unwrap_or_default();
            self.change = Some((state, self.now));
        }
    }
}
