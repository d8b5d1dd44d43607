//! A round: calling it, starting it together, counting its claims and ending it.

use std::collections::{BTreeMap, BTreeSet};

use beatwright_plugin::EntityId;
use beatwright_plugin::network::{Claim, PlayerProgress, Terms};
use beatwright_time::{Monotonic, SongTime};

use super::umpire::{Card, Umpire};
use super::{HOST, Room};
use crate::limits::{COUNTDOWN, FINISHING, LOADING, MOST_REFUSALS};
use crate::wire::ToGuest;
use crate::{Change, News, Round, Sockets};

pub(super) struct Playing {
    number: u32,
    /// The first is that of the host's own difficulty.
    umpires: Vec<Umpire>,
    called: Monotonic,
    /// When the song's position 0 is, once that is settled.
    start: Option<Monotonic>,
    /// The players who are ready and have not been told the start.
    waiting: BTreeSet<u32>,
    cards: BTreeMap<u32, Card>,
}

impl Playing {
    /// The position of the umpire for the notes that a player has loaded, or why they cannot take part.
    fn seat(&mut self, player: u32, fingerprint: u32) -> Result<usize, &'static str> {
        let found = self.umpires.iter().position(|umpire| umpire.fingerprint == fingerprint);
        let found = found.ok_or("Your copy of this song differs from the host's")?;
        if *self.cards.entry(player).or_default().umpire.get_or_insert(found) != found {
            return Err("You began this song at another difficulty");
        }
        self.waiting.insert(player);
        Ok(found)
    }
}

impl Room {
    fn progress_of(&self, player: u32) -> PlayerProgress {
        self.ledger.player(player).map_or(PlayerProgress::Watching, |player| player.progress)
    }

    pub(super) fn call(&mut self, number: u32, scene: String, entity: EntityId, terms: Terms, now: Monotonic) {
        let called = Change::Called(Box::new(Round { number, scene, entity, song: terms.song.clone() }));
        if !called.is_sound() {
            self.news.push(News::Notice("This song's description is too large to share, so you play it alone".into()));
            return self.news.push(News::Start { round: number, at: (now + terms.lead).0 });
        }
        self.change(called);
        self.change(Change::Progress(HOST, PlayerProgress::Playing));
        let (umpires, waiting) = (Umpire::of_each_difficulty(terms), [HOST].into());
        self.playing = Some(Playing { number, umpires, called: now, start: None, waiting, cards: [].into() });
    }

    /// Brings a player who has started their game afresh back into the song that they were playing.
    pub(super) fn call_again(&mut self, player: u32) {
        if let Some(card) = self.playing.as_mut().and_then(|playing| playing.cards.get_mut(&player)) {
            card.claims = 0;
        }
        if self.progress_of(player).is_under_way() {
            self.change(Change::Progress(player, PlayerProgress::Loading));
        }
    }

    pub(super) fn claims_from(&self, player: u32) -> usize {
        self.playing.as_ref().and_then(|playing| playing.cards.get(&player)).map_or(0, |card| card.claims)
    }

    pub(super) fn take_answer(&mut self, player: u32, round: u32, fingerprint: u32, sockets: &mut dyn Sockets) {
        let progress = self.progress_of(player);
        let playing = self.playing.as_mut().filter(|playing| playing.number == round && progress.is_under_way());
        let Some(playing) = playing else { return };
        match playing.seat(player, fingerprint) {
            Ok(_) if progress != PlayerProgress::Loading => {}
            Ok(umpire) => {
                let difficulty = Change::Difficulty(player, playing.umpires[umpire].terms.song.difficulty.clone());
                if umpire > 0 && difficulty.is_sound() {
                    self.change(difficulty);
                }
                self.change(Change::Progress(player, PlayerProgress::Playing));
            }
            Err(cause) => {
                self.change(Change::Progress(player, PlayerProgress::Watching));
                self.tell(player, &ToGuest::Notice(format!("{cause}, so your score is not counted")), sockets);
            }
        }
    }

    pub(super) fn take_claims(&mut self, player: u32, round: u32, claims: &[Claim], sockets: &mut dyn Sockets) {
        for &claim in claims {
            let progress = self.progress_of(player);
            let Some(playing) = self.playing.as_mut().filter(|playing| playing.number == round) else { return };
            let card = playing.cards.entry(player).or_default();
            card.claims += 1;
            // The host may have ended a player's round while their last claims were on the way.
            if !progress.is_under_way() {
                continue;
            }
            let position = playing.start.map(|start| SongTime(sockets.now() - start));
            match playing.umpires[card.umpire.unwrap_or(0)].rule(player, claim, position, card) {
                Ok(change) => self.change(change),
                Err(cause) => {
                    card.refusals += 1;
                    let notice = format!("The host did not count a judgment: {cause}");
                    match card.refusals {
                        1 if player == HOST => self.news.push(News::Notice(notice)),
                        1 => self.tell(player, &ToGuest::Notice(notice), sockets),
                        MOST_REFUSALS => {
                            self.dismiss(player, "The host was sent too many impossible judgments", sockets)
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    pub(super) fn run_round(&mut self, sockets: &mut dyn Sockets) {
        let (now, players) = (sockets.now(), &self.ledger.players);
        let Some(playing) = &mut self.playing else { return };
        let is_loading = players.iter().any(|player| player.progress == PlayerProgress::Loading && !player.is_away);
        if !is_loading || now - playing.called >= LOADING {
            playing.start.get_or_insert(now + COUNTDOWN + playing.umpires[0].terms.lead);
        }
        let (round, Some(start)) = (playing.number, playing.start) else { return };
        if playing.waiting.remove(&HOST) {
            self.news.push(News::Start { round, at: start.0 });
        }
        let clocks =
            self.connections.values().filter_map(|connection| connection.player.zip(connection.clock.at(start)));
        let starts: Vec<_> = clocks.filter(|(player, _)| playing.waiting.remove(player)).collect();
        let is_over = SongTime(now - start) > playing.umpires[0].terms.end + FINISHING;
        let stragglers = players.iter().filter(|player| is_over && player.progress.is_under_way());
        for player in stragglers.map(|player| player.number).collect::<Vec<_>>() {
            self.change(Change::Progress(player, PlayerProgress::GaveUp));
        }
        for (player, at) in starts {
            self.tell(player, &ToGuest::Start { round, at }, sockets);
        }
    }
}
