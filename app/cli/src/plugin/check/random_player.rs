//! A player who presses anything, and a game around a component that tells it anything. A seed fixes both.

use beatwright_plugin::time::{GameTime, Micros};
use beatwright_plugin::{FieldKind, InputEvent, InputKind, VIEW_SIZE, Value, Vec2, vec2};
use beatwright_runtime::{ComponentState, Deed, Game};
use fastrand::Rng;

/// How many steps lie between two of each, on average. Actions are rare, since many start a game over.
const BETWEEN_PRESSES: u32 = 5;
const BETWEEN_TOUCHES: u32 = 12;
const BETWEEN_MESSAGES: u32 = 20;
const BETWEEN_ACTIONS: u32 = 60;

/// Beyond the sources that components plan their presses with.
const FIRST_SOURCE: u64 = 1 << 48;

pub struct RandomPlayer {
    chance: Rng,
    /// The input actions that are down, by their positions among the bindings.
    held: Vec<usize>,
    is_touching: bool,
}

impl RandomPlayer {
    pub fn new(seed: u64) -> Self {
        Self { chance: Rng::with_seed(seed), held: Vec::new(), is_touching: false }
    }

    /// What happens in the step that ends at `now`.
    pub fn play(&mut self, game: &mut Game, components: &[ComponentState], now: GameTime) -> Vec<(GameTime, Deed)> {
        let time = GameTime::ZERO.max(now - Micros(self.chance.i64(0..16_000)));
        if self.is_due(BETWEEN_MESSAGES) {
            self.send_message(game, components);
        }
        let press = self.is_due(BETWEEN_PRESSES).then(|| self.press(game, time)).flatten();
        let touch = self.is_due(BETWEEN_TOUCHES).then(|| self.touch());
        let action = self.is_due(BETWEEN_ACTIONS).then(|| self.action(game, components)).flatten();
        [press, touch, action].into_iter().flatten().map(|deed| (time, deed)).collect()
    }

    fn is_due(&mut self, steps_between: u32) -> bool {
        self.chance.u32(..steps_between) == 0
    }

    fn press(&mut self, game: &Game, time: GameTime) -> Option<Deed> {
        let bindings = game.registry().default_bindings();
        let (index, kind) = match self.held.len() > self.chance.usize(..3) {
            true => (self.held.remove(0), InputKind::UP),
            false => {
                let free: Vec<_> = (0..bindings.len()).filter(|index| !self.held.contains(index)).collect();
                (*self.held.push_mut(self.chance.choice(free)?), InputKind::DOWN)
            }
        };
        let (source, action) = (FIRST_SOURCE + index as u64, bindings[index].0.clone());
        Some(Deed::Made(InputEvent { time, kind, source, action, position: Vec2::default() }))
    }

    fn touch(&mut self) -> Deed {
        // Mostly near the middle, where a component alone stands.
        let [x, y] = [VIEW_SIZE.x, VIEW_SIZE.y].map(|side| side * (self.chance.f32() - 0.5) * self.chance.f32());
        let kind = match (self.chance.u8(..3), self.is_touching) {
            (0, _) => InputKind::POINTER_MOVE,
            (_, false) => InputKind::POINTER_DOWN,
            (_, true) => InputKind::POINTER_UP,
        };
        self.is_touching ^= kind != InputKind::POINTER_MOVE;
        Deed::Pointer { id: 0, position: vec2(x, y), kind }
    }

    fn action(&mut self, game: &Game, components: &[ComponentState]) -> Option<Deed> {
        let actions = components.iter().flat_map(|component| {
            game.registry().kinds()[component.kind].info.actions.iter().map(|action| (component.entity, &action.name))
        });
        let (entity, action) = self.chance.choice(Vec::from_iter(actions))?;
        Some(Deed::Action { entity, action: action.clone(), argument: self.value() })
    }

    fn send_message(&mut self, game: &mut Game, components: &[ComponentState]) {
        let settings = components.iter().flat_map(|component| &game.registry().kinds()[component.kind].info.settings);
        let heard =
            settings.filter(|field| field.kind == FieldKind::HeardMessage).flat_map(|field| match &field.default {
                Value::List(names) => names.as_slice(),
                name => std::slice::from_ref(name),
            });
        let heard = heard.map(Value::to_string).filter(|name| !name.is_empty());
        if let Some(name) = self.chance.choice(Vec::from_iter(heard)) {
            game.send_unrecorded(&name, self.value());
        }
    }

    fn value(&mut self) -> Value {
        self.chance.choice([Value::Empty, 1.into(), (-2.5).into(), "text".into()]).unwrap_or_default()
    }
}
