//! What a game knows of a network game. It follows from recorded news alone, so rewinds and replays need no network.

use beatwright_net::{Change, Ledger, News, Order};
use beatwright_plugin::network::{
    Claim, NetworkOrder, NetworkStatus, Party, PlayerProgress, Role, SharedMessage, SharedSong, Turn,
};
use beatwright_plugin::{EntityId, Message};
use beatwright_time::GameTime;

/// The host's own number.
const HOST: u32 = 1;

/// An entity's part in a round. It lasts as long as the scene.
#[derive(Clone)]
struct Part {
    round: u32,
    scene: String,
    entity: EntityId,
    turn: Turn,
    start: Option<GameTime>,
    /// What a guest plays in place of its own song.
    called: Option<SharedSong>,
}

#[derive(Clone, Default)]
pub(crate) struct Network {
    role: Role,
    player: u32,
    code: String,
    notice: String,
    ledger: Ledger,
    part: Option<Part>,
    /// The scene that a call has asked for, until the game is in it.
    summons: Option<String>,
    rounds_called: u32,
    revision: u64,
}

impl Network {
    pub fn is_alone(&self) -> bool {
        self.role == Role::ALONE
    }

    /// Whether others play the song too, so that nothing on this machine may hold it back.
    pub fn is_in_song(&self) -> bool {
        self.part.as_ref().is_some_and(|part| part.turn != Turn::NONE)
    }

    fn part_of(&self, entity: EntityId) -> Option<&Part> {
        self.part.as_ref().filter(|part| part.entity == entity && self.summons.is_none())
    }

    pub fn status(&self, entity: EntityId) -> NetworkStatus {
        let start = self.part.as_ref().and_then(|part| part.start);
        NetworkStatus {
            role: self.role,
            turn: self.part_of(entity).map_or(Turn::NONE, |part| part.turn),
            player: self.player,
            has_song: self.part.is_some() && self.summons.is_none(),
            has_start: start.is_some(),
            starts_at: start.unwrap_or_default(),
            revision: self.revision,
        }
    }

    pub fn party(&self) -> Party {
        let song = self.ledger.round.as_ref().map(|round| round.song.clone());
        Party { code: self.code.clone(), notice: self.notice.clone(), players: self.ledger.players.clone(), song }
    }

    pub fn called_song(&self, entity: EntityId) -> Option<&SharedSong> {
        self.part_of(entity)?.called.as_ref()
    }

    pub fn summons(&self) -> Option<&str> {
        self.summons.as_deref()
    }

    /// Gives the messages that the news brings.
    pub fn take_in(&mut self, news: &News, time: GameTime) -> Vec<SharedMessage> {
        self.revision += 1;
        match news {
            News::Connecting => self.role = Role::CONNECTING,
            News::Entered { code, player, ledger } => {
                (self.code, self.player, self.ledger) = (code.clone(), *player, Ledger::clone(ledger));
                self.role = if *player == HOST { Role::HOST } else { Role::GUEST };
                self.notice.clear();
            }
            News::Changed(change) => {
                self.ledger.apply(change);
                if matches!(change, Change::Called(_)) {
                    self.notice.clear();
                }
            }
            News::Start { round, at } => {
                if let Some(part) = self.part.as_mut().filter(|part| part.round == *round && part.turn == Turn::WAITING)
                {
                    (part.turn, part.start) = (Turn::SET, Some(GameTime(*at)));
                }
            }
            News::Notice(text) => self.notice.clone_from(text),
            News::Ended(cause) => (self.role, self.code, self.notice) = (Role::ALONE, String::new(), cause.clone()),
        }
        self.follow_round();
        let News::Changed(change) = news else { return Vec::new() };
        let shared = |(player, from, name, data)| {
            let sender = self.ledger.player(player).map(|player| player.name.clone()).unwrap_or_default();
            SharedMessage { player, sender, message: Message { time, name, from, data } }
        };
        self.ledger.messages_of(change).into_iter().map(shared).collect()
    }

