//! Music Box.

use beatwright_plugin::{Behavior, Canvas, Choice, Color, Component, Context, EntityId, Severity, Value, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::adaptive_music::unknown_event;
use super::{Preset, Score};

/// An output that only Adaptive Music has, to find it by.
const MARK_OF_MUSIC: &str = "Next Piece";

/// What a music box can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum BoxAction {
    /// Goes to the state whose name or number, from 1, it is given.
    SetState,
    /// Goes on to the next state.
    Next,
    /// Goes back to the first state, even if it never goes back otherwise.
    Reset,
    /// Takes the music over, as when its listener walks in.
    Enter,
    /// Lets the music go, as when its listener walks out.
    Leave,
}

/// Takes the music through a list of states as a puzzle or a room is worked through. Each box remembers its own, and the
/// one that the player came to last is heard.
#[derive(Component)]
#[component(stage = React, actions = BoxAction)]
pub struct MusicBox {
    /// Presets or states of the music file, in the order that they are reached. It starts at the first.
    #[setting(kind = Offered)]
    states: Vec<String>,
    /// It may go to an earlier state than it has reached.
    #[setting]
    goes_back: bool,
    /// The Adaptive Music. Empty is the scene's first.
    #[setting]
    music: EntityId,

    /// A message for each state, in the same order.
    #[setting(kind = HeardMessage, group = "Messages")]
    messages: Vec<String>,
    /// The messages that take it to the next state.
    #[setting(kind = HeardMessage)]
    next_message: Vec<String>,
    /// Whose messages count. Empty is anyone's.
    #[setting]
    from: EntityId,

    /// It is heard while this entity is inside it. Empty, it is heard from when its state changes or it is told to Enter.
    #[setting(group = "Area")]
    listener: EntityId,
    /// The area, around its own position.
    #[setting(default = vec2(8.0, 8.0))]
    size: Vec2,

    /// The state that it has reached.
    #[output]
    state: String,
    /// That state's number, from 1.
    #[output(default = 1)]
    step: i64,
    /// Whether the player is at it.
    #[output]
    is_active: bool,
    /// What it asks of the music: its state while it is active, and otherwise nothing.
    #[output]
    claim: String,

    #[state]
    was_inside: bool,
    #[cache]
    found_music: EntityId,
}

impl MusicBox {
    fn go_to(&mut self, step: i64, game: &Context<'_>) {
        let step = step.min(self.states.len() as i64).max(1);
        if step >= self.step || self.goes_back {
            let has_moved = std::mem::replace(&mut self.step, step) != step;
            if self.listener == EntityId::NONE || self.is_active && has_moved {
                self.enter(game);
            }
        }
    }

    fn enter(&mut self, game: &Context<'_>) {
        self.is_active = true;
        if self.found_music != EntityId::NONE {
            game.call(self.found_music, "Follow Box", &game.entity().into());
        }
    }

    fn publish(&mut self) {
        let reached = self.states.get(self.step.max(1) as usize - 1).or(self.states.last());
        self.state = reached.cloned().unwrap_or_default();
        self.claim = if self.is_active { self.state.clone() } else { String::new() };
    }

    /// The events of its music's file, if that can be read. The music itself says what is wrong if not.
    fn known_events(&self, game: &Context<'_>) -> Option<Vec<String>> {
        let setting = game.find_setting(self.found_music, "Adaptive Music", "Music").ok()?;
        let read = |path: &str| Score::read(&game.file_text(path)?).ok();
        let mut score = read(game.setting(setting).text()?)?;
        let shared: Vec<Preset> =
            score.presets_from.iter().filter_map(|it| read(&it.name)).flat_map(|it| it.presets).collect();
        score.presets.extend(shared);
        Some(score.events().into_iter().map(str::to_owned).collect())
    }
}

impl Behavior for MusicBox {
    fn prepare(&mut self, game: &Context<'_>) {
        let found = game.entities_with(self.music, MARK_OF_MUSIC).first().copied();
        self.found_music = found.unwrap_or_default();
        if found.is_none() && !self.states.is_empty() {
            let whose = if self.music == EntityId::NONE { "the scene" } else { "that entity" };
            game.report(Severity::WARNING, "music", &format!("{whose} has no Adaptive Music to play its states"));
        }
        if self.messages.len() > self.states.len() {
            game.report(Severity::WARNING, "messages", "there are more messages than states");
        }
        // Only where it is shown or checked: each box would otherwise read the file again at every change of tempo.
        if let Some(known) = game.times().previewing.then(|| self.known_events(game)).flatten() {
            game.offer("states", &known);
            for cause in self.states.iter().filter_map(|state| unknown_event(state, &known)) {
                game.report(Severity::ERROR, "states", &cause);
            }
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        let place = game.world_position(self.listener).map(|position| game.local_from_world(position));
        let is_inside = place.is_some_and(|at| 2.0 * at.x.abs() <= self.size.x && 2.0 * at.y.abs() <= self.size.y);
        match (std::mem::replace(&mut self.was_inside, is_inside), is_inside) {
            (false, true) => self.enter(game),
            (true, false) => self.is_active = false,
            _ => {}
        }
        for message in game.all_messages() {
            if message.from != self.from.or(message.from) {
                continue;
            }
            if let Some(index) = self.messages.iter().position(|name| *name == message.name) {
                self.go_to(index as i64 + 1, game);
            } else if self.next_message.contains(&message.name) {
                self.go_to(self.step + 1, game);
            }
        }
        self.publish();
    }

    fn act(&mut self, action: BoxAction, argument: &Value, game: &Context<'_>) {
        match action {
            BoxAction::SetState => {
                let name = argument.to_string();
                let named = self.states.iter().position(|state| *state == name.trim()).map(|index| index as i64 + 1);
                match named.or(name.trim().parse().ok()) {
                    Some(step) => self.go_to(step, game),
                    None => game.report(Severity::ERROR, "states", &format!("it has no state \"{name}\"")),
                }
            }
            BoxAction::Next => self.go_to(self.step + 1, game),
            BoxAction::Reset => self.step = 1,
            BoxAction::Enter => self.enter(game),
            BoxAction::Leave => self.is_active = false,
        }
        self.publish();
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if canvas.times().previewing && !canvas.is_scrubbed() && self.listener != EntityId::NONE {
            canvas.rectangle(vec2(0.0, 0.0), self.size, 0.1, Color([166, 158, 255, 20]));
        }
    }
}

/// The music's side: the boxes that the player has come to, the latest last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Claims {
    boxes: Vec<EntityId>,
    /// What the music was last told on their account.
    state: String,
}

impl Claims {
    pub fn add(&mut self, music_box: EntityId) {
        self.boxes.retain(|other| *other != music_box);
        self.boxes.push(music_box);
    }

    pub fn forget_state(&mut self) {
        self.state.clear();
    }

    /// The event that the music is to follow, if that is another than before.
    pub fn change(&mut self, between_boxes: &str, game: &Context<'_>) -> Option<String> {
        let is_shown = |entity| game.standing_of(entity).is_some_and(|standing| standing.shown);
        let claim_of = |entity| Some(game.output(entity, "Claim").to_string()).filter(|claim| !claim.is_empty());
        while self.boxes.pop_if(|latest| claim_of(*latest).is_none()).is_some() {}
        let claim = self.boxes.iter().rev().filter(|entity| is_shown(**entity)).find_map(|entity| claim_of(*entity));
        let state = claim.unwrap_or_else(|| between_boxes.into());
        (std::mem::replace(&mut self.state, state) != self.state && !self.state.is_empty()).then(|| self.state.clone())
    }
}
