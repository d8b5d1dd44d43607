//! What play has added to a scene, taken out of it and moved.

mod growing;

use std::collections::BTreeMap;
use std::ops::Range;

use beatwright_plugin::{EntityId, Pose, Transform, Value, Vec2};
use beatwright_project::alike;
use foldhash::HashMap;

use super::overrides::Overrides;
use super::{Blueprint, Node, World, handle};

/// A spawner that never stops would otherwise use up the memory.
const MOST_SPAWNED: usize = 10_000;

/// A copy of one of the scene's entities and of those under it.
#[derive(Clone, Copy)]
struct Spawned {
    entity: EntityId,
    original: EntityId,
    parent: EntityId,
    /// How many entities it is.
    size: usize,
}

/// A copy, and the positions in the scene of its originals.
pub(crate) type Family = (EntityId, Range<usize>);

/// The parts of a placement that take the place of the scene's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moved {
    pub position: Option<Vec2>,
    pub rotation: Option<f32>,
    pub scale: Option<Vec2>,
    pub layer: Option<i32>,
}

/// How a running scene differs from its file. It is plain state, so a snapshot holds it.
#[derive(Clone, Default)]
pub(crate) struct Population {
    /// Oldest first.
    spawned: Vec<Spawned>,
    spawned_size: usize,
    spawned_ever: u64,
    /// What has been despawned, each with the copy that it was part of, if any.
    gone: BTreeMap<EntityId, EntityId>,
    moved: HashMap<EntityId, Moved>,
    pub overrides: Overrides,
}

/// The id, within a copy, of the entity at `source`.
fn member(blueprint: &Blueprint, (copy, originals): &Family, source: usize) -> EntityId {
    let mixed = copy.0.rotate_left(29) ^ blueprint.designs[source].entity.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    if source == originals.start { *copy } else { EntityId(mixed) }
}

pub(crate) fn with_own_references(blueprint: &Blueprint, copy: &Family, value: &Value) -> Value {
    match value {
        Value::List(items) => {
            Value::List(items.iter().map(|item| with_own_references(blueprint, copy, item)).collect())
        }
        &Value::Entity(entity) => {
            let within = blueprint.position(entity).filter(|source| copy.1.contains(source));
            within.map_or(entity, |source| member(blueprint, copy, source)).into()
        }
        other => other.clone(),
    }
}

impl Population {
    /// The position in the scene of what an entity is made from, also if it was spawned since the world was populated.
    pub fn source(&self, world: &World, entity: EntityId) -> Option<usize> {
        world.node(entity).map(|node| node.source).or_else(|| Some(self.just_spawned(world, entity)?.1))
    }

    /// The copy and the source of an entity that has been spawned since the world was populated.
    fn just_spawned(&self, world: &World, entity: EntityId) -> Option<(Family, usize)> {
        let mut newest = self.spawned.iter().rev().take_while(|spawned| world.position(spawned.entity).is_none());
        newest.find_map(|spawned| {
            let copy = (spawned.entity, world.blueprint.scene.family(world.blueprint.position(spawned.original)?));
            let source = copy.1.clone().find(|&source| member(&world.blueprint, &copy, source) == entity)?;
            Some((copy, source))
        })
    }

    /// The first entity of a name under `root`, or anywhere if that is none.
    pub fn find(&self, world: &World, root: EntityId, name: &str) -> Option<EntityId> {
        let blueprint = &world.blueprint;
        type Fits<'a> = &'a dyn Fn(&str) -> bool;
        let among = |entities: &dyn Fn(Fits<'_>) -> Option<EntityId>| {
            entities(&|other| other == name).or_else(|| entities(&|other| alike(other, name)))
        };
        let in_world = |nodes: Range<usize>| {
            among(&|fits| {
                let node = nodes.clone().find(|&node| fits(&world.authored(node).name))?;
                Some(world.nodes[node].standing.entity)
            })
        };
        if root == EntityId::NONE {
            let authored = blueprint.named(name).map(|source| blueprint.designs[source].entity);
            return authored
                .filter(|&entity| world.position(entity).is_some())
                .or_else(|| in_world(0..world.nodes.len()));
        }
        if let Some(node) = world.position(root) {
            return in_world(node + 1..world.nodes[node].end);
        }
        let (copy, source) = self.just_spawned(world, root)?;
        among(&|fits| {
            let mut under = blueprint.scene.family(source).skip(1);
            Some(member(blueprint, &copy, under.find(|&source| fits(&blueprint.scene.entities[source].name))?))
        })
    }

