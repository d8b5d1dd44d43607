//! Lobby.

use beatwright_plugin::network::{NetworkOrder, Player, PlayerProgress, Role};
use beatwright_plugin::time::{GameTime, Micros};
use beatwright_plugin::{Behavior, Canvas, Choice, Component, Context, Value};

use crate::roster::{Roster, Row, grouped};

const SHOWS_COPIED: Micros = Micros::from_millis(1500);

/// What a lobby can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum LobbyAction {
    /// On the host: goes to its Scene. Everybody follows as soon as a song starts there, or in a later scene.
    Start,
    /// Tells the others that this player is ready, or no longer.
    ToggleReady,
    /// Puts the code on the clipboard.
    CopyCode,
    /// On the host: takes the player whose name it is given out of the game.
    Dismiss,
    /// Leaves the game, or ends the one that this machine hosts.
    Leave,
}

/// Lists who is in the network game, and has its code and the actions for the time between songs.
#[derive(Component)]
#[component(stage = Menu, actions = LobbyAction, always)]
pub struct Lobby {
    /// Where Start takes the host: a scene with a song, or with a song select. Empty starts this scene again.
    #[setting(kind = Scene)]
    scene: String,
    /// Start waits for so many players, with the host.
    #[setting(default = 1, min = 1, max = 64)]
    least_players: u32,
    /// Start waits until every guest is ready.
    #[setting]
    waits_for_ready: bool,
    /// Sent with a player's name as they come.
    #[setting(default = "Player Joined", kind = SentMessage, group = "Messages")]
    joined_message: String,
    /// Sent with a player's name as they go.
    #[setting(default = "Player Left", kind = SentMessage)]
    left_message: String,
    #[part]
    roster: Roster,

    /// What others join by.
    #[output]
    code: String,
    /// Whether this machine hosts or has joined.
    #[output]
    is_connected: bool,
    /// Whether it hosts.
    #[output]
    is_host: bool,
    /// This machine's player's name, as the others see it.
    #[output]
    player_name: String,
    /// How many players there are, with the host.
    #[output]
    players: i64,
    /// Their names.
    #[output]
    names: Vec<String>,
    /// Whether this player has said that they are ready. Each song takes that back.
    #[output]
    is_ready: bool,
    /// Whether every guest has.
    #[output]
    all_ready: bool,
    /// Whether this machine hosts, and Start has nothing to wait for.
    #[output]
    can_start: bool,
    /// Whether the code has been copied a moment ago.
    #[output]
    has_copied: bool,

    #[state]
    copied_at: Option<GameTime>,
}

impl Lobby {
    fn present(&self) -> impl Iterator<Item = &Player> {
        self.roster.party.players.iter().filter(|player| !player.is_away)
    }

    fn tell_of_comings_and_goings(&self, names: &[String], game: &Context<'_>) {
        for (message, these, those) in
            [(&self.joined_message, names, &*self.names), (&self.left_message, &self.names, names)]
        {
            for name in these.iter().filter(|name| !those.contains(name)) {
                game.send(message, name.as_str(), game.now());
            }
        }
    }
}

fn row_of(player: &Player) -> Row<'_> {
    let score = grouped(player.tally.score);
    let (value, last_song) = match player.progress {
        _ if player.is_ready => ("Ready".into(), None),
        PlayerProgress::Loading | PlayerProgress::Playing if !player.is_away => ("Playing".into(), None),
        PlayerProgress::Watching => (String::new(), None),
        _ => (String::new(), Some(format!("  ·  last song {score}"))),
    };
    let standing = match player.number {
        _ if player.is_away => "Away".into(),
        1 => "Host".into(),
        _ => format!("{} ms", player.ping),
    };
    let detail = standing + &last_song.unwrap_or_default();
    Row { player, mark: String::new(), value, detail, is_lit: player.is_ready }
}

impl Behavior for Lobby {
    fn prepare(&mut self, game: &Context<'_>) {
        self.roster.prepare(game);
    }

    fn step(&mut self, game: &Context<'_>) {
        self.roster.step(game);
        let network = game.network();
        let names: Vec<_> =
            self.present().filter(|_| network.is_connected()).map(|player| player.name.clone()).collect();
        // Those who were there first have not just come, and nobody else goes when this machine does.
        if std::mem::replace(&mut self.is_connected, network.is_connected()) && self.is_connected {
            self.tell_of_comings_and_goings(&names, game);
        }
        (self.players, self.names, self.is_host) = (names.len() as i64, names, network.role == Role::HOST);
        let own = self.roster.party.player(network.player);
        (self.player_name, self.is_ready) = own.map(|own| (own.name.clone(), own.is_ready)).unwrap_or_default();
        self.code.clone_from(&self.roster.party.code);
        self.all_ready = self.is_connected && self.present().skip(1).all(|guest| guest.is_ready);
        self.can_start =
            self.is_host && self.players >= self.least_players.into() && (self.all_ready || !self.waits_for_ready);
        self.has_copied = self.copied_at.is_some_and(|moment| game.now() - moment < SHOWS_COPIED);
    }

    fn act(&mut self, action: LobbyAction, argument: &Value, game: &Context<'_>) {
        match action {
            LobbyAction::Start if self.can_start => game.load_scene(&self.scene),
            LobbyAction::ToggleReady => game.order_network(&NetworkOrder::SetReady(!self.is_ready)),
            LobbyAction::CopyCode if self.is_connected => {
                game.copy_text(&self.code);
                self.copied_at = Some(game.now());
            }
            LobbyAction::Dismiss => {
                let named = self.roster.party.players.iter().filter(|player| player.name == argument.to_string());
                named.for_each(|player| game.order_network(&NetworkOrder::Dismiss(player.number)));
            }
            LobbyAction::Leave => game.order_network(&NetworkOrder::Leave),
            LobbyAction::Start | LobbyAction::CopyCode => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if self.is_connected || canvas.times().previewing {
            self.roster.draw(self.roster.party.players.iter().map(row_of).collect(), canvas);
        }
    }
}
