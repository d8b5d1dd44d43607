//! Scoreboard.

use beatwright_plugin::network::{Party, Player, PlayerProgress};
use beatwright_plugin::{Behavior, ByName, Canvas, Component, Context};

use crate::roster::{Roster, Row, grouped};

const COUNTED_SECONDS: f64 = 3.0;

/// Ranks the players of a network game by the scores that the host keeps. Outside one it shows nothing.
#[derive(Component)]
#[component(stage = React, always)]
pub struct Scoreboard {
    /// It also shows in other scenes than the song's, with the song that was played last.
    #[setting]
    in_any_scene: bool,
    /// Sent with the winner's name once nobody is playing any more.
    #[setting(default = "Everyone Finished", kind = SentMessage)]
    finished_message: String,
    #[part]
    roster: Roster,

    /// Whether it has scores to show.
    #[output]
    is_showing: bool,
    /// The players' names, best first.
    #[output]
    ranking: Vec<String>,
    /// Any player's score, by their name: Score:Player 2.
    #[output]
    score: ByName<i64>,
    /// This machine's player's rank, from 1, or 0 if they are not playing.
    #[output]
    rank: i64,
    /// Whether nobody is playing any more.
    #[output]
    is_over: bool,
    /// The name of whoever leads, or has won. Empty in a draw.
    #[output]
    leader: String,
    /// For a Text: whom the song or its result waits for, and then who has won.
    #[output]
    status: String,
    /// For a Text: 3, 2 and 1 before the song, and otherwise empty.
    #[output]
    countdown: String,
}

fn waiting_for(progress: PlayerProgress, party: &Party) -> Option<String> {
    let awaited: Vec<_> =
        party.players.iter().filter(|player| player.progress == progress && !player.is_away).collect();
    match awaited[..] {
        [] => None,
        [player] => Some(format!("Waiting for {}", player.name)),
        _ => Some(format!("Waiting for {} players", awaited.len())),
    }
}

fn row_of<'a>((rank, player): (usize, &'a Player), party: &Party) -> Row<'a> {
    let accuracy = party.song.as_ref().map_or(100.0, |song| player.tally.accuracy(&song.scoring));
    let detail = match player.progress {
        PlayerProgress::Finished => format!("{accuracy:.2}%  ·  best combo {}", player.tally.best_combo),
        _ if player.is_away => "Away".into(),
        PlayerProgress::Loading => "Loading".into(),
        PlayerProgress::GaveUp => "Gave up".into(),
        _ => format!("{accuracy:.2}%  ·  combo {}", player.tally.combo),
    };
    let differ = party.players.iter().any(|player| !player.difficulty.is_empty());
    let detail = match party.song.as_ref().filter(|_| differ) {
        Some(song) if player.difficulty.is_empty() => format!("{}  ·  {detail}", song.difficulty),
        Some(_) => format!("{}  ·  {detail}", player.difficulty),
        None => detail,
    };
    let is_lit = rank == 1 && player.tally.score > 0;
    Row { player, mark: rank.to_string(), value: grouped(player.tally.score), detail, is_lit }
}

impl Behavior for Scoreboard {
    fn prepare(&mut self, game: &Context<'_>) {
        self.roster.prepare(game);
    }

    fn step(&mut self, game: &Context<'_>) {
        self.roster.step(game);
        let (network, party) = (game.network(), &self.roster.party);
        let is_over = !party.players.iter().any(|player| player.progress.is_under_way() && !player.is_away);
        // Without a host, the scores of a song that was not over will never be whole.
        let has_scores = (network.has_song || self.in_any_scene) && (is_over || network.is_connected());
        let ranking = if has_scores { party.ranking() } else { Vec::new() };
        let own = ranking.iter().find(|(_, player)| player.number == network.player);
        self.is_showing = !ranking.is_empty();
        self.ranking = ranking.iter().map(|(_, player)| player.name.clone()).collect();
        self.score = ranking.iter().map(|(_, player)| (player.name.clone(), player.tally.score)).collect();
        self.rank = own.map_or(0, |(rank, _)| *rank as i64);
        let is_draw = ranking.get(1).is_some_and(|(rank, _)| *rank == 1);
        self.leader = self.ranking.first().filter(|_| !is_draw).cloned().unwrap_or_default();

        let is_over = is_over && self.is_showing;
        // In another scene, or until the host has taken the call in, the scores are those of a song that ended earlier.
        if !std::mem::replace(&mut self.is_over, is_over) && is_over && network.has_start {
            game.send(&self.finished_message, self.leader.as_str(), game.now());
        }
        let awaited = match own.map(|(_, own)| own.progress) {
            Some(PlayerProgress::Playing) if !network.has_start => Some(PlayerProgress::Loading),
            Some(PlayerProgress::Finished | PlayerProgress::GaveUp) => Some(PlayerProgress::Playing),
            _ => None,
        };
        self.status = match (is_over, self.rank) {
            (false, _) => awaited.and_then(|progress| waiting_for(progress, party)).unwrap_or_default(),
            _ if network.has_song && !network.has_start => String::new(),
            _ if is_draw => "A draw".into(),
            (true, 1) => "You win".into(),
            (true, _) => format!("{} wins", self.leader),
        };
        let seconds = (network.starts_at - game.now()).seconds();
        let is_counted = network.has_start && seconds > 0.0 && seconds <= COUNTED_SECONDS;
        self.countdown = if is_counted { seconds.ceil().to_string() } else { String::new() };
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let party = &self.roster.party;
        if self.is_showing || canvas.times().previewing {
            self.roster.draw(party.ranking().into_iter().map(|ranked| row_of(ranked, party)).collect(), canvas);
        }
    }
}