    /// Gives a guest the part that the host has for it, and takes away one that the host has not.
    fn follow_round(&mut self) {
        let progress = self.ledger.player(self.player).map_or(PlayerProgress::Watching, |player| player.progress);
        let round = self.ledger.round.as_ref().filter(|_| self.role == Role::GUEST && progress.is_under_way());
        match (round, &mut self.part) {
            _ if self.role == Role::HOST => {}
            (Some(round), Some(part)) if part.round == round.number => {}
            (Some(round), _) if progress == PlayerProgress::Loading && self.rounds_called != round.number => {
                let (scene, entity, called) = (round.scene.clone(), round.entity, Some(round.song.clone()));
                (self.summons, self.rounds_called) = (Some(scene.clone()), round.number);
                self.part = Some(Part { round: round.number, scene, entity, turn: Turn::CALLED, start: None, called });
            }
            (_, Some(part)) => part.turn = Turn::NONE,
            _ => {}
        }
    }

    /// What goes to the link for something that an entity of a scene asks, if it may ask that.
    pub fn order(&mut self, what: NetworkOrder, entity: EntityId, scene: &str) -> Option<Order> {
        let turn = self.status(entity).turn;
        match &what {
            NetworkOrder::Host { .. } | NetworkOrder::Join { .. } if self.is_alone() => {
                *self = Self { role: Role::CONNECTING, revision: self.revision + 1, ..Self::default() };
            }
            NetworkOrder::Call(_) if self.role == Role::HOST && (turn != Turn::NONE || !self.is_in_song()) => {
                self.rounds_called += 1;
                let (round, scene) = (self.rounds_called, scene.into());
                self.part = Some(Part { round, scene, entity, turn: Turn::WAITING, start: None, called: None });
            }
            NetworkOrder::Answer(_) if turn == Turn::CALLED => self.part.as_mut()?.turn = Turn::WAITING,
            NetworkOrder::Claim(Claim::Finished | Claim::GaveUp) if turn != Turn::NONE => {
                self.part.as_mut()?.turn = Turn::NONE;
            }
            NetworkOrder::Claim(_) if turn == Turn::SET => {}
            NetworkOrder::Leave | NetworkOrder::SetReady(_) if !self.is_alone() => {}
            NetworkOrder::Dismiss(_) | NetworkOrder::Share { .. } if self.role == Role::HOST => {}
            _ => return None,
        }
        Some(Order { what, scene: scene.into(), entity, round: self.part.as_ref().map_or(0, |part| part.round) })
    }

    /// Follows the game into a scene, and gives what the link has to be told of that. A guest that starts the song's
    /// scene again comes back into the song, and whoever goes elsewhere gives it up.
    pub fn enter_scene(&mut self, scene: &str) -> Option<Order> {
        self.summons = None;
        if self.is_alone() && !self.ledger.players.is_empty() {
            (self.ledger, self.player, self.revision) = (Ledger::default(), 0, self.revision + 1);
        }
        let part = self.part.take().filter(|part| part.turn != Turn::NONE)?;
        if self.role == Role::GUEST && part.scene == scene {
            self.part = Some(Part { turn: Turn::CALLED, start: None, ..part });
            return None;
        }
        Some(Order { round: part.round, ..NetworkOrder::Claim(Claim::GaveUp).into() })
    }

    /// Gives up a call whose scene or entity this machine does not have.
    pub fn refuse_call(&mut self) -> Option<Order> {
        let round = self.part.take()?.round;
        self.notice = "The host's song is not in your copy of the game".into();
        (self.summons, self.revision) = (None, self.revision + 1);
        Some(Order { round, ..NetworkOrder::Claim(Claim::GaveUp).into() })
    }

    /// The entity that has yet to answer a call.
    pub fn called_entity(&self) -> Option<EntityId> {
        self.part.as_ref().filter(|part| part.turn == Turn::CALLED).map(|part| part.entity)
    }
}
