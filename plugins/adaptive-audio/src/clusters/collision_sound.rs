//! Collision Sound.

use std::collections::BTreeMap;

use beatwright_plugin::{Behavior, Canvas, Color, Component, Context, EntityId, Message, STEPS_PER_SECOND, Vec2};

use super::chorus::{Chorus, Cluster};
use super::sources::{COLLISIONS, PLAYER_COLLISIONS, of_kind, points_in};
use super::splashes::{Keeping, Splashes};

const PARAMETERS: [&str; 2] = ["Count", "Player Share"];

/// Gathers recent collisions of one kind into circles, and has the largest few play a sound event. It gives the event's
/// parameters Count and Player Share, which is from 0 to 1.
#[derive(Component)]
#[component(stage = React)]
pub struct CollisionSound {
    #[part]
    chorus: Chorus,

    /// Messages that are collisions too, at the points that they carry or else at their senders.
    #[setting(kind = HeardMessage, group = "Clusters")]
    hit_message: Vec<String>,
    /// The same, for collisions with the player.
    #[setting(kind = HeardMessage)]
    player_hit_message: Vec<String>,
    /// How long a collision counts.
    #[setting(default = 0.15, min = 0.02, max = 10, unit = "s")]
    kept_for: f32,
    /// The radius that a cluster starts with.
    #[setting(default = 0.5, min = 0.05, max = 1000)]
    start_radius: f32,
    /// What each collision adds to that.
    #[setting(default = 0.03, min = 0, max = 10)]
    growth: f32,
    /// The radius at which a cluster stops growing.
    #[setting(default = 3.0, min = 0.05, max = 1000)]
    most_radius: f32,

    /// How many collisions are being kept.
    #[output]
    kept: u32,
    /// How many of those hit the player, from 0 to 1.
    #[output]
    player_share: f64,
    #[state]
    splashes: Splashes,
    /// Where the entities of its kind were in the last step. One that a hit removes is gone when its message arrives.
    #[state]
    last_seen: BTreeMap<u64, Vec2>,
}

impl CollisionSound {
    fn clusters(&self) -> impl Iterator<Item = Cluster<2>> {
        self.splashes.all.iter().map(|splash| Cluster {
            id: splash.id,
            center: splash.center,
            radius: splash.radius,
            count: splash.count,
            margin: 1.0,
            values: [splash.count as f32, splash.player_share()],
        })
    }

    fn places_of(&self, message: &Message, game: &Context<'_>) -> Vec<Vec2> {
        let sender = || game.world_position(message.from).or(self.last_seen.get(&message.from.0).copied());
        let carried = Some(Vec::from_iter(points_in(&message.data))).filter(|points| !points.is_empty());
        carried.unwrap_or_else(|| vec![sender().unwrap_or(game.standing().transform.origin)])
    }

    fn collisions(&mut self, game: &Context<'_>) -> Vec<(Vec2, bool)> {
        let (sources, mut all) = (of_kind(&self.chorus.kind, game), Vec::new());
        let sorts = [(COLLISIONS, &self.hit_message, false), (PLAYER_COLLISIONS, &self.player_hit_message, true)];
        for (output, messages, hits_player) in sorts {
            for (entity, _) in &sources {
                all.extend(points_in(&game.output(*entity, output)).map(|place| (place, hits_player)));
            }
            let heard = messages.iter().flat_map(|name| game.messages(name, EntityId::NONE));
            all.extend(heard.flat_map(|message| self.places_of(message, game)).map(|place| (place, hits_player)));
        }
        let listens = !(self.hit_message.is_empty() && self.player_hit_message.is_empty());
        let remembered = sources.into_iter().filter(|(_, place)| listens && super::is_within_bounds(*place));
        self.last_seen = remembered.map(|(entity, place)| (entity.0, place)).collect();
        all
    }
}

impl Behavior for CollisionSound {
    fn prepare(&mut self, game: &Context<'_>) {
        self.chorus.prepare(&PARAMETERS, game);
    }

    fn step(&mut self, game: &Context<'_>) {
        let Self { start_radius, growth, most_radius, .. } = *self;
        let (steps, collisions) = ((self.kept_for * STEPS_PER_SECOND as f32).round() as u32, self.collisions(game));
        self.splashes.gather(collisions.into_iter(), Keeping { steps, start_radius, growth, most_radius });
        self.kept = self.splashes.all.iter().map(|splash| splash.count).sum();
        let on_player = self.splashes.all.iter().map(|splash| splash.player_share() * splash.count as f32);
        self.player_share = f64::from(on_player.sum::<f32>().round().abs()) / f64::from(self.kept.max(1));
        self.chorus.sing(&Vec::from_iter(self.clusters()), &PARAMETERS, game);
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let caption = |[count, share]: [f32; 2]| match share {
            0.0 => format!("hits {count}"),
            _ => format!("hits {count}, player {:.0}%", share * 100.0),
        };
        self.chorus.draw(self.clusters(), (Color::hex(0xffc15e), -1.0), caption, canvas);
    }
}
