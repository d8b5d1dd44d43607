//! Spawner.

use beatwright_plugin::time::TempoMap;
use beatwright_plugin::{
    Behavior, Canvas, Choice, Color, Component, Context, EntityId, Severity, Transform, Value, Vec2, vec2,
};

use crate::pace::{Pacer, Unit, steps_in};
use crate::reading::heard;

/// What a spawner can be told to do.
#[derive(Choice, Clone, Copy)]
pub enum SpawnerAction {
    /// Spawns now.
    Spawn,
    /// Has it spawn by itself.
    Start,
    /// Has it no longer spawn by itself.
    Stop,
    /// Takes every copy that it made out of the game.
    Clear,
}

/// Makes copies of other entities where it stands: by time, to the beat, or on a message.
#[derive(Component)]
#[component(actions = SpawnerAction)]
pub struct Spawner {
    /// The entities that it copies, with all that is under them. Hide them: their copies are shown all the same.
    #[setting]
    spawns: Vec<EntityId>,
    /// It picks among them by chance. Off, they take turns.
    #[setting]
    at_random: bool,
    /// The width and height within which it picks a place by chance.
    #[setting]
    area: Vec2,
    /// How many copies it makes at once.
    #[setting(default = 1, min = 1, max = 100)]
    count: u32,
    /// From one of those copies to the next.
    #[setting(default = vec2(1.0, 0.0))]
    spacing: Vec2,
    /// Another number gives other chances. The same number gives the same game.
    #[setting]
    seed: u32,

    /// It spawns by itself, over and over. Off, it waits for its actions and messages.
    #[setting(default = true, group = "Timing")]
    automatic: bool,
    /// The time between spawns.
    #[setting(default = 1.0, min = 0.01)]
    every: f64,
    /// What Every, Start At and Stop At count.
    #[setting]
    unit: Unit,
    /// When it first spawns.
    #[setting(min = 0)]
    start_at: f64,
    /// From then on it spawns no more. 0 is never.
    #[setting(min = 0)]
    stop_at: f64,

    /// It makes no more copies than this in all. 0 is no limit.
    #[setting(group = "Limits")]
    total: u32,
    /// It makes none while this many are in the game.
    #[setting(default = 100, min = 1, max = 10000)]
    most_alive: u32,
    /// Each copy is taken out of the game after this long. 0 is never.
    #[setting(min = 0, max = 3600, unit = "s")]
    lifetime: f64,

    /// The messages on which it spawns.
    #[setting(kind = HeardMessage, group = "Messages")]
    spawn_message: Vec<String>,
    /// Sent once it has reached its Total or its Stop At, and its last copy is gone.
    #[setting(kind = SentMessage)]
    cleared_message: String,

    /// How many copies it has made.
    #[output]
    spawned: u32,
    /// How many of them are in the game.
    #[output]
    alive: u32,

    /// What Start or Stop last made it.
    #[state]
    switched: Option<bool>,
    #[state]
    pacer: Pacer,
    /// Where its random numbers have got to.
    #[state]
    chance: Option<u64>,
    /// Each copy, with its age in steps.
    #[state]
    copies: Vec<(EntityId, u32)>,
    #[state]
    was_cleared: bool,
    #[cache]
    map: TempoMap,
    /// Those of Spawns that can be copied.
    #[cache]
    originals: Vec<EntityId>,
}

impl Spawner {
    fn has_made_all(&self) -> bool {
        self.total > 0 && self.spawned >= self.total
    }

    fn spawn(&mut self, game: &Context<'_>) {
        let Some(pose) = game.pose(game.entity()).filter(|_| !self.originals.is_empty()) else { return };
        let mut chance = fastrand::Rng::with_seed(self.chance.unwrap_or(game.entity().0 ^ u64::from(self.seed)));
        let scatter = (glam::vec2(chance.f32(), chance.f32()) - 0.5) * glam::Vec2::from(self.area);
        let parent_from_spawner = Transform::new(pose.position, pose.rotation, pose.scale);
        for copy in 0..self.count {
            if self.has_made_all() || self.copies.len() >= self.most_alive as usize {
                break;
            }
            let turn = if self.at_random { chance.u32(..) } else { self.spawned };
            let original = self.originals[turn as usize % self.originals.len()];
            let place = scatter + glam::Vec2::from(self.spacing) * (copy as f32 - (self.count - 1) as f32 / 2.0);
            // Beside the spawner, so that copies pause and hide with its group but do not follow it about.
            if let Some(made) =
                game.spawn(original, game.parent(game.entity()), parent_from_spawner.apply(place.into()))
            {
                self.copies.push((made, 0));
                self.spawned += 1;
            }
        }
        (self.chance, self.alive) = (Some(chance.get_seed()), self.copies.len() as u32);
    }

    fn age_copies(&mut self, game: &Context<'_>) {
        let lifetime = steps_in(self.lifetime);
        self.copies.retain_mut(|(copy, age)| {
            *age += 1;
            let is_spent = lifetime > 0 && *age >= lifetime;
            let exists = game.standing_of(*copy).is_some();
            if exists && is_spent {
                game.despawn(*copy);
            }
            exists && !is_spent
        });
        self.alive = self.copies.len() as u32;
    }
}

impl Behavior for Spawner {
    fn prepare(&mut self, game: &Context<'_>) {
        self.map = self.unit.map(game);
        self.originals = self.spawns.iter().copied().filter(|&original| original != EntityId::NONE).collect();
        if self.originals.is_empty() {
            game.report(Severity::WARNING, "spawns", "pick the entities that it is to copy");
        }
        for holder in game.lineage(game.entity()).filter(|above| self.spawns.contains(above)) {
            let text = format!("\"{}\" has this spawner in it, so each copy would spawn more", game.name_of(holder));
            game.report(Severity::ERROR, "spawns", &text);
            self.originals.retain(|&original| original != holder);
        }
        if self.stop_at > 0.0 && self.stop_at <= self.start_at {
            game.report(
                Severity::WARNING,
                "stop_at",
                &format!("it has to be above Start At, which is {}", self.start_at),
            );
        }
    }

    fn step(&mut self, game: &Context<'_>) {
        self.age_copies(game);
        let mut span = self.pacer.advance(self.unit, &self.map, game);
        let is_over = self.stop_at > 0.0 && span.until >= self.stop_at;
        if is_over {
            span.until = self.stop_at - 1e-6;
        }
        let ticks = if self.switched.unwrap_or(self.automatic) { span.ticks(self.start_at, self.every) } else { 0 };
        for _ in 0..ticks + heard(&self.spawn_message, EntityId::NONE, game).len() {
            self.spawn(game);
        }
        let is_cleared = (is_over || self.has_made_all()) && self.copies.is_empty();
        if !std::mem::replace(&mut self.was_cleared, is_cleared) && is_cleared {
            game.send(&self.cleared_message, Value::Empty, game.now());
        }
    }

    fn act(&mut self, action: SpawnerAction, _: &Value, game: &Context<'_>) {
        match action {
            SpawnerAction::Spawn => self.spawn(game),
            SpawnerAction::Start => self.switched = Some(true),
            SpawnerAction::Stop => self.switched = Some(false),
            SpawnerAction::Clear => {
                self.copies.drain(..).for_each(|(copy, _)| game.despawn(copy));
                self.alive = 0;
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        if canvas.times().previewing {
            let size = vec2(self.area.x.abs().max(0.4), self.area.y.abs().max(0.4));
            canvas.rectangle(Vec2::default(), size, 0.08, Color::WHITE.faded(0.25)).outline = 0.02;
        }
    }
}