    pub fn spawn(
        &mut self,
        world: &World,
        original: EntityId,
        parent: EntityId,
        position: Vec2,
    ) -> Result<EntityId, String> {
        let source = world.blueprint.position(original).or_else(|| self.source(world, original));
        let source = source.ok_or("there is no entity to spawn a copy of")?;
        let size = world.blueprint.scene.family(source).len();
        if self.spawned_size + size > MOST_SPAWNED {
            return Err(format!("it cannot spawn more: at most {MOST_SPAWNED} spawned entities can exist at once"));
        }
        (self.spawned_ever, self.spawned_size) = (self.spawned_ever + 1, self.spawned_size + size);
        let entity = handle(&format!("\0{}", self.spawned_ever));
        self.spawned.push(Spawned { entity, original: world.blueprint.designs[source].entity, parent, size });
        let position = Some(position).filter(|position| position.x.is_finite() && position.y.is_finite());
        self.moved.insert(entity, Moved { position, ..Moved::default() });
        Ok(entity)
    }

    pub fn despawn(&mut self, world: &World, entity: EntityId) {
        let Some(node) = world.position(entity) else { return };
        let mut lineage = std::iter::successors(Some(&world.nodes[node]), |node| Some(&world.nodes[node.parent?]));
        let is_root = |node: &&Node| self.spawned.iter().any(|spawned| spawned.entity == node.standing.entity);
        let copy = lineage.find(is_root).map_or(EntityId::NONE, |root| root.standing.entity);
        self.gone.insert(entity, copy);
    }

    pub fn pose(&self, world: &World, entity: EntityId) -> Option<Pose> {
        Some(self.posed(entity, world.blueprint.designs[self.source(world, entity)?].pose))
    }

    fn posed(&self, entity: EntityId, authored: Pose) -> Pose {
        let Moved { position, rotation, scale, .. } = self.moved.get(&entity).copied().unwrap_or_default();
        Pose {
            position: position.unwrap_or(authored.position),
            rotation: rotation.unwrap_or(authored.rotation),
            scale: scale.unwrap_or(authored.scale),
        }
    }

    /// What stays as it was goes on following the scene, so that live edits still reach it.
    pub fn set_pose(&mut self, world: &mut World, entity: EntityId, pose: Pose) {
        let Some(before) = self.pose(world, entity).filter(|before| *before != pose && pose.is_finite()) else {
            return;
        };
        let moved = self.moved.entry(entity).or_default();
        moved.position = Some(pose.position).filter(|new| *new != before.position).or(moved.position);
        moved.rotation = Some(pose.rotation).filter(|new| *new != before.rotation).or(moved.rotation);
        moved.scale = Some(pose.scale).filter(|new| *new != before.scale).or(moved.scale);
        if let Some(node) = world.position(entity) {
            world.pose_node(node, pose);
        }
    }

    /// An entity's own layer, without those above it.
    pub fn layer(&self, entity: EntityId, authored: i32) -> i32 {
        self.moved.get(&entity).and_then(|moved| moved.layer).unwrap_or(authored)
    }

    /// Changes which parts of an entity's placement are overridden, and with what.
    pub fn place(&mut self, world: &mut World, entity: EntityId, change: impl FnOnce(&mut Moved)) {
        let moved = self.moved.entry(entity).or_default();
        let layer = moved.layer;
        change(moved);
        let is_on_another_layer = moved.layer != layer;
        let Some(node) = world.position(entity) else { return };
        world.pose_node(node, self.posed(entity, world.blueprint.designs[world.nodes[node].source].pose));
        for node in world.family(node).filter(|_| is_on_another_layer) {
            let Node { source, parent, standing, .. } = world.nodes[node];
            let own = self.layer(standing.entity, world.blueprint.designs[source].layer);
            world.nodes[node].layer = own.saturating_add(parent.map_or(0, |parent| world.nodes[parent].layer));
        }
    }

    pub fn set_world_position(&mut self, world: &mut World, entity: EntityId, position: Vec2) {
        let just_spawned = || {
            let parent = self.spawned.iter().rfind(|spawned| spawned.entity == entity)?.parent;
            Some(world.node(parent).map_or(Transform::IDENTITY, |parent| parent.standing.transform))
        };
        let within = world.position(entity).map(|node| world.layout.world_from_pose(&world.nodes, node));
        if let Some((within, pose)) = within.or_else(just_spawned).zip(self.pose(world, entity)) {
            self.set_pose(world, entity, Pose { position: within.inverse().apply(position), ..pose });
        }
    }

    /// Forgets what no longer matters, so that a game that spawns and despawns for hours does not grow.
    fn keep_only(&mut self, world: &World) {
        let exists = |entity: EntityId| world.position(entity).is_some();
        self.spawned.retain(|spawned| exists(spawned.entity));
        self.spawned_size = self.spawned.iter().map(|spawned| spawned.size).sum();
        self.gone.retain(|_, copy| *copy == EntityId::NONE || exists(*copy));
        self.moved.retain(|entity, _| exists(*entity));
        self.overrides.keep_only(exists);
    }
}

impl World {
    fn pose_node(&mut self, node: usize, pose: Pose) {
        (self.nodes[node].pose, self.nodes[node].parent_from_local) = (pose, pose.transform());
        self.lay_out_family(node);
    }
}
